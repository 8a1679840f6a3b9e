"""Shuffling inside compiled code, no further into the shoe than the next rounds need."""

import numpy as np
from numpy.typing import NDArray

from ..compiled import compilable
from ..montecarlo import Seed

State = tuple[np.uint64, np.uint64, np.uint64, np.uint64]


def first_state(seed: Seed) -> State:
    a, b, c, counter = np.random.SFC64(seed).state["state"]["state"]
    return a, b, c, counter


@compilable
def random_bits(state: State) -> tuple[np.uint64, State]:
    """One step of numpy's SFC64 generator. A call into numpy for each card would cost more."""
    a, b, c, counter = state
    bits = a + b + counter
    rolled = (c << np.uint64(24)) | (c >> np.uint64(40))
    return bits, (b ^ (b >> np.uint64(11)), c * np.uint64(9), rolled + bits, counter + np.uint64(1))


@compilable
def random_below(limit: int, state: State) -> tuple[int, State]:
    bits, state = random_bits(state)
    return (int(bits >> np.uint64(32)) * limit) >> 32, state


@compilable
def shuffle(cards: NDArray[np.int8], start: int, stop: int, size: int, state: State) -> State:
    """Fill the places from `start` to `stop`, each from the cards behind it (Fisher-Yates)."""
    for place in range(start, stop):
        offset, state = random_below(size - place, state)
        cards[place], cards[place + offset] = cards[place + offset], cards[place]
    return state


@compilable
def draw_forever(cards: NDArray[np.int8], start: int, stop: int, state: State) -> State:
    """Fill those places from an infinite deck."""
    for place in range(start, stop):
        rank, state = random_below(13, state)
        cards[place] = min(rank + 1, 10)
    return state

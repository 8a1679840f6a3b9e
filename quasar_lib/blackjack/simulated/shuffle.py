"""Shuffling inside compiled code, no further into the shoe than the next rounds need."""

import numpy as np
from numpy.typing import NDArray

from ..._support.compiling import compilable
from ...montecarlo import Seed

State = tuple[np.uint64, np.uint64, np.uint64, np.uint64]


def first_state(seed: Seed) -> State:
    """The four numbers that numpy's SFC64 generator starts from, given this seed."""
    a, b, c, counter = np.random.SFC64(seed).state["state"]["state"]
    return a, b, c, counter


@compilable
def random_bits(state: State) -> tuple[np.uint64, State]:
    """One step of numpy's SFC64 generator. A call into numpy for each card would cost more."""
    a, b, c, counter = state
    bits = a + b + counter
    next_a = b ^ (b >> np.uint64(11))
    next_b = c * np.uint64(9)
    next_c = bits + ((c << np.uint64(24)) | (c >> np.uint64(40)))
    return bits, (next_a, next_b, next_c, counter + np.uint64(1))


@compilable
def random_below(limit: np.uint64, state: State) -> tuple[np.uint64, State]:
    """A random whole number below the limit. Of 312 cards, none is favoured by 1 in 10**7."""
    bits, state = random_bits(state)
    share = bits >> np.uint64(32)  # a random share of 2**32
    return (share * limit) >> np.uint64(32), state


@compilable
def shuffle(cards: NDArray[np.uint8], start: int, stop: int, size: int, state: State) -> State:
    """Fill the positions from `start` to `stop`, each from the cards behind it (Fisher-Yates)."""
    for position in range(np.uint64(start), np.uint64(stop)):  # unsigned needs no sign check
        offset, state = random_below(np.uint64(size) - position, state)
        cards[position], cards[position + offset] = cards[position + offset], cards[position]
    return state


@compilable
def draw_forever(cards: NDArray[np.uint8], start: int, stop: int, state: State) -> State:
    """Fill those positions from an infinite deck."""
    for position in range(start, stop):
        rank, state = random_below(np.uint64(13), state)
        cards[position] = np.minimum(rank, np.uint64(9)) + 1  # the top four ranks are all 10
    return state

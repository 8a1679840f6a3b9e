"""The compiled loop that deals round after round from a shoe.

It shuffles only as far into the shoe as it deals, since with a shuffle before every round, most
of the cards are never seen. The rounds themselves are played by `round.play_round`.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._support.arrays import Floats, Ints
from ..._support.compiling import compilable, compiled, unsigned
from ..round import LONGEST_ROUND, House, play_round
from ..rules import MOST_HANDS
from .shuffle import State, draw_forever, shuffle

TOP_COUNT = 10  # true counts beyond this, either way, are put with it
SLOTS = 4096  # for a round's different results: eight doubled hands give under 1,200
USUAL_ROUND = 6  # cards
ROUNDS = 0  # the two things that a batch adds up
WINNINGS = 1


class Record(NamedTuple):
    """What `deal_rounds` writes down. A true count's index is TOP_COUNT more than the count."""

    results: Floats  # [slot]: each different result, in bets
    times: Ints  # [slot]: how often it came up
    batches: Floats  # [batch, ROUNDS or WINNINGS, true count]
    squares: Floats  # [true count]: the sum of the squared results, if anybody counts
    winnings: Floats  # round by round, unless it is empty

    @staticmethod
    def blank(batches: int, true_counts: int, rounds_kept: int) -> "Record":
        """A record with nothing written in it."""
        return Record(
            results=np.zeros(SLOTS),
            times=np.zeros(SLOTS, dtype=np.int64),
            batches=np.zeros((batches, 2, true_counts)),
            squares=np.zeros(true_counts),
            winnings=np.empty(rounds_kept),
        )


@compiled
def deal_rounds(
    rounds: int,
    cards: NDArray[np.uint8],  # the shoe, and LONGEST_ROUND more positions behind it
    infinite: bool,
    cut: int,  # shuffle once this many cards are dealt
    state: State,
    house: House,
    plays: NDArray[np.int8],
    tags: Ints,  # what each card adds to the count; empty if nobody counts
    record: Record,
) -> int:
    """Returns the number of batches used. A batch ends only where the shoe is shuffled."""
    results, times, batches, squares, winnings = record
    size = len(cards) - LONGEST_ROUND
    counting = len(tags) > 0
    seats = np.empty(LONGEST_ROUND, np.int8)
    endings = np.empty(MOST_HANDS, np.int64)
    bets = np.empty(MOST_HANDS, np.int64)

    done = 0  # rounds
    batch = 0
    batch_size = math.ceil(rounds / len(batches))
    batch_began = 0
    batch_won = 0.0
    while done < rounds:  # each time around is one shoe
        if done - batch_began >= batch_size:
            batch += 1
            batch_began = done
            batch_won = 0.0
        start = 0  # where the next round's cards begin
        running_count = 0
        ready, state = _shuffle_more(cards, infinite, 0, 0, min(cut + USUAL_ROUND, size), state)
        while start < cut and done < rounds:
            result, end = play_round(cards, start, house, plays, seats, endings, bets)
            if end > ready:  # it reached cards that are not shuffled yet: do that, and deal again
                ready, state = _shuffle_more(cards, infinite, start, ready, end + 2, state)
                continue

            if counting:  # the bet was made before the deal, on the cards of earlier rounds
                true_count = running_count * 52 // (size - start)
                column = unsigned(TOP_COUNT + max(-TOP_COUNT, min(true_count, TOP_COUNT)))
                batches[batch, ROUNDS, column] += 1
                batches[batch, WINNINGS, column] += result
                squares[column] += result * result
                for position in range(start, end):  # the hole card too, even if the player has bust
                    running_count += tags[cards[position] - 1]
            batch_won += result
            _count_result(result, results, times)
            if len(winnings) > 0:
                winnings[done] = result
            start = end
            done += 1
        if not counting:
            batches[batch, ROUNDS, 0] = done - batch_began
            batches[batch, WINNINGS, 0] = batch_won
    return batch + 1


@compilable
def _count_result(result: float, results: Floats, times: Ints) -> None:
    """`Counter[result] += 1`, as a small hash table: numba's own dict takes longer than a round."""
    slot = unsigned(int(result * 100) % SLOTS)
    while abs(results[slot] - result) > 1e-12:
        if times[slot] == 0:  # this slot is free, so take it
            results[slot] = result
        else:  # another result has it, so try the next
            slot = unsigned((np.int64(slot) + 1) % SLOTS)
    times[slot] += 1


@compilable
def _shuffle_more(
    cards: NDArray[np.uint8], infinite: bool, start: int, ready: int, wanted: int, state: State
) -> tuple[int, State]:
    """Put the cards from `ready` to `wanted` in random order. Returns how far that got."""
    size = len(cards) - LONGEST_ROUND
    if infinite:
        return wanted, draw_forever(cards, ready, wanted, state)
    if ready < size:
        stop = min(wanted, size)
        return stop, shuffle(cards, ready, stop, size, state)
    # The shoe has run out in mid-round: shuffle the discards, and go on with them.
    discards = min(start, LONGEST_ROUND)
    state = shuffle(cards, 0, discards, start, state)
    for position in range(discards):
        cards[size + position] = cards[position]
    return size + discards, state

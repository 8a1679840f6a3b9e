"""The compiled loop that deals round after round from a shoe."""

import numpy as np
from numpy.typing import NDArray

from ..compiled import compiled
from .round import BLACKJACK, LONGEST, House, play_round
from .rules import MOST_HANDS
from .shuffle import State, draw_forever, shuffle

TOP_COUNT = 10  # true counts beyond this, either way, are put with it
RESULTS = range(-BLACKJACK, BLACKJACK + 1)


@compiled
def deal_rounds(
    rounds: int,
    cards: NDArray[np.int8],  # the shoe, and LONGEST more places behind it
    infinite: bool,
    cut: int,  # shuffle once this many cards are dealt
    state: State,
    house: House,
    plays: NDArray[np.int8],
    tags: NDArray[np.int64],  # what each card adds to the count; empty if nobody counts
    worth: NDArray[np.float64],  # of each result, in bets
    seen: NDArray[np.int64],  # filled in: rounds by [true count, result]
    batches: NDArray[np.float64],  # filled in: [batch, rounds or winnings, true count]
    winnings: NDArray[np.float64],  # filled in round by round, unless it is empty
) -> int:
    """Returns the number of batches used. A batch ends only where the shoe is shuffled."""
    size = len(cards) - LONGEST
    seats, totals, bets = (
        np.empty(LONGEST, np.int8),
        np.empty(MOST_HANDS, np.int64),
        np.empty(MOST_HANDS, np.int64),
    )
    batch, batch_began, batch_size = 0, 0, -(-rounds // len(batches))
    start, ready, running, true_count = 0, 0, 0, 0  # cards before `ready` are in random order
    wanted = min(cut + 6, size)
    done = 0
    while done < rounds:
        if ready < wanted:
            if infinite:
                state = draw_forever(cards, ready, wanted, state)
            elif ready < size:
                wanted = min(wanted, size)
                state = shuffle(cards, ready, wanted, size, state)
            else:  # the shoe has run out in mid-round: shuffle the discards and go on with them
                wanted = size + min(start, LONGEST)
                state = shuffle(cards, 0, wanted - size, start, state)
                for place in range(size, wanted):
                    cards[place] = cards[place - size]
            ready = wanted

        result, end = play_round(cards, start, house, plays, seats, totals, bets)
        if end > ready:  # it reached cards that are not shuffled yet: shuffle, and deal it again
            wanted = end + 2
            continue

        if len(tags):  # the bet was placed before the deal, on the cards of earlier rounds
            true_count = running * 52 // (size - start)
            true_count = TOP_COUNT + max(-TOP_COUNT, min(true_count, TOP_COUNT))
            for place in range(start, end):
                running += tags[cards[place] - 1]
        seen[true_count, result + BLACKJACK] += 1
        batches[batch, 0, true_count] += 1
        batches[batch, 1, true_count] += worth[result + BLACKJACK]
        if len(winnings):
            winnings[done] = worth[result + BLACKJACK]
        done += 1

        start = end
        if start >= cut:
            start, ready, running, wanted = 0, 0, 0, min(cut + 6, size)
            if done - batch_began >= batch_size and done < rounds:
                batch, batch_began = batch + 1, done
    return batch + 1

"""The exact engine's three inner loops again, written out for numba to compile.

Read the numpy forms first: `final_odds` in dealer.py, `average_pay` in endings.py and
`take_a_card` in drawing.py. These give the same answers several times faster. Each innermost loop
does one sum for many neighbouring numbers, which a processor does several at a time.

`used` is what a drawn card takes from the shoe: 1.0, or 0.0 for an infinite deck.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ... import montecarlo
from ..._support.arrays import Bools, Floats, Ints
from ..._support.compiling import compiled, unsigned
from . import hands

Indices = NDArray[np.uint64]  # unsigned, so that compiled code need not check for negative ones
LONGEST_DEALER = 14  # more cards than any dealer's hand holds
LANES = 64  # shoes worked on side by side: few enough to stay in the processor's fastest memory
SHOES_TO_A_TASK = 1024


class Walk(NamedTuple):
    """The sum at the top of dealer.py, as a walk through the dealer's hands, one card at a step.

    The hands are in dictionary order, so those that begin alike share their first steps. A step
    that completes a hand adds some terms to the sum: one for each upcard that can lead to it.
    """

    finals: int  # how many of FINALS it covers
    steps: Indices  # rows of: cards held, next card, copies of it held, terms so far
    terms: Indices  # rows of: final, upcard, orders


def final_odds(shoes: Floats, finite: bool, walk: Walk) -> Floats:
    """As in dealer.py, with the shoes shared out among the cores."""
    odds = np.empty((len(shoes), walk.finals, 10))

    def work(start: int) -> None:
        part = slice(start, start + SHOES_TO_A_TASK)
        _fill_in_odds(shoes[part], float(finite), walk.steps, walk.terms, odds[part])

    with ThreadPoolExecutor(montecarlo.cores()) as pool:
        list(pool.map(work, range(0, len(shoes), SHOES_TO_A_TASK)))
    return odds


@compiled
def _fill_in_odds(shoes: Floats, used: float, steps: Indices, terms: Indices, odds: Floats) -> None:
    """Take the walk once for every LANES shoes."""
    finals = odds.shape[1]
    counts = np.empty((10, LANES))
    one_in = np.empty((LONGEST_DEALER, LANES))  # 1 / the cards left, after so many are drawn
    chance = np.ones((LONGEST_DEALER, LANES))  # of the hand's first so many cards, in one order
    sums = np.empty((finals, 10, LANES))
    for start in range(0, len(shoes), LANES):
        for lane in range(LANES):
            shoe = min(start + lane, len(shoes) - 1)  # spare lanes repeat the last shoe
            size = 0.0
            for card in range(10):
                counts[card, lane] = shoes[shoe, card]
                size += shoes[shoe, card]
            for held in range(LONGEST_DEALER):
                one_in[held, lane] = 1 / max(size - used * held, 1.0)

        sums.fill(0.0)
        terms_done = unsigned(0)
        for step in range(len(steps)):
            held = steps[step, 0]
            card = steps[step, 1]
            copies = used * steps[step, 2]
            terms_so_far = steps[step, 3]
            before = chance[held]
            after = chance[held + unsigned(1)]
            for lane in range(LANES):
                after[lane] = before[lane] * (counts[card, lane] - copies) * one_in[held, lane]
            for term in range(terms_done, terms_so_far):
                final = terms[term, 0]
                up = terms[term, 1]
                orders = float(terms[term, 2])
                for lane in range(LANES):
                    sums[final, up, lane] += orders * after[lane]
            terms_done = terms_so_far

        for lane in range(min(LANES, len(shoes) - start)):
            for up in range(10):
                given_the_upcard = 1 / (max(counts[up, lane], 1.0) * one_in[0, lane])
                for final in range(finals):
                    odds[start + lane, final, up] = sums[final, up, lane] * given_the_upcard


@compiled
def average_pay(odds: Floats, rows: Ints, endings: Ints, pays: Floats) -> Floats:
    """As in endings.py."""
    values = np.empty((len(rows), len(endings), 10))
    for shoe in range(len(rows)):
        for hand in range(len(endings)):
            row = unsigned(rows[shoe, hand])
            ending = unsigned(endings[hand])
            if_bust = pays[ending, -1]
            for up in range(10):
                values[shoe, hand, up] = if_bust
            for final in range(odds.shape[1]):
                change = pays[ending, final] - if_bust
                if change != 0:
                    for up in range(10):
                        values[shoe, hand, up] += change * odds[row, final, up]
    return values


def take_a_card(
    shoes: Floats, finite: bool, stands: Floats, wanted: Ints, hits: Bools | None
) -> tuple[Floats, Floats]:
    """As in drawing.py, one shoe at a time."""
    play_best = hits is None
    if hits is None:
        hits = np.ones((stands.shape[1], 10), dtype=bool)  # any hand might hit
    is_wanted = np.zeros(stands.shape[1], dtype=bool)
    is_wanted[wanted] = True
    hits = hits.copy()  # numba would compile again for an array that is read-only

    used = float(finite)
    results = np.empty((2, len(shoes), len(wanted), 10))
    for shoe, (counts, stand) in enumerate(zip(shoes, stands)):
        both = _draw(counts, used, hands.COUNTS, hands.NEXT, stand, is_wanted, hits, play_best)
        results[:, shoe] = both.take(wanted, axis=1)
    return results[0], results[1]


@compiled
def _draw(
    counts: Floats,  # [card]: the shoe
    used: float,
    held: Ints,  # hands.COUNTS
    grown: Ints,  # hands.NEXT
    stand: Floats,  # [hand, upcard]
    is_wanted: Bools,  # [hand]
    hits: Bools,  # [hand, upcard]
    play_best: bool,  # if so, `hits` is ignored
) -> Floats:
    """The worth of hitting, and of taking just one card, by [which of those, hand, upcard]."""
    value = stand.copy()
    both = np.empty((2, len(stand), 10))
    hit = both[0]
    one_card = both[1]
    for number in range(len(stand) - 1, -1, -1):  # from the high totals down
        hand = unsigned(number)
        matters = is_wanted[hand]
        for up in range(10):
            matters |= hits[hand, up]
        if not matters:
            continue
        cards_left = -used  # the upcard is gone too
        for card in range(10):
            cards_left += counts[card] - used * held[hand, card]
        one_in = 1 / max(cards_left, 1.0)

        for up in range(10):
            hit[hand, up] = 0.0
            one_card[hand, up] = 0.0
        for card in range(10):
            if grown[hand, card] >= len(stand):  # this card busts, and so do higher ones
                break
            after = unsigned(grown[hand, card])
            copies = counts[card] - used * held[hand, card]
            usual = max(copies, 0.0) * one_in
            if_up = max(copies - used, 0.0) * one_in  # if one of them is the upcard
            for up in range(10):
                hit[hand, up] += (if_up if up == card else usual) * value[after, up]
            if is_wanted[hand]:  # no other hand's value depends on this
                for up in range(10):
                    one_card[hand, up] += (if_up if up == card else usual) * stand[after, up]

        for up in range(10):
            if play_best:
                value[hand, up] = max(hit[hand, up], stand[hand, up])
            elif hits[hand, up]:
                value[hand, up] = hit[hand, up]
    return both

"""The exact odds of the dealer's ending, for thousands of shoes at once.

Whatever their order, a given set of cards has the same chance of being drawn. So we list the
sets that the dealer can end on, once, with the number of orders that get there. For any shoe,

    chance(ending) = the sum, over that ending's sets, of  orders * chance(one order)

and a bust is what is left over.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

import numpy as np

from ... import cards
from ..._support import compiling
from ..._support.arrays import Floats
from ..pay import BLACKJACK
from ..rules import Rules
from ..shoe import Shoe
from . import loops
from .loops import Walk

# The dealer's endings whose odds are worked out: an array's "final" axis follows this list.
# A 22 is costly to work out, so it counts as any other bust unless the pay table tells them apart.
FINALS = (17, 18, 19, 20, 21, BLACKJACK, 22)

Hand = tuple[int, ...]  # its cards, the highest first


def dealer_odds(
    rules: Rules, upcard: cards.Card, removed: Iterable[cards.Card] = ()
) -> dict[int | str, float]:
    """The chance of each final hand, before any peek. 21 leaves out a blackjack.

    >>> round(dealer_odds(Rules(), upcard=6)["bust"], 3)
    0.423
    """
    shoe = Shoe.of(rules, removed)
    up = cards.value(upcard)
    shoe.less([up])  # refuses an upcard that is not there
    shoe.must_hold(17, "the dealer's hand")
    shoes = np.array([shoe.counts], dtype=float)
    odds = final_odds(shoes, shoe.finite, walk_for(rules.hit_soft_17, with_22=False))
    names: list[int | str] = [17, 18, 19, 20, 21, "blackjack"]
    chances = dict(zip(names, odds[0, :, up - 1].tolist()))
    chances["bust"] = max(1 - sum(chances.values()), 0.0)
    return chances


def final_odds(shoes: Floats, finite: bool, walk: Walk) -> Floats:
    """The odds by [shoe, final, upcard]. Each shoe is ten counts, which include the upcard."""
    if compiling.HAS_NUMBA:  # a compiled twin gives the same answer sooner
        return loops.final_odds(shoes, finite, walk)

    # The shoes are worked on side by side, so here they are every array's last axis.
    counts = shoes.T.copy()
    gone = np.arange(loops.LONGEST_DEALER) if finite else np.zeros(loops.LONGEST_DEALER)
    copies_left = counts - gone[:, None, None]  # [copies held, card]
    one_in = 1 / np.maximum(counts.sum(axis=0) - gone[:, None], 1)  # [cards held]

    odds = np.zeros((walk.finals, 10, len(shoes)))
    chance = {0: np.ones(len(shoes))}  # of the hand's first so many cards, in one order
    terms = walk.terms.tolist()
    terms_done = 0
    for held, card, copies, terms_so_far in walk.steps.tolist():
        chance[held + 1] = chance[held] * copies_left[copies, card] * one_in[held]
        for final, upcard, orders in terms[terms_done:terms_so_far]:
            odds[final, upcard] += orders * chance[held + 1]
        terms_done = terms_so_far

    # The upcard is already on the table, so divide out the chance of drawing it.
    odds /= np.maximum(counts, 1) * one_in[0]
    return odds.transpose(2, 0, 1).copy()


@cache
def walk_for(hit_soft_17: bool, with_22: bool) -> Walk:
    """The walk for a dealer who plays by this rule."""
    finals = FINALS if with_22 else FINALS[:-1]
    last_hands = _last_hands(hit_soft_17, finals)
    beginnings: set[Hand] = set()
    for hand in last_hands:
        beginnings.update(hand[:size] for size in range(1, len(hand) + 1))

    steps = []
    terms = []
    for hand in sorted(beginnings):
        for upcard, orders in last_hands.get(hand, {}).items():
            terms.append((finals.index(_ending(hand)), upcard - 1, orders))
        *held, card = hand
        steps.append((len(held), card - 1, held.count(card), len(terms)))
    return Walk(len(finals), np.array(steps, dtype=np.uint64), np.array(terms, dtype=np.uint64))


def _last_hands(hit_soft_17: bool, finals: tuple[int, ...]) -> dict[Hand, Counter[int]]:
    """Each hand that ends on one of the finals, with {upcard: the orders that reach it}."""
    last_hands = {}
    drawing: dict[Hand, Counter[int]] = {(up,): Counter([up]) for up in range(1, 11)}
    while drawing:
        longer: dict[Hand, Counter[int]] = defaultdict(Counter)
        for hand, orders in drawing.items():
            for card in range(1, 11):
                if sum(hand) + card <= 22:
                    longer[tuple(sorted([*hand, card], reverse=True))].update(orders)
        drawing = {}
        for hand, orders in longer.items():
            is_soft_17 = _ending(hand) == 17 and sum(hand) < 17
            if _ending(hand) < 17 or (is_soft_17 and hit_soft_17):
                drawing[hand] = orders
            elif _ending(hand) in finals:
                last_hands[hand] = orders
    return last_hands


def _ending(hand: Hand) -> int:
    """The hand's total, or BLACKJACK."""
    if hand == (10, cards.ACE):
        return BLACKJACK
    if cards.ACE in hand and sum(hand) <= 11:
        return sum(hand) + 10
    return sum(hand)

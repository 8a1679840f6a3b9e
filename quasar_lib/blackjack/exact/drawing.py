"""The recurrence: what hitting and doubling are worth.

    hit(hand)    = the average, over the next card, of value(hand + card)
    double(hand) = twice the average of stand(hand + card)
    value(hand)  = max(stand(hand), hit(hand)), or whichever of them a chart says

A card only raises the hard total, so one pass from the high totals down fills in every hand.

The arrays hold many problems side by side: one for each upcard, and one for each of a `Family`'s
shoes. The unsplit hands have a single shoe, so on a first reading, ignore that axis.

Values here say how much *better than a bust* a hand is. If a bust pays -1, a sure win counts as 2
and a bust as 0, so the cards that bust drop out of every average. `play_out` adds the -1 back.
"""

import numpy as np

from ..._support import compiling
from ..._support.arrays import Bools, Floats, Ints
from ..pay import OVER_22
from ..shoe import ONE_OF
from . import hands, loops
from .endings import Family


def play_out(family: Family, wanted: Ints, hits: Bools | None) -> Floats:
    """The values of standing, hitting and doubling, by [action, shoe, wanted hand, upcard].

    `hits[hand, upcard]` says which later hands take another card. With None, they play their best.
    """
    hit, one_card = take_a_card(family, wanted, hits)
    stand = family.stand[:, wanted]
    # OVER_22 is the ending of a hand that has bust. It pays -1, unless the pay table gives
    # something back when the dealer busts too.
    # In that case, a bust's worth depends on the dealer's odds. We may use the odds from
    # before the player draws: a card that is drawn at random leaves them the same, on average.
    bust = family.worth(OVER_22, wanted)
    return np.array([stand + bust, hit + bust, 2 * (one_card + bust)])


def take_a_card(family: Family, wanted: Ints, hits: Bools | None) -> tuple[Floats, Floats]:
    """What the wanted hands are worth if they hit, and if they take one card and must then stand.

    Both are by [shoe, wanted hand, upcard].
    """
    stand = family.stand
    if compiling.HAS_NUMBA:  # a compiled twin gives the same answer sooner
        return loops.take_a_card(family.shoes, family.finite, stand, wanted, hits)

    value = stand.copy()  # until we find that a hand does something else
    hard_totals = hands.HARD_TOTAL[: family.size]
    may_hit: Bools = np.full(family.size, True)
    if hits is not None:  # a hand that stands against every upcard has its value already
        may_hit = np.array(hits.any(axis=1))
    for total in reversed(np.unique(hard_totals[may_hit])):
        these = np.flatnonzero(may_hit & (hard_totals == total))
        hit = average_after_a_card(family, these, value)
        if hits is None:
            value[:, these] = np.maximum(hit, stand[:, these])
        else:
            value[:, these] = np.where(hits[these], hit, stand[:, these])
    return average_after_a_card(family, wanted, value), average_after_a_card(family, wanted, stand)


def average_after_a_card(family: Family, these: Ints, value: Floats) -> Floats:
    """For each of these hands, the average over the next card of value(hand + card)."""
    grown = hands.NEXT[these]  # [hand, card]: the hand that each card makes
    busts = grown >= family.size
    # A bust has no value to look up. So look up hand 0 instead, and then overwrite that.
    value_after = value.take(np.where(busts, 0, grown), axis=1)  # [shoe, hand, card, upcard]
    value_after[:, busts] = 0

    copies, cards_left = _left_to_draw(family, these)
    # The letters name the axes. This multiplies the two arrays, and adds up over c, the card.
    total = np.einsum("shcu,shcu->shu", copies, value_after)
    return total / cards_left


def _left_to_draw(family: Family, these: Ints) -> tuple[Floats, Floats]:
    """The copies of each card, by [shoe, hand, card, upcard], and the number of cards in all.

    An index of None adds an axis of length 1, which numpy repeats as often as it needs to.
    """
    copies = family.shoes[:, None, :]  # [shoe, hand, card]
    if not family.finite:
        return copies[..., None], copies.sum(axis=2, keepdims=True)
    copies = copies - hands.COUNTS[these]  # the hand's own cards are gone
    cards_left = copies.sum(axis=2, keepdims=True) - 1  # and so is the upcard
    # ONE_OF[card, upcard] is 1 where the two are the same card, and otherwise 0.
    copies = copies[..., None] - ONE_OF  # [shoe, hand, card, upcard]
    # A small shoe cannot deal some hands. Their values go unused, but must not divide by 0.
    return np.maximum(copies, 0), np.maximum(cards_left, 1)

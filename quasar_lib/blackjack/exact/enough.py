"""Is a shoe large enough? The exact sums hold only if its cards cannot run out in mid-round.

These checks are cautious. They count points, with aces as 1, and suppose that every hand is as
long as it can be.
"""

from functools import cache

import numpy as np

from ... import cards
from ..._support.arrays import Bools, Ints
from ..chart import Action
from ..pay import dealer_plays_on
from ..rules import Rules
from ..shoe import Shoe
from . import hands

SAFE_HAND = 21  # the most points in a hand that has not bust
BUST_HAND = 21 + 10  # and in one that has
DEALER = 20  # the most that the dealer holds before the round's last card is drawn


def check_round(rules: Rules, shoe: Shoe) -> None:
    """Refuse a shoe that might run out in a round with no split."""
    player = BUST_HAND if dealer_plays_on(rules) else SAFE_HAND
    last_card = 1
    shoe.must_hold(player + DEALER + last_card, "a round")


def check_split(shoe: Shoe, card: int, most: int, first: Ints, hits: Bools) -> None:
    """Refuse a shoe that might run out when this card is split, and played as in `split_hand`."""
    held = min(most, shoe.counts[card - 1])
    if held < 2 or shoe.points > held * BUST_HAND + DEALER:
        return

    @cache
    def longest(hand: int, upcard: int, action: int) -> int:
        """The most points that this hand can end up holding, if it takes this action now."""
        points = hands.HARD_TOTAL[hand]
        if action == Action.STAND:
            return points
        ends = [points]
        for drawn in np.flatnonzero(shoe.counts > hands.COUNTS[hand]):
            grown = hands.NEXT[hand, drawn]
            if grown == hands.NO_HAND or action == Action.DOUBLE:
                ends.append(points + hands.POINTS[drawn])
            else:
                next_action = Action.HIT if hits[grown, upcard] else Action.STAND
                ends.append(longest(grown, upcard, next_action))
        return max(ends)

    in_shoe = np.flatnonzero(shoe.counts)
    worst = 0
    for second in in_shoe:
        for upcard in in_shoe:
            hand = hands.TWO_CARDS[card - 1, second]
            worst = max(worst, longest(hand, upcard, first[second, upcard]))
    shoe.must_hold(
        held * worst + DEALER,
        purpose=f"a round where {cards.name(card)}s are split into {held} hands",
        advice="Remove fewer cards, or allow fewer split hands.",
    )

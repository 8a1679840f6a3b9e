"""The exact value of splitting a pair, resplits included.

Say that you split 8,8. Each 8 becomes a hand and gets a second card. If that is another 8 you split
again, until you hold a chosen number of hands. Every hand then plays as the same cards would
unsplit. With play fixed like that, the cards that the other hands draw average out. All that
matters is whether each second card was another 8.

Let q be the chance that it is. `held` counts your hands, and `waiting` counts those that still
need a second card. A split is worth(2, 2), where

    worth(held, waiting) =       q * worth(held + 1, waiting + 1)
                         + (1 - q) * (one unpaired hand + worth(held, waiting - 1))

When you hold the most hands that you want, each waiting hand just plays whatever card it gets.

Multiplied out, this is a polynomial in q. With three hands at most, for example, it is

    (2 - q) * unpaired + (5q - 2q**2) * any_card

Here `any_card` is a split hand's average over all its second cards. `unpaired` is the same sum
without the 8, so it already holds its own chance of 1 - q.

In a real shoe, q changes with every card that is drawn. But "not an 8" is "any card" less "an 8",
which is just what multiplying out 1 - q does. And an unseen "any card" changes nothing, on average.
So only runs of 8s are left. q**n stands for the chance of n more 8s in a row, and it multiplies a
hand's value in the shoe that they leave. `split_hand` finds those values, and `_hands_played` finds
the polynomial.

`price`, in opening.py, tries each number of hands, and takes the best as the value of the split.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.polynomial import Polynomial

from ..._support.arrays import Bools, Floats, Ints
from ..shoe import ONE_OF, chances
from . import hands
from .drawing import play_out
from .endings import Family


@dataclass(frozen=True, eq=False)
class SplitHand:
    """One split hand's value after n more pair cards in a row, times the chance of that run.

    Both arrays are by [n, upcard].
    """

    unpaired: Floats  # counting a second card that makes a pair as 0, since it is split again
    any_card: Floats  # playing every second card

    def worth(self, most: int, held: int = 2, waiting: int = 2) -> Floats:
        """[upcard]: the value of the waiting hands, to a player who resplits up to `most` hands.

        Row n of each array is already q**n times the hand's value. So the example at the top of
        this file is 2 * unpaired[0] - unpaired[1] + 5 * any_card[1] - 2 * any_card[2].
        """
        before_limit, at_limit = _hands_played(most, held, waiting)
        value = np.zeros(10)
        for n, coefficient in enumerate(before_limit.coef):
            value += coefficient * self.unpaired[n]
        for n, coefficient in enumerate(at_limit.coef):
            value += coefficient * self.any_card[n]
        return value


def split_hand(family: Family, card: int, first: Ints, hits: Bools) -> SplitHand:
    """Price one hand that starts from a split card, in each shoe of that card's family.

    `first[second card, upcard]` is its first action. After that it follows `hits`, which is the
    policy of the unsplit hands.
    """
    pair = card - 1  # where the split card is in an array

    # A family's hands are numbered as all hands are, but leave out the split card: when you split
    # 8s, the hand [3] means 8,3. `hits` knows only whole hands, so put the 8 back to look it up.
    whole_hands = hands.NEXT[: family.size, pair]
    its_hits = hits.take(whole_hands, axis=0)
    # So a split card with its second card is one of the family's hands of ONE_CARD.
    stand, hit, double = play_out(family, hands.ONE_CARD, its_hits)
    # `first` holds 0, 1 or 2 in each cell, and that picks from this list.
    value = np.choose(first, [stand, hit, double])  # [shoe, second card, upcard]

    # The chance of each second card, in the same shape. The upcard is out of a real shoe too.
    left = family.shoes[:, None, :]  # [shoe, upcard, card]
    if family.finite:
        left = np.maximum(left - ONE_OF, 0)
    chance = chances(left).swapaxes(1, 2)  # [shoe, card, upcard]

    any_card = (chance * value).sum(axis=1)
    unpaired = any_card - chance[:, pair] * value[:, pair]

    # Shoe n is reached by drawing one more pair card from each shoe before it.
    in_a_row = np.ones((len(family.shoes), 10))
    for n in range(1, len(family.shoes)):
        in_a_row[n] = in_a_row[n - 1] * chance[n - 1, pair]
    return SplitHand(in_a_row * unpaired, in_a_row * any_card)


@cache
def _hands_played(most: int, held: int, waiting: int) -> tuple[Polynomial, Polynomial]:
    """The recurrence at the top of this file, as two polynomials in q.

    They count, on average, the second cards that are dealt before the player holds `most` hands,
    and those that are dealt afterwards. The first kind is worth `unpaired`, and the second kind
    `any_card`.
    """
    if held >= most or waiting == 0:
        return Polynomial([0]), Polynomial([waiting])
    q = Polynomial([0, 1])
    before_if_pair, after_if_pair = _hands_played(most, held + 1, waiting + 1)
    before_if_not, after_if_not = _hands_played(most, held, waiting - 1)
    # The 1 is this second card. It needs no 1 - q, since `unpaired` has that in it.
    before = 1 + q * before_if_pair + (1 - q) * before_if_not
    after = q * after_if_pair + (1 - q) * after_if_not
    return before, after

"""What a finished hand is worth: its pay, averaged over the dealer's odds.

    worth(ending) = the sum over the dealer's endings of  chance * payout(ending, dealer's ending)

Every hand has its own odds, since its cards are out of the shoe. Finding them is nearly all the
work of solving a shoe, so they are kept, and a new pay table only takes this average again.

A dealer who peeks ends the round at once with a blackjack, and then no decision counts. So here
such a blackjack pays nothing, whatever the player holds. `opening.py` adds it back, once.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from ..._support import compiling
from ..._support.arrays import Floats, Ints
from ..pay import BLACKJACK, OVER_22, payouts
from ..rules import Rules
from ..shoe import ONE_OF, Shoe
from . import hands, loops
from .dealer import FINALS, final_odds, walk_for

UNSPLIT = 0  # in place of the card that was split


@dataclass(frozen=True, eq=False)
class Family:
    """A set of hands, each drawn from several shoes, and what their endings are worth.

    The unsplit family has every hand, and one shoe. In a split card's family, a "hand" is the
    cards that are drawn to that card, and shoe n has lost the pair and n more of its kind.
    """

    shoes: Floats  # [shoe, card]
    finite: bool
    stand: Floats  # [shoe, hand, upcard]: how much better standing is than a bust
    odds: Floats  # the dealer's, by [row, final, upcard]
    rows: Ints  # [shoe, hand]: where that hand's odds are
    pays: Floats  # [ending, final], with a last column for a dealer who has bust

    @property
    def size(self) -> int:
        """How many hands it has. They are the first in hands.py, and any later one has bust."""
        return self.stand.shape[1]

    def worth(self, ending: int, wanted: Ints) -> Floats:
        """[shoe, wanted hand, upcard]: the value of being paid for this ending."""
        endings = np.full(len(wanted), ending)
        return average_pay(self.odds, self.rows.take(wanted, axis=1), endings, self.pays)

    def dealer_blackjack(self) -> Floats:
        """[hand, upcard]: its chance, in the first shoe."""
        return self.odds[self.rows[0], FINALS.index(BLACKJACK)]


def average_pay(odds: Floats, rows: Ints, endings: Ints, pays: Floats) -> Floats:
    """The sum at the top of this file, by [shoe, hand, upcard], given each hand's ending."""
    if compiling.HAS_NUMBA:  # a compiled twin gives the same answer sooner
        return loops.average_pay(odds, rows, endings, pays)

    # The odds leave out a dealer's bust. So start from its pay, and add what each final changes.
    if_bust = pays[endings, -1:]  # [hand, 1]
    changes = pays[endings, :-1] - if_bust  # [hand, final]
    return if_bust + np.einsum("hf,shfu->shu", changes, odds[rows])


def shoes_needed(most_hands: int) -> int:
    """How many shoes a split card's family needs: 1 for two hands, and 2 more for each resplit."""
    return 2 * most_hands - 3


@lru_cache(maxsize=2)  # about 4 MB each
def families(rules: Rules, shoe: Shoe, splits: bool = True) -> tuple[Family, ...]:
    """The family of each card that can be split, by the card's value, after the UNSPLIT one."""
    # Always prepare for four hands, so that changing max_hands needs no new dealer odds.
    split_shoes = shoes_needed(max(rules.max_hands, 4)) if splits else 0
    table = payouts(rules)
    with_22 = not np.array_equal(table[:, 22], table[:, OVER_22])
    odds, rows = _dealer_odds(shoe, rules.hit_soft_17, with_22, split_shoes)

    finals = FINALS if with_22 else FINALS[:-1]
    pays = table.take([*finals, OVER_22], axis=1)
    if rules.peek:
        pays[:, FINALS.index(BLACKJACK)] = 0
    above_a_bust = pays - pays[OVER_22]

    found = []
    for card, members in enumerate(_members(split_shoes)):
        needed = shoes_needed(max(rules.most_hands(card), 2))
        shoes = shoe.after(members.lost[:needed])
        its_rows = rows[card][:needed]
        stand = average_pay(odds, its_rows, members.totals, above_a_bust)
        found.append(Family(shoes, shoe.finite, stand, odds, its_rows, pays))
    return tuple(found)


class _Members(NamedTuple):
    """The shoes and hands of one family, whatever the table."""

    lost: Ints  # [shoe, card]: what each shoe has lost
    totals: Ints  # [hand]: its total, with the split card if there is one


@cache
def _members(split_shoes: int) -> list[_Members]:
    """The members of each family, if a split card's has this many shoes."""
    members = [_Members(np.zeros((1, 10), dtype=int), hands.TOTAL.copy())]
    if split_shoes:
        for card in range(1, 11):
            lost = np.outer(2 + np.arange(split_shoes), ONE_OF[card - 1])
            with_the_card = hands.NEXT[: hands.up_to(21 - card), card - 1]
            members.append(_Members(lost, hands.TOTAL[with_the_card]))
    return members


@cache
def _cards_gone(split_shoes: int) -> tuple[Ints, list[Ints]]:
    """Each different set of cards that can be gone, and each family's sets by [shoe, hand].

    Families overlap: a split 8 that draws a 3 has taken the same cards as the unsplit hand 8,8,3.
    """
    by_family = []
    for lost, totals in _members(split_shoes):
        by_family.append(lost[:, None] + hands.COUNTS[: len(totals)])  # [shoe, hand, card]
    every_set = np.concatenate([gone.reshape(-1, 10) for gone in by_family])
    keys, first_seen = np.unique(hands.keys(every_set), return_index=True)
    return every_set[first_seen], [np.searchsorted(keys, hands.keys(gone)) for gone in by_family]


@lru_cache(maxsize=8)  # about 10 MB each
def _dealer_odds(
    shoe: Shoe, hit_soft_17: bool, with_22: bool, split_shoes: int
) -> tuple[Floats, list[Ints]]:
    """The odds by [row, final, upcard], and each family's rows by [shoe, hand]."""
    gone, sets_by_family = _cards_gone(split_shoes)
    # Set 0 has no cards gone. Its odds serve an infinite deck, and hands that cannot be dealt.
    needed = np.array([0])
    if shoe.finite:
        can_be_dealt = (gone <= shoe.counts).all(axis=1)
        needed = np.flatnonzero(can_be_dealt)
    row_of_set = np.zeros(len(gone), dtype=int)
    row_of_set[needed] = np.arange(len(needed))
    odds = final_odds(shoe.after(gone[needed]), shoe.finite, walk_for(hit_soft_17, with_22))
    return odds, [row_of_set[sets] for sets in sets_by_family]

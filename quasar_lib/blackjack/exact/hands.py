"""Every hand that has not bust, numbered so that arrays can hold a value for each.

The order of the cards makes no difference, so a hand is ten counts: its aces, its twos, and so on.
With the empty hand there are 3,073. They are sorted by hard total, which counts every ace as 1.
So a hand always comes before the hands that it can grow into.
"""

import numpy as np

from ..._support.arrays import Ints
from ..._support.frozen import frozen
from ..chart import total_row

POINTS = np.arange(1, 11)  # [card]


def _every_hand(points_left: int, card: int = 1) -> list[tuple[int, ...]]:
    """Every way to hold this card and higher ones, with at most that many points."""
    if card > 10:
        return [()]
    found = []
    for count in range(points_left // card + 1):
        for higher_cards in _every_hand(points_left - count * card, card + 1):
            found.append((count, *higher_cards))
    return found


def keys(counts: Ints) -> Ints:
    """One whole number for each set of cards: its ten counts, read as digits in base 64."""
    return counts @ 64 ** np.arange(10, dtype=np.int64)


_unsorted = np.array(_every_hand(21))
COUNTS = frozen(_unsorted[np.argsort(_unsorted @ POINTS, kind="stable")])  # [hand, card]
SIZE = frozen(COUNTS.sum(axis=1))  # [hand]: how many cards it holds
HARD_TOTAL = frozen(COUNTS @ POINTS)
IS_SOFT = frozen((COUNTS[:, 0] > 0) & (HARD_TOTAL <= 11))
TOTAL = frozen(np.where(IS_SOFT, HARD_TOTAL + 10, HARD_TOTAL))
ALL = frozen(np.arange(len(COUNTS)))
NO_HAND = len(COUNTS)  # what a card that busts leads to


def _rows() -> Ints:
    """[hand]: its row in a chart. A hand of under two cards is never played, and gets row 0."""
    rows = np.zeros(len(COUNTS), dtype=int)
    for hand in ALL[SIZE >= 2]:
        rows[hand] = total_row(TOTAL[hand], IS_SOFT[hand])
    return rows


def _next_hands() -> Ints:
    """[hand, card]: the hand that one more card makes."""
    hand_with_key = {key: hand for hand, key in enumerate(keys(COUNTS).tolist())}
    grown = COUNTS[:, None] + np.eye(10, dtype=int)  # [hand, card, counts]
    found = [hand_with_key.get(key, NO_HAND) for key in keys(grown).ravel().tolist()]
    return np.array(found).reshape(len(COUNTS), 10)


ROW = frozen(_rows())
NEXT = frozen(_next_hands())
ONE_CARD = NEXT[0]  # [card]. Hand 0 is the empty one
TWO_CARDS = frozen(NEXT[ONE_CARD])  # [card, card]


def up_to(hard_total: int) -> int:
    """How many hands have at most this hard total. They are the first ones."""
    return int(np.searchsorted(HARD_TOTAL, hard_total, side="right"))


def number(cards: list[int]) -> int:
    """The number of the hand that holds these cards."""
    hand = 0
    for card in cards:
        hand = int(NEXT[hand, card - 1])
    return hand

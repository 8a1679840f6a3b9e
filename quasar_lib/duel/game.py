"""The deck, one player's turn, and a game.

Two switches bring back the bugs in the 2009 blog post that this duel comes from:

    locked_ace       an ace that was counted as 11 never drops to 1
    skip_last_card   the deck's last card, an ace, is never picked while others remain
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .. import montecarlo
from .._support import arguments
from .._support.arrays import Ints
from .._support.frozen import Frozen
from ..cards import ACE, DECK, DECK_VALUES, Card, value

UNSHUFFLED = np.array(DECK_VALUES, dtype=np.int8)
BUST = 22  # stands for every total above 21
STANDING_TOTALS = range(12, 22)
MOST_SHUFFLES = 200_000
MOST_STAKE = 1000


@dataclass(frozen=True)
class Stakes(Frozen):
    """What player 1 gets from each outcome. A loss is always -1.

    `tie` is for equal totals that have not bust. A casino's stakes have `both_bust=-1`.
    """

    win: float = 1
    tie: float = 0
    both_bust: float = 0

    def __post_init__(self) -> None:
        self._keep(
            win=arguments.number("What a win pays", self.win, -MOST_STAKE, MOST_STAKE),
            tie=arguments.number("What a tie pays", self.tie, -MOST_STAKE, MOST_STAKE),
            both_bust=arguments.number(
                "What both busting pays", self.both_bust, -MOST_STAKE, MOST_STAKE
            ),
        )


def weights(stakes: Stakes) -> dict[str, float]:
    """What each count is worth. "draws" includes "both_bust", so that adds only the difference."""
    arguments.instance("stakes", stakes, Stakes, "duel.Stakes(both_bust=-1)")
    extra = stakes.both_bust - stakes.tie
    return {"wins1": stakes.win, "wins2": -1, "draws": stakes.tie, "both_bust": extra}


def standing_total(name: str, stand_on: int) -> int:
    return arguments.whole(name, stand_on, min(STANDING_TOTALS), max(STANDING_TOTALS))


def add_card(total: int, soft: bool, card: int, locked_ace: bool) -> tuple[int, bool]:
    """The new total, and whether it holds an 11 that can still drop to 1."""
    if card == ACE and total + 11 <= 21:
        return total + 11, not locked_ace
    if soft and total + card > 21:  # the ace drops from 11 to 1
        return total + card - 10, False
    return total + card, soft


def shuffled(decks: int, skip_last_card: bool, rng: np.random.Generator) -> Ints:
    """A row for each deck, in the order of dealing. Each number is a position in `cards.DECK`."""
    order = np.tile(np.arange(52)[::-1], (decks, 1))  # an ace comes last, as in the post
    moving = 51 if skip_last_card else 52
    rng.permuted(order[:, :moving], axis=1, out=order[:, :moving])  # shuffle each row
    return order


def points(total: int) -> int:
    """The hand with more points wins. A bust has none, so two busts are a draw."""
    return total if total < BUST else 0


def deal(decks: int, seed: int | None = None, skip_last_card: bool = False) -> NDArray[np.int8]:
    """The values of the cards in that many shuffled decks: a row of 52 for each.

    >>> deal(decks=3, seed=1).sum(axis=1).tolist()
    [340, 340, 340]
    """
    decks = arguments.whole("The number of decks", decks, 1, MOST_SHUFFLES)
    skip_last_card = arguments.flag("skip_last_card", skip_last_card)
    rng = np.random.default_rng(montecarlo.root(seed))
    return UNSHUFFLED[shuffled(decks, skip_last_card, rng)]


@dataclass(frozen=True)
class Game:
    """One finished game, with its cards."""

    hands: tuple[tuple[str, ...], ...]  # player 1's cards, then player 2's
    totals: tuple[int, ...]

    @property
    def winner(self) -> int | None:
        """1 or 2, or None for a draw."""
        one, two = self.totals
        if points(one) == points(two):
            return None
        return 1 if points(one) > points(two) else 2


def watch(seed: int | None = None, first: Iterable[Card] = ()) -> Iterator[Game]:
    """Game after game, with the cards on show. `first` names cards to put on top of the deck.

    >>> next(watch(first=["A", 5, "K", 4, 10, 9])).totals
    (20, 19)
    """
    rng = np.random.default_rng(montecarlo.root(seed))
    first_deck = _stacked(_new_deck(rng), arguments.several("first", first, len(DECK)))
    return _games(_endless(first_deck, rng))


def take_turn(cards: Iterator[str]) -> tuple[tuple[str, ...], int]:
    """Draw until 17 or more. Gives the hand and its total."""
    hand = []
    total = 0
    soft = False
    while total < 17:
        card = next(cards)
        hand.append(card)
        total, soft = add_card(total, soft, value(card), locked_ace=False)
    return tuple(hand), total


def _games(cards: Iterator[str]) -> Iterator[Game]:
    while True:
        hand1, total1 = take_turn(cards)
        hand2, total2 = take_turn(cards)
        yield Game((hand1, hand2), (total1, total2))


def _endless(first_deck: list[str], rng: np.random.Generator) -> Iterator[str]:
    """Each deck is dealt to its end, and a new one follows, even in the middle of a hand."""
    yield from first_deck
    while True:
        yield from _new_deck(rng)


def _new_deck(rng: np.random.Generator) -> list[str]:
    return [DECK[position] for position in shuffled(1, False, rng)[0]]


def _stacked(deck: list[str], wanted: list[Card]) -> list[str]:
    """The deck, with the wanted cards moved to its top. "K" gets a king, if one is left."""
    top = []
    rest = list(deck)
    for card in wanted:
        same_value = [left for left in rest if value(left) == value(card)]
        if not same_value:
            raise ValueError(f"first asks for the card {card} more often than a deck holds it.")
        name = str(card).upper().replace("T", "10")  # as DECK has it
        same_name = [left for left in same_value if left.startswith(name)]
        top.append(same_name[0] if same_name else same_value[0])
        rest.remove(top[-1])
    return top + rest

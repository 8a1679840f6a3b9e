"""Playing cards, and what they add up to. A card is its value: 1 for an ace, up to 10."""

import numbers
from collections.abc import Iterable

from ._support import arguments
from ._support.frozen import frozen

Card = int | str
ACE = 1
FACES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
VALUES = frozen({face: min(rank, 10) for rank, face in enumerate(FACES, 1)} | {"1": ACE, "T": 10})
DECK = tuple(face + suit for suit in "♠♥♦♣" for face in FACES)  # "A♠", "2♠", ... "K♣"
DECK_VALUES = tuple(VALUES[card[:-1]] for card in DECK)
MOST_CARDS = 52_000  # in a list of cards: a thousand decks


def value(card: Card) -> int:
    """1 to 10, from 7, "7", "k", "A" or "Q♥"."""
    if isinstance(card, str | numbers.Integral):
        face = str(card).strip().upper().rstrip("♠♥♦♣")
        if face in VALUES:
            return VALUES[face]
    raise ValueError(
        f"{arguments.shown(card)} is not a card. "
        'Write 1 (an ace) to 10, or a letter: "A", "T", "J", "Q", "K".'
    )


def values(name: str, cards: Iterable[Card]) -> list[int]:
    """The value of each card. `name` is what an error calls the list."""
    return [value(card) for card in arguments.several(name, cards, MOST_CARDS)]


def total(cards: Iterable[Card]) -> int:
    """The hand's best total. At most one ace can count as 11, since two would make 22.

    >>> total(["A", 6]), total(["A", 6, "K"])
    (17, 17)
    """
    hand = values("cards", cards)
    low = sum(hand)  # with every ace as 1
    if ACE in hand and low + 10 <= 21:
        return low + 10
    return low


def is_soft(cards: Iterable[Card]) -> bool:
    """Is an ace counting as 11?"""
    hand = values("cards", cards)
    return total(hand) > sum(hand)


def name(card: int) -> str:
    """A card's value as a chart prints it."""
    return "A" if card == ACE else str(card)

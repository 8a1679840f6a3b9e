"""Many games at once, in whole arrays. The rules are those in `game`.

One turn starts where the last one stopped, so it seems that turns must be played one by one. But
we can play the turn that *would* start at each position in the cards, all side by side.
What is left to do one by one is only to hop from each game's first card to the next game's.

A turn is looked up in a table, four cards at a time, since most turns need no more than that.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import montecarlo
from ..cards import DECK_VALUES
from .game import BUST, UNSHUFFLED, add_card, points, shuffled

Small = NDArray[np.int8]  # cards and totals take one byte each, which makes them quick
Positions = NDArray[np.intp]
LONGEST_TURN = 24  # cards, in offers of four: at worst, 21 aces
SPARE_DECKS = 3
CARDS = range(1, 11)
POINTS = np.array([points(total) for total in range(BUST + 1)], dtype=np.int8)
# A hand is one number: its total, plus SOFT if it is soft and still drawing.
EMPTY = 0
SOFT = BUST + 1


@dataclass(frozen=True)
class Setup:
    """The arguments of `simulate` that change the game."""

    locked_ace: bool = False
    skip_last_card: bool = False
    stand_on1: int = 17
    stand_on2: int = 17
    infinite: bool = False


def final_totals(setup: Setup, games: int, seed: montecarlo.Seed) -> tuple[Small, Small]:
    """Player 1's total in each game, and player 2's. Every bust is BUST."""
    points_in_a_game = setup.stand_on1 + setup.stand_on2 + 7  # a turn overshoots by about 3
    decks = games * points_in_a_game // sum(DECK_VALUES) + SPARE_DECKS
    while True:
        cards = _cards(setup, decks, np.random.default_rng(seed))
        try:
            return _play(cards, setup, games)
        except IndexError:  # the cards ran out: deal the same ones again, with more behind them
            decks *= 2


def lead(totals1: Small, totals2: Small) -> Small:
    """For each game: +1 if player 1 wins, -1 if player 2 does, and 0 for a draw."""
    return np.sign(POINTS[totals1] - POINTS[totals2])


def _cards(setup: Setup, decks: int, rng: np.random.Generator) -> Small:
    if setup.infinite:
        ranks = rng.integers(1, 14, 52 * decks, dtype=np.int8)
        return np.minimum(ranks, 10)
    return UNSHUFFLED[shuffled(decks, setup.skip_last_card, rng).ravel()]


def _play(cards: Small, setup: Setup, games: int) -> tuple[Small, Small]:
    total1, next1 = _turn_from_every_position(cards, setup.stand_on1, setup.locked_ace)
    if setup.stand_on2 == setup.stand_on1:
        total2, next2 = total1, next1
    else:
        total2, next2 = _turn_from_every_position(cards, setup.stand_on2, setup.locked_ace)

    # From each position, where the next game starts. A loop reads `.data` faster than an array.
    next_game = next2[next1[:-LONGEST_TURN]].data
    starts = []
    position = 0
    for _ in range(games):
        starts.append(position)
        position = next_game[position]
    first_cards = np.array(starts)
    return total1[first_cards], total2[next1[first_cards]]


def _turn_from_every_position(
    cards: Small, stand_on: int, locked_ace: bool
) -> tuple[Small, Positions]:
    """For a turn that starts at each position: its total, and the position after its last card."""
    hand_after, cards_taken = _offers(stand_on, locked_ace)
    digits = cards.astype(np.int16) - 1
    offers = 1000 * digits[:-3] + 100 * digits[1:-2] + 10 * digits[2:-1] + digits[3:]

    positions = len(cards) - LONGEST_TURN
    hands = hand_after[EMPTY][offers[:positions]]
    ends = np.arange(positions) + cards_taken[EMPTY][offers[:positions]]
    drawing = np.flatnonzero(_draws(hands, stand_on))
    while len(drawing) > 0:  # the few turns that want more than four cards
        hand = hands[drawing]
        offer = offers[ends[drawing]]
        hands[drawing] = hand_after[hand, offer]
        ends[drawing] += cards_taken[hand, offer]
        drawing = drawing[_draws(hands[drawing], stand_on)]
    return hands, ends


@cache
def _offers(stand_on: int, locked_ace: bool) -> tuple[Small, Small]:
    """What a hand does when it is offered four cards: the hand that it becomes, and how many of
    them it takes. Both tables are by [hand, offer]. An offer has a digit for each card, from 0 for
    an ace to 9 for a ten, so 6, A, 10, 2 is 5091.
    """
    one_card = np.zeros((2 * SOFT, len(CARDS)), dtype=np.int8)  # `add_card`, as a table
    for hand in range(2 * SOFT):
        for card in CARDS:
            one_card[hand, card - 1] = _with_card(hand, card, stand_on, locked_ace)

    hands = np.arange(2 * SOFT, dtype=np.int8).reshape(-1, 1)
    taken = np.zeros_like(hands)
    for _ in range(4):  # each card makes ten offers out of one
        taken = np.repeat(taken + _draws(hands, stand_on), len(CARDS), axis=1)
        hands = one_card[hands].reshape(2 * SOFT, -1)
    return hands, taken


def _with_card(hand: int, card: int, stand_on: int, locked_ace: bool) -> int:
    if not _draws(hand, stand_on):
        return hand
    total, soft = add_card(hand % SOFT, hand >= SOFT, card, locked_ace)
    if soft and total < stand_on:
        return total + SOFT
    return min(total, BUST)


def _draws(hands: Any, stand_on: int) -> Any:
    """Does this hand take a card? It answers for a whole array of hands too."""
    return (hands < stand_on) | (hands >= SOFT)

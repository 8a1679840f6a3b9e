"""One round of blackjack, from the deal to the pay.

`play_round` is the only code that deals a round. The simulator runs it as machine code, and
`play` and the playable table run it as plain Python. That is why it keeps to numbers and arrays.

Here a hand is one number: its row in a chart, such as the row for "soft 18". Adding a card is then
a look-up in a small table, and so is asking the chart what to do.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import cards as playing_cards
from .._support.arrays import Floats
from .._support.compiling import compilable, unsigned
from .._support.frozen import frozen
from ..cards import ACE, Card
from . import chart as charts
from .chart import PAIR_ROW, ROWS, Action, Chart, row_total, total_row
from .pay import BLACKJACK, OVER_22, SURRENDERED, dealer_plays_on, payouts
from .rules import DOUBLING_TOTALS, MOST_HANDS, Rules, checked

DEALER = -1  # a seat; the player's hands are seats 0, 1, 2, ...
LONGEST_HAND = 22  # cards: even if all are aces, so many have bust
LONGEST_ROUND = LONGEST_HAND * (MOST_HANDS + 1)  # the dealer has a hand too

SOFT_17 = total_row(17, soft=True)
SOFT_21 = total_row(21, soft=True)  # with two cards, a blackjack
# Each hand's total, and whether it is soft: hard 4 to 21, then soft 12 to 21, then the busts.
BUSTS = [(22, False), (OVER_22, False)]
HANDS = [row_total(row) for row in ROWS[: SOFT_21 + 1]] + BUSTS


def _add_card(total: int, soft: bool, card: int) -> int:
    """The hand that a total becomes with one more card."""
    hard_total = total + card
    if soft:
        hard_total -= 10
    if (soft or card == ACE) and hard_total <= 11:
        return HANDS.index((hard_total + 10, True))
    return HANDS.index((min(hard_total, OVER_22), False))


def _with_each_card(hands: dict[int, tuple[int, bool]]) -> NDArray[np.uint8]:
    """[the key of one of these, card]: the hand that they make. No card has the index 0."""
    table = np.zeros((max(hands) + 1, 11), dtype=np.uint8)
    for key, (total, soft) in hands.items():
        for card in range(1, 11):
            table[key, card] = _add_card(total, soft, card)
    return frozen(table)


def _dealer_hits() -> NDArray[np.bool_]:
    """[1 if the dealer hits soft 17, else 0; hand]: does the dealer take a card?"""
    below_17 = ENDING < 17
    or_soft_17 = below_17.copy()
    or_soft_17[SOFT_17] = True
    return frozen(np.array([below_17, or_soft_17]))


ENDING = frozen(np.array([total for total, _ in HANDS], dtype=np.uint8))  # [hand]: see pay.py
ONE_CARD = {card: (playing_cards.total([card]), card == ACE) for card in range(1, 11)}
DEALT = _with_each_card(ONE_CARD)  # [card, card]: the hand that two cards make
DRAWN = _with_each_card(dict(enumerate(HANDS)))  # [hand, card]: the hand that one more card makes
DEALER_HITS = _dealer_hits()


class House(NamedTuple):
    """The rules as plain numbers, which compiled code can read."""

    hit_soft_17: bool
    lowest_double: int
    highest_double: int
    double_after_split: bool
    max_hands: int
    max_ace_hands: int
    hit_split_aces: bool
    surrender: bool
    peek: bool
    dealer_plays_on: bool  # even if every one of the player's hands has bust
    pays: Floats  # [player's ending, dealer's ending]

    @staticmethod
    def of(rules: Rules) -> "House":
        """The house that deals by these rules."""
        lowest_double, highest_double = DOUBLING_TOTALS[checked(rules).double_on]
        return House(
            hit_soft_17=rules.hit_soft_17,
            lowest_double=lowest_double,
            highest_double=highest_double,
            double_after_split=rules.double_after_split,
            max_hands=rules.max_hands,
            max_ace_hands=rules.most_hands(ACE),
            hit_split_aces=rules.hit_split_aces,
            surrender=rules.surrender,
            peek=rules.peek,
            dealer_plays_on=dealer_plays_on(rules),
            pays=payouts(rules).copy(),
        )


@compilable
def play_round(
    cards: Any, start: int, house: House, plays: Any, seats: Any, endings: Any, bets: Any
) -> tuple[float, int]:
    """Deal from `cards[start]` on. Returns the player's profit, and where the next round starts.

    `plays` is the player: see `Chart.plays`. The last three arguments are lists for the round to
    write in: the seat that got each card, and each of the player's hands' ending and bet.
    """
    # The deal: a card to the player, the upcard, another to the player, and the hole card.
    first = _deal(cards, start, 0, seats, 0)
    upcard = _deal(cards, start, 1, seats, DEALER)
    second = _deal(cards, start, 2, seats, 0)
    hole = _deal(cards, start, 3, seats, DEALER)
    dealt = 4  # cards so far
    bets[0] = 1

    # A blackjack can end the round at once.
    dealer = DEALT[upcard, hole]
    dealer_blackjack = dealer == SOFT_21
    if DEALT[first, second] == SOFT_21:
        return _pay(house, BLACKJACK, dealer, dealer_blackjack), start + dealt
    if dealer_blackjack and house.peek:
        return _pay(house, ENDING[DEALT[first, second]], dealer, dealer_blackjack), start + dealt

    # The player plays each hand in turn. A split adds one more.
    hands = 1
    seat = 0  # the hand that is being played
    second_at = 2  # which of the round's cards is this hand's second
    dealer_plays = house.dealer_plays_on
    while seat < hands:
        if hands > 1:  # a split hand needs its second card
            second = _deal(cards, start, dealt, seats, seat)
            second_at = dealt
            dealt += 1

        action = _first_action(house, plays, first, second, upcard, hands)
        if action == Action.SURRENDER:
            return _pay(house, SURRENDERED, dealer, dealer_blackjack), start + dealt
        if action == Action.SPLIT:  # the second card moves to a new seat, and this hand restarts
            # `first` stays as it is, since every split hand starts with the same card.
            seats[second_at] = hands
            bets[hands] = 1
            hands += 1
            continue

        bets[seat] = 2 if action == Action.DOUBLE else 1
        hand = DEALT[first, second]
        while action != Action.STAND:
            hand = DRAWN[hand, _deal(cards, start, dealt, seats, seat)]
            dealt += 1
            if action == Action.DOUBLE or _has_bust(hand):
                break
            action = _ask(plays, hand, upcard, may_double=False, may_surrender=False)
        endings[seat] = ENDING[hand]
        if not _has_bust(hand):
            dealer_plays = True
        seat += 1

    # The dealer plays, and every hand is paid against that one ending.
    while dealer_plays and DEALER_HITS[int(house.hit_soft_17), dealer]:
        dealer = DRAWN[dealer, _deal(cards, start, dealt, seats, DEALER)]
        dealt += 1
    profit = bets[0] * _pay(house, endings[0], dealer, dealer_blackjack)
    for seat in range(1, hands):  # apart from the first, so that most rounds skip the loop
        profit += bets[seat] * _pay(house, endings[seat], dealer, dealer_blackjack)
    return profit, start + dealt


@compilable
def _deal(cards: Any, start: int, dealt: int, seats: Any, seat: int) -> int:
    """The round's next card, with a note of the seat that gets it.

    Here and below, read `unsigned(n)` as plain n. It only helps the compiler.
    """
    seats[unsigned(dealt)] = seat
    return cards[unsigned(start + dealt)]


@compilable
def _first_action(
    house: House, plays: Any, first: int, second: int, upcard: int, hands: int
) -> int:
    """Work out what two cards may do, and ask the player, who holds this many hands."""
    hand = DEALT[first, second]
    may_double = house.lowest_double <= ENDING[hand] <= house.highest_double
    if hands == 1 and first != second:  # the usual case, with no pair and no split
        return _ask(plays, hand, upcard, may_double, house.surrender)

    has_split = hands > 1
    is_split_ace = has_split and first == ACE
    if is_split_ace or (has_split and not house.double_after_split):
        may_double = False
    may_surrender = house.surrender and not has_split

    most_hands = house.max_ace_hands if first == ACE else house.max_hands
    if first == second and hands < most_hands:
        return _ask(plays, PAIR_ROW[first], upcard, may_double, may_surrender)
    if is_split_ace and not house.hit_split_aces:
        return Action.STAND.value  # there is nothing to choose
    return _ask(plays, hand, upcard, may_double, may_surrender)


@compilable
def _ask(plays: Any, row: int, upcard: int, may_double: bool, may_surrender: bool) -> int:
    """The player's action for this row of the chart."""
    return int(plays[row, unsigned(upcard - 1), int(may_double), int(may_surrender)])


@compilable
def _has_bust(hand: int) -> bool:
    """In HANDS, the busts are numbered after soft 21."""
    return hand > SOFT_21


@compilable
def _pay(house: House, ending: int, dealer: int, dealer_blackjack: bool) -> float:
    """What the player's ending is paid, against the dealer's hand."""
    dealer_ending = BLACKJACK if dealer_blackjack else ENDING[dealer]
    return house.pays[unsigned(ending), unsigned(dealer_ending)]


def in_bets(result: float, rules: Rules) -> float:
    """A round's profit as a plain number, without the noise that adding decimals leaves.

    >>> in_bets(1.1 - 1, Rules(win_pays=1.1))
    0.1
    """
    profit = float(result)
    if profit not in payouts(rules):  # an amount from the pay table, such as 4/3, is kept exactly
        profit = round(profit, 12)
    return profit + 0.0  # adding 0.0 turns -0.0 into 0.0


@dataclass(frozen=True)
class Round:
    """Who holds which cards. The player has more than one hand after a split."""

    hands: tuple[tuple[Card, ...], ...]
    bets: tuple[int, ...]
    dealer: tuple[Card, ...]
    net: float | None  # in bets; None while the player still has to decide


class Undecided(Exception):
    """Raised by a player who is a person, to pause the round."""


def replay(cards: Sequence[Card], rules: Rules, plays: Any) -> Round:
    """Run `play_round` as plain Python, and see who got which card."""
    values = playing_cards.values("cards", cards)
    seats: list[int | None] = [None] * LONGEST_ROUND
    endings = [0] * MOST_HANDS
    bets = [0] * MOST_HANDS
    try:
        profit, _ = play_round(values, 0, House.of(rules), plays, seats, endings, bets)
        net = in_bets(profit, rules)
    except Undecided:
        net = None
    except IndexError:
        raise ValueError(f"This round needs more than the {len(cards)} cards given.") from None

    def cards_at(wanted: int) -> tuple[Card, ...]:
        return tuple(card for card, seat in zip(cards, seats) if seat == wanted)

    staked = tuple(bet for bet in bets if bet > 0)  # a seat with no bet has no hand
    hands = tuple(cards_at(seat) for seat in range(len(staked)))
    return Round(hands, staked, cards_at(DEALER), net)


def play(chart: Chart, rules: Rules, cards: Iterable[Card]) -> Round:
    """Play one round from a script: your card, the upcard, your card, the hole card, the draws.

    >>> play(charts.NEVER_BUST, Rules(), [10, 6, 3, 10, 9])
    Round(hands=((10, 3),), bets=(1,), dealer=(6, 10, 9), net=1.0)
    """
    return replay(playing_cards.values("cards", cards), rules, charts.checked(chart).plays)

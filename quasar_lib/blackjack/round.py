"""One round of blackjack. The simulator, the playable table and `play` all run this code."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from .. import cards as deck
from ..cards import ACE
from ..compiled import compilable
from . import chart as charts
from .chart import Action, Chart, pair_row, total_row
from .rules import LOWEST_DOUBLE, MOST_HANDS, Rules, checked

# A result is counted in half bets, to keep it a whole number. A blackjack can pay anything,
# so it gets a number of its own, one above the biggest win.
BLACKJACK = 4 * MOST_HANDS + 1
DEALER = -1  # a seat; the player's hands are seats 0, 1, 2, ...
LONGEST = 22 * (MOST_HANDS + 1)  # no round takes this many cards


class House(NamedTuple):
    """The rules as plain numbers, which compiled code can read."""

    hit_soft_17: bool
    lowest_double: int
    double_after_split: bool
    max_hands: int
    max_ace_hands: int
    hit_split_aces: bool
    surrender: bool
    peek: bool

    @staticmethod
    def of(rules: Rules) -> "House":
        return House(
            checked(rules).hit_soft_17,
            LOWEST_DOUBLE[rules.double_on],
            rules.double_after_split,
            rules.max_hands,
            rules.most_hands(ACE),
            rules.hit_split_aces,
            rules.surrender,
            rules.peek,
        )


@compilable
def may_double(lowest: int, total: Any) -> Any:
    return (lowest == 0) | ((lowest <= total) & (total <= 11))  # no soft total is that low


@compilable
def best_total(hard: int, has_ace: bool) -> int:
    return hard + 10 * (has_ace & (hard <= 11))


@compilable
def play_round(
    cards: Any, start: int, house: House, plays: Any, seats: Any, totals: Any, bets: Any
) -> tuple[int, int]:
    """Deal from `cards[start]` on. Returns the result, and where the next round starts.

    `plays` is the player: see `Chart.plays`. The round notes who got each card in `seats`,
    and each hand's total and bet in `totals` and `bets`.
    """
    first, upcard, second, hole = cards[start], cards[start + 1], cards[start + 2], cards[start + 3]
    seats[0], seats[1], seats[2], seats[3], bets[0] = 0, DEALER, 0, DEALER, 1
    at = start + 4
    dealer, dealer_has_ace = upcard + hole, (upcard == ACE) | (hole == ACE)
    dealer_blackjack = best_total(dealer, dealer_has_ace) == 21
    if best_total(first + second, (first == ACE) | (second == ACE)) == 21:
        return (0 if dealer_blackjack else BLACKJACK), at
    if dealer_blackjack & house.peek:
        return -2, at

    most_hands = house.max_ace_hands if first == ACE else house.max_hands
    hand, hands, second_at, all_bust = 0, 1, start + 2, True
    while hand < hands:
        if hands > 1:  # a split hand needs its second card
            second, second_at, seats[at - start], bets[hand] = cards[at], at, hand, 1
            at += 1
        hard, has_ace = first + second, (first == ACE) | (second == ACE)
        total = best_total(hard, has_ace)

        may_split = (first == second) & (hands < most_hands)
        split_ace = (hands > 1) & (first == ACE)
        may_hit = house.hit_split_aces | (not split_ace)
        doubles = may_double(house.lowest_double, total) & (not split_ace)
        doubles &= (hands == 1) | house.double_after_split
        action = 0  # stand
        if may_hit | may_split:
            row = pair_row(first) if may_split else total_row(total, total > hard)
            action = plays[row, upcard - 1, int(doubles), int(house.surrender & (hands == 1))]

        if action == Action.SURRENDER:
            return (-2 if dealer_blackjack else -1), at
        if action == Action.SPLIT:
            seats[second_at - start], bets[hands] = hands, 1
            hands += 1
            continue
        while action != Action.STAND:
            card, seats[at - start] = cards[at], hand
            at += 1
            hard, has_ace = hard + card, has_ace | (card == ACE)
            total = best_total(hard, has_ace)
            if action == Action.DOUBLE:
                bets[hand] = 2
                break
            if total > 21:
                break
            action = plays[total_row(total, total > hard), upcard - 1, 0, 0]
        totals[hand] = total
        all_bust &= total > 21
        hand += 1

    # Every split hand faces this one dealer's hand. If they all bust, there is no need to draw.
    final = best_total(dealer, dealer_has_ace)
    while (not all_bust) & ((final < 17) | (house.hit_soft_17 & (final == 17) & (dealer == 7))):
        card, seats[at - start] = cards[at], DEALER
        at += 1
        dealer, dealer_has_ace = dealer + card, dealer_has_ace | (card == ACE)
        final = best_total(dealer, dealer_has_ace)

    to_beat = 22 if dealer_blackjack else final * (final <= 21)
    result = 0
    for hand in range(hands):
        score = totals[hand] if totals[hand] <= 21 else -1  # a bust loses even to a bust
        result += 2 * bets[hand] * (int(score > to_beat) - int(score < to_beat))
    return result, at


def in_bets(result: int, rules: Rules) -> float:
    return rules.blackjack_pays if result == BLACKJACK else result / 2


@dataclass(frozen=True)
class Round:
    hands: tuple[tuple[deck.Card, ...], ...]
    bets: tuple[int, ...]
    dealer: tuple[deck.Card, ...]
    net: float | None  # in bets; None while the player still has to decide


class Undecided(Exception):
    """Raised by a player who is a person, to pause the round."""


def replay(cards: list[deck.Card], rules: Rules, plays: Any) -> Round:
    """Run `play_round` as plain Python, and see who got which card."""
    seats: list[int | None] = [None] * LONGEST
    totals, bets = [0] * MOST_HANDS, [0] * MOST_HANDS
    values, house = deck.values("cards", cards), House.of(rules)
    try:
        net = in_bets(int(play_round(values, 0, house, plays, seats, totals, bets)[0]), rules)
    except Undecided:
        net = None
    except IndexError:
        raise ValueError(f"This round needs more than the {len(cards)} cards given.") from None

    def held(by: int) -> tuple[deck.Card, ...]:
        return tuple(card for card, seat in zip(cards, seats) if seat == by)

    staked = tuple(bet for bet in bets if bet)
    return Round(tuple(map(held, range(len(staked)))), staked, held(DEALER), net)


def play(chart: Chart, rules: Rules, cards: Iterable[deck.Card]) -> Round:
    """Play one round from a script: your card, the upcard, your card, the hole card, the draws."""
    return replay([*deck.values("cards", cards)], rules, charts.checked(chart).plays)

"""What each first action is worth, and so what a round returns.

    return = the average, over your two cards and the upcard, of the value of the action taken

Best play and a chart are two policies for this one calculation.
"""

from dataclasses import dataclass
from math import inf

import numpy as np

from ..._support.arrays import Bools, Floats, Ints
from ..._support.frozen import Frozen
from ...cards import ACE
from ..chart import PAIR_ROW, Action, Chart
from ..pay import BLACKJACK, SURRENDERED, payouts
from ..rules import DOUBLING_TOTALS, Rules
from ..shoe import ONE_OF, Shoe, chances
from . import hands
from .drawing import play_out
from .endings import UNSPLIT, Family, families
from .enough import check_round, check_split
from .hands import TWO_CARDS
from .splits import split_hand

TIE = 1e-12  # values this close differ by rounding alone, and the plainer action is taken
IS_BLACKJACK = hands.TOTAL[TWO_CARDS] == 21  # [card, card]


@dataclass(frozen=True, eq=False)
class Opening(Frozen):
    """The actions' values, and the policy that they assume afterwards.

    The values leave out the rounds that a peek ends: `undecided` is the chance of the rest.
    """

    first: Floats  # [action, card, card, upcard]; -inf if it is not allowed
    later: Floats  # [stand, hit or double, hand, upcard]
    undecided: Floats  # [hand, upcard]
    hits: Bools  # [hand, upcard]: does it take a card?
    after_split: Ints  # [split card, second card, upcard]: the first action
    split_to: Ints  # [split card, upcard]: resplit up to this many hands
    split_always: Floats  # [split card, upcard]: the value if every new pair is split


def price(rules: Rules, shoe: Shoe, chart: Chart | None) -> Opening:
    """The value of each action if the later ones follow the chart or, with None, are the best."""
    check_round(rules, shoe)
    family = families(rules, shoe)
    unsplit = family[UNSPLIT]

    if chart is None:
        later = play_out(unsplit, hands.ALL, None)[:, 0]
        hits = later[Action.HIT] > later[Action.STAND] + TIE
    else:
        plain_actions = chart.plays[:, :, 0, 0]  # where one may neither double nor surrender
        hits = (plain_actions == Action.HIT)[hands.ROW]
        later = play_out(unsplit, hands.ALL, hits)[:, 0]

    first = _first_values(rules, unsplit, later)
    after_split = _after_split(rules, chart, later, hits)
    split_to = np.full((10, 10), 2)
    split_always = np.full((10, 10), -inf)
    for card in _cards_to_split(rules, chart):
        pair = card - 1
        most = rules.most_hands(card)
        check_split(shoe, card, most, after_split[pair], hits)
        hand = split_hand(family[card], card, after_split[pair], hits)
        # A chart splits every time. Best play may stop: with tens, one split is bad enough.
        limits = list(range(2, most + 1)) if chart is None else [most]
        worths = np.array([hand.worth(limit) for limit in limits])  # [limit, upcard]
        first[Action.SPLIT, pair, pair] = worths.max(axis=0)
        split_to[pair] = np.take(limits, worths.argmax(axis=0))
        split_always[pair] = worths[-1]

    undecided = chance_undecided(rules, unsplit)
    return Opening(first, later, undecided, hits, after_split, split_to, split_always)


def _first_values(rules: Rules, unsplit: Family, later: Floats) -> Floats:
    """[action, card, card, upcard]: the value of every first action but a split."""
    stand, hit, double = later[:, TWO_CARDS]
    first = np.full((len(Action), 10, 10, 10), -inf)
    first[Action.STAND] = stand
    first[Action.STAND, IS_BLACKJACK] = unsplit.worth(BLACKJACK, TWO_CARDS[IS_BLACKJACK])[0]
    first[Action.HIT] = hit
    first[Action.DOUBLE] = np.where(may_double(rules)[..., None], double, -inf)
    if rules.surrender:
        first[Action.SURRENDER] = unsplit.worth(SURRENDERED, hands.ALL)[0, TWO_CARDS]
    return first


def _after_split(rules: Rules, chart: Chart | None, later: Floats, hits: Bools) -> Ints:
    """[split card, second card, upcard]: what a split hand does first, if it does not resplit."""
    can_double = may_double(rules, after_split=True)
    if chart is None:
        stand, hit, double = later[:, TWO_CARDS]
        actions = np.where(hits[TWO_CARDS], Action.HIT, Action.STAND)
        doubling_wins = double > np.maximum(stand, hit) + TIE
        actions[can_double[..., None] & doubling_wins] = Action.DOUBLE
    else:
        actions = chart.plays[hands.ROW[TWO_CARDS], :, can_double.astype(int), 0].astype(int)
    if not rules.hit_split_aces:
        actions[ACE - 1] = Action.STAND
    return actions


def _cards_to_split(rules: Rules, chart: Chart | None) -> list[int]:
    """The pairs that need a price: those that may be split, and that this player ever splits."""
    if rules.max_hands == 1:
        return []
    if chart is None:
        return list(range(1, 11))
    return [card for card in range(1, 11) if Action.SPLIT.value in chart.plays[PAIR_ROW[card]]]


def chance_undecided(rules: Rules, unsplit: Family) -> Floats:
    """[hand, upcard]: the chance that the dealer's peek does not end the round."""
    if rules.peek:
        return 1 - unsplit.dealer_blackjack()
    return np.ones((unsplit.size, 10))


def returns(rules: Rules, shoe: Shoe, opening: Opening, actions: Ints) -> Floats:
    """Each upcard's part of the return, for first actions by [card, card, upcard]."""
    actions = np.where(IS_BLACKJACK[..., None], Action.STAND, actions)  # it is paid at once
    played = np.choose(actions, opening.first)

    # Add back the rounds in which the dealer peeks and finds a blackjack.
    endings = np.where(IS_BLACKJACK, BLACKJACK, hands.TOTAL[TWO_CARDS])
    pay = payouts(rules)[endings, BLACKJACK]
    peeked = (1 - opening.undecided[TWO_CARDS]) * pay[..., None]
    return (deals(shoe) * (played + peeked)).sum(axis=(0, 1))


def deals(shoe: Shoe) -> Floats:
    """The chance of each deal, by [card, card, upcard]."""
    first = chances(np.array(shoe.counts, dtype=float))
    second = chances(shoe.after(ONE_OF))
    upcard = chances(shoe.after(hands.COUNTS[TWO_CARDS]))
    return first[:, None, None] * second[..., None] * upcard


def may_double(rules: Rules, after_split: bool = False) -> Bools:
    """By [card, card]. After a split, the first of them is the split card."""
    lowest, highest = DOUBLING_TOTALS[rules.double_on]
    allowed = (lowest <= hands.TOTAL[TWO_CARDS]) & (hands.TOTAL[TWO_CARDS] <= highest)
    if after_split:
        allowed &= rules.double_after_split
        allowed[ACE - 1] = False
    return allowed


def first_rows(rules: Rules) -> Ints:
    """[card, card]: the row of a chart that decides the first action."""
    rows = hands.ROW[TWO_CARDS]
    if rules.max_hands > 1:
        np.fill_diagonal(rows, PAIR_ROW[1:])
    return rows

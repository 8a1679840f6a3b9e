"""What each action is worth in the middle of a round, with split hands on the table.

The other hands' cards are out of the shoe. Whatever this hand draws, the other hands are worth
the same on average, so standing, hitting and doubling are priced for this hand alone. A resplit
is different: it uses up a split that a waiting hand might have wanted, and that is in its price.
"""

from typing import NamedTuple

import numpy as np

from ..._support.arrays import Bools
from ..chart import Action
from . import hands
from .drawing import play_out
from .endings import UNSPLIT, families
from .opening import chance_undecided
from .solver import Analysis
from .splits import split_hand


class Advice(NamedTuple):
    """The legal actions' values, and how much better the best is than the split's price assumed.

    A split is priced before the other hands' cards are seen. Seeing them now and then shows a
    slightly better play, and the table must count that `gain`, or it would look like luck.
    """

    values: dict[str, float]
    gain: float = 0


def advise(
    best: Analysis, hand: list[int], others: list[list[int]], upcard: int, legal: list[Action]
) -> Advice:
    """Advice for one of the player's hands. Those of the `others` with one card are waiting."""
    if not others:
        values = best.values(hand, upcard)
        return Advice({str(action): values[str(action)] for action in legal})

    shoe = best.shoe.less(card for other in others for card in other)
    family = families(best.rules, shoe, Action.SPLIT in legal)
    plan = best._opening  # the play that the split's price assumed
    card = hand[0]
    number = hands.number(hand)
    up = upcard - 1

    def own_values(hits: Bools | None) -> dict[int, float]:
        """{action: value} for standing, hitting and doubling."""
        values = play_out(family[UNSPLIT], np.array([number]), hits)
        return dict(enumerate(values[:, 0, 0, up].tolist()))

    now = own_values(None)
    planned = own_values(plan.hits)
    planned_action = plan.after_split[card - 1, hand[1] - 1, up]
    if Action.SPLIT in legal:
        held = 1 + len(others)
        waiting = len([other for other in others if len(other) == 1])
        limit = int(plan.split_to[card - 1, up])
        each = split_hand(family[card], card, plan.after_split[card - 1], plan.hits)
        with_resplit = each.worth(limit, held + 1, waiting + 2)
        without = each.worth(limit, held, waiting)
        now[Action.SPLIT] = float(with_resplit[up] - without[up])
        planned[Action.SPLIT] = now[Action.SPLIT]
        if held < limit:
            planned_action = Action.SPLIT

    gain = 0.0
    if len(hand) == 2:  # the hand's first decision counts the gain of all its later ones
        gain = max(now[action] for action in legal) - planned[planned_action]
    undecided = float(chance_undecided(best.rules, family[UNSPLIT])[number, up])
    return Advice({str(action): now[action] / undecided for action in legal}, gain / undecided)

"""The exercises in 05_basic_strategy."""

from random import Random
from typing import Any

from .. import blackjack
from ..blackjack.rules import ABOUT
from . import Answers, Challenge, Exercise, place
from .lesson04 import BUST, CARDS, ENDINGS, add_card
from .machinery import samples

MOST_CHANGES = 40  # the cells that a pocket chart may change
POCKET_GOAL = -0.02  # the return that it must beat
FAIR_RETURNS = -0.0005, 0.0005  # the lowest and the highest that pass
TEMPTING_RETURNS = -0.021, -0.019

Judgement = tuple[bool, str, str]  # passed, the design's figures, and the verdict


def after_peek(odds: dict[int | str, float]) -> dict[int | str, float]:
    possible = 1 - odds["blackjack"]  # the chance of no blackjack
    after = {}
    for final, chance in odds.items():
        if final != "blackjack":
            after[final] = chance / possible
    return after


def stand_value(total: int, dealer: dict[int, float]) -> float:
    win = 0.0
    lose = 0.0
    for final, chance in dealer.items():
        if final == BUST or final < total:
            win += chance
        elif final > total:
            lose += chance
    return win - lose


def hit_value(total: int, standing: dict[int, float]) -> float:
    value = 0.0
    for card in CARDS:
        new = total + card
        if new > 21:
            value -= 1
        else:
            value += max(standing[new], hit_value(new, standing))
    return value / 13


def double_value(total: int, soft: bool, standing: dict[int, float]) -> float:
    value = 0.0
    for card in CARDS:
        new, _ = add_card(total, soft, card)
        if new > 21:
            value -= 1
        else:
            value += standing[new]
    return 2 * value / 13


def pocket_chart() -> blackjack.Chart:
    chart = blackjack.COPY_THE_DEALER
    for upcard in range(2, 7):  # the dealer's weak cards
        for total in range(13, 17):
            chart = chart.with_code(f"hard {total}", upcard, "S")
    for upcard in range(2, 10):
        for total in (10, 11):
            chart = chart.with_code(f"hard {total}", upcard, "Dh")
    return chart


def with_surrender(total: int, standing: dict[int, float], cost: float, rise: float) -> float:
    if total > 21:
        return -1
    hitting = 0.0
    for card in CARDS:
        hitting += with_surrender(total + card, standing, cost + rise, rise) / 13
    return max(standing[total], hitting, -cost)


def fair_table() -> blackjack.Rules:
    return blackjack.Rules(blackjack_pays=1.59)


def tempting_table() -> blackjack.Rules:
    return blackjack.Rules(blackjack_pays=2, tie_pays=-0.42)


def late_bus() -> dict[str, float]:
    ride = 12
    walk = 30
    chance = 0.3 / (0.3 + 0.2)  # cross out 8:05, and scale up the rest
    from_8_10 = min(walk, 30 + ride)  # with still no bus, it must be the 8:40
    waiting = 5 + chance * ride + (1 - chance) * from_8_10
    return {"chance of 8:10": chance, "minutes from 8:05": min(walk, waiting)}


def _peek_as_printed(odds: dict[int | str, float]) -> dict[int | str, float]:
    """Exercise 1 as the lesson hands it out."""
    return {final: chance for final, chance in odds.items() if final != "blackjack"}


def _from(lowest: int, standing: dict[int, float]) -> dict[int, float]:
    """The values of standing on `lowest` or more."""
    return {total: value for total, value in standing.items() if total >= lowest}


def _cells_changed(chart: blackjack.Chart) -> int:
    """How many cells differ from copying the dealer."""
    changes = 0
    for row, dealers_row in zip(chart.cells, blackjack.COPY_THE_DEALER.cells):
        for code, dealers_code in zip(row, dealers_row):
            if code != dealers_code:
                changes += 1
    return changes


def _judge_pocket(chart: blackjack.Chart) -> Judgement:
    changes = _cells_changed(chart)
    its_return = blackjack.evaluate(chart, blackjack.Rules())
    facts = f"Cells changed: {changes}. Return: {its_return:+.2%}."
    if changes > MOST_CHANGES:
        return False, facts, f"That is too many cells to remember: the limit is {MOST_CHANGES}."
    if its_return <= POCKET_GOAL:
        return False, facts, f"It still loses too much: the goal is better than {POCKET_GOAL:.0%}."
    return True, facts, "That fits in a pocket."


def _changes(rules: blackjack.Rules) -> set[str]:
    """The rules that differ from the standard table's."""
    names = {name for name, rule in ABOUT.items() if getattr(rules, name) != rule.default}
    # Surrender and its cost count as one payout, and the cost means nothing without surrender.
    names -= {"surrender", "surrender_costs"}
    if rules.surrender:
        names.add("surrender_costs")
    return names


def _judge_return(rules: blackjack.Rules, low: float, high: float) -> Judgement:
    if not all(ABOUT[name].pay for name in _changes(rules)):
        return False, "", "Change only the pay table. The other rules stay standard."
    its_return = blackjack.edge(rules)
    facts = f"With the best chart for this table, the return is {its_return:+.3%}."
    goal = f"The goal is a return from {low:+.2%} to {high:+.2%}."
    if its_return < low:
        return False, facts, f"The player loses too much. {goal}"
    if its_return > high:
        return False, facts, f"The player does too well. {goal}"
    return True, facts, "That meets the goal, even against a player who adapts."


def _judge_fair(rules: blackjack.Rules) -> Judgement:
    changed = [ABOUT[name].label for name in ABOUT if name in _changes(rules)]
    if len(changed) > 1:
        return False, f"Changed: {', '.join(changed)}.", "Change one payout, and nothing else."
    return _judge_return(rules, *FAIR_RETURNS)


def _judge_tempting(rules: blackjack.Rules) -> Judgement:
    if rules.blackjack_pays != 2:
        return False, "", "The sign promises that a blackjack pays 2."
    if rules.win_pays != 1:
        return False, "", "Every player would notice that. A win must still pay 1."
    return _judge_return(rules, *TEMPTING_RETURNS)


def _peek_case(rng: Random) -> tuple[Any, ...] | None:
    odds = samples.chances(rng, [*ENDINGS, "blackjack", "blackjack"], 5)
    if list(odds) == ["blackjack"]:
        return None  # no other ending is left to scale up
    odds.setdefault("blackjack", 0.0)
    return (odds,)


def _stand_case(rng: Random) -> tuple[Any, ...]:
    return rng.randint(12, 21), samples.chances(rng, ENDINGS)


def _standing(rng: Random, lowest: int) -> dict[int, float]:
    """Random values of standing, which rise from `lowest` to 21."""
    totals = range(lowest, 22)
    values = sorted(rng.randint(-99, 99) / 100 for _ in totals)
    return dict(zip(totals, values))


def _hit_case(rng: Random) -> tuple[Any, ...]:
    total = rng.randint(11, 21)
    return total, _standing(rng, total)


def _double_case(rng: Random) -> tuple[Any, ...]:
    total = rng.randint(4, 21)
    soft = total >= 12 and rng.random() < 0.5
    lowest = 12 if soft else total  # a soft hand can fall to hard 12
    return total, soft, _standing(rng, lowest)


def _surrender_case(rng: Random) -> tuple[Any, ...]:
    total = rng.randint(14, 21)
    standing = _standing(rng, total)
    cost = rng.randint(0, 10) / 10
    rise = rng.randint(0, 4) / 20
    return total, standing, cost, rise


# The values of standing, to two places, against a 6 and against a 10.
_WEAK = dict.fromkeys(range(4, 17), -0.15) | {17: 0.01, 18: 0.28, 19: 0.5, 20: 0.7, 21: 0.9}
_STRONG = dict.fromkeys(range(4, 17), -0.54) | {17: -0.42, 18: -0.18, 19: 0.06, 20: 0.55, 21: 0.96}


exercise = {
    1: Exercise(
        after_peek,
        hints=[
            "Add up the chances that the function returns. What should they come to?",
            "The endings that are left keep their proportions, and must fill the whole 100%.",
            "Divide each by the chance that there was no blackjack.",
        ],
        cases=[
            ({20: 0.25, BUST: 0.25, "blackjack": 0.5},),
            ({17: 0.5, BUST: 0.5, "blackjack": 0.0},),
            ({17: 0.1, 21: 0.3, BUST: 0.4, "blackjack": 0.2},),
        ],
        generate=_peek_case,
        starter=_peek_as_printed,
        mistakes={
            "This shares the blackjack's chance out equally. Keep the proportions instead.": {
                "/ possible": "+ (1 - possible) / (len(odds) - 1)"
            },
            "This multiplies by the chance of no blackjack. The chances must grow: divide.": {
                "/ possible": "* possible"
            },
        },
    ),
    2: Exercise(
        stand_value,
        hints=[
            "Each of the dealer's endings is worth +1, 0 or -1 to you. Weight it by its chance.",
            "You win when the dealer ends below you, and also when the dealer ends on BUST.",
        ],
        cases=[
            (20, {18: 1.0}),
            (18, {18: 1.0}),
            (12, {BUST: 1.0}),
            (19, {17: 0.25, 20: 0.5, BUST: 0.25}),
            (18, {17: 0.1, 18: 0.2, 19: 0.3, BUST: 0.4}),
        ],
        generate=_stand_case,
        mistakes={
            "This lets a bust dealer beat you. BUST is 22, but it is a win for you.": {
                "final == BUST or ": ""
            },
            "This counts a push as a loss. Equal totals are worth 0.": {
                "final > total": "final >= total"
            },
            "This counts a push as a win. Equal totals are worth 0.": {
                "final < total": "final <= total"
            },
            "This is the chance of winning. Subtract the chance of losing.": {"win - lose": "win"},
            "Only the dealer's first ending counts in your answer. Is `return` inside the loop?": {
                "    return win": "        return win"
            },
        },
    ),
    3: Exercise(
        hit_value,
        hints=[
            "Average over CARDS. A card that takes you past 21 is worth -1.",
            "After any other card you choose again, so the new total is worth its better action.",
            "That is max(standing[new], hit_value(new, standing)).",
        ],
        cases=[
            (20, _from(20, _WEAK)),
            (21, _from(21, _WEAK)),
            (16, _from(16, _STRONG)),
            (12, _from(12, _STRONG)),
            (11, _from(11, _WEAK)),
        ],
        generate=_hit_case,
        trials=100,
        mistakes={
            "This always stands after one card. You may hit again, when that is worth more.": {
                "max(standing[new], hit_value(new, standing))": "standing[new]"
            },
            "This is the better of standing and hitting. Here you must take the first card, "
            "so compare the two only on the totals that it leads to.": {
                "return value / 13": "return max(standing[total], value / 13)"
            },
            "This compares hitting again with standing on the old total. Use the new one.": {
                "standing[new]": "standing[total]"
            },
            "Only the first card counts in your answer. Is `return` inside the loop?": [
                {"in CARDS": "in CARDS[:1]"},
                {"in CARDS": "in CARDS[:1]", " / 13": ""},
            ],
            "Each card is added to the one before it, as with `total += card`. "
            "They should all start from the same total.": {
                "new = total + card": "new = total = total + card"
            },
            "This makes a bust worth 0. It loses the bet: -1.": {"value -= 1": "pass"},
            "This makes a 10 as likely as any other card. Four of the 13 are worth 10.": {
                "CARDS": "range(1, 11)",
                "13": "10",
            },
        },
    ),
    4: Exercise(
        double_value,
        hints=[
            "There is no choice after the card, so there is no max and no recursion.",
            "Average standing[new] over CARDS, with -1 for a bust. Then double all of it.",
        ],
        cases=[
            (20, False, _from(20, _WEAK)),
            (11, False, _from(11, _WEAK)),
            (10, False, _from(10, _STRONG)),
            (18, True, _from(12, _WEAK)),
        ],
        generate=_double_case,
        mistakes={
            "This is the value for one bet. Doubling puts two on the table.": {
                "2 * value": "value"
            },
            "This bust costs one bet. After a double it costs two.": {"value -= 1": "value -= 0.5"},
            "Adding the card to the total gets aces wrong. Use add_card.": {
                "add_card(total, soft, card)": "total + card, soft"
            },
        },
    ),
    5: Challenge(
        pocket_chart,
        hints=[
            "Start the editor from copy the dealer, and read its list of what costs the most.",
            "Stand on 13 to 16 against a 2 to 6. That takes 20 cells, and is not enough.",
            "Spend the rest on doubling.",
        ],
        judge=_judge_pocket,
        design=blackjack.Chart,
        example="editor.chart",
        mistakes={
            "too many cells": lambda: blackjack.solve(blackjack.Rules()).chart,
            "still loses too much": lambda: blackjack.COPY_THE_DEALER,
        },
    ),
    6: Exercise(
        with_surrender,
        hints=[
            "There are three actions now. The hand's value is the largest of their three values.",
            "Surrendering is worth -cost. A bust is still worth -1: it is too late to surrender.",
            "Hitting is the average of with_surrender for the new total, at a cost of cost + rise.",
        ],
        cases=[
            (20, _from(20, _STRONG), 0.5, 0.1),
            (16, _from(16, _STRONG), 0.5, 0.1),
            (16, _from(16, _STRONG), 0.6, 0.0),
            (12, _from(12, _STRONG), 0.4, 0.0),
            (11, _from(11, _STRONG), 0.2, 0.1),
            (11, _from(11, _STRONG), 0.35, 0.05),  # may hit twice, and then give up
            (11, _from(11, _STRONG), 0.45, 0.01),
        ],
        generate=_surrender_case,
        trials=100,
        mistakes={
            "This cost never rises. Each card that you take adds `rise` to it.": {
                "cost + rise": "cost"
            },
            "This cost rises only once. Pass `rise` on, for the cards that follow.": {
                "rise, rise)": "rise, 0)"
            },
            "This offers surrender only at the start. You may also surrender after a hit.": {
                "cost + rise": "1"
            },
            "This lets a bust hand surrender. A bust loses the whole bet.": {
                "return -1": "return max(-1, -cost)"
            },
            "Surrender is a loss. Its value is -cost.": {"-cost": "cost"},
        },
    ),
    7: Challenge(
        fair_table,
        hints=[
            "Move one slider by one step. How far does the return move? How many steps is that?",
            "About one hand in 22 is paid as a blackjack. Try that payout.",
            "If a slider's steps are too large, type a number in its box and press Enter.",
        ],
        judge=_judge_fair,
        design=blackjack.Rules,
        example="fair.rules",
        mistakes={
            "loses too much": lambda: blackjack.Rules(tie_pays=-1),
            "does too well": lambda: blackjack.Rules(blackjack_pays=2),
            "Change one payout": lambda: blackjack.Rules(blackjack_pays=1.54, tie_pays=0.02),
            "only the pay table": lambda: blackjack.Rules(decks=2),
        },
    ),
    8: Challenge(
        tempting_table,
        hints=[
            "Set the blackjack to 2 first. How much must you then take back?",
            "Players hardly think about ties, yet about one hand in 11 is a tie.",
        ],
        judge=_judge_tempting,
        design=blackjack.Rules,
        example="tempting.rules",
        mistakes={
            "a blackjack pays 2": lambda: blackjack.Rules(tie_pays=-0.2),
            "A win must still pay 1": lambda: blackjack.Rules(blackjack_pays=2, win_pays=0.91),
            "does too well": lambda: blackjack.Rules(blackjack_pays=2),
            "loses too much": lambda: blackjack.Rules(blackjack_pays=2, tie_pays=-1),
            "only the pay table": lambda: blackjack.Rules(blackjack_pays=2, hit_soft_17=True),
        },
    ),
    "bus": Answers(
        late_bus,
        hints=[
            "Cross out the bus at 8:05. Scale up the two chances that are left, to add up to 1.",
            "Start at the end. If 8:10 brings no bus either, do you wait or walk?",
            "Waiting at 8:05 costs 5 minutes. Then add the ride if the bus comes, and the better "
            "choice at 8:10 if it does not, each times its chance. Compare that with walking.",
        ],
        within={"chance of 8:10": 0.005, "minutes from 8:05": 0.05},
        mistakes={
            "Those are the chances at 8:00. The missing bus has changed them.": [
                {" / (0.3 + 0.2)": ""},
                {" / (0.3 + 0.2)": "", "(1 - chance)": "0.2"},
            ],
            "You wait for the bus however late it is. At 8:10 you may choose again.": {
                "min(walk, 30 + ride)": "30 + ride"
            },
            "You walk at once. Try waiting until 8:10, and choosing again there.": {
                "min(walk, waiting)": "walk"
            },
            "The five minutes of waiting until 8:10 count too, whatever happens then.": [
                {"5 + chance": "chance"},
                {"5 + chance * ride": "chance * (5 + ride)"},
            ],
            "That is counted from 8:00. Count from 8:05.": {
                "min(walk, waiting)": "5 + min(walk, waiting)"
            },
        },
    ),
}
place("05", exercise)

"""The exercises in 10_games_without_end."""

from collections.abc import Hashable
from random import Random
from typing import Any

from . import Answers, Exercise, place
from .machinery import samples

Outcome = tuple[float, float, Hashable]  # its chance, its reward and the next state
Game = dict[Hashable, dict[str, list[Outcome]]]  # {state: {action: its outcomes}}
Values = dict[Hashable, float]


def sweep(game: Game, old: Values) -> tuple[Values, float]:
    new = {}
    change = 0.0
    for state in game:
        worths = []
        for outcomes in game[state].values():
            worth = 0.0
            for chance, reward, next_state in outcomes:
                worth += chance * (reward + old[next_state])
            worths.append(worth)
        if worths:
            new[state] = max(worths)
        else:  # an end has no actions
            new[state] = 0
        change = max(change, abs(new[state] - old[state]))
    return new, change


def gambler_actions(coins: int) -> list[int]:
    largest = min(coins, 100 - coins)
    return list(range(1, largest + 1))


def gambler_outcomes(coins: int, stake: int) -> list[Outcome]:
    reward = 0
    if coins + stake == 100:
        reward = 1
    return [(0.4, reward, coins + stake), (0.6, 0, coins - stake)]


def oven() -> dict[str, float]:
    earnings = [500, 450, 380, 280, 150]  # by grade, from 0
    value = [0.0] * 5
    for _ in range(2000):  # far more sweeps than a discount of 0.98 needs
        replace = -1000 + 0.98 * value[0]
        for grade in range(5):
            worse = min(grade + 1, 4)
            next_week = 0.7 * value[grade] + 0.3 * value[worse]
            bake = earnings[grade] + 0.98 * next_week
            value[grade] = max(bake, replace)
    first = 0
    while first < 4 and value[first] > replace:
        first += 1
    return {"value of grade 0": value[0], "value of grade 4": value[4], "first to replace": first}


def lacquer() -> dict[str, float]:
    cost = [0.0] * 9  # the least expected cost from here on, by the number of good coats
    careful_from = 8
    for _ in range(2000):
        careful_from = 8
        for coats in range(8):
            spoiled = 20 + cost[0]
            quick = 0.2 * spoiled + 0.8 * cost[coats + 1]
            careful = 8 + 0.05 * spoiled + 0.95 * cost[coats + 1]
            cost[coats] = min(quick, careful)
            if careful < quick:
                careful_from = min(careful_from, coats)
    return {
        "cost from bare wood": cost[0],
        "cost from 6 coats": cost[6],
        "careful from": careful_from,
    }


def improve(worth: dict[str, float], action: str) -> str:
    best = action
    for other in worth:
        if worth[other] > worth[best] + 0.001:
            best = other
    return best


def q_update(q: float, reward: float, next_qs: list[float], rate: float, discount: float) -> float:
    target = reward
    if next_qs:
        target += discount * max(next_qs)
    return q + rate * (target - q)


def _small_game(rng: Random) -> tuple[Any, ...]:
    """A few states and an end, and old values for them."""
    states = ["a", "b", "c"][: rng.randint(1, 3)]
    game: Game = {}
    old: Values = {}
    for state in states:
        game[state] = {}
        old[state] = rng.randint(-20, 20)
        for action in ["x", "y", "z"][: rng.randint(1, 3)]:
            chances = samples.chances(rng, [*states, "end"], 2)
            game[state][action] = [(chances[to], rng.randint(-9, 9), to) for to in chances]
    if rng.random() < 0.2:  # small numbers, for a change below 1
        old = sweep(game, old | {"end": 0})[0]
    return game | {"end": {}}, old | {"end": 0}


def _bet(rng: Random) -> tuple[int, int]:
    coins = rng.randint(1, 99)
    largest = min(coins, 100 - coins)
    return coins, rng.choice([largest, rng.randint(1, largest)])


def _choice(rng: Random) -> tuple[Any, ...]:
    """Actions that tie, nearly tie, or differ by much."""
    actions = ["up", "down", "left", "right"][: rng.randint(1, 4)]
    level = rng.randint(-5, 5)
    worth = {action: level + rng.choice([0, 0, 0.0001, 0.25, 1, 3]) for action in actions}
    return worth, rng.choice(actions)


def _step(rng: Random) -> tuple[Any, ...]:
    next_qs = samples.some(rng, range(-40, 100, 10), 3, least=0)
    rate = rng.choice([0.1, 0.25, 0.5, 1])
    return rng.randint(-5, 9) * 10, rng.randint(-2, 5) * 10, next_qs, rate, rng.choice([0.5, 1])


class Oven(Answers):
    """With no discount the values grow with every sweep, so no one wrong version gives them."""

    def _mistake(self, filled: dict[str, Any], wrong: dict[str, Any]) -> str:
        known = super()._mistake(filled, wrong)
        numbers = [figure for figure in wrong.values() if isinstance(figure, int | float)]
        if not known and any(number > 500 / (1 - 0.98) for number in numbers):
            return NO_DISCOUNT
        return known


NO_DISCOUNT = (
    "The discount is missing. With it, even 500 a week for ever is worth only 25,000. Call "
    "solve(game, 0.98)."
)
TOSS = {"a": {"stay": [(1, 4, "end")], "toss": [(0.5, 10, "end"), (0.5, -1, "a")]}, "end": {}}

exercise = {
    1: Exercise(
        sweep,
        hints=[
            "Three loops, one inside another: over the states, over a state's actions, and over "
            "an action's outcomes.",
            "Add up chance * (reward + old[next_state]) for each action, and keep the largest. "
            "The change is the largest abs(new[state] - old[state]).",
        ],
        cases=[
            (TOSS, {"a": 0, "end": 0}),
            (TOSS, {"a": 4.5, "end": 0}),
            (TOSS, {"a": 9.5, "end": 0}),
            # With no end, this tells a fault at the ends from an error that is raised anywhere.
            ({"a": {"rest": [(1, 1, "a")], "work": [(0.5, 4, "a"), (0.5, 0, "a")]}}, {"a": 3}),
        ],
        generate=_small_game,
        mistakes={
            "An outcome is worth its reward plus the next state's value. One of them is missing.": [
                {"reward + old[next_state]": "reward"},
                {"reward + old[next_state]": "old[next_state]"},
            ],
            "The chance multiplies the reward too: chance * (reward + the next state's value).": {
                "chance * (reward + old[next_state])": "reward + chance * old[next_state]"
            },
            "You choose the action, so take the largest worth, and not their average.": {
                "max(worths)": "sum(worths) / len(worths)"
            },
            "A state whose actions all lose has a value below 0. Do not start your search at 0.": {
                "max(worths)": "max(0, *worths)"
            },
            "A value that falls has changed too. Use abs().": {"abs(": "("},
            "The change is that of the one value that moved most, and not the sum of them all.": {
                "max(change, abs(new[state] - old[state]))": "change + abs(new[state] - old[state])"
            },
            "You read values that this sweep has already changed. That can work too, but here "
            "read only `old`, and write only to a new dict.": {
                "old[next_state]": "new.get(next_state, old[next_state])"
            },
            "An end has no actions, so there is no best one to take. Give it the value 0.": [
                {"if worths:": "if True:"},
                {"new[state] = 0": "new[state] = float('-inf')"},
            ],
            "Your return is inside the loop, so only the first state gets a new value.": {
                "    return new, change": "        return new, change"
            },
            "Return a pair: the new values, and the largest change.": {"new, change": "new"},
        },
    ),
    2: Exercise(
        gambler_actions,
        hints=[
            "The largest stake has two limits: the coins that he has, and those that he needs.",
            "range(1, largest + 1) counts from 1 to largest. On 0 and on 100 it is empty.",
        ],
        cases=[(3,), (98,), (0,), (100,)],
        generate=lambda rng: (rng.randint(0, 100),),
        mistakes={
            "He stakes at least 1. The next cells show what a stake of 0 would do.": {
                "range(1,": "range(0,"
            },
            "The gambler never stakes more than is needed to reach 100.": {
                "min(coins, 100 - coins)": "coins"
            },
            "The largest stake is missing. range stops just before its second number.": {
                "largest + 1": "largest"
            },
        },
    ),
    3: Exercise(
        gambler_outcomes,
        hints=[
            "There are two outcomes. Each is (chance, reward, the coins afterwards).",
            "Only one kind of step has a reward: the win that brings the coins to 100.",
        ],
        cases=[(30, 10), (60, 40), (10, 10), (98, 1)],
        generate=_bet,
        mistakes={
            "The coins are the state, not the reward. The only reward is 1, for reaching 100.": [
                {"(0.4, reward,": "(0.4, stake,", "(0.6, 0,": "(0.6, -stake,"},
                {"(0.4, reward,": "(0.4, stake,"},
                {"reward = 1": "reward = 100"},
            ],
            "You reward every win. Only the win that brings the coins to 100 has a reward.": [
                {"reward = 0": "reward = 1"},
                {"reward = 0": "reward = 1", "(0.6, 0,": "(0.6, -1,"},
            ],
            "A loss has a reward of 0, even the last one. Only then is a value a chance.": [
                {"(0.6, 0,": "(0.6, -1,"},
                {"(0.6, 0,": "(0.6, -1 if stake == coins else 0,"},
                {"(0.6, 0,": "(0.6, reward,"},
            ],
            "The step that reaches 100 has a reward of 1.": [
                {"reward = 1": "reward = 0"},
                {"coins + stake == 100": "coins == 100"},
            ],
            "Put the win first, with a chance of 0.4, and then the loss.": [
                {"(0.4, reward,": "(0.6, reward,", "(0.6, 0,": "(0.4, 0,"},
                {"coins - stake)]": "coins - stake)][::-1]"},
            ],
        },
    ),
    4: Oven(
        oven,
        hints=[
            "The state is the oven's grade on Monday. There is no end, so every state has both "
            "actions.",
            "Baking has two outcomes, with the same reward. Replacing has one: a reward of -1000, "
            "and grade 0. Give solve the discount.",
        ],
        within={"value of grade 0": 0.5, "value of grade 4": 0.5},
        mistakes={
            "There is no baking in a week when the oven is replaced.": [
                {"-1000 + 0.98 * value[0]": "-1000 + value[0]"},
                {"-1000 + 0.98": "-500 + 0.98"},
            ],
            "This week's money is not discounted. Only the next state's value is.": {
                "earnings[grade] + 0.98 * next_week": "0.98 * (earnings[grade] + next_week)",
                "-1000 + 0.98": "-980 + 0.98",
            },
            "The discount is 0.98 a week.": {"0.98 *": "0.9 *"},
            "The oven gets worse with a chance of 0.3, and not 0.7.": {
                "0.7 * value[grade] + 0.3": "0.3 * value[grade] + 0.7"
            },
        },
    ),
    5: Answers(
        lacquer,
        hints=[
            "The state is the number of good coats, and 8 is the end. A cost is a negative reward.",
            "Each action has two outcomes, with different rewards. A quick coat that goes well has "
            "a reward of 0. A careful coat that is spoiled has -8 - 20.",
        ],
        within={"cost from bare wood": 0.01, "cost from 6 coats": 0.01},
        mistakes={
            "That is the most that it could cost. solve takes the largest, so give it the costs "
            "as negative rewards.": {
                "min(quick, careful)": "max(quick, careful)",
                "careful < ": "careful > ",
            },
            "A spoiled coat costs 20 to sand off.": {"20 + cost[0]": "cost[0]"},
            "Sanding takes off every coat, so the next state is bare wood.": {
                "20 + cost[0]": "20 + cost[coats]"
            },
            "A careful coat costs 8 even when it is spoiled.": {
                "careful = 8 +": "careful = 0.95 * 8 +"
            },
        },
    ),
    6: Exercise(
        improve,
        hints=[
            "Start with best = action, and loop over the others.",
            "Change best only for an action whose worth is above worth[best] + 0.001.",
        ],
        cases=[
            ({"up": 1, "down": 5}, "up"),
            ({"up": 5, "down": 5}, "down"),
            ({"up": 5.0001, "down": 5}, "down"),
            ({"up": 1, "down": 2, "left": 3}, "up"),
        ],
        generate=_choice,
        mistakes={
            "The old action must win a tie. If it does not, the rounds may never end.": [
                lambda worth, action: max(worth, key=worth.get),
                {"best = action": "best = next(iter(worth))"},
            ],
            "Two worths that are this close count as a tie. Ask for 0.001 more.": {" + 0.001": ""},
            "You take the first action that is better. Go on, and find the best.": {
                "best = other": "return other"
            },
        },
    ),
    7: Exercise(
        q_update,
        hints=[
            "First work out the target. At an end, next_qs is empty, and the target is the reward.",
            "The gap is target - q. Add rate times the gap to q.",
        ],
        cases=[(100, -10, [150, 210], 0.5, 1), (100, 300, [], 0.25, 1), (0, 10, [20, 40], 1, 0.5)],
        generate=_step,
        mistakes={
            "The learner chooses in the next state, so take the largest, not the average.": {
                "max(next_qs)": "sum(next_qs) / len(next_qs)"
            },
            "The next state's part of the target must be multiplied by the discount.": {
                "discount * max": "max"
            },
            "The rate is a share of the gap between the target and q, not of the target.": {
                "(target - q)": "target"
            },
            "That is the target. Move q only part of the way there.": {
                "q + rate * (target - q)": "target"
            },
            "When every next estimate is below 0, the largest is below 0 too.": {
                "max(next_qs)": "max(0, *next_qs)"
            },
            "At an end, next_qs is empty and has no largest. There the target is the reward.": [
                {"if next_qs:": "if True:"},
                {"if next_qs:": "if True:", "max(next_qs)": "sorted(next_qs)[-1]"},
            ],
        },
    ),
}
place("10", exercise)

"""The exercises in 01_quasar_dp."""

from random import Random
from statistics import fmean
from typing import Any

from . import Answers, Exercise, place
from .machinery import samples

# The model answers. Students read these, so they use only the Python that the lesson explains.


def move_value(score: int, rolls: list[int], value: dict[int, float]) -> float:
    landings = []
    for roll in rolls:
        landings.append(value.get(score + roll, 0))
    return sum(landings) / len(landings)


def best_values(payouts: dict[int, float], dice: list[list[int]], target: int) -> dict[int, float]:
    value: dict[int, float] = {}
    for score in range(target, -1, -1):
        best = payouts.get(score, 0)  # staying
        for rolls in dice:
            best = max(best, move_value(score, rolls, value))
        value[score] = best
    return value


def policy_values(
    payouts: dict[int, float], policy: dict[int, list[int]], target: int
) -> dict[int, float]:
    value: dict[int, float] = {}
    for score in range(target, -1, -1):
        if score in policy:
            value[score] = move_value(score, policy[score], value)
        else:
            value[score] = payouts.get(score, 0)
    return value


def best_profits(
    payouts: dict[int, float], dice: list[list[int]], target: int, fee: float
) -> dict[int, float]:
    profit: dict[int, float] = {}
    for score in range(target, -1, -1):
        best = payouts.get(score, 0) - fee
        for rolls in dice:
            landings = []
            for roll in rolls:
                landings.append(profit.get(score + roll, -fee))  # a bust loses the fee too
            best = max(best, fmean(landings))
        profit[score] = best
    return profit


def value_with_undos(
    payouts: dict[int, float], dice: list[list[int]], target: int, start: int, undos: int
) -> float:
    value: dict[tuple[int, int], float] = {}  # the state is (score, undos left)
    for left in range(undos + 1):
        for score in range(target, -1, -1):
            best = payouts.get(score, 0)
            for rolls in dice:
                faces = []
                for roll in rolls:
                    worth = value.get((score + roll, left), 0)  # if you keep this roll
                    if left > 0:  # you have seen the roll, and may choose to undo it
                        worth = max(worth, value[score, left - 1])
                    faces.append(worth)
                best = max(best, fmean(faces))
            value[score, left] = best
    return value[start, undos]


def serving() -> dict[str, float]:
    value = [0.0]  # with no serves left, she has lost the point
    for left in [1, 2]:
        after_a_fault = value[left - 1]
        hard = (5 + 4 * after_a_fault) / 10
        gentle = (6 + 1 * after_a_fault) / 10
        value.append(max(hard, gentle))
    return {"one serve left": value[1], "two serves left": value[2]}


def _profits_as_printed(
    payouts: dict[int, float], dice: list[list[int]], target: int, fee: float
) -> dict[int, float]:
    """Exercise 4 as the lesson hands it out."""
    profit: dict[int, float] = {}
    for score in range(target, -1, -1):
        largest = payouts.get(score, 0) - fee
        for rolls in dice:
            landings = []
            for roll in rolls:
                landings.append(profit.get(score + roll, 0))
            largest = max(largest, fmean(landings))
        profit[score] = largest
    return profit


# Random cases: each function makes the arguments for one call.


def _random_move(rng: Random) -> tuple[Any, ...]:
    score = rng.randint(0, 19)
    value = {score + step: rng.randint(1, 400) for step in range(1, rng.randint(1, 5))}
    return score, samples.die(rng), value


def _random_game(rng: Random) -> tuple[Any, ...]:
    target = rng.randint(1, 5)
    dice = [samples.die(rng) for _ in range(rng.randint(1, 3))]
    return samples.payouts(rng, target), dice, target


def _random_policy(rng: Random) -> tuple[Any, ...]:
    target = rng.randint(1, 6)
    return samples.payouts(rng, target), samples.policy(rng, target), target


def _random_game_with_fee(rng: Random) -> tuple[Any, ...]:
    payouts, dice, target = _random_game(rng)
    fee = rng.randint(0, 40)
    return payouts, dice, target, fee


def _random_game_with_undos(rng: Random) -> tuple[Any, ...]:
    payouts, dice, target = _random_game(rng)
    start = rng.randint(0, target // 2)
    undos = rng.randint(0, 2)
    return payouts, dice, target, start, undos


# A mistake is a message, and the edits {"old": "new"} that put that mistake in the model answer.
TABLE_MISTAKES = {
    "You fill the table from 0 upward, so the scores ahead have no value yet.": {
        "target, -1, -1": "target + 1"
    },
    "You average the payouts one roll ahead. Average the values: play goes on from there.": {
        ", value)": ", payouts)"
    },
    "Score 0 is missing. A range stops just before its end, so end it at -1.": {"-1, -1": "0, -1"},
    "Your table stops after the target. Is `return` inside the loop?": {
        "    return value": "        return value"
    },
}
EVERY_LANDING = "landings.append(value.get(score + roll, 0))"
SAFE_LANDINGS = "if score + roll in value: landings.append(value[score + roll])"

TOP_VALUES = {17: 200, 18: 250, 19: 300, 20: 400}
# Games that can be worked by hand, as (payouts, dice, target).
TINY_GAME = ({2: 10}, [[1, 2]], 2)
ONE_DIE_GAME = ({1: 2, 2: 10, 3: 40}, [[1, 2]], 3)
TWO_DICE_GAME = ({2: 30, 3: 8, 4: 40}, [[1, 2, 3], [2, 2, 5]], 4)
LONGER_GAME = ({3: 5, 5: 20, 6: 80}, [[1, 2, 3, 4], [3, 4]], 6)
# Quasar with a target of 60: sixty steps for a table, and trillions without one.
PRIZES = {55: 50, 56: 100, 57: 200, 58: 250, 59: 300, 60: 400}
WIDE = [1, 2, 3, 4, 5, 6, 7, 8]
NARROW = [4, 5, 6, 7]
LONG_POLICY = dict.fromkeys(range(57), WIDE) | dict.fromkeys(range(3, 57, 5), NARROW)


exercise = {
    1: Exercise(
        move_value,
        hints=[
            "Each roll lands on score + roll. What is that landing worth?",
            "value.get(landing, 0) gives 0 for a bust, where value[landing] would fail.",
            "Add up one landing for each roll, busts included, and divide by len(rolls).",
        ],
        cases=[
            (17, [1, 2], TOP_VALUES),
            (18, [1, 2, 3, 4], TOP_VALUES),
            (17, [1, 3, 3], TOP_VALUES),
            (19, [4, 5], TOP_VALUES),
            (0, [1, 2], {1: 5, 2: 10}),
        ],
        generate=_random_move,
        mistakes={
            "That is the sum of the landings. Divide by the number of rolls.": {
                " / len(landings)": ""
            },
            "A bust is not in `value`, so looking it up fails. Count it as 0.": {
                ".get(score + roll, 0)": "[score + roll]"
            },
            "You leave the busts out of the average. They happen too, and are worth 0.": [
                {EVERY_LANDING: SAFE_LANDINGS},
                {EVERY_LANDING: SAFE_LANDINGS, "len(landings)": "max(len(landings), 1)"},
                {EVERY_LANDING: SAFE_LANDINGS, "sum(landings) / len(landings)": "fmean(landings)"},
            ],
            "You look up the roll itself. The landing is score + roll.": {"score + roll": "roll"},
            "You divide by a fixed number. Dice differ, so divide by len(rolls).": [
                {"len(landings)": "4"},
                {"len(landings)": "6"},
                {"len(landings)": "8"},
            ],
            "You divide by the number of values. Divide by the number of rolls.": {
                "len(landings)": "len(value)"
            },
            "A face that appears twice is twice as likely. Count it both times.": {
                "in rolls": "in set(rolls)"
            },
            "Only the first roll counts in your answer. Is `return` inside the loop?": [
                {"in rolls": "in rolls[:1]"},
                {"in rolls": "in rolls[:1]", "len(landings)": "len(rolls)"},
            ],
            "Each roll starts where the one before it landed, as with `score += roll`. "
            "They should all start from the same score.": {
                EVERY_LANDING: "score += roll; landings.append(value.get(score, 0))"
            },
        },
    ),
    2: Exercise(
        best_values,
        hints=[
            "Start with an empty dict. range(target, -1, -1) counts from the target down to 0.",
            "At each score, work out what every action is worth: payouts.get(score, 0) for "
            "staying, and Exercise 1's average for each die.",
            "Store the largest in value[score] before you go on to the next score down.",
        ],
        cases=[TINY_GAME, ONE_DIE_GAME, TWO_DICE_GAME, LONGER_GAME],
        generate=_random_game,
        large=[(PRIZES, [WIDE, NARROW], 60)],
        mistakes={
            **TABLE_MISTAKES,
            "You stay whenever there is a payout. Rolling may be worth more: take the larger.": {
                "value[score] = best": "value[score] = payouts.get(score, best)"
            },
            "You try only one of the dice. Take the best of them all.": [
                {"in dice": "in dice[:1]"},
                {"in dice": "in dice[-1:]"},
            ],
        },
    ),
    3: Exercise(
        policy_values,
        hints=[
            "Use the same backward loop. Only the line that chooses has to change.",
            "If score is in policy, average the values that policy[score] can land on. "
            "If it is not, take the payout.",
        ],
        cases=[
            ({2: 10}, {0: [1, 2], 1: [1, 2]}, 2),
            ({1: 30, 2: 10}, {0: [1], 1: [1, 2]}, 2),
            ({2: 4, 3: 40}, {0: [1, 2], 1: [2, 2, 3]}, 3),
            ({1: 6, 4: 80}, {0: [2, 3], 2: [1, 2], 3: [1, 4]}, 4),
        ],
        generate=_random_policy,
        large=[(PRIZES, LONG_POLICY, 60)],
        mistakes={
            **TABLE_MISTAKES,
            "You stay when staying is better. A policy does what it says, even when that is bad.": {
                "move_value(score, policy[score], value)": (
                    "max(payouts.get(score, 0), move_value(score, policy[score], value))"
                )
            },
        },
    ),
    4: Exercise(
        best_profits,
        hints=[
            "In the failing case, look at the top score. What does the code think a roll is worth?",
            "A game ends by staying or by busting. What is your profit after a bust?",
        ],
        cases=[(*TINY_GAME, 12), (*ONE_DIE_GAME, 20), (*TWO_DICE_GAME, 25), (*LONGER_GAME, 30)],
        generate=_random_game_with_fee,
        starter=_profits_as_printed,
        mistakes={
            "Now every roll costs a fee. It is paid once, however the game ends.": [
                {"fmean(landings)": "fmean(landings) - fee"},
                {"fmean(landings)": "fmean(landings) - fee", "roll, -fee": "roll, 0"},
            ],
            "Now a bust earns the fee. It should lose it: check the sign.": {"-fee": "fee"},
            "Those are payouts, with the fee left out. Return profits.": {
                "-fee": "0",
                " - fee": "",
            },
        },
    ),
    5: Exercise(
        value_with_undos,
        hints=[
            "Two players are on 16, and only one still has an undo. Are they equally well off? "
            "What must the state hold, besides the score?",
            "Let the state be (score, undos left). With none left it is Exercise 2. "
            "Fill in that table first, then the table for one undo, and so on.",
            "After a roll, you choose between value[score + roll, left], which is 0 for a bust, "
            "and value[score, left - 1]. Take the larger for each face, then average the faces.",
        ],
        cases=[
            (*TINY_GAME, 1, 0),
            (*TINY_GAME, 1, 1),
            (*TINY_GAME, 1, 2),
            ({1: 10, 2: 30}, [[1, 2]], 2, 0, 1),
            (*TINY_GAME, 0, 1),
            (*TWO_DICE_GAME, 0, 1),
            (*LONGER_GAME, 1, 2),
        ],
        generate=_random_game_with_undos,
        large=[(PRIZES, [WIDE, NARROW], 60, 1, 3)],
        mistakes={
            "That is the value with no undo. You see the roll first and then choose, "
            "so the max goes inside the average.": {"[start, undos]": "[start, 0]"},
            "You undo only after a bust. A poor landing may be worth an undo too.": {
                "if left > 0": "if left > 0 and score + roll > target"
            },
            "Your undos come back after every roll. They must last the whole game, "
            "so the state must count them.": {
                # The two loops change places, so that every landing has all of its undos.
                "left in range(undos + 1)": "score in range(target, -1, -1)",
                "      for score in range(target, -1, -1)": "      for left in range(undos + 1)",
                "roll, left)": "roll, undos)",
            },
            "You spend an undo on a roll that you keep. Only going back spends one.": {
                "roll, left)": "roll, max(left - 1, 0))"
            },
            "You allow one undo at most. Count how many are left.": {
                "[start, undos]": "[start, min(undos, 1)]"
            },
            "That is the value of score 0. Return the value of `start`.": {"[start, ": "[0, "},
        },
    ),
    "serves": Answers(
        serving,
        hints=[
            "With one serve left, a fault is worth 0. Which serve wins more points out of ten?",
            "With two left, a fault lands on the state that you have just solved. Use its value.",
            "For each serve, average ten landings: 1 for a win, 0 for a loss, and that value for "
            "a fault. Then take the better serve.",
        ],
        mistakes={
            "You count a first fault as a lost point. It is worth as much as one serve left.": {
                "value[left - 1]": "0"
            },
            "She serves gently both times. With a serve to spare, work out the hard one too.": {
                "max(hard, gentle)": "gentle"
            },
            "She serves hard both times. Choose again when only one serve is left.": {
                "max(hard, gentle)": "hard"
            },
            "After a fault you have her serve hard again. She should pick the better serve.": {
                "value[left - 1]": "0.5 * (left - 1)"
            },
            "She serves again after a lost point. Only a fault gives her another serve.": {
                "4 * after": "5 * after",
                "1 * after": "4 * after",
            },
        },
    ),
}
place("01", exercise)

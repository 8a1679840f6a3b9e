"""The exercises in 06_simulating_blackjack."""

import math
from collections import defaultdict
from random import Random
from statistics import NormalDist, fmean, stdev
from typing import Any

from .. import blackjack
from . import Exercise, Simulation, place
from .machinery import samples


def payoff(hand: list[int], dealer: list[int]) -> float:
    mine = blackjack.total(hand)
    theirs = blackjack.total(dealer)
    my_blackjack = mine == 21 and len(hand) == 2
    their_blackjack = theirs == 21 and len(dealer) == 2
    if my_blackjack and their_blackjack:
        return 0
    if my_blackjack:
        return 1.5
    if their_blackjack or mine > 21:
        return -1
    if theirs > 21 or mine > theirs:
        return 1
    if mine == theirs:
        return 0
    return -1


def rounds_needed(std_dev: float, margin: float) -> int:
    return math.ceil((1.96 * std_dev / margin) ** 2)


def chance_ahead(mean: float, std_dev: float, rounds: int) -> float:
    profit = NormalDist(mean * rounds, std_dev * math.sqrt(rounds))
    return 1 - profit.cdf(0)


def martingale_bets(results: list[float], limit: int) -> list[int]:
    bets = []
    bet = 1
    for result in results:
        bets.append(bet)
        if result < 0:
            bet = min(2 * bet, limit)
        elif result > 0:
            bet = 1
    return bets


def pooled_mean(chunks: list[tuple[int, float]]) -> float:
    all_rounds = 0
    all_won = 0.0
    for rounds, won in chunks:
        all_rounds += rounds
        all_won += won
    return all_won / all_rounds


def quit_ahead(
    odds: dict[float, float], goal: float, rounds: int, games: int, seed: int
) -> tuple[float, float]:
    rng = Random(seed)
    results = list(odds)
    chances = list(odds.values())
    profits = []
    for _ in range(games):
        profit = 0.0
        for _ in range(rounds):
            result = rng.choices(results, chances)[0]
            profit += result
            if profit >= goal:
                break
        profits.append(profit)
    return fmean(profits), 1.96 * stdev(profits) / math.sqrt(games)


def _mean_of_means(chunks: list[tuple[int, float]]) -> float:
    """The bug hunt's starter, as the lesson has it."""
    means = [won / rounds for rounds, won in chunks]
    return sum(means) / len(means)


def _exact_night(odds: dict[float, float], goal: float, rounds: int) -> tuple[float, float]:
    """The mean and standard deviation of a night's profit, from the chance of every profit."""
    profits = {0.0: 1.0}
    for _ in range(rounds):
        after: dict[float, float] = defaultdict(float)
        for profit, chance in profits.items():
            if profit >= goal:  # this player has gone home
                after[profit] += chance
            else:
                for result, its_chance in odds.items():
                    after[profit + result] += chance * its_chance
        profits = after
    mean = sum(chance * profit for profit, chance in profits.items())
    variance = sum(chance * (profit - mean) ** 2 for profit, chance in profits.items())
    return mean, math.sqrt(variance)


def _payoff_case(rng: Random) -> tuple[Any, ...]:
    stands_on = rng.choice([12, 17, 20, 21])
    return samples.hand(rng, stands_on), samples.hand(rng, 17)


def _rounds_case(rng: Random) -> tuple[Any, ...] | None:
    std_dev = rng.randint(2, 30) / 10
    margin = rng.randint(5, 90) / 100
    rounds = (1.96 * std_dev / margin) ** 2
    if abs(rounds - round(rounds)) <= 0.01:
        return None  # so near to a whole number that a float's last digit would decide
    return std_dev, margin


def _ahead_case(rng: Random) -> tuple[Any, ...]:
    mean = rng.randint(-9, 9) / 100
    std_dev = rng.randint(5, 30) / 10
    return mean, std_dev, rng.randint(1, 999)


def _martingale_case(rng: Random) -> tuple[Any, ...]:
    results = samples.some(rng, (-2, -1, -1, -1, -0.5, 0, 0.5, 1, 1.5, 2), 8)
    return results, rng.randint(1, 20)


def _chunks_case(rng: Random) -> tuple[Any, ...]:
    sizes = samples.some(rng, range(1, 100), 4)
    chunks = [(rounds, rng.randint(-rounds, rounds) / 2) for rounds in sizes]
    return (chunks,)


# Edits to `payoff`. A student may make each of these slips for one hand, or for both.
_MY_ANY_21 = {" and len(hand) == 2": ""}
_THEIR_ANY_21 = {" and len(dealer) == 2": ""}
_MY_ACE_AND_TEN = {"mine == 21 and len(hand) == 2": "1 in hand and 10 in hand"}
_THEIR_ACE_AND_TEN = {"theirs == 21 and len(dealer) == 2": "1 in dealer and 10 in dealer"}


exercise = {
    1: Exercise(
        payoff,
        hints=[
            "A blackjack is a total of 21 from exactly two cards. Settle blackjacks first.",
            "Then your bust, then the dealer's bust, and only then compare the totals.",
        ],
        cases=[
            ([10, 10], [10, 8]),
            ([10, 7], [10, 9]),
            ([10, 8], [1, 7]),
            ([10, 3], [10, 6, 9]),
            ([10, 6, 10], [10, 7]),
            ([10, 6, 7], [10, 6, 9]),
            ([1, 10], [10, 9]),
            ([7, 7, 7], [10, 9]),
            ([1, 10], [7, 7, 7]),
            ([7, 7, 7], [1, 10]),
            ([1, 10], [10, 1]),
        ],
        generate=_payoff_case,
        trials=1000,
        mistakes={
            "This scores two busts as a push. You bust first, so you lose.": {
                "if my_blackjack and their_blackjack:": (
                    "if (my_blackjack and their_blackjack) or (mine > 21 and theirs > 21):"
                )
            },
            "This pays 3:2 on any 21. A blackjack has exactly two cards.": [
                _MY_ANY_21,
                _MY_ANY_21 | _THEIR_ANY_21,
                {"if my_blackjack:": "if my_blackjack or (mine == 21 and theirs != 21):"},
            ],
            "This lets a blackjack push with a longer 21. The blackjack wins.": [
                {"my_blackjack and their_blackjack": "my_blackjack and theirs == 21"},
                {"my_blackjack and their_blackjack": "mine == 21 and theirs == 21"},
            ],
            "The dealer's blackjack beats your 21 of three cards or more.": {
                "my_blackjack and their_blackjack": "mine == 21 and their_blackjack"
            },
            "This pays a blackjack like any other win. It pays 1.5.": {"1.5": "1"},
            "An ace and a 10 in a longer hand are not a blackjack. It has exactly two cards.": [
                _MY_ACE_AND_TEN,
                _MY_ACE_AND_TEN | _THEIR_ACE_AND_TEN,
            ],
        },
    ),
    2: Exercise(
        rounds_needed,
        hints=[
            "Solve margin = 1.96 * std_dev / sqrt(n) for n.",
            "n = (1.96 * std_dev / margin) ** 2, and math.ceil rounds it up.",
        ],
        cases=[(1, 0.1), (1, 0.5), (2, 0.3), (1.15, 0.003)],
        generate=_rounds_case,
        trials=100,
        mistakes={
            "This leaves out the 1.96, so the margin is only one standard error.": {"1.96 * ": ""},
            "This is the square root of the answer. Square it before you round up.": {" ** 2": ""},
            "This rounds down, which leaves the margin a little too wide. Use math.ceil.": {
                "math.ceil": "int"
            },
            "This rounds to the nearest, which can be one round too few. Use math.ceil.": {
                "math.ceil": "round"
            },
            "Rounds come in whole numbers. Round up with math.ceil.": {"math.ceil": ""},
        },
    ),
    3: Exercise(
        chance_ahead,
        hints=[
            "The total has a mean of mean * rounds, and a spread of std_dev * sqrt(rounds).",
            "NormalDist(those two).cdf(0) is the chance of ending below 0. You want the rest.",
        ],
        cases=[(0, 1, 100), (-0.1, 1, 100), (0.01, 2, 400), (-0.005, 1.15, 10_000)],
        generate=_ahead_case,
        mistakes={
            "This is the chance of being behind. Take it from 1.": {"1 - ": ""},
            "Here the number of rounds cancels out. The spread grows only as its square root.": {
                "math.sqrt(rounds)": "rounds"
            },
            "This keeps the spread of one round. Multiply it by the square root of `rounds`.": {
                " * math.sqrt(rounds)": ""
            },
        },
    ),
    4: Exercise(
        martingale_bets,
        hints=[
            "Keep the current bet in a variable. Note it down before you look at the result.",
            "A result below 0 makes it min(2 * bet, limit), and one above 0 makes it 1.",
        ],
        cases=[
            ([-1, -1, 1, 1], 100),
            ([-1, 0, -1, 1], 100),
            ([-1, -1, -1, -1, -1], 5),
            ([-2, -1, 1.5, -1, 2, 0], 100),
        ],
        generate=_martingale_case,
        mistakes={
            "This bets after seeing the round's result. The first bet is always 1.": {
                "return bets": "return bets[1:] + [bet]"
            },
            "This goes over the table limit.": {"min(2 * bet, limit)": "2 * bet"},
            "This treats a push as a win. A push leaves the bet as it is.": {"> 0": ">= 0"},
            "This treats a push as a loss. A push leaves the bet as it is.": {"< 0": "<= 0"},
            "A result need not be 1 or -1. Any below 0 is a loss, and any above 0 a win.": [
                {"< 0": "== -1"},
                {"> 0": "== 1"},
                {"< 0": "== -1", "> 0": "== 1"},
                {"< 0": "== -1", "> 0": "!= 0"},
            ],
        },
    ),
    5: Exercise(
        pooled_mean,
        hints=[
            "It is right when the chunks are the same size. What if one has a single round?",
            "Do not average the averages. Add up the winnings, add up the rounds, divide once.",
        ],
        cases=[([(10, 1), (10, -3)],), ([(99, 0), (1, 1)],), ([(50, -2), (50, 4.5), (20, -6)],)],
        generate=_chunks_case,
        starter=_mean_of_means,
        mistakes={
            "This gives the winnings per chunk. Divide by the number of rounds.": {
                "/ all_rounds": "/ len(chunks)"
            },
            "This weights each chunk twice: `won` is already a total, not an average.": {
                "+= won": "+= rounds * won"
            },
        },
    ),
    6: Simulation(
        quit_ahead,
        hints=[
            "Write one night first: start at 0, add a drawn result for each round, and break "
            "out of the loop once the profit is at least the goal.",
            "Put that inside a loop over the games, and keep every night's profit in a list. "
            "Return its mean, and 1.96 * stdev(profits) / sqrt(games).",
        ],
        exact=_exact_night,
        # With a large edge, the average shows how long the player stayed.
        cases=[({-2: 0.6, 1: 0.3, 2: 0.1}, 1, 10), ({-1: 0.7, 1.5: 0.1, 4: 0.2}, 3, 3)],
        mistakes={
            "This player never goes home early. Look at the profit after every round.": {
                "profit >= goal": "False"
            },
            "This plays on when the profit equals the goal. Reaching it is enough.": {">=": ">"},
            "This carries one night's profit into the next. Start each night from 0.": {
                "profits = []": "profits = []; profit = 0",
                "profit = 0.0": "pass",
            },
            "This makes every result equally likely. Give rng.choices the chances too.": [
                {"(results, chances)": "(results)"},
                {"choices(results, chances)[0]": "choice(results)"},
            ],
            "This goes home after one good round. Compare the night's profit with the goal.": {
                "profit >= goal": "result >= goal"
            },
        },
    ),
}
place("06", exercise)

"""The exercises in 11_one_in_a_million."""

from math import comb, sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

from . import Answers, Exercise, Simulation, place
from .machinery import samples
from .machinery.feedback import Feedback

Odds = dict[int, float]  # {payout: chance}


def nights_needed(results: list[float], wanted: float) -> float:
    margin = 1.96 * stdev(results) / sqrt(len(results))
    relative_error = margin / fmean(results)
    return len(results) * (relative_error / wanted) ** 2


def loaded_odds(odds: Odds, loading: float) -> Odds:
    shares = {}
    for payout in odds:
        shares[payout] = odds[payout] / loading ** (payout / 100)
    total = sum(shares.values())
    loaded = {}
    for payout in shares:
        loaded[payout] = shares[payout] / total
    return loaded


def weight(payouts: list[int], odds: Odds, loaded: Odds) -> float:
    product = 1.0
    for payout in payouts:
        product *= odds[payout] / loaded[payout]
    return product


def lost_message(flip: float, games: int, seed: int) -> tuple[float, float]:
    rng = Random(seed)
    results = []
    for _ in range(games):
        flips = 0
        product = 1.0
        for _ in range(60):
            if rng.random() < flip:
                flips += 1
                product *= 0.02 / flip
            else:
                product *= 0.98 / (1 - flip)
        if flips >= 10:
            results.append(product)
        else:
            results.append(0)
    return fmean(results), 1.96 * stdev(results) / sqrt(games)


def luck(score: int, rolls: list[int], roll: int, guess: dict[int, float]) -> float:
    landings = []
    for face in rolls:
        landings.append(guess.get(score + face, 0))
    return guess.get(score + roll, 0) - fmean(landings)


def full_queue() -> dict[str, float]:
    # The reserve is the distance from 40 jobs, so a second's profit is 1 minus its new jobs.
    odds = {1: 0.5, 0: 0.3, -1: 0.15, -2: 0.05}
    loading = 1.7417  # for each job. It is the one above 1 that makes the total 1
    loaded = {}
    for profit in odds:
        loaded[profit] = odds[profit] / loading**profit

    rng = Random(1)
    results = []
    for _ in range(2_000):
        jobs = 10
        product = 1.0
        while 0 < jobs < 40:
            profit = rng.choices(list(loaded), list(loaded.values()))[0]
            jobs -= profit
            product *= odds[profit] / loaded[profit]
        results.append(product if jobs > 0 else 0)
    return {"crashes in a billion": 1_000_000_000 * fmean(results)}


def _exact_lost_message(flip: float) -> tuple[float, float]:
    """The mean and standard deviation of one weighted result, by the binomial distribution."""
    mean = 0.0
    mean_square = 0.0
    for flips in range(10, 61):
        true = 0.02**flips * 0.98 ** (60 - flips)  # the chance of one such message
        loaded = flip**flips * (1 - flip) ** (60 - flips)
        mean += comb(60, flips) * true
        mean_square += comb(60, flips) * true**2 / loaded
    return mean, sqrt(mean_square - mean**2)


def _exact_if_cut_short(flip: float) -> tuple[float, float]:
    """The same, for a simulation that stops each message at its tenth flip."""
    mean = 0.0
    mean_square = 0.0
    for bits in range(10, 61):  # the tenth flip is the last of this many bits
        true = 0.02**10 * 0.98 ** (bits - 10)
        loaded = flip**10 * (1 - flip) ** (bits - 10)
        mean += comb(bits - 1, 9) * true
        mean_square += comb(bits - 1, 9) * true**2 / loaded
    return mean, sqrt(mean_square - mean**2)


class Message(Simulation):
    """There are two right ways to simulate a message, and their margins differ."""

    def _judge(self, work: Any) -> Feedback:
        feedback = super()._judge(work)
        if feedback.passed:
            return feedback
        cut_short = Simulation(
            self.answer, [], _exact_if_cut_short, cases=self.cases, games=self.games
        )
        other_way = cut_short._judge(work)
        if other_way.passed:
            return other_way
        return feedback


WILD_WEIGHTS = (
    "Your estimates vary far too much. Is each ratio the right way up? The true chance goes on "
    "top. And do you make the generator once, before the loop?"
)


def _pilot(rng: Random) -> tuple[Any, ...]:
    results = [0, 1, *samples.some(rng, [0, 0, 0, 1, 2], 8)]
    return results, rng.choice([0.01, 0.05, 0.1, 0.5])


def _night(rng: Random) -> tuple[Any, ...]:
    odds = samples.chances(rng, [0, 100, 200])
    loaded = loaded_odds(odds, rng.choice([2, 3]))
    return samples.some(rng, odds, 4), odds, loaded


def _roll(rng: Random) -> tuple[Any, ...]:
    score = rng.randint(0, 18)
    rolls = samples.die(rng)
    guess = {score + step: rng.randint(1, 40) * 10 for step in range(rng.randint(1, 5))}
    return score, rolls, rng.choice(rolls), guess


COIN = {0: 0.5, 100: 0.5}
LOADED_COIN = {0: 0.8, 100: 0.2}

exercise = {
    1: Exercise(
        nights_needed,
        hints=[
            "First find the pilot's relative error: its margin divided by its average.",
            "Divide that by `wanted`, square it, and multiply by the number of results.",
        ],
        cases=[([0, 0, 0, 1], 0.98), ([0, 1], 0.1)],
        generate=_pilot,
        tolerance=1e-4,
        mistakes={
            "Half the error takes four times the nights, so square the ratio.": {" ** 2": ""},
            "You use the margin itself. Divide it by the average, for the relative error.": {
                "margin / fmean(results)": "margin"
            },
            "That is how many times longer the run must be. Multiply by the pilot's length.": {
                "return len(results) * ": "return "
            },
            "The ratio is upside down. A smaller error needs more nights.": {
                "relative_error / wanted": "wanted / relative_error"
            },
            "The margin is 1.96 standard errors.": {"1.96 * ": ""},
        },
    ),
    2: Exercise(
        loaded_odds,
        hints=[
            "First make a dict of odds[payout] / loading ** (payout / 100).",
            "Then add up those numbers, and divide each of them by the total.",
        ],
        cases=[({0: 0.2, 100: 0.4, 200: 0.4}, 2), (COIN, 4), ({0: 0.25, 50: 0.75}, 9)],
        generate=lambda rng: (samples.chances(rng, range(0, 401, 50)), rng.choice([1, 1.5, 2, 4])),
        mistakes={
            "Your chances do not add up to 1. Divide each by their total.": {" / total": ""},
            "You make large payouts more likely. Divide by the loading, to make them rarer.": {
                "odds[payout] / loading": "odds[payout] * loading"
            },
            "The true chances are missing. Start from odds[payout].": {"odds[payout] / ": "1 / "},
            "A payout of 50 is half a step. Use / 100, and not // 100.": {"/ 100": "// 100"},
        },
    ),
    3: Exercise(
        weight,
        hints=[
            "Each game has a ratio: its payout's true chance, over its loaded chance.",
            "Start with 1, and multiply by each game's ratio in turn.",
        ],
        cases=[([0, 0], COIN, LOADED_COIN), ([100], COIN, LOADED_COIN)],
        generate=_night,
        mistakes={
            "The ratio is upside down. The true chance goes on top.": {
                "odds[payout] / loaded[payout]": "loaded[payout] / odds[payout]"
            },
            "The chances of separate games multiply, so their ratios do too. Do not add them.": [
                {"= 1.0": "= 0.0", "*=": "+="},
                {"*=": "+="},
            ],
            "A payout that comes twice counts twice. Loop over the night's payouts.": [
                {"in payouts": "in odds"},
                {"in payouts": "in set(payouts)"},
            ],
        },
    ),
    4: Message(
        lost_message,
        hints=[
            "One game is one message: a loop over 60 bits. Count the flips, and keep a product "
            "for the weight, which starts at 1.",
            "A bit that flips multiplies the weight by 0.02 / flip. A bit that does not "
            "multiplies it by 0.98 / (1 - flip).",
            "A lost message's result is its weight. Any other message's result is 0.",
        ],
        exact=_exact_lost_message,
        cases=[(0.15,), (0.2,)],
        games=400,
        if_too_wild=WILD_WEIGHTS,
        mistakes={
            "The weights are missing. That is the chance of a loss on the loaded line.": {
                "append(product)": "append(1)"
            },
            "The bits that do not flip have a ratio too: 0.98 / (1 - flip).": {
                "0.98 / (1 - flip)": "1"
            },
            "A message is lost with 10 flips or more, so exactly 10 counts.": {">= 10": "> 10"},
            "A message with 9 flips is repaired.": {">= 10": ">= 9"},
            "Messages that arrive are games too. Put a 0 in the results for each.": {
                "results.append(0)": "pass"
            },
        },
    ),
    5: Exercise(
        luck,
        hints=[
            "Before the roll, you expected the average guess over all the die's landings.",
            "Subtract that from the guess for the real landing. Use guess.get(..., 0), for busts.",
        ],
        cases=[
            (18, [1, 2, 3, 4], 2, {19: 300, 20: 400}),
            (18, [1, 2, 3, 4], 4, {18: 250, 19: 300, 20: 400}),
        ],
        generate=_roll,
        mistakes={
            "Compare with the average over the landings, not with the guess for the old score. "
            "Only then does luck average exactly 0.": {"fmean(landings)": "guess.get(score, 0)"},
            "That is the landing's guess. Subtract what you expected before the roll.": {
                " - fmean(landings)": ""
            },
            "Busts count in the average too, as 0.": {
                "fmean(landings)": "fmean([value for value in landings if value] or [0])"
            },
        },
    ),
    "queue": Answers(
        full_queue,
        hints=[
            "The reserve is the distance from 40 jobs. A second with no new job adds 1 to it, and "
            "a second with three takes 2 away. Write those profits and their chances as a dict.",
            "Find the loading at which the total is 1. The lesson's functions divide a profit by "
            "100, so you may like to count each job as 100.",
            "Copy ruin_results, and stop a run at 40 jobs or at none. A crash counts as its "
            "weight, and an empty queue as 0.",
        ],
        within=5,
        mistakes={
            "The server crashes with exactly 40 jobs too.": {"jobs < 40": "jobs <= 40"},
            "The server can still cope with 39 jobs.": {"jobs < 40": "jobs < 39"},
            "That is far too small. Load until most runs crash, and multiply the chance by "
            "1,000,000,000.": lambda: {"crashes in a billion": 0},
        },
    ),
}
place("11", exercise)

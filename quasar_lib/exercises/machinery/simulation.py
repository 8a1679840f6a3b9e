"""An exercise whose answer is a whole simulation, which is judged by its statistics.

The function is run with RUNS seeds, on N games in all. With the exact mean and standard
deviation known, a right answer can fail in three ways, whatever its generator:

    its average is over 5 standard errors out             about 6 in 10 million
    its estimates' spread is too small or too large       about 1 in 100 million (chi-squared)
    its margins' root mean square is 10% out              under 2 in 10 million

So with up to five cases, a right answer fails less than once in 100,000.

The last figure needs enough games. Kurtosis measures how much of a game's spread comes from rare
results, and the margin's own relative error is sqrt((kurtosis - 1) / 4N). So N must be at least 800
times the kurtosis. The default size allows 50, which is an event with a chance of 2%.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from statistics import fmean, stdev
from typing import Any

import numpy as np

from . import running, values
from .exercise import not_a_function
from .feedback import Feedback
from .running import Case, Result
from .slips import BACKWARDS, PERCENTAGE
from .source import Function
from .task import Task

Numbers = Sequence[float]  # one for each seed

RUNS = 40
SEEDS = [100_003 * n for n in range(1, RUNS + 1)]  # far apart, for those who add to the seed
MOST_ERRORS = 5
# The estimates' standard deviation, as a share of what it should be.
LEAST_SPREAD = 0.4
MOST_SPREAD = 1.75
MARGIN = 0.1
NOISE = 1e-12  # in a float's last digits

NOT_A_PAIR = "Return two numbers: the estimate, and its margin."
UNSEEDED = (
    "The same seed gave two different results. Make one generator from `seed`, inside your "
    "function, and take every random number from it."
)
ONE_RESULT = "Every seed gave the same result. Play the games, with a generator made from `seed`."
# Averages show what is wrong, and only suggest why. So these state the one, and ask the other.
TOO_STEADY = "Your estimates vary too little from seed to seed. Do you play exactly `games` games?"
TOO_WILD = (
    "Your estimates vary too much from seed to seed. Does each of the `games` games start afresh, "
    "with nothing left over from the last? Is the generator made just once?"
)
BIASED = "That is too far off to be luck. Compare your game with the rules, line by line."
TOTAL = "Your estimate is `games` times too large. Is it the total of the games?"
TWO_ENDS = "Are those the two ends of the interval? Return the estimate, and its margin."
SWAPPED = "Are those the wrong way round? Return the estimate first, then its margin."
FIXED_MARGIN = "The margin must shrink as `games` grows."
WRONG_MARGIN = (
    "Your estimates are right, but their margin is not. It should be 1.96 times the results' "
    "standard deviation, divided by sqrt(games)."
)


@dataclass
class Simulation(Task):
    """Write `f(..., games, seed)`, which returns an estimate and its 95% margin."""

    # The mean and standard deviation of one game, or a function from a case to those.
    exact: tuple[float, float] | Callable[..., tuple[float, float]]
    _: KW_ONLY
    cases: Sequence[Case] = ((),)  # the arguments that come before games and seed
    games: int = 1000  # in each run
    if_too_wild: str = TOO_WILD  # what to say when the estimates vary too much

    def _judge(self, work: Any) -> Feedback:
        if not callable(work):
            return not_a_function(self.answer.__name__)
        for case in self.cases:
            failure = self._try(work, case)
            if failure:
                return failure
        games = len(self.cases) * RUNS * self.games
        return Feedback("passed", f"Over {games:,} games, your estimates and margins are right.")

    def _try(self, work: Function, case: Case) -> Feedback | None:
        """What is wrong on this case, if anything is."""
        calls = [(*case, self.games, seed) for seed in SEEDS]
        _, seconds = running.model(self.answer, calls[:2])
        calls.append(calls[0])  # the same seed again
        calls.append((*case, 4 * self.games, SEEDS[1]))  # a longer run

        got = []
        for call in calls:
            result = running.run(work, call, seconds)
            if not _is_pair(result):
                report = f"{values.call(self.answer.__name__, call)}\n  {result}"
                return Feedback("failed", result.trouble() or NOT_A_PAIR, report)
            got.append(result.value)

        *runs, same_seed_again, (_, longer_margin) = got
        estimates, margins = zip(*runs)
        mean, std_dev = self.exact(*case) if callable(self.exact) else self.exact
        std_error = std_dev / math.sqrt(self.games)  # how much the estimates should vary

        if not values.same(same_seed_again, runs[0], NOISE):
            verdict = UNSEEDED
        elif _fit(estimates, mean, std_error):
            verdict = _fault_in_margins(margins, longer_margin, std_error)
        else:
            verdict = self._fault_in_estimates(estimates, margins, mean, std_error)
            # Many mistakes give a like average, so a known one must match seed for seed.
            for message, version in self.wrong_versions:
                theirs = (running.run(version, call, seconds) for call in calls)
                if all(map(_has_estimate, theirs, estimates)):
                    verdict = message
                    break
        if not verdict:
            return None
        report = (
            f"{values.call(self.answer.__name__, calls[0])}, and {RUNS - 1} other seeds\n"
            f"  gave {fmean(estimates):.5g} ± {fmean(margins):.3g} on average\n"
            f"  should give about {mean:.5g} ± {1.96 * std_error:.3g}"
        )
        return Feedback("failed", verdict, report)

    def _fault_in_estimates(
        self, estimates: Numbers, margins: Numbers, mean: float, std_error: float
    ) -> str:
        """Why they do not fit."""
        spread = stdev(estimates)
        if spread <= NOISE * std_error:
            return ONE_RESULT

        # They may be right, and handed back in the wrong form.
        put_right = {
            TOTAL: np.divide(estimates, self.games),
            PERCENTAGE: np.divide(estimates, 100),
            BACKWARDS: np.negative(estimates),
            TWO_ENDS: np.add(estimates, margins) / 2,
            SWAPPED: np.array(margins),
        }
        for message, others in put_right.items():
            if _fit(others.tolist(), mean, std_error):
                return message

        # Estimates that swing too much can miss by luck alone, and then the swing is the fault.
        if abs(fmean(estimates) - mean) > MOST_ERRORS * max(spread, std_error) / math.sqrt(RUNS):
            return BIASED
        if spread > MOST_SPREAD * std_error:
            return self.if_too_wild
        return TOO_STEADY if spread < LEAST_SPREAD * std_error else BIASED


def _fault_in_margins(margins: Numbers, longer_margin: float, std_error: float) -> str:
    """What is wrong with them, or nothing. `longer_margin` is for four times the games."""
    typical = math.sqrt(fmean(margin**2 for margin in margins))
    if min(margins) < 0 or abs(typical / (1.96 * std_error) - 1) > MARGIN:
        return WRONG_MARGIN
    # Four times the games halve the margin, which is far more than luck can hide.
    return "" if longer_margin < 0.8 * typical else FIXED_MARGIN


def _has_estimate(result: Result, estimate: float) -> bool:
    return _is_pair(result) and values.same(result.value[0], estimate, NOISE)


def _fit(estimates: Numbers, mean: float, std_error: float) -> bool:
    """Are their average and their spread as near to the exact ones as luck allows?"""
    is_near = abs(fmean(estimates) - mean) <= MOST_ERRORS * std_error / math.sqrt(RUNS)
    return is_near and LEAST_SPREAD <= stdev(estimates) / std_error <= MOST_SPREAD


def _is_pair(result: Result) -> bool:
    """Is it two numbers, of a size that can be squared?"""
    pair = result.value
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        return False
    return all(isinstance(number, int | float) and abs(number) < 1e100 for number in pair)

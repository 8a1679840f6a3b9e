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

from . import running, values
from .exercise import not_a_function
from .feedback import Feedback
from .running import Case, Result
from .slips import BACKWARDS, PERCENTAGE
from .source import Function
from .task import Task

RUNS = 40
SEEDS = [100_003 * n for n in range(1, RUNS + 1)]  # far apart, for those who add to the seed
MOST_ERRORS = 5
# The estimates' standard deviation, as a share of what it should be.
LEAST_SPREAD = 0.4
MOST_SPREAD = 1.75
WILD_SPREAD = 2
MARGIN = 0.1
NOISE = 1e-12  # in a float's last digits

NOT_A_PAIR = "Return two numbers: the estimate, and its margin."
UNSEEDED = (
    "The same seed gave two different results. Make one generator from `seed`, inside your "
    "function, and take every random number from it."
)
ONE_SEED = "Every seed gave the same result. Make your generator from `seed`."
NOT_SIMULATED = "That is the exact answer, not a simulation. Play the games, and average them."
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
WRONG_MARGIN = "The margin should be 1.96 times the results' standard deviation, over sqrt(games)."
ONE_ERROR = "Your margin is the size of one standard error. A 95% margin is 1.96 of them."
WHOLE_WIDTH = "Your margin is twice too large. Is it the whole width of the interval?"
ONE_GAME = "Your margin is too large. Is it the spread of one game, not divided by sqrt(games)?"
NO_ROOT = "Your margin is too small. Do you divide by `games`, in place of its square root?"
VARIANCE = "Your margin is the wrong size. Does it use the variance, in place of its square root?"


@dataclass
class Sample:
    """What a student's function gave with each seed, beside the exact figures for one game."""

    estimates: list[float]
    margins: list[float]
    games: int  # in each run
    mean: float
    std_dev: float

    @property
    def std_error(self) -> float:
        """How much the estimates should vary from seed to seed."""
        return self.std_dev / math.sqrt(self.games)

    def could_be_right(self, average: float) -> bool:
        """Is this average of all the runs as near to the exact mean as luck allows?"""
        return abs(average - self.mean) <= MOST_ERRORS * self.std_error / math.sqrt(RUNS)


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
        calls = self._calls(case)
        seconds = running.allowance(running.model(self.answer, calls[:2]))
        calls.append(calls[0])  # the same seed again
        calls.append((*case, 4 * self.games, SEEDS[1]))  # a longer run

        got = running.run(work, calls, seconds, enough=lambda got: not _is_pair(got[-1]))
        last = got[-1]
        if not _is_pair(last):
            report = f"{values.call(self.answer.__name__, calls[len(got) - 1])}\n  {last}"
            return Feedback("failed", last.trouble(work) or NOT_A_PAIR, report)

        *runs, same_seed_again, longer_run = [result.value for result in got]
        mean, std_dev = self.exact(*case) if callable(self.exact) else self.exact
        estimates = [estimate for estimate, _ in runs]
        margins = [margin for _, margin in runs]
        sample = Sample(estimates, margins, self.games, mean, std_dev)

        _, longer_margin = longer_run
        fault = _fault_in_estimates(sample)
        if not values.same(same_seed_again, runs[0], NOISE):
            verdict = UNSEEDED
        elif fault:
            fault = self.if_too_wild if fault == TOO_WILD else fault
            verdict = self._known_mistake(case, estimates, seconds) or fault
        else:
            verdict = _fault_in_margins(sample, longer_margin)
        if not verdict:
            return None
        return Feedback("failed", verdict, self._report(case, sample))

    def _calls(self, case: Case) -> list[Case]:
        return [(*case, self.games, seed) for seed in SEEDS]

    def _known_mistake(self, case: Case, estimates: list[float], seconds: float) -> str:
        """The one that gives these very estimates, seed for seed. Many share a like average."""

        def differs(got: list[Result]) -> bool:
            if not _is_pair(got[-1]):
                return True
            return not values.same(got[-1].value[0], estimates[len(got) - 1], NOISE)

        for message, version in self.wrong_versions:
            if not differs(running.run(version, self._calls(case), seconds, enough=differs)):
                return message
        return ""

    def _report(self, case: Case, sample: Sample) -> str:
        arguments = ", ".join(values.shown(argument) for argument in (*case, self.games))
        return (
            f"{self.answer.__name__}({arguments}, seed), with {RUNS} seeds\n"
            f"  gave {fmean(sample.estimates):.5g} ± {fmean(sample.margins):.3g} on average\n"
            f"  should give about {sample.mean:.5g} ± {1.96 * sample.std_error:.3g}"
        )


def _is_pair(result: Result) -> bool:
    """Is it two numbers, of a size that can be squared?"""
    pair = result.value
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        return False
    return all(isinstance(number, int | float) and abs(number) < 1e100 for number in pair)


def _fault_in_estimates(sample: Sample) -> str:
    """What is wrong with their average or their spread, or nothing."""
    average = fmean(sample.estimates)
    spread = stdev(sample.estimates) / sample.std_error  # near 1, if all is well
    too_steady = spread < LEAST_SPREAD
    too_wild = spread > MOST_SPREAD

    if spread <= NOISE:
        is_exact = abs(average - sample.mean) < sample.std_error / 1000
        return NOT_SIMULATED if is_exact else ONE_SEED
    if sample.could_be_right(average) and not too_steady and not too_wild:
        return ""

    # Something is wrong. First look for right figures that were handed back in the wrong form.
    for message, scale in [(TOTAL, sample.games), (PERCENTAGE, 100)]:
        # If the figures are `scale` times too large, then their spread is too.
        if sample.could_be_right(average / scale) and spread / scale > LEAST_SPREAD:
            return message
    margin = fmean(sample.margins)
    rising = all(first < second for first, second in zip(sample.estimates, sample.margins))
    if rising and sample.could_be_right((average + margin) / 2):
        return TWO_ENDS
    if too_steady and sample.could_be_right(margin):
        return SWAPPED

    if sample.could_be_right(average):
        return TOO_STEADY if too_steady else TOO_WILD
    # Estimates that swing far too much can miss by luck alone, and then the swing is the fault.
    own_error = stdev(sample.estimates) / math.sqrt(RUNS)
    if spread > WILD_SPREAD and abs(average - sample.mean) <= MOST_ERRORS * own_error:
        return TOO_WILD
    return BACKWARDS if sample.could_be_right(-average) else BIASED


def _fault_in_margins(sample: Sample, longer_margin: float) -> str:
    """What is wrong with them, or nothing. `longer_margin` is for four times the games."""
    if min(sample.margins) < 0:
        return WRONG_MARGIN
    typical = math.sqrt(fmean(margin**2 for margin in sample.margins))

    def distance_from(size: float) -> float:
        return abs(typical / size - 1)

    if distance_from(1.96 * sample.std_error) <= MARGIN:
        # Four times the games halve the margin, which is far more than luck can hide.
        return "" if longer_margin < 0.8 * typical else FIXED_MARGIN

    variance = sample.std_dev**2
    wrong_sizes = {
        sample.std_error: ONE_ERROR,
        2 * 1.96 * sample.std_error: WHOLE_WIDTH,
        sample.std_dev: ONE_GAME,
        1.96 * sample.std_dev: ONE_GAME,
        1.96 * sample.std_dev / sample.games: NO_ROOT,
        1.96 * variance / sample.games: VARIANCE,
        1.96 * variance / math.sqrt(sample.games): VARIANCE,
    }
    nearest = min(wrong_sizes, key=distance_from)
    return wrong_sizes[nearest] if distance_from(nearest) <= MARGIN else WRONG_MARGIN

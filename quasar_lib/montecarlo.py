"""What every simulation shares: seeds, chunks and intervals.

A run is cut into chunks of a fixed size, and each chunk is played with a seed of its own. A chunk
reports a Tally of what happened. The tallies are added in order, so the result depends on the
seed alone, never on who did the work. From their sum comes an Estimate: an average, with a margin.
"""

import math
import os
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._support import arguments
from ._support.arrays import Floats
from ._support.frozen import Frozen
from ._support.progress import Progress
from ._support.student_t import t_95
from ._support.workers import in_order

T = TypeVar("T")  # whatever a chunk reports: most often a Tally
Seed = np.random.SeedSequence
BATCHES = 1000  # in each chunk
MOST_WORKERS = 1024
MOST_KEPT = 20_000_000  # games whose results are kept one by one, as in a bankroll's path
CLUSTER_WORKERS = 64  # an executor does not tell us its size, so we queue work for a large one


@dataclass(frozen=True)
class Estimate:
    """A simulated average, and the 95% interval around it.

    >>> f"{Estimate(mean=0.1823, std_error=0.0012, margin=0.0024):.2%}"
    '18.23% ± 0.24%'
    """

    mean: float
    std_error: float
    margin: float  # half the interval's width: 1.96 standard errors, or more in a short run

    @property
    def interval(self) -> tuple[float, float]:
        return self.mean - self.margin, self.mean + self.margin

    def __format__(self, spec: str) -> str:
        spec = spec or ".4g"
        if self.margin == math.inf:
            return f"{self.mean:{spec}} ± ?"
        unsigned = spec.replace("+", "")
        return f"{self.mean:{spec}} ± {self.margin:{unsigned}}"

    def __str__(self) -> str:
        return format(self)


@dataclass(frozen=True, eq=False)
class Tally(Frozen):
    """Running totals, with what it takes to put an honest interval on them.

    Rounds from one shoe are not independent, but different shoes are. So a simulation counts in
    batches, and the error comes from the spread between batches. Picture a table with a row for
    each batch, and a column for each thing that is counted, such as games and winnings. A long
    run has too many rows to keep, and the columns' sums and products are all that we need.
    """

    sums: Floats  # sums[i] is the sum of column i
    products: Floats  # products[i, j] is the sum of column i times column j

    @staticmethod
    def of(batches: ArrayLike) -> "Tally":
        """From that table."""
        table = np.asarray(batches, dtype=float)
        # Add table[b, i] * table[b, j] over the batches b. That is table.T @ table, but `@` may
        # start threads that get in the workers' way.
        products = np.einsum("bi,bj->ij", table, table)
        return Tally(table.sum(axis=0), products)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.sums + other.sums, self.products + other.products)

    def ratio(
        self,
        top: ArrayLike,
        bottom: ArrayLike,
        between: tuple[float, float] = (-1, 1),
        clump: float = 1,
    ) -> Estimate:
        """One total over another, such as winnings per game.

        top, bottom   a weight for each column. If the columns are games and winnings, then
                      winnings per game has a top of [0, 1] and a bottom of [1, 0]
        between       the lowest and the highest result of one game: (0, 1) for a share
        clump         how many games a rare event lasts, once it happens

        >>> games_and_wins = [[100, 48], [100, 55], [100, 47], [100, 50]]
        >>> f"{Tally.of(games_and_wins).ratio([0, 1], [1, 0], between=(0, 1)):.1%}"
        '50.0% ± 5.7%'
        """
        top = np.asarray(top)
        bottom = np.asarray(bottom)
        lowest, highest = between
        games = math.fsum(bottom * self.sums)
        mean = math.fsum(top * self.sums) / games
        if lowest == highest:  # every game ends the same way
            return Estimate(mean, 0.0, 0.0)

        # How many batches really count? With n batches of s games, this is (n * s)**2 / (n * s**2),
        # which is n. It is fewer if most games lie in a few batches, as those at a high count do.
        batches = games**2 / self._sum_of_squares(bottom)
        if batches < 1.5:  # a single batch shows no spread
            return Estimate(mean, math.inf, math.inf)

        # A batch's miss is what it won, less what its games would have won at the overall mean.
        # That mean was fitted to these batches, so divide by n - 1, as a standard deviation does.
        squared_misses = self._sum_of_squares(top - mean * bottom)
        std_error = math.sqrt(squared_misses * batches / (batches - 1)) / games
        seen = t_95(batches - 1) * std_error  # t is 1.96, or more if the batches are few

        # The spread says nothing of results that have not come up yet. An event that comes 3 times
        # in an average run is missed altogether with chance exp(-3), or 5%. So a 95% interval
        # must allow for 3 such events, each as far from the mean as a result can be.
        farthest = max(mean - lowest, highest - mean)
        unseen = 3 * clump * farthest / games
        margin = math.sqrt(seen**2 + unseen**2)  # separate errors add as squares, like variances
        return Estimate(mean, std_error, min(margin, farthest))

    def _sum_of_squares(self, weights: NDArray[Any]) -> float:
        """Weigh each batch's columns into one number, square it, and add up over the batches.

        With columns x and y, and weights a and b, one square is aa*xx + 2*ab*xy + bb*yy. The sums
        of xx, xy and yy are in `products`, so the batches themselves are not needed.
        """
        total = float(weights @ self.products @ weights)
        return max(total, 0.0)  # rounding can take a true 0 just below


def batches(results: NDArray[Any]) -> Tally:
    """Tally a result for each game, in two columns: the games, and the sum of their results."""
    batch_size = math.ceil(len(results) / BATCHES)
    batch_of_game = np.arange(len(results)) // batch_size
    games = np.bincount(batch_of_game)
    sums = np.bincount(batch_of_game, weights=results)
    return Tally.of(np.column_stack([games, sums]))


def root(seed: int | None) -> Seed:
    """The seed of a whole run. None picks a fresh one."""
    if seed is None:
        return Seed()
    return Seed(arguments.whole("The seed", seed, 0, 2**128))


def sizes(games: int, chunk: int, runs: int = 1) -> Iterator[int]:
    """The sizes of the chunks that make up each run.

    >>> list(sizes(games=250, chunk=100))
    [100, 100, 50]
    """
    for _ in range(runs):
        for played in range(0, games, chunk):
            yield min(chunk, games - played)


def chunks(
    play: Callable[[int, Seed], T],
    sizes: Iterable[int],
    seed: int | None,
    workers: int | None = 1,
    executor: Executor | None = None,
) -> Generator[T, None, None]:
    """Yield `play(size, seed)` for each chunk, in order. Closing this stops the workers.

    `workers` is a number of threads, or None for one on each core. An executor replaces them.
    """
    if executor is not None:
        arguments.instance("executor", executor, Executor, "a Dask client.get_executor()")
    if workers is None:
        workers = cores() if executor is None else CLUSTER_WORKERS
    workers = arguments.whole("workers", workers, 1, MOST_WORKERS)
    parent = root(seed)
    # Each `spawn` makes a new seed, whose random numbers are unrelated to all the others'.
    calls = ((size, parent.spawn(1)[0]) for size in sizes)
    return in_order(play, calls, workers, executor)


def add_up(parts: Generator[T, None, None]) -> Generator[T, None, None]:
    """The sum so far, after each chunk. Closing this closes `parts`, which stops the workers."""
    with closing(parts):
        yield from accumulate(parts)


def finish(run: Generator[T, None, None], games: int, done: Callable[[T], int]) -> T:
    """Let a run go to its end, and give its last result. A long run shows its progress.

    `done` says how many of the games a result covers.
    """
    with closing(run):
        result = next(run)  # this may have to compile, which does not make the run a long one
        progress = Progress(games)
        try:
            for result in run:
                progress.show(done(result))
        finally:
            progress.clear()
    return result


def cores() -> int:
    """The cores that this process may use. A shared server caps them with QUASAR_CORES."""
    if sys.platform == "emscripten":  # Python in a browser, which cannot start threads
        return 1
    if hasattr(os, "sched_getaffinity"):  # Linux can keep a process to some of the cores
        allowed = len(os.sched_getaffinity(0))
    else:
        allowed = os.cpu_count() or 1
    cap = os.environ.get("QUASAR_CORES", "").strip()
    if not cap:
        return allowed
    if not cap.isdecimal() or int(cap) < 1:
        raise ValueError(
            f"QUASAR_CORES must be a whole number, 1 or more, not {arguments.shown(cap)}."
        )
    return min(allowed, int(cap))

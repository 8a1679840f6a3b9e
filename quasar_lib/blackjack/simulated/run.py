"""Millions of real rounds, with an interval around every average."""

import math
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ... import montecarlo
from ..._support import arguments
from ..._support.arrays import Floats, Ints
from ..._support.compiling import require_numba
from ..._support.frozen import Frozen
from ...montecarlo import Estimate, Tally
from ..chart import Chart, checked
from ..pay import payouts
from ..round import LONGEST_ROUND, House, in_bets
from ..rules import Rules
from ..shoe import Shoe
from .dealing import TOP_COUNT, Record, deal_rounds
from .shuffle import first_state

CHUNK = 250_000
MOST_ROUNDS = 10**11
MOST_PLAYERS = 20_000
SHORTEST_ROUND = 4  # cards
CARDS_IN_TEN_ROUNDS = 50  # roughly


@dataclass(frozen=True)
class Run(Frozen):
    """Results are in bets, and averages are per round."""

    rounds: int
    mean: float
    std_error: float
    estimate: Estimate = field(repr=False)
    outcomes: dict[float, int] = field(repr=False)  # {net result: rounds}
    bankrolls: Floats | None = field(repr=False, compare=False)  # [player, round]
    # The rest is by true count. If nobody counts, that is 0 throughout.
    true_counts: range = field(repr=False, compare=False)
    squares: Floats = field(repr=False, compare=False)  # of the results, if counted
    tally: Tally = field(repr=False, compare=False)  # see `columns`
    # For the intervals: the most that one bet wins or loses, and how long a rare count lasts.
    swing: float = field(repr=False, compare=False)
    clump: float = field(repr=False, compare=False)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval around the mean."""
        return self.estimate.interval

    @property
    def std_dev(self) -> float:
        """Of a single round."""
        squares = sum(times * (net - self.mean) ** 2 for net, times in self.outcomes.items())
        return math.sqrt(squares / self.rounds)

    @property
    def frequency_by_count(self) -> dict[int, Estimate]:
        """The share of the rounds that began at each true count."""
        every, _ = columns(np.ones(len(self.true_counts)))
        return {
            count: self.tally.ratio(rounds, every, (0, 1), self.clump)
            for count, rounds, _ in self._counts_seen()
        }

    @property
    def edge_by_count(self) -> dict[int, Estimate]:
        """The average result of the rounds that began at each true count."""
        return {
            count: self.tally.ratio(won, rounds, (-self.swing, self.swing))
            for count, rounds, won in self._counts_seen()
        }

    def _counts_seen(self) -> Iterator[tuple[int, Floats, Floats]]:
        """Each count that came up, with the columns of its rounds and of its winnings."""
        for count in self.true_counts:
            rounds, won = columns(np.equal(self.true_counts, count))
            if rounds @ self.tally.sums > 0:
                yield count, rounds, won


def columns(weights: NDArray[Any]) -> tuple[Floats, Floats]:
    """Given a weight for each true count: how to add up a tally's rounds, and its winnings.

    A run's tally has a column for the rounds at each count, and then one for the winnings at each.
    """
    none = np.zeros(len(weights))
    return np.concatenate([weights, none]), np.concatenate([none, weights])


def simulate(
    chart: Chart,
    rules: Rules,
    rounds: int = 1_000_000,
    seed: int | None = None,
    penetration: float = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    players: int | None = None,
    tags: Iterable[int] | None = None,
) -> Run:
    """Play rounds by the chart, one bet each.

    penetration   the share of the shoe that is dealt before a shuffle; 0 shuffles every round
    workers       threads; by default, one for each core
    executor      any concurrent.futures.Executor, to use in place of those threads
    players       this many play `rounds` each, at separate tables, and `bankrolls` is kept
    tags          count cards: what an ace, a 2, ... a 10 adds to the count; needs a penetration

    >>> from quasar_lib.blackjack import NEVER_BUST
    >>> f"{simulate(NEVER_BUST, Rules(), seed=1).estimate:.1%}"
    '-6.0% ± 0.2%'
    """
    run = simulating(chart, rules, rounds, seed, penetration, workers, executor, players, tags)
    return montecarlo.finish(run, int(rounds * (players or 1)), lambda so_far: so_far.rounds)


def simulating(
    chart: Chart,
    rules: Rules,
    rounds: int = 1_000_000,
    seed: int | None = None,
    penetration: float = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    players: int | None = None,
    tags: Iterable[int] | None = None,
) -> Generator[Run, None, None]:
    """Like `simulate`, but yields the result so far after every chunk. Close it to stop."""
    require_numba("Simulating blackjack")
    shoe = Shoe.of(rules)
    penetration = arguments.number("penetration (0.75 is 75%)", penetration, 0, 1)
    rounds = arguments.whole("rounds", rounds, 1, MOST_ROUNDS)
    if players is not None:
        players = arguments.whole("players", players, 1, MOST_PLAYERS)
        arguments.whole("players times rounds", players * rounds, 1, montecarlo.MOST_KEPT)
    cut = 1  # shuffle as soon as any card has been dealt
    if shoe.finite:
        cut = max(round(penetration * sum(shoe.counts)), 1)
    job = _Job(shoe, cut, rules, checked(chart), _tags(tags, shoe, cut), keep=players is not None)
    sizes = montecarlo.sizes(rounds, CHUNK, players or 1)
    parts = montecarlo.chunks(partial(_play, job), sizes, seed, workers, executor)
    bankrolls = np.zeros((players, rounds + 1)) if players else None
    return _runs(job, montecarlo.add_up(parts), bankrolls)


class _Job(NamedTuple):
    """All that a worker needs, on this machine or another."""

    shoe: Shoe
    cut: int  # shuffle once this many cards are dealt
    rules: Rules
    chart: Chart
    tags: Ints
    keep: bool  # every round's result, for the bankrolls

    @property
    def true_counts(self) -> range:
        return range(-TOP_COUNT, TOP_COUNT + 1) if len(self.tags) else range(1)


@dataclass(frozen=True)
class _Part:
    """What a worker sends back for one chunk, or the sum of several."""

    outcomes: Counter[float]
    tally: Tally
    squares: Floats
    winnings: Floats  # round by round, of the latest chunk alone

    def __add__(self, later: "_Part") -> "_Part":
        return _Part(
            outcomes=self.outcomes + later.outcomes,
            tally=self.tally + later.tally,
            squares=self.squares + later.squares,
            winnings=later.winnings,
        )


def _tags(tags: Iterable[int] | None, shoe: Shoe, cut: int) -> Ints:
    """The tags as an array, which is empty if nobody counts."""
    if tags is None:
        return np.empty(0, dtype=np.int64)
    tags = [arguments.whole("A tag", tag, -100, 100) for tag in arguments.several("tags", tags, 10)]
    if len(tags) != 10:
        raise ValueError(f"tags needs 10 numbers, for the ace to the 10, not {len(tags)}.")
    if not shoe.finite:
        raise ValueError("An infinite deck never changes, so there is nothing to count.")
    if cut <= SHORTEST_ROUND:
        raise ValueError(
            "With so little penetration the shoe is shuffled before every round, so the count "
            "would always be 0. Deal deeper into the shoe, as with a penetration of 0.75."
        )
    return np.array(tags, dtype=np.int64)


def _play(job: _Job, rounds: int, seed: montecarlo.Seed) -> _Part:
    """Play one chunk."""
    infinite = not job.shoe.finite
    # Spare positions follow the shoe, for a round that runs past its end. See `deal_rounds`.
    size = LONGEST_ROUND if infinite else sum(job.shoe.counts)
    cards = np.full(size + LONGEST_ROUND, 10, dtype=np.uint8)
    in_order = np.repeat(np.arange(1, 11), job.shoe.counts)
    cards[: len(in_order)] = in_order

    record = Record.blank(montecarlo.BATCHES, len(job.true_counts), rounds if job.keep else 0)
    house = House.of(job.rules)
    state = first_state(seed)
    plays = job.chart.plays
    used = deal_rounds(rounds, cards, infinite, job.cut, state, house, plays, job.tags, record)

    outcomes = Counter[float]()
    for slot in np.flatnonzero(record.times):
        outcomes[in_bets(record.results[slot], job.rules)] += int(record.times[slot])
    tally = Tally.of(record.batches[:used].reshape(used, -1))
    return _Part(outcomes, tally, record.squares, record.winnings)


def _runs(
    job: _Job, sums: Generator[_Part, None, None], bankrolls: Floats | None
) -> Generator[Run, None, None]:
    """Turn each sum so far into a `Run`."""
    rounds, winnings = columns(np.ones(len(job.true_counts)))
    swing = float(np.abs(payouts(job.rules)).max())
    with closing(sums):
        for so_far in sums:
            done = so_far.outcomes.total()
            estimate = so_far.tally.ratio(winnings, rounds, (-swing, swing))
            yield Run(
                rounds=done,
                mean=estimate.mean,
                std_error=estimate.std_error,
                estimate=estimate,
                outcomes=dict(sorted(so_far.outcomes.items())),
                bankrolls=None if bankrolls is None else _extend(bankrolls, so_far.winnings, done),
                true_counts=job.true_counts,
                squares=so_far.squares,
                tally=so_far.tally,
                swing=swing,
                clump=max(1, job.cut / CARDS_IN_TEN_ROUNDS),  # a tenth of a shoe's rounds
            )


def _extend(bankrolls: Floats, latest: Floats, done: int) -> Floats:
    """Add the latest rounds to their player's path. Returns the paths that are complete."""
    each = bankrolls.shape[1] - 1  # rounds for each player
    player, played = divmod(done - len(latest), each)
    path = bankrolls[player, played : played + len(latest) + 1]
    path[1:] = (path[0] + latest.cumsum()).round(6)  # so that even is exactly 0
    return bankrolls[: done // each]

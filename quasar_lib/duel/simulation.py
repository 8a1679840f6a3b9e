"""Many games of the duel, counted up."""

import math
from collections.abc import Generator
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from numpy.typing import NDArray

from .. import montecarlo
from .._support import arguments
from .._support.arrays import Floats
from .dealing import Setup, final_totals, lead
from .game import BUST, STANDING_TOTALS, Stakes, standing_total, weights

CHUNK = 25_000
MOST_GAMES = 10**10
MOST_MATCHES = 10_000
OUTCOMES = ("wins1", "wins2", "draws", "both_bust")
FINALS = range(min(STANDING_TOTALS), BUST + 1)
COLUMNS = ("games", *OUTCOMES, *FINALS)  # of a tally. A final total's column counts hands

# Player 1's wins, player 2's wins and draws in five runs of 100,000, from Alex's 2009 blog post.
POSTED_RUNS = (
    (40701, 40394, 18905),
    (40758, 40444, 18798),
    (40456, 40540, 19004),
    (40643, 40283, 19074),
    (40323, 40730, 18947),
)


@dataclass(frozen=True)
class Match:
    """How often each outcome came up in a simulation."""

    games: int
    wins1: int
    wins2: int
    draws: int  # includes both_bust
    both_bust: int
    tally: montecarlo.Tally = field(repr=False, compare=False)
    lowest_total: int = field(repr=False, compare=False)

    def share(self, outcome: str) -> montecarlo.Estimate:
        """The share of games that are "wins1", "wins2", "draws" or "both_bust"."""
        arguments.choice("outcome", outcome, OUTCOMES)
        return self.tally.ratio(_column(outcome), _column("games"), between=(0, 1))

    @property
    def finals(self) -> dict[int, montecarlo.Estimate]:
        """The share of hands that end on each total: 17, 18, ... 21 and BUST, as a rule."""
        hands = 2 * _column("games")
        return {
            total: self.tally.ratio(_column(total), hands, between=(0, 1))
            for total in range(self.lowest_total, BUST + 1)
        }

    def profit(self, stakes: Stakes) -> montecarlo.Estimate:
        """Player 1's profit per game, at those stakes."""
        winnings = np.zeros(len(COLUMNS))
        for outcome, amount in weights(stakes).items():
            winnings += amount * _column(outcome)
        amounts = (-1, stakes.win, stakes.tie, stakes.both_bust)
        return self.tally.ratio(winnings, _column("games"), between=(min(amounts), max(amounts)))


def simulate(
    games: int = 100_000,
    seed: int | None = None,
    locked_ace: bool = False,
    skip_last_card: bool = False,
    stand_on1: int = 17,
    stand_on2: int = 17,
    infinite: bool = False,
) -> Match:
    """Deal one deck to its end, refill it, and go on for that many games.

    `infinite=True` deals the infinite deck that the exact answers assume.

    >>> round(simulate(games=100_000, seed=1).share("draws").mean, 2)
    0.18
    """
    run = simulating(games, seed, locked_ace, skip_last_card, stand_on1, stand_on2, infinite)
    return montecarlo.finish(run, int(games), lambda so_far: so_far.games)


def simulating(
    games: int = 100_000,
    seed: int | None = None,
    locked_ace: bool = False,
    skip_last_card: bool = False,
    stand_on1: int = 17,
    stand_on2: int = 17,
    infinite: bool = False,
) -> Generator[Match, None, None]:
    """Like `simulate`, but yields the match so far after each chunk.

    >>> [match.games for match in simulating(60_000)]
    [25000, 50000, 60000]
    """
    games = arguments.whole("The number of games", games, 1, MOST_GAMES)
    setup = Setup(
        arguments.flag("locked_ace", locked_ace),
        arguments.flag("skip_last_card", skip_last_card),
        standing_total("stand_on1", stand_on1),
        standing_total("stand_on2", stand_on2),
        arguments.flag("infinite", infinite),
    )
    if setup.infinite and setup.skip_last_card:
        raise ValueError("An infinite deck has no last card to skip.")
    tallies = montecarlo.chunks(partial(_tally, setup), montecarlo.sizes(games, CHUNK), seed)
    return (_match(setup, so_far) for so_far in montecarlo.add_up(tallies))


def leads(games: int, seed: int | None = None, matches: int | None = None) -> NDArray[np.int32]:
    """Player 1's wins less player 2's, after each game of `simulate(games, seed)`.

    With `matches`, there is a row for each of that many separate matches.

    >>> leads(games=1000, seed=1, matches=20).shape
    (20, 1000)
    """
    rows = 1
    if matches is not None:
        rows = arguments.whole("The number of matches", matches, 1, MOST_MATCHES)
    games = arguments.whole("The number of games", games, 1, montecarlo.MOST_KEPT // rows)

    def play(size: int, seed: montecarlo.Seed) -> NDArray[np.int8]:
        totals1, totals2 = final_totals(Setup(), size, seed)
        return lead(totals1, totals2)

    sizes = montecarlo.sizes(games, CHUNK, rows)
    results = np.concatenate(list(montecarlo.chunks(play, sizes, seed)))
    paths = results.reshape(rows, games).cumsum(axis=1, dtype=np.int32)
    return paths[0] if matches is None else paths


def _tally(setup: Setup, games: int, seed: montecarlo.Seed) -> montecarlo.Tally:
    """Play one chunk, and count each of COLUMNS in each batch of its games."""
    totals1, totals2 = final_totals(setup, games, seed)
    results = lead(totals1, totals2)
    batch_starts = np.arange(0, games, math.ceil(games / montecarlo.BATCHES))

    def count(happened: NDArray[np.bool_]) -> NDArray[np.int32]:
        return np.add.reduceat(happened, batch_starts, dtype=np.int32)

    columns = [
        count(np.full(games, True)),
        count(results > 0),
        count(results < 0),
        count(results == 0),
        count((totals1 == BUST) & (totals2 == BUST)),
    ]
    for total in FINALS:
        columns.append(count(totals1 == total) + count(totals2 == total))
    return montecarlo.Tally.of(np.column_stack(columns))


def _match(setup: Setup, tally: montecarlo.Tally) -> Match:
    games, wins1, wins2, draws, both_bust, *_ = map(int, tally.sums)
    lowest_total = min(setup.stand_on1, setup.stand_on2)
    return Match(games, wins1, wins2, draws, both_bust, tally, lowest_total)


def _column(name: str | int) -> Floats:
    """Weights that pick one column of a tally: 1 for that column, and 0 for the others."""
    return np.eye(len(COLUMNS))[COLUMNS.index(name)]

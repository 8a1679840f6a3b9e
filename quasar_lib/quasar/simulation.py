"""Quasar played with real dice: the check on the exact answers."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from .. import montecarlo
from .._support import arguments
from .._support.arrays import Floats
from .._support.frozen import Frozen
from .game import STAY, Game
from .outcomes import payout_odds
from .solver import Strategy, checked_strategy

CHUNK_GAMES = 100_000
CHUNK_STEPS = 10_000_000  # so a chunk of long games holds fewer of them
MOST_STEPS = 2 * 10**10  # games, times the steps that one game may take


@dataclass(frozen=True)
class Run(Frozen):
    """What happened in a simulation."""

    games: int
    profit: montecarlo.Estimate  # per game
    payouts: dict[float, int]  # {payout: games}


def simulate(strategy: Strategy, games: int = 100_000, seed: int | None = None) -> Run:
    """Play that many games with random rolls. The same seed gives the same games.

    >>> from quasar_lib.quasar import solve
    >>> best = solve(Game())
    >>> profit = simulate(best, games=10_000, seed=1).profit
    >>> abs(profit.mean - best.expected_profit) < 4 * profit.std_error
    True
    """
    game = checked_strategy(strategy).game
    games = arguments.whole("The number of games", games, 1, MOST_STEPS // _most_steps(game))
    payouts = [float(payout) for payout in payout_odds(strategy)]  # in rising order
    times_paid = np.zeros(len(payouts), dtype=int)

    def play_chunk(size: int, seed: montecarlo.Seed) -> montecarlo.Tally:
        paid = _play(strategy, size, seed)
        np.add.at(times_paid, np.searchsorted(payouts, paid), 1)
        return montecarlo.batches(paid - game.fee)

    tallies = montecarlo.chunks(play_chunk, montecarlo.sizes(games, _chunk(game)), seed)
    tally = montecarlo.finish(montecarlo.add_up(tallies), games, lambda _: times_paid.sum())
    worst_and_best = (payouts[0] - game.fee, payouts[-1] - game.fee)
    profit = tally.ratio(top=[0, 1], bottom=[1, 0], between=worst_and_best)
    seen = {payout: int(times) for payout, times in zip(payouts, times_paid) if times > 0}
    return Run(games, profit, seen)


def bankrolls(strategy: Strategy, players: int, games: int, seed: int | None = None) -> Floats:
    """A row for each player: the profit so far, after 0, 1, 2, ... games.

    >>> from quasar_lib.quasar import solve
    >>> bankrolls(solve(Game()), players=3, games=10, seed=1).shape
    (3, 11)
    """
    game = checked_strategy(strategy).game
    most = min(montecarlo.MOST_KEPT, MOST_STEPS // _most_steps(game))
    players = arguments.whole("The number of players", players, 1, most)
    name = f"For {players:,} players, the number of games"
    games = arguments.whole(name, games, 1, most // players)
    sizes = montecarlo.sizes(players * games, _chunk(game))
    paid = np.concatenate(list(montecarlo.chunks(partial(_play, strategy), sizes, seed)))
    paths = np.zeros((players, games + 1))
    paths[:, 1:] = (paid.reshape(players, games) - game.fee).cumsum(axis=1)
    return paths.round(8)  # so that breaking even is exactly 0


def _most_steps(game: Game) -> int:
    """The longest game takes the smallest roll every time."""
    smallest_roll = min(min(rolls) for rolls in game.moves.values())
    return 1 + game.target // smallest_roll


def _chunk(game: Game) -> int:
    return min(CHUNK_GAMES, CHUNK_STEPS // _most_steps(game))


def _play(strategy: Strategy, games: int, seed: montecarlo.Seed) -> Floats:
    """The payouts of many games, all rolled side by side."""
    game = strategy.game
    rng = np.random.default_rng(seed)

    # A row of faces for each action. Staying is a die with no sides.
    dice = {STAY: (), **game.moves}
    sides = np.array([len(rolls) for rolls in dice.values()])
    faces = np.zeros((len(dice), sides.max()), dtype=int)
    for row, rolls in enumerate(dice.values()):
        faces[row, : len(rolls)] = rolls
    row_of = {action: row for row, action in enumerate(dice)}
    die_at = np.array([row_of[action] for action in strategy.action] + [row_of[STAY]])  # by score

    scores = rng.choice(game.starts, games)
    rolling = np.flatnonzero(die_at[scores] != row_of[STAY])  # the games that are not over
    while len(rolling) > 0:
        die = die_at[scores[rolling]]
        rolled = faces[die, rng.integers(sides[die])]
        landed = np.minimum(scores[rolling] + rolled, game.bust)
        scores[rolling] = landed
        rolling = rolling[die_at[landed] != row_of[STAY]]

    payout_at = np.array([game.payouts.get(score, 0) for score in range(game.bust + 1)], float)
    return payout_at[scores]

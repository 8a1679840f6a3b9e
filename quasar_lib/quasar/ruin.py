"""Gambler's ruin: play one strategy until you reach a goal, or cannot pay the fee.

Picture a crowd who all start with the same bankroll. Let the chances flow forward a game at a
time, as in `outcomes`. After each game, count and remove those who have reached the goal or gone
broke. Stop when too few are left to change the answer.

That works for any fee. But with small stakes, play can go round the same few bankrolls for millions
of games. Then we hand those bankrolls to `equations`, which playing for a goal needs anyway.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from .._support.arrays import Floats
from . import equations, money
from .outcomes import Gains, one_game
from .solver import Strategy

MOST_LISTED = 1_000_000  # different bankrolls in the crowd, at one time
MOST_WORK = 2 * 10**10  # multiplications
PYTHON_STEP = 10_000  # one turn of a loop of numpy calls takes as long as this many of them
LAST_DIGIT = 1e-14  # a share of the answer that is too small to change it
SHRINKING = 30  # a crowd that has shrunk by exp(-30) is about that small
NOBODY = 1e-300  # about the smallest chance that a float holds

Odds = dict[Fraction, float]  # {profit: chance} for one game


@dataclass(frozen=True)
class Quest:
    """How a quest for a goal turns out."""

    chance: float  # of reaching the goal before going broke
    games: float  # expected, until one or the other happens
    games_if_won: float | None  # expected, among the players who reach the goal


def quest(strategy: Strategy, bankroll: float, goal: float = 1000) -> Quest:
    """Play until you are `goal` credits ahead, or cannot pay the fee.

    >>> from quasar_lib.quasar import Game, solve
    >>> round(quest(solve(Game()), bankroll=200, goal=1000).chance, 4)
    0.4964
    """
    odds = one_game(strategy)
    limits = money.Limits.of(strategy.game, bankroll, goal)
    if limits.goal == 0:
        return Quest(1.0, 0.0, 0.0)
    if limits.lowest > 0:  # the bankroll cannot pay for one game
        return Quest(0.0, 0.0, None)
    if set(odds) == {0}:
        raise ValueError("Every game pays back exactly its fee, so the bankroll never moves.")

    ladder = money.Ladder(limits, odds)
    crowd = _Crowd(odds, limits)
    following = crowd.work(longest_play(odds, limits))
    solving = work_of_equations(odds, ladder)
    if min(following, solving) > MOST_WORK:
        raise ValueError(
            "That makes too many different bankrolls. "
            "Try a smaller bankroll or goal, or a rounder fee and payouts."
        )
    if solving < following:
        return _by_equations(odds, ladder)
    return crowd.follow()


class _Crowd:
    """After n games everybody has paid n fees, so players differ only by their payouts.

    That keeps the list of bankrolls short, however odd the fee is.
    """

    def __init__(self, odds: Odds, limits: money.Limits) -> None:
        self.limits = limits
        # A profit that ends play at once, from any bankroll, needs no entry in the list.
        self.wins_at_once = sum(odds[profit] for profit in odds if profit >= limits.width)
        self.gains = Gains({profit: odds[profit] for profit in odds if abs(profit) < limits.width})

    def work(self, games: int) -> float:
        """Roughly, the multiplications that following takes. Infinite, if the list does not fit."""
        spread = games * self.gains.most  # from the unluckiest player to the luckiest
        bankrolls = min(spread, self.limits.width // self.gains.coin)
        if bankrolls > MOST_LISTED:
            return math.inf
        return games * (bankrolls * len(self.gains.odds) + PYTHON_STEP)

    def follow(self) -> Quest:
        # In whole numbers of one tiny unit, so that landing exactly on a limit is never misjudged.
        amounts = [self.limits.lowest, self.limits.goal, self.gains.worst, self.gains.coin]
        unit = money.coin_for(amounts)
        lowest, goal, worst, coin = (int(amount / unit) for amount in amounts)

        # playing[i] is the chance of still playing, with a profit so far of poorest + i * coin.
        playing = np.ones(1)
        poorest = 0
        still_playing = 1.0
        games = 0
        chance = expected_games = winners_games = 0.0
        while still_playing > max(LAST_DIGIT * chance, NOBODY):
            games += 1
            expected_games += still_playing  # each of them plays this game
            after = self.gains.after_a_game(playing)
            poorest += worst

            first_solvent = _coins_to_reach(lowest - poorest, coin)
            first_winner = _coins_to_reach(goal - poorest, coin)
            won = float(after[first_winner:].sum()) + still_playing * self.wins_at_once
            chance += won
            winners_games += games * won

            playing = _without_empty_end(after[first_solvent:first_winner])
            poorest += first_solvent * coin
            still_playing = float(playing.sum())
        return _result(chance, expected_games, winners_games)


def _without_empty_end(playing: Floats) -> Floats:
    """In a losing game with a distant goal, this keeps the list from growing without end."""
    if len(playing) == 0 or playing[-1] > NOBODY:
        return playing
    richest = np.flatnonzero(playing > NOBODY).max(initial=-1)
    return playing[: richest + 1]


def _coins_to_reach(amount: int, coin: int) -> int:
    """The fewest coins that make at least this amount."""
    return max((amount + coin - 1) // coin, 0)


def work_of_equations(profits: Iterable[Fraction], ladder: money.Ladder) -> float:
    """Roughly, the multiplications that they take. Infinite, if they do not fit."""
    jumps = [ladder.jump(profit) for profit in profits]
    if not equations.fit(ladder.size, jumps):
        return math.inf
    down, up = equations.longest_jumps(ladder.size, jumps)
    return ladder.size * (down * up + PYTHON_STEP)


def _by_equations(odds: Odds, ladder: money.Ladder) -> Quest:
    jump_odds: dict[int, Floats] = defaultdict(lambda: np.zeros(ladder.size))
    for profit, chance in odds.items():
        jump_odds[ladder.jump(profit)] += chance
    system = equations.Equations(jump_odds, ladder.size)
    chances = system.solve(reward=system.wins_at_once)
    games = system.solve(reward=np.ones(ladder.size))
    winners_games = system.solve(reward=chances)  # a game counts if its player goes on to win
    return _result(chances[ladder.start], games[ladder.start], winners_games[ladder.start])


def _result(chance: float, games: float, winners_games: float) -> Quest:
    if chance == 0:
        return Quest(0.0, float(games), None)
    return Quest(min(float(chance), 1.0), float(games), float(winners_games / chance))


def longest_play(odds: Odds, limits: money.Limits) -> int:
    """Roughly, the games until the crowd has shrunk by exp(-SHRINKING).

    They stop by wandering to either end, or by drifting to one, whichever is sooner.
    """
    # Distances are shares of the whole way from going broke to the goal.
    steps = np.clip([float(profit / limits.width) for profit in odds], -1, 1)
    chances = np.array(list(odds.values()))
    drift = float(chances @ steps)
    variance = float(chances @ (steps - drift) ** 2)

    wandering = drifting = math.inf
    if variance > 0:  # in each game, a wandering crowd shrinks by exp(-pi**2 / 2 * variance)
        wandering = SHRINKING / (5 * variance)  # 5 is about pi**2 / 2
    if drift != 0:
        end = limits.goal if drift > 0 else limits.lowest
        typical = float(end / limits.width) / drift
        extra_for_the_unluckiest = 2 * SHRINKING * variance / drift / drift
        drifting = typical + extra_for_the_unluckiest
    return math.ceil(min(wandering, drifting, MOST_WORK))

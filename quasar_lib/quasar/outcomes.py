"""Beyond the average: the exact chances of each payout, and of each total after many games.

The solver pulls values backward, from the target down. Here chances flow forward: from the starts
to the scores where a game ends, and then from the totals after one game to those after the next.
"""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from .._support import arguments, long_sums
from .._support.arrays import Floats, Ints
from . import money
from .game import STAY
from .solver import Strategy, checked_strategy

MOST_TOTALS = 10_000_000  # different totals after a number of games
MOST_IN_A_TABLE = 50_000_000  # the same, added up over a list of numbers of games
MOST_ADDITIONS = 2 * 10**9  # about a second of adding games one by one
FEW_ADDITIONS = 200  # to each total. So few are quicker than the short cut, however many totals
SHORT_GAINS = 10  # coins. numpy convolves quickly only with a short list
ROUNDING = 1e-12  # a sum that misses by less than this share of itself has not missed


def endings(strategy: Strategy) -> dict[int, float]:
    """The chance of finishing on each score. `game.bust` stands for every bust."""
    game = checked_strategy(strategy).game
    chance_at = [0.0] * (game.bust + 1)
    for start in game.starts:
        chance_at[start] += 1 / len(game.starts)
    for score in game.scores:
        action = strategy.action[score]
        if action != STAY:  # whoever is on this score moves on, an equal share by each face
            per_face = chance_at[score] / len(game.moves[action])
            chance_at[score] = 0
            for roll, count in game.dice[action].items():
                chance_at[min(score + roll, game.bust)] += per_face * count
    return {score: chance for score, chance in enumerate(chance_at) if chance > 0}


def payout_odds(strategy: Strategy) -> dict[float, float]:
    """{payout: chance} for one game. A bust pays 0.

    >>> from quasar_lib.quasar import Game, solve
    >>> round(payout_odds(solve(Game()))[0], 4)
    0.1721
    """
    odds: dict[float, float] = defaultdict(float)
    for score, chance in endings(strategy).items():
        odds[strategy.game.payout(score)] += chance
    return dict(sorted(odds.items()))


def marginal_costs(strategy: Strategy) -> dict[int, float]:
    """What one more credit on each payout costs the house per game, while play stays the same.

    That is simply the chance of ending on its score.

    >>> from quasar_lib.quasar import Game, solve
    >>> round(marginal_costs(solve(Game()))[17], 3)
    0.182
    """
    chances = endings(strategy)
    return {score: chances.get(score, 0.0) for score in strategy.game.payouts}


def one_game(strategy: Strategy) -> dict[Fraction, float]:
    """{profit: chance} for one game. The profits are exact, so that sums of them are too."""
    payouts = payout_odds(strategy)
    odds: dict[Fraction, float] = defaultdict(float)
    for payout, profit in money.profits(strategy.game, payouts).items():
        odds[profit] += payouts[payout]
    return odds


def profit_odds(strategy: Strategy, games: int) -> tuple[Floats, Floats]:
    """Every total profit after that many games, in rising order, and the chance of each.

    >>> from quasar_lib.quasar import Game, solve
    >>> toss = solve(Game({1: 2}, {"toss": [1, 2]}, target=1, fee=1, starts=[0]))
    >>> profit_odds(toss, games=2)
    (array([-2.,  0.,  2.]), array([0.25, 0.5 , 0.25]))
    """
    totals = _Totals(strategy)
    totals.play_until(arguments.whole("The number of games", games, 1, MOST_TOTALS))
    return totals.profits(), totals.chances


def chance_behind(strategy: Strategy, games: int) -> float:
    """The chance of having less than you came with, after that many games.

    >>> from quasar_lib.quasar import Game, solve
    >>> best = solve(Game())
    >>> f"{chance_behind(best, games=1):.4f}", f"{chance_behind(best, games=1000):.4e}"
    ('0.1721', '5.4501e-22')
    """
    profits, chances = profit_odds(strategy, games)
    behind = chances[profits < 0].sum()
    return min(float(behind), 1.0)  # rounding can take a sum just above 1


def profit_percentiles(
    strategy: Strategy, games: Iterable[int], shares: Iterable[float] = (0.05, 0.5, 0.95)
) -> dict[float, dict[int, float]]:
    """{share: {games: profit}}: the lowest total that this share of players end at or below.

    >>> from quasar_lib.quasar import Game, solve
    >>> profit_percentiles(solve(Game()), games=[0, 1], shares=[0.05, 0.5])
    {0.05: {0: 0.0, 1: -200.0}, 0.5: {0: 0.0, 1: 50.0}}
    """
    totals = _Totals(strategy)
    shares = [_checked_share(share) for share in arguments.several("shares", shares, 100)]
    games = arguments.several("games", games, 1000)
    games = [arguments.whole("The number of games", played, 0, MOST_TOTALS) for played in games]
    if sum(map(totals.count, set(games))) > MOST_IN_A_TABLE:
        raise ValueError("That is too much to work out. Ask for fewer games, or a shorter list.")
    smallest = min((min(share, 1 - share) for share in shares), default=1)
    table = {share: dict.fromkeys(games, 0.0) for share in shares}
    for played in sorted(games):
        totals.play_until(played, smallest)
        profits = totals.profits()
        for share, index in zip(shares, _indices_of(shares, totals.chances)):
            table[share][played] = float(profits[index])
    return table


class Gains:
    """One game's profits, counted in coins above the worst profit.

    With profits of -200, 50 and 200, a coin is 50 and a game gains 0, 5 or 8 coins.
    """

    def __init__(self, odds: dict[Fraction, float]) -> None:
        self.worst = min(odds, default=Fraction(0))
        self.coin = money.coin_for(profit - self.worst for profit in odds)
        self.odds: dict[int, float] = {}  # {coins gained: chance}
        for profit, chance in odds.items():
            coins = (profit - self.worst) / self.coin
            self.odds[int(coins)] = chance
        self.most = max(self.odds, default=0)

    def after_a_game(self, before: Floats) -> Floats:
        """`before[k]` is the chance of holding k coins. Each gain moves its share of those up."""
        if self.most <= SHORT_GAINS:  # the same sums as below, in one call
            return np.convolve(before, [self.odds.get(gain, 0) for gain in range(self.most + 1)])
        after = np.zeros(len(before) + self.most)
        held = np.flatnonzero(before > 0)
        if len(held) < len(before) / 10:  # an odd prize, such as 133.33, leaves most amounts unheld
            for gain, chance in self.odds.items():
                after[gain + held] += chance * before[held]
            return after
        for gain, chance in self.odds.items():
            after[gain : gain + len(before)] += chance * before
        return after


class _Totals:
    """After some games, `chances[k]` is the chance of having gained k coins in all."""

    def __init__(self, strategy: Strategy) -> None:
        self.gains = Gains(one_game(strategy))
        self.games = 0
        self.chances = np.ones(1)  # before the first game, everybody has gained 0

    def count(self, games: int) -> int:
        """How many different totals that many games make. Too many are refused."""
        totals = games * self.gains.most + 1
        if totals > MOST_TOTALS:
            raise ValueError(
                f"That makes over {arguments.in_words(MOST_TOTALS)} different totals. "
                "Try fewer games or rounder payouts."
            )
        return totals

    def play_until(self, games: int, smallest: float = long_sums.SMALLEST) -> None:
        totals = self.count(games)
        results = len(self.gains.odds)
        is_short_run = games * results * totals <= MOST_ADDITIONS
        is_short_step = (games - self.games) * results <= FEW_ADDITIONS
        if totals == 1:
            pass  # every game has the same result, so the one total stays certain
        elif is_short_run or is_short_step:
            for _ in range(games - self.games):
                self.chances = self.gains.after_a_game(self.chances)
        else:  # the same chances, by a short cut
            self.chances = long_sums.chances(self.gains.odds, games, smallest)
        self.games = games

    def profits(self) -> Floats:
        """The total profit, in credits, that each of the chances stands for."""
        worst_total = self.games * self.gains.worst  # of a player who has gained no coins
        coins_ahead = np.arange(len(self.chances)) + float(worst_total / self.gains.coin)
        return coins_ahead * float(self.gains.coin)


def _indices_of(shares: list[float], chances: Floats) -> Ints:
    """For each share, the first index at which the chances add up to it."""
    below = np.array(shares)
    from_the_bottom = np.searchsorted(chances.cumsum(), below * (1 - ROUNDING))
    # Floats cannot tell 1 - 1e-20 from 1, but can tell 1e-20 from 0. So for a share such as 0.95,
    # count the totals at the top that hold no more than the other 0.05, and step down past them.
    totals_above = np.searchsorted(chances[::-1].cumsum(), (1 - below) * (1 + ROUNDING))
    return np.where(below <= 0.5, from_the_bottom, len(chances) - 1 - totals_above)


def _checked_share(share: float) -> float:
    share = arguments.number("A share", share, 0, 1)
    if share in (0, 1):
        raise ValueError(f"A share must be above 0 and below 1, such as 0.05, not {share}.")
    return share

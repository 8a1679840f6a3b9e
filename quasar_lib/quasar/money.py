"""Credits as exact fractions, so that we can list every amount that a player may come to hold."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction

from .._support import arguments
from .game import MOST_CREDITS, Game

NEARLY_ALL = 1 - Fraction(1, 10**13)


def meant(amount: float) -> Fraction:
    """The simple fraction that a float stands for, without the noise in its last digits.

    >>> meant(50 * 1.1), meant(100 / 3)
    (Fraction(55, 1), Fraction(100, 3))
    """
    largest_denominator = 1
    while True:
        simple = Fraction(amount).limit_denominator(largest_denominator)
        if math.isclose(simple, amount, rel_tol=1e-14, abs_tol=1e-13):
            return simple
        largest_denominator *= 10


def profits(game: Game, payouts: Collection[float]) -> dict[float, Fraction]:
    """{payout: exactly that payout, less the fee}."""
    # Measured in the smallest prize, the others stay simple even if all were multiplied by pi.
    prizes = [abs(payout) for payout in payouts if abs(payout) > 1e-9]
    unit = meant(min(prizes, default=1))
    fee = meant(game.fee / unit) * unit
    return {payout: meant(payout / unit) * unit - fee for payout in payouts}


def coin_for(amounts: Iterable[Fraction]) -> Fraction:
    """The largest coin in which all these amounts can be paid. If all are 0, it is 1.

    >>> coin_for([Fraction(-200), Fraction(50), Fraction(125, 2)])
    Fraction(25, 2)
    """
    amounts = list(amounts)
    numerator = math.gcd(*[amount.numerator for amount in amounts])
    denominator = math.lcm(*[amount.denominator for amount in amounts])
    return Fraction(numerator or 1, denominator)


@dataclass(frozen=True)
class Limits:
    """Play goes on while the profit so far is `lowest` or more, and less than `goal`."""

    lowest: Fraction
    goal: Fraction

    @staticmethod
    def of(game: Game, bankroll: float, goal: float) -> "Limits":
        """For a player who comes with that bankroll, and wants to gain that goal."""
        bankroll = arguments.number("The bankroll", bankroll, 0, MOST_CREDITS)
        goal = arguments.number("The goal", goal, 0, MOST_CREDITS)
        # A player who is short by a rounding error can still pay, and has still reached the goal.
        lowest = Fraction(game.fee) - Fraction(bankroll) / NEARLY_ALL
        return Limits(lowest, Fraction(goal) * NEARLY_ALL)

    @property
    def width(self) -> Fraction:
        """A profit or a loss of this size ends play at once, from any bankroll."""
        return self.goal - self.lowest


class Ladder:
    """The bankrolls at which play goes on, as rungs one coin apart. Rung 0 is the poorest."""

    def __init__(self, limits: Limits, profits: Iterable[Fraction]) -> None:
        self.width = limits.width
        small = [profit for profit in profits if 0 < abs(profit) < self.width]
        self.coin = coin_for(small or [self.width])
        self.start = math.floor(-limits.lowest / self.coin)  # the rung that the player begins on
        self.size = self.start + math.ceil(limits.goal / self.coin)

    def jump(self, profit: Fraction) -> int:
        """The rungs that one game's profit climbs. A loss gives a negative number."""
        if profit >= self.width:
            return self.size
        if profit <= -self.width:
            return -self.size
        return int(profit / self.coin)

    def bankrolls(self, first: float) -> list[float]:
        """The credits on each rung, for a player who comes with `first`."""
        poorest = meant(first) - self.start * self.coin
        # Whole numbers over one denominator are as exact as Fractions, and far quicker.
        denominator = math.lcm(poorest.denominator, self.coin.denominator)
        bottom = int(poorest * denominator)
        step = int(self.coin * denominator)
        amounts: list[float] = []
        for numerator in range(bottom, bottom + self.size * step, step):
            if numerator % denominator == 0:
                amounts.append(numerator // denominator)
            else:
                amounts.append(numerator / denominator)
        amounts[self.start] = first
        return amounts

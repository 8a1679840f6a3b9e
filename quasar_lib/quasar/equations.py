"""Solving one equation for each bankroll, when a bankroll can come round again.

    value(bankroll) = reward(bankroll) + the average of value(the bankroll after one game)

This is Gaussian elimination, told as a story. Take the poorest bankroll out of the game, and send
whoever would have landed there straight on to where they would have gone next. Do the same with
the next poorest, and so on. The richest then depends on no other, and we fill in values downward.
Nothing is ever subtracted, so the smallest chance keeps its digits.
"""

from collections.abc import Iterable

import numpy as np

from .._support.arrays import Floats

MOST_BANKROLLS = 300_000
MOST_STORED = 20_000_000  # numbers


def fit(size: int, jumps: Iterable[int]) -> bool:
    """Is there memory enough for the equations of this many bankrolls?"""
    down, up = longest_jumps(size, jumps)
    return size <= MOST_BANKROLLS and size * (down + up) <= MOST_STORED


def longest_jumps(size: int, jumps: Iterable[int]) -> tuple[int, int]:
    """Down and up, among those that do not always end play. Each is at least 1."""
    inside = [jump for jump in jumps if abs(jump) < size]
    down = max([1, *(-jump for jump in inside)])
    up = max([1, *inside])
    return down, up


class Equations:
    """`odds[jump][i]` is the chance of that jump from bankroll i. Off either end, play stops.

    A fair coin, with three bankrolls. How many games does play last, from each?

    >>> half = np.full(3, 0.5)
    >>> Equations({-1: half, +1: half}, size=3).solve(reward=np.ones(3)).round(9)
    array([3., 4., 3.])
    """

    def __init__(self, odds: dict[int, Floats], size: int) -> None:
        self.size = size
        self.down, self.up = longest_jumps(size, odds)
        rows = size + self.down + 1  # with empty rows at the end, so that no slice is cut short
        # Most bankrolls are out of one game's reach, so we store a row by jump, not by landing.
        self.band = np.zeros((rows, self.down + 1 + self.up))
        self.stops = np.zeros(rows)  # the chance of going off either end
        self.wins_at_once = np.zeros(size)  # the chance of going off the top
        for jump, chances in odds.items():
            lands = np.arange(size) + jump
            goes_on = (lands >= 0) & (lands < size)
            self.stops[:size] += np.where(goes_on, 0, chances)
            self.wins_at_once += np.where(lands >= size, chances, 0)
            if goes_on.any():
                self.band[:size, self.down + jump] = np.where(goes_on, chances, 0)
        self.leaves = np.zeros(size)  # the chance of going on to a richer bankroll, or stopping
        for bankroll in range(size):
            self._take_out(bankroll)

    def _corner(self, i: int) -> Floats:
        """A view of the band by landing: [a, b] is the chance of going from i + a to i + b."""
        # Each row of the band starts one bankroll later. Rows that are one shorter undo that.
        width = self.down + self.up
        first = i * (width + 1) + self.down
        rows = self.band.ravel()[first : first + (self.down + 1) * width].reshape(-1, width)
        return rows[:, : self.up + 1]

    def _take_out(self, i: int) -> None:
        corner = self._corner(i)
        arriving = corner[1:, 0]
        onward = corner[0, 1:]
        if self.stops[i] == 0 and not onward.any():
            self.stops[i] = 1  # play goes round in a circle forever, which is as bad as stopping
        self.leaves[i] = self.stops[i] + onward.sum()
        corner[1:, 1:] += arriving[:, None] * (onward / self.leaves[i])
        self.stops[i + 1 : i + 1 + self.down] += arriving * (self.stops[i] / self.leaves[i])

    def solve(self, reward: Floats) -> Floats:
        """From each bankroll, the expected sum of the rewards until play stops."""
        value = np.concatenate([reward, np.zeros(self.down + self.up)])
        for i in range(self.size):  # whoever was sent straight on collects the skipped reward
            arriving = self._corner(i)[1:, 0]
            value[i + 1 : i + 1 + self.down] += arriving * (value[i] / self.leaves[i])
        for i in reversed(range(self.size)):
            onward = self.band[i, self.down + 1 :]
            value[i] = (value[i] + onward @ value[i + 1 : i + 1 + self.up]) / self.leaves[i]
        return value[: self.size]

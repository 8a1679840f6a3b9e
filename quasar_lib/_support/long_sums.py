"""The chance of each total of very many independent gains, without adding them one by one.

The Fourier transform turns adding games into raising to a power. But its rounding errors are about
1e-16 of the *largest* chance, and they drown the small ones. So we tilt the odds: multiply the
chance of each gain by exp(slope * gain), which makes some far-off total the typical one. The
transform finds the totals near that one well, and dividing the tilt out again loses no digits. A
row of tilts, out to either side, covers every total whose chance a float can hold.

One thing no tilt can reach: a total in a deep trough, such as the gap between "no jackpot" and
"one jackpot". There a chance below 1e-15 * games of the peaks around it comes out as 0.
"""

import math
from collections.abc import Iterator

import numpy as np

from .arrays import Floats, Ints

SMALLEST = 5e-324  # anything less is 0, as a float
LONGEST_MOVE = 5  # standard deviations, from one tilt's typical total to the next


def chances(gains: dict[int, float], games: int, smallest: float = SMALLEST) -> Floats:
    """By total, from 0 up. `gains` is {gain: chance} for one game, and its lowest gain is 0.

    A tail that holds far less than the `smallest` chance is left out.

    >>> f"{chances({0: 0.5, 1: 0.5}, games=1000)[0]:.6e}", f"{0.5**1000:.6e}"
    ('9.332636e-302', '9.332636e-302')
    """
    result = np.zeros(games * max(gains) + 1)
    least_factor = np.full(len(result), np.inf)
    for tilt in _tilts(gains, games, math.log(smallest)):
        totals, tilted = tilt.transform()
        # Untilting multiplies the error too, so each total takes the tilt that multiplies least.
        log_factor = tilt.log_factor(totals)
        better = log_factor < np.minimum(least_factor[totals], 1)
        result[totals[better]] = tilted[better] * np.exp(log_factor[better])
        least_factor[totals[better]] = log_factor[better]
    return result


class _Tilt:
    """One game's odds, tilted by a slope, and what they make of the total of many games."""

    def __init__(self, gains: dict[int, float], games: int, slope: float) -> None:
        self.games = games
        self.slope = slope
        self.gains = np.array(list(gains))
        logs = np.log(list(gains.values())) + slope * self.gains
        self.log_sum = float(np.logaddexp.reduce(logs))
        self.odds = np.exp(logs - self.log_sum)
        mean = float(self.odds @ self.gains)
        self.typical = games * mean
        self.spread = math.sqrt(games * float(self.odds @ (self.gains - mean) ** 2))

    def log_factor(self, totals: Ints | float) -> Floats:
        """A total's true chance is its tilted chance times exp of this."""
        return self.games * self.log_sum - self.slope * np.asarray(totals)

    def transform(self) -> tuple[Ints, Floats]:
        """The totals that are near the typical one, and their tilted chances."""
        most = int(self.gains.max())
        reach = 10 * self.spread + 30 * most  # under 1e-19 lies beyond, by Bernstein's inequality
        first = max(int(self.typical - reach), 0)
        last = min(int(self.typical + reach), self.games * most)
        length = 2 ** math.ceil(math.log2(last - first + 1))
        one = np.bincount(self.gains, weights=self.odds)
        wrapped = np.fft.irfft(np.fft.rfft(one, length) ** self.games, length)
        totals = np.arange(first, last + 1)
        tilted = wrapped[totals % length]  # the transform counts round and round, as a clock does
        noise = 1e-15 * self.games * tilted.max()
        return totals, np.where(tilted > noise, tilted, 0)


def _tilts(gains: dict[int, float], games: int, log_of_smallest: float) -> Iterator[_Tilt]:
    """No tilt, then ever steeper ones toward the lowest total, and then toward the highest."""
    level = _Tilt(gains, games, 0)
    yield level
    for direction, end in [(-1, 0), (+1, games * max(gains))]:
        tilt = level
        while abs(end - tilt.typical) > 0.5 and tilt.log_factor(tilt.typical) > log_of_smallest:
            tilt = _next_tilt(tilt, direction, gains)
            yield tilt


def _next_tilt(last: _Tilt, direction: int, gains: dict[int, float]) -> _Tilt:
    """A steeper tilt, but near enough to the last that no total falls between the two."""
    step = 100.0
    while True:
        tilt = _Tilt(gains, last.games, last.slope + direction * step)
        # For a bell curve, this is how many standard deviations the typical total has moved.
        moved = math.sqrt(step * abs(tilt.typical - last.typical))
        if moved <= LONGEST_MOVE:
            return tilt
        step *= 0.8

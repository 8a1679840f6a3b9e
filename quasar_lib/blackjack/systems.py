"""A betting system: bets that depend on earlier results, never on the cards."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._support import arguments
from .._support.arrays import Floats

HIGHEST_LIMIT = 10**9
MOST_DOUBLINGS = 30  # enough to pass that limit


def martingale(bankrolls: Floats, limit: float) -> Floats:
    """The same players and cards, but each doubles the bet after a loss, up to the table limit.

    A win goes back to one unit, and a push leaves the bet as it is.

    >>> martingale(np.array([[0, -1, -2, -1]]), limit=100).tolist()
    [[0.0, -1.0, -3.0, 1.0]]
    """
    limit = arguments.number("limit", limit, 1, HIGHEST_LIMIT)
    paths = np.asarray(bankrolls if isinstance(bankrolls, np.ndarray | list) else [], dtype=float)
    if paths.ndim != 2 or paths.size == 0 or not np.isfinite(paths).all():
        raise TypeError(
            "bankrolls must be a table of numbers, such as simulate(..., players=4).bankrolls."
        )
    results = np.diff(paths).round(9)
    winnings = martingale_bets(results, limit) * results
    return _from_zero(winnings.cumsum(axis=1))


def martingale_bets(results: Floats, limit: float) -> Floats:
    """The bet on each round, given each round's result per unit. A row is a player."""
    losses = (results < 0).cumsum(axis=1, dtype=np.int32)  # in all, after each round
    losses_at_last_win = np.maximum.accumulate(np.where(results > 0, losses, 0), axis=1)
    streak = losses - losses_at_last_win
    streak_before = _from_zero(streak)[:, :-1]
    bet_after = np.minimum(2.0 ** np.arange(MOST_DOUBLINGS + 1), limit)  # [losses in a row]
    return bet_after[np.minimum(streak_before, MOST_DOUBLINGS)]


def _from_zero(table: NDArray[Any]) -> NDArray[Any]:
    """The table with a 0 at the start of each row."""
    return np.insert(table, 0, 0, axis=1)

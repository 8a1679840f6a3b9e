"""A betting system: bets that depend on earlier results, never on the cards."""

import numpy as np
from numpy.typing import NDArray


def martingale_bets(results: NDArray[np.float64], limit: float) -> NDArray[np.float64]:
    """The bet on each round, given each round's result per unit. A row is a player."""
    bets = np.ones(results.shape[::-1])
    for played, result in enumerate(results.T[:-1]):
        bet = bets[played]
        bets[played + 1] = np.where(result > 0, 1, np.minimum(bet + bet * (result < 0), limit))
    return bets.T

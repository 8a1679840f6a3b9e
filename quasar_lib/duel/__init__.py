"""Dealer against dealer: two players who both follow the house's rule, from one real deck."""

from .exact import BUST, chances, final_odds
from .game import Game, deal, watch
from .simulation import POSTED_RUNS, Match, leads, simulate

__all__ = [
    "BUST",
    "POSTED_RUNS",
    "Game",
    "Match",
    "chances",
    "deal",
    "final_odds",
    "leads",
    "simulate",
    "watch",
]

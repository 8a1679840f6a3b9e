"""Quasar: roll toward a target, and cash out before you pass it."""

from .game import HIGH_STAKES, LOW_STAKES, STAY, Game
from .homework import answer_key, homework
from .outcomes import (
    Quest,
    chance_behind,
    marginal_costs,
    payout_odds,
    profit_odds,
    quest,
)
from .simulation import Run, bankrolls, simulate
from .solver import Strategy, evaluate, solve
from .table import Table

__all__ = [
    "HIGH_STAKES",
    "LOW_STAKES",
    "STAY",
    "Game",
    "Quest",
    "Run",
    "Strategy",
    "Table",
    "answer_key",
    "bankrolls",
    "chance_behind",
    "evaluate",
    "homework",
    "marginal_costs",
    "payout_odds",
    "profit_odds",
    "quest",
    "simulate",
    "solve",
]

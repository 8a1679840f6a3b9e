"""Results in, pictures out. End a cell with one to show it.

Curves and bars are matplotlib figures. Grids of numbers are HTML, which paints far faster.
"""

from importlib import import_module
from typing import Any

from .general import bars, lines, waterfall
from .markup import heat_map

__all__ = ["bars", "chart_table", "heat_map", "lines", "save_card", "waterfall"]


def __getattr__(name: str) -> Any:
    # These two need blackjack, and so numba, which the Quasar lessons can do without.
    if name in ("chart_table", "save_card"):
        return getattr(import_module(".charts", __name__), name)
    raise AttributeError(f"plots has no {name!r}. It has: {', '.join(__all__)}.")

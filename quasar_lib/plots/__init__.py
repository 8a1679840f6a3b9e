"""Results in, pictures out. End a cell with one to show it. Nothing here solves or simulates.

general, tables, recurrence   bars, lines, tables and arrows, for the lessons' own cells
charts, card                  strategy charts on screen and on paper
play, quasar, duel, rounds    what the panels show
machinery                     what they are all made of
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from .general import bars, lines, waterfall
from .machinery.graph import Graph
from .recurrence import arrows
from .tables import heat_map, table

if TYPE_CHECKING:
    from .card import save_card
    from .charts import chart_table

__all__ = [
    "Graph",
    "arrows",
    "bars",
    "chart_table",
    "heat_map",
    "lines",
    "save_card",
    "table",
    "waterfall",
]
# These two load on demand. They need blackjack, which would slow the start of a Quasar lesson.
HOMES = {"chart_table": ".charts", "save_card": ".card"}


def __getattr__(name: str) -> Any:
    if name in HOMES:
        return getattr(import_module(HOMES[name], __name__), name)
    raise AttributeError(f"plots has no {name!r}. It has: {', '.join(__all__)}.")


def __dir__() -> list[str]:
    return __all__


if "IPython" in sys.modules:  # in a notebook, every widget gets a still picture
    import_module(".machinery.stills", __name__).keep_stills()

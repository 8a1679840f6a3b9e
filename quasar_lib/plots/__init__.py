"""Results in, pictures out. End a cell with one to show it. Nothing here solves or simulates.

general, tables, recurrence   bars, lines, tables and arrows, for the lessons' own cells
charts, card                  strategy charts on screen and on paper
play, quasar, duel, rounds    what the panels show
machinery                     what they are all made of
"""

import sys
from importlib import import_module
from typing import Any

HOMES = {
    "bars": "general",
    "lines": "general",
    "waterfall": "general",
    "table": "tables",
    "heat_map": "tables",
    "arrows": "recurrence",
    "chart_table": "charts",
    "save_card": "card",
    "Graph": "machinery.graph",
}
__all__ = list(HOMES)


def __getattr__(name: str) -> Any:
    # Loaded on demand: a chart needs blackjack, which would slow the start of a Quasar lesson.
    if name in HOMES:
        return getattr(import_module(f".{HOMES[name]}", __name__), name)
    raise AttributeError(f"plots has no {name!r}. It has: {', '.join(HOMES)}.")


if "IPython" in sys.modules:  # in a notebook, every widget gets a still picture
    import_module(".machinery.stills", __name__).keep_stills()

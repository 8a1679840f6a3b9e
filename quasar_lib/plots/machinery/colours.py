"""The course's colours, after Okabe and Ito's set, which colour-blind readers can tell apart.

Colour is never the only signal: a hatch, dashes or a name goes with it.
"""

from collections.abc import Iterable
from itertools import cycle

# For lines and bars. They stand out on a light page and on a dark one.
BLUE = "#1a86c7"
ORANGE = "#e69f00"
GREEN = "#009e73"
RED = "#dd6410"
PINK = "#cc79a7"
GREY = "#999999"
INK = "#1a1a1a"
TEXT = "currentColor"  # whatever the page writes in
BAND_OPACITY = 0.3

HATCHES = ("", "//", "..", "\\\\", "xx", "||")  # as matplotlib spells them

# An action has one colour wherever it appears. Each is pale enough to write its name on.
ACTIONS = {
    "stand": "#f6cb68",
    "hit": "#93c9f0",
    "double": "#84d8bb",
    "split": "#eab1d3",
    "surrender": "#d0d0d0",
}
DICE = (ACTIONS["hit"], ACTIONS["double"], ACTIONS["split"], "#c3b5f2", "#f3a98a", "#d4e08a")
DICE_LINES = (BLUE, GREEN, PINK, "#8c7fd0", RED, "#98a163")  # their hues, for a thin line


def of_moves(moves: Iterable[str]) -> dict[str, str]:
    """Quasar's actions. Staying looks like standing, and the first die like hitting."""
    return dict(zip(moves, cycle(DICE))) | {"stay": ACTIONS["stand"]}


def hatches_of_moves(moves: Iterable[str]) -> dict[str, str]:
    """Staying is plain, and each die has a hatch."""
    return dict(zip(moves, cycle(HATCHES[1:]))) | {"stay": ""}

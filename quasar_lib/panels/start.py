"""Lesson 00: one slider."""

from dataclasses import dataclass

import numpy as np

from .. import montecarlo
from .._support import arguments
from ..plots.machinery.graph import Graph
from .machinery import Panel, View, slider

ROLLS = (10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000)
FACES = range(1, 9)


@dataclass(eq=False)
class Dice(Panel):
    """An eight-sided die, rolled as often as you like."""

    rolls: int = 30

    def view(self) -> View:
        rolls = arguments.whole("Rolls", self.rolls, 2, 1_000_000)
        rolled = np.random.default_rng(1).integers(1, 9, rolls)
        # The total rolled, divided by the number of rolls.
        average = montecarlo.batches(rolled).ratio([0, 1], [1, 0], between=(1, 8))
        title = "More rolls bring every face closer to 1 in 8"
        graph = Graph(title, "face", "share of rolls", percent=True, height=10)
        graph.bars({face: (rolled == face).mean() for face in FACES})
        graph.level(1 / 8, "1 in 8")
        graph.make_room(ys=0.3)
        return View(
            graph,
            {"Average roll, with its 95% interval": f"{average:.2f}", "Exact": 4.5},
            {"": [slider("Rolls", rolls, ROLLS, self.sets("rolls"), free=True)]},
            says=f"{rolls:,} rolls average {average:.2f}. The exact average is 4.5.",
        )

"""Lesson 00: one slider."""

import numpy as np

from ..plots import bars
from ..plots.markup import headline
from .controls import Picture, Text, stepper
from .panel import Panel


class Dice(Panel):
    def __init__(self) -> None:
        self.faces = np.random.default_rng(1).integers(1, 9, 100_000)
        self.rolls = stepper("Rolls", [10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000], 30)
        self.figures, self.picture = Text(2), Picture()
        super().__init__(self.rolls, self.figures, self.picture)

    def draw(self) -> None:
        rolled = self.faces[: self.rolls.value]
        average = f"{rolled.mean():.2f} ± {1.96 * rolled.std(ddof=1) / len(rolled) ** 0.5:.2f}"
        self.figures.show(headline({"Average roll, with its 95% interval": average, "Exact": 4.5}))
        shares = {
            "rolled": {face: float((rolled == face).mean()) for face in range(1, 9)},
            "exact: 1 in 8": dict.fromkeys(range(1, 9), 1 / 8),
        }
        words = ("More rolls bring every face closer to 1 in 8", "face", "share of rolls")
        self.picture.draw(lambda plot: bars(shares, *words, True, (0, 0.4), plot))

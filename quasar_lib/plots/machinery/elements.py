"""What a graph is made of. An element has its numbers, its shapes and its sentence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from .colours import TEXT
from .shapes import Path, Shape

Write = Callable[[float], str]  # how the graph writes an x, or a y
FEW = 8  # so many values are read out in full


@dataclass
class Element:
    kind: str  # such as "Bars"
    name: str  # in the key, and over its column in the table
    xs: Sequence[float]
    ys: Sequence[Any]
    lows: Sequence[float] = ()  # the ends of an interval for each x, if they are known
    highs: Sequence[float] = ()
    shapes: list[Shape] = field(default_factory=list)
    says: str = ""  # to a screen reader, in place of its points

    def whiskers(self, shift: float = 0, colour: str = TEXT) -> list[Shape]:
        """An upright line for each interval."""
        every = zip(self.xs, self.lows, self.highs)
        return [
            Path([x + shift] * 2, [low, high], colour, 2) for x, low, high in every if low < high
        ]

    def summary(self, write_x: Write, write_y: Write) -> str:
        def point(index: int) -> str:
            return f"{write_y(self.ys[index])} at {write_x(self.xs[index])}"

        if len(self.ys) <= FEW:
            return ", ".join(map(point, range(len(self.ys))))
        said = f"from {point(0)} to {point(-1)}"
        for word, extreme in ("lowest", min(self.ys)), ("highest", max(self.ys)):
            if extreme not in (self.ys[0], self.ys[-1]):
                said += f", {word} {point(self.ys.index(extreme))}"
        return said

"""The four shapes that every drawing is made of. svg.py shows them, and paper.py prints them.

Positions and sizes are in the units of the drawing's axes. An em is the height of the type.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .colours import TEXT

PAGE_WIDTH = 50  # ems, of a still picture or a printed one
LETTER_WIDTH = 0.62  # ems: enough for a digit, and for the average letter
NARROWEST = 20  # ems, of a graph on screen
SLANT = 0.6  # of its length: how far a slanted name in small type reaches down, and to the left
SLANTED_WIDTH = 1.5  # ems along the axis that a slanted name needs


@dataclass
class Box:
    x: float
    y: float
    width: float
    height: float
    colour: str
    hatch: str = ""  # one of colours.HATCHES
    outline: str = ""  # a colour
    opacity: float = 1


@dataclass
class Path:
    xs: Sequence[float]
    ys: Sequence[float]
    colour: str = TEXT
    width: float = 1  # pixels
    dashes: str = "solid"  # or dashed, dotted or dashdot
    filled: bool = False  # closed, and shaded inside


@dataclass
class Spots:
    xs: Sequence[float]
    ys: Sequence[float]
    colour: str = TEXT


@dataclass
class Words:
    x: float
    y: float
    text: str
    anchor: str = "middle"  # or start, or end
    colour: str = TEXT
    bold: bool = False
    rise: float = 0  # ems above the point, where the words may cross other shapes
    width: float = 0  # if it is given, the words shrink to fit it


Shape = Box | Path | Spots | Words


@dataclass
class Axis:
    """The range that a drawing covers in one direction, and how its numbers are written."""

    low: float
    high: float
    label: str = ""
    ticks: Mapping[float, str] = field(default_factory=dict)
    log: bool = False
    slanted: bool = False  # the ticks' names run up to them at 45 degrees

    @property
    def longest_tick(self) -> float:
        """In ems."""
        return max(map(width_of, self.ticks.values()), default=0)

    @property
    def width_of_ticks(self) -> float:
        """The ems along the axis that they need, at their full size."""
        return len(self.ticks) * (SLANTED_WIDTH if self.slanted else self.longest_tick + 0.4) or 1

    def share(self, value: Any) -> Any:
        """How far along the axis a value lies, from 0 to 1. It may be an array of them."""
        if self.log:
            return np.log(value / self.low) / np.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)


@dataclass
class Drawing:
    shapes: Sequence[Shape]
    x: Axis
    y: Axis
    height: float  # ems
    key: dict[str, Shape] = field(default_factory=dict)  # each sample fills a square of 1 by 1
    background: str = "#ffffff"
    png: bytes = b""  # an image that fills it, on paper

    @property
    def margins(self) -> tuple[float, float, float, float]:
        """The ems that its ticks and labels need: on top, to the right, below and to the left."""
        if not self.y.ticks:
            return 0.2, 0.2, 0.2, 0.2
        left = max(3.3, 0.9 * self.y.longest_tick + 0.5)  # seldom wider, so that it stays still
        depth: float = 1 + max((name.count("\n") for name in self.x.ticks.values()), default=0)
        if self.x.slanted:
            depth = 1 + SLANT * self.x.longest_tick
            for x, name in self.x.ticks.items():  # the first few may stick out to the left
                left = max(left, SLANT * width_of(name) - NARROWEST * self.x.share(x))
        return 2, 1.3, 1.6 + depth, left


def diagram(shapes: Sequence[Shape], width: float, height: float) -> Drawing:
    """A drawing with no axes. Its y runs downward, in ems."""
    return Drawing(shapes, Axis(0, width), Axis(height, 0), height)


def swatch(colour: str, hatch: str = "") -> Box:
    """A sample for a key."""
    return Box(0, 0, 1, 1, colour, hatch)


def width_of(text: str) -> float:
    """In ems, roughly. Even no text has some width, so that it is safe to divide by."""
    return LETTER_WIDTH * max(1, *map(len, text.split("\n")))

"""The five shapes that every drawing is made of. svg.py shows them, and paper.py prints them.

Places and sizes are in the units of the drawing's axes. An em is the height of the type.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from . import numerals
from .colours import TEXT

PAGE_WIDTH = 50  # ems, of a still picture or a printed one
LETTER_WIDTH = 0.62  # ems: enough for a digit, and for the average letter
# The length of a log axis is its high end divided by its low end.
SHORTEST_LOG = 12  # enough to hold two ticks, wherever it starts
SHORT_LOG = 300
MOST_LOG_TICKS = 9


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


@dataclass
class Area:
    xs: Sequence[float]
    lows: Sequence[float]
    highs: Sequence[float]
    colour: str


@dataclass
class Spots:
    xs: Sequence[float]
    ys: Sequence[float]
    colour: str = TEXT
    symbol: str = "o"  # or the head of an arrow: "v" or ">"


@dataclass
class Words:
    x: float
    y: float
    text: str
    anchor: str = "middle"  # or start, or end
    colour: str = TEXT
    bold: bool = False
    rise: float = 0  # ems above the place, where the words may cross other shapes
    room: float | None = None  # the words shrink to fit this width


Shape = Box | Path | Area | Spots | Words


@dataclass
class Axis:
    """The range that a drawing covers in one direction, and how its numbers are written."""

    low: float
    high: float
    label: str = ""
    ticks: Mapping[float, str] = field(default_factory=dict)
    log: bool = False

    @property
    def tick_lines(self) -> int:
        """A tick's name may take several lines."""
        return 1 + max((name.count("\n") for name in self.ticks.values()), default=0)

    @property
    def widest_tick(self) -> float:
        """In ems."""
        return max(map(width_of, self.ticks.values()), default=0)

    def share(self, value: float) -> float:
        """How far along the axis this value lies, from 0 to 1."""
        if self.log:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)


@dataclass
class Drawing:
    shapes: Sequence[Shape]
    x: Axis
    y: Axis
    height: float  # ems
    key: Mapping[str, Shape] = field(default_factory=dict)  # each sample fills a square of 1 by 1
    grid: bool = False  # a line across at each of the y axis's ticks
    background: str = ""

    @property
    def has_axes(self) -> bool:
        return bool(self.x.ticks or self.y.ticks)


def diagram(shapes: Sequence[Shape], width: float, height: float) -> Drawing:
    """A drawing with no axes. Its y runs downward, in ems."""
    return Drawing(shapes, Axis(0, width), Axis(height, 0), height)


def width_of(text: str) -> float:
    """In ems, roughly."""
    return LETTER_WIDTH * len(text)


def round_axis(low: float, high: float, label: str, most: int, percent: bool = False) -> Axis:
    """An axis with about `most` round ticks. Its ends move in steps, so they seldom move."""
    if math.isclose(low, high, rel_tol=1e-9):
        high = low + max(1, abs(low))
    step = numerals.round_step(high - low, most)
    half_step = step / 2
    low = half_step * math.floor(_steps_to(low, half_step))
    high = half_step * math.ceil(_steps_to(high, half_step))
    first = math.ceil(_steps_to(low, step))
    last = math.floor(_steps_to(high, step))
    ticks = [step * number for number in range(first, last + 1)]
    return Axis(low, high, label, _named(ticks, percent))


def _steps_to(value: float, step: float) -> float:
    return round(value / step, 6)  # or 0.3 / 0.1 would fall just short of 3


def log_axis(low: float, high: float, label: str, percent: bool = False) -> Axis:
    """Its ticks are 1, 10, 100 and so on. A short axis also has 3, 30, 300."""
    if low <= 0:
        raise ValueError("A log scale needs values above zero.")
    if high < SHORTEST_LOG * low:  # stretch both ends alike
        widening = math.sqrt(SHORTEST_LOG * low / high)
        low /= widening
        high *= widening
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    digits = [1, 3] if high < SHORT_LOG * low else [1]
    ticks = [digit * 10.0**power for power in powers for digit in digits]
    ticks = [tick for tick in ticks if low <= tick <= high]
    keep_one_in = len(ticks) // MOST_LOG_TICKS + 1
    ticks = ticks[::keep_one_in]
    return Axis(low, high, label, _named(ticks, percent), log=True)


def _named(ticks: list[float], percent: bool) -> dict[float, str]:
    if percent:
        return {tick: numerals.tick(100 * tick) + "%" for tick in ticks}
    if any(abs(tick) >= numerals.SHORTENED for tick in ticks):  # 8k goes before 10k, not 8,000
        return {tick: numerals.tick(tick, shortened_from=1000) for tick in ticks}
    return {tick: numerals.tick(tick) for tick in ticks}

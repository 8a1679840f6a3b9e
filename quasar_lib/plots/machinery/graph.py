"""A graph: two axes, and marks on them. The axes fit what is drawn, so nothing is cut off."""

import math
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..._support import arguments
from ...montecarlo import Estimate
from . import numerals
from .colours import BLUE, TEXT
from .grid import distinct
from .marks import STRIP_HEIGHT, Band, Bars, Dots, Interval, Label, Level, Line, Mark, Strip
from .picture import Picture, Row, sentences
from .shapes import Axis, Drawing, Shape, log_axis, round_axis

LETTERS_ACROSS = 80  # there is room for so many along the x axis
LABEL_HEIGHT = 1.3  # ems
LONGEST_NAME = 30  # letters: no name along it is given more room than this
LOW_GRAPH = 9  # ems. One that is no taller gets fewer ticks
LOG_MARGIN = 1.2  # a log axis runs this many times beyond its values
MOST_READ_OUT = 3  # marks with one name


@dataclass(repr=False)
class Graph(Picture):
    """Make one, then add marks to it. A mark that has a `name` appears in the key.

    >>> graph = Graph("Two tosses", x="heads", y="chance", percent=True)
    >>> graph.bars({0: 0.25, 1: 0.5, 2: 0.25})
    >>> graph
    Two tosses. A graph. Across: heads. Up: chance. Bars: 25% at 0, 50% at 1, 25% at 2.
    """

    title: str = ""
    x: str = ""
    y: str = ""
    percent: bool = False  # the y axis shows shares
    log_x: bool = False
    height: float = 12  # ems
    names: Mapping[Any, object] | None = None  # what to call each x, if not by its number
    from_zero: bool = True
    log_y: bool = False
    has_key: bool = True
    note: str = ""
    marks: list[Mark] = field(default_factory=list)
    room: Mark = field(default_factory=Mark)  # values that the axes hold, though nothing is drawn

    # Adding marks

    def bars(
        self,
        heights: Mapping[Any, Any],
        colour: str | Sequence[str] = BLUE,
        width: float = 0.84,
        name: str = "",
        hatch: str | Sequence[str] = "",
        shift: float = 0,
        feet: Sequence[float] = (),
    ) -> None:
        """A height that is an Estimate gets its interval. `colour` may be one for each bar."""
        count = len(heights)
        bars = Bars(
            name=name,
            **_points(heights, heights.values()),
            colours=[colour] * count if isinstance(colour, str) else colour,
            hatches=[hatch] * count if isinstance(hatch, str) else hatch,
            feet=feet or [0] * count,
            width=width,
            shift=shift,
        )
        self.marks.append(bars)

    def line(
        self,
        xs: Iterable[Any],
        ys: Iterable[Any],
        colour: str = BLUE,
        width: float = 2,
        name: str = "",
        dashes: str = "solid",
        with_dots: bool = False,
    ) -> None:
        points = _points(xs, ys)
        line = Line(
            name=name, **points, colour=colour, width=width, dashes=dashes, with_dots=with_dots
        )
        self.marks.append(line)

    def band(
        self, xs: Iterable[Any], low: Iterable[Any], high: Iterable[Any], name: str = ""
    ) -> None:
        lower = _points(xs, low)
        intervals = list(zip(lower["ys"], _numbers(high), strict=True))
        self.marks.append(Band(name=name, xs=lower["xs"], intervals=intervals, colour=BLUE))

    def dots(
        self,
        heights: Mapping[Any, Any],
        colour: str = TEXT,
        intervals: Iterable[Interval] = (),
        name: str = "",
    ) -> None:
        dots = Dots(name=name, **_points(heights, heights.values()), colour=colour)
        dots.intervals = list(intervals) or dots.intervals
        self.marks.append(dots)

    def level(self, y: float, label: str = "", anchor: str = "start", name: str = "") -> None:
        """A dashed line right across, with a label at its start or its end."""
        self.marks.append(Level(name=name, ys=_numbers([y]), label=label, anchor=anchor))

    def label(
        self,
        x: float,
        y: float,
        text: str,
        anchor: str = "middle",
        below: bool = False,
        colour: str = TEXT,
    ) -> None:
        """Words just above a point, or just below it. `anchor` may be "start" or "end"."""
        point = _points([x], [y])
        self.marks.append(Label(**point, text=str(text), anchor=anchor, below=below, colour=colour))

    def make_room(self, xs: ArrayLike = (), ys: ArrayLike = ()) -> None:
        """Have the axes hold these values too, so that they stay still while a slider moves."""
        self.room = Mark(xs=[*self.room.xs, *np.ravel(xs)], ys=[*self.room.ys, *np.ravel(ys)])

    # The drawing

    def drawing(self) -> Drawing:
        xs: list[float] = []
        ys: list[float] = []
        for mark in [*self.marks, self.room]:
            more_xs, more_ys = mark.reach()
            xs += more_xs
            ys += more_ys
        x = self._x_axis(xs or [1])
        y = self._y_axis(ys or [1])
        if any(isinstance(mark, Strip) for mark in self.marks):
            # The other marks squeeze into the height above the strip, and the axis goes on down.
            em_above = (y.high - y.low) / (self.height - STRIP_HEIGHT)
            y.low -= STRIP_HEIGHT * em_above
        em = (y.high - y.low) / self.height  # the height of the type, in the y axis's units

        shapes: list[Shape] = []
        key: dict[str, Shape] = {}
        for mark in self.marks:
            shapes += mark.shapes(x, y, em)
            if mark.name and self.has_key:
                key |= mark.key()
        return Drawing(shapes, x, y, self.height, key, grid=True)

    def _x_axis(self, xs: list[float]) -> Axis:
        left = min(xs)
        right = max(xs)
        if self.log_x:
            return log_axis(left, right, self.x)
        if left == right:
            left -= 1
            right += 1
        if self.names:
            return Axis(left, right, self.x, _fitted(self.names))
        largest = max(abs(left), abs(right))
        short_numbers = 2 <= largest < 300  # unlike 0.25 or 1,000, so that more of them fit
        axis = round_axis(left, right, self.x, most=12 if short_numbers else 7)
        ticks = {x: name for x, name in axis.ticks.items() if left <= x <= right}
        if all(isinstance(x, int) for mark in self.marks for x in mark.xs):
            ticks = {x: name for x, name in ticks.items() if math.isclose(x, round(x))}
        return replace(axis, low=left, high=right, ticks=ticks)

    def _y_axis(self, ys: list[float]) -> Axis:
        if self.log_y:
            return log_axis(min(ys) / LOG_MARGIN, max(ys) * LOG_MARGIN, self.y, self.percent)
        if self.from_zero:
            ys = [*ys, 0]
        low = min(ys)
        high = max(ys)
        height_left = max(self.height - 2 * LABEL_HEIGHT, 1)  # with a label above and one below
        label_room = LABEL_HEIGHT * (high - low) / height_left  # in the y axis's units
        for mark in self.marks:
            if isinstance(mark, Label) and mark.below:
                low = min(low, mark.ys[0] - label_room)
            elif isinstance(mark, Label) or (isinstance(mark, Level) and mark.label):
                high = max(high, mark.ys[0] + label_room)
        most_ticks = 6 if self.height > LOW_GRAPH else 4
        return round_axis(low, high, self.y, most_ticks, self.percent)

    # The numbers, and the sentence

    def rows(self) -> list[Row]:
        """A row for each x, and a column for each mark."""
        marks = [mark for mark in self.marks if not isinstance(mark, Label)]
        names = [_name(mark) or self.y or "y" for mark in marks]
        x_heading, *names = distinct([self.x or "x", *names])

        blank: Row = {}  # what a row holds for the marks that have no point at its x
        rows: dict[tuple[float, int], Row] = defaultdict(dict)  # by the keys of `_row_keys`
        for mark, name in zip(marks, names):
            for column, values in mark.columns(name).items():
                # A level has no xs. Its one y holds right across, so every row gets it.
                blank[column] = values[0] if isinstance(mark, Level) else None
                for key, value in zip(_row_keys(mark.xs), values):
                    rows[key][column] = value

        x_names = self.names or {}
        table = []
        for x, repeat in sorted(rows):
            table.append({x_heading: x_names.get(x, x)} | blank | rows[x, repeat])
        return table

    def written(self, heading: str, value: object) -> str:
        if self.percent and heading != (self.x or "x") and isinstance(value, float | int):
            return numerals.precise(100 * value) + "%"
        return super().written(heading, value)

    def summary(self) -> str:
        parts = [f"A graph. Across: {self.x or 'x'}. Up: {self.y or 'y'}"]
        groups = defaultdict(list)
        for mark in self.marks:
            groups[_name(mark) or type(mark).__name__].append(mark)
        for name, marks in groups.items():
            said = [mark.summary(self._write_x, self._write_y) for mark in marks]
            said = [words for words in said if words]
            if len(said) > MOST_READ_OUT:
                parts.append(f"{name}: {len(said)} of them")
            elif said:
                parts.append(f"{name}: {'; '.join(said)}")
        return sentences(*parts)

    def _write_x(self, x: float) -> str:
        if self.names and x in self.names:
            return numerals.label(self.names[x])
        return numerals.precise(x)

    def _write_y(self, y: float) -> str:
        if self.percent:
            return numerals.precise(100 * y, 3) + "%"
        return numerals.precise(y, 4)


def _name(mark: Mark) -> str:
    if isinstance(mark, Level):
        return mark.name or mark.label or "level"
    return mark.name


def _row_keys(xs: Iterable[float]) -> Iterator[tuple[float, int]]:
    """Each x, and how often it has come so far. A line that comes back to an x needs a new row."""
    seen = Counter[float]()
    for x in xs:
        seen[x] += 1
        yield x, seen[x]


def _numbers(values: Iterable[Any]) -> list[float]:
    """As Python's own numbers, whatever kind they were."""
    if isinstance(values, np.ndarray) and np.isfinite(values).all():
        return values.tolist()
    return [arguments.number("A plotted value", value, -1e300, 1e300) for value in values]


def _points(xs: Iterable[Any], ys: Iterable[Any]) -> dict[str, Any]:
    """A mark's xs and ys, and its intervals if any y is an Estimate."""
    intervals = []
    if not isinstance(ys, np.ndarray):
        ys = list(ys)
        if any(isinstance(y, Estimate) for y in ys):
            intervals = [_interval(y) for y in ys]
            ys = [y.mean if isinstance(y, Estimate) else y for y in ys]
    points: dict[str, Any] = {"xs": _numbers(xs), "ys": _numbers(ys), "intervals": intervals}
    if len(points["xs"]) != len(points["ys"]):
        raise ValueError("A graph must have as many xs as ys.")
    return points


def _interval(value: float | Estimate) -> Interval:
    if not isinstance(value, Estimate):
        return value, value
    if value.margin == math.inf:  # too few games to tell
        return value.mean, value.mean
    return value.interval


def _fitted(names: Mapping[Any, object]) -> dict[float, str]:
    """The names along the x axis: on several lines if need be, or else only some of them."""
    texts = {x: numerals.label(name) for x, name in names.items()}
    words = " ".join(texts.values()).split()
    longest_word = max(map(len, words), default=0)  # a line can break only between words
    letters_needed = len(texts) * (min(longest_word, LONGEST_NAME) + 1)  # with a space after each
    keep_one_in = math.ceil(letters_needed / LETTERS_ACROSS)
    kept = list(texts)[::keep_one_in]
    letters = max(LETTERS_ACROSS // len(kept) - 1, longest_word, 1)  # on one line of a name
    return {x: textwrap.fill(texts[x], letters) for x in kept}

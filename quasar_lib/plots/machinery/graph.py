"""A graph: two axes, and elements on them. The axes fit what is drawn, so nothing is cut off."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..._support import arguments
from ...montecarlo import Estimate
from . import axes, numerals
from .colours import BLUE, TEXT
from .elements import Element
from .given import as_dict, as_list, is_missing, number
from .grid import distinct
from .picture import Picture, Row, sentences
from .shapes import Axis, Box, Drawing, Path, Shape, Spots, Words, swatch
from .svg import DASHES

LABEL_RISE = 0.75  # ems from a point to the middle of its label
LOW_GRAPH = 9  # ems. One that is no taller gets fewer ticks
MOST_READ_OUT = 3  # elements with one name


@dataclass(repr=False)
class Graph(Picture):
    """Make one, then add bars, lines and dots to it. Whatever has a `name` appears in the key.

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
    note: str = ""

    def __post_init__(self) -> None:
        self.elements: list[Element] = []
        self.key: dict[str, Shape] = {}  # a sample of whatever has a name
        self.labels: list[Words] = []
        self.categories: dict[Any, int] = {}  # the x of each, if the xs are given as words
        self._xs: list[float] = []  # all that the axes must hold
        self._ys: list[float] = []

    # Adding to it

    def bars(
        self,
        heights: Any,
        colour: str | Sequence[str] = BLUE,
        width: float = 0.84,
        name: str = "",
        hatch: str | Sequence[str] = "",
        shift: float = 0,
        foot: float | Sequence[float] = 0,
    ) -> None:
        """{x: height}. An Estimate gets its interval. `colour` may be a list: one for each bar.

        `shift` moves the bars to the right, to stand beside others. `foot` is where they start.
        """
        heights = as_dict(heights)
        bars = self._add("Bars", name, heights, heights.values())
        tops = dict(zip(bars.xs, bars.ys))
        side = abs(shift) + 0.6 * width  # half a bar, and a little air
        # Broadcasting pairs up the lists, and repeats whatever was given only once.
        every = np.broadcast_arrays(self._along(heights), colour, hatch, foot)
        for x, fill, lines, start in zip(*map(as_list, every)):
            self._xs += [x - side, x + side]
            if x in tops:
                left = x + shift - width / 2
                bars.shapes.append(Box(left, start, width, tops[x] - start, fill, lines))
                self.key.setdefault(bars.name, swatch(fill, lines))
        self.make_room(ys=foot)
        bars.shapes += bars.whiskers(shift)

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
        """It joins the points in the order given. Estimates get a band for their intervals."""
        arguments.choice("dashes", dashes, list(DASHES))
        line = self._add("Line", name, xs, ys)
        self.key[line.name] = Path([0, 1], [0.5, 0.5], colour, width, dashes)
        if line.lows:
            self._shade(line, f"95% interval of {line.name or 'the line'}", colour)
        line.shapes.append(Path(line.xs, line.ys, colour, width, dashes))
        if with_dots or len(line.xs) == 1:  # a line of one point would not show
            line.shapes.append(Spots(line.xs, line.ys, colour))

    def band(
        self, xs: Iterable[Any], low: Iterable[Any], high: Iterable[Any], name: str = ""
    ) -> None:
        """The area between two lines."""
        low = as_list(low)
        band = self._add("Band", name, xs, low, zip(low, as_list(high)))
        band.ys = []  # it has two edges, and no middle
        self._shade(band, band.name, BLUE)
        if band.xs:
            ends = " and ".join(map(self._write_y, [band.lows[-1], band.highs[-1]]))
            band.says = f"a band that ends between {ends}"

    def dots(
        self, heights: Any, colour: str = TEXT, intervals: Iterable[Any] = (), name: str = ""
    ) -> None:
        """{x: height}. `intervals` may give a (low, high) for each."""
        heights = as_dict(heights)
        dots = self._add("Dots", name, heights, heights.values(), intervals)
        dots.shapes = [*dots.whiskers(colour=colour), Spots(dots.xs, dots.ys, colour)]
        self.key[dots.name] = Spots([0.5], [0.5], colour)
        if not self.log_x:
            self.make_room(np.add.outer(dots.xs, [-0.5, 0.5]))

    def level(self, y: float, label: str = "", name: str = "") -> None:
        """A dashed line right across, with a label at its start."""
        level = Element("Level", name or label or "level", [], [number(y)])
        level.says = f"a level line at {self._write_y(y)}"
        self.key[name] = Path([0, 1], [0.5, 0.5], dashes="dashed")
        self.elements.append(level)
        self.make_room(ys=y)
        if label:  # `drawing` brings it to the edge
            self.labels.append(Words(-math.inf, y, label, "start", rise=LABEL_RISE))

    def label(
        self,
        x: Any,
        y: float,
        text: str,
        anchor: str = "middle",
        below: bool = False,
        colour: str = TEXT,
    ) -> None:
        """Words just above a point, or just below it. `anchor` may be "start" or "end"."""
        [x] = self._along([x])
        rise = -LABEL_RISE if below else LABEL_RISE
        self.labels.append(Words(x, y, numerals.label(text), anchor, colour, rise=rise))
        self.make_room(x, y)

    def make_room(self, xs: ArrayLike = (), ys: ArrayLike = ()) -> None:
        """Have the axes hold these values too, so that they stay still while a slider moves."""
        self._xs += map(number, np.ravel(xs))
        self._ys += map(number, np.ravel(ys))

    def _along(self, xs: Iterable[Any]) -> list[float]:
        """Numbers stand where they belong. Words stand side by side, in the order they came."""
        xs = as_list(xs)
        if not self.categories and not any(isinstance(x, str) for x in xs):
            return list(map(number, xs))
        if self._xs and not self.categories:
            raise ValueError("This graph's xs are numbers, so they cannot be words as well.")
        along: list[float] = [self.categories.setdefault(x, len(self.categories)) for x in xs]
        self.names = dict(enumerate(self.categories))
        return along

    def _add(
        self, kind: str, name: str, xs: Any, ys: Any, intervals: Iterable[Any] = ()
    ) -> Element:
        """A new element, as yet with no shapes. A point whose y is missing is left out."""
        xs = self._along(xs)
        ys = as_list(ys)
        intervals = list(intervals)
        if any(isinstance(y, Estimate) for y in ys):
            intervals = intervals or list(map(_interval, ys))
            ys = [y.mean if isinstance(y, Estimate) else y for y in ys]
        if not len(xs) == len(ys) == len(intervals or ys):
            raise ValueError("A graph must have as many xs as ys.")
        name = numerals.label(name)
        known = [index for index, y in enumerate(ys) if not is_missing(y)]
        element = Element(kind, name, [xs[i] for i in known], [number(ys[i]) for i in known])
        if intervals:
            element.lows = [number(intervals[i][0]) for i in known]
            element.highs = [number(intervals[i][1]) for i in known]
        self.elements.append(element)
        self._xs += xs
        self._ys += [*element.ys, *element.lows, *element.highs]
        return element

    def _shade(self, element: Element, name: str, colour: str) -> None:
        """Give it a band for its intervals: out along the lower edge, and back along the upper."""
        xs = [*element.xs, *element.xs[::-1]]
        element.shapes.append(Path(xs, [*element.lows, *element.highs[::-1]], colour, filled=True))
        self.key[name] = Path([0, 1, 1, 0], [0, 0, 1, 1], colour, filled=True)

    # The drawing

    def drawing(self) -> Drawing:
        x = self._x_axis(self._xs or [1])
        shapes: list[Shape] = []
        for element in self.elements:
            shapes += element.shapes
            if element.kind == "Level":  # only now are its ends known
                shapes.append(Path([x.low, x.high], [*element.ys] * 2, dashes="dashed"))
        shapes += [replace(words, x=max(words.x, x.low)) for words in self.labels]
        key = {name: sample for name, sample in self.key.items() if name}
        return Drawing(shapes, x, self._y_axis(self._ys or [1]), self.height, key)

    def _x_axis(self, xs: list[float]) -> Axis:
        left = min(xs)
        right = max(xs)
        if self.log_x:
            return axes.logarithmic(left, right, self.x)
        if left == right:
            left -= 1
            right += 1
        if self.names:
            return axes.named(left, right, self.x, self.names)
        whole = all(isinstance(x, int) for element in self.elements for x in element.xs)
        return axes.across(left, right, self.x, whole)

    def _y_axis(self, ys: list[float]) -> Axis:
        if self.log_y:
            return axes.logarithmic(min(ys), max(ys), self.y, self.percent)
        ys = [*ys, 0] if self.from_zero else ys
        em = (max(ys) - min(ys)) / max(self.height - 2.6, 1)  # with a label above and one below
        ys = ys + [words.y + 1.75 * words.rise * em for words in self.labels]  # their far edges
        most_ticks = 6 if self.height > LOW_GRAPH else 4
        return axes.rounded(min(ys), max(ys), self.y, most_ticks, self.percent)

    # The numbers, and the sentence

    def rows(self) -> list[Row]:
        """A row for each x, and a column for each element."""
        names = [element.name or self.y or "y" for element in self.elements]
        x_heading, *names = distinct([self.x or "x", *names])

        blank: Row = {}  # what a row holds for the elements that have no point at its x
        rows: dict[tuple[float, int], Row] = defaultdict(dict)
        for element, name in zip(self.elements, names):
            for end, values in ("", element.ys), (", low", element.lows), (", high", element.highs):
                column = name + end
                if values or not (end or element.lows):  # even if empty, unless it is a band's
                    # A level's one y holds right across, so every row gets it.
                    blank[column] = values[0] if element.kind == "Level" else None
                visits = Counter[float]()  # a line that comes back to an x needs a new row
                for x, value in zip(element.xs, values):
                    visits[x] += 1
                    rows[x, visits[x]][column] = value
        return [{x_heading: self._name(x)} | blank | rows[x, visit] for x, visit in sorted(rows)]

    def summary(self) -> str:
        parts = [f"A graph. Across: {self.x or 'x'}. Up: {self.y or 'y'}"]
        groups = defaultdict(list)
        for element in self.elements:
            groups[element.name or element.kind].append(element)
        for name, elements in groups.items():
            if len(elements) > MOST_READ_OUT:
                parts.append(f"{name}: {len(elements)} of them")
            else:
                said = [
                    each.says or each.summary(self._write_x, self._write_y) for each in elements
                ]
                parts.append(f"{name}: {'; '.join(said) or 'none'}")
        return sentences(*parts)

    def _name(self, x: float) -> object:
        return (self.names or {}).get(x, x)

    def _write_x(self, x: float) -> str:
        return numerals.label(self._name(x))

    def _write_y(self, y: float) -> str:
        if self.percent:
            return numerals.precise(100 * y, 3) + "%"
        return numerals.precise(y, 4)


def _interval(value: Any) -> tuple[float, float]:
    if not isinstance(value, Estimate):
        return value, value
    if value.margin == math.inf:  # too few games to tell
        return value.mean, value.mean
    return value.interval

"""Bars and lines from plain dicts. A value that is an Estimate is drawn with its interval.

Each comes as a matplotlib figure. Where matplotlib is missing, it comes as the Graph itself.
"""

from collections.abc import Mapping
from numbers import Real
from typing import Any

from ..montecarlo import Estimate
from .machinery import numerals
from .machinery.colours import BLUE, GREEN, GREY, HATCHES, ORANGE, PINK, RED, TEXT
from .machinery.export import has_matplotlib
from .machinery.graph import Graph
from .machinery.marks import Label
from .machinery.picture import keys_of

Series = Mapping[Any, Mapping[Any, float | Estimate]]
HEIGHT = 13  # ems
BAR_COLOURS = (BLUE, ORANGE, GREY, GREEN, PINK)
LINE_COLOURS = (BLUE, RED, GREEN, TEXT, PINK, ORANGE)
DASHES = ("solid", "dashed", "dotted", "dashdot")
GROUP_WIDTH = 0.8  # of the bars over one label. Labels are 1 apart
FEW_POINTS = 25  # a line with fewer gets a dot at each


def bars(
    series: Series,
    title: str = "",
    x: str = "",
    y: str = "",
    percent: bool = False,
    curves: Series | None = None,
) -> Any:
    """{name: {label: value}} as groups of bars. `curves` are lines over the same labels.

    >>> bars({"exact": {17: 0.15, 18: 0.14}}, title="How hands end", percent=True)
    <Plot: How hands end>
    """
    _check(series, most=len(BAR_COLOURS))
    if curves:
        _check(curves, most=len(DASHES))
    curves = curves or {}
    every = [*series.values(), *curves.values()]
    labels = keys_of(every)
    if all(isinstance(label, Real) for label in labels):
        labels.sort()
    place = {label: number for number, label in enumerate(labels)}

    graph = Graph(str(title), str(x), str(y), percent, height=HEIGHT, has_key=len(every) > 1)
    graph.names = dict(enumerate(labels))
    width = GROUP_WIDTH / len(series)
    for number, (name, points) in enumerate(series.items()):
        heights = {place[label]: value for label, value in points.items()}
        shift = (number + 0.5) * width - GROUP_WIDTH / 2
        graph.bars(heights, BAR_COLOURS[number], width, str(name), HATCHES[number], shift)
    for (name, points), dashes in zip(curves.items(), DASHES):
        places = [place[label] for label in points]
        graph.line(places, points.values(), TEXT, name=str(name), dashes=dashes)
    return _shown(graph)


def lines(
    series: Series,
    title: str = "",
    x: str = "",
    y: str = "",
    percent: bool = False,
    log_x: bool = False,
    log_y: bool = False,
) -> Any:
    """{name: {x: value}} as lines."""
    _check(series, most=len(LINE_COLOURS))
    graph = Graph(str(title), str(x), str(y), percent, log_x, HEIGHT, from_zero=False, log_y=log_y)
    graph.has_key = len(series) > 1
    for number, (name, points) in enumerate(series.items()):
        colour = LINE_COLOURS[number]
        dashes = DASHES[number % len(DASHES)]
        width = 2 if number < len(DASHES) else 3.5  # once the dashes repeat
        with_dots = len(points) < FEW_POINTS
        graph.line(points, points.values(), colour, width, str(name), dashes, with_dots)
    return _shown(graph)


def waterfall(steps: Mapping[str, float]) -> Any:
    """Each bar runs from the return before a step to the return after it."""
    _check({"steps": steps}, most=1)
    title = "The player's freedoms win back most of the house edge"
    x = "what the player gains, one step after another"
    graph = Graph(title, x, "return per bet", percent=True, height=HEIGHT)
    graph.names = dict(enumerate(steps))
    afters = list(steps.values())
    befores = [0, *afters[:-1]]
    graph.bars(dict(enumerate(afters)), [GREY] + [BLUE] * (len(steps) - 1), feet=befores)
    for place, (before, after) in enumerate(zip(befores, afters)):
        label = numerals.percent(after)
        if place > 0:
            label = f"{numerals.signed(100 * (after - before))} → {label}"
        graph.marks.append(Label(xs=[place], ys=[max(before, after)], text=label, room=1.05))
    return _shown(graph)


def _shown(graph: Graph) -> Any:
    if has_matplotlib():
        return graph.figure()
    graph.drawing()  # so that a mistake, such as a zero on a log scale, is raised here
    return graph


def _check(series: Series, most: int) -> None:
    if not isinstance(series, Mapping) or not all(isinstance(s, Mapping) for s in series.values()):
        raise TypeError('Give a dict for each series, such as {"exact": {17: 0.15, 18: 0.14}}.')
    if not 1 <= len(series) <= most or not all(series.values()):
        raise ValueError(f"Give from 1 to {most} series, each with at least one value.")

"""Bars and lines from plain dicts. A value that is an Estimate is drawn with its interval.

Each comes as a matplotlib figure. Where matplotlib is missing, it comes as the Graph itself.
"""

from collections.abc import Mapping
from numbers import Real
from typing import Any

from .machinery import numerals
from .machinery.colours import BLUE, GREEN, GREY, HATCHES, ORANGE, PINK, RED, TEXT
from .machinery.export import has_matplotlib
from .machinery.given import as_columns, as_dict, number
from .machinery.graph import Graph
from .machinery.picture import keys_of

Series = Any  # {name: {label: value}}, or a pandas DataFrame or Series
HEIGHT = 13  # ems
BAR_COLOURS = (BLUE, ORANGE, GREY, GREEN, PINK)
LINE_COLOURS = (BLUE, RED, GREEN, TEXT, PINK, ORANGE)
DASHES = ("solid", "dashed", "dotted", "dashdot")
GROUP_WIDTH = 0.8  # of the bars over one label. Labels are 1 apart
MOST_BARS = 10_000  # matplotlib takes some seconds over so many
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
    series = _checked(series, most=len(BAR_COLOURS))
    curves = {} if curves is None else _checked(curves, most=len(DASHES), least=0)
    if sum(map(len, series.values())) > MOST_BARS:
        raise ValueError(f"Give at most {MOST_BARS:,} bars, or draw the values with plots.lines.")
    labels = _in_order(*series.values(), *curves.values())

    graph = Graph(str(title), str(x), str(y), percent, height=HEIGHT)
    graph.categories = {label: index for index, label in enumerate(labels)}
    width = GROUP_WIDTH / len(series)
    for index, (name, points) in enumerate(series.items()):
        shift = (index + 0.5) * width - GROUP_WIDTH / 2
        graph.bars(points, BAR_COLOURS[index], width, name, HATCHES[index], shift)
    for (name, points), dashes in zip(curves.items(), DASHES):
        graph.line(labels, map(points.get, labels), TEXT, name=name, dashes=dashes)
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
    """{name: {x: value}} as lines, which join their points from left to right."""
    series = _checked(series, most=len(LINE_COLOURS))
    xs = _in_order(*series.values())
    graph = Graph(str(title), str(x), str(y), percent, log_x, HEIGHT, from_zero=False, log_y=log_y)
    for index, (name, points) in enumerate(series.items()):
        colour = LINE_COLOURS[index]
        dashes = DASHES[index % len(DASHES)]
        width = 2 if index < len(DASHES) else 3.5  # once the dashes repeat
        with_dots = len(points) < FEW_POINTS
        graph.line(xs, map(points.get, xs), colour, width, name, dashes, with_dots)
    return _shown(graph)


def waterfall(steps: Mapping[str, float]) -> Any:
    """Each bar runs from the return before a step to the return after it."""
    steps = {step: number(after) for step, after in as_dict(steps).items()}
    title = "The player's freedoms win back most of the house edge"
    x = "what the player gains, one step after another"
    graph = Graph(title, x, "return per bet", percent=True, height=HEIGHT)
    befores = [0, *steps.values()][:-1]
    graph.bars(steps, [GREY] + [BLUE] * (len(steps) - 1), foot=befores)
    for before, (step, after) in zip(befores, steps.items()):
        label = numerals.percent(after)
        if graph.labels:  # all but the first
            label = f"{numerals.signed(100 * (after - before))} → {label}"
        graph.label(step, max(before, after), label)
        graph.labels[-1].width = 1.05
    return _shown(graph)


def _shown(graph: Graph) -> Any:
    if len(graph.key) == 1:  # there is nothing to tell it from
        graph.key.clear()
    if has_matplotlib():
        return graph.figure()
    graph.drawing()  # so that a mistake, such as a zero on a log scale, is raised here
    return graph


def _checked(series: Series, most: int, least: int = 1) -> dict[Any, dict[Any, Any]]:
    series = as_columns(series)
    all_missing = any(all(y is None for y in points.values()) for points in series.values())
    if all_missing or not least <= len(series) <= most:
        raise ValueError(f"Give from 1 to {most} series, each with at least one value.")
    return series


def _in_order(*series: dict[Any, Any]) -> list[Any]:
    """Their labels. Numbers are sorted, and words stay as they came."""
    labels = keys_of(series)
    return sorted(labels) if all(isinstance(label, Real) for label in labels) else labels

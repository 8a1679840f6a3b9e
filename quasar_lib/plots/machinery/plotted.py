"""Reading the numbers back out of a matplotlib plot that somebody else drew."""

from collections.abc import Iterator
from typing import Any

from matplotlib.collections import PathCollection
from matplotlib.container import BarContainer


def rows(axes: Any) -> list[dict[str, Any]]:
    """A row for each point of its lines, bars and scatter plots."""
    table = []
    for number, (name, points) in enumerate(_series(axes), start=1):
        if not name or name.startswith("_"):  # matplotlib's own, such as "_child0"
            name = f"series {number}"
        for x, y in points:
            table.append({"series": name, "x": _value(axes.xaxis, x), "y": _value(axes.yaxis, y)})
    return table


def _series(axes: Any) -> Iterator[tuple[Any, Any]]:
    """Each one's name and points."""
    for line in axes.lines:
        if line.get_transform() is axes.transData:  # a line right across has no points
            yield line.get_label(), line.get_xydata()
    for bars in axes.containers:
        if isinstance(bars, BarContainer):
            yield bars.get_label(), _bar_points(bars)
    for dots in axes.collections:
        if isinstance(dots, PathCollection):
            yield dots.get_label(), dots.get_offsets()


def _bar_points(bars: Any) -> list[tuple[float, float]]:
    if bars.orientation == "horizontal":
        return [(bar.get_width(), bar.get_center()[1]) for bar in bars]
    return [(bar.get_center()[0], bar.get_height()) for bar in bars]


def _value(axis: Any, position: float) -> float | str:
    """On an axis of names or dates, what stands at that position. Otherwise the number itself."""
    if axis.have_units():
        return str(axis.get_major_formatter().format_data_short(position))
    return float(f"{position:.15g}")  # a bar's centre comes with rounding noise

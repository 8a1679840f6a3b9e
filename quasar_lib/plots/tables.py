"""Tables from plain dicts: figures as they are, or coloured by their size."""

import math
from collections.abc import Collection, Mapping
from numbers import Integral, Real
from typing import Any

from .._support import arguments
from ..montecarlo import Estimate
from .machinery import numerals
from .machinery.grid import Cell, Grid
from .machinery.picture import keys_of

ABOVE = (86, 170, 230)  # red, green and blue of the largest figure above zero
BELOW = (240, 150, 50)
MOST_CELLS = 100_000


def table(
    series: Mapping[Any, Any],
    title: str = "",
    x: str = "",
    percent: bool | Collection[Any] = False,
    digits: int | Mapping[Any, int] = 2,
) -> Grid:
    """{heading: {row label: value}}, or just {row label: value}, as a table.

    `x` heads the row labels. `percent` and `digits` hold for every column, unless `percent` is a
    list of headings, or `digits` is a dict with a number for each.

    >>> table({"chance": {17: 0.1451, 18: 0.1395}}, x="total", percent=True, digits=1)
    total  chance
       17   14.5%
       18   14.0%
    """
    if not isinstance(series, Mapping):
        raise TypeError('Give a dict for each column, such as {"chance": {17: 0.15, 18: 0.14}}.')
    if not any(isinstance(column, Mapping) for column in series.values()):
        series = {"value": series}
    if not all(isinstance(column, Mapping) for column in series.values()):
        raise TypeError("Give a dict for every column, or for none of them.")
    in_percent = _percent_headings(percent, series)
    if not isinstance(digits, Mapping):
        digits = dict.fromkeys(series, digits)
    _check_headings("digits", digits, series)
    places = {head: arguments.whole("digits", digits.get(head, 2), 0, 20) for head in series}

    body = []
    for label in _inner_keys(series):
        cells = [Cell(label, numerals.label(label))]
        for heading, column in series.items():
            value = column.get(label)
            cells.append(Cell(value, _written(value, places[heading], heading in in_percent)))
        body.append(cells)
    return Grid(str(title), [str(x), *map(numerals.label, series)], body)


def heat_map(
    values: Mapping[Any, Mapping[Any, float]],
    title: str = "",
    x: str = "",
    y: str = "",
    chosen: tuple[Any, Any] | None = None,
) -> Grid:
    """{row: {column: fraction}} as percentages: blue above zero, orange below."""
    is_dict = isinstance(values, Mapping) and len(values) > 0
    if not is_dict or not all(isinstance(row, Mapping) and row for row in values.values()):
        raise TypeError("values must be a dict of rows, such as {17: {16: 0.02, 17: 0.0}}.")
    largest = 0.0
    for row in values.values():
        for value in row.values():
            largest = max(largest, abs(arguments.number("A value", value, -1e9, 1e9)))

    columns = _inner_keys(values)
    body = []
    for label, row in values.items():
        cells = [Cell(label, numerals.label(label))]
        for column in columns:
            if column in row:
                value = row[column]
                text = numerals.signed(100 * value, 1)
                cells.append(Cell(value, text, _shade(value, largest), (label, column) == chosen))
            else:
                cells.append(Cell(None, ""))
        body.append(cells)
    note = f"In percent. Across: {x}." if x else "In percent."
    return Grid(str(title), [str(y), *map(numerals.label, columns)], body, note)


def _inner_keys(outer: Mapping[Any, Mapping[Any, Any]]) -> list[Any]:
    keys = keys_of(outer.values())
    if len(keys) * len(outer) > MOST_CELLS:
        raise ValueError(f"A table can show at most {MOST_CELLS:,} figures. Pick out some of them.")
    return keys


def _percent_headings(percent: Any, series: Mapping[Any, Any]) -> list[Any]:
    if isinstance(percent, bool):
        return list(series) if percent else []
    headings = [percent] if isinstance(percent, str) else list(percent)
    _check_headings("percent", headings, series)
    return headings


def _check_headings(name: str, headings: Collection[Any], series: Mapping[Any, Any]) -> None:
    for heading in headings:
        if heading not in series:
            raise ValueError(f"{name} names {heading!r}, but the headings are {list(series)}.")


def _written(value: Any, places: int, percent: bool) -> str:
    if value is None:
        return ""
    if isinstance(value, Estimate):
        margin = _written(value.margin, places, percent) if value.margin < math.inf else "?"
        return f"{_written(value.mean, places, percent)} ± {margin}"
    if isinstance(value, bool) or not isinstance(value, Real):
        return str(value)
    if percent:
        return _decimal(100 * float(value), places) + "%"
    if isinstance(value, Integral):
        return f"{int(value):,}".replace("-", "−")
    return _decimal(float(value), places)


def _decimal(value: float, places: int) -> str:
    would_show_as_zero = value != 0 and round(value, places) == 0
    if would_show_as_zero:
        return f"{value:.3g}".replace("-", "−")
    return numerals.rounded(value, places)


def _shade(value: float, largest: float) -> str:
    """From white at zero to the full colour. The power makes small figures visible."""
    depth = (abs(value) / largest) ** 0.6 if largest else 0
    full = ABOVE if value > 0 else BELOW
    red, green, blue = (round(255 + (part - 255) * depth) for part in full)
    return f"#{red:02x}{green:02x}{blue:02x}"

"""Tables from plain dicts: values as they are, or coloured by their size."""

import math
from collections.abc import Collection, Mapping
from numbers import Integral, Real
from typing import Any

from .._support import arguments
from ..montecarlo import Estimate
from .machinery import numerals
from .machinery.given import as_columns, number
from .machinery.grid import Cell, Grid, cell
from .machinery.picture import keys_of, sentences

ABOVE = (86, 170, 230)  # red, green and blue of the largest value above zero
BELOW = (240, 150, 50)
MOST_CELLS = 100_000


def table(
    series: Any,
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
    if isinstance(series, Mapping) and not any(hasattr(each, "items") for each in series.values()):
        series = {"value": series}
    series = as_columns(series)
    if isinstance(percent, bool):
        percent = list(series) if percent else []
    if isinstance(percent, str):
        percent = [percent]
    if not isinstance(digits, Mapping):
        digits = dict.fromkeys(series, digits)
    for heading in [*percent, *digits]:
        if heading not in series:
            raise ValueError(f"No column is headed {heading!r}. The headings are {list(series)}.")

    labels = _inner_keys(series)
    columns = [list(map(cell, labels))]
    for heading, column in series.items():
        decimals = arguments.whole("digits", digits.get(heading, 2), 0, 20)
        columns.append(_cells([*map(column.get, labels)], decimals, heading in percent))
    return Grid(str(title), [str(x), *map(numerals.label, series)], list(zip(*columns)))


def heat_map(
    values: Any,
    title: str = "",
    x: str = "",
    y: str = "",
    chosen: tuple[Any, Any] | None = None,
    percent: bool = True,
) -> Grid:
    """{row: {column: fraction}} as percentages: blue above zero, orange below.

    With `percent=False` it shows any numbers as they are, such as a policy.
    """
    rows = as_columns(getattr(values, "T", values))  # T: a DataFrame's rows
    known = [number(value) for row in rows.values() for value in row.values() if value is not None]
    if not known:
        raise ValueError("Give a dict of rows, such as {17: {16: 0.02, 17: 0.0}}.")
    largest = max(map(abs, known))

    columns = _inner_keys(rows)
    body = []
    for label, row in rows.items():
        cells = [cell(label)]
        for column in columns:
            value = row.get(column)
            if value is None:
                cells.append(cell(None))
            else:
                text = numerals.signed(100 * value, 1) if percent else numerals.short(value)
                cells.append(Cell(value, text, _shade(value, largest), (label, column) == chosen))
        body.append(cells)
    note = sentences("In percent" if percent else "", f"Across: {x}" if x else "")
    return Grid(str(title), [str(y), *map(numerals.label, columns)], body, note)


def _inner_keys(outer: Mapping[Any, Mapping[Any, Any]]) -> list[Any]:
    keys = keys_of(outer.values())
    if len(keys) * len(outer) > MOST_CELLS:
        raise ValueError(f"A table can show at most {MOST_CELLS:,} values. Pick out some of them.")
    return keys


def _cells(column: list[Any], digits: int, percent: bool) -> list[Cell]:
    if not percent and numerals.like_years(value for value in column if value is not None):
        return list(map(cell, column))
    return [Cell(value, _written(value, digits, percent)) for value in column]


def _written(value: Any, digits: int, percent: bool) -> str:
    if isinstance(value, Estimate):
        margin = _written(value.margin, digits, percent) if value.margin < math.inf else "?"
        return f"{_written(value.mean, digits, percent)} ± {margin}"
    if isinstance(value, bool) or not isinstance(value, Real):
        return numerals.label(value)
    if percent:
        return _decimal(100 * float(value), digits) + "%"
    if isinstance(value, Integral):
        return f"{int(value):,}".replace("-", "−")
    return _decimal(float(value), digits)


def _decimal(value: float, digits: int) -> str:
    would_show_as_zero = value != 0 and round(value, digits) == 0
    if would_show_as_zero:
        return f"{value:.3g}".replace("-", "−")
    return numerals.rounded(value, digits)


def _shade(value: float, largest: float) -> str:
    """From white at zero to the full colour. The power makes small values visible."""
    depth = (abs(value) / largest) ** 0.6 if largest else 0
    full = ABOVE if value > 0 else BELOW
    red, green, blue = (round(255 + (part - 255) * depth) for part in full)
    return f"#{red:02x}{green:02x}{blue:02x}"

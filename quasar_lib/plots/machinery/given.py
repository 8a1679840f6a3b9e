"""What people give to a picture: dicts or their pandas equals, with some values missing."""

import math
from numbers import Real
from typing import Any

from ..._support import arguments


def as_dict(values: Any) -> dict[Any, Any]:
    """A dict, a pandas Series, or a DataFrame's columns. A missing value becomes None."""
    if not hasattr(values, "items"):
        raise TypeError(f"Give a dict of labels and values, not {arguments.shown(values)}.")
    labelled = {label: None if is_missing(value) else value for label, value in values.items()}
    if len(labelled) < len(values.keys()):
        raise ValueError("Give each value a label of its own. Some of these labels are the same.")
    return labelled


def as_columns(series: Any) -> dict[Any, dict[Any, Any]]:
    """A dict of dicts, a DataFrame, or a Series, which is one column."""
    if hasattr(series, "to_frame"):
        series = {series.name or "value": series}
    columns = as_dict(series)
    if not all(hasattr(column, "items") for column in columns.values()):
        raise TypeError('Give a dict for each series, such as {"exact": {17: 0.15, 18: 0.14}}.')
    return {name: as_dict(column) for name, column in columns.items()}


def as_list(values: Any) -> list[Any]:
    """An array gives Python's own numbers, which are much quicker to go through."""
    return values.tolist() if hasattr(values, "tolist") else list(values)


def is_missing(value: object) -> bool:
    """None, NaN, or pandas's NA."""
    if isinstance(value, float):
        return math.isnan(value)
    return value is None or type(value).__name__ == "NAType"


def number(value: Any) -> float:
    """As Python's own int or float, whatever kind it was."""
    # The tests for float and int are several times quicker than the one for Real.
    is_number = isinstance(value, (float, int, Real))
    if not is_number or not abs(value) < 1e300:
        raise ValueError(f"A plotted value must be a finite number, not {arguments.shown(value)}.")
    is_whole = value % 1 == 0 and abs(value) < 1e18  # numpy has no larger ints
    return int(value) if is_whole else float(value)

"""Checks on arguments. Each returns a plain Python value, or says what to pass instead."""

import math
import numbers
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")
WORDS = {10**12: "trillion", 10**9: "billion", 10**6: "million"}


def shown(value: object) -> str:
    """A value as a message quotes it: never pages long."""
    if isinstance(value, np.generic):
        value = value.item()  # 3.5, not np.float64(3.5)
    return reprlib.repr(value)


def in_words(limit: float) -> str:
    """A limit as one would say it.

    >>> in_words(20_000), in_words(2 * 10**10), in_words(0.5)
    ('20,000', '20 billion', '0.5')
    """
    for size, word in WORDS.items():
        if abs(limit) >= size and limit % size == 0:
            return f"{int(limit // size):,} {word}"
    return f"{limit:,}"


def number(name: str, value: Any, low: float, high: float) -> float:
    """A number from `low` to `high`. It comes back as an int if it is whole."""
    is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
    if not is_number:
        raise TypeError(f"{name} must be a number, not {shown(value)}.")
    if not low <= value <= high:  # NaN fails this too
        raise ValueError(
            f"{name} must be a number from {in_words(low)} to {in_words(high)}, not {shown(value)}."
        )
    if value == math.floor(value):
        return int(value)
    return float(value)


def whole(name: str, value: Any, low: int, high: int) -> int:
    """A whole number. 1e6 counts as one."""
    value = number(name, value, low, high)
    if not isinstance(value, int):
        raise ValueError(f"{name} must be a whole number, not {shown(value)}.")
    return value


def flag(name: str, value: Any) -> bool:
    if not isinstance(value, numbers.Integral | np.bool_) or value not in (0, 1):
        raise TypeError(f"{name} must be True or False, not {shown(value)}.")
    return bool(value)


def choice(name: str, value: Any, options: Sequence[str]) -> str:
    if not isinstance(value, str) or value not in options:
        listed = ", ".join(map(repr, options))
        raise ValueError(f"{name} must be one of {listed}, not {shown(value)}.")
    return value


def several(name: str, values: Any, most: int) -> list[Any]:
    """The items of a list, range or the like, reading no further than the limit."""
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list, not {shown(values)}.")
    items = list(islice(values, most + 1))
    if len(items) > most:
        raise ValueError(f"{name} can hold at most {in_words(most)} items.")
    return items


def instance(name: str, value: object, kind: type[T], example: str) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, such as {example}, not {shown(value)}.")
    return value

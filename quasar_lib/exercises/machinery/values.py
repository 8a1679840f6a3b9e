"""Comparing and showing results, whatever types they come in."""

import math
import numbers
import re
from collections.abc import Callable, Iterable, Mapping, Set
from itertools import islice
from typing import Any

import numpy as np

MOST_ITEMS = 100_000  # a generator may never end
LONGEST_SHOWN = 400  # characters
HUGE = 1e300  # near the largest float
FLOAT_NOISE = 1e-12


def plain(value: Any) -> Any:
    """A copy made of Python's own numbers, lists, tuples, sets and dicts.

    >>> from fractions import Fraction
    >>> plain({np.int64(1): (Fraction(1, 4), np.array(17), range(2))})
    {1: (0.25, 17, [0, 1])}
    """
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, bool | str | bytes | type):
        return value
    if isinstance(value, numbers.Integral):
        if abs(int(value)) >= HUGE:  # comparing it with a float would overflow
            return math.inf
        return int(value)
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, Iterable):
        items = [plain(item) for item in islice(value, MOST_ITEMS)]
        if isinstance(value, tuple):
            return tuple(items)
        if isinstance(value, Set):
            return frozenset(items)
        return items
    if hasattr(value, "__float__"):
        return float(value)
    return value


def kind(value: Any) -> str:
    """What a plain value is, in words."""
    if isinstance(value, bool):
        return "True or False"
    if isinstance(value, int | float):
        return "a number"
    if isinstance(value, list | tuple):
        return "a list or tuple"
    words: dict[type, str] = {dict: "a dict", str: "text", frozenset: "a set"}
    return words.get(type(value), f"a value of type {type(value).__name__}")


def same(got: Any, right: Any, tolerance: float, within: float = 0) -> bool:
    """Do two plain values agree?

    A number may be off by `tolerance`, or by `within`. A float may also be off by `tolerance`
    times its own size, or times the size of the largest float in the same list or dict.
    """
    if isinstance(right, int | float):
        return _same_number(got, right, tolerance, within)
    if kind(got) != kind(right):
        return False
    if isinstance(right, dict):
        # In a table of chances, leaving an outcome out is the same as a 0.
        keys = right.keys() | got.keys()
        got = [got.get(key, 0) for key in keys]
        right = [right.get(key, 0) for key in keys]
    if isinstance(right, list | tuple):
        if len(got) != len(right):
            return False
        sizes = [abs(item) for item in right if isinstance(item, float) and math.isfinite(item)]
        within = max(within, tolerance * max(sizes, default=0))
        return all(same(mine, other, tolerance, within) for mine, other in zip(got, right))
    return bool(got == right)


def _same_number(got: Any, right: float, tolerance: float, within: float) -> bool:
    if not isinstance(got, int | float):  # True is an int, and a fine way to write a chance of 1
        return False
    share = 0.0  # a count must be right, however large it is
    if isinstance(right, float):
        share = max(tolerance, FLOAT_NOISE)
    return math.isclose(got, right, rel_tol=share, abs_tol=max(tolerance, within))


def each_number(change: Callable[[float], float], value: Any) -> Any:
    """A plain value with every number changed. A dict's keys stay as they are."""
    if isinstance(value, dict):
        return {key: each_number(change, item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [each_number(change, item) for item in value]
    return change(value) if isinstance(value, int | float) else value


def shown(value: Any) -> str:
    """Like repr, but with short numbers, functions by their names, and not too long."""
    text = repr(value)[: 10 * LONGEST_SHOWN]
    text = re.sub(r"\d+\.\d+", lambda number: f"{float(number[0]):.7g}", text)
    text = re.sub(r"<function \S*?(\w+|<lambda>) at \w+>", r"\1", text)
    return text if len(text) <= LONGEST_SHOWN else text[:LONGEST_SHOWN] + " ..."


def call(name: str, case: tuple[Any, ...]) -> str:
    """A call as a student would type it."""
    arguments = ", ".join(shown(argument) for argument in case)
    return f"{name}({arguments})"

"""Choosing an axis: where it ends, where its ticks stand, and how they are written."""

import math
import textwrap
from collections.abc import Mapping
from typing import Any

from . import numerals
from .shapes import Axis

LETTERS_ACROSS = 80  # so many fit along the x axis
MOST_NAMES = 60  # more than these could not be read, even on a slant
LONGEST_NAME = 60  # letters, on a slant
# The length of a log axis is its high end divided by its low end.
SHORTEST_LOG = 12  # enough to hold two ticks, wherever it starts
SHORT_LOG = 300
LOG_MARGIN = 1.2  # it runs at least this many times beyond its values
MOST_LOG_TICKS = 9


def rounded(low: float, high: float, label: str, most: int, percent: bool = False) -> Axis:
    """An axis with about `most` round ticks. Its ends move in steps, so they seldom move."""
    if math.isclose(low, high):
        high = low + max(1, abs(low))
    step = numerals.round_step(high - low, most)
    # The ends are counted in half steps. Without `round`, 0.3 / 0.1 would fall just short of 3.
    first = math.floor(round(2 * low / step, 6))
    last = math.ceil(round(2 * high / step, 6))
    ticks = [step * half / 2 for half in range(first, last + 1) if half % 2 == 0]
    return Axis(step * first / 2, step * last / 2, label, _written(ticks, percent))


def across(left: float, right: float, label: str, whole: bool) -> Axis:
    """It ends where the values do. If they are `whole`, it has every whole number that fits."""
    ticks = rounded(left, right, label, most=10).ticks
    letters = (right - left) * (len(f"{left:.0f}{right:.0f}") / 2 + 1.5)  # with air between them
    if whole and letters <= LETTERS_ACROSS:
        ticks = {x: numerals.label(float(x)) for x in range(int(left), int(right) + 1)}
    return Axis(left, right, label, {x: ticks[x] for x in ticks if left <= x <= right})


def named(left: float, right: float, label: str, names: Mapping[Any, object]) -> Axis:
    """The names stand level if each of their words fits, and otherwise on a slant."""
    xs = list(names)
    if len(xs) > MOST_NAMES:
        one_in = round(numerals.round_step(len(xs), 15))
        xs = xs[::one_in]
        label = f"{label} (1 name in {one_in} is shown)"
    texts = {x: numerals.label(names[x]) for x in xs}
    letters = LETTERS_ACROSS // len(xs) - 1  # on one line of a name
    if all(len(word) <= letters for text in texts.values() for word in text.split()):
        return Axis(left, right, label, {x: textwrap.fill(texts[x], letters) for x in xs})
    for x, text in texts.items():
        if len(text) > LONGEST_NAME:
            texts[x] = text[:LONGEST_NAME] + "…"
    return Axis(left, right, label, texts, slanted=True)


def logarithmic(low: float, high: float, label: str, percent: bool = False) -> Axis:
    """Its ticks are 1, 10, 100 and so on. A short axis also has 3, 30, 300."""
    if low <= 0:
        raise ValueError("A log scale needs values above zero, and so does the foot of a bar.")
    widening = max(LOG_MARGIN, math.sqrt(SHORTEST_LOG * low / high))  # of both ends alike
    low /= widening
    high *= widening
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    digits = [1, 3] if high < SHORT_LOG * low else [1]
    ticks = [digit * 10.0**power for power in powers for digit in digits]
    ticks = [tick for tick in ticks if low <= tick <= high]
    one_in = len(ticks) // MOST_LOG_TICKS + 1
    return Axis(low, high, label, _written(ticks[::one_in], percent), log=True)


def _written(ticks: list[float], percent: bool) -> dict[float, str]:
    if percent:
        return {tick: numerals.tick(100 * tick) + "%" for tick in ticks}
    if numerals.like_years(ticks):
        return {tick: numerals.label(tick) for tick in ticks}
    largest = max(map(abs, ticks))
    return {tick: numerals.tick(tick, largest) for tick in ticks}

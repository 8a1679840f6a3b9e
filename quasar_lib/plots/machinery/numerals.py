"""Numbers as people read them. Nothing that is not zero is ever shown as zero."""

import math
from collections.abc import Iterable
from numbers import Real

from ...montecarlo import Estimate

NOISE = 1e-9  # anything smaller is what rounding left of a zero
TOO_LONG = 1e14  # from here up, `plain` writes a power of ten
SHORTENED = 10_000  # from here up, `tick` and `short` write a letter for the thousands
YEARS = range(1500, 2201)
LETTERS = {"T": 1e12, "B": 1e9, "M": 1e6, "k": 1e3}


def plain(value: float) -> str:
    """Every digit that was given: 1,250 or 244.66."""
    return f"{value:z,.14g}".replace("-", "−")  # z: a zero has no minus sign


def precise(value: float, digits: int = 6) -> str:
    """So many digits, but all of those before the point: 143.75, or 1,234,567."""
    has_more_before_the_point = abs(value) >= 10**digits
    if has_more_before_the_point and abs(value) < TOO_LONG:
        return plain(round(value))
    return plain(float(f"{value:.{digits}g}"))


def label(value: object) -> str:
    """The name of a row or a bar, which may be text or a number: 2019, or 0.85."""
    if isinstance(value, float):
        return precise(value).replace(",", "")
    return "" if value is None else str(value)


def like_years(values: Iterable[object]) -> bool:
    """Such numbers are written with no comma."""
    return all(isinstance(value, Real) and value in YEARS for value in values)


def rounded(value: float, digits: int = 2, sign: str = "") -> str:
    """A figure too small for so many digits after the point gets as many as it needs to show."""
    if NOISE < abs(value) < 0.5 * 10**-digits:
        digits = -math.floor(math.log10(abs(value)))
    return f"{value:{sign}z,.{digits}f}".replace("-", "−")


def signed(value: float, digits: int = 2) -> str:
    return rounded(value, digits, "+")


def percent(share: float, digits: int = 2) -> str:
    """A return or a house edge, with its sign."""
    return signed(100 * share, digits) + "%"


def chance(share: float, digits: int = 1) -> str:
    """Only what is impossible shows as 0%, and only what is certain as 100%."""
    last_digit = 10**-digits / 100
    if 0 < share < last_digit / 2:
        return f"<{last_digit:.{digits}%}"
    if 1 - last_digit / 2 <= share < 1:
        return f">{1 - last_digit:.{digits}%}"
    return f"{share:z.{digits}%}"


def with_margin(estimate: Estimate, digits: int, times: float, unit: str = "") -> str:
    margin = rounded(times * estimate.margin, digits) if estimate.margin < math.inf else "?"
    return f"{signed(times * estimate.mean, digits)} ± {margin}{unit}"


def counted(number: int, thing: str) -> str:
    """1 cell, or 2 cells."""
    return f"1 {thing}" if number == 1 else f"{number:,} {thing}s"


def tick(value: float, largest: float = 0) -> str:
    """A round number, for an axis: 2,500 or 25k. If the `largest` is 10k, 8k goes before it."""
    if max(largest, abs(value)) >= SHORTENED and abs(value) < 1e15:
        for letter, size in LETTERS.items():
            if abs(value) >= size:
                return precise(value / size, 12) + letter
    return precise(value, 12)


def short(value: float) -> str:
    """Three digits, for a small box: 288, 14.4, 25.3k."""
    if 100 <= abs(value) < SHORTENED:
        return plain(round(value))
    return tick(float(f"{value:.3g}"))


def round_step(span: float, most: int) -> float:
    """The smallest of ... 1, 2, 5, 10, 20 ... that covers the span in `most` steps."""
    power = 10.0 ** math.floor(math.log10(span / most))
    for size in (1, 2, 5):
        if size * power * most >= span * (1 - NOISE):
            return size * power
    return 10 * power

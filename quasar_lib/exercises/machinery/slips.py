"""Mistakes that can spoil the answer to any exercise, so that no exercise has to list them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from . import source, values
from .source import Function

PERCENTAGE = "Your answer is 100 times too large. Give a fraction, such as 0.25, not a percentage."
BACKWARDS = "The size is right, but the sign is backwards."
OPPOSITE = "That is 1 minus the right answer. Have you found the chance of the opposite?"
ROUNDED = "Your answer is rounded. Return it in full, and round only when you print."
SLIPS: dict[str, Callable[[float], float]] = {  # what each does to a right answer
    PERCENTAGE: lambda right: 100 * right,
    BACKWARDS: lambda right: -right,
    OPPOSITE: lambda right: 1 - right,
}
RANDOM_NAMES = {"random", "Random", "default_rng", "choice", "choices", "randint", "shuffle"}
MOST_PLACES = 5
# Floats are not exact, so a comparison with one step, or with half a step, needs some slack.
JUST_UNDER_ONE = 0.999
JUST_OVER_HALF = 0.5001


def uses_chance(function: Function) -> bool:
    return bool(source.names(function) & RANDOM_NAMES)


def slip_in(got: list[Any], right: list[Any], tolerance: float) -> str:
    """The message for a slip that explains every one of these results, or nothing."""
    for message, slip in SLIPS.items():
        spoiled = values.each_number(slip, right)
        if all(values.same(mine, other, tolerance) for mine, other in zip(got, spoiled)):
            return message
    for places in range(MOST_PLACES + 1):
        if _is_rounded(got, right, places):
            return ROUNDED
    return ""


def _is_rounded(got: list[Any], right: list[Any], places: int) -> bool:
    """Are these the right answers, rounded to so many decimal places?"""
    step = 10**-places
    zeros = values.each_number(lambda _: 0, right)
    if values.same(right, zeros, tolerance=0, within=JUST_UNDER_ONE * step):
        return False  # no digit would be left: 0 is not a rounded 0.28, it is just wrong
    rounded_again = values.each_number(partial(round, ndigits=places), got)
    has_no_more_digits = values.same(got, rounded_again, tolerance=0)
    # A half may have gone either way, so this does not round the right answers and compare.
    is_near = values.same(got, right, tolerance=0, within=JUST_OVER_HALF * step)
    return has_no_more_digits and is_near

"""Mistakes that can spoil any function's answer, so that no Exercise has to list them.

Answers and Simulation look for the few that apply to them.
"""

from collections.abc import Callable
from functools import partial

from . import source, values
from .running import Result
from .source import Function

PERCENTAGE = "Your answer is 100 times too large. Give a fraction, such as 0.25, not a percentage."
BACKWARDS = "The size is right, but the sign is backwards."
OPPOSITE = "That is 1 minus the right answer. Have you found the chance of the opposite?"
ROUNDED = "Your answer is rounded. Return it in full, and round only when you print."
SIMULATED = "Is this a simulation? That can only be close, and the exact answer is wanted here."
UNUSED = (
    "Your function never uses `{}`. Does it use a fixed value, or a variable from another cell, "
    "instead?"
)
SLIPS: dict[str, Callable[[float], float]] = {  # how to undo each
    PERCENTAGE: lambda given: given / 100,
    BACKWARDS: lambda given: -given,
    OPPOSITE: lambda given: 1 - given,
}
RANDOM_NAMES = {"random", "Random", "default_rng", "choice", "choices", "randint", "shuffle"}
MOST_DECIMALS = 5
JUST_OVER_HALF = 0.5001  # floats are not exact


def in_kind(got: object, right: object) -> str:
    if values.kind(got) == values.kind(right):
        return ""
    return f"Your function returns {values.kind(got)}, and it should return {values.kind(right)}."


def in_code(work: Function, answer: Function) -> str:
    """A question that the student's code itself raises, or nothing."""
    if source.names(work) & RANDOM_NAMES and not source.names(answer) & RANDOM_NAMES:
        return SIMULATED
    unused = source.unused_arguments(work)
    return UNUSED.format(unused[0]) if unused else ""


def in_results(results: list[Result], models: list[Result], tolerance: float) -> str:
    """The message for a slip that explains every one of these results, or nothing."""
    got = [result.value for result in results]
    right = [model.value for model in models[: len(got)]]
    for message, undo in SLIPS.items():
        mended = values.each_number(undo, got)
        if all(values.same(mine, other, tolerance) for mine, other in zip(mended, right)):
            return message

    for decimals in range(MOST_DECIMALS + 1):
        rounded = values.each_number(partial(round, ndigits=decimals), got)
        # A half may have gone either way, so this does not round the right answers and compare.
        is_near = values.same(got, right, 0, within=JUST_OVER_HALF * 10**-decimals)
        varies = any(value != got[0] for value in got)  # a constant 0 is no rounded 0.28
        if is_near and varies and values.same(got, rounded, 0):
            return ROUNDED
    return ""

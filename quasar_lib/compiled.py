"""Two ways to mark a function for numba, which turns loops over cards into machine code."""

from collections.abc import Callable
from typing import TypeVar

import numba
from numba.extending import register_jitable

F = TypeVar("F", bound=Callable[..., object])


def compiled(function: F) -> F:
    """Compile on first use and keep the result on disk. Threads can run it side by side."""
    return numba.njit(cache=True, nogil=True, error_model="numpy")(function)


def compilable(function: F) -> F:
    """Plain Python when Python calls it, machine code when a compiled function does."""
    return register_jitable(forceinline=True, error_model="numpy")(function)

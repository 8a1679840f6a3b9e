"""Calling a student's function, and saying why it gave no answer, if it did not."""

import copy
import io
import statistics
import time
import traceback
from collections.abc import Iterable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any

from IPython.utils.capture import capture_output

from . import source, values, watchdog
from .source import Function

SECONDS = 2.0  # of processor time for a call, and besides that...
SLOWER = 30  # ...this many times what the model answer takes on the same machine
MOST_PRINTED = 300  # characters
MOST_LINES = 5

Case = tuple[Any, ...]
ERRORS = {  # a kind of error, and what usually causes it
    "RecursionError": "Your function calls itself too deeply. Check that it has a case that stops, "
    "and that every call moves toward that case.",
    "NameError": "Your function uses a name that does not exist. Check its spelling, and run the "
    "cells above this one.",
}
UNHASHABLE = (
    "A dict or a list can change, so it cannot be a dict's key, or an argument that @cache "
    "remembers. Use numbers or tuples there, or put @cache on an inner function that takes those."
)


@dataclass(frozen=True)
class Result:
    """What came of one call."""

    value: Any = None
    error: str = ""  # such as "KeyError: 21"
    printed: str = ""
    stopped: str = ""  # why the call had to be stopped

    @property
    def kind_of_error(self) -> str:
        return self.error.partition(":")[0]

    @property
    def is_empty(self) -> bool:
        return self.value is None or self.value is ...

    def __str__(self) -> str:
        if self.stopped:
            text = "was stopped"
        elif self.error:
            text = f"raised {self.error}"
        else:
            text = f"gave {values.shown(self.value)}"
        lines = self.printed.strip().splitlines()[:MOST_LINES]
        if lines:
            text += "\n  and it printed: " + "\n    ".join(lines)
        return text

    def trouble(self) -> str:
        """Why there is no value, or nothing if there is one."""
        if self.stopped:
            return self.stopped
        if "unhashable" in self.error:
            return UNHASHABLE
        if self.error:
            usual = "Your function stopped with an error on this case."
            return ERRORS.get(self.kind_of_error, usual)
        if self.is_empty and self.printed:
            return "Your function prints its answer. It needs to return it."
        if self.is_empty:
            return "Your function gives None here. Once it has the answer, it needs to return it."
        return ""


def model(function: Function, cases: Iterable[Case]) -> tuple[list[Result], float]:
    """The model answer's results, and the seconds that a student's call may then take.

    The model answer is trusted, so it has no limit, and its errors are raised.
    """
    results = []
    times = []
    for case in cases:
        start = time.process_time()
        results.append(Result(values.plain(function(*copy.deepcopy(case)))))
        times.append(time.process_time() - start)
    return results, SECONDS + SLOWER * statistics.median_low(times)


def run(function: Function, case: Case, seconds: float) -> Result:
    """Call it once, with a limit on its time. Nothing that it prints or draws is shown."""
    page = _Page()
    no_pictures = capture_output(stdout=False, stderr=False, display=True)
    with redirect_stdout(page), redirect_stderr(page), no_pictures:
        try:
            return watchdog.run(lambda: _call(function, case, page), seconds)
        except watchdog.Stopped as stop:
            return Result(printed=page.text, stopped=stop.advice)


def _call(function: Function, case: Case, page: "_Page") -> Result:
    arguments = copy.deepcopy(case)  # the function may change them
    try:
        value = values.plain(function(*arguments))
    except (Exception, SystemExit) as error:
        return Result(error=_describe(error), printed=page.text)
    return Result(value, printed=page.text)


def is_blank(work: Any) -> bool:
    """Is this a function that mentions no name and returns nothing, as `...` and `pass` do?"""
    code = source.code_of(work)
    # Python lists the globals and attributes that code uses, and the outer function's variables.
    if code is None or code.co_names or code.co_freevars:
        return False
    # A bare object cannot be added, indexed or looped over, so any real work on it is an error.
    arguments = (object(),) * code.co_argcount
    result = run(work, arguments, SECONDS)
    return result.is_empty and not result.error and not result.stopped


def _describe(error: BaseException) -> str:
    """The error, and the line of the student's function that led to it."""
    text = f"{type(error).__name__}: {str(error)[:MOST_PRINTED]}"
    frames = traceback.extract_tb(error.__traceback__, limit=2)
    if len(frames) == 2:  # the first frame is our own
        text += f"\n    at: {frames[1].line}"
    return text


class _Page(io.StringIO):
    """Keeps the start of what is printed, and drops the rest."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[:MOST_PRINTED]
        return len(text)

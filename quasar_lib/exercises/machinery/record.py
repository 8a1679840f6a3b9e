"""What a check can tell the class report about the cell in which it stands."""

import hashlib
import inspect
import linecache
import re
import traceback
from typing import Any

from IPython.core.getipython import get_ipython

from .source import Function

COMMENT = re.compile(r"#.*")


def fingerprint(cell: str) -> str:
    """A short name for a cell's code. Comments, empty lines and spaces at line ends do not count.

    Saved notebooks hold these names, so the method may not change.

    >>> fingerprint("x = 1") == fingerprint("x = 1  # one\\n") != fingerprint("x = 2")
    True
    """
    lines = [line.rstrip() for line in COMMENT.sub("", cell).splitlines() if line.strip()]
    return hashlib.sha256(ascii(lines).encode()).hexdigest()[:8]


def running_cell() -> str:
    """Its code, as Python got it. Outside a notebook there is none."""
    code = ""
    for frame, _ in traceback.walk_stack(inspect.currentframe()):
        if frame.f_locals is _variables():  # a cell itself, and no function that it called
            code = "".join(linecache.getlines(frame.f_code.co_filename))
    return code


def fingerprints(cell: str) -> list[str]:
    """None if IPython has rewritten the cell, as it does for %time: that is no edit."""
    return [fingerprint(cell)] if cell and "get_ipython()" not in cell else []


def uses(answer: Function, work: object, cell: str) -> bool:
    """Is the model answer itself handed in, or does the cell import it or call it?"""
    code = COMMENT.sub("", cell)
    called = [_variables().get(name) for name in re.findall(r"(\w+)\(", code)]
    if any(_bare(each) is _bare(answer) for each in [work, *called]):
        return True
    module = answer.__module__.rpartition(".")[2]
    # Such as `lesson01.move_value`, `lesson01 import move_value` or `exercise[1].answer(`.
    return bool(re.search(rf"\b{module}(\.| import .*)\b{answer.__name__}\b|\]\.answer\(", code))


def _bare(work: Any) -> object:
    """From under any decorator, such as @cache."""
    return getattr(work, "__wrapped__", work)


def _variables() -> dict[str, object]:
    return getattr(get_ipython(), "user_ns", {})

"""What a check can tell the class report about the cell in which it stands."""

import hashlib
import re
from inspect import unwrap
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
    """Its code, as the student typed it. Outside a notebook there is none."""
    history = getattr(get_ipython(), "history_manager", None)
    return history.input_hist_raw[-1] if history else ""


def uses(answer: Function, work: Any, cell: str) -> bool:
    """Is the model answer itself handed in, or does the cell import it or call it?"""
    code = COMMENT.sub("", cell)
    variables: Any = getattr(get_ipython(), "user_ns", {})
    called = [variables.get(name) for name in re.findall(r"(\w+)\(", code)]
    # unwrap() looks under a decorator, such as @cache.
    if any(unwrap(each) is unwrap(answer) for each in [work, *called]):
        return True
    module = answer.__module__.rpartition(".")[2]
    # Such as `lesson01.move_value`, `lesson01 import move_value` or `exercise[1].answer(`.
    return bool(re.search(rf"\b{module}(\.| import .*)\b{answer.__name__}\b|\]\.answer\(", code))

"""The one file that knows whether numba is here. numba turns loops into machine code.

The models need only numpy. Where numba is installed, these decorators make them fast. Where it
is not, as in a browser, they leave each function as plain Python.
"""

import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, cast

try:
    import numba
    import numba.extending
except ImportError:
    HAS_NUMBA = False
else:
    HAS_NUMBA = True

F = TypeVar("F", bound=Callable[..., Any])
PACKAGE = Path(__file__).parent.parent
# Let threads run side by side, and divide as numpy does, with no test for zero.
OPTIONS = {"nogil": True, "error_model": "numpy"}
_ONE_AT_A_TIME = threading.Lock()  # workers that start together must not each compile


class NeedsInstalledCourse(ModuleNotFoundError):
    """This work would take hours without numba."""


def require_numba(work: str) -> None:
    """Refuse work, such as "Simulating blackjack", that is too slow as plain Python."""
    if not HAS_NUMBA:
        raise NeedsInstalledCourse(
            f"{work} needs the installed course. It uses the numba library for speed, "
            "and numba is not available here.",
            name="numba",
        )


def compilable(function: F) -> F:
    """Plain Python when Python calls it, and machine code when a compiled function does.

    It may use arrays but not create them. In return numba stops counting references to them
    (_nrt), which would take half of the simulator's time.
    """
    if HAS_NUMBA:
        numba.extending.register_jitable(forceinline=True, _nrt=False, **OPTIONS)(function)
    return function


def unsigned(index: Any) -> Any:
    """The index itself. It promises compiled code that the index is not negative."""
    return index


if HAS_NUMBA:
    # In compiled code, it becomes a conversion that saves numba from checking the sign.
    numba.extending.overload(unsigned, inline="always")(lambda i: lambda i: numba.uint64(i))


def compiled(function: F) -> F:
    """Compile a function when it is first called, and keep the machine code for next time."""
    if not HAS_NUMBA:
        return function
    machine_code = None

    @wraps(function)
    def run(*arguments: Any) -> Any:
        nonlocal machine_code
        with _ONE_AT_A_TIME:
            if machine_code is None:
                machine_code = _load_or_compile(function, arguments)
        return machine_code(*arguments)

    # numba keeps machine code under the function's name. It notices an edit to the function's own
    # file, but not to the files that it calls on. So each version of those gets a name of its own.
    function.__qualname__ += f"_{_version(function)}"
    return cast(F, run)


def _version(function: Callable[..., Any]) -> str:
    """A checksum of all the code that the function might use: its game's, and what games share."""
    game = Path(function.__code__.co_filename).relative_to(PACKAGE).parts[0]
    checksum = 0
    for folder in ("", "_support/", f"{game}/**/"):
        for path in sorted(PACKAGE.glob(f"{folder}[a-z_]*.py")):
            checksum = zlib.crc32(path.read_bytes(), checksum)
    return f"{checksum:08x}"


def _load_or_compile(function: F, arguments: tuple[Any, ...]) -> F:
    """The function as machine code, ready for these arguments. It is not run here."""
    try:
        machine_code = numba.njit(cache=True, **OPTIONS)(function)
        machine_code.compile(tuple(numba.typeof(argument) for argument in arguments))
        return machine_code
    except Exception:  # the disk is read-only or full, or a file is damaged: do without it
        with suppress(Exception):
            machine_code.recompile()  # this forgets what was kept, so the next start is clean
        return numba.njit(**OPTIONS)(function)

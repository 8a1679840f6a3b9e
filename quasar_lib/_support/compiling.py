"""The one file that knows whether numba is here. numba turns loops into machine code.

The models need only numpy. Where numba is installed, these decorators make them fast. Where it
is not, as in a browser, they leave each function as plain Python.
"""

import shutil
import threading
import zlib
from collections.abc import Callable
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
    version = _version(function)  # now, since the files may be edited before the first call
    machine_code = None

    @wraps(function)
    def run(*arguments: Any) -> Any:
        nonlocal machine_code
        with _ONE_AT_A_TIME:
            if machine_code is None:
                machine_code = _load_or_compile(function, version, arguments)
        return machine_code(*arguments)

    return cast(F, run)


def _version(function: Callable[..., Any]) -> str:
    """A checksum of all the code that the function might use: its game's, and what games share."""
    game = Path(function.__code__.co_filename).relative_to(PACKAGE).parts[0]
    checksum = 0
    for folder in ("", "_support/", f"{game}/**/"):
        for path in sorted(PACKAGE.glob(f"{folder}[a-z_]*.py")):
            checksum = zlib.crc32(path.read_bytes(), checksum)
    return f"{checksum:08x}"


def _load_or_compile(function: F, version: str, arguments: tuple[Any, ...]) -> F:
    """The function as machine code, ready for these arguments. It is not run here."""
    folder = None
    try:
        folder = _folder_for(function, version)
        machine_code = _kept_in(folder, function)
        machine_code.compile(tuple(numba.typeof(argument) for argument in arguments))
        return machine_code
    except Exception:  # the disk is read-only or full, or a file is damaged: do without it
        if folder:
            shutil.rmtree(folder, ignore_errors=True)
        return numba.njit(**OPTIONS)(function)


def _folder_for(function: Callable[..., Any], version: str) -> Path:
    """Where to keep this version's machine code. Other versions' folders are cleared away.

    numba notices an edit to the function's own file, but not to the files that it calls on. With
    a folder for each version, it never finds machine code that is out of date.
    """
    usual_folder = Path(numba.njit(cache=True)(function).stats.cache_path)
    folder = usual_folder / f"quasar-{version}"
    for other in usual_folder.glob("quasar-*"):
        if other != folder:
            shutil.rmtree(other, ignore_errors=True)
    folder.mkdir(exist_ok=True)
    return folder


def _kept_in(folder: Path, function: Callable[..., Any]) -> Any:
    """The function, set to keep its machine code in this folder."""
    usual_setting = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder)
    try:
        return numba.njit(cache=True, **OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = usual_setting

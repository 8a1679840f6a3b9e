"""Is this computer, or this browser, ready for the lessons? If not, what to do.

This has to run with packages missing, so it imports them only as it checks them.
"""

import sys
import tempfile
from importlib import import_module

OUR_PARTS = ["quasar", "duel", "blackjack", "plots", "panels.start", "exercises.lesson00"]
# Our parts import these only when they must. A student's own numba.py would have no numba.core.
NOT_IN_BROWSER = ["matplotlib.figure", "numba.core", "psutil"]

START_ELSEWHERE = (
    "Close JupyterLab. Start it with a folder of your own: python run.py lessons FOLDER"
)
INSTALL_AGAIN = (
    "If a file of yours has a library's name, such as numpy.py, rename it and restart the kernel. "
    "If not, close JupyterLab, delete .venv and .uv in the project's folder (or the conda "
    "environment), and install the course again."
)
RELOAD = "Reload this page. If that does not help, show this line to your teacher."


def check() -> str:
    """A ✓ for each thing that works here, and a ✗ with advice for each that does not."""
    if sys.platform == "emscripten":  # the bar under the lesson says if work cannot be saved
        found = _packages([], RELOAD)
    else:
        found = _folder() + "\n" + _packages(NOT_IN_BROWSER, INSTALL_AGAIN)
    verdict = "Fix each ✗, then run this cell again." if "✗" in found else "Everything is ready."
    return f"✓ Python {sys.version.split()[0]}\n{found}\n\n{verdict}"


def _folder() -> str:
    try:
        tempfile.TemporaryFile(dir=".").close()
    except OSError as error:
        return _fault(f"Your work cannot be saved here ({error.strerror})", START_ELSEWHERE)
    return "✓ Your work can be saved in this folder"


def _packages(others: list[str], advice: str) -> str:
    for module in [f"quasar_lib.{part}" for part in OUR_PARTS] + others:
        try:
            import_module(module)
        except Exception as error:  # a damaged package can raise anything
            return _fault(f"{module} cannot be imported ({error!r})", advice)
    return "✓ quasar_lib, the course's own package, and all that it needs"


def _fault(fact: str, advice: str) -> str:
    return f"✗ {fact}\n    {advice}"

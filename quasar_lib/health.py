"""Is this computer, or this browser, ready for the lessons? If not, what to do.

This has to run with packages missing, or beside a student's own random.py. So it imports each
thing only once it has checked that it can.
"""

import os
import sys
from importlib import import_module
from importlib.machinery import PathFinder

OUR_PARTS = ["quasar", "duel", "blackjack", "plots", "panels.start", "exercises.lesson00"]
NOT_IN_BROWSER = ["matplotlib", "numba", "psutil"]  # our parts import these only when they must
# Modules that no lesson imports, and the course's own, of which a second copy may be installed.
HARMLESS = {"test", "tests", "run", "benchmarks", "conftest", "quasar_lib", "quasar_lessons"}
BROWSER_STORAGE = "/drive"  # where JupyterLite shows Python the files that the browser keeps

START_ELSEWHERE = (
    "Close JupyterLab. Start it with a folder of your own: python run.py lessons FOLDER"
)
INSTALL_AGAIN = (
    "Close JupyterLab, delete .venv and .uv in the project's folder (or the conda environment), "
    "and install the course again."
)
RELOAD = "Reload this page. If that does not help, show this line to your teacher."
OPEN_SECURELY = "Open the course at an address that starts with https, in an ordinary window."


def check(folder: str | os.PathLike[str] = ".") -> str:
    """A ✓ for each thing that works in this folder, and a ✗ with advice for each that does not."""
    folder = os.path.realpath(folder)
    if sys.platform == "emscripten":
        findings = [_browser_storage(folder), _packages([], RELOAD)]
    else:
        findings = _files_that_hide_libraries(folder)
        if not findings:  # or else an import could run the student's file
            findings = [_folder(folder), _packages(NOT_IN_BROWSER, INSTALL_AGAIN)]
    found = "\n".join(findings)
    verdict = "Fix each ✗, then run this cell again." if "✗" in found else "Everything is ready."
    return f"✓ Python {sys.version.split()[0]}\n{found}\n\n{verdict}"


def _files_that_hide_libraries(folder: str) -> list[str]:
    """Python might import a student's random.py in place of the library with that name."""
    files = os.listdir(folder) if os.access(folder, os.R_OK) else []
    libraries = [path for path in sys.path if os.path.realpath(path) != folder]
    faults = []
    for file in sorted(files):
        name = file.removesuffix(".py")
        if name not in HARMLESS and _is_module(name, [folder]) and _is_module(name, libraries):
            advice = f"Rename it, say to my_{file}. Then choose Kernel > Restart Kernel."
            faults.append(_fault(f"Your {file} hides the library named {name}", advice))
    return faults


def _is_module(name: str, folders: list[str]) -> bool:
    found = PathFinder.find_spec(name, folders) if name.isidentifier() else None
    return found is not None and found.origin is not None  # a plain folder has no origin


def _folder(folder: str) -> str:
    import tempfile

    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        return _fault(f"Your work cannot be saved in {folder} ({error.strerror})", START_ELSEWHERE)
    return "✓ Your work can be saved in this folder"


def _browser_storage(folder: str) -> str:
    if folder.startswith(BROWSER_STORAGE) and os.path.isdir(folder):
        return "✓ Your work is saved in this browser, and nowhere else"
    return _fault("What you design in a panel cannot be saved here", OPEN_SECURELY)


def _packages(others: list[str], advice: str) -> str:
    for module in [f"quasar_lib.{part}" for part in OUR_PARTS] + others:
        try:
            import_module(module)
        except Exception as error:  # a damaged package can raise anything
            return _fault(f"{module} cannot be imported ({error!r})", advice)
    return "✓ quasar_lib, the course's own package, and all that it needs"


def _fault(fact: str, advice: str) -> str:
    return f"✗ {fact}\n    {advice}"

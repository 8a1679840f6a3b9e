"""Is this computer ready for the lessons? If not, how to mend it.

This uses only the standard library, so that it runs when everything else is missing.
"""

import re
import site
import sys
import sysconfig
import tempfile
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

PROJECT = "quasar-lessons"
OLDEST_PYTHON = (3, 11)
# A panel has two halves. These are the halves that run in the browser, and their packages.
FRONT_ENDS = {"@jupyter-widgets/jupyterlab-manager": "jupyterlab_widgets", "anywidget": "anywidget"}
START_AGAIN = "Close JupyterLab. In a terminal in the project's folder, run: python run.py lessons"


@dataclass(frozen=True)
class Finding:
    fact: str
    mend: str = ""  # empty when all is well

    def __str__(self) -> str:
        return f"✗ {self.fact}\n    {self.mend}" if self.mend else f"✓ {self.fact}"


@dataclass(frozen=True, repr=False)
class Report:
    findings: tuple[Finding, ...]

    @property
    def ok(self) -> bool:
        return not any(finding.mend for finding in self.findings)

    def __repr__(self) -> str:
        verdict = "Everything is ready." if self.ok else "Mend each ✗, then run this cell again."
        return "\n".join([*map(str, self.findings), "", verdict])


def check(folder: str | Path = ".") -> Report:
    """Check Python, the packages, the panels' front ends, and the folder that you work in."""
    front_ends = (_front_end(*pair) for pair in FRONT_ENDS.items())
    return Report((_python(), *_packages(), *front_ends, _folder(Path(folder))))


def _python() -> Finding:
    version, oldest = (".".join(map(str, v)) for v in (sys.version_info[:3], OLDEST_PYTHON))
    if sys.version_info[:2] < OLDEST_PYTHON:
        return Finding(
            f"Python {version} is too old", f"Install Python {oldest} or later. {START_AGAIN}"
        )
    return Finding(f"Python {version}")


def _packages() -> list[Finding]:
    try:
        requirements = metadata.requires(PROJECT) or []
    except metadata.PackageNotFoundError:
        return [Finding(f"{PROJECT} is not installed in this Python", START_AGAIN)]
    # What follows a ";" is a condition, which marks the optional extras.
    return [_package(line) for line in requirements if ";" not in line]


def _package(requirement: str) -> Finding:
    """Check one line such as "numpy<3,>=2"."""
    name = re.split(r"[^\w.-]", requirement)[0]
    mend = f'In a new cell, run: %pip install "{requirement}"\n    Then Kernel > Restart Kernel.'
    mend += f"\n    Or: {START_AGAIN}"
    try:
        version = metadata.version(name)
    except metadata.PackageNotFoundError:
        return Finding(f"{name} is missing", mend)
    for oldest in re.findall(r">=\s*([\d.]+)", requirement):
        if _numbers(version) < _numbers(oldest):
            return Finding(f"{name} {version} is too old: the lessons need {oldest}", mend)
    return Finding(f"{name} {version}")


def _numbers(version: str) -> list[int]:
    """A version in a form that sorts: 3.10 comes after 3.9, and 2 is the same as 2.0.0."""
    release = re.split(r"[^\d.]", version)[0]
    return [*map(int, re.findall(r"\d+", release)), 0, 0, 0, 0][:4]


def _front_end(extension: str, package: str) -> Finding:
    for root in (sys.prefix, sysconfig.get_path("data"), site.getuserbase()):
        if Path(root, "share", "jupyter", "labextensions", extension, "package.json").is_file():
            return Finding(f"The front end from {package}")
    return Finding(
        f"The front end from {package} is missing, so panels cannot come alive",
        f"In a terminal, with the Python that runs JupyterLab, run:\n"
        f"    python -m pip install --force-reinstall --no-deps {package}\n"
        "    Then close JupyterLab and start it again.",
    )


def _folder(folder: Path) -> Finding:
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        return Finding(
            f"Your work cannot be saved in {folder.absolute()} ({error.strerror})",
            "Close JupyterLab. Start it with a folder of your own: python run.py lessons FOLDER",
        )
    return Finding("Your work can be saved in this folder")

"""Running other programs for the build. pip and npm fetch from wherever they are set up to."""

import shutil
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]


def run(program: str, *arguments: str | Path, folder: Path = PROJECT) -> None:
    """If it fails, the build stops with the program's own words."""
    path = shutil.which(program)  # on Windows, npm is npm.cmd
    if not path:  # if Node is only too old, npm says so when it fetches Pyodide
        raise OSError("The build needs Node.js 18 or later, with npm, on the PATH.")
    done = subprocess.run(
        [path, *arguments], cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode != 0:
        sys.exit(f"{done.stdout}{done.stderr}\nThe site was not built. The cause is above.")


def from_pip(requirements: list[str], folder: Path, *options: str) -> None:
    """Install ready-made wheels in the folder."""
    install = ["-m", "pip", "install", "--quiet", "--no-compile", "--only-binary", ":all:"]
    run(sys.executable, *install, "--target", folder, *options, *requirements)


def from_npm(package: str, versions: str, folder: Path) -> Path:
    """Install a package under the folder, and return where its files are."""
    install = ["install", "--engine-strict", "--ignore-scripts", "--no-audit", "--no-fund"]
    run("npm", *install, "--prefix", folder, f"{package}@{versions}")
    return folder / "node_modules" / package

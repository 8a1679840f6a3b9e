"""Running other programs for the build. pip and npm fetch from wherever they are set up to."""

import shutil
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]


def require_node() -> None:
    """If it is too old, npm says so when it fetches Pyodide."""
    if not (shutil.which("node") and shutil.which("npm")):
        raise OSError("The build needs Node.js 18 or later, with npm, on the PATH.")


def run(purpose: str, program: str, *arguments: str | Path, folder: Path = PROJECT) -> str:
    """What the program printed. If it fails, the build stops with the program's own words."""
    command = [shutil.which(program) or program, *arguments]  # on Windows, npm is npm.cmd
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode != 0:
        sys.exit(f"{done.stdout}{done.stderr}\nThe build could not {purpose}. The cause is above.")
    return done.stdout


def from_pip(requirements: list[str], folder: Path, *options: str) -> None:
    """Install ready-made wheels in the folder."""
    install = ["-m", "pip", "install", "--quiet", "--no-compile", "--only-binary", ":all:"]
    purpose = f"fetch {', '.join(requirements)} with pip"
    run(purpose, sys.executable, *install, "--target", folder, *options, *requirements)


def from_npm(package: str, versions: str, folder: Path) -> Path:
    """Install a package under the folder, and return where its files are."""
    install = ["install", "--engine-strict", "--ignore-scripts", "--no-audit", "--no-fund"]
    run(f"fetch {package} with npm", "npm", *install, "--prefix", folder, f"{package}@{versions}")
    return folder / "node_modules" / package

"""Set the project up, then run one job:  python run.py lessons | tests | ...

This needs only Python and pip. It puts uv in .uv/, and uv puts all the rest in .venv/,
so nothing is installed into your own Python.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
UV = PROJECT / ".uv" / "bin" / ("uv.exe" if os.name == "nt" else "uv")
JOBS = {
    "lessons": ["quasar-lessons"],
    "present": ["--extra=present", "quasar-lessons", "--present"],
    "tests": ["--extra=dev", "pytest"],
    "lint": ["--extra=dev", "python", "scripts/lint.py"],
    "refresh": ["--extra=dev", "python", "scripts/refresh.py"],
    "benchmark": ["--extra=dev", "python", "-m", "benchmarks"],
}


def main() -> int:
    if len(sys.argv) < 2 or sys.argv[1] not in JOBS:
        sys.exit("usage: python run.py {" + " | ".join(JOBS) + "} [options]")
    if not UV.exists():
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--no-user"]
        if subprocess.call([*pip, "--target", str(PROJECT / ".uv"), "uv>=0.5"]):
            sys.exit("pip could not fetch uv: see its message above.")
    job = [str(UV), "run", "--project", str(PROJECT), *JOBS[sys.argv[1]], *sys.argv[2:]]
    # Ctrl-C reaches the job too. Leave it to the job: JupyterLab asks before it quits.
    signal.signal(signal.SIGINT, lambda *_: None)
    # A folder of lessons is relative to where you are. The other jobs work on the project.
    return subprocess.call(job, cwd=None if "quasar-lessons" in JOBS[sys.argv[1]] else PROJECT)


if __name__ == "__main__":
    sys.exit(main())

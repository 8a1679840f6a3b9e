"""Set the project up, then run one job:  python run.py lessons | tests | ...

This needs only Python and pip. It puts uv and its downloads in .uv/, and uv puts all the rest
in .venv/, so nothing is installed outside this folder.
"""

from __future__ import annotations  # an older Python can run this too: uv finds a newer one

import ast
import os
import platform
import signal
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
TOOLS = PROJECT / ".uv"
UV = TOOLS / "bin" / ("uv.exe" if os.name == "nt" else "uv")
PIP = [sys.executable, "-m", "pip"]
# Each job goes through python, since a script such as .venv/bin/pytest breaks when the folder
# moves. -P keeps a student's own random.py from hiding Python's.
LESSONS = "python -P -m quasar_lessons.launch"
JOBS = {
    "lessons": LESSONS,
    "present": f"--extra=present {LESSONS} --present",
    "book": "--extra=book python -P -m tools.book",
    "jupyter": "python -P -m jupyter",
    "tests": "--extra=dev python -m pytest -n 2 --dist loadfile --no-loadscope-reorder",
    "lint": "--extra=dev python tools/lint.py",
    "refresh": "--extra=dev python tools/refresh.py",
    "benchmark": "--extra=dev python -m benchmarks",
}
# For these, a folder that you name is relative to where you stand. The others work on the project.
WHERE_YOU_STAND = {"lessons", "present", "book", "jupyter"}
FROM_PIP = {  # how pip reaches a campus mirror, and the variable that tells uv the same
    "index-url": "UV_DEFAULT_INDEX",
    "trusted-host": "UV_INSECURE_HOST",
    "cert": "SSL_CERT_FILE",
    "proxy": "ALL_PROXY",
}


def settings_for_uv() -> dict[str, str]:
    """Environment variables. Those that you have set yourself are left as they are."""
    settings = {
        "UV_CACHE_DIR": str(TOOLS / "cache"),
        "UV_PYTHON_INSTALL_DIR": str(TOOLS / "python"),
    }
    if (sys.platform, platform.machine()) == ("darwin", "x86_64"):
        settings["UV_PYTHON"] = ">=3.11,<3.14"  # the last that numba supports on an Intel Mac
    pip = pip_settings()
    for section in ("global", "install", ":env:"):  # pip lets each overrule the one before
        for option, variable in FROM_PIP.items():
            if f"{section}.{option}" in pip:
                settings[variable] = pip[f"{section}.{option}"]
    return {**settings, **os.environ}


def pip_settings() -> dict[str, str]:
    """What `pip config list` prints, in lines such as global.proxy='...'."""
    listing = subprocess.run([*PIP, "config", "list"], capture_output=True, text=True).stdout
    settings = {}
    for line in listing.splitlines():
        name, equals, quoted = line.partition("=")
        if equals:
            settings[name] = ast.literal_eval(quoted).replace("\n", " ").strip()
    return settings


def main() -> int:
    if len(sys.argv) < 2 or sys.argv[1] not in JOBS:
        sys.exit("usage: python run.py {" + " | ".join(JOBS) + "} [options]")
    job = JOBS[sys.argv[1]]
    options = sys.argv[2:]
    if not UV.exists():
        install = [*PIP, "install", "--quiet", "--upgrade", "--no-user", "--no-cache-dir"]
        if subprocess.call([*install, "--target", str(TOOLS), "uv>=0.8"]):
            sys.exit("pip could not fetch uv: see its message above.")
    # Ctrl-C reaches the job too. Leave it to the job: JupyterLab asks before it quits.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(
        [str(UV), "run", "--project", str(PROJECT), *job.split(), *options],
        cwd=None if sys.argv[1] in WHERE_YOU_STAND else PROJECT,
        env=settings_for_uv(),
    )


if __name__ == "__main__":
    sys.exit(main())

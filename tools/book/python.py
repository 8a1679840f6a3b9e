"""The Python that the browser runs: Pyodide, and one archive of packages with the course in it."""

import hashlib
import json
import secrets
import shutil
import zipfile
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION

from . import fetching
from .fetching import PROJECT

BROWSER = Path(__file__).with_name("browser")
REQUIREMENTS = [
    "anywidget>=0.11,<0.12",
    "charset-normalizer>=3.3,<4",
    # Later ones ask for psutil everywhere but in a browser. pip judges that by the computer that
    # it runs on, whatever --platform says, and psutil has no wheel for the browser.
    "ipython>=9,<9.13",
    "ipywidgets>=8.1,<9",
    "micropip>=0.11.1,<0.12",
    "nbformat>=5.9,<6",
    "numpy>=2,<3",
]
# This has no wheel for the browser either, but any wheel of it works without the compiled part.
MARKUPSAFE = "markupsafe>=2.1,<4"
# Every student would have to fetch these, and no lesson uses them. Tab completes without jedi.
LEFT_OUT = shutil.ignore_patterns(
    "bin",
    "share",
    "jedi*",
    "parso*",
    "widgetsnbextension*",
    "labextension",
    "nbextension",
    "_speedups*",  # MarkupSafe's
    "f2py",  # this and the next three are numpy's
    "include",
    "*_tests.*",
    "*.a",
    "_*_builtins.py",  # Pygments's
    "tests",
    "*.pyi",
    "__pycache__",
)
RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
# JupyterLite fetches each of these as it starts, unless it is listed as loaded already.
KERNEL_PACKAGES = ["comm", "ipykernel", "ipython", "jedi", "micropip", "piplite", "pyodide-kernel"]


def fetch_pyodide(scratch: Path) -> Path:
    """The version that JupyterLite's kernel was made for."""
    return fetching.from_npm("pyodide", PYODIDE_VERSION, scratch)


def fetch_packages(pyodide: Path, wheels: Path) -> None:
    """Fill the folder with unpacked wheels that were built for this Pyodide."""
    platform = f"pyemscripten_{lock_info(pyodide)['abi_version']}_wasm32"
    options = ["--platform", platform, "--python-version", PYODIDE_PYTHON_VERSION]
    fetching.from_pip(REQUIREMENTS, wheels, *options)
    fetching.from_pip([MARKUPSAFE], wheels)


def lock_info(pyodide: Path) -> dict[str, str]:
    return json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]


def install_course(wheels: Path, kernel_extension: Path, packages: Path) -> None:
    """Gather what is used of the wheels, the Python half of JupyterLite's kernel, and our code."""
    for name in ("ipykernel", "piplite", "pyodide_kernel"):
        [wheel] = kernel_extension.glob(f"static/pypi/{name}-*.whl")
        shutil.unpack_archive(wheel, wheels, "zip")
    shutil.copytree(wheels, packages, ignore=LEFT_OUT)
    for name in ("quasar_lib", "quasar_lessons"):
        shutil.copytree(PROJECT / name, packages / name, ignore=LEFT_OUT)
    shutil.copytree(BROWSER / "kernel", packages, ignore=LEFT_OUT, dirs_exist_ok=True)


def precompile(pyodide: Path, packages: Path) -> None:
    """Compile what a lesson imports. Each student would otherwise wait for that at each start."""
    script = Path(__file__).with_name("precompile.mjs")
    fetching.run("node", script, pyodide, packages)


def bundle(pyodide: Path, packages: Path) -> Path:
    """A new folder, with all that the browser fetches to start Python.

    Each build gives it another name, so no browser mixes a cached file with a newer one.
    """
    folder = packages.with_name(f"python-{secrets.token_hex(4)}")
    shutil.make_archive(str(folder / "course"), "zip", packages)
    for file in RUNTIME:
        shutil.copy(pyodide / file, folder)
    with zipfile.ZipFile(folder / "python_stdlib.zip", "a") as library:
        library.write(BROWSER / "sitecustomize.py", "sitecustomize.py")

    # The kernel's packages are inside course.zip, so each of their names leads to an empty zip.
    zipfile.ZipFile(folder / "empty.zip", "w").close()
    entries = {name: lock_entry(name, folder / "empty.zip") for name in KERNEL_PACKAGES}
    entries["course"] = lock_entry("course", folder / "course.zip")
    lock = {"info": lock_info(pyodide), "packages": entries}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    return folder


def lock_entry(name: str, file: Path) -> dict[str, object]:
    return {
        "name": name,
        "version": "0",
        "file_name": file.name,
        "sha256": hashlib.sha256(file.read_bytes()).hexdigest(),
        "install_dir": "site",
        "package_type": "package",
        "imports": [],
        "depends": [],
    }


def kernel_settings(folder: Path) -> dict[str, object]:
    """What JupyterLite needs to know, to start the Python in the folder from `bundle`."""
    startup = f"/lib/python{PYODIDE_PYTHON_VERSION}/site-packages/quasar_startup.ipy"
    return {
        "pyodideUrl": f"./{folder.name}/pyodide.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {
            "packages": ["course", *KERNEL_PACKAGES],
            "env": {"PYTHONSTARTUP": startup},
        },
    }

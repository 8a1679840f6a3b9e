"""JupyterLite, with the lessons, the browser's Python and our own extension in it."""

import json
import shutil
import sys
from pathlib import Path

from quasar_lessons.editions import WEBSITE, Edition

from . import fetching, python
from .pages import INSTALLED, needs_installed_course

KERNEL_EXTENSION = Path(
    sys.prefix, "share/jupyter/labextensions/@jupyterlite/pyodide-kernel-extension"
)
KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"
OPTIONS = [
    "--apps=notebooks",  # a lesson
    "--apps=tree",  # the list of a student's files
    "--apps=edit",  # any other file
    "--no-sourcemaps",
    "--no-unused-shared-packages",
    "--ignore-sys-prefix",  # or whatever extensions are installed here would go in too
    "--LiteBuildConfig.ignore_contents=^$",  # or it would leave out such names as data/lib
]
SETTINGS = {
    "appName": "Quasar lessons",
    "appUrl": "./tree",
    "exposeAppInBrowser": True,  # for the tests
    "showLoadingIndicator": True,
    "settingsOverrides": {
        "@jupyterlab/notebook-extension:tracker": {
            "autoStartDefaultKernel": True,  # whichever kernel the notebook names
            "maxNumberOutputs": 5000,  # or the notice that they were cut off is folded away
        }
    },
    "disabledExtensions": [
        "@jupyterlab/notebook-extension:cell-executor",  # ours takes its place
        "@jupyter-notebook/notebook-extension:checkpoints",  # we save all the time
        "@jupyter-notebook/notebook-extension:scroll-output",  # it would fold tall panels
        "@jupyter-notebook/notebook-extension:tab-icon",  # JupyterLite lacks its icons
        "@jupyter-notebook/notebook-extension:trusted",  # on a phone, it covers the menus
        "@jupyter-notebook/notebook-extension:kernel-status",  # so does this, and our bar says it
        "@jupyter-notebook/console-extension:scratchpad-console",  # its shortcut clashes
    ],
}


def build(edition: Edition, output: Path, scratch: Path) -> None:
    wheels = scratch / "wheels"
    packages = scratch / "packages"
    extensions = scratch / "extensions"
    source = scratch / "lite"

    pyodide = python.fetch_pyodide(scratch)
    python.fetch_packages(pyodide, wheels)
    gather_extensions(extensions, wheels, scratch)
    python.install_course(wheels, KERNEL_EXTENSION, packages)
    python.precompile(pyodide, packages)
    bundle = python.bundle(pyodide, packages)
    hand_out(edition, source / "files")

    settings = SETTINGS | {
        "litePluginSettings": {KERNEL: python.kernel_settings(bundle)},
        "quasarBuild": bundle.name,  # by which a page can tell that the site is newer
    }
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}
    (source / "jupyter-lite.json").write_text(json.dumps(config), encoding="utf-8")

    folders = [
        f"--output-dir={output}",
        f"--FederatedExtensionAddon.extra_labextensions_path={extensions}",
    ]
    command = [sys.executable, "-m", "jupyterlite_core", "build", *OPTIONS, *folders]
    fetching.run(*command, folder=source)
    shutil.move(bundle, output)


def gather_extensions(folder: Path, wheels: Path, scratch: Path) -> None:
    # The widgets' front ends come out of the same wheels as their Python, so the two match.
    shutil.copytree(wheels / "share/jupyter/labextensions", folder)
    shutil.copytree(KERNEL_EXTENSION, folder / "@jupyterlite/pyodide-kernel-extension")

    ours = folder / "quasar-lessons"
    shutil.copytree(python.BROWSER / "extension", ours)
    fflate = fetching.from_npm("fflate", "0.8.x", scratch)  # it makes zip files
    shutil.copy(fflate / "esm/browser.js", ours / "fflate.js")
    shutil.copy(fflate / "LICENSE", ours / "fflate.LICENSE.txt")


def hand_out(edition: Edition, folder: Path) -> None:
    """The same files that a student gets from the command, so that they can be updated."""
    folder.mkdir(parents=True)
    for name in edition.lessons:
        # A copy says which folder it follows. The path of the teacher's is private.
        notebook = edition.copy_of(name, edition.teacher and WEBSITE)
        if needs_installed_course(notebook):
            for cell in notebook.cells:
                if cell.cell_type == "code":
                    cell.metadata.tags = sorted({*cell.metadata.get("tags", []), INSTALLED})
        # nbformat would write each text as a list of lines, which JupyterLite joins with commas.
        (folder / name).write_text(json.dumps(notebook, indent=1), encoding="utf-8")
    for name, path in edition.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / name)

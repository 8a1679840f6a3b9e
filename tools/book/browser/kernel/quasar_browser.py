"""What the browser's Python does differently. IPython loads this as the kernel starts."""

import json
import sys

from IPython.core.interactiveshell import InteractiveShell
from piplite.piplite import PiplitePyPIDisabled
from pyodide_kernel import LiteStream, stderr_stream, stdout_stream

from quasar_lessons.long_output import cut_off_long_output
from quasar_lib._support.compiling import NeedsInstalledCourse
from quasar_lib.plots.machinery.stills import keep_stills


def load_ipython_extension(shell: InteractiveShell) -> None:
    shell.set_custom_exc((ModuleNotFoundError, PiplitePyPIDisabled), explain)
    shell.Completer.use_jedi = False
    keep_stills()  # for a student's own sliders too, since no widget outlives its page
    sys.stdout, sys.stderr = stdout_stream, stderr_stream  # the kernel does this only later
    cut_off_long_output(shell, "Press Stop and restart Python, at the bottom of the page.")


def explain(
    shell: InteractiveShell, kind: type, error: Exception, *_: object, **__: object
) -> None:
    """Say in a sentence that a package is not here. The cells below still run."""
    if isinstance(error, NeedsInstalledCourse):
        print(error)
    elif isinstance(error, ModuleNotFoundError):
        print(f"{error}. If that is spelt right, this cell needs the installed course.")
    else:
        print("Packages cannot be added in the browser. That needs the installed course.")


def print_updated(copy_json: str, lesson_json: str) -> None:
    """For corrections.js: print the corrected lesson, with the student's work in it."""
    from nbformat import v4  # not at the top, since it is slow to import and seldom needed

    from quasar_lessons import merge, originals

    lesson = v4.reads(lesson_json)
    updated = merge.updated(v4.reads(copy_json), lesson)
    updated.metadata[originals.KEY] = lesson.metadata[originals.KEY]  # so it is not offered again
    LiteStream.write(stdout_stream, json.dumps(updated))  # print() would cut it off

"""Run the notebooks and save their outputs:  python run.py refresh [NOTEBOOK ...]"""

import os
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

WIDGET = "application/vnd.jupyter.widget-view+json"
# The kernel runs this first. It gives each matplotlib figure a text for those who cannot see it.
DESCRIBE_FIGURES = """
def _described(figure):
    from quasar_lib.plots.machinery.picture import Snapshot

    if hasattr(figure, "_repr_mimebundle_"):  # the course's own plots describe themselves
        return figure._repr_mimebundle_()
    return {}, {"image/png": {"alt": Snapshot(figure).describe()}}


_formatter = get_ipython().display_formatter.mimebundle_formatter
_formatter.for_type("matplotlib.figure.Figure", _described)
"""


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(
        notebook,
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
        extra_arguments=[f"--IPKernelApp.code_to_run={DESCRIBE_FIGURES}"],
    )
    client.comm_open_handlers.clear()  # so that a slider's plot is saved as its cell's own output
    with tempfile.TemporaryDirectory() as empty:  # so that no saved work changes a result
        client.execute(cwd=empty)
    notebook.metadata.language_info = {"name": "python"}
    notebook.metadata.pop("widgets", None)
    notebook.metadata.pop("quasar_lessons", None)  # what an edition began as belongs in copies
    for cell in notebook.cells:
        if cell.cell_type == "code":
            # A saved widget has no kernel behind it. Its still picture is an output of its own.
            cell.outputs = [out for out in cell.outputs if WIDGET not in out.get("data", {})]
    nbformat.write(notebook, path)


if __name__ == "__main__":
    os.environ["QUASAR_PROGRESS"] = "0"
    lessons = sorted((Path(__file__).parent.parent / "notebooks").glob("*.ipynb"))
    for lesson in map(Path, sys.argv[1:] or lessons):
        print(lesson.name, flush=True)
        refresh(lesson)

"""Each lesson runs from top to bottom in the browser, and prints what the installed course does.

The installed course's figures are the lessons' saved outputs, which the main tests hold it to.
"""

import json
from itertools import takewhile

import nbformat
import pytest
from paths import LESSONS
from playwright.sync_api import expect

from benchmarks import visiting
from tools.book.pages import INSTALLED, needs_installed_course

WIDGET = "application/vnd.jupyter.widget-view+json"
NAMES = sorted(path.name for path in LESSONS.glob("*.ipynb"))


def printed(cell):
    """The words and figures of a cell's output. Panels and plots describe themselves."""
    text = ""
    for output in cell["outputs"]:
        assert output["output_type"] != "error", "\n".join(output["traceback"])
        if output["output_type"] == "stream":
            text += "".join(output["text"])
        elif "image/png" in output["metadata"]:  # the browser has the same words as plain text
            text += output["metadata"]["image/png"]["alt"] + "\n"
        else:
            text += "".join(output["data"].get("text/plain", "")) + "\n"
    return " ".join(text.split())


def agree(cell, saved):
    if "interactive(" not in cell["source"]:
        return printed(cell) == printed(saved)
    # A slider's still has all its outputs in one, and gives a plot by its title and its numbers.
    still = printed(cell)
    outputs = [printed({"outputs": [output]}) for output in saved["outputs"]]
    return all(text.partition(". A graph.")[0] in still for text in outputs)


def differences(page, installed):
    found = []
    for cell, saved in zip(visiting.notebook_in(page)["cells"], installed, strict=True):
        if cell["cell_type"] != "code":
            continue
        if not agree(cell, saved) and "nbval-ignore-output" not in tags(saved):
            found.append((cell["source"], printed(cell), printed(saved)))
    return found


def tags(cell):
    return cell["metadata"].get("tags", [])


@pytest.mark.parametrize("name", [name for name in NAMES if name[0].isdigit()])
def test_every_required_cell_runs_from_the_link_except_in_06_and_07(name):
    published = nbformat.read(visiting.SITE / "run" / "files" / name, 4).cells
    required = takewhile(lambda cell: not cell.source.startswith("## Summary"), published)
    not_run = [cell.source for cell in required if INSTALLED in tags(cell)]
    assert bool(not_run) == name.startswith(("06", "07")), not_run


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_prints_the_same_figures(name):
    installed = json.loads((LESSONS / name).read_bytes())["cells"]
    not_run = [cell for cell in installed if cell["cell_type"] == "code"]
    if not needs_installed_course(nbformat.read(LESSONS / name, 4)):
        not_run = [cell for cell in not_run if INSTALLED in tags(cell)]

    with visiting.hosting() as server, visiting.visiting() as page:
        visiting.open_lesson(page, server, name)
        visiting.run_all(page)
        for _ in range(30):  # a slider's picture is saved a moment after its cell has ended
            if not differences(page, installed):
                break
            page.wait_for_timeout(500)
        assert differences(page, installed) == []

        widgets = json.dumps(visiting.notebook_in(page)).count(WIDGET)
        expect(page.locator(".q-live")).to_have_count(widgets)
        expect(page.locator(".q-installed")).to_have_count(len(not_run))
        assert page.outside == []

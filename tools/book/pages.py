"""One notebook as a page to read, which says where each part of it can be run."""

import re
from pathlib import Path

from bs4 import BeautifulSoup
from nbformat import NotebookNode, v4

from . import cells

INSTALLED = "installed"  # the tag of a cell that the browser cannot run
COMPILED_LESSONS = ("06", "07")  # all their cells are such cells
NOTE = v4.new_markdown_cell(
    '<p class="note">This cell needs <a href="installed.md">the installed course</a>.</p>'
)


def number(notebook: NotebookNode) -> str:
    """Which of our lessons this is, if any. Its import line tells, whatever the file is called."""
    text = "\n".join(cell.source for cell in notebook.cells)
    found = re.search(r"^from quasar_lib\.exercises\.lesson(\d\d)", text, re.MULTILINE)
    return found[1] if found else ""


def needs_installed_course(notebook: NotebookNode) -> bool:
    return number(notebook) in COMPILED_LESSONS


class Page:
    def __init__(self, name: str, notebook: NotebookNode, folder: str = "notebooks") -> None:
        self.name = name
        self.title = Path(name).stem
        self.file = f"{folder}/{self.title}.html"
        self.number = number(notebook)
        self.runs = not needs_installed_course(notebook)

        self.body = BeautifulSoup("", "html.parser")
        for cell in notebook.cells:
            tagged = INSTALLED in cell.metadata.get("tags", [])
            # A lesson that cannot run says so at its top, and again only at each exercise.
            if tagged if self.runs else ".check(" in cell.source:
                self.body.append(cells.as_html(NOTE))
            self.body.append(cells.as_html(cell))

        self.heading = self.body.select_one("h1:not(.output *)")
        if self.heading:
            self.title = self.heading.get_text()

"""How a copy remembers its original: the lesson as it was when the copy was made.

The original's text is packed into the copy's metadata. So an update can tell the student's changes
from the author's.
"""

import base64
import json
import zlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from nbformat import NotebookNode, from_dict

from .cells import Cell, text

KEY = "quasar_lessons"
EDITION = 4  # rises with each release, so that an older installation leaves newer copies alone
LARGEST = 20_000_000  # bytes of text in an original. A lesson has under 50,000.


class Original(NamedTuple):
    lesson: str  # the lesson's file name
    cells: list[Cell]
    files: dict[str, str]  # the checksums of the edition's .py files, if the lesson imports one
    teacher: str = ""  # the folder of a teacher's edition, if the lesson came from one
    edition: int = EDITION

    def saved(self) -> dict[str, Any]:
        """The cells are packed, so that a search and replace in the file cannot change them."""
        # The fourth item held a cell's tags, and 0.3.0 expects it.
        cells = [[cell.cell_type, cell.source, cell.get("id"), None] for cell in self.cells]
        began = base64.b64encode(zlib.compress(json.dumps(cells).encode())).decode()
        return {
            "lesson": self.lesson,
            "teacher": self.teacher,
            "edition": self.edition,
            "files": self.files,
            "began": began,
        }


def load(saved: Any) -> Original | None:
    """The original that was saved, or None if it is missing, damaged or from before 0.3.0."""
    try:
        packed = base64.b64decode(saved["began"])
        cells = []
        for kind, source, id, _ in json.loads(zlib.decompressobj().decompress(packed, LARGEST)):
            cells.append(from_dict({"cell_type": kind, "source": source, "id": id}))
        files = dict(saved.get("files", {}))
        return Original(saved["lesson"], cells, files, saved["teacher"], int(saved["edition"]))
    except (KeyError, TypeError, ValueError, zlib.error):
        return None


def inside(copy: NotebookNode) -> Original | None:
    """The original that a notebook carries. Some tools drop it."""
    return load(copy.metadata.get(KEY))


def of(copy: NotebookNode, known: list[Original]) -> Original | None:
    """The original that a notebook carries, or else the known lesson that it is most like."""
    return inside(copy) or most_like(copy.cells, known)


def most_like(cells: list[Cell], known: Iterable[Original]) -> Original | None:
    """The known lesson that has the most of these cells. Of equals, the first."""
    best = max(known, key=lambda original: shared(cells, original.cells))
    if shared(cells, best.cells) > 0:
        return best
    return None


def holds_much_of(cells: list[Cell], original: Original) -> bool:
    """Do these cells include a third of the lesson, word for word?"""
    return shared(cells, original.cells) >= shared(original.cells, original.cells) / 3


def shared(first: list[Cell], second: list[Cell]) -> int:
    """How many cells are in both, word for word. A repeated one counts once."""
    written = {text(cell) for cell in first if cell.source}
    return len(written & {text(cell) for cell in second})


@cache
def released() -> list[Original]:
    """The lessons of every earlier release, newest first."""
    saved = json.loads(Path(__file__).with_name("released.json").read_bytes())
    return [original for original in map(load, saved) if original]

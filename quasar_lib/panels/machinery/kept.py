"""A design is kept in a file beside the notebook, so that it outlives the kernel.

Each panel writes only to a file of its own, and no file is deleted. For `mine = Casino()` in
lesson.ipynb, that is kept-work/lesson/mine-A-B.txt, where A and B are checksums of "Casino()" and
of the cell's id.

The file's first line is a comment, with the time of writing and the cell's id. Then comes a line
of code for each step that Undo can go back to, the newest last.
"""

import re
import zlib
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from ..._support.files import write_whole
from . import cells

# Version 0.2.0 named each file after the id of its cell. These are the ids in its lessons.
RELEASED_CELLS = {
    "casino": "cd6e98d7",
    "edge_casino": "d9741813",
    "generous_casino": "1f251719",
    "editor": "70e84881",
    "PayTable": "e78c8f43",
    "fair": "0ac0d4b7",
    "tempting": "2d2b40c3",
    "Counting": "c4590c1e",
    "demo_pay_table": "demo-pay-table",
    "demo_count": "9e28d0b7",
}
_opened = Counter[tuple[int, str]]()  # how many panels of each name each run of a cell has made


class KeptWork:
    """The files of the panel that the running cell is opening, by a call such as "Casino()"."""

    def __init__(self, opening: str) -> None:
        kind = opening.partition("(")[0]
        self.assignment = re.search(r"(?:^|;)\s*(\w+)\s*(?::[\w .]+)?=", cells.running_line())
        variable = self.assignment[1][:60] if self.assignment else kind
        self.cell = cells.cell_id()

        name = f"{variable}-{_checksum(opening)}"
        run = (cells.shell().execution_count, name)
        _opened[run] += 1
        if _opened[run] > 1:  # as in a list of panels
            name += f".{_opened[run]}"

        folder = Path("kept-work", cells.notebook_name()).absolute()
        self.file = folder / f"{name}-{_checksum(self.cell)}.txt"
        self.patterns = [f"{name}-*.txt", f"{name}.txt"]  # the second is how 0.3.0 named it
        for cell in (self.cell, RELEASED_CELLS.get(variable)):
            self.patterns.append(f"{kind}-{_checksum(f'{cell} {opening}')}.txt")

    def find(self) -> tuple[list[str], str]:
        """The steps to open with, and a sentence on where they came from if they are borrowed.

        The notebook's own newest design wins. A notebook with none takes the newest that this
        cell made in another, or else the newest of all. Undo reaches those that were passed over.
        """
        folder = self.file.parent
        files = [file for name in self.patterns for file in folder.parent.glob(f"*/{name}")]
        own = [file for file in files if file.parent == folder]
        files = sorted(own or files, key=_time_written)
        if not (own and self.assignment):  # a panel with no variable is known by its cell alone
            files.sort(key=self._is_from_this_cell)
        if not files:
            return [], ""

        source = files[-1]
        steps = _steps_in(source)
        if source != self.file:
            others = [step for file in files for step in _steps_in(file) if step not in steps]
            steps = others + steps
            with suppress(OSError):  # a read-only folder can still show the work
                self.write(steps)
        if own and self._is_from_this_cell(source):
            return steps, ""
        return steps, f"This design is a copy of kept-work/{source.parent.name}/{source.name}."

    def _is_from_this_cell(self, file: Path) -> bool:
        """As far as can be told: a file or a front end may give no id."""
        cell = _comment(file).partition(" ")[2]
        return cell == self.cell or not (cell and self.cell)

    def read(self) -> list[str]:
        return _steps_in(self.file)

    def write(self, steps: list[str]) -> None:
        self.file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(self.file, "\n".join([f"# {_now()} {self.cell}", *steps, ""]).encode())

    def set_aside(self) -> Path:
        """For a file that cannot be read: the next change must not overwrite it."""
        return self.file.rename(self.file.with_suffix(f".{_checksum(_now())}.unreadable"))


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def _now() -> str:
    return f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%S.%f}"


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8-sig", errors="replace") if file.exists() else ""


def _steps_in(file: Path) -> list[str]:
    return re.findall(r"^[^#\s].*", _text(file), re.MULTILINE)


def _comment(file: Path) -> str:
    """Version 0.2.0 wrote none."""
    return "".join(re.findall(r"^# (.*)", _text(file)))


def _time_written(file: Path) -> tuple[str, float]:
    """For sorting. The time in the comment comes first, since copying changes a file's own."""
    return _comment(file), file.stat().st_mtime

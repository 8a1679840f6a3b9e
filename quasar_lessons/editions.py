"""What there is to hand out: a folder's notebooks, its .py files and its data/ folder."""

import hashlib
import json
import re
from copy import deepcopy
from pathlib import Path
from urllib.parse import quote, unquote

from nbformat import NotebookNode, v4

from . import originals
from .originals import Original

PACKAGE = Path(__file__).resolve().parent
LARGEST = 100_000_000  # bytes. A lesson with all its pictures has under one million.
EARLIER = "earlier-versions"  # where an update keeps each old file
CUT = "cut"  # where a teacher puts a lesson that is not to be handed out
WEBSITE = "the course's website"  # what a site's lessons name in place of the teacher's folder
LINK = re.compile(r"\[([^]\n]*)\]\((?:\./)?+(?!data/)([^):#]+\.ipynb)(#[^)]*|)\)")  # to a lesson
IMPORT = r"(?m)^ *(?:from |import (?:.*, *)?){}\b"  # a line that imports the module named


class NoTeacher(OSError):
    """A teacher's folder is out of reach, as when it is on a drive that is not connected."""


class Edition:
    """A folder of lessons. With no teacher's folder, they are the installed ones."""

    def __init__(self, teacher: Path | None = None) -> None:
        self.teacher = teacher
        self.folder = teacher or installed()
        if str(teacher) == WEBSITE:
            raise NoTeacher(f"These lessons came from {WEBSITE}, and their corrections are there.")
        if self.folder.is_file():
            raise OSError(f"{teacher} is a file. Name a folder, and unzip it first if need be.")
        if not self.folder.is_dir():
            raise NoTeacher(f"The teacher's folder, {teacher}, cannot be found.")

        self.lessons: dict[str, NotebookNode] = {}
        self.skipped: dict[str, str] = {}  # each with the reason
        for path in notebooks(self.folder):
            try:
                lesson = read(path)
                if not any(cell.source.strip() for cell in lesson.cells):
                    raise ValueError("it is empty")
                self.lessons[path.name] = lesson
            except (ValueError, OSError) as error:
                self.skipped[path.name] = cause(error)
        if not self.lessons:
            raise FileNotFoundError(f"There are no lessons in {self.folder}.")
        _mend_links(self.lessons)
        self.files = _files(self.folder)

    def original(self, name: str) -> Original:
        cells = self.lessons[name].cells
        modules = {path.stem: path for path in self.files.values() if path.parent == self.folder}
        files = {}
        code = "\n".join(cell.source for cell in cells)
        if any(re.search(IMPORT.format(re.escape(module)), code) for module in modules):
            files = {path.name: checksum(path) for path in modules.values()}
        return Original(name, cells, files, str(self.teacher or ""))

    def copy_of(self, name: str, teacher: str | None = None) -> NotebookNode:
        """What a student gets. `teacher` stands for a folder whose path should not be given out."""
        original = self.original(name)
        notebook = deepcopy(self.lessons[name])
        notebook.metadata[originals.KEY] = original._replace(
            teacher=teacher or original.teacher
        ).saved()
        return notebook


def _mend_links(lessons: dict[str, NotebookNode]) -> None:
    """A link follows a lesson that was renamed, and becomes plain text if its lesson was cut."""
    called = {}
    for name, lesson in lessons.items():
        original = originals.inside(lesson)
        if original:
            called[original.lesson] = name

    def mended(link: re.Match[str]) -> str:
        words, target = link[1], unquote(link[2])
        if target in lessons:
            return link[0]
        if target in called:
            return f"[{words}]({quote(called[target])}{link[3]})"
        return f"{words} (not in this edition)"

    for lesson in lessons.values():
        for cell in lesson.cells:
            if cell.cell_type == "markdown":
                cell.source = LINK.sub(mended, cell.source)


def _files(folder: Path) -> dict[str, Path]:
    """All else stays private, since a teacher's folder may also hold marks and answer keys."""
    files = {}
    for path in sorted([*folder.glob("*.py"), *folder.glob("data/**/*")]):
        name = path.relative_to(folder)
        is_hidden = any(part.startswith((".", "__pycache__")) for part in name.parts)
        if path.is_file() and not is_hidden:
            files[name.as_posix()] = path
    return files


def installed() -> Path:
    """A wheel carries the lessons inside the package. A checkout has them beside it."""
    for folder in (PACKAGE / "notebooks", PACKAGE.parent / "notebooks"):
        if folder.is_dir():
            return folder
    raise FileNotFoundError("This installation has no lessons. Install quasar-lessons again.")


def notebooks(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*.ipynb"))  # but for hidden ones


def read(path: Path) -> NotebookNode:
    """ValueError says why a file cannot be read as a notebook."""
    if path.stat().st_size > LARGEST:
        raise ValueError("it is larger than 100 MB. Clear its outputs, and save it")
    try:
        # nbformat.read would warn about cells with no id, and invent some.
        notebook = v4.to_notebook_json(json.loads(path.read_bytes()))
        if all(isinstance(cell.source, str) and cell.cell_type for cell in notebook.cells):
            return notebook
    except (ValueError, TypeError, AttributeError, KeyError, RecursionError):
        pass
    raise ValueError("it is damaged, or is not a notebook")


def checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def cause(error: Exception) -> str:
    """Such as "Permission denied", without the error's number."""
    return getattr(error, "strerror", None) or str(error)


def as_bytes(notebook: NotebookNode) -> bytes:
    return (v4.writes_json(notebook) + "\n").encode(errors="backslashreplace")

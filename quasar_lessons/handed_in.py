"""Reading all that a class handed in, folders and zips alike, into one tree of verdicts."""

import io
import json
import re
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from . import verdicts
from .copies import RECORD
from .editions import cause

LARGEST = 50_000_000  # bytes in a notebook. A lesson with all its pictures has under one million.
LARGEST_ZIP = 4_000_000_000  # bytes that may be unpacked from one zip, with the zips inside it
DEEPEST = 12  # folders within folders
NOT_WORK = {"site-packages", "node_modules", "__pycache__", "__MACOSX", "kept-work"}
# Browsers and mail programs add an ending of their own, as in lesson.ipynb.json.
NOTEBOOK = re.compile(r"\.ipynb([^.]*\.(json|txt))?$", re.IGNORECASE)
UNREADABLE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)


class Entry:
    """A file, or a folder or zip with entries inside it."""

    def __init__(self, path: Path) -> None:
        self.path = path  # which may lead through a zip
        self.name = path.name
        self.is_folder = False
        self.inside: dict[str, Entry] = {}
        self.verdicts: list[verdicts.Verdict] = []
        self.saved = 0.0  # when, in seconds
        self.trouble = ""  # why it could not be read

    def add(self, name: str) -> "Entry":
        self.is_folder = True
        return self.inside.setdefault(name, Entry(self.path / name))

    def entries(self) -> "list[Entry]":
        return [self.inside[name] for name in sorted(self.inside) if name != RECORD]

    def walk(self) -> "Iterator[Entry]":
        """This, and all that is inside it, however deep."""
        yield self
        for entry in self.entries():
            yield from entry.walk()

    def has_work(self) -> bool:
        return any(entry.verdicts for entry in self.walk())


class Reader:
    def __init__(self) -> None:
        self.left = 0  # bytes that may still be unpacked. A small zip can claim to hold any amount

    def read(self, entry: Entry, depth: int = 0) -> None:
        """Fill in an entry from the disk."""
        path = entry.path
        try:
            # A linked folder at the top is the teacher's doing. Others may lead to another's work.
            if path.is_symlink() and not (depth == 1 and path.is_dir()):
                entry.trouble = "it is a link"
            elif path.is_file():
                self.left = LARGEST_ZIP
                entry.saved = path.stat().st_mtime
                self._read_file(entry, path.stat().st_size, path.read_bytes, depth)
            elif depth > DEEPEST:
                entry.trouble = f"folders are searched only {DEEPEST} deep"
            else:
                names = [inner.name for inner in path.iterdir()]
                entry.is_folder = True
                for name in filter(_is_work, names):
                    self.read(entry.add(name), depth + 1)
        except OSError as error:
            entry.trouble = f"it cannot be read ({cause(error)})"

    def _read_file(self, entry: Entry, size: int, content: Callable[[], bytes], depth: int) -> None:
        is_zip = entry.name.lower().endswith(".zip")
        if not is_zip and not NOTEBOOK.search(entry.name):
            return
        self.left -= size
        try:
            if self.left < 0:
                entry.trouble = f"only {LARGEST_ZIP // 10**9} GB are read from one file"
            elif is_zip:
                self._read_zip(entry, zipfile.ZipFile(io.BytesIO(content())), depth)
            elif size > LARGEST:
                entry.trouble = f"it is larger than {LARGEST // 10**6} MB"
            else:
                entry.verdicts = verdicts.in_cells(json.loads(content())["cells"])
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            entry.trouble = "it is damaged, or is not a notebook"
        except UNREADABLE as error:
            entry.trouble = f"it cannot be read ({cause(error)})"

    def _read_zip(self, top: Entry, archive: zipfile.ZipFile, depth: int) -> None:
        """Nothing is unpacked onto the disk."""
        top.is_folder = True
        for member in archive.infolist():
            names = [name for name in re.split(r"[/\\]", member.filename) if name not in ("", ".")]
            if depth + len(names) > DEEPEST:
                top.trouble = f"its folders are searched only {DEEPEST} deep"
            elif names and all(map(_is_work, names)):
                entry = top
                for name in names:
                    entry = entry.add(name)
                entry.saved = time.mktime((*member.date_time, 0, 0, -1))
                if member.is_dir():
                    entry.is_folder = True
                else:
                    content = partial(archive.read, member)
                    self._read_file(entry, member.file_size, content, depth + len(names))


def _is_work(name: str) -> bool:
    return name == RECORD or not (name.startswith(".") or name in NOT_WORK)

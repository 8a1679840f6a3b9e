"""A student's folder of lessons: filling it, noticing what is out of date, and updating it."""

import json
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from quasar_lib._support.files import write_whole

from . import editions, merge, originals
from .editions import CUT, EARLIER, Edition, cause, checksum
from .originals import Original

RECORD = ".quasar-lessons.json"


class Copy(NamedTuple):
    original: Original
    today: Original


class Record:
    """The hidden file in a folder of copies. All of it is a spare, so it may be lost."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / RECORD
        try:
            saved = dict(json.loads(self.path.read_bytes()))
        except (OSError, ValueError, TypeError):
            saved = {}
        self.teacher: str = saved.get("teacher", "")  # the folder whose edition this follows
        self.files: dict[str, str] = saved.get("files", {})  # checksums, as handed out
        # Each original that was copied here, newest first, since jupytext drops a notebook's own.
        # 0.3.0 gave the list its name in the file.
        self.originals: list[dict[str, str]] = saved.get("marks", [])

    def save(self) -> None:
        saved = {"teacher": self.teacher, "marks": self.originals, "files": self.files}
        write_whole(self.path, json.dumps(saved, indent=1).encode())


class Folder:
    """A folder of copies, and the edition that they follow."""

    def __init__(self, path: Path, teacher: Path | None = None) -> None:
        if path.is_file():
            raise NotADirectoryError("It is a file. Name a folder.")
        if teacher and teacher.resolve() == path.resolve():
            raise OSError("That is the teacher's own folder. Name another for the copies.")
        self.path = path
        self.record = Record(path)
        self.edition = Edition(teacher or teacher_of(path))
        self.today = {name: self.edition.original(name) for name in self.edition.lessons}
        spares = [spare for spare in map(originals.load, self.record.originals) if spare]
        self.known = [*spares, *originals.released(), *self.today.values()]

        path.mkdir(parents=True, exist_ok=True)
        self.copies: dict[Path, Copy] = {}
        self.left_alone: dict[Path, str] = {}  # files under a lesson's name, each with the reason
        for notebook in editions.notebooks(path):
            try:
                self.copies[notebook] = self._recognise(notebook)
            except (ValueError, OSError) as error:
                if notebook.name in self.today:
                    self.left_alone[notebook] = cause(error)

    def _recognise(self, path: Path) -> Copy:
        """Which lesson the notebook is a copy of. ValueError says why it is none."""
        notebook = editions.read(path)
        original = originals.of(notebook, self.known)
        today = self._today(original) if original else None
        if original is None or today is None:
            raise ValueError("it is not a copy of this lesson")
        if original.edition > originals.EDITION:
            raise ValueError("it is newer than this installation's lesson. Upgrade quasar-lessons")
        if path.name != today.lesson and not originals.holds_much_of(notebook.cells, original):
            raise ValueError("it is not a copy of this lesson")  # a few cells were pasted
        if not original.files:  # 0.3.0 kept them in the record alone
            original = original._replace(files=dict(self.record.files))
        return Copy(original, today)

    def _today(self, original: Original) -> Original | None:
        """What a lesson has become. The teacher may have renamed it, or cut it."""
        if original.lesson in self.today:
            return self.today[original.lesson]
        today = originals.most_like(original.cells, self.today.values())
        if today and originals.holds_much_of(today.cells, original):
            return today
        return None

    def fill(self, deleted_too: bool = True) -> list[str]:
        """Copy what the folder lacks, and name it. A lesson that was renamed is not lacking."""
        here = {copy.today.lesson for copy in self.copies.values()}
        if not deleted_too:
            here |= {saved["lesson"] for saved in self.record.originals}
        copied = []
        for name, today in self.today.items():
            if name in here or (self.path / name).exists() or (self.path / CUT / name).exists():
                continue
            write_whole(self.path / name, editions.as_bytes(self.edition.copy_of(name)))
            self._remember(today)
            copied.append(name)
        for name in self.edition.files:
            if not (self.path / name).exists():
                self._hand_out(name)
                copied.append(name)
        if self.edition.teacher and self.record.teacher != str(self.edition.teacher):
            self.record.teacher = str(self.edition.teacher)
            self.record.save()
        return copied

    def out_of_date(self) -> list[str]:
        """The files that the author has changed since they were copied."""
        names = [path.name for path, copy in self.copies.items() if merge.is_behind(*copy)]
        for name, path in self.edition.files.items():
            newest = checksum(path)
            corrected = newest != self.record.files.get(name)
            if corrected and newest != checksum(self.path / name):
                names.append(name)
        return names

    def update(self, name: str, restore: bool = False) -> str | None:
        """Bring one file up to date, and name its old copy. None means that nothing was needed.

        The old file is safe in earlier-versions/ before the new one takes its place, in one step.
        """
        path = self.path / name
        content = path.read_bytes()
        if name in self.edition.files:
            kept = self._keep(path, content)
            self._hand_out(name)
            return kept

        original, today = self.copies[path]
        old = editions.read(path)
        try:
            new = merge.merged(old, original, today, restore)
            new_content = editions.as_bytes(new)
        except (AttributeError, TypeError):
            raise ValueError("its saved outputs are damaged") from None
        if not merge.is_behind(original, today) and len(new.cells) == len(old.cells):
            return None  # there was nothing to restore

        kept = self._keep(path, content)
        if path.read_bytes() != content:
            raise ValueError("it was saved during the update. Update again")
        write_whole(path, new_content)
        self._remember(today)
        return kept

    def _hand_out(self, name: str) -> None:
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(self.path / name, self.edition.files[name].read_bytes())
        self.record.files[name] = checksum(self.path / name)
        self.record.save()

    def _keep(self, path: Path, content: bytes) -> str:
        """Save the old file under a free name, unless an update that was cut short already did."""
        (self.path / EARLIER).mkdir(exist_ok=True)
        kept = self.path / EARLIER / path.name
        number = 1
        while kept.exists() and kept.read_bytes() != content:
            number += 1
            kept = kept.with_name(f"{path.stem} ({number}){path.suffix}")
        if not kept.exists():
            write_whole(kept, content)
            shutil.copymode(path, kept)  # as private as it was
        return f"{EARLIER}/{kept.name}"

    def _remember(self, original: Original) -> None:
        self.record.originals.insert(0, original.saved())
        self.record.save()


def teacher_of(folder: Path) -> Path | None:
    """The teacher's folder that these lessons came from, by the record or by their originals."""
    teacher = Record(folder).teacher
    if teacher:
        return Path(teacher)
    for path in editions.notebooks(folder):  # they may have come here without their record
        with suppress(ValueError, OSError):
            original = originals.inside(editions.read(path))
            # A teacher may have put a student's copy in the edition's own folder, to look at it.
            if original and original.teacher not in ("", str(folder)):
                return Path(original.teacher)
    return None

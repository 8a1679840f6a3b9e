"""Whose work is whose, in a folder as a learning platform or a teacher has laid it out.

A name is plain, like "my-lessons" or "01_quasar_dp copy", or else it could be a person's.

1. A folder with work under two personal names is a group: the class, or a section of it.
2. One is enough beside a section, or under a name such as "Section A".
3. Any other folder in a group is one student's, and so is each loose notebook.

It is better to list a student twice than to take two for one.
"""

import re
import unicodedata
from collections import defaultdict

from .copies import RECORD
from .editions import EARLIER
from .handed_in import NOTEBOOK, Entry

PLATFORMS = {  # each finds the student in the name of a file or a folder, and says how to list them
    r"(.+)_(\d+)_assignsubmission_": r"\1_\2",  # Moodle
    r"(.+)_attempt_\d{4}-\d\d-\d\d": r"\1",  # Blackboard
    r"(\d+)-\d+ - (.+?) - ": r"\2_\1",  # Brightspace
}
CANVAS = {  # the student's number, and then the file's
    r"(?:LATE_)?(anon)(?:_LATE)?_([^_]+)_\d{4,}_": r"\1_\2",
    r"(?!(?:hw|week|lesson)_)(.+?)(?:_LATE)?_([1-9]\d*)_(?!20\d\d_)\d{4,}_": r"\1_\2",
}
# A name made of these words, and of small numbers, says what a thing is and not whose.
WORK_WORDS = """
    again and answers assignment attachment attempt backup backups colab copy corrected course done
    draft earlier exercises extra files final first fixed homework hw jupyter latest lesson lessons
    mine my new notebook notebooks of old original part practice quasar renamed resubmission revised
    saved scratch second solved test try untitled v version versions week work
"""
SECTION = r"(?i)(section|sec|group|class|cohort|tutorial|period|students|submissions)(?![a-z])"
LETTER = r"[^\W\d_]"  # of any alphabet
TELLING_NUMBER = r"\d{3}|\(\d+\)$"  # a student's, or that of a second download
SECOND_DOWNLOAD = r"-\d\d?| ?\(\d+\)"  # what is added to a name that is taken
ARCHIVE = re.compile(r"\.(zip|rar|7z|tar|tgz|gz)$", re.IGNORECASE)

Students = dict[str, list[Entry]]  # each student's files and folders


class Roll:
    """Finds the students. It knows the lessons' names, to take them out of the files' names."""

    def __init__(self, lessons: list[str]) -> None:
        stems = {_stem(lesson).lower() for lesson in [*lessons, "my-lessons"]}
        self.names = stems | {stem.replace("_", " ") for stem in stems}
        self.numbers = {stem[:2] for stem in stems if stem[:2].isdigit()}  # for 01.ipynb
        self.plain_words = _words(WORK_WORDS + " ".join(stems))
        any_lesson = "|".join(map(re.escape, sorted(self.names, key=len, reverse=True)))
        whole_words = f"(?<!{LETTER})(?:{any_lesson})(?!{LETTER})"  # so no "lab" is in "Labib"
        self.lesson = re.compile(f"{whole_words}({SECOND_DOWNLOAD})?", re.IGNORECASE)

    def students(self, top: Entry) -> Students:
        self.platforms = PLATFORMS if _only_looks_like_canvas(top) else PLATFORMS | CANVAS
        name = _stem(top.name)
        # Look through a wrapper, such as the one folder in a class's zip, or in a student's.
        while len(top.entries()) == 1 and self._is_a_wrapper(top.entries()[0]):
            top = top.entries()[0]
        has_lessons = any(self.is_lesson(entry) for entry in top.entries())
        if self._is_one_students(top) or (has_lessons and not self._people(top)):
            return {name: [top]}
        return self._in_group(top)

    def is_lesson(self, entry: Entry) -> bool:
        """Is it a file with the very name of a lesson?"""
        return not entry.is_folder and _stem(entry.name).lower() in self.names | self.numbers

    def _in_group(self, group: Entry) -> Students:
        students: Students = defaultdict(list)
        has_sections = any(self._is_group(entry) for entry in group.entries())
        for entry in group.entries():
            name = self._student(entry)
            if self._is_group(entry, people=1 if has_sections else 2):
                for student, work in self._in_group(entry).items():
                    students[f"{_stem(entry.name)}/{student}"] += work
            elif entry.is_folder or name != _stem(entry.name) or _could_be_work(entry):
                students[name].append(entry)
        return students

    def _is_a_wrapper(self, entry: Entry) -> bool:
        return self._is_group(entry) or (entry.is_folder and self._is_plain(entry))

    def _is_group(self, folder: Entry, people: int = 2) -> bool:
        if self._is_one_students(folder):
            return False
        if re.match(SECTION, folder.name):
            people = 1
        return len(self._people(folder)) >= people or any(map(self._is_group, folder.entries()))

    def _people(self, folder: Entry) -> set[str]:
        """The personal names under which a folder has work, other than its own."""
        personal = [entry for entry in folder.entries() if not self._is_plain(entry)]
        people = {self._student(entry) for entry in personal if entry.has_work()}
        return people - {self._student(folder)}

    def _student(self, entry: Entry) -> str:
        """Whom a platform has named. Or the name without a lesson's, or a part such as "hw - "."""
        name = _stem(entry.name)
        parts = self.lesson.sub("", name).split(" - ")
        rest = " - ".join(part for part in parts if not self._says_what(part)).strip(" _-.")
        if self._is_plain(entry):
            return name
        return _on_platform(name, self.platforms) or rest or name

    def _is_plain(self, entry: Entry) -> bool:
        """Is its name one such as "my-lessons", "week 2" or "01_quasar_dp copy"?"""
        name = _stem(entry.name)
        if self.is_lesson(entry) or name.lower() in self.names:
            return True
        return self._says_what(name) and self._says_what(self.lesson.sub("", name))

    def _says_what(self, name: str) -> bool:
        words = _words(name)
        return bool(words) and words <= self.plain_words and not re.search(TELLING_NUMBER, name)

    def _is_one_students(self, entry: Entry) -> bool:
        """A file, a folder that quasar-lessons filled, or a folder that a platform named."""
        is_ours = RECORD in entry.inside or EARLIER in entry.inside
        return not entry.is_folder or is_ours or bool(_on_platform(entry.name, self.platforms))


def _only_looks_like_canvas(top: Entry) -> bool:
    """As CS101_2026_1001_ada does. Read so, a class is one student who has a lesson many times."""
    named = [entry for entry in top.walk() if _on_platform(entry.name, CANVAS)]
    students = {_on_platform(entry.name, CANVAS) for entry in named}
    lessons = [file.verdicts[0].key[0] for entry in named for file in entry.walk() if file.verdicts]
    return len(students) == 1 and len(set(lessons)) < len(lessons)


def _words(name: str) -> set[str]:
    return set(re.findall(f"{LETTER}+", name.lower()))


def _on_platform(name: str, platforms: dict[str, str]) -> str:
    """The student's name in a platform's download. Their number keeps namesakes apart."""
    for pattern, student in platforms.items():
        if match := re.match(pattern, name):
            return match.expand(student)
    return ""


def _stem(name: str) -> str:
    name = ARCHIVE.sub("", NOTEBOOK.sub("", name))
    name = re.sub(r"\.(pdf|html|py|json|txt)$", "", name)
    return unicodedata.normalize("NFC", name)  # a Mac may write an accent apart from its letter


def _could_be_work(file: Entry) -> bool:
    return bool(NOTEBOOK.search(file.name) or ARCHIVE.search(file.name))

"""quasar-lessons --report: deciding which verdict counts, for each student and each exercise."""

import re
from collections import Counter
from itertools import takewhile
from pathlib import Path

from . import gradebook, verdicts
from .copies import RECORD, teacher_of
from .editions import EARLIER, Edition, NoTeacher
from .gradebook import Progress, say
from .handed_in import NOTEBOOK, Entry, Reader
from .students import ARCHIVE, Roll
from .verdicts import Key, Verdict

DOCUMENTS = (".pdf", ".html", ".doc", ".docx")  # what a lesson is handed in as by mistake
SUMMARY = re.compile(r"^## +Summary\b", re.MULTILINE)


def main(folder: Path, teacher: Path | None = None, by_student: bool = False) -> int:
    """Report on a class's folder, or on one student's. Gives the exit code."""
    try:
        edition = _edition(folder, teacher)
    except OSError as error:
        say(str(error))
        return 1
    shipped: list[Verdict] = []
    required: list[Verdict] = []
    for notebook in edition.lessons.values():
        shipped += verdicts.in_cells(notebook.cells)
        before = takewhile(
            lambda cell: cell.cell_type != "markdown" or not SUMMARY.search(cell.source),
            notebook.cells,
        )
        required += verdicts.in_cells(before)

    top = Entry(folder.resolve())
    Reader().read(top)
    if top.trouble and not top.has_work():
        say(f"Cannot report on {folder}: {top.trouble}.")
        return 1
    roll = Roll([*edition.lessons, *Edition().lessons])
    students = roll.students(top)

    # A cell that stopped with an error says only `ours["A"]`. Other copies say where that is.
    saved = [verdict for file in top.walk() for verdict in file.verdicts]
    aliases = {}
    for verdict in saved + shipped:  # the teacher's copy has the last word
        if verdict.alias and verdict.alias != verdict.key:
            aliases[verdict.alias] = verdict.key

    as_shipped = {verdict._replace(remarks=()) for verdict in shipped}
    book = {}
    for name, work in students.items():
        found = _progress(name, work, as_shipped, aliases)
        if not found and len(students) > 1 and all(map(roll.is_lesson, work)):
            work[0].trouble = "it has no student's name, and no answers"  # the teacher's own copy
        else:
            book[name] = found
    for entry in top.walk():
        if reason := entry.trouble or _why_it_is_no_work(entry, roll):
            say(f"Skipped {entry.path}: {reason}.")
    if not book:
        say(f"There are no lessons, and no students' folders, in {folder}.")
        return 1

    ours = {aliases.get(verdict.key, verdict.key) for verdict in shipped}
    keys = gradebook.in_order(ours.union(*book.values()))  # with any cut one that was answered
    gradebook.remark_on_homework(book)
    if by_student:
        gradebook.write_students(book, ours, {aliases.get(each.key, each.key) for each in required})
    else:
        gradebook.write_exercises(book, keys)
    empty_handed = [name for name in book if not any(map(Entry.has_work, students[name]))]
    gradebook.summarise(book, keys, empty_handed)
    return 0


def _edition(folder: Path, teacher: Path | None) -> Edition:
    """A student who reports on their own folder need not say again whose edition it is."""
    if teacher is None and (folder / RECORD).is_file():
        try:
            return Edition(teacher_of(folder))
        except NoTeacher:
            return Edition()
    return Edition(teacher)


def _why_it_is_no_work(entry: Entry, roll: Roll) -> str:
    """For a file that was meant as work. Others, such as pictures, go unmentioned."""
    if entry.is_folder or entry.verdicts:
        return ""
    if NOTEBOOK.search(entry.name):  # the demo has no exercises
        return "" if roll.is_lesson(entry) else "it has none of the course's exercises"
    if ARCHIVE.search(entry.name):
        return "only zips are opened. Unpack it"
    if roll.lesson.search(entry.name) or entry.name.lower().endswith(DOCUMENTS):
        return "it is not a notebook"
    return ""


def _progress(
    name: str, work: list[Entry], shipped: set[Verdict], aliases: dict[Key, Key]
) -> Progress:
    """The verdict that counts for each exercise that the student began, among all their files."""
    ranked: list[tuple[tuple[float, ...], Key, Verdict]] = []
    saw_solution = set()
    copies: Counter[str] = Counter()
    for file in [file for entry in work for file in entry.walk()]:
        current = EARLIER not in file.path.parts  # not a backup that --update kept
        begun = set()
        for verdict in file.verdicts:
            if verdict._replace(remarks=()) in shipped:  # it came with the lesson
                continue
            key = aliases.get(verdict.key, verdict.key)
            if verdict.saw_solution:
                saw_solution.add(key)
            elif not verdict.attempted:
                continue
            if verdict.attempted and current:
                begun.add(key[0])
            rank = verdict.attempted, current, verdict.status == "passed", file.saved, len(ranked)
            ranked.append((rank, key, verdict))
        copies.update(begun)

    for lesson, count in sorted(copies.items()):
        if count > 1:
            say(
                f"{name} has answers to lesson {lesson} in {count} files. If these are different "
                "students', give each student a folder."
            )
    # The highest rank comes last, and so replaces the others.
    return {key: best._replace(saw_solution=key in saw_solution) for _, key, best in sorted(ranked)}

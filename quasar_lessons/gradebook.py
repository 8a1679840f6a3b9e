"""Writing the class report: a table as CSV, and a summary for the next lecture."""

import io
import re
import sys
from collections import Counter

from quasar_lib.plots.machinery.spreadsheet import csv_of
from quasar_lib.quasar.names import tidy

from .verdicts import Key, Verdict

BY_EXERCISE = "student lesson exercise status mistake note"
BY_STUDENT = "student required_passed required optional_passed solutions_seen homework"
MISTAKES_SHOWN = 3  # for each exercise
HOMEWORK = ("02", "homework")
MACHINE = re.compile(r"machine of '?(.*?)(?:[.,]00?)?(?:, course (.*))?")  # 1001.0 is 1001
# A spreadsheet would make 7 of 007, 1.5 of 1.50, and 1.2E+11 of a number with twelve digits.
CHANGED_AS_A_NUMBER = re.compile(r"0\d+|\d{12,}|\d*[.,eE][\d.,]+")

Progress = dict[Key, Verdict]  # one student's


class Gradebook:
    def __init__(self, progress: dict[str, Progress], keys: set[Key]) -> None:
        self.with_no_lessons = [name for name in progress if not progress[name]]
        # Zeros in front, so that exercise 10 follows 9.
        self.keys = sorted(keys, key=lambda key: (key[0], re.sub(r"^\d$", r"0\g<0>", key[1])))
        self.progress = {
            name: {key: found.get(key, Verdict(*key)) for key in self.keys}
            for name, found in progress.items()
        }
        self.remarks = _remarks_on_homework(progress)

    def write_exercises(self) -> None:
        rows: list[list[object]] = [[*BY_EXERCISE.split()]]
        for name, found in self.progress.items():
            for key, verdict in found.items():
                notes = [verdict.note, *self._remarks(name, key, verdict)]
                note = "; ".join(filter(None, notes))
                rows.append([name, *key, verdict.status, verdict.mistake, note])
        _write(rows, "utf-8-sig")  # this table is for programs too, which expect no signature

    def write_students(self, lessons: list[str], required: set[Key]) -> None:
        rows: list[list[object]] = [[*BY_STUDENT.split(), *lessons]]
        for name, found in self.progress.items():
            passed = {key for key in found if found[key].status == "passed"}
            by_lesson = Counter(lesson for lesson, _ in passed & required)
            seen = sum(verdict.saw_solution for verdict in found.values())
            homework = ""
            if verdict := found.get(HOMEWORK):
                homework = "; ".join([verdict.status, *self._remarks(name, HOMEWORK, verdict)])
            student = f"'{name}" if CHANGED_AS_A_NUMBER.fullmatch(name) else name
            totals = by_lesson.total(), len(required), len(passed - required), seen
            rows.append([student, *totals, homework, *(by_lesson[each] for each in lessons)])
        _write(rows, "utf-8")

    def _remarks(self, name: str, key: Key, verdict: Verdict) -> list[str]:
        remarks = self.remarks.get(name, []) if key == HOMEWORK else []
        return [*remarks, "edited since"] if verdict.edited else remarks

    def summarise(self) -> None:
        students = len(self.progress)
        say(f"Students: {students}. This shows progress and practice, not an examination.")
        begun = {
            name: {key[0] for key, each in found.items() if each.attempted or each.saw_solution}
            for name, found in self.progress.items()
        }
        idle = [name for name in begun if not begun[name] and name not in self.with_no_lessons]
        _list("Handed in nothing", self.with_no_lessons)
        _list("Answered nothing", idle)

        for lesson in sorted(set().union(*begun.values())):
            not_begun = [name for name in begun if lesson not in begun[name]]
            say("")
            say(f"Lesson {lesson}: begun by {students - len(not_begun)} of {students}")
            _list("  Not begun", not_begun)
            for key in self.keys:
                if key[0] == lesson:
                    self._summarise_exercise(key)

    def _summarise_exercise(self, key: Key) -> None:
        verdicts = {name: found[key] for name, found in self.progress.items()}
        count = Counter(verdict.status for verdict in verdicts.values())
        tally = ", ".join(f"{count[status]} {status}" for status in ("passed", "failed", "blank"))
        say(f"  Exercise {key[1]}: {tally}")
        mistakes = Counter(each.mistake for each in verdicts.values() if each.status == "failed")
        for mistake, times in mistakes.most_common(MISTAKES_SHOWN):
            say(f"    {times} x {mistake}")
        _list(
            "    Looked at the solution", [name for name in verdicts if verdicts[name].saw_solution]
        )
        if key == HOMEWORK:
            for name, remarks in self.remarks.items():
                _list(f"    {name}", remarks)


def _remarks_on_homework(progress: dict[str, Progress]) -> dict[str, list[str]]:
    """For each student: who else solved their machine, and any course word but the class's."""
    machines = {}  # each a name and a course word, spelled as the machine was made from them
    for name, found in progress.items():
        if HOMEWORK in found and (match := MACHINE.fullmatch(tidy(found[HOMEWORK].note))):
            machines[name] = match.groups("")
    words = Counter(word for _, word in machines.values())
    usual = max(words, key=lambda word: (words[word], word), default="")  # in a tie, not ""

    remarks: dict[str, list[str]] = {name: [] for name in machines}
    for name, (whose, word) in machines.items():
        others = [other for other in machines if other != name and machines[other] == (whose, word)]
        if others:
            remarks[name].append(f"same machine as {', '.join(others)}")
        if word != usual:
            remarks[name].append(f"course word {word or '(none)'}, not {usual or '(none)'}")
    return remarks


def _write(rows: list[list[object]], decoding: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # UTF-8 for a file; a console keeps its own
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    table = csv_of([_printable(str(value)) for value in row] for row in rows)
    print(table.decode(decoding).replace("\r\n", "\n"), end="")


def _list(heading: str, names: list[str]) -> None:
    if names:
        say(f"{heading}: {', '.join(names)}")


def _printable(words: str) -> str:
    """With no line break, nothing that a terminal would obey, and no half of a letter."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]", " ", words)


def say(words: str) -> None:
    print(_printable(words), file=sys.stderr)

"""Writing the class report: a table as CSV, and a summary for the next lecture."""

import io
import re
import sys
from collections import Counter
from collections.abc import Sequence

from quasar_lib.plots.machinery.spreadsheet import csv_of
from quasar_lib.quasar.names import tidy

from .verdicts import Key, Verdict

BY_EXERCISE = "student lesson exercise status mistake note"
BY_STUDENT = "student required_passed required optional_passed solutions_seen homework"
MISTAKES_SHOWN = 3  # for each exercise
HOMEWORK = ("02", "homework")
MACHINE = re.compile(r"machine of '?(.*?)(?:[.,]00?)?(?:, course (.*))?")  # 1001.0 is 1001
# A spreadsheet would make 7 of 007, 1.5 of 1.50, and 1.2E+11 of a number with twelve digits.
CHANGED_AS_A_NUMBER = re.compile(r"0\d+|\d{12,}|\d*[.,][\d.,]+|\d+[eE]\d+")

Progress = dict[Key, Verdict]  # one student's, for the exercises that they began
Book = dict[str, Progress]  # by name
BLANK = Verdict(("", ""))  # for any other exercise


def in_order(keys: set[Key]) -> list[Key]:
    """With a zero in front of a single digit, so that exercise 10 follows 9."""
    return sorted(keys, key=lambda key: (key[0], re.sub(r"^\d$", r"0\g<0>", key[1])))


def write_exercises(book: Book, keys: list[Key]) -> None:
    rows: list[Sequence[object]] = [BY_EXERCISE.split()]
    for name, found in book.items():
        for key in keys:
            verdict = found.get(key, BLANK)
            note = "; ".join(filter(None, [verdict.note, *verdict.remarks]))
            rows.append([name, *key, verdict.status, verdict.mistake, note])
    _write(rows, "utf-8-sig")  # this table is for programs too, which expect no signature


def write_students(book: Book, exercises: set[Key], required: set[Key]) -> None:
    lessons = sorted({lesson for lesson, _ in exercises})
    rows: list[Sequence[object]] = [BY_STUDENT.split() + lessons]
    for name, found in book.items():
        passed = {key for key in found if found[key].status == "passed"}
        by_lesson = Counter(lesson for lesson, _ in passed & required)
        seen = sum(verdict.saw_solution for verdict in found.values())
        homework = ""
        if HOMEWORK in exercises or HOMEWORK in found:
            verdict = found.get(HOMEWORK, BLANK)
            homework = "; ".join([verdict.status, *verdict.remarks])
        student = f"'{name}" if CHANGED_AS_A_NUMBER.fullmatch(name) else name
        totals = by_lesson.total(), len(required), len(passed - required), seen
        rows.append([student, *totals, homework, *(by_lesson[each] for each in lessons)])
    _write(rows, "utf-8")


def summarise(book: Book, keys: list[Key], empty_handed: list[str]) -> None:
    say(f"Students: {len(book)}. This shows progress and practice, not an examination.")
    _list("Handed in nothing", empty_handed)
    _list("Answered nothing", [name for name in book if not (book[name] or name in empty_handed)])

    begun = {name: {lesson for lesson, _ in found} for name, found in book.items()}
    for lesson in sorted(set().union(*begun.values())):
        not_begun = [name for name in book if lesson not in begun[name]]
        say("")
        say(f"Lesson {lesson}: begun by {len(book) - len(not_begun)} of {len(book)}")
        _list("  Not begun", not_begun)
        for key in keys:
            if key[0] == lesson:
                _summarise_exercise(book, key)


def _summarise_exercise(book: Book, key: Key) -> None:
    verdicts = {name: found.get(key, BLANK) for name, found in book.items()}
    count = Counter(verdict.status for verdict in verdicts.values())
    tally = f"{count['passed']} passed, {count['failed']} failed, {count['blank']} blank"
    say(f"  Exercise {key[1]}: {tally}")
    mistakes = Counter(each.mistake for each in verdicts.values() if each.status == "failed")
    for mistake, times in mistakes.most_common(MISTAKES_SHOWN):
        say(f"    {times} x {mistake}")
    _list("    Looked at the solution", [name for name in book if verdicts[name].saw_solution])
    if key == HOMEWORK:
        for name, verdict in verdicts.items():
            _list(f"    {name}", verdict.remarks)


def remark_on_homework(book: Book) -> None:
    """Add to each verdict who else solved its machine, and any course word but the class's."""
    machines = {}  # each a name and a course word, spelled as the machine was made from them
    for name, found in book.items():
        if match := MACHINE.fullmatch(tidy(found.get(HOMEWORK, BLANK).note)):
            machines[name] = match.groups("(none)")
    words = Counter(word for _, word in machines.values())
    usual = max(words, key=lambda word: (words[word], word), default="")  # in a tie, a word

    for name, (whose, word) in machines.items():
        remarks = []
        others = [other for other in machines if other != name and machines[other] == (whose, word)]
        if others:
            remarks.append(f"same machine as {', '.join(others)}")
        if word != usual:
            remarks.append(f"course word {word}, not {usual}")
        verdict = book[name][HOMEWORK]
        book[name][HOMEWORK] = verdict._replace(remarks=(*remarks, *verdict.remarks))


def _write(rows: list[Sequence[object]], decoding: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    table = csv_of([_printable(str(value)) for value in row] for row in rows)
    print(table.decode(decoding).replace("\r\n", "\n"), end="")


def _list(heading: str, names: Sequence[str]) -> None:
    if names:
        say(f"{heading}: {', '.join(names)}")


def _printable(words: str) -> str:
    """With no line break, nothing that a terminal would obey, and no half of a letter."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]", " ", words)


def say(words: str) -> None:
    print(_printable(words), file=sys.stderr)

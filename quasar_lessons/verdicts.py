"""Reading what the checks saved in a notebook. None of the notebook's code is run."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from quasar_lib.exercises.machinery.record import fingerprint

from .cells import COMMENT, checked_in

STATUSES = {"○ ": "blank", "✗ ": "failed", "✓ ": "passed"}  # by the sign that a check shows
NUMBERED = re.compile(r'exercise\["?(\w{1,20})"?\]')  # as in exercise[3]
SOLUTION = re.compile(r"""\bexercise\[["']?(\w{1,20})["']?\]\.solution\(""")
COURSE_IMPORT = re.compile(r"\bexercises(?:\.| import )lesson(\d\d)\b")
OTHER_IMPORT = re.compile(r"^from (?!quasar_lib)\S+ import .*\bexercise\b(?! as)", re.MULTILINE)
NO_LESSON = "extra"  # for a teacher's exercise in a notebook that is none of the course's
LONGEST = 400  # characters of a message

# Version 0.1.0 saved only text, with the student's own figures in it. Without the figures, its
# words are those that the checks save now.
OWN_FIGURES = {
    r"^(Against best play|Best play wins|Cells changed: \d+\. Return:) .*?%\. ": "",
    r"^It is \S+ against": "It is right against",
    r"^The jackpot is \S+ and it must": "The jackpot must",
    r"^(?:my_game|Your answer)( must be a \w+, such as .*?), not .*": r"Your answer\1.",
}

Key = tuple[str, str]  # a lesson and an exercise


class Verdict(NamedTuple):
    key: Key
    stamp: str = ""  # the same in each copy of a notebook, until the check is run again
    status: str = "blank"
    mistake: str = ""
    note: str = ""  # the check's own
    remarks: tuple[str, ...] = ()  # what the report adds, such as "edited since"
    saw_solution: bool = False
    alias: Key | None = None  # for a teacher's exercise, such as ("01", 'ours["A"]')

    @property
    def attempted(self) -> bool:
        return self.status != "blank" or bool(self.note)


def in_cells(cells: Iterable[Any]) -> list[Verdict]:
    """A verdict for each check that a notebook's outputs record, or that its code asks for.

    The lesson is the one whose exercises were last imported, so a renamed file is still known.
    """
    lesson = NO_LESSON
    is_the_courses = False  # does the name `exercise` hold the course's exercises?
    verdicts = []
    for cell in cells:
        if cell["cell_type"] != "code":
            continue
        code = COMMENT.sub("", "".join(cell["source"]))
        if "exercise" in code:  # most cells lack the word, and searching them is slow
            for imported in COURSE_IMPORT.findall(code):
                lesson, is_the_courses = imported, True
            if OTHER_IMPORT.search(code):
                is_the_courses = False
        verdicts += _in_cell(code, cell.get("outputs", []), lesson, is_the_courses)
    return verdicts


def _in_cell(code: str, outputs: list[Any], lesson: str, is_the_courses: bool) -> list[Verdict]:
    # A blank verdict for each check in the code, until a record answers for it.
    waiting = []
    for name in checked_in(code):
        numbered = NUMBERED.fullmatch(name)
        if numbered and is_the_courses:
            waiting.append(Verdict((lesson, numbered[1]), fingerprint(code)))
        else:  # the code does not say where a teacher's exercise is placed
            waiting.append(Verdict((lesson, name), fingerprint(code), alias=(lesson, name)))

    verdicts = []
    for output in outputs:
        if record := output.get("metadata", {}).get("quasar"):
            alias = waiting.pop(0).alias if "status" in record and waiting else None
            verdicts.append(_recorded(record, lesson, fingerprint(code), alias))

    # Version 0.1.0 saved only text, and 0.2.0 did so for solutions.
    lines = _lines(code, outputs) if is_the_courses and "exercise[" in code else []
    shown = [line for line in lines if line[:2] in STATUSES and not verdicts]
    if any(line.startswith("? One way to do it") for line in lines):
        for number in SOLUTION.findall(code):
            verdicts.append(Verdict((lesson, number), fingerprint(code), saw_solution=True))
    return verdicts + _unrecorded(waiting, shown, outputs)


def _recorded(record: dict[str, Any], lesson: str, cell: str, alias: Key | None) -> Verdict:
    """`cell` is the fingerprint of the check's cell as it is now."""

    def field(name: str) -> str:
        return str(record.get(name, ""))[:LONGEST]

    # The check's own cell is among these. Version 0.2.0 saved none, and 0.3.0 saved others too.
    cells = record.get("code")
    return Verdict(
        key=(field("lesson") or lesson, field("exercise")),
        stamp=field("code") + field("time") or cell,
        status=field("status") if field("status") in STATUSES.values() else "blank",
        mistake=field("mistake"),
        note=field("note"),
        remarks=("edited since",) if cells and cell not in cells else (),
        saw_solution=bool(record.get("solution")),
        alias=alias,
    )


def _unrecorded(waiting: list[Verdict], shown: list[str], outputs: list[Any]) -> list[Verdict]:
    """For checks that left no record: the cell was not run, stopped early, or is from 0.1.0."""
    errors = [output["ename"] for output in outputs if output["output_type"] == "error"]
    if waiting and errors and not shown:
        mistake = f"The cell stopped with {errors[0]!s:.40}, before its check could answer."
        return [*waiting, waiting[0]._replace(status="failed", mistake=mistake)]
    if not errors:  # a cell that ran to its end showed the value of its last check
        waiting.reverse()
        shown.reverse()
    return [*waiting, *map(_from_text, waiting, shown)]


def _lines(code: str, outputs: list[Any]) -> list[str]:
    """The lines of a cell's outputs on which a verdict could begin."""
    lines = []
    for output in outputs:
        if output["output_type"] != "stream":
            shown = "".join(output.get("data", {}).get("text/plain", ""))
            lines += shown.splitlines()[:1]
        elif "print(exercise" in code:
            lines += "".join(output["text"]).splitlines()
    return lines


def _from_text(verdict: Verdict, line: str) -> Verdict:
    """Read a verdict as 0.1.0 saved it: a sign, a space and a message."""
    status = STATUSES[line[:2]]
    if status != "failed":
        return verdict._replace(status=status)
    mistake = line[2:LONGEST]
    for pattern, words in OWN_FIGURES.items():
        mistake = re.sub(pattern, words, mistake)
    return verdict._replace(status=status, mistake=mistake)

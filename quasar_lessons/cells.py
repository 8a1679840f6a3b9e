"""Knowing a cell again in another edition of its notebook."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from nbformat import NotebookNode

Cell = NotebookNode
TOP = -1  # the index above a notebook's first cell
ALIKE = 0.5  # two cells are alike if they share more of their words than this, or their names
COMMENT = re.compile(r"#.*")
LABEL = re.compile(r"\b\w+(?:\[[^]\n]{1,40}\])?(?=\.)")  # as exercise[3] is in exercise[3].hint()
CHECK = re.compile(rf"({LABEL.pattern})\.check\((?!\))")
DEFINITION = re.compile(r"^(?:def |class |(?=\w+ *=))(\w+)", re.MULTILINE)


def text(cell: Cell) -> str:
    """The cell's kind and text. Line ends, and spaces at the ends of lines, do not count."""
    lines = [line.rstrip() for line in cell.source.strip().splitlines()]
    return "\n".join([cell.cell_type, *lines])


def own_names(cell: Cell) -> set[str]:
    """The names by which a reader would know the cell. Its code may be unfinished."""
    return set(DEFINITION.findall(cell.source))


def checks(*cells: Cell) -> set[str]:
    """The exercises that the cells check, such as {"exercise[3]"}."""
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    return set(checked_in("\n".join(code)))


def checked_in(code: str) -> list[str]:
    """The exercises that some code checks, in order."""
    if ".check(" not in code:  # much quicker than the search
        return []
    return [_standard(label) for label in CHECK.findall(COMMENT.sub("", code))]


def relabelled(cells: list[Cell], labels: dict[str, str]) -> list[Cell]:
    """The same cells, with each old label of an exercise changed to its new one."""

    def new_label(old: re.Match[str]) -> str:
        return labels.get(_standard(old[0]), old[0])

    return [Cell(cell, source=LABEL.sub(new_label, cell.source)) for cell in cells]


def _standard(label: str) -> str:
    """Spaces and the kind of quote do not count."""
    return label.replace("'", '"').replace(" ", "")


class Looks:
    """What a cell can be known by."""

    def __init__(self, cell: Cell) -> None:
        self.text = text(cell)
        self.kind = cell.cell_type
        self.words = set(re.findall(r"\w+", cell.source))
        self.checks = checks(cell)
        self.names = own_names(cell)
        self.id = cell.get("id")


Candidate = tuple[Any, int, int]  # the evidence for a pair, and the two cells' indexes


def pair(old_cells: list[Cell], new_cells: list[Cell]) -> dict[int, int]:
    """Which new cell each old one has become, by their indexes.

    A cell is known by its own looks. One that is repeated, such as "# your code here", is known by
    the question that it stands under.
    """
    old = [Looks(cell) for cell in old_cells]
    new = [Looks(cell) for cell in new_cells]
    repeated = _repeated(old) | _repeated(new)
    pairs: dict[int, int] = {}
    _take_surest(_by_looks(old, new, repeated), pairs)
    _take_surest(_by_question(old, new, repeated, pairs), pairs)
    return pairs


def _take_surest(candidates: Iterator[Candidate], pairs: dict[int, int]) -> None:
    """Of equally sure pairs, the one nearest the top is taken."""
    for _, i, j in sorted(candidates, key=lambda candidate: candidate[0], reverse=True):
        if i not in pairs and j not in pairs.values():
            pairs[i] = j


def _by_looks(old: list[Looks], new: list[Looks], repeated: set[str]) -> Iterator[Candidate]:
    for i, before in enumerate(old):
        for j, after in enumerate(new):
            if before.text not in repeated and after.text not in repeated:
                evidence = _evidence(before, after)
                if any(evidence):
                    yield evidence, i, j


def _by_question(
    old: list[Looks], new: list[Looks], repeated: set[str], pairs: dict[int, int]
) -> Iterator[Candidate]:
    """Best is under the same question with no new text between. An equal id settles a tie."""
    known = set(pairs.values())
    texts = [
        j for j, cell in enumerate(new) if cell.kind == "markdown" and cell.text not in repeated
    ]
    question = TOP  # where the nearest cell above is now, unless it is gone
    for i, before in enumerate(old):
        if before.text not in repeated:
            question = pairs.get(i, len(new))
            continue
        next_question = min((j for j in known if j > question), default=len(new))
        next_text = min((j for j in texts if j > question), default=len(new))
        for j, after in enumerate(new):
            is_under = question < j < next_question
            evidence = (is_under, is_under and j < next_text, _same_id(before, after))
            if before.kind == after.kind and any(evidence):
                yield (*evidence, before.text == after.text), i, j


def _repeated(cells: list[Looks]) -> set[str]:
    return {text for text, count in Counter(cell.text for cell in cells).items() if count > 1}


def _same_id(old: Looks, new: Looks) -> bool:
    """nbstripout numbers the cells from the top, and such an id says nothing."""
    return old.id is not None and old.id == new.id and not old.id.isdigit()


def _evidence(old: Looks, new: Looks) -> tuple[float, ...]:
    """The signs that two cells are one. Each outranks all those after it."""
    same_label = bool(old.checks & new.checks)
    other_exercise = old.checks and new.checks and not same_label and old.names - new.names
    if old.kind != new.kind or other_exercise:
        return ()
    same_names = bool(old.names) and old.names <= new.names
    likeness = 2 * len(old.words & new.words) / max(len(old.words) + len(new.words), 1)
    if same_names:
        likeness += ALIKE
    return (
        old.text == new.text,
        bool(old.checks) and same_names,  # the teacher may have given its label to another exercise
        same_label,
        likeness if likeness > ALIKE else 0,
        _same_id(old, new),  # last, since many tools change ids
    )

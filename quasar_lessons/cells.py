"""Knowing a cell again in another edition of its notebook."""

import re
from collections import Counter
from typing import Any, NamedTuple

from nbformat import NotebookNode

from . import names

Cell = NotebookNode
COMMENT = re.compile(r"#.*")
CHECK = re.compile(r"(\w+(?:\[[^]\n]{1,40}\])?)\.check\((?!\))")  # as in exercise[3].check(f)

# What says that two cells are one. The share of their words that they have in common adds up to 1.
ENOUGH = 0.5
SAME_TEXT = 4.0
SAME_EXERCISE = 2.0
SAME_NAMES = 0.75
SAME_LABEL = 0.5  # but other names: the teacher may have given the label to another exercise
SAME_ID = 0.25  # a hint and no more, since many tools change ids


def text(cell: Cell) -> str:
    """The cell's kind and text. Line ends, and spaces at the ends of lines, do not count."""
    lines = [line.rstrip() for line in cell.source.strip().splitlines()]
    return "\n".join([cell.cell_type, *lines])


def checks(cell: Cell) -> set[str]:
    """The exercises that the cell checks, such as {"exercise[3]"}."""
    if cell.cell_type != "code":
        return set()
    return set(checked_in(cell.source))


def checked_in(code: str) -> list[str]:
    """The exercises that some code checks, in order. Spaces and the kind of quote do not count."""
    if ".check(" not in code:  # much quicker than the search
        return []
    found = CHECK.findall(COMMENT.sub("", code))
    return [exercise.replace("'", '"').replace(" ", "") for exercise in found]


class Looks(NamedTuple):
    text: str
    kind: str
    words: set[str]
    checks: set[str]
    names: set[str]
    id: str | None


Candidate = tuple[Any, int, int]  # how sure we are of a pair, and the two cells' indexes


def pair(old_cells: list[Cell], new_cells: list[Cell]) -> dict[int, int]:
    """Which new cell each old one has become, by their indexes.

    A cell is known by its own looks. One that is repeated, such as "# your code here", is known by
    the question that it stands under.
    """
    old = [_looks(cell) for cell in old_cells]
    new = [_looks(cell) for cell in new_cells]
    repeated = _repeated(old) | _repeated(new)
    pairs: dict[int, int] = {}
    _take_surest(_by_looks(old, new, repeated), pairs)
    _take_surest(_by_question(old, new, repeated, pairs), pairs)
    return pairs


def _take_surest(candidates: list[Candidate], pairs: dict[int, int]) -> None:
    """Of equally sure pairs, the one nearest the top is taken."""
    for _, i, j in sorted(candidates, key=lambda candidate: candidate[0], reverse=True):
        if i not in pairs and j not in pairs.values():
            pairs[i] = j


def _by_looks(old: list[Looks], new: list[Looks], repeated: set[str]) -> list[Candidate]:
    candidates: list[Candidate] = []
    for i, before in enumerate(old):
        for j, after in enumerate(new):
            if before.text not in repeated and after.text not in repeated:
                sureness = _sureness(before, after)
                if sureness > 0:
                    candidates.append((sureness, i, j))
    return candidates


def _by_question(
    old: list[Looks], new: list[Looks], repeated: set[str], pairs: dict[int, int]
) -> list[Candidate]:
    """Best is under the same question with no new text between. An equal id settles a tie."""
    candidates: list[Candidate] = []
    known = set(pairs.values())
    texts = [
        j for j, cell in enumerate(new) if cell.kind == "markdown" and cell.text not in repeated
    ]
    question = -1  # where the nearest cell above is now, unless it is gone. -1 is the top.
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
                candidates.append(((*evidence, before.text == after.text), i, j))
    return candidates


def _repeated(cells: list[Looks]) -> set[str]:
    return {text for text, count in Counter(cell.text for cell in cells).items() if count > 1}


def _looks(cell: Cell) -> Looks:
    words = set(re.findall(r"\w+", cell.source))
    return Looks(text(cell), cell.cell_type, words, checks(cell), names.own(cell), cell.get("id"))


def _same_id(old: Looks, new: Looks) -> bool:
    """nbstripout numbers the cells from the top, and such an id says nothing."""
    return old.id is not None and old.id == new.id and not old.id.isdigit()


def _sureness(old: Looks, new: Looks) -> float:
    if old.kind != new.kind:
        return 0
    if old.text == new.text:
        return SAME_TEXT
    sureness = 2 * len(old.words & new.words) / max(len(old.words) + len(new.words), 1)
    sureness += SAME_NAMES * len(old.names & new.names) / max(len(old.names), 1)
    if old.checks & new.checks:
        other_names = new.names and not old.names & new.names
        sureness += SAME_LABEL if other_names else SAME_EXERCISE
    elif old.checks and new.checks and old.names != new.names:
        return 0  # two different exercises, and not one with a new label
    if _same_id(old, new):
        return sureness + SAME_ID
    if sureness >= ENOUGH:
        return sureness
    return 0

"""Carrying the work in a copy of a lesson into the lesson's new edition.

There are three lists of cells: the copy's `original`, the `copy` now, and the `lesson` now.
Whatever only one side has changed is taken from that side. That goes for deleting and moving too.
Where both have changed a cell, the copy's stays and runs, and the lesson's comes with a note.
"""

import re
import uuid
from collections import defaultdict
from copy import deepcopy
from textwrap import indent

from nbformat import NotebookNode, v4

from . import names, originals
from .cells import CHECK, Cell, checks, pair, text
from .originals import Original

NOTE = "**Update note.** {} Delete this note when you have read it."
CHANGED = NOTE.format("The cell above is yours. The lesson's own version of it has changed.")
BOTH_RUN = NOTE.format(
    "The lesson has changed a cell that you had edited, and later cells need what it adds. "
    "So the lesson's version comes next, and then yours."
)
RELABELLED = NOTE.format("The exercise `{}` is now called `{}`. Run its check, above, again.")
CHECK_AGAIN = NOTE.format(
    "`{}` has been corrected. Restart the kernel, and run these checks again: `{}`."
)
REMOVED = NOTE.format("The lesson no longer has the next cell. It stays because you changed it.")
NOT_MADE = NOTE.format(
    "The next cell uses `{}`, which the cells above no longer make. "
    "The code that did is in your old copy, in the folder `earlier-versions`."
)
STILL_NEEDED = "# Update note. The next cell needs this, and it is no longer in the cells above."

HEADING = re.compile(r"^##+ (?!Exercise)", re.MULTILINE)  # an exercise is part of its section
WIDGET = "application/vnd.jupyter.widget-view+json"
TOP = -1  # the slot above the lesson's first cell
Beside = dict[int, list[Cell]]


def updated(copy: NotebookNode, lesson: NotebookNode, name: str) -> NotebookNode | None:
    """One notebook, brought up to date with the lesson of this name. None if it already is."""
    today = originals.inside(lesson) or Original(name, lesson.cells, {})
    known = [*originals.released(), today]
    original = originals.inside(copy) or originals.most_like(copy.cells, known)
    if original is None or original.edition > originals.EDITION or not is_behind(original, today):
        return None
    return merged(copy, original, today._replace(cells=lesson.cells))


def is_behind(original: Original, today: Original) -> bool:
    reworded = [text(cell) for cell in original.cells] != [text(cell) for cell in today.cells]
    return reworded or bool(_corrected_files(original, today))


def _corrected_files(original: Original, today: Original) -> list[str]:
    return [name for name, now in today.files.items() if original.files.get(name, now) != now]


def merged(
    copy: NotebookNode, original: Original, today: Original, restore: bool = False
) -> NotebookNode:
    """Today's lesson with the copy's work in it. With `restore`, deleted cells come back."""
    cells = Merge(original.cells, copy.cells, today.cells, restore).cells()
    cells = _with_needs_met(cells, copy.cells, today.cells)
    cells = _call_to_check_again(_corrected_files(original, today), cells) + cells

    notebook = v4.new_notebook()
    notebook.cells = [deepcopy(cell) for cell in cells]
    notebook.metadata.update(copy.metadata)
    notebook.metadata[originals.KEY] = today.saved()
    _leave_stills(notebook.cells)
    _give_ids(notebook.cells)
    return notebook


class Merge:
    """Decides what stands in, before and after each cell of the lesson.

    Cells are counted in three ways: `old` is a cell's index in the original, `position` is its
    index in the copy, and `slot` is its index in the lesson.
    """

    def __init__(self, original: list[Cell], copy: list[Cell], lesson: list[Cell], restore: bool):
        self.copy = copy
        self.lesson = lesson
        self.restore = restore
        position_of = pair(original, copy)
        slot_of = pair(original, lesson)

        self.was = {position: original[old] for old, position in position_of.items()}
        self.slot: dict[int, int] = {}  # by position, for cells that both still have
        self.deleted: set[int] = set()  # the slots of cells that the student deleted
        self.stale_notes: set[str] = set()  # they show a cell that has now changed again
        for old, slot in slot_of.items():
            if old in position_of:
                self.slot[position_of[old]] = slot
            else:
                self.deleted.add(slot)
            if text(original[old]) != text(lesson[slot]):
                self.stale_notes.add(text(_note_showing(original[old])))

        self.old_slots = [slot_of[old] for old in sorted(slot_of)]  # in their old order

        self.added_texts: set[str] = set()
        self.added_checks: set[str] = set()
        for position, cell in enumerate(copy):
            if position in self.was:
                self.added_checks |= checks(cell) - checks(self.was[position])
            else:
                self.added_checks |= checks(cell)
                self.added_texts.add(text(cell))
        self.added_texts -= {text(cell) for cell in original}  # a second placeholder is not news

    def cells(self) -> list[Cell]:
        order = [TOP, *self._order()]
        standing: Beside = {TOP: []}
        for slot, cell in enumerate(self.lesson):
            standing[slot] = [cell] if self._is_wanted(slot) else []
        for position, slot in self.slot.items():
            standing[slot] = _combined(self.was[position], self.copy[position], self.lesson[slot])

        before, after = self._others(order)
        cells = []
        for slot in order:
            cells += before[slot] + standing[slot] + after[slot]
        return cells

    def _order(self) -> list[int]:
        """The slots, in the copy's order unless the lesson has a new order of its own."""
        slots = list(range(len(self.lesson)))
        if self.old_slots != sorted(self.old_slots):
            return slots
        in_copy = {slot: position for position, slot in self.slot.items()}
        rank = {}
        position = -1
        for slot in slots:
            position = in_copy.get(slot, position)  # a new cell goes with the one above it
            rank[slot] = position
        return sorted(slots, key=lambda slot: rank[slot])

    def _is_wanted(self, slot: int) -> bool:
        """For a cell of the lesson that the copy lacks: should the copy get it?"""
        cell = self.lesson[slot]
        if text(cell) in self.added_texts:
            return False
        if checks(cell) & self.added_checks:  # a blank starter must not override an answer
            return False
        if self.restore:
            return True
        if slot in self.old_slots:
            return slot not in self.deleted
        return not self._is_in_a_cut(slot)

    def _is_in_a_cut(self, slot: int) -> bool:
        """A new cell is cut with its section, or with the cells on both sides of it."""
        old_in_section = set(_section(self.lesson, slot)) & set(self.old_slots)
        if not old_in_section:  # the whole section is new
            return False
        if old_in_section <= self.deleted:
            return True
        above = max((other for other in self.old_slots if other < slot), default=None)
        below = min((other for other in self.old_slots if other > slot), default=None)
        return above in self.deleted and below in self.deleted

    def _others(self, order: list[int]) -> tuple[Beside, Beside]:
        """The copy's cells that have no slot, by the slot that they stand before or after.

        What leads up to a check goes with it. All else follows the same cell as it did, and
        stays below any starter that it answers.
        """
        before: Beside = defaultdict(list)
        after: Beside = defaultdict(list)
        passed = []
        neighbour = TOP
        waiting: list[Cell] = []  # cells that may lead up to a check
        for position, cell in enumerate(self.copy):
            slot = self.slot.get(position)
            if slot is not None:
                if checks(cell):
                    before[slot] += waiting
                else:
                    after[neighbour] += waiting
                waiting = []
                neighbour = slot
                passed.append(slot)
            elif text(cell) not in self.stale_notes:
                waiting += _without_slot(self.was.get(position), cell)
                starters = [slot for slot in passed if _answers(cell, self.lesson[slot])]
                if starters or checks(cell) or cell.source.startswith(CHANGED):
                    neighbour = max([neighbour, *starters], key=order.index)
                    after[neighbour] += waiting
                    waiting = []
        after[neighbour] += waiting
        return before, after


def _section(cells: list[Cell], index: int) -> range:
    """The indexes from the heading above this cell up to the next heading."""
    start = 0
    for other, cell in enumerate(cells):
        if cell.cell_type == "markdown" and HEADING.search(cell.source):
            if other > index:
                return range(start, other)
            start = other
    return range(start, len(cells))


def _answers(cell: Cell, starter: Cell) -> bool:
    """Does the cell check this starter's exercise, or define what the starter leaves blank?"""
    if not checks(starter) or cell.source.startswith(STILL_NEEDED):
        return False
    return bool(checks(cell) & checks(starter) or names.own(cell) & names.own(starter))


def _combined(was: Cell, mine: Cell, theirs: Cell) -> list[Cell]:
    """What stands in the slot of a cell that is in both the copy and the lesson."""
    if text(theirs) in (text(was), text(mine)):
        return [NotebookNode(mine, metadata=theirs.metadata | mine.metadata)]
    if _is_untouched(was, mine):
        return [theirs]
    if not checks(theirs) and names.defined(theirs) - names.defined(was) - names.defined(mine):
        return [v4.new_markdown_cell(BOTH_RUN), theirs, mine]
    if len(checks(mine)) == len(checks(theirs)) == 1 and checks(was) != checks(theirs):
        return [*_relabelled(mine, theirs), _note_showing(theirs)]
    return [mine, _note_showing(theirs)]


def _relabelled(mine: Cell, theirs: Cell) -> list[Cell]:
    """An exercise's label is the lesson's. The old one would now fail, or check something else."""
    if checks(mine) == checks(theirs):
        return [mine]
    old = CHECK.findall(mine.source)[-1]
    new = CHECK.findall(theirs.source)[-1]
    cell = NotebookNode(mine, source=mine.source.replace(f"{old}.", f"{new}."))
    return [cell, v4.new_markdown_cell(RELABELLED.format(old, new))]


def _note_showing(cell: Cell) -> Cell:
    return v4.new_markdown_cell(f"{CHANGED} It now reads:\n\n{indent(cell.source, '    ')}")


def _without_slot(was: Cell | None, mine: Cell) -> list[Cell]:
    """What becomes of a cell that the student added, or that the lesson has removed."""
    if was is None:
        return [mine]
    if _is_untouched(was, mine):
        return []
    return [v4.new_markdown_cell(REMOVED), mine]


def _is_untouched(was: Cell, mine: Cell) -> bool:
    """A tick is work too, even with no edit: it may be for a design made in a panel."""
    verdicts = [output.get("metadata", {}).get("quasar", {}) for output in mine.get("outputs", [])]
    has_tick = any(verdict.get("status") == "passed" for verdict in verdicts)
    return text(mine) == text(was) and not has_tick


def _with_needs_met(cells: list[Cell], copy: list[Cell], lesson: list[Cell]) -> list[Cell]:
    """Let each cell find above it every name that it found in the notebook that it came from."""
    above_it = {}
    for home in (copy, lesson):  # for a cell that is in both, the lesson's definitions win
        for position, cell in enumerate(home):
            above_it[text(cell)] = home[:position]

    # Names that the copy uses and never defines count as known. They are Python's own, or their
    # definitions were cut, and a cut stays cut.
    known: set[str] = set()
    for cell in copy:
        known |= names.needs(cell)
    for cell in copy:
        known -= names.defined(cell)

    result = []
    for cell in cells:
        # A cell that got a new label is in neither list.
        result += _supplies(names.needs(cell), above_it.get(text(cell), copy), known)
        result.append(cell)
        known |= names.defined(cell)
    return result


def _supplies(needed: set[str], above: list[Cell], known: set[str]) -> list[Cell]:
    """Copy imports, functions and plain assignments. What a loop made gets a note instead."""
    cells = []
    code = []
    for name in sorted(needed - known):
        statements = names.making({name} - known, above, known)
        if any(statement.kind == "other" for statement in statements):
            cells.append(v4.new_markdown_cell(NOT_MADE.format(name)))
            continue
        for statement in statements:
            code.append(statement.code)
            known |= statement.defines
    if code:
        cells.append(v4.new_code_cell("\n".join([STILL_NEEDED, *code])))
    return cells


def _call_to_check_again(files: list[str], cells: list[Cell]) -> list[Cell]:
    """A tick that was earned against the teacher's old code may not hold for the new."""
    ours: set[str] = set()
    theirs = []
    for cell in cells:
        for statement in names.statements(cell):
            if statement.code.startswith("from quasar_lib"):
                ours |= statement.defines
        theirs += [check for check in sorted(checks(cell)) if check.partition("[")[0] not in ours]
    note = v4.new_markdown_cell(CHECK_AGAIN.format(", ".join(files), "`, `".join(theirs)))
    if files and theirs and text(note) not in map(text, cells):
        return [note]
    return []


def _leave_stills(cells: list[Cell]) -> None:
    """A widget that 0.2.0 saved would show an error in place of its still picture."""
    for cell in cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)


def _give_ids(cells: list[Cell]) -> None:
    """The notebook format asks for a different id on every cell."""
    taken = set()
    for cell in cells:
        if not cell.get("id") or cell.id in taken:
            cell.id = uuid.uuid4().hex[:8]
        taken.add(cell.id)

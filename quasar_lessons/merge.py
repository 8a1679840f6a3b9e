"""Carrying the work in a copy of a lesson into the lesson's new edition.

There are three lists of cells: the copy's `original`, the `copy` now, and the `lesson` now.
Whatever only one side has changed is taken from that side. That goes for deleting and moving too.
Where both have changed a cell, the copy's stays and runs, and the lesson's comes with a note.

A `slot` is a cell's index in the lesson. `slots` gives one for each of the original's cells that
the lesson still has.
"""

import re
import warnings
from itertools import accumulate
from textwrap import indent

from nbformat import NotebookNode, v4
from nbformat.validator import normalize

from . import names, originals
from .cells import TOP, Cell, checks, own_names, pair, relabelled, text
from .originals import Original

NOTE = "**Update note.** {} Delete this note when you have read it."
CHANGED = "The cell above is yours. The lesson's own version of it has changed."
BOTH_RUN = (
    "The lesson has changed a cell that you had edited, and later cells need what it adds. "
    "So the lesson's version comes next, and then yours."
)
REMOVED = "The lesson no longer has the next cell. It stays because you changed it."
CHECK_AGAIN = "The lesson has changed `{}`. Restart the kernel, and run these checks again: `{}`."
NOT_MADE = (
    "The next cell uses `{}`, which the cells above no longer make. "
    "The code that did is in your old copy, in the folder `earlier-versions`."
)
STILL_NEEDED = "# Update note. The next cell needs this, and it is no longer in the cells above."

HEADING = re.compile(r"^## ", re.MULTILINE)
WIDGET = "application/vnd.jupyter.widget-view+json"


def updated(copy: NotebookNode, lesson: NotebookNode) -> NotebookNode:
    """A copy that is in no folder, brought up to date with the lesson as a site hands it out."""
    today = originals.inside(lesson)
    assert today
    original = originals.of(copy, [*originals.released(), today]) or today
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
    slots = pair(original.cells, today.cells)
    labels = _new_labels(original.cells, today.cells, slots)
    was, mine = relabelled(original.cells, labels), relabelled(copy.cells, labels)
    cells = _merged_cells(was, mine, today.cells, slots, restore)
    cells = _with_needs_met(cells, mine, today.cells)

    files = _corrected_files(original, today)
    to_check = set(labels.values())
    if files:  # their code may be behind any check
        to_check |= checks(*cells)
    call = _note(CHECK_AGAIN.format("`, `".join([*files, *labels]), "`, `".join(sorted(to_check))))
    if to_check and text(call) not in map(text, cells):
        cells.insert(0, call)

    notebook = v4.new_notebook()
    notebook.cells = cells
    notebook.metadata.update(copy.metadata)
    notebook.metadata[originals.KEY] = today.saved()
    with warnings.catch_warnings(action="ignore"):
        _, notebook = normalize(notebook)  # a deep copy, with a different id on every cell
    # A widget that 0.2.0 saved would show an error in place of its still picture.
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)
    return notebook


def _new_labels(original: list[Cell], lesson: list[Cell], slots: dict[int, int]) -> dict[str, str]:
    """What each relabelled exercise is now called, as in {'ours["A"]': 'ours["B"]'}."""
    labels = {}
    for old, slot in slots.items():
        was, now = checks(original[old]), checks(lesson[slot])
        if len(was) == len(now) == 1 and was != now:
            labels[was.pop()] = now.pop()
    return labels


def _merged_cells(
    original: list[Cell], copy: list[Cell], lesson: list[Cell], slots: dict[int, int], restore: bool
) -> list[Cell]:
    """Each of the lesson's cells, as the copy has it, and then the copy's own cells below it."""
    # An earlier update's note may show a cell that has now changed again.
    stale = {text(_note_showing(cell)) for cell in original}
    stale -= {text(_note_showing(cell)) for cell in lesson}
    copy = [cell for cell in copy if text(cell) not in stale]

    # First, what the copy has.
    began_as = {position: old for old, position in pair(original, copy).items()}
    is_reordered = sorted(slots) != sorted(slots, key=lambda old: slots[old])
    groups: dict[int, list[Cell]] = {TOP: []}  # by slot, in the copy's order
    slot = TOP
    for position, cell in enumerate(copy):
        old = began_as.get(position)
        if old in slots:
            slot = slots[old]
            groups[slot] = _combined(original[old], cell, lesson[slot])
        elif old is None:
            if is_reordered:  # an answer stays below its starter, wherever that has gone
                slot = max([slot, *(s for s in groups if s != TOP and _answers(cell, lesson[s]))])
            groups[slot].append(cell)
        elif not _is_untouched(original[old], cell):
            groups[slot] += [_note(REMOVED), cell]

    # Then what it lacks. Each such cell follows the one above it in the lesson.
    old_slots = set(slots.values())
    deleted = old_slots - set(groups)
    unchanged = {text(cell) for cell in original}
    written = [cell for cell in copy if text(cell) not in unchanged]
    order = sorted(groups) if is_reordered else list(groups)
    for slot, cell in enumerate(lesson):
        if slot not in groups:
            order.insert(order.index(slot - 1) + 1, slot)
            is_wanted = restore or not _is_cut(slot, lesson, old_slots, deleted)
            # Above all, a blank starter must not override an answer.
            is_there = checks(cell) & checks(*written) or text(cell) in map(text, written)
            groups[slot] = [cell] if is_wanted and not is_there else []
    return [cell for slot in order for cell in groups[slot]]


def _combined(was: Cell, mine: Cell, theirs: Cell) -> list[Cell]:
    """What becomes of a cell that is in both the copy and the lesson."""
    if text(theirs) in (text(was), text(mine)):
        return [NotebookNode(mine, metadata=theirs.metadata | mine.metadata)]
    if _is_untouched(was, mine):
        return [theirs]
    if not checks(theirs) and names.defined(theirs) - names.defined(was, mine):
        return [_note(BOTH_RUN), theirs, mine]
    return [mine, _note_showing(theirs)]


def _is_untouched(was: Cell, mine: Cell) -> bool:
    """A tick is work too, even with no edit: it may be for a design made in a panel."""
    verdicts = [output.get("metadata", {}).get("quasar", {}) for output in mine.get("outputs", [])]
    has_tick = any(verdict.get("status") == "passed" for verdict in verdicts)
    return text(mine) == text(was) and not has_tick


def _answers(cell: Cell, starter: Cell) -> bool:
    """Does the cell check this starter's exercise, or define what the starter leaves blank?"""
    if not checks(starter) or cell.source.startswith(STILL_NEEDED):
        return False
    return bool(checks(cell) & checks(starter) or own_names(cell) & own_names(starter))


def _is_cut(slot: int, lesson: list[Cell], old_slots: set[int], deleted: set[int]) -> bool:
    """A new cell is cut if both its neighbours were, or one of them and most of its section."""
    if slot in old_slots:
        return slot in deleted
    sections = list(accumulate(map(_has_heading, lesson)))  # the number of each cell's
    section = {other for other in old_slots if sections[other] == sections[slot]}
    if not section:  # the whole section is new
        return False
    above = max((other for other in old_slots if other < slot), default=None)
    below = min((other for other in old_slots if other > slot), default=None)
    if len(section & deleted) > len(section) / 2:
        return above in deleted or below in deleted
    return above in deleted and below in deleted


def _has_heading(cell: Cell) -> bool:
    return cell.cell_type == "markdown" and bool(HEADING.search(cell.source))


def _with_needs_met(cells: list[Cell], copy: list[Cell], lesson: list[Cell]) -> list[Cell]:
    """Let each cell find above it every name that it found in the notebook that it came from.

    Imports, functions and plain assignments are copied. What a loop made gets a note instead.
    """
    above_it = {}
    for home in (copy, lesson):  # for a cell that is in both, the lesson's definitions win
        for position, cell in enumerate(home):
            above_it[text(cell)] = home[:position]

    # Names that the copy uses and never defines count as known. They are Python's own, or their
    # definitions were cut, and a cut stays cut.
    known = names.needs(*copy) - names.defined(*copy)
    result = []
    for cell in cells:
        missing = names.needs(cell) - known
        statements = names.making(missing, above_it.get(text(cell), []), known)
        if not all(statement.is_plain for statement in statements):
            result.append(_note(NOT_MADE.format("`, `".join(sorted(missing)))))
        elif statements:
            code = [statement.code for statement in statements]
            result.append(v4.new_code_cell("\n".join([STILL_NEEDED, *code])))
            known |= names.defined(result[-1])
        result.append(cell)
        known |= names.defined(cell)
    return result


def _note(sentences: str) -> Cell:
    return v4.new_markdown_cell(NOTE.format(sentences))


def _note_showing(cell: Cell) -> Cell:
    shown = indent(cell.source, "    ")
    return v4.new_markdown_cell(f"{NOTE.format(CHANGED)} It now reads:\n\n{shown}")

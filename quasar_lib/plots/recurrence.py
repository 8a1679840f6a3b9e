"""One step of a recurrence: a state, its actions, and the states that they lead to."""

from collections.abc import Mapping
from typing import Any

from .machinery import colours, numerals
from .machinery.colours import INK
from .machinery.given import as_columns
from .machinery.picture import Diagram, Row
from .machinery.shapes import Box, Path, Shape, Words, diagram, width_of

ROW = 1.9  # ems from one arrow to the next
WIRE = 2.4  # ems of plain line between two columns
MOST_ARROWS = 100
PALE = "#e4e4e4"


def arrows(state: object, branches: Mapping[Any, Mapping[Any, object]], title: str = "") -> Diagram:
    """`branches` is {action: {next state: what to write on its arrow}}.

    If the only action is named "", chance alone moves.

    >>> arrows("19", {"stay": {"paid 300": ""}, "roll": {"20": "1/8", "bust": "7/8"}})
    From 19, stay leads to paid 300; roll leads to 20 (1/8) or bust (7/8).
    """
    state = numerals.label(state)
    named = _in_words(branches)
    rows: list[Row] = []
    for action, ends in named.items():
        for end, label in ends.items():
            rows.append({"state": state, "action": action, "next state": end, "arrow": label})
    if len(rows) > MOST_ARROWS:
        raise ValueError(f"A picture holds at most {MOST_ARROWS} arrows, not {len(rows):,}.")

    def widest(column: str) -> float:
        return 1 + max(width_of(row[column]) for row in rows)

    # The columns, from left to right.
    action_left = widest("state") + WIRE
    fork = action_left
    if any(named):
        fork += widest("action") + WIRE / 2
    end_left = fork + widest("arrow") + WIRE
    height = ROW * len(rows)

    shapes: list[Shape] = []
    tints = colours.of_moves(named) | colours.ACTIONS
    top = 0.0
    for action, ends in named.items():
        middle = top + ROW * len(ends) / 2
        bend = action_left - WIRE / 2
        shapes.append(Path([1, bend, bend, fork], [height / 2, height / 2, middle, middle]))
        if action:
            shapes += _named_box(action, action_left, middle, widest("action"), tints[action])
        for end, label in ends.items():
            y = top + ROW / 2
            shapes.append(Path([fork, fork, end_left], [middle, y, y]))
            shapes.append(Path([end_left - 0.3, end_left, end_left - 0.3], [y - 0.3, y, y + 0.3]))
            shapes.append(Words(fork + 0.7, y - 0.6, label, "start", width=widest("arrow")))
            shapes += _named_box(end, end_left, y, widest("next state"), PALE)
            top += ROW
    shapes += _named_box(state, 0, height / 2, widest("state"), PALE)

    drawing = diagram(shapes, end_left + widest("next state"), height)  # it stretches to the page
    drawing.y.high = -0.4  # for the words above the first arrow
    return Diagram(str(title), drawing, _sentence(state, named), rows.copy)


def _in_words(branches: Mapping[Any, Mapping[Any, object]]) -> dict[str, dict[str, str]]:
    named = {}
    for action, ends in as_columns(branches).items():
        named[numerals.label(action)] = {
            numerals.label(end): numerals.label(ends[end]) for end in ends
        }
    if not named or not all(named.values()):
        raise TypeError('Give a dict for each action, such as {"roll": {20: "1/8", 21: "7/8"}}.')
    return named


def _named_box(name: str, left: float, y: float, width: float, colour: str) -> list[Shape]:
    box = Box(left, y - 0.75, width, 1.5, colour)
    return [box, Words(left + width / 2, y, name, colour=INK, width=width - 0.4)]


def _sentence(state: str, named: Mapping[str, Mapping[str, str]]) -> str:
    parts = []
    for action, ends in named.items():
        listed = [f"{end} ({label})" if label else end for end, label in ends.items()]
        parts.append(f"{action or 'chance'} leads to {' or '.join(listed)}")
    return f"From {state}, {'; '.join(parts)}"

"""A strategy chart: a code for each kind of hand against each upcard."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from .. import cards
from .._support import arguments
from .._support.files import named, write_whole
from .._support.frozen import Frozen, frozen
from . import saved_rules
from .rules import Rules
from .rules import checked as checked_rules


class Action(IntEnum):
    """What a player can do with a hand. `str` gives the word."""

    STAND = 0
    HIT = 1
    DOUBLE = 2
    SPLIT = 3
    SURRENDER = 4

    def __str__(self) -> str:
        return self.name.lower()


# Each code's first choice, and what to do when that is not allowed.
CODES = frozen(
    {
        "S": (Action.STAND, Action.STAND),
        "H": (Action.HIT, Action.HIT),
        "Dh": (Action.DOUBLE, Action.HIT),
        "Ds": (Action.DOUBLE, Action.STAND),
        "P": (Action.SPLIT, Action.SPLIT),
        "Rh": (Action.SURRENDER, Action.HIT),
        "Rs": (Action.SURRENDER, Action.STAND),
        "Rp": (Action.SURRENDER, Action.SPLIT),
    }
)
TOTAL_CODES = tuple(code for code in CODES if Action.SPLIT not in CODES[code])  # for any row
UPCARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, cards.ACE)  # in the order that charts are printed
HEADER = "hand,2,3,4,5,6,7,8,9,10,A"  # of a chart's file
ROWS = (
    *(f"hard {total}" for total in range(4, 22)),
    *(f"soft {total}" for total in range(12, 22)),
    *(f"pair {cards.name(card)}" for card in UPCARDS),
)
Cells = tuple[tuple[str, ...], ...]  # codes by ROWS, then by UPCARDS
UNWRITTEN = ("hard 4", "soft 12")  # 2,2 and A,A when they cannot be split: nearly always a hit
# Where each card's pair is in ROWS, by the card's value. No card has the value 0.
PAIR_ROW = frozen(
    np.array([0] + [ROWS.index(f"pair {cards.name(card)}") for card in range(1, 11)], np.uint8)
)


def total_row(total: int, soft: bool) -> int:
    """Where a total is in ROWS."""
    kind = "soft" if soft else "hard"
    return ROWS.index(f"{kind} {total}")


def meaning(code: str) -> str:
    """A code in words.

    >>> meaning("Ds")
    'double, else stand'
    """
    first, otherwise = CODES[code]
    return str(first) if first == otherwise else f"{first}, else {otherwise}"


@dataclass(frozen=True, repr=False)
class Chart(Frozen):
    """A code for each row and upcard. Charts with the same cells are equal, whatever their table.

    A pair's row applies while it may be split, and its total's row after that.

    >>> bolder = NEVER_BUST.with_code("hard 16", 10, "H")
    >>> NEVER_BUST.code("hard 16", 10), bolder.code("hard 16", 10)
    ('S', 'H')
    """

    cells: Cells
    rules: Rules | None = field(default=None, compare=False)  # the table that it was made for

    def __post_init__(self) -> None:
        lines = arguments.several("cells", self.cells, len(ROWS))
        cells = tuple(tuple(arguments.several("a row of cells", line, 10)) for line in lines)
        if [len(line) for line in cells] != [10] * len(ROWS):
            raise ValueError(f"A chart needs {len(ROWS)} rows of 10 codes. Try Chart.of(...).")
        for row, line in zip(ROWS, cells):
            allowed = tuple(CODES) if row.startswith("pair") else TOTAL_CODES
            for code in line:
                arguments.choice(f"A code for {row}", code, allowed)
        self._keep(cells=cells)
        if self.rules is not None:
            checked_rules(self.rules)

    def at(self, rules: Rules | None) -> "Chart":
        """The same cells, for another table."""
        return Chart(self.cells, rules)

    @staticmethod
    def of(code: Callable[[str, int], str]) -> "Chart":
        """From a function that takes a row, such as "soft 18", and an upcard."""
        if not callable(code):
            raise TypeError('code must be a function, such as lambda row, upcard: "S".')
        return Chart(tuple(tuple(code(row, up) for up in UPCARDS) for row in ROWS))

    def code(self, row: str, upcard: cards.Card) -> str:
        """One cell: a key of CODES."""
        return self.cells[row_number(row)][UPCARDS.index(cards.value(upcard))]

    def with_code(self, row: str, upcard: cards.Card | None, code: str) -> "Chart":
        """A copy with one cell changed, or with None for the upcard, the whole row."""
        cells = [list(line) for line in self.cells]
        upcards = UPCARDS if upcard is None else [cards.value(upcard)]
        for up in upcards:
            cells[row_number(row)][UPCARDS.index(up)] = code
        return Chart(tuple(tuple(line) for line in cells), self.rules)

    def hard(self, total: int, upcard: cards.Card) -> Action:
        """Stand, hit or double. Surrender is left aside."""
        total = arguments.whole("A hard total", total, 4, 21)
        return Action(self.HARD[total, cards.value(upcard)])

    def soft(self, total: int, upcard: cards.Card) -> Action:
        """The same for a soft total."""
        total = arguments.whole("A soft total", total, 12, 21)
        return Action(self.SOFT[total, cards.value(upcard)])

    def pair(self, card: cards.Card, upcard: cards.Card) -> bool:
        """Split or not."""
        return bool(self.PAIR[cards.value(card), cards.value(upcard)])

    @cached_property
    def HARD(self) -> NDArray[np.int8]:
        """[total, upcard], an ace being 1. Entries that are no hand hold -1."""
        return self._array({total: total_row(total, soft=False) for total in range(4, 22)})

    @cached_property
    def SOFT(self) -> NDArray[np.int8]:
        """The same for soft totals."""
        return self._array({total: total_row(total, soft=True) for total in range(12, 22)})

    @cached_property
    def PAIR(self) -> NDArray[np.int8]:
        """[card, upcard]: 1 to split, 0 not to."""
        actions = self._array({card: PAIR_ROW[card] for card in range(1, 11)})
        return frozen(np.where(actions < 0, actions, actions == Action.SPLIT))

    def _array(self, rows: dict[int, int]) -> NDArray[np.int8]:
        """The actions of these rows, each at its own index, if one may double but not surrender."""
        actions = np.full((max(rows) + 1, 11), -1, dtype=np.int8)
        for index, row in rows.items():
            actions[index, 1:] = self.plays[row, :, 1, 0]
        return frozen(actions)

    @cached_property
    def plays(self) -> NDArray[np.int8]:
        """The action, by [row, upcard - 1, may double, may surrender]."""
        plays = np.empty((len(ROWS), 10, 2, 2), dtype=np.int8)
        for row, codes in enumerate(self.cells):
            for upcard, code in zip(UPCARDS, codes):
                plays[row, upcard - 1] = _actions(code)
        return frozen(plays)

    @property
    def rows(self) -> dict[str, tuple[str, ...]]:
        """The rows that are worth printing."""
        rows = dict(zip(ROWS, self.cells))
        for row in UNWRITTEN:
            if set(rows[row]) == {"H"}:
                del rows[row]
        return rows

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a CSV file that `read_chart` and spreadsheets can open.

        If that fails, the old file is left whole.
        """
        write_whole(named(path), self.as_csv())

    def as_csv(self) -> bytes:
        """What `save` writes."""
        lines = [HEADER]
        for row, codes in self.rows.items():
            lines.append(",".join([row, *codes]))
        if self.rules is not None:
            empty_cells = "," * len(UPCARDS)
            lines += [line + empty_cells for line in saved_rules.lines_for(self.rules)]
        return "".join(f"{line}\n" for line in lines).encode()

    def __repr__(self) -> str:
        header = {"hand": tuple(cards.name(upcard) for upcard in UPCARDS)}
        lines = []
        for label, cells in (header | self.rows).items():
            lines.append(f"{label:8}" + "".join(f"{cell:>3}" for cell in cells))
        return "\n".join(lines)


def checked(chart: Chart) -> Chart:
    """The argument itself, or an error if it is not a `Chart`."""
    return arguments.instance("chart", chart, Chart, "blackjack.solve(rules).chart")


def row_number(row: str) -> int:
    """Where a row is in ROWS."""
    if isinstance(row, str) and row in ROWS:
        return ROWS.index(row)
    raise ValueError(
        f"{arguments.shown(row)} is not a row. They run from "
        '"hard 4" to "hard 21", "soft 12" to "soft 21", and "pair 2" to "pair A".'
    )


def row_total(row: str) -> tuple[int, bool]:
    """A row's total, and whether it is soft."""
    kind, what = row.split()
    if kind == "pair":
        return cards.total([what, what]), what == "A"
    return int(what), kind == "soft"


@cache
def _actions(code: str) -> NDArray[np.int8]:
    """A code's action, by [may double, may surrender]."""
    first, otherwise = CODES[code]
    actions = np.full((2, 2), first, dtype=np.int8)
    if first == Action.DOUBLE:
        actions[0, :] = otherwise
    if first == Action.SURRENDER:
        actions[:, 0] = otherwise
    return actions


def _standing_on(hard: int, soft: int) -> Chart:
    """A chart that hits below these totals, and otherwise stands."""

    def code(row: str, upcard: int) -> str:
        total, is_soft = row_total(row)
        enough = soft if is_soft else hard
        return "S" if total >= enough else "H"

    return Chart.of(code)


COPY_THE_DEALER = _standing_on(hard=17, soft=17)
NEVER_BUST = _standing_on(hard=12, soft=18)

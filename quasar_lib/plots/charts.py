"""Strategy charts: a block of cells for hard totals, one for soft totals, and one for pairs."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from .. import cards
from ..blackjack import Chart
from ..blackjack.chart import CODES, ROWS, UPCARDS, checked, meaning
from .machinery import numerals
from .machinery.colours import ACTIONS, INK
from .machinery.html import Html, bold, chip, join, line, tag
from .machinery.picture import Paint, Picture, Row, sentences
from .machinery.shapes import PAGE_WIDTH, Box, Drawing, Shape, Words, diagram, swatch

COLOURS = {code: ACTIONS[str(first)] for code, (first, _) in CODES.items()}
NOT_DEALT = "–"  # in place of a code
FILLS = COLOURS | {NOT_DEALT: "#fff"}
MEANINGS = {code: meaning(code) for code in CODES} | {NOT_DEALT: "never the opening deal"}
MOST_READ_OUT = 6  # changed cells
CELL_WIDTH = 1.95  # ems, on paper
CELL_HEIGHT = 1.55
Cell = tuple[str, int]  # a row and an upcard
Rows = dict[str, list[tuple[str, str]]]  # for each upcard: the code, and the other chart's


def chart_table(chart: Chart, changed_from: Chart | None = None) -> "ChartPicture":
    """Cells that differ from the other chart are dark."""
    other = None if changed_from is None else checked(changed_from)
    return ChartPicture(checked(chart), other=other)


@dataclass(repr=False)
class ChartPicture(Picture):
    chart: Chart
    title: str = ""
    other: Chart | None = None  # cells that differ from this one's are dark
    dark_means: str = "have changed"
    chosen: Cell | None = None
    aside: str = ""  # what to say beside the chosen cell
    undealt: Collection[Cell] = ()  # cells that no two cards from the shoe make
    only: Collection[str] = ()  # these rows, and not just those that are worth printing
    note: str = ""

    @cached_property
    def cells(self) -> Rows:
        """The rows that are shown."""
        printed = self.chart.rows
        other = self.other or self.chart
        shown = {}
        for row, codes, others in zip(ROWS, self.chart.cells, other.cells):
            pairs = list(zip(codes, others))
            for column, up in enumerate(UPCARDS):
                if (row, up) in self.undealt:
                    pairs[column] = (NOT_DEALT, NOT_DEALT)
            worth_printing = row in printed or any(code != was for code, was in pairs)
            if row in self.only or (worth_printing and not self.only):
                shown[row] = pairs
        return shown

    def changes(self) -> list[str]:
        """Each dark cell, in words."""
        found = []
        for row, pairs in self.cells.items():
            for up, (code, was) in zip(UPCARDS, pairs):
                if code != was:
                    found.append(f"{row} against {cards.name(up)}, {MEANINGS[code]}")
        return found

    def changes_in_words(self) -> str:
        listed = self.changes()
        if len(listed) > MOST_READ_OUT:
            listed[MOST_READ_OUT:] = [f"and {len(listed) - MOST_READ_OUT} more"]
        return f"The cells that {self.dark_means}: {'; '.join(listed) or 'none'}."

    def summary(self) -> str:
        what = "A strategy chart, with a row for each hand and a column for each upcard"
        return sentences(what, self.changes_in_words() if self.other else "")

    def rows(self) -> list[Row]:
        rows = []
        for row, pairs in self.cells.items():
            against = dict(zip(map(cards.name, UPCARDS), pairs))
            rows.append({"hand": row} | {up: code for up, (code, _) in against.items()})
            if self.other:
                dark = [up for up, (code, was) in against.items() if code != was]
                rows[-1]["differs against"] = ", ".join(dark)
        return rows

    def key(self) -> dict[str, str]:
        """What each code in the chart means."""
        used = {code for pairs in self.cells.values() for code, _ in pairs}
        return {code: words for code, words in MEANINGS.items() if code in used}

    def blocks(self) -> dict[str, Rows]:
        """The cells, by kind of hand: hard, soft or pair."""
        blocks: dict[str, Rows] = {}
        for row, pairs in self.cells.items():
            kind, _ = row.split()
            blocks.setdefault(kind, {})[row] = pairs
        return blocks

    # On screen it is a real table, so that a cell can be clicked, or reached by keyboard.

    def on_screen(self, paint: Paint) -> Html:
        first, *rest = [self._block(kind, rows) for kind, rows in self.blocks().items()]
        key: list[object] = ["Across: the dealer's upcard. "]
        for code, words in self.key().items():
            key.append(join(chip(code, FILLS[code]), f" {words}. "))
        if self.changes():
            key.append(f"Dark cells {self.dark_means}. ")
        return join(
            line(self.title, look="q-title q-two-lines") if self.title else "",
            line(first, line(*rest, look="q-beside q-rest"), look="q-blocks"),
            line(*key, self.note, look="q-small"),
        )

    def _block(self, kind: str, rows: Rows) -> Html:
        upcards = [tag("th", cards.name(up), look="q-key", scope="col") for up in UPCARDS]
        lines = [tag("tr", tag("th", kind, look="q-key q-kind", scope="col"), *upcards)]
        for row, pairs in rows.items():
            cells = [_row_label(row)]
            for up, (code, was) in zip(UPCARDS, pairs):
                aside = self.aside if (row, up) == self.chosen else ""
                cells.append(_cell(row, up, code, was, aside))
            lines.append(tag("tr", *cells))
        name = f"{kind} hands, against each upcard"
        return line(tag("table", *lines, look="q-table", aria_label=name), look="q-block")

    def folded_table(self) -> Html:
        return Html()  # it is a table already

    def __repr__(self) -> str:
        return repr(self.still())

    # On paper the hard totals stand on the left, and the other blocks on the right.

    def drawing(self) -> Drawing:
        guide = "Find your hand on the left, and the dealer's upcard on top."
        shapes: list[Shape] = [Words(0, 0.6, guide, "start")]
        tops = {"left": 1.5, "right": 1.5}
        for kind, rows in self.blocks().items():
            side = "left" if kind == "hard" else "right"
            left = 4.5 if side == "left" else 4.5 + PAGE_WIDTH / 2
            shapes += _printed_block(rows, left, tops[side])
            tops[side] += CELL_HEIGHT * (len(rows) + 1.5)
        drawing = diagram(shapes, PAGE_WIDTH, max(tops.values()))
        for code, words in self.key().items():
            drawing.key[f"{code}: {words}"] = swatch(FILLS[code])
        if self.changes():
            drawing.key[f"Dark cells {self.dark_means}"] = swatch(INK)
        return drawing


def _fill_and_ink(code: str, was: str) -> tuple[str, str]:
    return (FILLS[code], INK) if code == was else (INK, FILLS[code])


@cache
def _row_label(row: str) -> Html:
    _, total = row.split()
    return tag("th", total, look="q-key", scope="row", aria_label=row, data_cell=f"{row}/0")


@lru_cache(maxsize=4096, typed=True)  # a frame has hundreds, and few of them change
def _cell(row: str, up: int, code: str, was: str, aside: str) -> Html:
    fill, ink = _fill_and_ink(code, was)
    style = f"background-color:{fill}"
    spoken = MEANINGS[code]
    if code != was:
        style += f";color:{ink};font-weight:bold"
        spoken += f", in place of {meaning(was)}"
    return tag(
        "td",
        code[0],
        tag("small", code[1]) if len(code) > 1 else "",
        line(aside, look="q-note") if aside else "",
        look="q-play",
        style=style,
        title=spoken,
        aria_current="true" if aside else None,
        data_cell=f"{row}/{up}",
    )


def _printed_block(rows: Rows, left: float, top: float) -> list[Shape]:
    shapes: list[Shape] = []
    middles = [left + CELL_WIDTH * (column + 0.5) for column in range(len(UPCARDS))]
    for x, up in zip(middles, UPCARDS):
        shapes.append(Words(x, top + CELL_HEIGHT / 2, cards.name(up), bold=True))
    for row, pairs in rows.items():
        top += CELL_HEIGHT
        y = top + CELL_HEIGHT / 2
        shapes.append(Words(left - 0.3, y, row, "end"))
        for x, (code, was) in zip(middles, pairs):
            fill, ink = _fill_and_ink(code, was)
            box = Box(x - CELL_WIDTH / 2, top, CELL_WIDTH, CELL_HEIGHT, fill, outline="#777777")
            shapes += [box, Words(x, y, code, colour=ink, bold=code != was)]
    return shapes


def action_values(heading: str, values: Mapping[str, float]) -> Html:
    """Every action's value in bets, and how close the call is."""
    if not values:
        return line(bold(heading), ": no two cards from this shoe are played by this cell.")
    lines = [line(bold(heading))]
    for action in sorted(values, key=lambda action: values[action], reverse=True):
        lines.append(
            line(chip(action, ACTIONS[action]), f" {numerals.signed(values[action], 4)} bets")
        )
    return join(*lines, line(closest_call(values)))


def closest_call(values: Mapping[str, float]) -> str:
    best, second, *_ = sorted(values, key=lambda action: values[action], reverse=True)
    gap = numerals.rounded(100 * (values[best] - values[second]))
    return f"{best.title()} beats {second} by {gap}% of the bet."

"""A picture that is a table: plain values, or a heat map."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ...montecarlo import Estimate
from . import html, numerals
from .colours import GREY, INK
from .html import Html, tag
from .picture import Paint, Picture, Row
from .shapes import PAGE_WIDTH, Axis, Box, Drawing, Path, Shape, Words, width_of

ROW_HEIGHT = 1.45  # ems
PADDING = 0.8  # ems that a column has beyond its widest text
MOST_PRINTED = 40  # rows


@dataclass
class Cell:
    value: object
    text: str  # the value, as it is shown
    colour: str = ""
    chosen: bool = False


def cell(value: object) -> Cell:
    """One that shows its value as it is."""
    return Cell(value, numerals.label(value))


@dataclass(repr=False)
class Grid(Picture):
    title: str
    headings: Sequence[str]
    body: Sequence[Sequence[Cell]]  # the first cell of each row names it
    note: str = ""
    scrolls: bool = False  # on screen, to keep a panel short
    minor: bool = False  # left out when its panel is projected

    def rows(self) -> list[Row]:
        names = distinct([self.headings[0] or "row", *self.headings[1:]])
        rows = []
        for cells in self.body:
            row: Row = {}
            for name, each in zip(names, cells):
                if isinstance(each.value, Estimate):
                    row[name] = each.value.mean
                    row[f"{name}, margin"] = each.value.margin
                else:
                    row[name] = each.value
            rows.append(row)
        return rows

    def summary(self) -> str:
        columns = ", ".join(heading for heading in self.headings if heading)
        return f"A table with {numerals.counted(len(self.body), 'row')}. Its columns are {columns}"

    def drawing(self) -> Drawing:
        lines = [list(map(cell, self.headings)), *self.body[:MOST_PRINTED]]
        shapes: list[Shape] = []
        right = 0.0
        for column in zip(*lines):
            width = PADDING + max(width_of(each.text) for each in column)
            right += width
            for row, each in enumerate(column):  # each row is 1 high, and the headings are row 0
                if each.colour:
                    shapes.append(Box(right - width, row, width, 1, each.colour))
                words = Words(right - PADDING / 2, row + 0.5, each.text, "end")
                words.bold = row == 0 or each.chosen
                words.width = width - PADDING / 2
                shapes.append(words)
        shapes.append(Path([0, right], [1, 1], GREY))
        rows = len(lines)
        if len(self.body) > MOST_PRINTED:
            more = f"and {len(self.body) - MOST_PRINTED:,} more rows"
            shapes.append(Words(0, rows + 0.5, more, "start"))
            rows += 1
        return Drawing(shapes, Axis(0, max(right, PAGE_WIDTH)), Axis(rows, 0), ROW_HEIGHT * rows)

    def table(self) -> Html:
        body = [[_shown(each) for each in cells] for cells in self.body]
        return html.table(self.headings, body, self.title, "q-scroll" if self.scrolls else "q-wide")

    def on_screen(self, paint: Paint) -> Html:
        return tag("div", self.framed(self.table()), look="q-minor" if self.minor else "")

    def folded_table(self) -> Html:
        return Html()  # it is a table already

    def __repr__(self) -> str:
        """In plain text, with the columns lined up."""
        lines = [list(self.headings), *([each.text for each in cells] for cells in self.body)]
        widths = [max(map(len, column)) for column in zip(*lines)]
        padded = []
        for texts in lines:
            cells = [text.rjust(width) for text, width in zip(texts, widths)]
            padded.append("  ".join(cells).rstrip())
        return "\n".join(text for text in [self.title, *padded, self.note] if text)


def distinct(names: Sequence[str]) -> list[str]:
    """Names that come more than once get numbers: player 1, player 2."""
    times = Counter(names)
    so_far = Counter[str]()
    numbered = []
    for name in names:
        so_far[name] += 1
        numbered.append(f"{name} {so_far[name]}" if times[name] > 1 else name)
    return numbered


def _shown(each: Cell) -> object:
    if not each.colour:
        return each.text
    style = f"background-color:{each.colour};"
    if each.chosen:
        style += f"border:2px solid {INK};font-weight:bold"
    current = "true" if each.chosen else None
    return tag("span", each.text, look="q-tint", style=style, aria_current=current)

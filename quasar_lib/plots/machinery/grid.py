"""A picture that is a table: plain figures, or a heat map."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ...montecarlo import Estimate
from . import html, numerals
from .colours import GREY, INK
from .html import Html, tag
from .picture import Paint, Picture, Row
from .shapes import PAGE_WIDTH, Box, Drawing, Path, Shape, Words, diagram, width_of

ROW_HEIGHT = 1.45  # ems
TYPE_SIZE = 0.9  # ems, on paper
PADDING = 1.1  # ems that a column has beyond its widest text
INSET = 0.3  # ems from a text to its column's right edge
GAP = 0.1  # ems between two coloured cells
MOST_PRINTED = 40  # rows


@dataclass
class Cell:
    value: object
    text: str  # the value, as it is shown
    colour: str = ""
    chosen: bool = False


def cell(value: object) -> Cell:
    """One that shows its value as it is."""
    return Cell(value, str(value))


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
        lines = [[cell(heading) for heading in self.headings], *self.body[:MOST_PRINTED]]
        shapes: list[Shape] = []
        left = 0.0
        for column in zip(*lines):
            width = PADDING + TYPE_SIZE * max(width_of(each.text) for each in column)
            for number, each in enumerate(column):
                shapes += _printed(each, left, number * ROW_HEIGHT, width)
            left += width
        shapes.append(Path([0, left], [ROW_HEIGHT, ROW_HEIGHT], GREY))  # under the headings
        height = ROW_HEIGHT * len(lines)
        if len(self.body) > MOST_PRINTED:
            more = f"and {len(self.body) - MOST_PRINTED:,} more rows"
            shapes.append(Words(0, height + ROW_HEIGHT / 2, more, "start"))
            height += ROW_HEIGHT
        return diagram(shapes, max(left, PAGE_WIDTH), height)

    def table(self) -> Html:
        body = [[_shown(each) for each in cells] for cells in self.body]
        table = html.table(self.headings, body, self.title)
        return html.scrolling(table, self.title, only_sideways=not self.scrolls)

    def on_screen(self, paint: Paint) -> Html:
        return tag("div", self.framed(self.table()), look="q-minor" if self.minor else "")

    def _repr_html_(self) -> str:
        return self.still()._repr_html_()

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


def _printed(each: Cell, left: float, top: float, width: float) -> list[Shape]:
    """Headings are bold. The first column's text is set to the left, and the rest to the right."""
    shapes: list[Shape] = []
    if each.colour:
        box = Box(left, top + GAP / 2, width - GAP, ROW_HEIGHT - GAP, each.colour)
        box.outline = INK if each.chosen else ""
        shapes.append(box)
    words = Words(0, top + ROW_HEIGHT / 2, each.text, "start", room=width - INSET - GAP)
    words.bold = top == 0 or each.chosen
    if left > 0:
        words.x = left + width - INSET
        words.anchor = "end"
    return [*shapes, words]


def _shown(each: Cell) -> object:
    if not each.colour:
        return each.text
    style = f"background-color:{each.colour};"
    if each.chosen:
        style += f"border:2px solid {INK};font-weight:bold"
    current = "true" if each.chosen else None
    return tag("span", each.text, look="q-tint", style=style, aria_current=current)

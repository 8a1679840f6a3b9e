"""One description of a picture. From it follow its screen, paper, table and sentence.

The two plainest kinds are here too: shapes laid out by hand, and a matplotlib figure.
"""

import io
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, Any

from . import html, numerals, svg
from .html import Html, join, line, tag
from .shapes import PAGE_WIDTH, Drawing, diagram

if TYPE_CHECKING:
    from .paper import Plot

Row = dict[str, Any]
Paint = Callable[[Drawing, str], Html]  # svg.live or svg.still
MOST_ROWS = 250  # in a table on screen


class Picture:
    """A kind of picture gives its `rows`, its `drawing` and its `summary`."""

    title: str
    note: str = ""  # in small type, underneath

    def rows(self) -> list[Row]:
        """Its numbers, as pandas.DataFrame takes them."""
        raise NotImplementedError

    def drawing(self) -> Drawing:
        raise NotImplementedError

    def summary(self) -> str:
        """What someone who looked at it would learn."""
        raise NotImplementedError

    def describe(self) -> str:
        """For a screen reader."""
        return sentences(self.title, self.summary(), self.note)

    def figure(self) -> "Plot":
        """As a matplotlib figure."""
        from . import paper  # only now, since matplotlib is slow to load and may be missing

        return paper.page([self])

    def on_screen(self, paint: Paint) -> Html:
        """A picture that is made of text has its own, which need not `paint` any drawing."""
        return self.framed(paint(self.drawing(), self.describe()))

    def still(self) -> Html:
        """In a form that a notebook can show before it is trusted."""
        return self.on_screen(svg.still)

    def framed(self, body: Html) -> Html:
        """Between its title and its note."""
        title = line(self.title, look="q-title") if self.title else ""
        note = line(self.note, look="q-small") if self.note else ""
        return join(title, body, note)

    def table(self) -> Html:
        """Its numbers, for someone who cannot see it or wants more digits."""
        rows = self.rows()
        headings = keys_of(rows)
        body = []
        for row in rows[:MOST_ROWS]:
            body.append([numerals.label(row.get(heading)) for heading in headings])
        table = html.table(headings, body, self.title, "q-scroll")
        if len(rows) > MOST_ROWS:
            return join(table, line(f"These are the first {MOST_ROWS} of {len(rows):,} rows."))
        return table

    def folded_table(self) -> Html:
        return tag("details", tag("summary", "The numbers"), self.table(), look="q-small")

    def _repr_html_(self) -> str:
        return join(self.still(), self.folded_table())._repr_html_()

    def __repr__(self) -> str:
        return self.describe()


@dataclass(repr=False, eq=False)
class Diagram(Picture):
    """A picture that is no graph: shapes laid out by hand, and the numbers behind them."""

    title: str
    _drawing: Drawing
    _summary: str
    _rows: Callable[[], list[Row]]  # made only when asked for, since they may be many
    note: str = ""

    def rows(self) -> list[Row]:
        return self._rows()

    def drawing(self) -> Drawing:
        return self._drawing

    def summary(self) -> str:
        return self._summary


class Snapshot(Picture):
    """Any matplotlib figure, shown as an image."""

    def __init__(self, figure: Any) -> None:
        self.source = figure
        self.title = ""  # it is in the image
        # What it was drawn from, if it is one of ours.
        self.picture: Picture | None = getattr(figure, "pictures", [None])[0]

    def png(self, dpi: int = 100) -> bytes:
        file = io.BytesIO()
        self.source.savefig(file, format="png", dpi=dpi)
        return file.getvalue()

    def drawing(self) -> Drawing:
        width, height = self.source.get_size_inches()
        drawing = diagram([], PAGE_WIDTH, PAGE_WIDTH * height / width)
        drawing.png = self.png(dpi=200)
        return drawing

    def rows(self) -> list[Row]:
        if self.picture:
            return self.picture.rows()
        from . import plotted  # only now, since it needs matplotlib

        return [row for axes in self.source.axes for row in plotted.rows(axes)]

    def summary(self) -> str:
        if self.picture:
            return self.picture.describe()
        parts = [self.source.get_suptitle()]
        for axes in self.source.axes:
            parts.append(axes.get_title() or axes.get_title("left"))
            parts.append(f"A plot of {axes.get_ylabel() or 'y'} by {axes.get_xlabel() or 'x'}")
        return sentences(*parts)

    def on_screen(self, paint: Paint) -> Html:
        return line(html.image(self.png(), "image/png", self.describe()))


def sentences(*parts: str) -> str:
    """One after another, each with its full stop."""
    ended = []
    for part in map(str.strip, parts):
        if part.endswith((".", "?", "!", "…")):
            ended.append(part)
        elif part:
            ended.append(part + ".")
    return " ".join(ended)


def keys_of(dicts: Iterable[Mapping[Any, Any]]) -> list[Any]:
    """Each of their keys once, in the order in which they first come."""
    return list(dict.fromkeys(chain(*dicts)))

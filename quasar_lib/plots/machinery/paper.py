"""Pictures on paper, through matplotlib. Only this file and plotted.py import it."""

import io
import math
import textwrap
from collections.abc import Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.image import imread
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon, Rectangle
from matplotlib.text import Text
from matplotlib.transforms import offset_copy

from .colours import BAND_OPACITY, INK, TEXT
from .html import image, join
from .shapes import PAGE_WIDTH, Box, Drawing, Path, Shape, Spots, Words, width_of

EM = 0.16  # inches
POINTS = 10  # the size of a drawing's words
LINE = 1.2  # ems from one line of text to the next
SAMPLE_WIDTH = 3.5  # ems, in a key, with the space round it
ALIGNMENTS: Any = {"start": "left", "middle": "center", "end": "right"}
STYLE: Any = {
    "font.size": POINTS,
    "text.parse_math": False,  # or matplotlib would take "$5 or $10" for a formula
    "svg.fonttype": "none",  # these two keep text as text, to be found and edited
    "pdf.fonttype": 42,
}


class Plot(Figure):
    """A matplotlib figure that shows itself, with no need of pyplot."""

    pictures: Sequence[Any]  # what it was drawn from. Only a page that is saved has several

    def describe(self) -> str:
        return str(self.pictures[0].describe())

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """JupyterLab gives a bare PNG no alternative text, so it also goes inside HTML."""
        png = self.content("png", dpi=100)
        page = join(image(png, "image/png", self.describe()), self.pictures[0].folded_table())
        data = {"text/html": page._repr_html_(), "image/png": png}
        return data, {"image/png": {"alt": self.describe()}}

    @matplotlib.rc_context(STYLE)
    def content(self, kind: str, dpi: int = 200) -> bytes:
        """That of a "pdf", "png" or "svg" file."""
        file = io.BytesIO()
        self.savefig(file, format=kind, dpi=dpi)
        return file.getvalue()

    def __repr__(self) -> str:
        return f"<Plot: {self.pictures[0].title}>"


@matplotlib.rc_context(STYLE)
def page(pictures: Sequence[Any], title: str = "", footnote: str = "") -> Plot:
    """A title, then each picture with its own title, note and key, then the footnote.

    matplotlib lays them out. We only add up their heights, to give it a page that is long enough.
    """
    plot = Plot(dpi=100, facecolor="white")
    FigureCanvasAgg(plot)  # so that words measured for the layout are not measured again
    plot.pictures = pictures
    drawings = [picture.drawing() for picture in pictures]
    heights = [drawing.height for drawing in drawings]
    column = plot.subplots(len(heights), squeeze=False, height_ratios=heights)
    length = sum(map(_draw, column.flat, pictures, drawings))
    if title:
        heading = plot.suptitle(_wrapped(title, 30), x=0.01, ha="left", size=14, weight="bold")
        length += 1.4 * _height(heading)
    if footnote:
        length += _height(plot.supxlabel(_wrapped(footnote, 48), x=0.01, ha="left", size=9))
    plot.set_size_inches(EM * PAGE_WIDTH, EM * length)
    # Once only. A figure that kept its layout engine would be drawn twice each time it was shown.
    ConstrainedLayoutEngine(h_pad=0.08, w_pad=0.1).execute(plot)
    return plot


def _draw(axes: Any, picture: Any, drawing: Drawing) -> float:
    """Gives the height that it needs, in ems."""
    top, right, bottom, left = drawing.margins
    width = PAGE_WIDTH - left - right
    title = _wrapped(picture.title, 0.75 * width)
    heading = axes.set_title(title, loc="left", size=11.5, weight="bold", y=1, pad=6 + POINTS * top)
    _scale(axes, drawing, width)
    if drawing.png:
        axes.imshow(imread(io.BytesIO(drawing.png)), extent=(0, width, drawing.height, 0))
    for shape in drawing.shapes:
        artist = _words(axes, shape, width) if isinstance(shape, Words) else _artist(shape)
        artist.set(zorder=2, in_layout=False)  # so that a later shape covers an earlier one
        axes.add_artist(artist).set_clip_on(False)
    length = _height(heading) + top + drawing.height + bottom + 1.5
    if drawing.key or picture.note:
        widest = max(map(width_of, drawing.key), default=0)
        columns = max(1, int(width / (0.85 * widest + SAMPLE_WIDTH)))
        below = axes.get_tightbbox().y0 - axes.bbox.y0  # pixels to the foot of the axis's label
        legend = axes.legend(
            [_artist(sample) for sample in drawing.key.values()],
            [_wrapped(name, 0.8 * width) for name in drawing.key],
            title=_wrapped(picture.note, 0.9 * width),
            alignment="left",
            loc="upper left",
            bbox_to_anchor=(0, 0),
            bbox_transform=offset_copy(axes.transAxes, axes.figure, y=below / axes.figure.dpi),
            borderaxespad=0.2,
            ncols=columns,
            frameon=False,
        )
        length += _height(legend.get_title()) + LINE * math.ceil(len(drawing.key) / columns)
    return length


def _wrapped(text: str, width: float) -> str:
    """In lines of about this many ems."""
    letters = int(2 * width)
    lines = [textwrap.fill(line, letters, break_on_hyphens=False) for line in text.splitlines()]
    return "\n".join(lines)


def _height(text: Text) -> float:
    return LINE * len(text.get_text().splitlines())


def _scale(axes: Any, drawing: Drawing, width: float) -> None:
    x, y = drawing.x, drawing.y
    axes.set(xscale="log" if x.log else "linear", yscale="log" if y.log else "linear")
    axes.set_xticks(list(x.ticks), x.ticks.values(), size=_fitted(width / x.width_of_ticks))
    axes.set_yticks(list(y.ticks), y.ticks.values())
    if x.slanted:
        for name in axes.get_xticklabels():
            name.set(rotation=45, rotation_mode="anchor", ha="right")
    axes.set(xlim=(x.low, x.high), ylim=(y.low, y.high), xlabel=x.label, axisbelow=True)
    axes.set_ylabel(y.label, rotation=0, ha="left")
    axes.yaxis.set_label_coords(0, 1 + 0.6 / drawing.height)  # above the graph, and level
    axes.set_facecolor(drawing.background)
    axes.spines[:].set_visible(False)
    axes.minorticks_off()
    axes.tick_params(length=0, pad=5)
    axes.grid(axis="y", clip_on=False)
    for tick, line in zip(y.ticks, axes.get_ygridlines()):
        line.set_color("#666666" if tick == 0 else "#dddddd")


def _artist(shape: Shape) -> Any:
    colour = _ink(shape.colour)
    match shape:
        case Box():
            return Rectangle(
                (shape.x, shape.y),
                shape.width,
                shape.height,
                facecolor=to_rgba(colour, shape.opacity),
                edgecolor=to_rgba(_ink(shape.outline or INK), 0.7 * shape.opacity),  # and hatch
                linewidth=0.8 if shape.outline else 0,
                hatch=shape.hatch + shape.hatch[:1],  # "///" is denser than "//", as on screen
            )
        case Path(filled=True):
            fill = to_rgba(colour, BAND_OPACITY)
            return Polygon(np.column_stack([shape.xs, shape.ys]), facecolor=fill, edgecolor=colour)
        case Path():
            return Line2D(shape.xs, shape.ys, color=colour, lw=0.8 * shape.width, ls=shape.dashes)
        case Spots():
            return Line2D(shape.xs, shape.ys, color=colour, ls="", marker="o", ms=4.5)


def _words(axes: Any, words: Words, width: float) -> Text:
    """`width` is the drawing's own, in ems."""
    text = Text(words.x, words.y, words.text, color=_ink(words.colour), va="center_baseline")
    text.set(ha=ALIGNMENTS[words.anchor], weight="bold" if words.bold else "normal")
    if words.width:
        left, right = axes.get_xlim()
        text.set_fontsize(_fitted(width * words.width / (right - left) / width_of(words.text)))
    if words.rise:
        text.set_transform(offset_copy(axes.transData, axes.figure, y=EM * words.rise))
        text.set_bbox({"facecolor": "white", "alpha": 0.85, "linewidth": 0, "pad": 0.5})
    return text


def _fitted(ems: float) -> float:
    """In points, the size of type that may be at most so many ems. An inch has 72 points."""
    return min(POINTS, 72 * EM * ems)


def _ink(colour: str) -> str:
    return INK if colour == TEXT else colour

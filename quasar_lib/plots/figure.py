"""A figure that can be redrawn quickly, and the course's colours."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator
from numpy.typing import ArrayLike
from PIL import Image

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, RED, PINK = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7"
INK, GREY, PALE = "#1a1a1a", "#b5b5b5", "#cfe4f2"
Style = dict[str, Any]
LINES: list[Style] = [
    {"color": colour, "linestyle": dashes}
    for colour, dashes in zip((BLUE, RED, GREEN, INK, PINK, ORANGE), ("-", "--", ":", "-.") * 2)
]
FILLS: list[Style] = [
    {"facecolor": colour, "hatch": hatch}
    for colour, hatch in zip((BLUE, ORANGE, GREY, GREEN, PINK), (None, "//", "..", "\\\\", "xx"))
]
WIDTH, TYPE = 8.6, 11  # inches, points


@dataclass(frozen=True)
class Frame:
    """All of a plot but its data."""

    title: str
    x: str
    y: str
    x_range: tuple[float, float]
    y_range: tuple[float, float]
    names: Sequence[str] = ()  # for x = 0, 1, 2, ...
    legend: Sequence[tuple[str, Style]] = ()
    percent: bool = False
    log_x: bool = False
    log_y: bool = False


class Plot(Figure):
    """Ticks and labels take most of the drawing time, so they are kept until a frame changes."""

    def __init__(self, columns: int = 1, height: float = 3.1) -> None:
        super().__init__(figsize=(WIDTH, height), dpi=100, facecolor="white")
        self._agg = FigureCanvasAgg(self)
        each = WIDTH / columns
        for column in range(columns):  # fixed margins: nothing jumps, and no time goes on layout
            left, width = (column * each + 0.92) / WIDTH, (each - 1.3) / WIDTH
            self.add_axes((left, 0.56 / height, width, 1 - 1.16 / height))
        self._frames: list[Frame | None] = [None] * columns
        self._background: Any = None

    def begin(self, frame: Frame, column: int = 0) -> Axes:
        """Axes with this frame and no data."""
        axes = self.axes[column]
        for artist in _data(axes):
            artist.remove()
        old = self._frames[column]
        if frame != old:
            if not old or frame != replace(old, x_range=frame.x_range, y_range=frame.y_range):
                _apply(frame, axes)
            axes.set(xlim=frame.x_range, ylim=frame.y_range)
            self._frames[column], self._background = frame, None
        return axes

    def png(self) -> bytes:
        data = [artist for axes in self.axes for artist in _data(axes)]
        if self._background is None:
            for artist in data:
                artist.set_visible(False)
            self._agg.draw()
            self._background = self._agg.copy_from_bbox(self.bbox)
        self._agg.restore_region(self._background)
        for artist in sorted(data, key=Artist.get_zorder):
            artist.set_visible(True)
            self.draw_artist(artist)
        file = io.BytesIO()
        picture = Image.fromarray(np.asarray(self._agg.buffer_rgba())).convert("RGB")
        picture.save(file, "png", compress_level=1)
        return file.getvalue()

    def _repr_png_(self) -> bytes:
        self._background = None  # its owner may have changed anything
        return self.png()

    def __repr__(self) -> str:
        return f"<Plot: {'; '.join(frame.title for frame in self._frames if frame)}>"


def columns(
    axes: Axes, x: ArrayLike, top: ArrayLike, style: Style, width: float = 0.8, base: ArrayLike = 0
) -> None:
    """Like `axes.bar`, but as one artist, which is many times faster."""
    x, top, base = np.broadcast_arrays(x, top, base)
    left, right = x - width / 2, x + width / 2
    corners = np.array([(left, base), (left, top), (right, top), (right, base)]).transpose(2, 0, 1)
    boxes = PolyCollection(list(corners), edgecolor="white", linewidth=0, **style)
    axes.add_collection(boxes, autolim=False)


def roomy(value: float) -> float:
    """A round limit beyond a value. The steps are coarse, so that an axis seldom moves."""
    if value <= 0:
        return 1
    power = 10.0 ** math.floor(math.log10(value))
    return next(
        step * power for step in (1.5, 2, 3, 5, 7.5, 10, 15) if step * power >= value * 1.04
    )


def _data(axes: Axes) -> list[Artist]:
    return [*axes.collections, *axes.patches, *axes.lines, *axes.texts]


def _number(value: float, _: int) -> str:
    for size, word in ((1e9, "billion"), (1e6, "million")):
        if abs(value) >= size:
            return f"{value / size:g} {word}".replace("-", "−")
    return f"{round(value, 12) + 0:,g}".replace("-", "−")


def _apply(frame: Frame, axes: Axes) -> None:
    text: Style = {"fontsize": TYPE, "color": INK, "parse_math": False}
    axes.set_title(frame.title, loc="left", y=1, pad=24, fontweight="bold", **text)
    axes.set_xlabel(frame.x, **text)
    axes.set_ylabel(frame.y, **text)
    # Fixed places, or matplotlib would measure every tick label again in each frame.
    inch = 1 / axes.figure.dpi
    axes.xaxis.set_label_coords(0.5, -0.29 / (axes.bbox.height * inch))
    axes.yaxis.set_label_coords(-0.68 / (axes.bbox.width * inch), 0.5)
    axes.set(xscale="log" if frame.log_x else "linear", yscale="log" if frame.log_y else "linear")
    axes.set(facecolor="white", axisbelow=True, autoscale_on=False)
    narrow = axes.get_position().width < 0.5
    for axis, log in ((axes.xaxis, frame.log_x), (axes.yaxis, frame.log_y)):
        axis.set_major_formatter(FuncFormatter(_number))
        axis.set_minor_locator(NullLocator())
        if not log:
            axis.set_major_locator(
                MaxNLocator(4 if narrow and axis is axes.xaxis else 6, steps=[1, 2, 5, 10])
            )
    if frame.percent:
        axes.yaxis.set_major_formatter(lambda value, _: _number(100 * value, 0) + "%")
    if frame.names:
        step = math.ceil(len(frame.names) / (26 * axes.get_position().width))
        axes.set_xticks(range(len(frame.names))[::step], frame.names[::step], parse_math=False)
    axes.tick_params(labelsize=TYPE - 0.5, colors=INK, length=2)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#e4e4e4")
    keys = [
        Patch(edgecolor="white", **style) if "facecolor" in style else Line2D([], [], **style)
        for _, style in frame.legend
    ]
    legend = axes.legend(
        keys,
        [name for name, _ in frame.legend],
        loc=(0, 1.01),
        ncols=6,
        frameon=False,
        fontsize=TYPE - 0.5,
        labelcolor=INK,
        borderpad=0.1,
        handlelength=1.5,
        handletextpad=0.4,
        columnspacing=1.1,
    )
    for name in legend.get_texts():
        name.set_parse_math(False)

"""The parts of a panel. Sizes are in ems, so that they grow with the type."""

import base64
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from ..plots.figure import Plot
from ..plots.markup import Html, join

HERE = Path(__file__).parent


def _labelled(label: str, width: float, label_width: float | None) -> dict[str, Any]:
    room = label_width or 0.5 * len(label) + 0.6  # the style sheet widens it if it must
    return {
        "description": label,
        "style": {"description_width": f"{room:.1f}em"},
        "layout": {"width": f"{room + width:.1f}em"},
    }


def slider(
    label: str,
    value: float,
    low: float,
    high: float,
    step: float = 1,
    width: float = 14,
    label_width: float | None = None,
) -> Any:
    kind = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
    return kind(value=value, min=low, max=high, step=step, **_labelled(label, width, label_width))


def stepper(label: str, options: Iterable[int], value: int) -> Any:
    """A slider whose stops are unevenly spaced."""
    stops = [(f"{option:,}", option) for option in options]
    control = widgets.SelectionSlider(options=stops, value=value, **_labelled(label, 17, None))
    return control.add_class("q-stepper")


def menu(label: str, options: Any, width: float = 12, label_width: float | None = None) -> Any:
    return widgets.Dropdown(options=options, **_labelled(label, width, label_width))


def text_box(label: str, value: str, width: float = 7) -> Any:
    return widgets.Text(value=value, **_labelled(label, width, None))


def check_box(label: str, value: bool = False) -> Any:
    return widgets.Checkbox(value=value, description=label, indent=False, layout={"width": "auto"})


def row(*parts: Any) -> Any:
    """Side by side, wrapping in a narrow window."""
    return widgets.HBox(parts).add_class("q-row")


def extra(part: Any) -> Any:
    """Left out when the panel is projected."""
    return part.add_class("q-extra")


class Skin(anywidget.AnyWidget):
    """Brings the style sheet and the keyboard handling into the page."""

    _esm = (HERE / "panel.js").read_text(encoding="utf-8")
    _css = (HERE / "panel.css").read_text(encoding="utf-8")


class View:
    """A part that shows results."""

    value: Any

    def show(self, *parts: object) -> None:
        self.value = str(join(*parts))

    def still(self) -> Html:
        return Html(self.value)


class Text(View, widgets.HTML):
    def __init__(self, lines: float = 0) -> None:
        # Room is kept for the longest text, so that nothing below it jumps.
        super().__init__(layout={"min_height": f"{1.55 * lines:.1f}em"})
        self.add_class("q-view")


class Picture(View, widgets.Image):
    def __init__(self, columns: int = 1, height: float = 3.1) -> None:
        super().__init__(format="png")
        self.plot = Plot(columns, height)
        self.add_class("q-view")

    def draw(self, plotter: Callable[..., object], *results: Any) -> None:
        plotter(self.plot, *results)
        self.value = self.plot.png()

    def still(self) -> Html:
        picture = base64.b64encode(self.value).decode()
        alt = join(repr(self.plot)[7:-1])
        return Html(f'<div><img alt="{alt}" src="data:image/png;base64,{picture}"></div>')


class Grid(View, anywidget.AnyWidget):
    """A strategy chart whose cells can be clicked."""

    _esm = (HERE / "grid.js").read_text(encoding="utf-8")
    value = traitlets.Unicode().tag(sync=True)

    def __init__(self, on_click: Callable[[str, int | None], None]) -> None:
        """`on_click` gets the row and the upcard, which is None for the row's own name."""
        super().__init__()
        self.click = on_click
        self.on_msg(self._clicked)
        self.add_class("q-view").add_class("q-grid")

    def _clicked(self, _: object, cell: str, buffers: object) -> None:
        name, upcard = cell.split("/")
        self.click(name, int(upcard) or None)


class Upload(anywidget.AnyWidget):
    """A button that hands a file's name and its first `most` bytes to `receive`."""

    _esm = (HERE / "upload.js").read_text(encoding="utf-8")
    most = traitlets.Int().tag(sync=True)

    def __init__(self, receive: Callable[[str, bytes], None], most: int) -> None:
        super().__init__(most=most)
        self.receive = receive
        self.on_msg(lambda _, name, buffers: receive(name, b"".join(buffers)))

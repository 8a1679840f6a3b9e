"""The widget that shows a panel. Its other half is screen.js, in the browser."""

from pathlib import Path

import anywidget
import ipywidgets
import traitlets

from ...plots.machinery.html import LOOK


def source(name: str) -> str:
    """The text of a file in this folder."""
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


class Script(anywidget.AnyWidget):
    """Runs screen.js. It never changes, and is sent no messages.

    If a script takes over two seconds to load, as on a slow computer in the middle of Run All,
    anywidget drops every later message to its widget. So the messages go to the box round it.
    """

    _esm = source("morph.js") + source("slides.js") + source("screen.js")
    _css = LOOK + source("screen.css")
    screen = traitlets.Unicode().tag(sync=True)


class Screen(ipywidgets.Box):
    frame = traitlets.Dict().tag(sync=True)  # all that the browser shows
    still = traitlets.Unicode()  # HTML of the panel as it was left, for stills.py

    def start(self) -> None:
        self.add_class("q-screen")
        self.children = [Script(screen=f"anywidget:{self.model_id}", layout=self.layout)]

    def close(self) -> None:
        if self.comm:
            for part in [*self.children, self.layout]:
                part.close()
        super().close()

"""Says so when numba is compiling, which it does once after installing. Importing turns it on."""

from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display
from numba.core import event

from ..plots.markup import tinted
from .panel import Panel

NOTICE = "Compiling the card loops to machine code. This takes a few seconds, and only this once."


class Notice(event.Listener):
    depth = 0  # compiling one function compiles those that it calls
    output: Any = None

    def on_start(self, _: object) -> None:
        self.depth += 1
        if self.depth == 1:
            showing = [panel for panel in list(Panel.busy) if panel.shown]
            for panel in showing:
                panel.say(NOTICE)
            if not showing and hasattr(get_ipython(), "kernel"):  # then say it where it will be
                self.output = display(
                    {"text/html": tinted(NOTICE, "#ffe9a8")}, raw=True, display_id=True
                )

    def on_end(self, _: object) -> None:
        self.depth -= 1
        if self.depth == 0 and self.output:
            self.output.update({"text/html": ""}, raw=True)
            self.output = None


event.register("numba:compile", Notice())

"""What every panel is made of. docs/your-own-panel.md shows how to write one.

panel                   settings, and what happens when a control is touched
view, controls          the layout, and the controls in it
code, history, kept     settings as a line of code, as steps for Undo, and on disk
cells                   the notebook cell that is running
screen                  the widget
screen.js, screen.css   its half in the browser, with morph.js and slides.js
"""

from ...plots.machinery.stills import keep_stills
from .controls import Control, button, menu, slider, steps, switch, text_box, tile, upload
from .panel import Panel
from .view import View

__all__ = [
    "Control",
    "Panel",
    "View",
    "button",
    "keep_stills",
    "menu",
    "slider",
    "steps",
    "switch",
    "text_box",
    "tile",
    "upload",
]

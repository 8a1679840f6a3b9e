"""Pictures with controls. End a cell with a panel to show it.

start                                  lesson 00
quasar, casino, design                 Quasar: lessons 01 and 02
duel                                   dealer against dealer: 03 and 04
table, strategy, editor                blackjack, exactly: 05
simulation, counting, learning         blackjack, simulated: 06 to 08
machinery                              what they are all made of
"""

from .machinery import (
    Control,
    Panel,
    View,
    button,
    keep_stills,
    menu,
    slider,
    steps,
    switch,
    text_box,
    tile,
    upload,
)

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

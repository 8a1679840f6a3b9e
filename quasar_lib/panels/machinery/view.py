"""All that a panel shows, and where each part goes: the picture first, the controls beside it."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ...plots.machinery import svg
from ...plots.machinery.html import Html, headline, join, line, tag
from ...plots.machinery.numerals import label
from ...plots.machinery.picture import Paint, Picture, Snapshot, sentences
from .controls import Act, Control

FEW_CONTROLS = 5  # beside the picture, so few leave space for the figures
# Projected, one column of controls holds so many rows, in large type and in smaller type.
LARGE_ROWS = 9
SMALL_ROWS = 13
SHARE_OF_A_ROW = {"button": 1 / 2, "tile": 1 / 5}  # any other control takes a whole one


@dataclass(frozen=True)
class View:
    picture: object  # a Picture, a matplotlib figure, HTML or text, or a list of those
    figures: Mapping[str, object] = field(default_factory=dict)  # the main results, by name
    controls: Mapping[str, Sequence[Control]] = field(default_factory=dict)  # by heading
    moves: Sequence[Control] = ()  # a game's own buttons, right under the picture
    below: object = ""  # anything that `picture` can be
    extra: object = ""  # the same, lower still, and left out when the panel is projected
    on_cell: Act | None = None  # gets the data-cell of a cell in the picture that is clicked
    says: str = ""  # the result in a sentence, for a screen reader. By default, the figures

    def __post_init__(self) -> None:
        # pyplot would hold on to every figure that it made, and show it again under the cell.
        pyplot = sys.modules.get("matplotlib.pyplot")
        for picture in self.pictures:
            if pyplot and isinstance(picture, Snapshot):
                pyplot.close(picture.source)

    @property
    def pictures(self) -> list[Picture]:
        every = _pieces([self.picture, self.below, self.extra])
        return [each for each in every if isinstance(each, Picture)]

    def side_controls(self) -> list[Control]:
        return [control for controls in self.controls.values() for control in controls]

    def all_controls(self) -> list[Control]:
        return [*self.moves, *self.side_controls()]

    def sentence(self) -> str:
        """What a screen reader says after a move."""
        parts = self.figures_in_words() or (picture.describe() for picture in self.pictures)
        return self.says or sentences(*parts) or repr(painted(self.picture))

    def figures_in_words(self) -> list[str]:
        return [f"{name}: {label(value)}" for name, value in self.figures.items()]

    def settings(self) -> str:
        """How the controls beside the picture stand, for a reader who cannot see them."""
        controls = [control for control in self.side_controls() if control.setting]
        return sentences("; ".join(f"{control.label} = {control.setting}" for control in controls))

    def results(self) -> Html:
        """As a still picture, without the controls."""
        parts = [self.picture, headline(self.figures), self.below, self.extra]
        return join(*(line(painted(part, svg.still)) for part in parts))

    def page(self, message: str, touched: str) -> Html:
        """With the controls. A message goes under the one that was touched."""
        alert = tag("div", message, look="q-message", role="alert") if message else ""
        loose_alert = "" if touched in [each.label for each in self.all_controls()] else alert

        beside = self.side_controls()
        figures = headline(self.figures)
        few = 0 < len(beside) <= FEW_CONTROLS

        main = line(
            line(painted(self.picture), look="q-picture"),
            tag("div", loose_alert),
            group("", self.moves, touched, alert),
            tag("div", "" if few else figures, painted(self.below)),
            look="q-main",
        )
        groups = [
            group(heading, controls, touched, alert) for heading, controls in self.controls.items()
        ]
        side = Html()
        if beside:
            controls = tag("div", *groups, look="q-controls", data_crowd=_crowd(beside))
            side = line(controls, figures if few else "", look="q-side")
        extra = line(painted(self.extra), look="q-extra")
        return join(line(main, side, look="q-parts"), extra)


def painted(part: object, paint: Paint = svg.live) -> Html:
    """One part of a view, as HTML."""
    pieces = _pieces(part)
    return join(*(each.on_screen(paint) if isinstance(each, Picture) else each for each in pieces))


def _pieces(part: object) -> list[object]:
    """Its pictures, HTML and text, in order."""
    if isinstance(part, list | tuple):
        return [piece for each in part for piece in _pieces(each)]
    return [Snapshot(part) if hasattr(part, "savefig") else part]


def _crowd(controls: Sequence[Control]) -> str:
    """How crowded these controls are, for screen.css."""
    rows = sum(SHARE_OF_A_ROW.get(control.kind, 1) for control in controls)
    if rows <= LARGE_ROWS:
        return "few"
    return "some" if rows <= SMALL_ROWS else "many"


def group(heading: str, controls: Sequence[Control], touched: str = "", alert: str = "") -> Html:
    """Controls under a heading, each with its note. The alert goes with the one `touched`."""
    parts = [line(heading, look="q-heading")] if heading else []
    at_the_end = ""
    for control in controls:
        inside: list[object] = [control.html, tag("small", control.note)]
        if control.label == touched and control.kind in ("button", "tile"):
            at_the_end = alert  # these share a row, which must not shift under the mouse
        elif control.label == touched:
            inside.append(alert)
        parts.append(
            tag("div", *inside, look=f"q-control q-{control.kind}", data_key=control.label)
        )
    return tag("div", *parts, at_the_end, look="q-group", role="group", aria_label=heading or None)

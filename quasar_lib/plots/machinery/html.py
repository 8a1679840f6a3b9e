"""Building HTML. Text is escaped on its way in, unless it is HTML already."""

import base64
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape

from .numerals import label
from .styles import STYLES

LOOK = "".join(f".{name} {{ {style} }}\n" for name, style in STYLES.items())
LOOK += Path(__file__).with_name("look.css").read_text(encoding="utf-8")
CLASS_AND_STYLE = re.compile(r' class="([^"]*)"(?: style="([^"]*)")?')  # as `tag` writes them


class Html(Markup):
    """End a cell with one to show it."""

    def _repr_html_(self) -> str:
        """A notebook allows no style sheet until it is trusted, so each element gets its own."""
        page = CLASS_AND_STYLE.sub(_with_styles, str(self))
        return f'<div class="tex2jax_ignore mathjax_ignore">{page}</div>'  # a $ is only a $

    def __repr__(self) -> str:
        """The words alone."""
        # A space before each tag keeps cells apart. But D<small>h</small> is one word.
        spaced = str(self).replace("<", " <").replace(" <small", "<small")
        parts = re.split("</tr>|</div>", spaced)  # each of these ends a line
        lines = [Markup(part).striptags() for part in parts]
        return "\n".join(text for text in lines if text)


def _with_styles(match: re.Match[str]) -> str:
    classes, own_style = match.groups(default="")
    styles = "".join(STYLES.get(name, "") for name in classes.split())
    return f' class="{classes}" style="{styles}{own_style}"'


def join(*parts: object) -> Html:
    # Most parts are HTML already, and `escape` would take a while to find that out.
    return Html("".join([part if type(part) is Html else escape(part) for part in parts]))


def tag(name: str, *parts: object, look: str = "", style: str = "", **others: Any) -> Html:
    """One element. `look` names its classes."""
    start = name + attributes(**{"class": look or None}, style=style or None, **others)
    if name in ("input", "img", "br"):  # these hold nothing, and have no closing tag
        return Html(f"<{start}/>")
    return Html(f"<{start}>{join(*parts)}</{name}>")


def attributes(**values: Any) -> str:
    """`data_cell=...` becomes data-cell. One that is None is left out."""
    listed = ""
    for key, value in values.items():
        if value is not None:
            listed += f' {key.replace("_", "-")}="{escape(value)}"'
    return listed


def line(*parts: object, look: str = "q-line") -> Html:
    return tag("div", *parts, look=look)


def bold(*parts: object) -> Html:
    return tag("b", *parts)


def chip(text: object, colour: str) -> Html:
    return tag("span", text, look="q-chip", style=f"background-color:{colour}")


def headline(figures: Mapping[str, object]) -> Html:
    """A few large figures, each under its name."""
    blocks = []
    for name, value in figures.items():
        small = tag("span", name, look="q-name")
        large = tag("b", label(value), look="q-big")
        blocks.append(tag("span", small, large, look="q-figure"))
    return line(*blocks, look="q-line q-figures")


def table(
    headings: Sequence[object], rows: Iterable[Sequence[object]], name: str, look: str
) -> Html:
    """The first cell of each row names it. `look` is that of a box in which it can scroll."""
    top: list[Html] = []
    for column, heading in enumerate(headings):
        kind = "th" if heading else "td"  # an empty heading would confuse a screen reader
        top.append(tag(kind, heading, look="q-cell q-head" if column else "q-cell q-first q-head"))
    lines = [tag("tr", *top)]
    for first, *others in rows:
        cells = [tag("td", text, look="q-cell") for text in others]
        lines.append(tag("tr", tag("th", first, look="q-cell q-first", scope="row"), *cells))
    inside = tag("table", *lines, look="q-table", aria_label=name or None)
    return tag("div", inside, look=look, tabindex=0, role="group", aria_label=name or "A table")


def image(content: bytes, kind: str, description: str) -> Html:
    source = f"data:{kind};base64,{base64.b64encode(content).decode()}"
    return tag(
        "img", alt=description, src=source, style="max-width:100%;height:auto;vertical-align:middle"
    )

"""A drawing as SVG, which a browser paints several times sooner than matplotlib could.

Shapes are positioned in percent, so that a drawing stretches to fit and its words do not.
"""

import zlib
from collections.abc import Callable
from typing import Any

import numpy as np

from .colours import BAND_OPACITY, HATCHES, INK, TEXT
from .html import Html, attributes, image, line, tag
from .shapes import PAGE_WIDTH, Axis, Box, Drawing, Path, Shape, Spots, Words, width_of

TYPE_SIZE = 14  # pixels to an em, in a still picture
SMALL = 0.88  # ems: the size of a drawing's words
DASHES = {"solid": None, "dashed": "6 4", "dotted": "2 3", "dashdot": "8 3 2 3"}
# SVG's paths, in pixels: M moves the pen, l, h and v draw lines, and z closes the shape.
HATCH_LINES = {
    "//": "M-1 1l2-2M0 7l7-7M6 8l2-2",
    "..": "M3 3h1v1h-1z",
    "\\\\": "M-1 6l2 2M0 0l7 7M6 -1l2 2",
    "xx": "M0 0l7 7M0 7l7-7",
    "||": "M3.5 0v7",
}
# An edge in the page's own colour sets a dot, or words, off from what lies behind.
RIM = "paint-order:stroke;stroke:var(--jp-layout-color0,#fff);stroke-width:1.5px;"
HALO = RIM + "stroke-width:3px;"
SLANT = "transform-box:fill-box;transform-origin:right;transform:rotate(-45deg);"
BASELINE = 0.35  # of their size: how far below their middle the letters stand


def live(drawing: Drawing, name: str) -> Html:
    """In the page itself, where it takes the page's width and colours."""
    prefix = f"q{zlib.crc32(name.encode())}"  # an id must differ from those of other drawings

    def inline(part: Drawing, width: str = "1.6em") -> Html:
        elements = _elements(part, prefix)
        height = f"{part.height:g}em"
        return tag("svg", *elements, width=width, height=height, fill=TEXT, aria_hidden="true")

    padding = "padding:" + " ".join(f"{margin:g}em" for margin in drawing.margins)
    svg = inline(drawing, "100%")
    picture = tag("div", svg, look="q-drawing", style=padding, role="img", aria_label=name)
    return picture + _key(drawing, inline)


def still(drawing: Drawing, name: str) -> Html:
    """As images, since a notebook that is not yet trusted shows no SVG of its own."""
    return line(_image(drawing, PAGE_WIDTH, name)) + _key(drawing, _image)


def _image(drawing: Drawing, width: float = 2, name: str = "") -> Html:
    top, right, bottom, left = (round(TYPE_SIZE * margin) for margin in drawing.margins)
    width = round(TYPE_SIZE * width)
    height = round(TYPE_SIZE * drawing.height)
    inside: Any = {"x": left, "y": top, "width": width - left - right, "height": height}
    svg = tag(
        "svg",
        tag("rect", width="100%", height="100%", fill=drawing.background),
        tag("svg", *_elements(drawing, "q"), overflow="visible", **inside),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=top + height + bottom,
        font_family="sans-serif",
        font_size=TYPE_SIZE,
        color=INK,
        fill=INK,
    )
    return image(svg.encode(), "image/svg+xml", name)


def _key(drawing: Drawing, paint: Callable[[Drawing], Html]) -> Html:
    entries = []
    for label, shape in drawing.key.items():
        sample = Drawing([shape], Axis(0, 1), Axis(0, 1), height=0.9)
        entries.append(tag("span", paint(sample), " ", label, look="q-entry"))
    return line(*entries, look="q-small") if entries else Html()


def _elements(drawing: Drawing, prefix: str) -> list[Html]:
    """`prefix` begins the id of each hatch."""
    shapes = [_element(shape, drawing, prefix) for shape in drawing.shapes]
    return [*_hatches(drawing, prefix), *_axes(drawing), tag("g", *shapes)]


def _across(drawing: Drawing, x: float) -> str:
    return f"{drawing.x.share(x):.2%}"


def _down(drawing: Drawing, y: float) -> str:
    return f"{1 - drawing.y.share(y):.2%}"


def _element(shape: Shape, drawing: Drawing, prefix: str) -> Html:
    match shape:
        case Box():
            return _box(shape, drawing, prefix)
        case Path():
            return _path(shape, drawing)
        case Spots():
            spots = [
                tag("circle", cx=_across(drawing, x), cy=_down(drawing, y), r="0.24em", style=RIM)
                for x, y in zip(shape.xs, shape.ys)
            ]
            return tag("g", *spots, fill=shape.colour)
        case Words():
            return _words(shape, drawing)


def _box(box: Box, drawing: Drawing, prefix: str) -> Html:
    left, right = sorted(map(drawing.x.share, [box.x, box.x + box.width]))
    foot, top = sorted(map(drawing.y.share, [box.y, box.y + box.height]))
    # A frame has hundreds of boxes, so their numbers, which need no escaping, go straight in.
    rect = f'<rect x="{left:.2%}" y="{1 - top:.2%}" width="{right - left:.2%}" '
    rect += f'height="{top - foot:.2%}" fill-opacity="{box.opacity:g}"'
    drawn = f"{rect}{attributes(fill=box.colour, stroke=box.outline or None)}/>"
    if box.hatch:
        drawn += f'{rect} fill="url(#{prefix}-{HATCHES.index(box.hatch)})"/>'
    return Html(drawn)


def _path(path: Path, drawing: Drawing) -> Html:
    across = 100 * drawing.x.share(np.array(path.xs, float))
    down = 100 - 100 * drawing.y.share(np.array(path.ys, float))
    element = tag(
        "polygon" if path.filled else "polyline",
        points=" ".join(map("{:.2f},{:.2f}".format, across.tolist(), down.tolist())),
        fill=path.colour,
        fill_opacity=BAND_OPACITY if path.filled else 0,
        stroke=path.colour,  # a band too has an edge, without which it is lost on a dark page
        stroke_width=path.width,
        stroke_dasharray=DASHES[path.dashes],
        vector_effect="non-scaling-stroke",
    )
    # A list of points cannot be in percent, so it gets a square of 100 that stretches.
    return tag(
        "svg", element, viewBox="0 0 100 100", preserveAspectRatio="none", overflow="visible"
    )


def _words(words: Words, drawing: Drawing) -> Html:
    style = HALO if words.rise else ""
    if words.width:
        style += _fitted(width_of(words.text), words.width / (drawing.x.high - drawing.x.low))
    return _text(
        words.text,
        _across(drawing, words.x),
        _down(drawing, words.y),
        words.anchor,
        drop=-words.rise,
        fill=words.colour,
        font_weight="bold" if words.bold else None,
        style=style,
    )


def _fitted(ems: float, share: float = 1) -> str:
    """A style that fits so many ems of text into a share of the drawing's width (100cqw)."""
    return f"font-size:min({SMALL}em,{100 * share / ems:.2f}cqw);"


def _text(text: str, x: str, y: str, anchor: str, drop: float = 0, **how: Any) -> Html:
    """Words whose middle is `drop` ems below the point."""
    dy = f"{drop / SMALL + BASELINE:.2f}em"  # this em is that of the small type
    return tag("text", text, x=x, y=y, dy=dy, text_anchor=anchor, font_size=f"{SMALL}em", **how)


def _hatches(drawing: Drawing, prefix: str) -> list[Html]:
    patterns = []
    for hatch in sorted({box.hatch for box in drawing.shapes if isinstance(box, Box)} - {""}):
        lines = tag("path", d=HATCH_LINES[hatch], stroke=INK, opacity=0.6)
        name = f"{prefix}-{HATCHES.index(hatch)}"
        pattern = tag("pattern", lines, id=name, width=7, height=7, patternUnits="userSpaceOnUse")
        patterns.append(pattern)
    return patterns


def _axes(drawing: Drawing) -> list[Html]:
    if not drawing.y.ticks:
        return []
    # The y axis's label stands above the top left corner, and starts at the margin's edge.
    _, _, bottom, left = drawing.margins
    parts = [_text(drawing.y.label, "0", "0", "start", drop=-1.3, dx=f"{-left / SMALL:.2f}em")]
    for y, name in drawing.y.ticks.items():
        down = _down(drawing, y)
        parts.append(_text(name, "0", down, "end", dx="-0.4em", data_axis="y"))
        opacity = 0.6 if y == 0 else 0.15
        parts.append(tag("line", x2="100%", y1=down, y2=down, stroke=TEXT, stroke_opacity=opacity))
    anchor, style = ("end", SLANT) if drawing.x.slanted else ("middle", "")
    style += _fitted(drawing.x.width_of_ticks)
    for x, name in drawing.x.ticks.items():
        across = _across(drawing, x)
        for row, words in enumerate(name.splitlines()):
            parts.append(
                _text(words, across, "100%", anchor, 0.8 + row, style=style, data_axis="x")
            )
    parts.append(_text(drawing.x.label, "50%", "100%", "middle", bottom - 0.65))
    return parts

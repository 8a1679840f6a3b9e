"""Reading a live picture back as a person would: from where things lie against their labels."""

from xml.etree import ElementTree

import numpy as np

from quasar_lib.panels.machinery.view import View, painted
from quasar_lib.plots.machinery.graph import Graph

SIZES = {"%": 0.01, "k": 1e3, "M": 1e6, "B": 1e9, "T": 1e12}


def parsed(picture):
    return ElementTree.fromstring(f"<page>{painted(picture)}</page>")


def graphs(*parts):
    """The graphs among a view's parts, each read from its SVG."""
    return [Read(picture) for picture in View(parts).pictures if isinstance(picture, Graph)]


def control(view, label):
    """The view's control with this label, or None."""
    return {each.label: each for each in view.all_controls()}.get(label)


def at(element, name):
    return float(element.get(name).rstrip("%"))


def amount(label):
    label = label.replace("−", "-").replace(",", "")
    return float(label[:-1]) * SIZES[label[-1]] if label[-1] in SIZES else float(label)


class Read:
    def __init__(self, graph):
        self.graph = graph
        self.svg = parsed(graph).find(".//div[@class='q-drawing']/svg")
        self.shapes = self.svg.find("g")

    def value(self, axis, position):
        labels = self.svg.findall(f"text[@data-axis='{axis}']")
        values = [amount(label.text) for label in labels]
        log = self.graph.log_x if axis == "x" else self.graph.log_y
        fit = np.polyfit([at(each, axis) for each in labels], np.log(values) if log else values, 1)
        assert (fit[0] > 0) == (axis == "x"), "numbers rise to the right, and upward"
        return np.exp(np.polyval(fit, position)) if log else np.polyval(fit, position)

    def boxes(self):
        """The bars, without the hatches over them or a strip under them."""
        count = sum(len(each.xs) for each in self.graph.elements if each.kind == "Bars")
        return [box for box in self.shapes.findall("rect") if "url" not in box.get("fill")][:count]

    def bars(self):
        """Each bar's far end. Its near end must stand on zero."""
        ends = [(at(box, "y"), at(box, "y") + at(box, "height")) for box in self.boxes()]
        top, foot = self.value("y", np.array(ends)).T
        assert np.minimum(abs(top), abs(foot)).max() < 1e-5 + 1e-3 * abs(top - foot).max()
        return top + foot

    def bar_positions(self):
        return self.value("x", [at(box, "x") + at(box, "width") / 2 for box in self.boxes()])

    def fills(self):
        return [box.get("fill") for box in self.boxes()]

    def dots(self):
        return self.value("y", [at(dot, "cy") for dot in self.shapes.findall("g/circle")])

    def words(self, text):
        return [each for each in self.shapes.findall("text") if each.text == text]

    def whiskers(self):
        return [self.value("y", ys) for xs, ys in self._lines() if np.ptp(xs) == 0 and len(xs) == 2]

    def levels(self):
        return self.value("y", [ys[0] for xs, ys in self._lines() if self._is_level(xs, ys)])

    def paths(self):
        lines = [(xs, ys) for xs, ys in self._lines() if not self._is_level(xs, ys)]
        return [(self.value("x", xs), self.value("y", ys)) for xs, ys in lines]

    def band(self):
        """Its x values, its lower edge and its upper edge."""
        [(xs, ys)] = self._lines("polygon")
        half = len(xs) // 2
        return self.value("x", xs[:half]), *self.value("y", [ys[:half], ys[half:][::-1]])

    def positions(self):
        """Every position that is drawn, as a percentage of the plot."""
        for line in [*self._lines(), *self._lines("polygon")]:
            yield from line.ravel()
        for shape in self.shapes.iter():
            for name in ("x", "y", "cx", "cy"):
                if shape.get(name, "").endswith("%"):
                    yield at(shape, name)
        yield from (at(box, "y") + at(box, "height") for box in self.shapes.findall("rect"))

    def _lines(self, kind="polyline"):
        return [
            np.array([point.split(",") for point in line.get("points").split()], float).T
            for line in self.shapes.findall(f"svg/{kind}")
        ]

    @staticmethod
    def _is_level(xs, ys):
        return list(xs) == [0, 100] and ys[0] == ys[1]


def chart_cells(picture):
    """{(kind and row as labelled, upcard as labelled): (code, is it dark)}."""
    cells = {}
    for table in parsed(picture).findall(".//div[@class='q-block']/table"):
        (kind, *upcards), *rows = table
        for name, *plays in rows:
            for upcard, play in zip(upcards, plays, strict=True):
                code = play.text + (play.findtext("small") or "")
                cells[f"{kind.text} {name.text}", upcard.text] = code, "bold" in play.get("style")
    return cells

"""A panel of a teacher's own: any setting, any picture, and a place among other widgets."""

import csv
import random
from dataclasses import dataclass, field

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from quasar_lib import plots
from quasar_lib.panels.casino import Casino
from quasar_lib.panels.machinery import Panel, View, button, code, menu, slider, steps
from quasar_lib.plots.machinery import stills
from quasar_lib.plots.machinery.graph import Graph

WIDGET = "application/vnd.jupyter.widget-view+json"


@dataclass(frozen=True)
class Coin:
    heads: float = 0.5


@dataclass(eq=False)
class Squares(Panel):
    top: int = 3
    weights: object = field(default_factory=lambda: np.ones(2))
    coin: Coin = Coin()
    draw: object = None

    def view(self):
        squares = {n: n * n for n in range(1, self.top + 1)}
        graph = Graph("Squares <b>$1$", x="n", y="square")
        graph.bars(squares)
        weights = {"even": np.ones(2), "odd": np.array([1, 3])}
        controls = [
            slider("Top", self.top, range(1, 9), self.sets("top")),
            menu("Weights", self.weights, weights, self.sets("weights")),
            button("Count", lambda: self.work(self.counting())),
        ]
        picture = self.draw(squares) if self.draw else graph
        return View(picture, {"Sum": sum(squares.values())}, {"": controls})

    def counting(self):
        self.counted = 0
        while True:
            self.counted += 1
            yield


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def page_sends(panel, kind, **event):
    panel._hear(panel.widget, {"kind": kind, "id": "1", **event}, [])


def heard_from(panel, monkeypatch):
    """All that the panel sends to the page from now on, besides frames."""
    sent = []
    monkeypatch.setattr(panel.widget, "send", lambda *message: sent.append(message))
    return sent


def test_a_setting_can_be_any_value_and_the_code_makes_it_again():
    panel = Squares(coin=Coin(0.25))
    assert panel.code == "Squares(coin=Coin(heads=0.25))"
    panel.touch("Weights", "odd")
    assert not panel.message and '"odd" selected' in panel.widget.frame["html"]
    again = eval(panel.code)
    assert list(again.weights) == [1, 3] and again.coin == Coin(0.25)
    for odd in (pd.DataFrame({"a": [1, 2]}), np.random.default_rng(), np.zeros(10**6)):
        assert Squares(coin=odd).code == "Squares(coin=...)"


def test_the_widget_goes_in_a_box_and_touch_moves_it():
    panel = Squares()
    box = ipywidgets.VBox([panel.widget, ipywidgets.Tab([Squares(5).widget])])
    panel.touch("Top", 4)
    assert ">30<" in box.children[0].frame["html"]
    still = stills.still_of(box)["text/plain"]
    assert "Sum 30" in still and "Sum 55" in still


def with_pyplot(squares):
    figure, axes = plt.subplots()
    axes.plot(list(squares), list(squares.values()))
    return figure


def with_bars(squares):
    return plots.bars({"square": squares}, "Squares", "n", "square")


@pytest.mark.parametrize("draw", [with_pyplot, with_bars])
def test_a_view_shows_a_matplotlib_figure(draw):
    panel = Squares(draw=draw)
    assert "data:image/png" in panel.widget.frame["html"] and "Figure(" not in panel.still()
    assert [list(row.values())[-1] for row in panel.data()] == [1, 4, 9]
    assert not plt.get_fignums()


def test_saving_gives_the_picture_as_it_stands_and_overwrites_only_if_asked(tmp_path):
    panel = Squares().for_class("How fast?")
    panel.touch("Top", 4)
    assert list(pd.DataFrame(panel.data()).iloc[:, -1]) == [1, 4, 9, 16]
    for name, start in {"a.pdf": b"%PDF", "a.PNG": b"\x89PNG", "a.svg": b"<?xml"}.items():
        panel.save(name)
        assert (tmp_path / name).read_bytes().startswith(start)
    panel.save("a.csv")
    panel.touch("Top", 2)
    with pytest.raises(FileExistsError, match="replace=True"):
        panel.save("a.csv")
    assert len(list(csv.DictReader((tmp_path / "a.csv").open()))) == 4
    panel.save(tmp_path / "a.csv", replace=True)
    assert len(list(csv.DictReader((tmp_path / "a.csv").open()))) == 2
    with pytest.raises(ValueError, match=r"must end in \.pdf"):
        panel.save("a.docx")


def test_a_slider_is_announced_when_it_rests_and_two_slides_are_two_steps(monkeypatch):
    panel = Casino()
    sent = heard_from(panel, monkeypatch)
    for slides, fees in enumerate([(210, 220), (230, 240)]):
        for fee in fees:
            page_sends(panel, "slide", label="Fee", value=fee)
        assert len(sent) == slides
        page_sends(panel, "rest")
    page_sends(panel, "rest")  # which the announcement brings
    assert "0.10%" in sent[-1][0]["sentence"] and "0.10%" in panel.widget.still  # 1 - 239.77 / 240
    panel.touch("Undo")
    assert panel.game.fee == 220


def test_interrupt_stops_long_work_and_keeps_its_result(monkeypatch):
    panel = Squares()
    panel.touch("Count")
    page_sends(panel, "work")
    reached = panel.counted
    assert panel.widget.frame["working"] and reached > 1
    monkeypatch.setattr("ipykernel.get_connection_file", lambda: "/run/kernel-ours.json")
    page_sends(panel, "interrupt", value="another")
    assert panel.working
    page_sends(panel, "interrupt", value="ours")
    assert not panel.widget.frame["working"] and panel.counted == reached


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (KeyboardInterrupt(), "Interrupted."),
        (ZeroDivisionError("oh"), "The panel has a fault: ZeroDivisionError('oh')"),
        (OSError(36, "File name too long", "/a/b.csv"), "File name too long: '/a/b.csv'"),
    ],
)
def test_an_error_in_long_work_ends_it_with_a_sentence(error, words):
    def failing():
        yield
        raise error

    panel = Squares()
    panel.work(failing())
    page_sends(panel, "work")
    assert panel.message.startswith(words) and not panel.working


def test_a_still_comes_first(monkeypatch):
    outputs = []
    monkeypatch.setattr(stills, "display", lambda data, **more: outputs.append((data, more)))
    Squares()._ipython_display_()
    (still, _), (live, _) = outputs
    assert "To wake it" in still["text/html"] and "<input" not in still["text/html"]
    assert "<b>$" not in still["text/html"] and "Sum 14" in still["text/plain"]
    assert WIDGET in live


@pytest.mark.parametrize(
    "draw, points",
    [
        (lambda axes: axes.bar(["win", "lose"], [3, 4]), [("win", 3), ("lose", 4)]),
        (lambda axes: axes.barh(["win", "lose"], [3, 4]), [(3, "win"), (4, "lose")]),
        (lambda axes: axes.bar([0, 1, 2], [5, -6, 7]), [(0, 5), (1, -6), (2, 7)]),
        (lambda axes: axes.scatter([1, 2], [3, 4]), [(1, 3), (2, 4)]),
        (lambda axes: (axes.plot([5, 6], [1, 2]), axes.axhline(9)), [(5, 1), (6, 2)]),
    ],
)
def test_a_matplotlib_figure_gives_back_the_numbers_that_were_plotted(draw, points):
    figure, axes = plt.subplots()
    draw(axes)
    rows = Squares(draw=lambda _squares: figure).data()
    assert rows == [{"series": "series 1", "x": x, "y": y} for x, y in points]


def test_a_saved_picture_and_a_still_say_how_the_controls_stood(tmp_path):
    panel = Squares()
    panel.touch("Top", 4)
    panel.touch("Weights", "odd")
    panel.save("a.svg")
    caption = "Top = 4; Weights = odd. Made by Squares(top=4, weights=np.array([1, 3]))"
    assert caption in (tmp_path / "a.svg").read_text() and caption in panel.still()


@pytest.mark.parametrize("typed", [-3, 1000, 2.5, "nan", "50%"])
def test_a_sliders_box_refuses_what_its_track_could_not_give(typed):
    panel = Squares()
    panel.touch("Top", typed)
    assert panel.message.startswith("Top") and panel.top == 3


def test_a_sliders_box_takes_a_number_between_its_stops_and_a_free_one_takes_any():
    assert slider("Chance", 0.5, steps(0, 1, 0.1), float).act("1/4") == 0.25
    assert slider("Fee", 5, steps(0, 50, 5), float, free=True).act("244.66") == 244.66


@pytest.mark.parametrize("draw", [plots.bars, plots.lines])
def test_a_stock_sliders_still_holds_its_picture_and_a_tidy_value(draw):
    plot = draw({"value": {1: 5, 2: 7}}, "Two values")
    out = ipywidgets.Output()
    out.append_display_data(plot)
    box = ipywidgets.VBox([ipywidgets.FloatSlider(17 * 0.05, description="discount"), out])
    still = stills.still_of(box)["text/html"]
    assert "discount: 0.85<" in still and 'alt="Two values' in still


def test_a_sliders_stops_reach_its_end_and_never_pass_it():
    rng = random.Random(1)
    for _ in range(500):  # in hundredths, so that range can give the answer
        low, step = rng.randrange(-20_000, 20_000), rng.choice([1, 5, 10, 30, 700])
        high = low + rng.choice([step * rng.randrange(9), rng.randrange(900)])
        right = [stop / 100 for stop in range(low, high + 1, step)]
        assert steps(low / 100, high / 100, step / 100) == pytest.approx(right)


@dataclass(frozen=True)
class Die:
    sides: int = 6


@dataclass(eq=False)
class Cup(Panel):
    dice: tuple = ()


def test_a_new_kernel_can_read_a_class_of_yours_that_the_panel_did_not_open_with():
    settings = code.settings_in("Cup(dice=(Die(sides=8),))", Cup, {"dice": ()})
    assert settings == {"dice": (Die(8),)}

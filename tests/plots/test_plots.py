"""The lessons' own plots, and the forms that follow from one description of a picture."""

import csv
import io
import math
import random
import re
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from paths import DATA
from pictures import Read, chart_cells, parsed
from pytest import approx

from quasar_lib import blackjack, plots
from quasar_lib.montecarlo import Estimate
from quasar_lib.panels.machinery.view import View, painted
from quasar_lib.plots import general
from quasar_lib.plots.machinery import export, numerals, paper, spreadsheet
from quasar_lib.plots.machinery.graph import Graph
from quasar_lib.plots.machinery.shapes import Box, Path, Words

REFERENCE = DATA / "reference" / "charts" / "6D_H17_DAS_LS.csv"
VEGAS = blackjack.Rules(hit_soft_17=True, surrender=True)


def reference_cells():
    with REFERENCE.open() as file:
        rows = list(csv.DictReader(file))
    return {(row["hand"], up): code for row in rows for up, code in row.items() if up != "hand"}


def test_bars_stand_at_their_labels_with_their_intervals_and_curves():
    series = {"a": {3: Estimate(0.5, 0.05, 0.1), 1: -0.25}, "b": {3: 2}}
    axes = plots.bars(series, curves={"c": {1: 7, 3: 9}}).axes[0]
    assert [label.get_text() for label in axes.get_xticklabels()] == ["1", "3"]
    drawn = [(bar.get_center()[0], bar.get_y(), bar.get_height()) for bar in axes.patches]
    assert np.allclose(drawn, [(0.8, 0, 0.5), (-0.2, 0, -0.25), (1.2, 0, 2)])
    whisker, curve = axes.lines
    assert np.allclose(whisker.get_xydata(), [[0.8, 0.4], [0.8, 0.6]])
    assert curve.get_xydata().tolist() == [[0, 7], [1, 9]]
    assert [name.get_text() for name in axes.get_legend().get_texts()] == ["a", "b", "c"]
    assert axes.get_ylim()[0] <= -0.25 and axes.get_ylim()[1] >= 9


def test_lines_pass_through_their_points_and_percent_means_hundredths():
    axes = plots.lines(
        {"a": {1: Estimate(0.1, 0, 0.05), 10: Estimate(0.3, 0, 0.1)}}, percent=True
    ).axes[0]
    assert axes.lines[0].get_xydata().tolist() == [[1, 0.1], [10, 0.3]]
    band = axes.patches[0].get_xy()[:, 1]
    assert (band.min(), band.max()) == approx((0.05, 0.4))
    assert axes.get_ylim() == approx((0.05, 0.4))
    assert axes.yaxis.get_major_formatter()(axes.get_yticks()[1], 1) == "20%"


def test_each_step_of_the_waterfall_starts_where_the_last_ended():
    axes = plots.waterfall({"a": -0.08, "b": -0.05, "c": 0.01}).axes[0]
    spans = [(bar.get_y(), bar.get_y() + bar.get_height()) for bar in axes.patches]
    assert np.allclose(spans, [(0, -0.08), (-0.08, -0.05), (-0.05, 0.01)])
    assert axes.texts[1].get_text() == "+3.00 → −5.00%"


def test_a_heat_map_puts_each_figure_in_its_cell_and_colours_it_by_its_sign():
    rows = parsed(plots.heat_map({"r": {1: 0.1, 2: -0.05}, "s": {2: 0.02}})).findall(".//tr")
    assert [["".join(cell.itertext()) for cell in row] for row in rows] == [
        ["", "1", "2"],
        ["r", "+10.0", "−5.0"],
        ["s", "", "+2.0"],
    ]
    shades = [bytes.fromhex(cell[0].get("style")[-7:-1]) for cell in rows[1][1:]]
    assert [blue > red for red, _, blue in shades] == [True, False]


def test_the_chart_on_screen_and_on_the_card_is_the_published_one():
    chart, expected = blackjack.solve(VEGAS).chart, reference_cells()
    other = chart.with_code("soft 18", "A", "S")
    cells = chart_cells(plots.chart_table(chart, other))
    assert {cell: code for cell, (code, _) in cells.items()} == expected
    assert [cell for cell, (_, dark) in cells.items() if dark] == [("soft 18", "A")]

    axes = plots.chart_table(chart).figure().axes[0]
    texts = {tuple(np.round(text.get_position(), 4)): text.get_text() for text in axes.texts}
    printed, shades = {}, {}
    for box in axes.patches:
        x, y = np.round(box.get_center(), 4)
        row = max((a, t) for (a, b), t in texts.items() if b == y and a < x and " " in t)[1]
        up = max((b, t) for (a, b), t in texts.items() if a == x and b < y and re.match(r"\d|A", t))
        printed[row, up[1]] = texts[x, y]
        shades.setdefault(texts[x, y][0], set()).add(box.get_facecolor())
        assert 0 <= box.get_x() <= axes.get_xlim()[1] - 1 and y < axes.get_ylim()[0]
    assert printed == expected
    assert len(set.union(*shades.values())) == len(shades) == 5


def test_a_card_is_one_page_with_the_exact_return_of_its_pay_table(tmp_path, monkeypatch):
    made, rules = [], blackjack.Rules(decks=math.inf, blackjack_pays=1, dealer_22_pushes=False)
    page = paper.page
    monkeypatch.setattr(paper, "page", lambda *given: made.append(page(*given)) or made[0])
    plots.save_card(blackjack.COPY_THE_DEALER, rules, tmp_path / "card.pdf")
    assert b"/Count 1 " in (tmp_path / "card.pdf").read_bytes()
    words = made[0].axes[0].get_legend().get_title().get_text().replace("\n", " ")
    assert "−7.929%" in made[0].axes[0].get_title("left") and "blackjack pays 1:1" in words
    assert "surrender costs" not in words
    assert (made[0].get_size_inches() <= (8.27, 11)).all()  # it fits A4 and US letter
    with pytest.raises(ValueError, match="pdf or .png"):
        plots.save_card(blackjack.NEVER_BUST, rules, tmp_path / "card.doc")


def test_text_stays_text_on_screen_and_on_paper():
    odd = r"_$\oops{$<b>"
    pictures = [
        *plots.bars({odd: {odd: 1}, "b": {odd: 2}}, odd, odd, odd).pictures,
        plots.heat_map({odd: {odd: 0.1}}, odd, odd, odd),
        plots.table({odd: {odd: odd}}, odd, odd),
        plots.arrows(odd, {odd: {odd: odd}}, odd),
    ]
    for picture in pictures:
        assert "<b>" not in painted(picture) + picture.table() + picture._repr_html_()
    saved = ElementTree.fromstring(export.export(pictures, ".svg", odd, f"{odd}: {odd}"))
    texts = [text.text for text in saved.iterfind(".//{*}text")]
    assert {text for text in texts if "oops" in text} == {
        odd,
        f"{odd}: {odd}",
        f"In percent. Across: {odd}.",
    }


def test_a_csv_holds_the_numbers_and_no_formula():
    table = plots.table({"=A1": {"@x": -1.5, "+2": "-cmd", "é": Estimate(0.25, 0.05, 0.1)}}, x="n")
    text = export.export([table], ".CSV").decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text))) == [
        ["n", "'=A1", "'=A1, margin"],
        ["'@x", "-1.5", ""],
        ["'+2", "'-cmd", ""],
        ["é", "0.25", "0.1"],
    ]
    dates = ["1-8", "1/8", "3:2", "4,5", "2019-01-02", "a;=b"]
    written = spreadsheet.csv_of([[*dates, "12", "hard 5", -3]]).decode()
    [row] = csv.reader(io.StringIO(written))
    assert row == ["'1-8", "'1/8", "'3:2", "'4,5", "'2019-01-02", "a;'=b", "12", "hard 5", "-3"]
    with pytest.raises(ValueError, match="must end in"):
        export.export([table], ".xls")


def test_a_graph_gives_rows_a_sentence_and_a_saved_figure_with_its_key():
    graph = Graph("Title", "n", "share", percent=True)
    graph.bars({1: 0.5, 2: Estimate(0.25, 0, 0.05)}, name="seen")
    graph.line([2, 3], [0.1, 0.2], name="guess")
    graph.level(0.3, "fair")
    graph.label(1, 0.5, "top", "start")
    headings = ["n", "seen", "seen, low", "seen, high", "guess", "fair"]
    assert graph.rows() == [
        dict(zip(headings, [1, 0.5, 0.5, 0.5, None, 0.3])),
        dict(zip(headings, [2, 0.25, 0.2, 0.3, 0.1, 0.3])),
        dict(zip(headings, [3, None, None, None, 0.2, 0.3])),
    ]
    assert repr(graph.table()).splitlines()[2] == "2 0.25 0.2 0.3 0.1 0.3"
    assert "seen: 50% at 1, 25% at 2. guess: 10% at 2, 20% at 3." in graph.describe()
    assert f'alt="{graph.describe()}"' in graph._repr_html_()
    saved = ElementTree.fromstring(export.export([graph], ".svg", "Why?", "Profit: +3"))
    texts = {text.text for text in saved.iterfind(".//{*}text")}
    assert texts >= {"Why?", "Title", "n", "share", "seen", "guess", "fair", "top", "Profit: +3"}


@pytest.mark.parametrize("seed", range(30))
def test_any_values_are_drawn_where_the_axes_say_and_inside_them(seed):
    rng = random.Random(seed)
    scale, middle = 10.0 ** rng.randint(-12, 12), rng.choice([0, 0, -3, 1000])
    xs = sorted(rng.sample(range(1, 5000), rng.choice([1, 3, 40])))
    ys = [scale * (middle + rng.uniform(-1, 1)) for _ in xs]
    graph = Graph(log_x=seed % 2 == 1, from_zero=seed % 3 == 0)
    graph.line(xs, ys)
    graph.label(xs[0], min(ys), "lowest", below=True)
    read = Read(graph)
    [(drawn_xs, drawn_ys)] = read.paths()
    axis = graph.drawing().y
    assert drawn_ys == approx(ys, abs=(axis.high - axis.low) / 2000)
    assert drawn_xs == approx(xs, rel=2e-3, abs=1)
    assert all(-0.01 <= position <= 100.01 for position in read.positions())
    assert len(read.dots()) == (len(xs) == 1)  # a line of one point is a dot


def test_a_label_keeps_clear_of_the_axis():
    graph = Graph()
    graph.line([0, 1], [0, -400])
    graph.label(1, -400, "unluckiest", below=True)
    assert graph.height * graph.drawing().y.share(-400) > 1.2  # ems


def test_a_plot_carries_its_sentence_and_its_numbers():
    data, metadata = plots.lines({"a": {1: 2, 3: 4.5}}, "Rising")._repr_mimebundle_()
    assert metadata["image/png"]["alt"].startswith("Rising. ")
    assert "a: 2 at 1, 4.5 at 3" in metadata["image/png"]["alt"]
    assert data["image/png"].startswith(b"\x89PNG") and ">4.5</td>" in data["text/html"]


def test_without_matplotlib_a_plot_is_an_svg_and_only_numbers_can_be_saved(monkeypatch):
    for module in (general, export):
        monkeypatch.setattr(module, "has_matplotlib", lambda: False)
    plot = plots.lines({"a": {1: 2, 30: 400}}, log_x=True, log_y=True)
    assert "image/svg+xml" in plot._repr_html_()
    assert Read(plot).paths()[0][1] == approx([2, 400], rel=0.01)
    with pytest.raises(ValueError, match="needs the installed course"):
        export.export([plot], ".pdf")
    with pytest.raises(ValueError, match="above zero"):
        plots.lines({"a": {1: 0}}, log_y=True)


def test_any_matplotlib_figure_is_a_picture():
    figure = Figure(figsize=(2, 2))
    axes = figure.add_subplot(title="Mine", xlabel="day", ylabel="sales")
    axes.plot([1, 2], [5, 7], label="plan")
    axes.bar([1], [6], label="sold")
    [picture] = View([figure, "text"]).pictures
    assert [list(row.values()) for row in picture.rows()] == [
        ["plan", 1, 5],
        ["plan", 2, 7],
        ["sold", 1, 6],
    ]
    assert 'alt="Mine. A plot of sales by day."' in View(figure).results()
    assert export.export([picture], ".pdf").startswith(b"%PDF")


def test_a_table_writes_each_kind_of_value():
    series = {
        "n": {"a": 12000, "b": True, "c": "text"},
        "p": {"a": 0.125, "b": Estimate(0.5, 0.01, 0.02), "c": 0},
        "x": {"a": -1.23456, "c": 8.08e-7},
    }
    table = plots.table(series, x="row", percent=["p"], digits={"p": 1, "x": 3})
    assert [["".join(cell.itertext()) for cell in row] for row in parsed(table).iter("tr")] == [
        ["row", "n", "p", "x"],
        ["a", "12,000", "12.5%", "−1.235"],
        ["b", "True", "50.0% ± 2.0%", ""],
        ["c", "text", "0.0%", "8.08e−07"],
    ]
    assert plots.table({3: 0.5}, x="n").rows() == [{"n": 3, "value": 0.5}]
    with pytest.raises(ValueError, match="headings are"):
        plots.table(series, percent=["q"])


def test_each_arrow_points_at_its_next_state():
    picture = plots.arrows(19, {"stay": {"paid": ""}, "roll": {20: "1/8", "bust": "7/8"}})
    shapes = picture.drawing().shapes
    words = [shape for shape in shapes if isinstance(shape, Words)]
    heads = [shape for shape in shapes if isinstance(shape, Path) and shape.xs[1] > shape.xs[-1]]
    targets = [w.text for head in heads for w in words if w.y == head.ys[1] and w.x > head.xs[1]]
    assert targets == ["paid", "20", "bust"]
    boxes = [shape for shape in shapes if isinstance(shape, Box)]
    assert len(boxes) == 6
    assert picture.drawing().x.share(max(box.x + box.width for box in boxes)) == approx(1)
    assert picture.rows()[2] == {
        "state": "19",
        "action": "roll",
        "next state": "bust",
        "arrow": "7/8",
    }


@pytest.mark.parametrize("plot", [plots.bars, plots.lines, plots.heat_map])
@pytest.mark.parametrize(
    "bad",
    [[1, 2], {}, {"a": 1}, {"a": {}}, {"a": {1: math.nan}}, {"a": {1: "x"}}, {"a": {1: math.inf}}],
)
def test_bad_data_is_refused(plot, bad):
    with pytest.raises((TypeError, ValueError), match="must|Give"):
        plot(bad)


def test_small_values_are_not_shown_as_zero():
    assert [numerals.chance(p) for p in (0, 1e-7, 0.003, 0.9999, 1)] == [
        "0.0%",
        "<0.1%",
        "0.3%",
        ">99.9%",
        "100.0%",
    ]
    assert [numerals.signed(x, 1) for x in (-0.04, -1e-15, 1234.56)] == [
        "−0.04",
        "+0.0",
        "+1,234.6",
    ]


@pytest.mark.parametrize(
    "top, ticks",
    [(1500, ["0", "500", "1,000", "1,500"]), (15_000, ["0", "5k", "10k", "15k"])],
)
def test_an_axis_writes_all_of_its_numbers_in_one_way(top, ticks):
    graph = Graph()
    graph.bars({1: top})
    assert list(graph.drawing().y.ticks.values()) == ticks


def svg_texts(content):
    return [text.text for text in ElementTree.fromstring(content).iterfind(".//{*}text")]


@pytest.mark.parametrize(
    "count, name",
    [
        (15, "double_after_split_{}"),
        (3, "{} is a name so long that it would run right across the page, and on past its edge"),
        (8, "unbreakable" * 5 + "{}"),
        (22, "{}"),
        (60, "card number {}"),
    ],
)
def test_every_bar_is_named_and_its_name_is_on_the_page(count, name):
    names = [name.format(number) for number in range(count)]
    plot = plots.bars({"a": dict.fromkeys(names, 1), "b": {names[0]: 2}}, "Title", "x", "y")
    on_screen = [text.text for text in parsed(plot.pictures[0]).iterfind(".//*[@data-axis='x']")]
    assert " ".join(on_screen) == " ".join(names)
    assert " ".join(names) in " ".join(svg_texts(export.export(plot.pictures, ".svg")))

    [axes] = plot.axes
    ticks = axes.get_xticklabels()
    for part in [*ticks, axes.xaxis.label, axes.get_legend()]:
        assert all(plot.bbox.contains(*corner) for corner in part.get_window_extent().corners())
    assert axes.get_legend().get_window_extent().y1 < axes.xaxis.label.get_window_extent().y0
    assert axes.bbox.height > 150  # pixels: the names have not squeezed the bars
    if ticks[0].get_rotation():
        apart = axes.bbox.width / count * math.sin(math.radians(45))
        assert ticks[0].get_size() * plot.dpi / 72 < 1.05 * apart
    else:
        assert all(a.get_window_extent().x1 < b.get_window_extent().x0 for a, b in pairwise(ticks))


def test_an_axis_says_when_it_cannot_name_every_bar():
    [graph] = plots.bars({"a": {f"n{n}": n for n in range(100)}}, x="item").pictures
    axis = graph.drawing().x
    assert axis.label == "item (1 name in 10 is shown)" and axis.ticks[10] == "n10"
    assert len(graph.rows()) == 100
    with pytest.raises(ValueError, match="at most 10,000 bars"):
        plots.bars({"a": dict.fromkeys(range(10_001), 1)})


def test_lines_and_curves_run_from_left_to_right():
    squares = {3: 9, 1: 1, 4: 16, 2: 4}
    assert list(plots.lines({"a": squares}).axes[0].lines[0].get_ydata()) == [1, 4, 9, 16]
    plot = plots.bars({"a": {"x": 1, "y": 2, "z": 3}}, curves={"b": {"z": 3, "x": 1, "y": 2}})
    assert list(plot.axes[0].lines[0].get_ydata()) == [1, 2, 3]


def test_a_band_is_in_the_key_even_for_one_line():
    plot = plots.lines({"mine": {1: Estimate(1, 0.1, 0.2), 2: Estimate(2, 0.1, 0.2)}})
    key = [text.get_text() for text in plot.axes[0].get_legend().get_texts()]
    assert key == ["mine", "95% interval of mine"]


@pytest.mark.parametrize("dtype", ["float64", "float32", "Float64", "object"])
@pytest.mark.parametrize("plot", [plots.bars, plots.lines, plots.table, plots.heat_map])
def test_pandas_gives_what_dicts_give_and_nan_is_missing(plot, dtype, monkeypatch):
    monkeypatch.setattr(general, "has_matplotlib", lambda: False)
    dicts = {"a": {1: 0.5, 2: 0.25, 3: 1.5}, "b": {1: 2.5, 3: 4.0}}
    frame = pd.DataFrame(dicts).astype(dtype)
    given = frame.T if plot is plots.heat_map else frame  # a heat map's outer keys are its rows
    assert plot(given).rows() == plot(dicts).rows() and repr(plot(given)) == repr(plot(dicts))
    if plot is not plots.heat_map:
        assert (
            repr(plot(frame["a"])) == repr(plot({"a": frame["a"]})) == repr(plot({"a": dicts["a"]}))
        )


def test_a_graph_takes_words_and_leaves_out_a_missing_bar_but_not_its_name():
    graph = Graph()
    graph.bars(pd.Series({"x": 1, "y": math.nan, "z": 3}), ["#111111", "#222222", "#333333"])
    graph.dots({"z": 2})
    drawing = graph.drawing()
    assert drawing.x.ticks == {0: "x", 1: "y", 2: "z"}
    *bars, dots = drawing.shapes
    assert [(bar.height, bar.colour) for bar in bars] == [(1, "#111111"), (3, "#333333")]
    assert dots.xs == [2]
    with pytest.raises(ValueError, match="label of its own"):
        graph.bars(pd.Series([1, 2], index=["x", "x"]))
    graph = Graph()
    graph.line(pd.Series([1, 2, 3]), np.array([1, math.nan, 3]))
    assert graph.rows() == [{"x": 1, "y": 1}, {"x": 3, "y": 3}]
    with pytest.raises(ValueError, match="cannot be words"):
        graph.dots({"bust": 1})


@pytest.mark.parametrize("years", [[2019, 2020, 2021], np.arange(1950.0, 2021), [2019]])
def test_years_have_no_comma(years):
    graph = Graph()
    graph.bars(dict.fromkeys(years, 1))
    graph.line(np.array(years), np.ones(len(years)))
    shown = [*graph.drawing().x.ticks.values(), graph.describe(), repr(graph.table())]
    shown.append(repr(plots.table({"built": {year: year for year in years}})))
    assert not re.search(r"\d,\d|\.0", " ".join(shown))


def test_a_float_is_shown_without_its_rounding_noise():
    noisy = 0.05 * 17
    assert str(noisy) == "0.8500000000000001"
    series = {noisy: {noisy: 1}, 1: {noisy: 2}}
    pictures = [*plots.bars(series).pictures, *plots.lines(series).pictures, plots.table(series)]
    pictures += [plots.heat_map(series), plots.arrows(noisy, series)]
    assert "0.8500" not in "".join(repr(each) + repr(each.table()) for each in pictures)
    assert "0.8500" not in " ".join(svg_texts(export.export(pictures, ".svg")))
    assert View("", {"a": noisy}).figures_in_words() == ["a: 0.85"]


def test_a_heat_map_can_show_a_policy():
    policy = {mine: {yours: (mine - yours) // 4 for yours in range(21)} for mine in range(21)}
    picture = plots.heat_map(policy, percent=False)
    assert repr(picture).splitlines()[1].split()[:4] == ["0", "0", "−1", "−1"]
    assert picture.rows()[20]["0"] == 5 and "percent" not in picture.describe()


def test_a_long_footnote_is_whole_and_on_the_page():
    footnote = "Chart(" + "'H-S$<', " * 300 + ")"
    plot = paper.page([plots.table({"a": 1})], "Title", footnote)
    printed = plot.texts[-1]
    assert printed.get_text().split() == footnote.split()
    assert all(plot.bbox.contains(*corner) for corner in printed.get_window_extent().corners())
    assert printed.get_window_extent().y1 < plot.axes[0].bbox.y0


def test_values_far_from_the_usual_sizes_can_be_saved():
    small = Graph(log_x=True)
    small.dots({0.01: 1, 0.1: 2})
    small.band([], [], [])
    huge = Graph()
    huge.line([1e20, 2e20], [1e299, -1e299])
    assert {"0.01", "0.1", "2e+20"} <= set(svg_texts(export.export([small, huge], ".svg")))


def test_the_public_names_can_be_found():
    assert {"Graph", "bars", "chart_table", "save_card"} <= set(dir(plots))
    assert all(getattr(plots, name).__doc__ for name in dir(plots))


def test_a_kind_of_dash_that_does_not_exist_is_refused_at_once():
    with pytest.raises(ValueError, match="dashes.*dotted"):
        plots.Graph().line([1, 2], [1, 2], dashes="--")


def test_a_table_stands_in_a_box_that_scrolls():
    series = {"a": {1: 2}}
    [graph] = plots.lines(series).pictures
    for picture, look in (graph, "q-scroll"), (plots.table(series), "q-wide"):
        assert ElementTree.fromstring(picture.table()).get("class") == look

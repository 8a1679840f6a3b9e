import io
import math

import numpy as np
import pytest
from PIL import Image

from quasar_lib import blackjack, plots, quasar
from quasar_lib.plots import quasar as pictures
from quasar_lib.plots.figure import Plot, roomy


def pixels(plot):
    return np.asarray(Image.open(io.BytesIO(plot.png())))


@pytest.mark.parametrize("jackpot", [405, 1000])  # the frame stays, then it moves
def test_a_redrawn_plot_equals_a_fresh_one(jackpot):
    usual = quasar.solve(quasar.Game())
    other = quasar.solve(quasar.Game({17: 200, 20: jackpot}))
    reused, fresh = Plot(), Plot()
    pictures.values(reused, usual, usual)
    before = pixels(reused)
    for plot in (reused, fresh):
        pictures.values(plot, other, other)
    assert (pixels(reused) == pixels(fresh)).all() and (pixels(reused) != before).any()


def test_bars_stand_at_their_labels():
    axes = plots.bars({"a": {3: 0.5, 1: -0.25}}).axes[0]
    assert [label.get_text() for label in axes.get_xticklabels()] == ["1", "3"]
    tops = [path.vertices[1:3].mean(axis=0).tolist() for path in axes.collections[0].get_paths()]
    assert np.allclose(tops, [[1, 0.5], [0, -0.25]])


def test_text_stays_text():
    odd = r"$\oops{$ <b>"
    assert plots.bars({odd: {odd: 1}, "b": {odd: 2}}, odd, odd, odd).png()
    assert "<i>" not in plots.heat_map({"<i>": {"<i>": 0.1}}, "<i>", "<i>", "<i>")


def test_roomy_limits_hold_the_value():
    for value in 10 ** np.random.default_rng(1).uniform(-5, 9, 500):
        assert value < roomy(value) < 2 * value


@pytest.mark.parametrize("plot", [plots.bars, plots.lines, plots.heat_map])
@pytest.mark.parametrize(
    "bad", [[1, 2], {}, {"a": 1}, {"a": {}}, {"a": {1: math.nan}}, {"a": {1: "x"}}]
)
def test_bad_data_is_refused(plot, bad):
    with pytest.raises((TypeError, ValueError), match="must|Give"):
        plot(bad)


def test_a_card_is_one_page(tmp_path):
    plots.save_card(blackjack.NEVER_BUST, blackjack.Rules(), tmp_path / "card.pdf")
    assert b"/Count 1 " in (tmp_path / "card.pdf").read_bytes()
    with pytest.raises(ValueError, match="pdf or .png"):
        plots.save_card(blackjack.NEVER_BUST, blackjack.Rules(), tmp_path / "card.doc")

"""What the panels' pictures show: the drawn data, read back against the axes' own labels."""

import base64
import math
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from pictures import at, graphs, parsed
from pytest import approx
from scipy import stats

from quasar_lib import blackjack, duel, quasar
from quasar_lib.panels import casino, counting, simulation, start
from quasar_lib.panels import duel as duels
from quasar_lib.panels import quasar as lesson01
from quasar_lib.plots.machinery import colours
from quasar_lib.plots.machinery.shapes import Box, Path, Words

BEST = quasar.solve(quasar.Game())


def shapes(picture, kind):
    return [shape for shape in picture.drawing().shapes if isinstance(shape, kind)]


def arrow_tips(picture):
    """Each one's x and colour. An arrow's head is a path of three points."""
    return [(path.xs[1], path.colour) for path in shapes(picture, Path) if len(path.xs) == 3]


def test_dice():
    [graph] = graphs(start.Dice(100_000).shown.picture)
    assert graph.bars() == approx([1 / 8] * 8, abs=0.005) and graph.levels() == approx(
        [1 / 8], abs=1e-3
    )


def test_values_stand_on_their_actions_and_a_still_holds_the_same_drawing():
    panel = lesson01.Payouts()
    [graph] = graphs(panel.shown.picture)
    assert graph.bars()[[13, 16, 20]] == approx([287.5, 143.75, 400], abs=0.1)
    assert graph.bar_positions() == approx(range(21), abs=0.02)
    assert graph.levels() == approx([200], abs=0.1)
    strip = graph.shapes.findall("rect")[21:]
    named = {box.get("fill"): name.text for box, name in zip(strip, graph.shapes.findall("text"))}
    assert [named[fill] for fill in graph.fills()] == list(BEST.action)

    panel.touch("20 pays", 200)
    [graph] = graphs(panel.shown.picture)
    marked = [at(text, "x") for text in graph.words("▼")]
    assert graph.value("x", marked) == approx([2, 12, 15], abs=0.02)
    assert graph.dots()[-1] == approx(125, abs=0.1)  # on 15, the old 4-7 gets (300 + 200) / 4

    still = panel.still()._repr_html_()
    svg = ElementTree.fromstring(base64.b64decode(re.search('base64,(.*?)"', still)[1]))
    heights = [box.get("height") for box in svg.iterfind(".//{*}g/{*}rect")]
    assert heights == [box.get("height") for box in graph.shapes.findall("rect")]
    assert "<svg" not in still and "font-weight: bold" in still
    assert "1-8 from 15, stay from 17" in re.search('alt="(.*?)"', still)[1]
    assert panel.shown.picture.rows()[15] == {
        "score": 15,
        "value (credits)": approx(133.59375),
        "best action": "1-8",
        "old strategy: action, if different": "4-7",
        "fee": 200,
        "old strategy, if different": 125,
    }


def test_arrows_lead_to_the_landings_along_one_row():
    picture = lesson01.StepBackwards(score=15).shown.picture
    boxes = shapes(picture, Box)
    assert len(boxes) == 22 and len({box.y for box in boxes}) == 1
    landed = {}
    for x, colour in arrow_tips(picture):
        landed.setdefault(colour, set()).add(round(x))
    assert landed == {
        colours.BLUE: {16, 17, 18, 19, 20, 21},
        colours.GREEN: {19, 20, 21},
    }
    written = [words.text for words in shapes(picture, Words) if words.x in (14, 15, 16)]
    assert written == ["14", "?", "15", "175", "4-7", "16", "144", "1-8"]


def test_the_machine_lights_the_score_and_its_towers_are_the_prizes():
    panel = lesson01.PlayQuasar(quasar.Game(starts=[13]))
    panel.touch("New game")
    boxes = parsed(panel.shown.picture).findall(".//rect")
    lamps, towers = boxes[:21], boxes[21:27]
    assert [lamp.get("fill") for lamp in lamps].index("#ffffff") == 13
    assert [tower.get("x") for tower in towers] == [lamp.get("x") for lamp in lamps[15:]]
    heights = np.array([at(tower, "height") for tower in towers])
    assert 400 * heights / heights[-1] == approx([50, 100, 200, 250, 300, 400], abs=0.1)


def test_the_fan_holds_nine_players_in_ten():
    [graph] = graphs(casino.Bankroll().shown.picture)
    games, low, high = graph.band()
    finals = quasar.bankrolls(BEST, 20_000, 100, seed=5)[:, -1]
    assert games[-1] == approx(100, abs=0.2)
    assert [(finals < low[-1]).mean(), (finals > high[-1]).mean()] == approx([0.05] * 2, abs=0.01)
    assert graph.paths()[-1][1][-1] == approx(np.median(finals), abs=60)


@pytest.mark.parametrize("dice", [{}, {"1-2": [1, 2]}])
def test_the_goal_picture_outlines_just_the_departures_and_needs_no_colour(dice):
    game = quasar.Game(moves={**BEST.game.moves, **dice}, fee=350 if dice else 200)
    plans, usual = quasar.best_quest(game, game.fee, 1000).action, quasar.solve(game).action
    picture = casino.Goal(game, goal=1000).shown.picture
    drawing = picture.drawing()
    by_hatch = {sample.hatch: action for action, sample in drawing.key.items()}
    assert len(by_hatch) == len(game.moves) + 1 and len(drawing.y.ticks) > 5
    for y, name in drawing.y.ticks.items():
        row = [box for box in shapes(picture, Box) if box.y < y < box.y + box.height]
        on_top = {x: box for box in row for x in game.scores if box.x < x < box.x + box.width}
        cells = [on_top[score] for score in game.scores]
        plan = usual if name == "average" else plans[int(name.replace(",", ""))]
        assert tuple(by_hatch[box.hatch] for box in cells) == plan
        assert [bool(box.outline) for box in cells] == [a != b for a, b in zip(plan, usual)]


def test_the_goals_numbers_have_every_bankroll_though_its_picture_cannot():
    plans = quasar.best_quest(BEST.game, 2000, 1000).action
    panel = casino.Goal(bankroll=2000, goal=1000)
    assert f"24 of the {len(plans)} bankrolls" in panel.shown.picture.note
    assert {row.pop("bankroll"): tuple(row.values()) for row in panel.data()} == dict(plans)


def test_every_tied_action_is_called_best():
    game = quasar.Game({5: 100}, moves={"a": [1], "b": [1], "c": [9]}, starts=[1])
    view = lesson01.StepBackwards(game, 4).shown
    assert [row["action"] for row in view.below.rows() if row["choice"]] == ["a", "b"]
    assert view.picture.rows()[0]["best action"] == "a or b"
    assert "tie" in [words.text for words in shapes(view.picture, Words) if words.x == 4]


@pytest.mark.parametrize("score", [0, 1, 3, 12, 20])
def test_no_wire_crosses_a_name_or_hides_another_dies_arrow(score):
    dice = {"1-8": range(1, 9), "4-7": range(4, 8), "small": [1, 2], "1-20": range(1, 21)}
    picture = lesson01.StepBackwards(quasar.Game(moves=dice), score).shown.picture
    names = [words for words in shapes(picture, Words) if words.text.startswith("roll")]
    leftmost_wire = min(min(path.xs) for path in shapes(picture, Path))
    assert len(names) == 4 and all(w.anchor == "end" and w.x < leftmost_wire for w in names)
    tips = [x for x, _ in arrow_tips(picture)]
    assert len(set(tips)) == len(tips) >= 4
    [axes] = picture.figure().axes
    assert all(text.get_window_extent().x0 > 0 for text in axes.texts)


def test_a_game_saves_its_tally_and_says_when_the_credits_are_borrowed():
    panel = lesson01.PlayQuasar(seed=1)
    for games in range(1, 13):  # staying at once pays nothing, and ten fees are all that there is
        panel.touch("New game")
        panel.touch("Stay")
        assert ("borrowed" in repr(panel.still())) == (games > 10)
    assert [panel.data()[-1][name] for name in ("Games", "Bankroll")] == [12, -400]


def test_risk_shows_the_cautious_payouts_beside_the_usual_ones():
    [graph] = graphs(casino.Risk(dislike=4).shown.extra)
    run = quasar.simulate(quasar.cautious(quasar.Game(), 4), 200_000, seed=1)
    assert graph.bars() == approx(np.array(list(run.payouts.values())) / run.games, abs=0.005)
    assert graph.dots()[0] == approx(0.172055, abs=1e-3)


def test_five_runs():
    [graph] = graphs(duels.FiveRuns(seed=6).shown.picture)
    ours = [duel.simulate(100_000, seed).draws / 1e5 for seed in range(6, 11)]
    assert graph.dots() == approx([*ours, 0.18905, 0.18798, 0.19004, 0.19074, 0.18947], abs=1e-5)
    assert np.ptp(graph.whiskers(), axis=1) == approx([0.0048] * 10, rel=0.08)
    assert graph.levels() == approx([0.18233], abs=7e-4)


def test_the_gap_grows_in_wins_and_shrinks_in_shares():
    counts, shares = graphs(duels.Gap(10_000, match=7).shown.picture)
    lead = duel.leads(100_000, seed=0, matches=7)[-1, 9_999]
    assert counts.paths()[-1][1][-1] == approx(lead, abs=0.5)
    assert shares.paths()[-1][1][-1] == approx(lead / 10_000, abs=3e-4)
    reach = stats.binom(8155, 0.5).ppf(0.975) * 2 - 8155  # so many of the games are not draws
    assert [edge[-1] for edge in counts.band()] == approx([10_000, -reach, reach], rel=0.02)
    for graph, grows in ((counts, True), (shares, False)):
        early, late = np.abs([ys[[0, -1]] for _, ys in graph.paths()]).mean(axis=0)
        assert (late > 3 * early) if grows else (early > 3 * late)


def test_each_bug_shows_in_its_own_picture_and_no_bug_in_neither():
    panel = duels.Bugs()
    endings, aces = graphs(panel.shown.picture)
    assert abs(endings.bars()).max() < 1e-5 and aces.bars().max() < 0.1

    panel.touch("Ace locked", True)
    assert panel.working and panel.match.games < 100_000  # a rough answer comes first
    panel.finish()
    endings, aces = graphs(panel.shown.picture)
    assert endings.bars()[-1] == approx(0.2974 - 0.2833, abs=1e-3) and aces.bars().max() < 0.1

    panel.change(locked_ace=False)
    panel.touch("Last card skipped", True)
    panel.finish()
    endings, aces = graphs(panel.shown.picture)
    assert abs(endings.bars()).max() < 0.002 and aces.bars()[-1] == approx(1, abs=1e-3)


def test_the_house_edge_appears_when_both_bust_is_a_loss():
    panel = duels.StandingTotals()
    assert graphs(panel.shown.picture)[0].bars()[5] == approx(0, abs=2e-4)
    panel.touch("Both bust pays", -1)
    [graph] = graphs(panel.shown.picture)
    assert graph.bars()[5] == approx(-0.079295, abs=2e-4)
    assert graph.dots() == approx([-0.079295], abs=0.004)
    [star] = graph.words("★ best")
    assert graph.value("x", at(star, "x")) == approx(16, abs=0.02)


def test_the_players_band_holds_nine_in_ten():
    rules = blackjack.Rules(tie_pays=-1)
    [graph] = graphs(simulation.Players(rules, hands=1000).shown.picture)
    crowd = blackjack.simulate(blackjack.solve(rules).chart, rules, 1000, 9, players=2000)
    finals, (_, low, high) = crowd.bankrolls[:, -1], graph.band()
    assert [(finals < low[-1]).mean(), (finals > high[-1]).mean()] == approx([0.05] * 2, abs=0.02)
    *others, expected, best, worst = (ys[-1] for _, ys in graph.paths())
    assert expected == approx(finals.mean(), abs=4) and worst <= min(others) <= max(others) <= best
    assert np.mean(others) == approx(finals.mean(), abs=35)


def test_long_runs():
    rules = blackjack.Rules(decks=math.inf)
    [graph] = graphs(simulation.LongRun(blackjack.NEVER_BUST, rules).shown.picture)
    newest = blackjack.simulate(blackjack.NEVER_BUST, rules, 2_000_000, seed=10)
    assert len(graph.paths()) == 10 and graph.paths()[-1][1][-1] == approx(newest.mean, abs=2e-5)
    assert [edge[-1] for edge in graph.band()] == approx([2e6, *newest.interval], rel=2e-3)
    assert graph.levels() == approx([-0.060793], abs=2e-5)


@pytest.mark.parametrize(("hands", "limit"), [(20, 128), (300, 1024)])
def test_the_martingales_bars_hold_every_player(hands, limit):
    panel = simulation.Martingale(hands=hands, limit=limit)
    flat, doubled = graphs(panel.shown.picture)
    assert [flat.bars().sum(), doubled.bars().sum()] == approx([1, 1], abs=0.005)
    ahead = [graph.bars()[graph.bar_positions() > 0].sum() for graph in (flat, doubled)]
    assert ahead[0] < 0.55 and ahead[1] > 0.7 and doubled.bars()[0] > flat.bars()[0]
    for graph, share in zip((flat, doubled), ahead):  # those who break even are not among them
        assert share == approx(
            float(re.search("([\\d.]+)% ahead", graph.graph.title)[1]) / 100, abs=2e-3
        )
    assert panel.shown.figures["Expected, martingale"].startswith("−")


def test_counts():
    panel = counting.Counting()
    edges, often = graphs(panel.shown.picture)
    assert np.polyfit(range(-6, 7), edges.dots(), 1)[0] == approx(0.005, abs=5e-4)
    assert often.bars().sum() == approx(1, abs=0.002) and often.bars().argmax() == 6
    panel.touch("Penetration %", 10)
    assert graphs(panel.shown.picture)[1].bars().sum() == approx(1, abs=0.002)


def test_the_machine_lists_its_prizes_unrounded_on_screen_and_on_paper(tmp_path):
    panel = lesson01.PlayQuasar(quasar.Game({19: 112.5, 20: 400}))
    assert "19 pays 112.5" in repr(panel.still())
    lesson01.PlayQuasar().save(tmp_path / "machine.svg")
    words = ElementTree.parse(tmp_path / "machine.svg").iterfind(".//{*}text")
    assert "A game costs 200. 15 pays 50" in " ".join(word.text for word in words)


def test_a_band_has_a_low_and_a_high_column_and_no_empty_one():
    rows = casino.Bankroll().data()
    assert any(column.endswith(", low") for column in rows[0])
    assert all(any(row[column] is not None for row in rows) for column in rows[0])

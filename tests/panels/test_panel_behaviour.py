"""What particular panels must do."""

import math
import re
from dataclasses import replace
from pathlib import Path

import pytest
from paths import DATA
from pictures import chart_cells, control, graphs

from quasar_lib import blackjack, quasar
from quasar_lib._support import compiling
from quasar_lib.blackjack import Rules
from quasar_lib.panels import casino, counting, duel, editor, learning, simulation, strategy
from quasar_lib.panels import quasar as lesson01
from quasar_lib.panels.machinery.view import painted
from quasar_lib.panels.table import PlayBlackjack

FILES = DATA
VEGAS = blackjack.TABLES["Las Vegas six-deck"]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(simulation, "SHORT_RUN", 1000)


def touch(panel, label, value=None):
    panel.touch(label, value)
    return panel


def enabled(panel, label):
    return "aria-disabled" not in control(panel.shown, label).html


def words(panel):
    panel.finish()
    return repr(panel.still())


def test_payouts_presets_and_typed_values():
    panel = lesson01.Payouts()
    assert "+39.77" in words(panel) and "Changes 0" in words(panel)
    assert touch(panel, "Low stakes").game == quasar.LOW_STAKES and "+3.98" in words(panel)
    touch(panel, "Fee", "26")
    assert touch(panel, "High stakes").game == quasar.Game()
    assert touch(touch(panel, "Low stakes"), "Reset").game == quasar.Game()
    touch(panel, "16 pays", "144")  # just above the 143.75 that rolling is worth there
    assert panel.game.payouts[16] == 144 and "differs on 16 (1-8)" in words(panel)


def test_stepping_back_hides_what_is_not_known_yet():
    panel = lesson01.StepBackwards(score=14)
    assert "288" not in painted(panel.shown.picture)
    assert "(200 + 250 + 300 + 400) / 4 287.50 ← best" in words(touch(panel, "One step back"))


def test_the_quasar_coach_prices_a_mistake_and_a_second_click_does_nothing():
    panel = lesson01.PlayQuasar(quasar.Game(starts=[13]))
    assert not enabled(panel, "Stay")
    assert not enabled(touch(panel, "New game"), "New game") and "Coach" not in words(panel)
    for label, value in [("Show the coach", True), ("Stay", None), ("Stay", None)]:
        assert not touch(panel, label, value).message
    assert "gave up 287.50" in words(panel)
    assert "Games 1 Result −200.00 = expected +87.50 − mistakes 287.50 + luck +0.00" in words(panel)


def test_blackjack_enables_legal_actions_hides_the_hole_card_and_pays_by_its_table():
    panel = PlayBlackjack(Rules(win_pays=0.9))
    panel.table.deal(["8♠", "6♥", "8♦", "Q♣", "3♠", "K♥", "9♦", "J♣"])

    def legal():
        return [a for a in ("Stand", "Hit", "Double", "Split") if enabled(panel, a)]

    touch(panel, "Show the coach", True)
    assert legal() == ["Stand", "Hit", "Double", "Split"] and "Q" not in words(panel)
    touch(panel, "Split")
    assert legal() == ["Stand", "Hit", "Double"]
    touch(touch(panel, "Double"), "Stand")
    assert not legal() and "Result: +27 credits" in words(panel)


@pytest.mark.parametrize(
    ("typed", "cause"), [("0-3", "must be"), ("nan", "Die A"), ("8-1", "Die A")]
)
def test_a_nonsensical_die_is_named_beside_its_box_and_changes_nothing(typed, cause):
    panel = touch(casino.Casino(), "Die A", typed)
    assert cause in panel.message and panel.game == quasar.Game()
    page = panel.shown.page(panel.message, "Die A")
    assert page.index('data-key="Die A"') < page.index("q-message") < page.index('data-key="Die B"')
    assert not touch(panel, "Die A", "1 - 4, 5 6,7-8").message and panel.game == quasar.Game()


def test_a_design_can_change_every_part_and_the_other_panels_take_it():
    panel = touch(casino.Casino(), "Die B", "5-6")
    assert list(panel.game.moves) == ["1-8", "5-6"] and "+81.96" in words(panel)
    assert "−0.55" in words(touch(panel, "Die B", "1-8"))
    for label, typed in [
        ("Die B", ""),
        ("New die", "2,2,9"),
        ("Prizes on", "12 20"),
        ("Target", 25),
        ("Starts", "0"),
    ]:
        assert not touch(panel, label, typed).message
    assert panel.game == quasar.Game(
        {17: 0, 25: 400}, {"1-8": range(1, 9), "2,2,9": [2, 2, 9]}, 25, 200, [0]
    )
    for kind in (lesson01.PlayQuasar, lesson01.StepBackwards, lesson01.Payouts, casino.Bankroll):
        assert kind(panel.game).for_class("Well?").game == panel.game


def test_an_odd_fee_gets_its_figures_and_a_goal_changes_the_play():
    assert len(casino.Bankroll(quasar.Game(fee=244.66)).shown.figures) == 4
    assert list(casino.Goal().shown.figures.values()) == ["52.76%", "49.64%"]


@pytest.mark.parametrize("kind", [casino.Bankroll, casino.Goal, casino.Casino, lesson01.Payouts])
def test_the_line_of_code_reopens_the_same_figures_after_a_new_fee(kind):
    panel = touch(kind(), "Fee", 250)
    if "20 pays" in panel.shown.page("", ""):
        touch(panel, "20 pays", 200)
    panel.finish()
    again = eval(panel.code, {kind.__name__: kind, "quasar": quasar})
    assert again.shown.figures == panel.shown.figures
    if kind is casino.Bankroll:
        assert list(again.shown.figures.values())[2:] == ["19.1%", "80.9%"]


def test_the_line_of_code_reopens_the_same_changed_cells():
    panel = touch(strategy.Strategy(), "European")
    again = eval(panel.code, {"Strategy": strategy.Strategy, "blackjack": blackjack})
    assert again.shown.figures == panel.shown.figures and again.shown.figures["Cells changed"] > 0
    assert touch(panel, "Standard").code == "Strategy()"


def test_a_goal_at_an_odd_fee_answers_at_once_and_then_refines():
    panel = touch(casino.Goal(bankroll=1000), "Fee", 239.77)
    assert panel.working and "Still planning" in panel.shown.picture.title
    panel.finish()
    assert panel.shown.figures["Reaches it, playing for the goal"] == "44.81%"  # by a plain sweep
    assert "so far" not in words(panel)


def test_the_first_hand_watched_drops_its_ace_and_each_game_counts_once():
    panel = touch(duel.Watch(), "Next card")
    assert "soft 16" in words(panel) and " 15\n" in words(touch(panel, "Next card"))
    for _ in range(10):
        touch(panel, "Finish the game")
    assert panel.wins.total() == 10


def test_strategy_follows_the_rules_and_prices_each_one():
    panel = strategy.Strategy()
    assert "−0.406%" in words(panel)
    rules = touch(panel, "Surrender", True).shown.controls["Rules"]
    assert {rule.note for rule in rules} == {"…"}  # never a stale price
    assert "−0.333%" in words(panel) and "Cells changed 4" in words(panel)
    assert control(panel.shown, "Surrender").note == "if off: −0.07%"
    assert "Split beats surrender" in words(touch(panel, "cell", "pair 8/10"))
    for name, rules in blackjack.TABLES.items():
        assert touch(panel, name).rules == rules


def test_every_rule_has_a_control():
    views = [kind().shown for kind in (strategy.Strategy, strategy.PayTable)]
    for rule in blackjack.rules.ABOUT.values():
        assert any(control(view, rule.label) for view in views)


def test_a_pay_table_flips_cells_and_shows_what_the_old_chart_would_get():
    plain = Rules(decks=math.inf, max_hands=2)
    panel = touch(strategy.PayTable(plain), "Ties lose")
    old, rules = blackjack.solve(plain).chart, replace(plain, tie_pays=-1)
    assert panel.rules == rules and "this chart −9.385%" in words(panel)  # as in pay_edges.csv
    assert f"old chart −{-100 * blackjack.evaluate(old, rules):.3f}%" in words(panel)
    cells = chart_cells(panel.shown.picture)
    assert all(dark == (code != old.code(*cell)) for cell, (code, dark) in cells.items())
    assert sum(dark for _, dark in cells.values()) == panel.shown.figures["Cells changed"] > 20
    assert "−7.376%" in words(touch(touch(panel, "Standard"), "Dealer's 22 pushes"))


def test_the_calculator_shows_where_cards_beat_the_total():
    panel = strategy.HandCalculator()
    assert "Hit beats stand" in words(panel) and "says stand: these exact cards" in words(panel)
    assert "not a card" in touch(panel, "Your cards", "<img src=x> 2").message
    assert "<IMG" not in panel.shown.page(panel.message, "Your cards")


def test_a_painting_keeps_its_table_and_can_be_undone():
    panel = editor.ChartEditor()
    basic = panel.chart
    for label, value in [
        ("cell", "hard 16/10"),
        ("cell", "hard 11/0"),
        ("Table", "European"),
        ("File name", "mine"),
    ]:
        touch(panel, label, value)
    assert panel.chart == basic.with_code("hard 16", 10, "S").with_code("hard 11", None, "S")
    assert (panel.chart.rules, panel.file_name) == (blackjack.TABLES["European"], "mine")
    assert "differ from basic strategy at this table" in words(panel)
    assert touch(panel, "Undo").chart.rules == Rules() and "hands\nhard 11 10 S Dh" in words(panel)
    assert touch(panel, "Undo").chart == basic.with_code("hard 16", 10, "S")
    for _ in range(2):
        assert touch(panel, "Undo").chart == basic and not panel.message
    assert not enabled(panel, "Undo") and panel.file_name == "mine"
    assert "Only a pair" in words(touch(touch(panel, "P"), "cell", "hard 9/3"))


def test_an_upload_loads_or_leaves_the_chart_alone_and_its_text_stays_text():
    panel, path = editor.ChartEditor(), FILES / "reference" / "charts" / "6D_H17_DAS_LS.csv"
    touch(panel, "Upload", ("<script>.csv", path.read_bytes()))
    assert panel.chart == blackjack.read_chart(path) and "names no table" in panel.message
    assert "<script>" not in panel.shown.page(panel.message, "Upload")
    touch(panel, "Upload", ("a.csv", path.read_bytes().replace(b"Ds", b"<img src=x>")))
    assert panel.chart == blackjack.read_chart(path)
    assert "&lt;img" in panel.shown.page(panel.message, "Upload")


@pytest.mark.parametrize(
    ("label", "name", "begins"),
    [
        ("Save", "card.csv", b"hand,"),
        ("Card as PDF", "card.pdf", b"%PDF"),
        ("Card as PNG", "card.png", b"\x89PNG"),
    ],
)
def test_saving_asks_before_it_overwrites(label, name, begins):
    panel = editor.ChartEditor(file_name="card.pdf")
    Path(name).write_bytes(b"mine")
    touch(touch(panel, label), label)
    assert "already exists" in panel.message and Path(name).read_bytes() == b"mine"
    assert not control(touch(panel, "File name", "other").shown, "Replace it")
    touch(touch(touch(panel, "File name", "card"), label), "Replace it")
    assert Path(name).read_bytes().startswith(begins)


def test_the_editor_saves_its_picture_like_any_other_panel():
    editor.ChartEditor().save("picture.svg")
    assert "Your chart at the Standard table" in Path("picture.svg").read_text(encoding="utf-8")


def test_the_editors_numbers_are_a_chart_file_with_its_table():
    editor.ChartEditor(blackjack.NEVER_BUST, VEGAS).save("numbers.csv")
    chart = blackjack.read_chart("numbers.csv")
    assert (chart, chart.rules) == (blackjack.NEVER_BUST, VEGAS)


def test_a_games_numbers_hold_its_tally():
    panel = touch(touch(lesson01.PlayQuasar(quasar.Game(starts=[18])), "New game"), "Stay")
    assert (panel.data()[-1]["Games"], panel.data()[-1]["Bankroll"]) == (1, 2050)


def test_a_saved_chart_takes_its_table_to_the_editor_and_the_simulator():
    panel = simulation.LongRun(rounds=300_000)
    touch(editor.ChartEditor(blackjack.NEVER_BUST, VEGAS), "Save")
    for reader in (editor.ChartEditor(), touch(panel, "Stop")):
        touch(reader, "Saved chart", "my_chart.csv")
        assert (reader.chart, reader.rules) == (blackjack.NEVER_BUST, VEGAS)
        assert "Las Vegas six-deck" in words(reader)
    words(touch(panel, "Run"))
    run = blackjack.simulate(
        blackjack.NEVER_BUST, VEGAS, 300_000, int(panel.shown.figures["Its seed"])
    )
    assert panel.runs[-1][300_000] == run.estimate
    assert simulation.LongRun(blackjack.read_chart("my_chart.csv")).rules == VEGAS


def test_stop_keeps_the_result_so_far_and_the_line_of_code_brings_it_back():
    panel = touch(simulation.LongRun(rounds=10**9), "Run")
    panel._advance()
    done = max(panel.runs[-1])
    assert panel.working and not touch(panel, "Stop").working
    assert done < 10**9 and f"{done:,} rounds" in words(panel)
    again = eval(panel.code, {"LongRun": simulation.LongRun, "blackjack": blackjack})
    assert again.shown.figures == panel.shown.figures


def test_each_run_draws_a_fresh_seed():
    panels = [touch(simulation.LongRun(rounds=1000), "Run") for _ in range(3)]
    assert len({panel.shown.figures["Its seed"] for panel in panels}) > 1


def test_basic_strategy_follows_the_table_and_another_chart_does_not():
    european = blackjack.TABLES["European"]
    panel = touch(simulation.LongRun(), "Table", "European")
    assert panel.chart == blackjack.solve(european).chart
    assert list(panel.charts()) == ["Basic strategy", "Copy the dealer", "Never bust"]
    touch(touch(panel, "Chart", "Never bust"), "Table", "Standard")
    assert panel.chart == blackjack.NEVER_BUST


def test_cells_that_cannot_be_dealt_are_not_called_changed():
    panel = touch(counting.Removal(), "5s out", 4)
    cells = chart_cells(panel.shown.picture)
    assert {cell for (_, upcard), cell in cells.items() if upcard == "5"} == {("–", False)}
    assert cells["pair 5", "6"] == ("–", False) and cells["hard 12", "2"] == ("S", True)
    assert "from 0 to 4, not 5" in touch(panel, "5s out", 5).message


def test_a_shoe_that_would_be_too_small_is_refused_and_left_as_it_was():
    panel = counting.Removal()
    full = words(panel)
    for label, count in [
        ("10s out", 16),
        ("9s out", 4),
        ("8s out", 4),
        ("7s out", 4),
        ("6s out", 4),
    ]:
        before = panel.gone
        touch(panel, label, count)
    assert "too small" in panel.message and panel.gone == before
    assert words(touch(panel, "Put them all back")) == full


def test_a_count_under_way_says_so_and_a_tag_must_be_whole(monkeypatch):
    monkeypatch.setattr(counting, "ROUNDS", 1_000_000)
    panel = counting.Counting()
    assert "whole number" in touch(panel, "5", "0.5").message and panel.tags == blackjack.HI_LO
    assert "Still counting" in repr(touch(panel, "7", "1").still())
    assert "Bankroll must be" in touch(panel, "Bankroll", -3).message and panel.working
    assert "From 1,000,000 rounds" in words(panel) and "drifts" in words(panel)


def test_a_learners_charts_are_priced_exactly_and_remembered():
    best, played = blackjack.best_chart(Rules(decks=math.inf), False, False), []

    def learner(seed):
        for games in range(1000, 10**6, 1000):
            played.append(games)
            yield games, blackjack.NEVER_BUST if games < 5000 else best

    panel = learning.Learning(learner)
    assert "They cost 3.658%" in words(panel)  # from -6.0793% to -2.4208%
    assert graphs(panel.shown.extra)[0].dots() == pytest.approx([0.03658], abs=1e-4)
    rows = len(chart_cells(panel.shown.picture))
    assert "first chart comes after 1,000" in touch(panel, "Games", 500).message
    assert "Wrong cells 0" in words(touch(panel, "Games", 10_000))
    assert len(chart_cells(panel.shown.picture)) == rows
    [(games, costs)] = graphs(panel.shown.extra)[0].paths()
    assert games == pytest.approx([1000, 2000, 5000, 10_000], rel=0.01)
    assert costs == pytest.approx([0.03659, 0.03659, 0, 0], abs=1e-4)
    assert "from 2,000 games" in words(touch(panel, "Games", 2000)) and len(played) == 10


def test_a_learner_that_is_stopped_or_broken_into_can_go_on():
    interrupts = [KeyboardInterrupt]

    def learner(seed):
        for games in range(1000, 10**6, 1000):
            if games == 9000 and interrupts:
                raise interrupts.pop()
            yield games, blackjack.NEVER_BUST

    panel = touch(touch(learning.Learning(learner), "Games", 20_000), "Stop")
    assert panel.games == 2000 and "from 2,000 games" in words(panel)
    with pytest.raises(KeyboardInterrupt):
        touch(panel, "Games", 20_000).finish()
    assert "from 8,000 games" in repr(touch(panel, "Games", 30_000).still())
    assert "from 30,000 games" in words(touch(panel, "Games", 30_000))


def test_a_preset_changes_only_what_it_names():
    panel = touch(strategy.PayTable(Rules(blackjack_pays=1.2)), "Ties lose")
    assert panel.shown.figures["Return, this chart"] == "−10.588%"


def test_the_cost_of_surrender_always_moves_the_return():
    panel = touch(strategy.PayTable(), "Surrender costs", 0.25)
    assert panel.rules == Rules(surrender=True, surrender_costs=0.25)
    assert panel.shown.figures["Cells changed"] > 20
    assert 'aria-pressed="false"' in control(panel.shown, "Standard").html
    assert touch(panel, "Standard").rules == Rules()


def test_the_line_of_code_leaves_out_a_chart_that_goes_without_saying():
    panel = simulation.LongRun()
    assert panel.code == "LongRun()" and "chart=" not in touch(panel, "Table", "European").code


def test_the_casino_gives_the_chance_of_a_win_and_its_still_gives_the_whole_machine():
    game = quasar.Game({2: 10, 3: 11}, {"coin": [1, 2]}, target=3, fee=10, starts=[1])
    panel = casino.Casino(game)  # one toss, and only a 2 pays more than the fee
    assert panel.shown.figures["Chance of a win"] == "50.00%"
    assert "Die A (coin) = 1-2; Starts = 1;" in words(panel)


def test_the_gap_can_be_drawn_again():
    panel = duel.Gap()
    first = panel.shown.figures
    assert touch(panel, "Draw again").shown.figures != first and panel.code == "Gap(seed=1)"


def test_a_tie_names_both_actions():
    game = quasar.Game({1: 5, 2: 5}, {"one": [1]}, target=2, fee=1, starts=[0])
    assert "The best is stay or one" in lesson01.StepBackwards(game, score=1).shown.says


@pytest.mark.parametrize(
    ("rules", "brush", "cell"), [(VEGAS, "Rs", "hard 16/10"), (Rules(decks=2), "S", "soft 18/1")]
)
def test_a_painting_that_beats_the_printed_chart_is_told_so(rules, brush, cell):
    panel = touch(editor.ChartEditor(rules=rules, brush=brush), "cell", cell)
    assert float(panel.shown.figures["Gained per 100 bets"]) > 0
    assert "You beat the printed chart" in panel.shown.says and "two-card" in words(panel)


@pytest.mark.parametrize(
    ("pushes", "state", "result"), [(True, "a push", 0), (False, "bust", "+10")]
)
def test_a_dealers_22_is_named_by_the_rules(pushes, state, result):
    panel = PlayBlackjack(Rules(dealer_22_pushes=pushes))
    panel.table.deal(["K♠", "6♥", "9♦", "Q♣", "6♠"])
    touch(panel, "Show the coach", False)  # to draw the round
    assert f"22: {state}" in words(touch(panel, "Stand"))
    assert f"Result: {result} credits" in panel.shown.says


def test_quasar_can_be_played_from_its_sentences_alone():
    panel = lesson01.PlayQuasar(seed=4)
    best = quasar.solve(panel.game)
    for _ in range(20):
        said = touch(panel, "New game").shown.says
        while found := re.search(r"(\d+)\. Staying now", said):
            action = best.action[int(found[1])]
            said = touch(panel, "Stay" if action == "stay" else f"Roll {action}").shown.says
        assert "Your bankroll is" in said
    assert panel.table.ledger.games == 20 and panel.table.ledger.mistakes == 0


def test_blackjack_says_every_card_that_shows_and_no_other():
    panel = PlayBlackjack()
    panel.table.deal(["A♠", "6♥", "7♦", "Q♣", "3♠", "K♥"])
    assert touch(panel, "Show the coach", False).shown.says == (
        "Dealer: 6 of hearts, a card face down. You: ace of spades, 7 of diamonds, making soft 18. "
        "Your move. Your choices: stand, hit, double."
    )
    assert "queen of clubs, 3 of spades, making 19" in touch(panel, "Stand").shown.says


@pytest.mark.parametrize(
    "kind", [simulation.Players, simulation.LongRun, simulation.Martingale, counting.Counting]
)
def test_without_numba_a_simulating_panel_says_so(kind, monkeypatch):
    blackjack.edge(Rules())  # while it is quick
    monkeypatch.setattr(compiling, "HAS_NUMBA", False)
    assert "needs the installed course" in words(kind())

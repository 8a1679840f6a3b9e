"""What particular panels must do."""

from pathlib import Path

import numba
import numpy as np
import pytest

from quasar_lib import blackjack, quasar
from quasar_lib.panels import casino, counting, duel, editor, simulation, strategy
from quasar_lib.panels import quasar as lesson01
from quasar_lib.panels.table import PlayBlackjack

FILES = Path(__file__).parent / "data"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def press(panel, label):
    [button] = [part for part in panel.controls() if part.description == label]
    assert not button.disabled
    button.click()


def words(panel):
    return repr(panel.still())


def upload(panel, content, name="mine.csv"):
    panel.upload.receive(name, content)


def test_payouts_presets_flips_and_the_line_that_recreates_the_game():
    panel = lesson01.Payouts()
    assert "+39.77" in words(panel) and "flipped 0" in words(panel)
    press(panel, "Low stakes")
    assert panel.game == quasar.LOW_STAKES and "+3.98" in words(panel)
    press(panel, "High stakes")
    assert panel.game == quasar.Game()
    panel.pays[16].value = 145  # just above the 143.75 that rolling is worth there
    assert "flipped 1" in words(panel)
    assert eval(words(panel).splitlines()[-1], {"quasar": quasar}) == panel.game != quasar.Game()
    press(panel, "Reset")
    assert panel.game == quasar.Game()


def test_stepping_back_hides_what_is_not_known_yet():
    panel = lesson01.StepBackwards()
    panel.score.value = 14
    assert "287.5" not in words(panel)
    press(panel, "One step back")
    assert "(200 + 250 + 300 + 400) / 4 287.50 ← best" in words(panel)


def test_the_quasar_coach_prices_a_mistake_and_can_be_hidden():
    panel = lesson01.PlayQuasar(quasar.Game(starts=[13]))
    assert panel.actions["stay"].disabled
    panel.new.click()
    assert panel.new.disabled and "Coach" not in words(panel)
    panel.coached.value = True
    press(panel, "Stay")
    assert "gave up 287.50" in words(panel)
    assert "Result −200.00 = edge +87.50 − mistakes 287.50 + luck +0.00" in words(panel)


def test_blackjack_enables_legal_actions_and_hides_the_hole_card():
    panel = PlayBlackjack()
    panel.update(lambda: panel.table.deal(["8♠", "6♥", "8♦", "Q♣", "3♠", "K♥", "9♦", "J♣"]))

    def enabled():
        return {action for action, button in panel.actions.items() if not button.disabled}

    assert enabled() == {"stand", "hit", "double", "split"} and "Q" not in words(panel)
    press(panel, "Split")
    assert enabled() == {"stand", "hit", "double"}
    press(panel, "Double")
    press(panel, "Stand")
    assert not enabled() and "Result: +30 credits" in words(panel)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("0-3", "roll of move 'A'"), ("", "empty"), ("nan", "Die A"), ("8-1", "Die A")],
)
def test_a_nonsensical_die_is_named_and_the_panel_recovers(typed, cause):
    panel = casino.Casino()
    panel.dice[0].value = typed
    assert cause in panel.message
    panel.dice[0].value = "1 - 4, 5 6,7-8"
    assert not panel.message and "239.77" in words(panel)


def test_watching_counts_each_game_once():
    panel = duel.Watch()
    for _ in range(10):
        press(panel, "Finish the game")
    assert panel.wins.total() == 10


def test_strategy_follows_the_rules_and_prices_each_one():
    panel = strategy.Strategy()
    assert "−0.406%" in words(panel)
    panel.settings["surrender"].value = True
    panel.background.wait()
    assert "−0.333%" in words(panel) and "Cells changed 4" in words(panel)
    assert panel.grid.value.count("was H") == 4
    assert "off: −0.07" in panel.prices["surrender"].value
    panel.grid.click("pair 8", 10)
    assert "pair 8 against 10 : split beats surrender" in words(panel)
    for name, rules in blackjack.TABLES.items():
        press(panel, name)
        assert panel.rules == rules


def test_the_calculator_shows_where_cards_beat_the_total():
    panel = strategy.HandCalculator()
    assert "hit beats stand" in words(panel) and "says stand: these exact cards" in words(panel)
    panel.cards.value = "<img src=x> 2"
    assert "not a card" in panel.message and "<img" not in panel._status.value


def test_edits_survive_a_change_of_rules_and_undo_one_by_one():
    panel = editor.ChartEditor()
    basic = panel.chart
    panel.grid.click("hard 16", 10)
    one_cell = panel.chart
    panel.grid.click("hard 11", None)
    edited = panel.chart
    assert edited == basic.with_code("hard 16", 10, "S").with_code("hard 11", None, "S")
    assert "per 100 hands\nhard 11 10 S Dh" in words(panel)
    panel.rules.label = "European"
    assert panel.chart == edited
    assert f"{-blackjack.evaluate(edited, blackjack.TABLES['European']):.3%}" in words(panel)
    press(panel, "Undo")
    assert panel.chart == one_cell
    press(panel, "Undo")
    assert panel.chart == basic and panel.undo.disabled


def test_an_upload_loads_or_leaves_the_chart_alone_and_its_text_stays_text():
    panel = editor.ChartEditor()
    path = FILES / "reference" / "charts" / "6D_H17_DAS_LS.csv"
    upload(panel, path.read_bytes(), "<script>.csv")
    assert panel.chart == blackjack.read_chart(path) and "<script>" not in panel._status.value
    upload(panel, path.read_bytes().replace(b"Ds", b"<img src=x>"))
    assert panel.chart == blackjack.read_chart(path)
    assert "&lt;img" in panel._status.value and "<img" not in panel._status.value


@pytest.mark.parametrize(
    ("label", "name", "begins"),
    [
        ("Save", "my_chart.csv", b"hand,"),
        ("Card as PDF", "my_chart.pdf", b"%PDF"),
        ("Card as PNG", "my_chart.png", b"\x89PNG"),
    ],
)
def test_saving_asks_before_it_overwrites(label, name, begins):
    panel = editor.ChartEditor()
    Path(name).write_bytes(b"mine")
    press(panel, label)
    press(panel, label)
    assert "already exists" in panel.message and Path(name).read_bytes() == b"mine"
    panel.name.value = "other"
    assert panel.replace.disabled
    panel.name.value = "my_chart"
    press(panel, label)
    press(panel, "Replace it")
    assert Path(name).read_bytes().startswith(begins)


def test_a_saved_chart_goes_into_the_simulator():
    painter = editor.ChartEditor(blackjack.NEVER_BUST)
    press(painter, "Save")
    panel = simulation.LongRun()
    panel.chart.value = "my_chart.csv"
    press(panel, "Run")
    panel.background.wait()
    run = blackjack.simulate(blackjack.NEVER_BUST, blackjack.Rules(), 10**7, panel.seed)
    assert panel.history[10**7] == run.estimate and not panel.go.disabled


def test_stop_keeps_the_result_so_far():
    panel = simulation.LongRun()
    panel.rounds.value = 10**9
    press(panel, "Run")
    while not panel.done:
        panel.background._thread.join(0.01)
    press(panel, "Stop")
    done = panel.done
    panel.background.wait()
    assert 0 < panel.done == done < 10**9 and f"{done:,}" in words(panel)


def test_an_error_in_the_background_is_shown():
    panel = simulation.LongRun()
    panel.background.start((1 / 0 for _ in [1]), print)
    panel.background.wait()
    assert "ZeroDivisionError" in panel.message and not panel.go.disabled


def test_a_panel_says_that_it_is_compiling():
    panel, said = duel.FiveRuns(), []
    panel._repr_mimebundle_()
    panel._status.observe(lambda change: said.append(change.new), "value")
    panel.update(lambda: numba.njit(lambda x: x + 1)(np.int64(1)))
    assert "Compiling" in said[0] and said[-1] == ""


def test_emptying_the_shoe_gives_a_message_and_refilling_mends_it():
    panel = counting.Removal()
    full = words(panel)
    for control in panel.gone.values():
        control.value = control.max
    assert "too small" in panel.message
    press(panel, "Put them all back")
    assert words(panel) == full and not panel.message

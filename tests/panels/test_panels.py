"""Every panel, worked at random: no fault, no lie, nothing cut off, nothing left behind."""

import importlib
import math
import pkgutil
import random
import re
import threading
from dataclasses import fields

import pictures
import pytest

import quasar_lib.panels
from quasar_lib import blackjack, quasar
from quasar_lib.panels import counting, duel, simulation
from quasar_lib.panels.machinery import Panel, code, slider, steps
from quasar_lib.panels.machinery.controls import number
from quasar_lib.panels.machinery.view import painted

MODULES = [
    importlib.import_module(f"quasar_lib.panels.{module.name}")
    for module in pkgutil.iter_modules(quasar_lib.panels.__path__)
]
PANELS = [
    kind
    for module in MODULES
    for name, kind in vars(module).items()
    if isinstance(kind, type)
    and issubclass(kind, Panel)
    and kind.__module__ == module.__name__
    and name not in ("AtATable", "WithAChart")
    and name[0] != "_"
]
WITH_A_PAST = ("Watch", "LongRun")  # their figures also count what was played
TYPED = [
    "",
    "0",
    "-3",
    "0.5",
    "16",
    "1e9",
    "1-8",
    "2,2,9",
    "8-1",
    "A 7",
    "k q 5",
    "x" * 300,
    "<b>",
    "٣",
    "nan",
    "../a",
]
MY_GAME = quasar.Game(
    {3: -2.5, 24: 7.5, 27: 33.25, 30: 90},
    {"coin": [1, 2], "<b>$": range(1, 13), "odd": [3, 5, 5, 7]},
    target=30,
    fee=41.25,
    starts=[0, 0, 4],
)
MY_RULES = blackjack.Rules(
    decks=2, max_hands=3, blackjack_pays=1.375, tie_pays=-0.25, surrender=True
)


def learner(seed):
    for thousands in range(1, 10**4):
        yield 1000 * thousands, blackjack.NEVER_BUST if thousands % 2 else blackjack.COPY_THE_DEALER


def opened(kind, **settings):
    return kind(**settings | ({"learner": learner} if kind.__name__ == "Learning" else {}))


def taking(name):
    return [kind for kind in PANELS if name in {setting.name for setting in fields(kind)}]


@pytest.fixture(autouse=True)
def short_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(counting, "ROUNDS", 500_000)
    monkeypatch.setattr(simulation, "SHORT_RUN", 1000)
    monkeypatch.setattr(duel, "LONG_RUN", 100_000)
    monkeypatch.setattr(duel, "MATCHES", 2)


def work(panel, control, rng):
    stops = re.search('data-stops="(.*?)"', control.html)
    if stops and rng.random() < 0.7:
        value = rng.choice([*(stops := stops[1].split()), *stops[:1] * 9, *stops[-1:] * 9])
    elif control.kind == "menu":
        value = rng.choice(re.findall('option value="(.*?)"', control.html))
    elif "file" in control.html and control.kind == "button":
        value = "a.csv", rng.randbytes(40)
    else:
        value = rng.random() < 0.5 if control.kind == "switch" else rng.choice(TYPED)
    before = panel.settings
    panel.touch(control.label, value)
    assert "fault" not in panel.message
    if control.kind in ("slider", "tile"):  # it shows what was asked for, or says why it cannot
        redrawn = pictures.control(panel.shown, control.label)
        shown = re.search('type="text" value="(.*?)"', redrawn.html)[1]
        assert panel.settings == before if panel.message else number("", shown) == number("", value)


@pytest.mark.parametrize("kind", PANELS)
def test_random_use(kind):
    game = quasar.LOW_STAKES if kind.__name__ == "Goal" else MY_GAME  # odd amounts plan slowly
    given = {"game": game} if kind in taking("game") else {}
    panel, rng = opened(kind, **given), random.Random(1)
    assert len({control.label for control in panel.shown.all_controls()}) == len(
        panel.shown.all_controls()
    )
    for step in range(len(panel.shown.all_controls()) + 25):
        now = panel.shown.all_controls()
        work(panel, now[step] if step < len(now) else rng.choice(now), rng)
        if panel.shown.on_cell and step % 3 == 0:
            cells = re.findall('data-cell="(.*?)"', painted(panel.shown.picture))
            panel.touch("cell", rng.choice(cells))
            assert not panel.message
        assert not re.search(r"\b(nan|inf)\b|[−-]0\.0+(?!\d)", repr(panel.shown.results()))
        for graph in pictures.graphs(*panel.shown.pictures):
            assert all(-0.1 <= at <= 100.1 for at in graph.positions()), panel.code
    assert "<b>$" not in panel.shown.page(panel.message, "") + panel.still()._repr_html_()

    *imports, line = code.with_imports(panel.code, kind).splitlines()
    exec("\n".join(imports), names := {"learner": learner})
    again = eval(line, names)
    panel.finish()
    assert again.settings == panel.settings
    if kind.__name__ not in WITH_A_PAST:
        assert again.shown.figures == panel.shown.figures, line
    assert panel.code in panel.still().unescape()
    assert bool(panel.data()) == bool(panel.shown.pictures)
    assert len(panel.shown.sentence()) > 10
    if kind.WORK:
        assert (
            code.settings_in(code.call(kind, panel.settings), kind, panel.start) == panel.settings
        )
    panel.close()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("quasar")]


def test_every_quasar_panel_takes_a_game_and_every_blackjack_panel_rules():
    modules = {
        kind.__module__.rpartition(".")[2]
        for kind in set(PANELS) - {*taking("game"), *taking("rules")}
    }
    assert modules == {"start", "duel"}


@pytest.mark.parametrize("kind", taking("game"))
@pytest.mark.parametrize(
    "game",
    [
        MY_GAME,
        quasar.LOW_STAKES,
        quasar.Game({}, {"d": [1]}, target=1, fee=1, starts=[0]),
        quasar.Game({5: 10}, {"d": [2, 9]}, target=5, fee=0, starts=[5, 0]),
        quasar.Game(
            {s: 10**6 * (s % 7) for s in range(150, 201)},
            {f"d{n}": range(1, n) for n in range(2, 30)},
            200,
            4 * 10**6,
        ),
    ],
    ids=["mine", "low", "tiny", "free", "large"],
)
def test_a_game_is_shown_exactly_as_given(kind, game):
    panel = kind(game=game)
    assert panel.game == game and not panel.message
    for score, pays in game.payouts.items():
        if control := pictures.control(panel.shown, f"{score} pays"):
            assert number("", re.search('type="text" value="(.*?)"', control.html)[1]) == pays
            assert 20 < len(re.search('data-stops="(.*?)"', control.html)[1].split()) <= 123


@pytest.mark.parametrize("kind", taking("game"))
def test_a_game_too_large_to_draw_is_named(kind):
    with pytest.raises(ValueError, match="too large to draw"):
        kind(game=quasar.Game({5000: 1}, target=5000))
    with pytest.raises(TypeError, match="must be a Game"):
        kind(game={20: 400})


@pytest.mark.parametrize("kind", taking("rules"))
def test_a_table_is_used_exactly_as_given(kind):
    panel = opened(kind, rules=MY_RULES)
    assert panel.rules == MY_RULES
    assert "blackjack pays 11:8" in repr(panel.still()) or kind.__name__ == "Learning"
    with pytest.raises(TypeError, match="must be a Rules"):
        opened(kind, rules="European")


@pytest.mark.parametrize("kind", [counting.Counting, counting.Removal])
def test_an_infinite_deck_cannot_be_counted(kind):
    with pytest.raises(ValueError, match="infinite deck never changes"):
        kind(blackjack.Rules(decks=math.inf))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1,000", 1000),
        ("0,5", 0.5),
        ("0,125", 0.125),
        (" 1 250.5", 1250.5),
        ("−.5", -0.5),
        ("6:5", 1.2),
        ("1e3", 1000),
        ("-1/4", -0.25),
    ],
)
def test_numbers_as_people_type_them(typed, meant):
    assert number("Fee", typed) == meant


def test_a_percentage_is_taken_only_where_it_is_asked_for():
    assert slider("Penetration %", 50, steps(10, 90, 5), float).act("75 %") == 75
    with pytest.raises(ValueError, match="Fee is not a percentage"):
        slider("Fee", 2, steps(0, 400, 5), float).act("75%")

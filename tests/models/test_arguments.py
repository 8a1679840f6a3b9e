"""Every public function refuses every kind of bad argument, in the package's own words."""

import inspect
import math
import traceback
from functools import cache
from itertools import count, repeat
from pathlib import Path

import numpy as np
import pytest
from paths import DATA

import quasar_lib
from quasar_lib import blackjack, duel, quasar
from quasar_lib.blackjack import NEVER_BUST, Chart, Rules
from quasar_lib.quasar import Game

BEST = quasar.solve(Game())
RULES = Rules(decks=1)
BAD = {
    "an object": object,
    "text": lambda: "no",
    "bytes": lambda: b"7",
    "None": lambda: None,
    "NaN": lambda: math.nan,
    "minus infinity": lambda: -math.inf,
    "negative": lambda: -1,
    "complex": lambda: 1j,
    "huge": lambda: 10**40,
    "endless": lambda: repeat(1),
    "endless and rising": count,
    "a huge range": lambda: range(10**18),
    "a list of NaN": lambda: [math.nan, math.nan],
    "a list of lists": lambda: [[], []],
    "a dict": lambda: {"x": None},
    "an array": lambda: np.full(2, math.nan),
}
ALLOWED = {  # where one of those is a fair thing to pass
    "student": {"text", "negative", "huge"},
    **{name: {"negative"} for name in ("dislike", "win", "tie", "both_bust")},
    **{name: {"negative"} for name in ("tie_pays", "both_bust_pays")},
    "rules of at": {"None"},
    "course": {"text"},
    "upcard of with_code": {"None"},
    "path": {"text"},
    "bankrolls": {"a list of lists"},  # two players who have not played
}
FOR_THE_PACKAGE = {"blackjack.Rules.most_hands"}  # not in docs/api.md


@cache
def counted_run():
    return blackjack.simulate(NEVER_BUST, RULES, 1000, 1, 0.5, tags=blackjack.HI_LO)


def started(*args, **kwargs):
    return next(blackjack.simulating(*args, **kwargs))


started.__wrapped__ = blackjack.simulating  # lends it the signature


def dealt(table):
    table.deal(*[[10, 10, 6, 10, 10]] * isinstance(table, blackjack.Table))
    return table


# For each public name: a function to call, and good values for the arguments that it needs.
CALLS = {
    "quasar.Game": lambda: (Game,),
    "quasar.Game.payout": lambda: (Game().payout, 20),
    "quasar.solve": lambda: (quasar.solve, Game()),
    "quasar.Strategy.ties": lambda: (BEST.ties, 3),
    "quasar.evaluate": lambda: (quasar.evaluate, Game(), BEST.action),
    "quasar.simulate": lambda: (quasar.simulate, BEST, 10),
    "quasar.bankrolls": lambda: (quasar.bankrolls, BEST, 2, 2),
    "quasar.payout_odds": lambda: (quasar.payout_odds, BEST),
    "quasar.profit_odds": lambda: (quasar.profit_odds, BEST, 2),
    "quasar.marginal_costs": lambda: (quasar.marginal_costs, BEST),
    "quasar.chance_behind": lambda: (quasar.chance_behind, BEST, 2),
    "quasar.quest": lambda: (quasar.quest, BEST, 400),
    "quasar.best_quest": lambda: (quasar.best_quest, Game(), 400),
    "quasar.planning": lambda: (quasar.planning, Game(), 400),
    "quasar.profit_percentiles": lambda: (quasar.profit_percentiles, BEST, [2]),
    "quasar.cautious": lambda: (quasar.cautious, Game(), 2),
    "quasar.sure_value": lambda: (quasar.sure_value, BEST, 2),
    "quasar.wrong_figures": lambda: (quasar.wrong_figures, Game(), {}),
    "quasar.homework": lambda: (quasar.homework, 1),
    "quasar.answer_key": lambda: (quasar.answer_key, [1]),
    "quasar.Table": lambda: (quasar.Table, Game()),
    "quasar.Table.play": lambda: (dealt(quasar.Table(Game())).play, "stay"),
    "duel.simulate": lambda: (duel.simulate, 10),
    "duel.simulating": lambda: (duel.simulating, 10),
    "duel.Match.share": lambda: (duel.simulate(10).share, "draws"),
    "duel.Stakes": lambda: (duel.Stakes,),
    "duel.Match.profit": lambda: (duel.simulate(10).profit, duel.Stakes()),
    "duel.expected_return": lambda: (duel.expected_return, duel.Stakes()),
    "duel.leads": lambda: (duel.leads, 10),
    "duel.deal": lambda: (duel.deal, 1),
    "duel.watch": lambda: (duel.watch,),
    "duel.final_odds": lambda: (duel.final_odds,),
    "duel.chances": lambda: (duel.chances,),
    "blackjack.Rules": lambda: (Rules,),
    "blackjack.Rules.applies": lambda: (RULES.applies, "peek"),
    "blackjack.total": lambda: (blackjack.total, [1]),
    "blackjack.is_soft": lambda: (blackjack.is_soft, [1]),
    "blackjack.dealer_odds": lambda: (blackjack.dealer_odds, RULES, 6),
    "blackjack.solve": lambda: (blackjack.solve, RULES),
    "blackjack.Analysis.values": lambda: (blackjack.solve(RULES).values, [8, 8], 6),
    "blackjack.Analysis.row_values": lambda: (blackjack.solve(RULES).row_values, "hard 9", 6),
    "blackjack.best_chart": lambda: (blackjack.best_chart, RULES),
    "blackjack.evaluate": lambda: (blackjack.evaluate, NEVER_BUST, RULES),
    "blackjack.edge": lambda: (blackjack.edge, RULES),
    "blackjack.rule_costs": lambda: (blackjack.rule_costs, RULES),
    "blackjack.waterfall": lambda: (blackjack.waterfall, RULES),
    "blackjack.differences": lambda: (blackjack.differences, NEVER_BUST, RULES),
    "blackjack.Chart": lambda: (Chart, NEVER_BUST.cells),
    "blackjack.Chart.of": lambda: (Chart.of, NEVER_BUST.code),
    "blackjack.Chart.at": lambda: (NEVER_BUST.at, RULES),
    "blackjack.Chart.code": lambda: (NEVER_BUST.code, "hard 9", 6),
    "blackjack.Chart.with_code": lambda: (NEVER_BUST.with_code, "hard 9", 6, "S"),
    "blackjack.Chart.hard": lambda: (NEVER_BUST.hard, 9, 6),
    "blackjack.Chart.soft": lambda: (NEVER_BUST.soft, 18, 6),
    "blackjack.Chart.pair": lambda: (NEVER_BUST.pair, 9, 6),
    "blackjack.Chart.save": lambda: (NEVER_BUST.save, "chart.csv"),
    "blackjack.read_chart": lambda: (
        blackjack.read_chart,
        DATA / "reference/charts/6D_S17_DAS.csv",
    ),
    "blackjack.play": lambda: (blackjack.play, NEVER_BUST, RULES, [10] * 4),
    "blackjack.simulate": lambda: (blackjack.simulate, NEVER_BUST, RULES, 10),
    "blackjack.simulating": lambda: (started, NEVER_BUST, RULES, 10),
    "blackjack.martingale": lambda: (blackjack.martingale, [[0, 1, 0]], 8),
    "blackjack.effects_of_removal": lambda: (blackjack.effects_of_removal, Rules(math.inf)),
    "blackjack.insurance": lambda: (blackjack.insurance, RULES),
    "blackjack.betting": lambda: (blackjack.betting, counted_run(), abs),
    "blackjack.Betting.risk_of_ruin": lambda: (
        blackjack.betting(counted_run(), abs).risk_of_ruin,
        9,
    ),
    "blackjack.Table": lambda: (blackjack.Table, RULES),
    "blackjack.Table.deal": lambda: (blackjack.Table(RULES).deal,),
    "blackjack.Table.play": lambda: (dealt(blackjack.Table(RULES)).play, "stand"),
}


def fault(function, arguments):
    """What is wrong with the way that this call fails, if anything."""
    try:
        function(**arguments)
    except (TypeError, ValueError) as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        ours = Path(frame.filename).is_relative_to(Path(quasar_lib.__file__).parent)
        if not (ours and frame.line.startswith("raise") and 10 < len(str(error)) < 400):
            return f"unhelpful: {error}"
    except Exception as error:
        return repr(error)
    else:
        return "accepted"
    return None


def public_calls():
    """Every exported function, and every method of an exported class that takes arguments."""
    for module in (quasar, duel, blackjack):
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__.split('.')[-1]}.{name}"
            if inspect.isfunction(thing):
                yield path
            for method in vars(thing) if inspect.isclass(thing) else ():
                call = getattr(thing, method, None)
                public = inspect.isfunction(call) or inspect.ismethod(call)
                if (
                    public
                    and method[0] != "_"
                    and set(inspect.signature(call).parameters) - {"self"}
                ):
                    yield f"{path}.{method}"


def test_the_sweep_covers_every_public_call():
    assert set(public_calls()) - CALLS.keys() - FOR_THE_PACKAGE == set()


@pytest.mark.parametrize("name", CALLS)
def test_bad_arguments_are_refused(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    function, *good = CALLS[name]()
    parameters = inspect.signature(function).parameters
    good = dict(zip(parameters, good))
    faults = {}
    for argument, parameter in parameters.items():
        allowed = ALLOWED.get(argument) or ALLOWED.get(f"{argument} of {function.__name__}", ())
        for kind, make in BAD.items():
            if kind not in allowed and not (kind == "None" and parameter.default is None):
                faults[argument, kind] = fault(function, good | {argument: make()})
    function(**good)  # so it was the bad argument that made each of those calls fail
    faults = {case: found for case, found in faults.items() if found}
    assert faults == {}


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: Rules(surrender="no"), "Surrender. must be True or False, not 'no'"),
        (lambda: Rules(decks=0), "decks"),
        (lambda: Rules(decks=1.5), "whole number"),
        (lambda: Rules(decks=True), "must be a number"),
        (lambda: Rules(max_hands=9), "from 1 to 8"),
        (lambda: Rules(double_on="8-11"), "'9-11'"),
        (lambda: blackjack.total([11]), "11 is not a card"),
        (lambda: blackjack.total([True]), "True is not a card"),
        (lambda: blackjack.total("AK"), "must be a list"),
        (lambda: blackjack.solve(RULES, [5] * 5), "5 of the card 5, but the shoe holds 4"),
        (lambda: blackjack.evaluate(RULES, NEVER_BUST), "chart must be a Chart"),
        (lambda: blackjack.simulate(NEVER_BUST, RULES, penetration=75), "0.75"),
        (lambda: Game(target=10**12), "target must be a number from 1 to 100,000"),
        (lambda: Game(target=10), "With a target of 10, a paying score"),
        (lambda: Game(payouts={20: math.nan}), "payout for 20"),
        (lambda: Game(moves={}), "from 1 to 100 moves"),
        (lambda: Game(moves={"a": []}), "'a' is empty"),
        (lambda: Game(moves={"a": [0, 1]}), "A roll of the move 'a'"),
        (lambda: Game(moves={"a": count(1)}), "at most 10,000"),
        (lambda: Game(moves={"stay": [1]}), "another name"),
        (lambda: Game(moves={"a": range(1, 1000)}, target=100_000), "different rolls"),
        (lambda: Game(starts=[21]), "A start"),
        (lambda: quasar.homework("  "), "empty"),
        (lambda: quasar.simulate(Game()), r"quasar.solve\(game\)"),
        (lambda: quasar.bankrolls(BEST, 10**5, 10**5), "For 100,000 players"),
        (lambda: duel.simulate(0), "number of games must be a number from 1 to 10 billion, not 0"),
        (lambda: duel.simulate(seed=-1), r"^The seed must be a number from 0 to .*, not -1\.$"),
        (lambda: Game(moves={str(n): [n] for n in range(1, 22)}, target=100_000), "count as 105"),
        (lambda: quasar.wrong_figures(Game(target=100_000), {}), "from 10 to 1,000"),
        (lambda: Game(fee=np.float64(-2.5)), r"^The fee .* from 0 to 1 trillion, not -2\.5\.$"),
        (lambda: quasar.profit_percentiles(BEST, [5], [1]), "above 0 and below 1"),
    ],
)
def test_the_message_names_the_cause(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


def test_numpy_numbers_and_whole_floats_are_welcome():
    assert Rules(decks=np.int64(2), max_hands=2.0, peek=np.False_) == Rules(2, max_hands=2, peek=0)
    assert Rules(decks=np.inf).decks == math.inf
    assert blackjack.total(np.array([1, 6])) == 17
    assert Game(starts=np.arange(1, 6), fee=np.float32(200)) == Game()
    assert duel.simulate(1e3, seed=np.int8(1)) == duel.simulate(1000, seed=1)

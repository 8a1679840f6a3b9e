"""Playing for a goal, and playing with a dislike of risk, against plain slow methods."""

import math
import random
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import product
from statistics import fmean

import pytest
from pytest import approx

from quasar_lib import quasar
from quasar_lib.quasar import Game, goal

BEST = quasar.solve(Game())


def small_game(seed):
    """Often with a fee of 0, a payout that equals the fee, or a payout below 0."""
    rng = random.Random(seed)
    return Game(
        payouts={score: rng.randint(-1, 5) for score in rng.sample(range(5), 4)},
        moves={move: rng.choices(range(1, 6), k=rng.randint(1, 3)) for move in "ab"},
        target=4,
        fee=rng.randint(0, 3),
        starts=rng.choices(range(4), k=2),
    )


def iterated(game, bankroll, goal, action=None):
    """Value iteration from 0, over whole credits: of the best play, or of the given actions."""
    top = bankroll + goal
    chance = dict.fromkeys(range(game.fee, top), 0.0)
    change = 1
    while change > 1e-14:
        change = 0
        for held in action or chance:
            value = {}
            for score in range(game.target + 1, -1, -1):
                after = held - game.fee + game.payouts.get(score, 0)
                options = {"stay": chance.get(after, float(after >= top))}
                if score > game.target:
                    value[score] = options["stay"]
                    continue
                for move, rolls in game.moves.items():
                    options[move] = fmean([value[min(score + r, game.target + 1)] for r in rolls])
                value[score] = options[action[held][score]] if action else max(options.values())
            new = fmean([value[start] for start in game.starts])
            change, chance[held] = max(change, new - chance[held]), new
    return chance


@pytest.mark.parametrize(
    "bankroll, goal, for_the_average, for_the_goal",
    [
        (200, 1000, 0.496355063, 0.527611408),
        (400, 1000, 0.769243498, 0.794445127),
        (1000, 1000, 0.981908047, 0.985333836),
        (200, 200, 0.626739347, 0.649468851),
    ],
)
def test_the_standard_game(bankroll, goal, for_the_average, for_the_goal):
    assert quasar.quest(BEST, bankroll, goal).chance == approx(for_the_average, abs=1e-9)
    best = quasar.best_quest(Game(), bankroll, goal)
    assert best.chance == best.chances[bankroll] == approx(for_the_goal, abs=1e-9)
    assert list(best.chances) == list(best.action) == list(range(200, bankroll + goal, 50))


@pytest.mark.parametrize("seed", range(60))
def test_any_game_agrees_with_value_iteration_and_its_actions_earn_that(seed):
    game = small_game(seed)
    best = quasar.best_quest(game, bankroll=4, goal=3)
    for action in (None, best.action):
        chances = iterated(game, 4, 3, action)
        assert best.chances == approx({held: chances[held] for held in best.chances}, abs=1e-9)


@pytest.mark.parametrize("fee, chance", [(239.77, 0.448104787), (244.66, 0.308347418)])
def test_a_fee_in_cents(fee, chance):
    """The figures are from a plain sweep over every bankroll and score."""
    plans = list(quasar.planning(Game(fee=fee), 1000))
    chances = [plan.chance for plan in plans]
    assert chances[0] == approx(quasar.quest(quasar.solve(Game(fee=fee)), 1000).chance, rel=1e-11)
    assert chances == sorted(chances) and chances[-1] == approx(chance, abs=1e-9)
    assert min(plans[-1].action) == fee and plans[-1].chances[1000] == chances[-1]


@pytest.mark.parametrize("seed", range(30))
def test_sweeping_finds_what_the_equations_do(seed, monkeypatch):
    small = small_game(seed)
    game = replace(small, fee=small.fee + seed % 3 / 7)
    monkeypatch.setattr(goal._Planner, "sweeps_are_quicker", lambda *_: False)
    solved = quasar.best_quest(game, bankroll=5, goal=4)
    monkeypatch.setattr(goal._Planner, "sweeps_are_quicker", lambda *_: True)
    swept = quasar.best_quest(game, bankroll=5, goal=4)
    assert swept.chances == approx(solved.chances, rel=1e-10, abs=0)


def test_a_tiny_chance_is_planned_for_too():
    """On average it is best to stay and lose a little. Only the long shot can reach a goal."""
    game = Game({0: 1, 1: 4}, {"long shot": [1] + [2] * 9}, target=1, fee=2, starts=[0])
    assert quasar.solve(game).action[0] == "stay"
    assert quasar.best_quest(game, 2, 198).chance == approx(8 / (9**100 - 1), rel=1e-9, abs=0)


def test_a_payout_that_equals_the_fee_is_not_taken_for_ever():
    game = Game({0: 2, 1: 3}, {"toss": [1, 2]}, target=1, fee=2, starts=[0])
    assert quasar.solve(game).action[0] == "stay"
    best = quasar.best_quest(game, bankroll=2, goal=1)
    assert (best.chance, best.action[2][0]) == (0.5, "toss")


def test_ties_go_to_the_play_that_is_best_on_average():
    for game in (Game(fee=0), Game(fee=400)):  # the goal is certain, or out of reach
        best = quasar.best_quest(game, bankroll=1000)
        assert best.chance == approx(1 if game.fee == 0 else 0)
        assert set(best.action.values()) == {BEST.action}


def test_goals_that_are_settled_in_advance():
    assert quasar.best_quest(Game(), bankroll=199).chance == 0
    assert quasar.best_quest(Game(), bankroll=0, goal=0).chance == 1


@pytest.mark.parametrize(
    "game, bankroll",
    [
        (Game(fee=244.6666), 1000),
        (Game(), 10**12),
        (Game({100_000: 400}, target=100_000), 1000),
        (Game(fee=239), 200_000),
    ],
)
def test_a_plan_that_is_too_large_is_refused(game, bankroll):
    with pytest.raises(ValueError, match="too many bankrolls"):
        quasar.best_quest(game, bankroll)


@pytest.mark.parametrize(
    "fee, half", [(1, 10_000), (239, 10_000), (399, 10_000), (0.01, 2_500), (239.77, 2_500)]
)
def test_a_plan_within_the_documented_limits_is_taken_on(fee, half):
    assert isinstance(quasar.planning(Game(fee=fee), half, half), Iterator)


@pytest.mark.parametrize("dislike", [-50, -3, -1e-9, 1e-9, 0.5, 4, 50])
@pytest.mark.parametrize("seed", range(4))
def test_cautious_play_has_the_best_utility_of_all_policies(seed, dislike):
    game = small_game(seed)
    rate = Decimal(dislike) / max(map(abs, game.payouts.values()))
    curve = {pay: (-rate * pay).exp() for pay in range(-1, 6)}

    def sure(policy):
        def mean(score):
            if score > 4 or policy[score] == "stay":
                return curve[game.payouts.get(score, 0)]
            rolls = game.moves[policy[score]]
            return sum(mean(score + roll) for roll in rolls) / len(rolls)

        return float(-(sum(map(mean, game.starts)) / len(game.starts)).ln() / rate)

    most = max(map(sure, product(["stay", "a", "b"], repeat=5)))
    strategy = quasar.cautious(game, dislike)
    assert sure(strategy.action) == approx(most, abs=1e-12)
    assert quasar.sure_value(strategy, dislike) == approx(most, abs=1e-12)
    assert strategy == quasar.evaluate(game, strategy.action)


def test_no_dislike_is_the_solver_and_more_dislike_takes_a_smaller_sure_payout():
    assert quasar.cautious(Game(), 0) == BEST
    assert quasar.sure_value(BEST, 0) == approx(BEST.expected_payout)
    sure = [quasar.sure_value(quasar.cautious(Game(), d), d) for d in range(-50, 51, 5)]
    assert sure == sorted(sure, reverse=True) and 0 < sure[-1] < sure[0] < 400
    assert math.isclose(quasar.sure_value(quasar.cautious(Game(payouts={}), 3), 3), 0)

"""Lessons 10 and 11 keep their solvers in the notebook. Here those meet independent answers."""

import math
from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest
from lesson_code import run_cells
from pytest import approx
from scipy import optimize, stats

from quasar_lib import quasar
from quasar_lib.exercises import lesson10, lesson11
from quasar_lib.exercises.machinery import source


@cache
def lesson_10():
    """The names from the cells that these tests need, which leaves out the long runs."""
    solver = "def rewind_actions", "def explore", "def worths", "def stuck_states", "def solve"
    further = "def grid_actions", "def policy_values", "def policy_iteration", "def step"
    rental = "def poisson", "as_told = ", "def merge(", "def staged_actions"
    answers = {task.answer.__name__: task.answer for task in lesson10.exercise.values()}
    cells = *solver, *further, "def wander", *rental
    return run_cells("10", *cells, np=np, **answers)


@cache
def lesson_11():
    nights = "ODDS = ", "def play_night", "load = ", "def report", "def games_until_broke"
    insurer = "def ruin_results", "def total", "def balanced_loading", "def ruin_exactly"
    answers = {task.answer.__name__: task.answer for task in lesson11.exercise.values()}
    return run_cells(
        "11", *nights, "crowd = {3_000", *insurer, "def payout_without_luck", **answers
    )


@pytest.fixture
def solve(capsys):
    """The lesson's solver, which here gives what it printed in place of its number of sweeps."""

    def solved(*arguments, **options):
        solver = lesson_10()["solve"]
        capsys.readouterr()
        value, policy, _ = solver(*arguments, **options)
        return value, policy, capsys.readouterr().out

    return solved


def by_linear_programming(game, discount):
    """The best values are the smallest that no action can beat."""
    states = list(game)
    rows, limits = [], []
    for state in states:
        for outcomes in game[state].values():
            row = -np.eye(len(states))[states.index(state)]
            for chance, _, next_state in outcomes:
                row[states.index(next_state)] += discount * chance
            rows.append(row)
            limits.append(-sum(chance * reward for chance, reward, _ in outcomes))
    bounds = [(None, None) if game[state] else (0, 0) for state in states]
    return dict(zip(states, optimize.linprog(np.ones(len(states)), rows, limits, bounds=bounds).x))


def test_the_solver_agrees_with_lesson_01():
    def actions(score):
        return [action for action in lesson_10()["rewind_actions"](score) if action != "back"]

    def outcomes(score, action):
        return lesson_10()["rewind_outcomes"](score, action, charge=0)

    value, policy, _ = lesson_10()["solve"](lesson_10()["explore"](actions, outcomes, 0))
    best = quasar.solve(quasar.Game())
    assert [value[score] for score in range(21)] == approx(list(best.value))
    assert all(
        policy[score] in best.ties(score) or policy[score] == best.action[score]
        for score in range(21)
    )


def test_the_gridworld_is_sutton_and_bartos():
    value, _, _ = lesson_10()["solve"](lesson_10()["grid"], 0.9)
    top_row = [value[0, column] for column in range(5)]
    assert top_row == approx([21.977, 24.419, 21.977, 19.419, 17.477], abs=5e-4)


def test_the_gambler_is_sutton_and_bartos():
    game = lesson_10()["explore"](lesson10.gambler_actions, lesson10.gambler_outcomes, 50)
    value, _, _ = lesson_10()["solve"](game)
    assert [value[25], value[50], value[75]] == approx([0.16, 0.4, 0.64])


def test_the_square_under_b_changes_its_mind_where_the_lesson_says():
    solve, grid = lesson_10()["solve"], lesson_10()["grid"]
    assert [solve(grid, discount)[1][1, 3] for discount in (0.8, 0.85, 0.9)] == ["↑", "←", "←"]


@pytest.mark.parametrize("seed", range(20))
def test_both_iterations_solve_random_games_and_the_error_bound_holds(seed, solve):
    rng = Random(seed)
    game, _ = lesson10.exercise[1].generate(rng)
    discount = rng.choice([0.5, 0.9, 0.98])
    right = by_linear_programming(game, discount)
    value, _, warning = solve(game, discount)
    assert value == approx(right, abs=1e-6) and not warning
    assert lesson_10()["policy_iteration"](game, discount)[0] == approx(right, abs=1e-6)
    assert solve(game, discount, tolerance=0.1)[0] == approx(right, abs=0.1)


def test_rewind_by_linear_programming():
    rewind = lesson_10()["rewind"]
    assert lesson_10()["solve"](rewind)[0] == approx(by_linear_programming(rewind, 1))


def walk(top, up):
    """One coin at a time. The only reward is 1, for reaching the top."""
    game = {0: {}, top: {}}
    for coins in range(1, top):
        game[coins] = {"toss": [(up, int(coins + 1 == top), coins + 1), (1 - up, 0, coins - 1)]}
    return game


@pytest.mark.parametrize(("top", "up"), [(13, 1 / 11), (40, 0.3), (30, 0.01)])
@pytest.mark.parametrize("tolerance", [0, 1e-9, 0.1])
def test_tiny_chances_come_out_right(top, up, tolerance, solve):
    ratio = (1 - up) / up
    value, _, warning = solve(walk(top, up), tolerance=tolerance)
    assert value[1] == approx((ratio - 1) / (ratio**top - 1), rel=1e-9, abs=0) and not warning


def test_tiny_rewards_come_out_right_with_a_discount(solve):
    value, _, _ = solve({"a": {"on": [(1, 1e-12, "a")]}}, 0.9)
    assert value["a"] == approx(1e-11, rel=1e-9, abs=0)


LEAK = [(1e-12, 2, "end"), (1 - 1e-12, 0, "a")]


@pytest.mark.parametrize(
    "game",
    [
        walk(200, 0.5),
        {"a": {"wait": LEAK}, "end": {}},
        {"a": {"take": [(1, 1, "end")], "wait": LEAK}, "end": {}},
        {"a": {"on": [(1, 1, "b")]}, "b": {"on": [(1, -1, "a")]}},
    ],
    ids=["fair walk", "slow leak", "slow leak under a sure prize", "see-saw"],
)
def test_values_that_are_still_moving_are_not_passed_off_as_settled(game, solve):
    assert "Not settled" in solve(game, tolerance=0.01, most_sweeps=500)[2]


def test_equations_solve_the_fair_walk():
    value = lesson_10()["policy_values"](walk(200, 0.5), dict.fromkeys(range(1, 200), "toss"))
    assert [value[coins] for coins in range(200)] == approx(np.arange(200) / 200)


@pytest.mark.parametrize("win", [0.25, 0.4, 0.5, 0.55])
@pytest.mark.parametrize("order", [1, -1])
def test_a_stake_of_nothing_is_never_taken(win, order, solve):
    game = {0: {}, 20: {}}
    for coins in range(1, 20):
        game[coins] = {
            stake: [(win, int(coins + stake == 20), coins + stake), (1 - win, 0, coins - stake)]
            for stake in range(min(coins, 20 - coins) + 1)[::order]
        }
    value, policy, warning = solve(game)
    assert 0 not in policy.values() and not warning
    assert value == approx(by_linear_programming(game, 1))


def game_with_free_loops(rng, rewards, prize):
    """Each state can wait, move to another for nothing, or gamble, which may end the game."""
    game = {"end": {}}
    for state in range(5):
        chance = rng.uniform(0.2, 0.8)
        gamble = [(chance, prize, "end"), (1 - chance, rng.choice(rewards), rng.randrange(5))]
        free = [("wait", [(1, 0, state)]), ("move", [(1, 0, rng.randrange(5))])]
        actions = [("gamble", gamble), *rng.sample(free, rng.randint(0, 2))]
        game[state] = dict(rng.sample(actions, len(actions)))
    return game


@pytest.mark.parametrize(("rewards", "prize"), [([0, 1, 5], 1), ([-5, -1, 0], 100)])
def test_free_loops_do_no_harm_with_no_costs_or_with_a_large_prize(rewards, prize, solve):
    for seed in range(40):
        game = game_with_free_loops(Random(seed), rewards, prize)
        value, policy, warning = solve(game)
        assert value == approx(by_linear_programming(game, 1)) and not warning
        assert lesson_10()["policy_values"](game, policy) == approx(value)


def test_free_loops_among_costs_give_the_right_values_or_a_warning(solve):
    warned = 0
    for seed in range(60):
        game = game_with_free_loops(Random(seed), [-9, -5, 8], 0)
        value, _, warning = solve(game)
        warned += bool(warning)
        assert warning or value == approx(by_linear_programming(game, 1), abs=1e-9)
    assert 0 < warned < 60


def test_a_loop_that_holds_on_to_a_prize_and_never_pays_its_cost_is_named(solve):
    game = {"a": {"go": [(1, 10, "b")], "wait": [(1, 0, "a")]}, "b": {"pay": [(1, -5, "end")]}}
    assert "From a the policy never ends" in solve(game | {"end": {}})[2]


def test_the_car_rental_is_sutton_and_bartos(solve):
    value, _, warning = solve(lesson_10()["rental"], lesson_10()["PER_STAGE"], tolerance=1e-4)
    found = [value["move", (cars, cars)] for cars in (0, 10, 20)]
    assert found == approx([421.414, 574.948, 636.990], abs=5e-4) and not warning


def test_merging_changes_no_value():
    for seed in range(20):
        rng = Random(seed)
        outcomes = [(p, rng.randint(-9, 9), rng.choice("abc")) for p in (0, 0.1, 0.2, 0.3, 0.4)]
        game = {"a": {"told": outcomes, "merged": lesson_10()["merge"](outcomes)}}
        worth = lesson_10()["worths"](game, "a", {state: rng.random() for state in "abc"}, 0.9)
        assert worth["merged"] == approx(worth["told"]) and len(game["a"]["merged"]) <= 3


def test_q_learning_finds_the_values_of_a_game_with_no_end():
    grid = lesson_10()["grid"]
    q = lesson_10()["wander"](grid, 50_000, 0.5, 0.9, Random(11))
    learned = {square: max(q[square].values()) for square in grid}
    assert learned == approx(by_linear_programming(grid, 0.9), abs=0.01)


def test_q_learning_begins_again_at_an_end():
    q = lesson_10()["wander"](lesson10.TOSS, 20_000, 0.01, 1, Random(11))
    assert q["a"] == approx({"stay": 4, "toss": 9}, abs=0.5)


def sweep_by(best, first_only=False):
    """A student's `sweep`, which finds the best of a list of worths in its own way."""

    def sweep(game, old):
        new = {}
        for state, actions in game.items():
            worths = [sum(p * (r + old[to]) for p, r, to in each) for each in actions.values()]
            new[state] = best(worths)
            if first_only:
                break
        return new, max(abs(new[state] - old[state]) for state in new)

    return sweep


def bet(win, loss):
    return lambda coins, stake: [(0.4, win, coins + stake), (0.6, loss, coins - stake)]


@pytest.mark.parametrize(
    ("number", "work", "words"),
    [
        (1, sweep_by(max), "An end has no actions"),
        (1, sweep_by(np.max), "An end has no actions"),
        (1, sweep_by(lambda worths: max(worths, default=-math.inf)), "An end has no actions"),
        (1, sweep_by(lambda worths: max(worths, default=0), True), "inside the loop"),
        (1, sweep_by(lambda worths: int("one")), "stopped with an error"),
        (3, bet(1, 0), "every win"),
        (3, bet(1, -1), "every win"),
        (3, bet(0, 0), "reaches 100"),
        (7, lambda q, r, qs, a, g: q + a * (r + g * max(qs) - q), "next_qs is empty"),
        (7, lambda q, r, qs, a, g: (1 - a) * q + a * (r + g * np.max(qs)), "next_qs is empty"),
        (7, lambda q, r, qs, a, g: q + a * (r + g * sorted(qs)[-1] - q), "next_qs is empty"),
    ],
)
def test_mistakes_in_lesson_10_are_named(number, work, words):
    message = lesson10.exercise[number].check(work).message
    assert words in message
    assert ("An end has" in message) == ("An end has" in words)


def oven():
    game = {}
    for grade, earns in enumerate([500, 450, 380, 280, 150]):
        bake = [(0.7, earns, grade), (0.3, earns, min(4, grade + 1))]
        game[grade] = {"bake": bake, "replace": [(1, -1000, 0)]}
    return game


@pytest.mark.parametrize("sweeps", [100, 5_000, 10_000])
def test_an_oven_with_no_discount_is_told_so(sweeps, solve):
    value, _, _ = solve(oven(), most_sweeps=sweeps)
    figures = {"value of grade 0": round(value[0]), "value of grade 4": value[4]}
    assert lesson10.exercise[4].check(figures).verdict == lesson10.NO_DISCOUNT


def test_the_oven_by_linear_programming():
    game = oven()
    value = by_linear_programming(game, 0.98)
    first = min(grade for grade in game if value[grade] == approx(-1000 + 0.98 * value[0]))
    assert list(lesson10.oven().values()) == approx([value[0], value[4], first])


def test_the_lacquer_by_trying_every_policy():
    def cost(careful):
        """What one try costs, over the chance that a try finishes."""
        spent, alive = 0, 1
        for is_careful in careful:
            price, spoiled = (8, 0.05) if is_careful else (0, 0.2)
            spent += alive * (price + 20 * spoiled)
            alive *= 1 - spoiled
        return spent / alive

    best = min(product([False, True], repeat=8), key=cost)
    from_six = 9 + 0.95 * 9 + (1 - 0.95**2) * cost(best)
    assert list(lesson10.lacquer().values()) == approx([cost(best), from_six, best.index(True)])


def test_loaded_nights_find_the_chance_of_being_behind():
    chance, margin = lesson_11()["estimate"](lesson_11()["loaded_results"](1.25, 3000, Random(7)))
    assert abs(chance - 8.07565e-7) < 2 * margin < 0.2 * chance


def ruin_by_equations(odds, reserve, ceiling):
    """The chance of falling below 0 before reaching the ceiling, in whole steps."""
    left, right = np.eye(ceiling), np.zeros(ceiling)
    for held, (profit, chance) in product(range(ceiling), odds.items()):
        if held + profit < 0:
            right[held] += chance
        elif held + profit < ceiling:
            left[held, held + profit] -= chance
    return np.linalg.solve(left, right)[reserve]


def test_a_night_stopped_at_its_ruin_and_the_crowd_agree_with_the_equations():
    names = lesson_11()
    profits = {(payout - 200) // 50: chance for payout, chance in names["ODDS"].items()}
    ever = ruin_by_equations(profits, (3000 - 200) // 50, 400)
    assert 0.999 * ever < names["broke"] <= ever  # hardly anyone goes broke after 250 games
    stopped = run_cells("11", "weigh(night[:games], ODDS, losing) if", **names)["results"]
    chance, margin = names["estimate"](stopped)
    assert abs(chance - ever) < 2 * margin < 0.05 * ever


@pytest.mark.parametrize(
    ("odds", "reserve"),
    [
        ({1: 0.75, 0: 0.15, -2: 0.07, -7: 0.03}, 60),
        ({1: 0.7, -1: 0.3}, 30),
        ({3: 0.5, -2: 0.5}, 90),
    ],
)
@pytest.mark.parametrize("unit", [1, 100])
def test_the_chance_of_ever_going_broke(odds, reserve, unit):
    names, right = lesson_11(), ruin_by_equations(odds, reserve, 4 * reserve)
    odds = {unit * profit: chance for profit, chance in odds.items()}
    loading = names["balanced_loading"](odds)
    results = names["ruin_results"](odds, unit * reserve, loading, 200, Random(5))
    chance, margin = names["estimate"](results)
    assert abs(chance - right) < 2 * margin + 1e-9 * right < 0.1 * right
    exact = names["ruin_exactly"](odds, unit * reserve, 2 * unit * reserve)
    assert exact == approx(right, rel=2e-4, abs=0)


def test_runs_that_might_never_end_are_refused():
    with pytest.raises(ValueError, match="Load harder"):
        lesson_11()["ruin_results"](lesson_11()["MONTH"], 6000, 1.05, 10, Random(1))


def test_the_full_queue_by_equations():
    spare = 39 - 10  # more jobs that the server can hold
    right = 1e9 * ruin_by_equations({1: 0.5, 0: 0.3, -1: 0.15, -2: 0.05}, spare, 39)
    assert lesson11.full_queue() == approx({"crashes in a billion": right}, abs=1)
    assert lesson11.exercise["queue"].check({"crashes in a billion": right}).passed
    assert (
        "too small"
        in lesson11.exercise["queue"].check({"crashes in a billion": right / 1e9}).message
    )


@pytest.mark.parametrize("loading", [0.5, 1.25, 3])
def test_weights_undo_any_loading(loading):
    odds = {0: 0.2, 150: 0.5, 400: 0.3}
    loaded = lesson11.loaded_odds(odds, loading)
    for night in product(odds, repeat=3):
        weighted = math.prod(loaded[pay] for pay in night) * lesson11.weight(night, odds, loaded)
        assert weighted == approx(math.prod(odds[pay] for pay in night))
    assert sum(loaded.values()) == approx(1)


@pytest.mark.parametrize("flip", [0.15, 0.2])
def test_the_lost_messages_check_has_the_right_figures_and_enough_games(flip):
    flips = np.arange(61)
    loaded = stats.binom.pmf(flips, 60, flip)
    results = np.where(flips >= 10, stats.binom.pmf(flips, 60, 0.02) / loaded, 0)
    mean = stats.binom.sf(9, 60, 0.02)
    variance = loaded @ (results - mean) ** 2
    task = lesson11.exercise[4]
    assert task.exact(flip) == approx((mean, math.sqrt(variance)), rel=1e-9, abs=0)
    assert 40 * task.games > 800 * (loaded @ (results - mean) ** 4) / variance**2


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ({"1.96 * ": ""}, "should be 1.96"),
        ({"1.96": "1.6"}, "should be 1.96"),
        ({"0.02 / flip": "flip / 0.02", "0.98 / (1 - flip)": "(1 - flip) / 0.98"}, "goes on top"),
        (
            {"in range(60):": "in range(60):\n            if flips == 10: break"},
            "margins are right",
        ),
    ],
)
def test_verdicts_on_the_lost_message(edit, words):
    task = lesson11.exercise[4]
    assert words in task.check(source.version(task.answer, edit)).verdict


def test_with_exact_values_no_luck_is_left():
    exact = dict(enumerate(quasar.solve(quasar.Game()).value))
    rng = Random(3)
    payouts = [lesson_11()["payout_without_luck"](exact, rng) for _ in range(200)]
    assert payouts == approx([239.766639] * 200)


def test_the_binomial_is_scipys():
    odds = run_cells("10", "def binomial")["binomial"](24, 0.18)
    assert list(odds.values()) == approx(stats.binom.pmf(range(25), 24, 0.18))

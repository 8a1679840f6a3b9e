"""The answers of lessons 08 and 09, found again by other methods and from the lessons' own data."""

import math
import re
from itertools import compress, product
from random import Random
from statistics import fmean, pstdev

import nbformat
import numpy as np
import pytest
from lesson_code import run_cells
from paths import LESSONS
from pytest import approx
from scipy.optimize import LinearConstraint, milp

from quasar_lib import blackjack
from quasar_lib.exercises import lesson09

OFFERS = [100, 110, 120, 130, 140, 150, 160, 170, 180, 190, 200]


def test_the_lesson_and_its_checks_have_the_same_data():
    lesson = run_cells("09", "OFFERS = ", "CRATES = ", "DEMANDS = ", "VISITS = ")
    for name in "OFFERS", "CRATES", "DEMANDS", "VISITS", "PATIENTS":
        assert lesson[name] == getattr(lesson09, name)


def price_by_history(days, seen=()):
    """No state: every history is followed."""
    if len(seen) == days:
        return max(seen[-2:])
    return max([*seen[-2:], fmean(price_by_history(days, (*seen, new)) for new in OFFERS)])


def price_by_table(days):
    in_hand = table = np.maximum.outer(OFFERS, OFFERS)  # [yesterday, today]
    for _ in range(days - 1):
        table = np.maximum(in_hand, table.mean(axis=1))
    return table.diagonal().mean()  # on the first day there is only one offer


def test_the_bicycle():
    assert price_by_table(4) == approx(price_by_history(4))
    assert lesson09.bicycle() == approx(
        {
            "2 days": price_by_history(2),
            "3 days": price_by_history(3),
            "20 days": price_by_table(20),
        }
    )


def test_a_right_part_of_the_bicycle_shows_no_cross():
    feedback = lesson09.exercise[1].check({"2 days": price_by_history(2), "3 days": ...})
    assert "Right so far" in repr(feedback) and "✗" not in repr(feedback)


def test_the_van():
    loads = [list(compress(lesson09.CRATES, taken)) for taken in product((0, 1), repeat=5)]
    small = max(sum(pay for _, pay in load) for load in loads if sum(w for w, _ in load) <= 150)
    weights, pays = np.array(lesson09.CRATES).T
    limit = LinearConstraint(weights, ub=700)
    large = -milp(-pays, integrality=1, bounds=(0, 1), constraints=limit).fun
    assert lesson09.van() == approx({"5 crates": small, "40 crates": large})


def shop_day(stock, order, customers):
    """The day's profit, and the lamps that are left. Customers come one at a time."""
    cash, stock = -10 * order - 25 * (order > 0), stock + order
    for _ in range(customers):
        if stock:
            cash, stock = cash + 20, stock - 1
    return cash - stock, stock


def shop_by_table(days, orders):
    worth = [0] * 13
    for _ in range(days):
        worth = [
            max(
                fmean(cash + worth[left] for cash, left in (shop_day(s, o, n) for n in range(7)))
                for o in orders(s)
            )
            for s in range(13)
        ]
    return worth[0]


def test_the_shop():
    def second_day(stock):
        return max(fmean(shop_day(stock, o, n)[0] for n in range(7)) for o in range(13 - stock))

    first_days = [[shop_day(0, order, n) for n in range(7)] for order in range(13)]
    two_days = max(fmean(cash + second_day(left) for cash, left in day) for day in first_days)
    assert shop_day(1, 5, 4) == (3, 2)  # the lesson's example
    assert lesson09.shop() == approx(
        {
            "best, 2 days": two_days,
            "best, 28 days": shop_by_table(28, lambda s: range(13 - s)),
            "rule, 28 days": shop_by_table(28, lambda s: [(12 - s) * (s < 3)]),
        }
    )


@pytest.mark.parametrize("low", [1, 5])
def test_the_shops_simulation_is_judged_by_the_right_mean(low):
    mean, _ = lesson09.exercise[4].exact(low)
    assert mean == approx(shop_by_table(28, lambda s: [(12 - s) * (s < low)]))


def lamp_shop(slip):
    """A student's `shop_profit`, written from the story with one slip in it."""

    def shop_profit(low, games, seed):
        rng = Random(seed)
        profits = []
        for _ in range(games):
            lamps = 12 if slip == "starts full" else 0
            cash = 0
            for _ in range(28):
                order = 12 - lamps if lamps < low else 0
                cash -= 10 * order
                if slip == "delivery every day" or (order > 0 and slip != "free delivery"):
                    cash -= 25
                lamps += order
                customers = rng.randint(1, 6) if slip == "never nobody" else rng.randint(0, 6)
                sold = min(customers, lamps)
                lamps -= sold
                cash += 20 * sold - lamps
            profits.append(cash / 28 if slip == "per day" else cash)
        return fmean(profits), 1.96 * pstdev(profits) / math.sqrt(games)

    return shop_profit


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ("none", "are right"),
        ("free delivery", "also costs 25"),
        ("delivery every day", "no delivery to pay for"),
        ("starts full", "empty on the first morning"),
        ("never nobody", "From 0 to 6"),
        ("per day", "one day"),
    ],
)
def test_first_mistakes_in_the_shops_simulation_are_named(slip, words):
    assert words in lesson09.exercise[4].check(lamp_shop(slip)).message


def waits(mornings, gap):
    """[patient, morning], by the clock on the wall."""
    free, found = np.zeros(len(mornings)), []
    for number, visits in enumerate(np.transpose(mornings)):
        start = np.maximum(free, number * gap)
        found.append(start - number * gap)
        free = start + visits
    return np.array(found)


def test_a_small_clinic_over_every_morning(monkeypatch):
    monkeypatch.setattr(lesson09, "PATIENTS", 7)
    mornings = np.array(list(product([6, 8, 10, 16], repeat=7)))
    assert lesson09.clinic() == approx(
        {
            "average wait": waits(mornings, 10).mean(),
            "chance of a long wait": (waits(mornings, 10).max(axis=0) > 20).mean(),
            "shortest gap": next(g for g in range(1, 20) if waits(mornings, g).mean() < 1.5),
        }
    )
    saved = (waits(mornings, 10) - waits(mornings, 11)).mean(axis=0)
    assert lesson09.exercise[6].exact(10) == approx((saved.mean(), saved.std()))


def test_a_simulation_of_the_whole_clinic_passes():
    mornings = np.random.default_rng(1).choice([6, 8, 10, 16], (20_000, 16))
    figures = {
        "average wait": waits(mornings, 10).mean(),
        "chance of a long wait": (waits(mornings, 10).max(axis=0) > 20).mean(),
        "shortest gap": next(g for g in range(1, 20) if waits(mornings, g).mean() < 1.5),
    }
    assert lesson09.exercise[5].check(figures).passed


def test_the_clinics_slider_and_its_answer_need_no_optional_cell():
    names = run_cells("09", "OFFERS = ", "def best_rule", "def sell", "VISITS = ", "def draw_waits")
    shown = []
    names["display"] = shown.append
    cells = nbformat.read(LESSONS / "09_your_own_problem.ipynb", 4).cells
    [answer] = re.findall(r"```python\n(def draw_waits.*?)```", cells[-1].source, re.DOTALL)
    exec(answer, names)
    names["draw_waits"](12)
    assert "a gap of 12 minutes" in repr(shown)


@pytest.fixture(scope="module")
def lesson_08():
    cells = "def quasar_step", "def play", "def our_update", "def train", "HANDS = "
    return run_cells("08", *cells, "def blackjack_step", update=None, improve=None)


@pytest.mark.parametrize("hand", [("hard", 16, 10), ("soft", 17, 1), ("hard", 12, 4)])
@pytest.mark.parametrize("first", ["hit", "stand"])
def test_the_learner_plays_the_game_that_it_is_judged_on(lesson_08, hand, first):
    play, step, hands = lesson_08["play"], lesson_08["blackjack_step"], lesson_08["HANDS"]
    rules, rng = blackjack.Rules(decks=math.inf), Random(1)
    chart = blackjack.best_chart(rules, doubling=False, splitting=False)
    words = {"H": "hit", "S": "stand"}
    policy = {(k, total, up): words[chart.code(f"{k} {total}", up)] for k, total, up in hands}
    results = [play(step, hand, first, policy, rng)[1] for _ in range(20_000)]
    exact = blackjack.solve(rules).row_values(f"{hand[0]} {hand[1]}", hand[2])[first]
    assert fmean(results) == approx(exact, abs=4 * pstdev(results) / math.sqrt(len(results)))

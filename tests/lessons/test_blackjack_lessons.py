"""Lessons 04 to 08: their visible code against independent answers, and their panels' figures."""

import csv
import math
from collections import Counter
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from lesson_code import run_cells
from paths import DATA
from pytest import approx

from quasar_lib import blackjack, plots, quasar
from quasar_lib.exercises import lesson06, lesson07, lesson08
from quasar_lib.panels.counting import Removal
from quasar_lib.panels.simulation import Martingale, Players
from quasar_lib.panels.strategy import HandCalculator, PayTable


def farmers_odds():
    """A six-deck round with one split, from Eric Farmer's analyzer."""
    with (DATA / "reference/outcomes.csv").open() as file:
        return {float(row["outcome"]): float(row["probability"]) for row in csv.DictReader(file)}


def mean_and_variance(odds):
    mean = sum(net * chance for net, chance in odds.items())
    return mean, sum(net**2 * chance for net, chance in odds.items()) - mean**2


@pytest.fixture(scope="module")
def lesson_06():
    steps = "add_card", "mix", "dealer_ends", "two_hands", "hand_odds", "split_odds", "deal_odds"
    return run_cells("06", *(f"def {name}" for name in steps), "mix(deals)")


@pytest.mark.parametrize(
    ("name", "arguments", "in_169"),
    [
        ("hand_odds", (16, False, 10, 20, True), {-1: 11 * 13, 0: 13, 1: 13}),
        ("split_odds", (8, 6, 22), {2: 11 * 11, 3: 2 * 2 * 11, 4: 2 * 2}),
        ("deal_odds", (10, 9, 6, 10), {-1: 2 * 13, 0: 13, 1: 10 * 13}),
    ],
)
def test_each_step_to_the_exact_odds_gives_what_the_text_counts(lesson_06, name, arguments, in_169):
    odds = lesson_06[name](*arguments)
    assert {net: 169 * chance for net, chance in odds.items()} == approx(in_169)


def test_the_lessons_round_pays_what_the_librarys_does():
    names = run_cells("06", "Exact return:", "def play_hand", "def play_round")
    shoe = list(names["DECK_VALUES"]) * 6
    no_splits = blackjack.Rules(max_hands=1)
    rng = Random(1)
    for _ in range(3_000):
        cards = rng.sample(shoe, 30)
        hand, bet, dealer = names["play_round"](cards)
        paid = bet * lesson06.payoff(hand, dealer)
        assert paid == blackjack.play(names["chart"], no_splits, cards).net, cards


def test_the_exact_odds_of_a_round_have_the_solvers_mean(lesson_06):
    odds = lesson_06["exact_odds"]
    mean, _ = mean_and_variance(odds)
    assert sum(odds.values()) == approx(1, abs=1e-9)
    assert mean == approx(blackjack.solve(lesson_06["infinite"]).expected_return, abs=1e-9)


def test_the_exact_odds_of_a_round_are_the_simulators(lesson_06):
    odds = lesson_06["exact_odds"]
    run = blackjack.simulate(lesson_06["infinite_chart"], lesson_06["infinite"], 4_000_000, seed=7)
    assert run.outcomes.keys() == odds.keys()
    for net, chance in odds.items():
        error = math.sqrt(chance * (1 - chance) / run.rounds)
        assert run.outcomes[net] / run.rounds == approx(chance, abs=4 * error)


def test_the_exact_odds_of_a_round_are_near_those_of_six_decks(lesson_06):
    odds, six_decks = lesson_06["exact_odds"], farmers_odds()
    assert dict(odds) == approx(six_decks, rel=0.05)
    assert mean_and_variance(odds)[1] == approx(mean_and_variance(six_decks)[1], rel=0.01)


@pytest.fixture(scope="module")
def lesson_07():
    return run_cells("07", "def typical_cards", "def crossing", rules=blackjack.Rules())


@pytest.mark.parametrize("count", range(-8, 9, 2))
def test_a_typical_shoe_has_its_true_count(lesson_07, count):
    cards = lesson_07["typical_cards"](count)
    assert len(cards) == 52
    assert lesson07.true_count(cards, 6) == approx(count)


def test_the_indices_are_within_one_of_those_listed_with_farmers_analyzer(lesson_07):
    listed = {"Stand 16 v 10": 0, "Stand 15 v 10": 4, "Stand 12 v 3": 2, "Double 9 v 2": 1}
    assert lesson_07["indices"] == approx(listed, abs=1)
    assert lesson_07["published"] == listed


def test_a_straight_line_crosses_where_it_should(lesson_07):
    line = {count: 0.02 * (count - 0.5) for count in range(-4, 9, 2)}
    assert lesson_07["crossing"](line) == approx(0.5)


def ruin_by_linear_equations(win, bankroll, ceiling=1_200):
    """One equation for each bankroll from 1 to the ceiling, above which a player is safe."""
    steps = win * np.eye(ceiling, k=1) + (1 - win) * np.eye(ceiling, k=-3)
    ruined_at_once = (1 - win) * (np.arange(1, ceiling + 1) <= 3)
    return np.linalg.solve(np.eye(ceiling) - steps, ruined_at_once)[bankroll - 1]


@pytest.mark.parametrize(
    ("win", "win_rate", "times_the_formula"), [(0.755, 0.02, 1), (0.8, 0.2, 6)]
)
def test_the_formula_for_ruin_needs_a_tiny_win_rate(win, win_rate, times_the_formula):
    exact_ruin = run_cells("07", "def exact_ruin")["exact_ruin"]
    for bankroll in (1, 7, 120):
        assert exact_ruin(win, bankroll) == approx(ruin_by_linear_equations(win, bankroll), 1e-4)
    _, variance = mean_and_variance({1: win, -3: 1 - win})
    formula = math.exp(-2 * win_rate * 120 / variance)
    assert exact_ruin(win, 120) / formula == approx(times_the_formula, rel=0.02)


def kellys_cell(odds):
    mean, variance = mean_and_variance(odds)
    run = SimpleNamespace(std_dev=math.sqrt(variance))
    returns = {4: SimpleNamespace(mean=mean)}
    return run_cells("07", "def growth", good_odds=odds, run=run, returns=returns)


def test_kellys_share_of_a_biased_coin_is_the_bias():
    assert kellys_cell({1: 0.51, -1: 0.49})["kelly"] == approx(0.51 - 0.49)


def test_kellys_share_of_quasar():
    growth = kellys_cell({1: 0.51, -1: 0.49})["growth"]
    payouts = quasar.payout_odds(quasar.solve(quasar.Game()))
    odds = {payout / 200 - 1: chance for payout, chance in payouts.items()}
    best = max(range(1000), key=lambda step: growth(odds, step / 1000)) / 1000
    assert best == approx(0.40355, abs=0.0005)  # from a direct sum, made apart from this code


def test_twice_kellys_share_gains_nothing_at_blackjack():
    six_decks = farmers_odds()
    run = SimpleNamespace(mean=mean_and_variance(six_decks)[0])
    returns = {4: SimpleNamespace(mean=0.0185)}
    odds = run_cells("07", "turned =", all_odds=six_decks, run=run, returns=returns)["good_odds"]
    assert mean_and_variance(odds)[0] == approx(0.0185)
    names = kellys_cell(odds)
    growth, kelly = names["growth"], names["kelly"]
    assert kelly == approx(0.0185 / 1.14654**2, abs=0.0005)
    assert abs(growth(odds, 2 * kelly)) < 0.05 * growth(odds, kelly)


def test_a_dealer_whose_ace_is_always_1_busts_too_often():
    names = run_cells("04", "table = {17", "def cached_bust")
    hands = Counter({0: 1.0})  # a crowd of dealers, moved forward
    for total in range(17):
        for card in names["CARDS"]:
            hands[total + card] += hands[total] / 13
    busts = sum(share for total, share in hands.items() if total > 21)
    assert names["cached_bust"](0) == approx(busts)
    assert busts > 0.31


# Each of these passes Exercise 2, and rounds differently. So each learner plays different games.
UPDATES = {
    "step": lambda tries, mean, new: (tries + 1, mean + (new - mean) / (tries + 1)),
    "weights": lambda tries, mean, new: (tries + 1, mean * tries / (tries + 1) + new / (tries + 1)),
}


@pytest.mark.parametrize("update", UPDATES.values(), ids=UPDATES)
def test_lesson_08_is_true_with_a_students_own_update(update, monkeypatch):
    drawn = []  # the lines of each graph
    monkeypatch.setattr(plots, "lines", lambda lines, *labels: drawn.append(lines))
    learner = "def quasar_step", "def play(", "def new_table", "def plot_learners"
    trials = "greedy =", "def begin_anywhere", "explorer =", "patient ="
    given = {"updater": update, "improver": lesson08.improve, "machine": quasar.Game()}
    names = run_cells("08", *learner, *trials, **given)

    greedy, exploring, longer = drawn
    for seed in ("seed 1", "seed 2", "seed 3", "seed 4"):
        [profit] = set(greedy[seed].values())
        assert profit < 0
        assert exploring[seed][20_000] > 34
    assert names["greedy"][13]["4-7"] == (1, 0)
    assert min(tries for tries, _ in names["explorer"][13].values()) > 200
    assert names["explorer"][13]["4-7"][1] == approx(287.5, abs=5)
    profits = list(longer["seed 3"].values())
    assert min(profits[10:]) > min(profits[:10])


def carrying_the_profit_over(odds, goal, rounds, games, seed):
    rng = Random(seed)
    money = 0
    nights = []
    while len(nights) < games:
        for _ in range(rounds):
            money += rng.choices(list(odds), weights=list(odds.values()))[0]
            if money >= goal:
                break
        nights.append(money)
    return np.mean(nights), 1.96 * np.std(nights) / games**0.5


def ignoring_the_chances(odds, goal, rounds, games, seed):
    rng = Random(seed)
    nights = np.zeros(games)
    for night in range(games):
        for _ in range(rounds):
            if nights[night] < goal:
                nights[night] += rng.choice(list(odds))
    return nights.mean(), 1.96 * nights.std() / games**0.5


def putting_each_card_back(decks, dealt, level, games, seed):
    rng = Random(seed)
    shoe = list(lesson07.DECK_VALUES) * decks
    deals = [[rng.choice(shoe) for _ in range(dealt)] for _ in range(games)]
    high = [lesson07.true_count(seen, decks) >= level for seen in deals]
    return np.mean(high), 1.96 * np.std(high) / games**0.5


@pytest.mark.parametrize(
    ("task", "work", "verdict"),
    [
        (lesson06.exercise[6], carrying_the_profit_over, "Start each night from 0"),
        (lesson06.exercise[6], ignoring_the_chances, "equally likely"),
        (lesson07.exercise[5], putting_each_card_back, "puts each card back"),
    ],
)
def test_a_simulations_mistake_is_named_in_a_students_own_spelling(task, work, verdict):
    assert verdict in repr(task.check(work))


@pytest.mark.parametrize(
    ("panel", "touches", "shown"),
    [
        (PayTable, [("Blackjack pays", 2)], ["+1.860%", "changed 0"]),
        (PayTable, [("Ties lose",)], ["−9.228%", "−9.721%", "changed 33"]),
        (PayTable, [("Two busts push",)], ["+4.567%"]),
        (HandCalculator, [("Your cards", "7 5")], ["Stand beats hit"]),
        (HandCalculator, [("Your cards", "4 5 7"), ("Upcard", 10)], ["Stand beats hit"]),
        (Players, [("Hands", 100), ("Blackjack pays", 1.2)], ["43.8%"]),
        (Martingale, [], ["bets: 48.2% ahead", "Martingale: 79.0% ahead"]),
        (Martingale, [("Hands", 300)], ["Martingale: 64.6% ahead"]),
        (Martingale, [("Hands", 300), ("Table limit", 1024)], ["88.3% ahead", "−13,175"]),
        (Removal, [("10s out", 9)], ["−2.95%"]),
        (Removal, [("10s out", 16)], ["+1.84%"]),
    ],
)
def test_the_panels_show_what_the_blackjack_lessons_say(panel, touches, shown):
    opened = panel()
    for touch in touches:
        opened.touch(*touch)
    assert [words for words in shown if words not in repr(opened.still())] == []

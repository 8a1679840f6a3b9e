"""Lessons 01, 03 and 05: their own code against independent answers, and their checks' verdicts."""

import math
from functools import cache
from itertools import product
from random import Random
from statistics import fmean, stdev

import pytest
from course import TASKS
from lesson_code import run_cells
from pytest import approx

from quasar_lib import blackjack, quasar
from quasar_lib.cards import total

CARDS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)


@pytest.mark.parametrize("prize", range(0, 2001, 250))
def test_no_prize_on_20_makes_16_better_than_13(prize):
    payouts = {15: 50, 16: 100, 17: 200, 18: 250, 19: 300, 20: prize}
    value = quasar.solve(quasar.Game(payouts)).value
    assert value[13] > value[16]


def test_two_serves_by_listing_every_point():
    hard = ["won"] * 5 + ["lost"] + ["fault"] * 4
    gentle = ["won"] * 6 + ["lost"] * 3 + ["fault"]

    def chance(first, second):
        return fmean(a == "won" or (a, b) == ("fault", "won") for a, b in product(first, second))

    plans = list(product([hard, gentle], repeat=2))
    assert max(plans, key=lambda plan: chance(*plan)) == (hard, gentle)
    figures = {"one serve left": chance(["fault"], gentle), "two serves left": chance(hard, gentle)}
    assert TASKS["01.serves"].check(figures).passed


def test_a_right_simulation_of_birthdays_has_over_four_standard_errors_to_spare():
    task = TASKS["03.birthday"]
    exact = 1 - math.perm(365, 30) / 365**30
    error = math.sqrt(exact * (1 - exact) / 10_000)
    for chance in (exact - 4.5 * error, exact + 4.5 * error):
        margin = 1.96 * math.sqrt(chance * (1 - chance) / 10_000)
        assert task.check({"chance": chance, "margin": margin}).passed


def test_the_late_bus_by_trying_every_minute_to_give_up():
    buses = [bus for bus in [5] * 5 + [10] * 3 + [40] * 2 if bus > 5]
    arrivals = [
        fmean(bus + 12 if bus <= limit else limit + 30 for bus in buses) for limit in range(5, 41)
    ]
    figures = {"chance of 8:10": buses.count(10) / 5, "minutes from 8:05": min(arrivals) - 5}
    assert TASKS["05.bus"].check(figures).passed


@pytest.fixture(scope="module")
def lesson_05():
    required = "def add_card", "def ends_on", "cache(ends_on)", "def dealer_odds", "def result"
    required += "def play_on", "chart = blackjack.solve(rules)"
    further = "def split", "def best_code", "def round_value"
    charlie = "def charlie_hit", "def charlie_deal", "def charlie_return"
    return run_cells("05", *required, *further, *charlie)


def test_how_the_dealer_ends(lesson_05):
    odds = [lesson_05["ends_on"](final, 0, False) for final in range(17, 23)]
    assert odds == approx([0.145126, 0.139497, 0.133464, 0.180252, 0.120068, 0.281593], abs=5e-7)


# From a plain recursion, written apart from the lesson. No hand can hold 22 cards.
@pytest.mark.parametrize(
    ("cards", "percent"), [(5, 1.024615), (6, -0.408151), (7, -0.558402), (22, -0.570388)]
)
def test_the_return_with_a_charlie(lesson_05, cards, percent):
    assert 100 * lesson_05["charlie_return"](cards, 1) == approx(percent, abs=5e-7)


def test_what_the_charlies_sliders_are_said_to_show(lesson_05):
    def hits_on_18(pays):
        hit, stand = lesson_05["charlie_hit"], lesson_05["stand"]
        return [up for up in range(1, 11) if hit(18, False, up, 1, pays) > stand(18, up)]

    assert lesson_05["charlie_return"](6, 2) == approx(-0.0009, abs=5e-5)
    assert lesson_05["charlie_return"](6, 2.5) > 0
    assert [hits_on_18(2.5), hits_on_18(3)] == [[], [1, 9, 10]]


def charlies_gain_from_a_shoe(decks):
    """For five cards, and none after a split. The library values each hand without the rule."""
    analysis = blackjack.solve(blackjack.Rules(decks=decks, max_hands=2))
    values = cache(lambda hand, up: analysis.values(list(hand), upcard=up))

    def chance(card, seen):
        return (4 * decks * CARDS.count(card) - seen.count(card)) / (52 * decks - len(seen))

    def no_blackjack(seen, up):
        return 1 - chance(11 - up, seen) if up in (1, 10) else 1

    @cache
    def value(hand, up):
        if total(hand) > 21:
            return -1
        if len(hand) == 5:
            return 1
        seen, hit = (*hand, up), 0
        for card in range(1, 11):
            given_peek = no_blackjack((*seen, card), up) / no_blackjack(seen, up)
            hit += chance(card, seen) * given_peek * value(tuple(sorted((*hand, card))), up)
        return max(hit, values(hand, up)["stand"])

    gain = 0
    for a, b, up in product(range(1, 11), repeat=3):
        if total([a, b]) != 21:
            dealt = chance(a, ()) * chance(b, (a,)) * chance(up, (a, b))
            better = value((a, b), up) - max(values((a, b), up).values())
            gain += dealt * no_blackjack((a, b, up), up) * max(better, 0)
    return gain


def test_a_shoe_and_no_charlie_after_a_split_explain_a_little_over_half(lesson_05):
    ours, published = lesson_05["gains"][5], lesson_05["published"][5]
    assert 0.5 < (ours - charlies_gain_from_a_shoe(8)) / (ours - published) < 0.65


def returns_a_sum_early(score, rolls, value):  # noqa: RET503
    worth = 0
    for roll in rolls:
        worth += value.get(score + roll, 0)
        return worth / len(rolls)


def returns_a_mean_early(score, rolls, value):  # noqa: RET503
    landings = []
    for roll in rolls:
        landings.append(value.get(score + roll, 0))
        return fmean(landings)


def moves_the_score(score, rolls, value):
    worth = 0
    for roll in rolls:
        score += roll
        if score in value:
            worth += value[score] / len(rolls)
    return worth


def moves_a_copy_of_the_score(score, rolls, value):
    return fmean(value.get(score + sum(rolls[: n + 1]), 0) for n in range(len(rolls)))


def stands_or_hits(held, standing):
    if held > 21:
        return -1
    return max(standing[held], fmean(stands_or_hits(held + card, standing) for card in CARDS))


def table_of_the_better(held, standing):
    best = {}
    for new in range(21, held - 1, -1):
        best[new] = max(standing[new], sum(best.get(new + card, -1) for card in CARDS) / 13)
    return best[held]


def stops_at_the_ace(held, standing):  # noqa: RET503
    worth = []
    for card in CARDS:
        new = held + card
        worth.append(-1 if new > 21 else max(standing[new], stops_at_the_ace(new, standing)))
        return fmean(worth)


def asks_about_two_busts_too_late(one, two):
    if one > 21:
        return 2
    if one > 21 and two > 21:
        return 0
    return 1 if two > 21 or one > two else 0 if one == two else 2


def side_bet(busts_from=22, keeps_hand=False, draw=lambda rng: rng.choice(CARDS)):
    def bust_bet(prize, games, seed):
        rng, hand, profits = Random(seed), [], []
        for _ in range(games):
            hand = hand if keeps_hand else []
            while total(hand) < 17:
                hand.append(draw(rng))
            profits.append(prize * len(hand) if total(hand) >= busts_from else -1)
        return fmean(profits), 1.96 * stdev(profits) / math.sqrt(games)

    return bust_bet


def drawn_another_way(rng):
    return CARDS[int(13 * rng.random())]


@pytest.mark.parametrize(
    ("name", "work", "words"),
    [
        ("01.1", returns_a_sum_early, "inside the loop"),
        ("01.1", returns_a_mean_early, "inside the loop"),
        ("01.1", moves_the_score, "score += roll"),
        ("01.1", moves_a_copy_of_the_score, "score += roll"),
        ("01.2", lambda payouts, dice, target: {target: payouts.get(target, 0)}, "inside the loop"),
        ("01.serves", {"one serve left": 0.6, "two serves left": 0.66}, "gently both times"),
        ("01.serves", {"one serve left": 60, "two serves left": 74}, "percentage"),
        ("03.3", asks_about_two_busts_too_late, "still there"),
        ("03.5", side_bet(busts_from=21), "A bust is over 21"),
        ("03.5", side_bet(keeps_hand=True), "empty hand"),
        ("03.5", side_bet(keeps_hand=True, draw=drawn_another_way), "empty hand"),
        ("03.birthday", {"chance": 0.71, "margin": 0.0046}, "one standard error"),
        ("03.birthday", {"chance": 0.076, "margin": 0.0052}, "one child's birthday"),
        ("05.3", stands_or_hits, "better of standing and hitting"),
        ("05.3", table_of_the_better, "better of standing and hitting"),
        ("05.3", stops_at_the_ace, "inside the loop"),
        ("05.bus", {"chance of 8:10": 0.3, "minutes from 8:05": ...}, "chances at 8:00"),
        ("05.bus", {"chance of 8:10": 0.6, "minutes from 8:05": 29}, "choose again"),
    ],
)
def test_a_mistake_is_named(name, work, words):
    feedback = TASKS[name].check(work)
    assert feedback.kind == "failed" and words in feedback.message


def test_a_dealer_who_stands_on_17_is_not_told_otherwise():
    feedback = TASKS["03.5"].check(side_bet(busts_from=21, draw=drawn_another_way))
    assert feedback.kind == "failed" and "takes a card on 17" not in feedback.message

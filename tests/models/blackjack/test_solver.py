"""Exact blackjack: known faults, properties, and a brute-force count on tiny shoes."""

import copy
import math
import pickle
import random
import tracemalloc
from dataclasses import fields, replace
from itertools import combinations_with_replacement, permutations

import brute_force
import numpy as np
import pytest
from brute_force import leaving, random_pays
from pytest import approx

from quasar_lib import blackjack, cards
from quasar_lib.blackjack import COPY_THE_DEALER, NEVER_BUST, Action, Chart, Rules
from quasar_lib.blackjack.chart import ROWS, UPCARDS
from quasar_lib.blackjack.exact import charting, endings, solver
from quasar_lib.blackjack.rules import ABOUT

INFINITE = Rules(decks=math.inf)
CARDS = range(1, 11)


def random_rules(rng, **fixed):
    names = [name for name, rule in ABOUT.items() if type(rule.default) is bool and not rule.pay]
    flags = {name: rng.random() < 0.5 for name in names}
    others = {
        "decks": rng.choice([1, 2, 6, math.inf]),
        "double_on": rng.choice(["any", "any", "9-11", "10-11"]),
        "max_hands": rng.randint(1, 4),
        "blackjack_pays": rng.choice([1, 1.2, 1.5, 2]),
    }
    return Rules(**flags | others | fixed)


def random_chart(rng):
    plain = ["S", "S", "H", "H", "Dh", "Ds", "Rh", "Rs"]
    return Chart.of(lambda row, up: rng.choice(plain + ["P", "P", "Rp"] * 3 * ("pair" in row)))


# Totals


@pytest.mark.parametrize(
    "hand, total, soft",
    [
        ([1, 1, 1, 6], 19, True),
        ([5, "A", "a", 5], 12, False),
        (["A", "k", "A"], 12, False),
        (["7", "Q♥", "j"], 27, False),
        ([], 0, False),
    ],
)
def test_totals_in_any_order(hand, total, soft):
    for order in permutations(hand):
        assert (blackjack.total(order), blackjack.is_soft(order)) == (total, soft)


def test_a_total_is_the_best_way_to_count_the_aces():
    for size in range(1, 6):
        for hand in combinations_with_replacement(CARDS, size):
            ways = [sum(hand) + 10 * elevens for elevens in range(hand.count(1) + 1)]
            assert blackjack.total(hand) == max((w for w in ways if w <= 21), default=ways[0])


# Known answers


def test_infinite_deck_facts():
    assert blackjack.solve(INFINITE).values([10, 10], 2)["stand"] == approx(0.6400, abs=5e-5)
    ace = blackjack.dealer_odds(INFINITE, "A")
    assert ace["bust"] == approx(0.1153, abs=5e-5)
    assert ace["bust"] / (1 - ace["blackjack"]) == approx(0.1665, abs=5e-5)
    even_money = replace(INFINITE, blackjack_pays=1)
    assert blackjack.evaluate(COPY_THE_DEALER, even_money) == approx(-0.079295, abs=5e-7)
    assert blackjack.evaluate(COPY_THE_DEALER, INFINITE) == approx(-0.056746, abs=5e-7)
    assert blackjack.evaluate(NEVER_BUST, INFINITE) == approx(-0.060793, abs=5e-7)


def test_a_blackjack_beats_three_sevens_and_pushes_a_blackjack():
    rules = Rules(decks=8, max_hands=1, peek=False)
    sevens = blackjack.solve(rules, leaving({1: 1, 10: 1, 7: 8}))
    assert sevens.values(["A", "K"], 7)["stand"] == 1.5
    tens = blackjack.solve(rules, leaving({1: 2, 10: 8}))
    assert tens.values(["A", "K"], "A")["stand"] == 0


def test_a_split_ace_and_a_king_is_an_ordinary_21():
    analysis = blackjack.solve(Rules(decks=8), leaving({1: 2, 10: 14}))
    assert analysis.values([1, 1], 10)["split"] == approx(2)  # two wins at 1:1


def test_the_dealer_draws_to_soft_17_only_when_the_rule_says_so():
    removed = leaving({6: 1, 1: 14})
    assert blackjack.dealer_odds(Rules(decks=8), 6, removed)[17] == approx(1)
    assert blackjack.dealer_odds(Rules(decks=8, hit_soft_17=True), 6, removed)[18] == approx(1)


def test_aces_that_cannot_be_split_have_an_action():
    analysis = blackjack.solve(Rules(max_hands=1))
    assert set(analysis.values([1, 1], 6)) == {"stand", "hit", "double"}
    assert analysis.chart.code("pair A", 10) == analysis.chart.code("soft 12", 10) == "H"
    assert not analysis.chart.PAIR[1:, 1:].any()


def test_three_cards_can_only_stand_or_hit():
    analysis = blackjack.solve(Rules(surrender=True))
    values = analysis.values([1, 2, 5], 4)
    assert analysis.chart.code("soft 18", 4) == "Ds"
    assert list(values) == ["stand", "hit"] and values["stand"] > values["hit"]


def test_the_cards_matter_beyond_the_total():
    analysis = blackjack.solve(Rules())
    ten_two, seven_five = analysis.values([10, 2], 4), analysis.values([7, 5], 4)
    assert ten_two["hit"] > ten_two["stand"] and seven_five["hit"] < seven_five["stand"]


def test_without_a_peek_a_blackjack_takes_a_surrendered_bet_whole():
    values = blackjack.solve(replace(INFINITE, peek=False, surrender=True)).values([10, 6], "A")
    assert values["surrender"] == approx(-4 / 13 - 0.5 * 9 / 13)


def test_surrendering_everything():
    chart, natural = Chart.of(lambda row, up: "Rh"), 2 * 4 / 13**2
    expected = natural * (1 - natural) * 1.5 - (1 - natural) * (natural + (1 - natural) / 2)
    for peek in (True, False):
        rules = replace(INFINITE, surrender=True, peek=peek)
        assert blackjack.evaluate(chart, rules) == approx(expected, abs=1e-12)


def test_hitting_everything_wins_only_with_a_blackjack():
    natural = 2 * 4 / 13**2
    expected = natural * (1 - natural) * 1.5 - (1 - natural)
    assert blackjack.evaluate(Chart.of(lambda row, up: "H"), INFINITE) == approx(expected)


def test_a_split_may_stop_at_one():
    def split(pair, up, **rules):
        return blackjack.solve(Rules(**rules)).values([pair, pair], up)["split"]

    assert split(10, 6) == approx(0.567, abs=5e-4) and split(10, 6) == split(10, 6, max_hands=2)
    assert split(8, 6) > split(8, 6, max_hands=3) > split(8, 6, max_hands=2)


# Charts


def test_an_odd_pay_table_changes_cells_that_usually_never_change():
    generous = blackjack.solve(Rules(both_bust_pays=6, peek=False)).chart
    assert {generous.code(f"hard {total}", 6) for total in range(16, 21)} == {"Dh"}
    assert generous.code("hard 21", 6) == "H"
    assert blackjack.solve(Rules(tie_pays=-1)).chart.code("hard 17", "A") == "H"
    assert blackjack.solve(Rules(win_pays=3)).chart.code("hard 4", 6) == "Dh"


def test_a_chart_does_not_split_where_only_one_split_is_right():
    rules, removed = Rules(decks=1), [2, 3, 4, 5, 6]
    analysis = blackjack.solve(rules, removed)
    tempting = 0
    for up in CARDS:
        values, stands = analysis.values([10, 10], up), analysis.chart.code("pair 10", up) == "S"
        tempting += stands and values["split"] > values["stand"]
        other = analysis.chart.with_code("pair 10", up, "P" if stands else "S")
        assert blackjack.evaluate(other, rules, removed) < blackjack.edge(rules, removed)
    assert tempting


def test_a_chart_knows_its_table_but_is_compared_without_it():
    rules = Rules(tie_pays=-1)
    chart = blackjack.solve(rules).chart
    assert chart.rules == chart.with_code("hard 9", 2, "S").rules == rules
    assert blackjack.best_chart(rules, doubling=False).rules == rules
    moved = chart.at(INFINITE)
    assert (moved.rules, moved, hash(moved), repr(moved)) == (
        INFINITE,
        chart,
        hash(chart),
        repr(chart),
    )
    with pytest.raises(TypeError, match="rules must be"):
        chart.at("European")


@pytest.mark.parametrize(
    "copied", [lambda x: x, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_shared_results_cannot_be_edited(copied):
    chart = copied(blackjack.solve(INFINITE)).chart
    run = copied(blackjack.simulate(chart, INFINITE, 10, seed=1, players=2))
    arrays = chart.plays, chart.HARD, chart.SOFT, chart.PAIR, run.bankrolls, run.squares
    for array in (*arrays, copied(chart).plays, run.tally.sums):
        with pytest.raises(ValueError, match="read-only"):
            array[:] = 0
    for table in (run.outcomes, copied(blackjack.TABLES), copied(blackjack.PAY_TABLES)["Standard"]):
        with pytest.raises(TypeError, match="frozen"):
            table.clear()


def test_the_three_arrays_agree_with_the_codes():
    chart = blackjack.solve(Rules(hit_soft_17=True, surrender=True)).chart
    number = {"S": 0, "Rs": 0, "H": 1, "Rh": 1, "Dh": 2, "Ds": 2}
    for up in CARDS:
        for total in range(4, 22):
            assert chart.hard(total, up) == chart.HARD[total, up]
            assert chart.hard(total, up) == number[chart.code(f"hard {total}", up)]
        for total in range(12, 22):
            assert chart.soft(total, up) == chart.SOFT[total, up]
            assert chart.soft(total, up) == number[chart.code(f"soft {total}", up)]
        for row in ROWS[-10:]:
            assert chart.pair(row.split()[1], up) == (chart.code(row, up) in ("P", "Rp"))
    assert chart.hard(16, 10) is Action.HIT and chart.code("pair 8", "A") == "Rp"


def test_editing_a_chart_makes_a_copy():
    cell = NEVER_BUST.with_code("hard 16", "k", "H")
    assert [cell.code("hard 16", up) for up in (9, 10)] == ["S", "H"]
    assert cell != NEVER_BUST and cell.with_code("hard 16", None, "S") == NEVER_BUST
    with pytest.raises(ValueError, match="hard 16"):
        NEVER_BUST.with_code("hard 16", 10, "P")


def test_a_cell_averages_its_two_card_hands():
    analysis = blackjack.solve(Rules(decks=1))
    ten_six, nine_seven = analysis.values([10, 6], 7), analysis.values([9, 7], 7)
    expected = {a: (64 * ten_six[a] + 12 * nine_seven[a]) / 76 for a in ten_six}
    assert analysis.row_values("hard 16", 7) == approx(expected)
    assert analysis.row_values("pair 8", "A") == approx(analysis.values([8, 8], "A"))
    assert analysis.row_values("hard 21", 7) == {}


def test_best_play_without_doubling_or_splitting():
    chart = blackjack.best_chart(Rules(), doubling=False, splitting=False)
    assert {code for line in chart.cells for code in line} == {"S", "H"}
    assert blackjack.best_chart(Rules()) == blackjack.solve(Rules()).chart
    # With no doubles or splits, an infinite deck's best play depends on the total alone.
    plain = blackjack.best_chart(INFINITE, doubling=False, splitting=False)
    analysis = blackjack.solve(INFINITE)
    for total in range(12, 21):
        for up in CARDS:
            values = analysis.values([10, total - 10], up)
            assert plain.hard(total, up) == (values["hit"] > values["stand"])


# Properties


@pytest.mark.parametrize("seed", range(8))
def test_options_never_hurt_and_no_chart_beats_best_play(seed):
    rng = random.Random(seed)
    rules = random_rules(rng, **random_pays(rng) if seed % 2 else {})
    best = blackjack.solve(rules)
    for option in (
        {"double_on": "any"},
        {"double_after_split": True},
        {"max_hands": 4},
        {"resplit_aces": True},
        {"hit_split_aces": True},
        {"surrender": True},
        {"peek": True},
    ):
        more = blackjack.solve(replace(rules, **option))
        assert more.expected_return >= best.expected_return - 1e-12, option
    for chart in (best.chart, COPY_THE_DEALER, NEVER_BUST, random_chart(rng)):
        assert blackjack.evaluate(chart, rules) <= best.expected_return + 1e-12


@pytest.mark.parametrize("seed", range(60))
def test_with_an_infinite_deck_the_chart_is_best_play(seed):
    rng = random.Random(seed)
    rules = random_rules(
        rng, decks=math.inf, surrender=False, **random_pays(rng) if seed > 3 else {}
    )
    assert blackjack.edge(rules) == approx(blackjack.solve(rules).expected_return, abs=1e-12)


def test_many_decks_approach_the_infinite_deck():
    limit = blackjack.solve(INFINITE).expected_return
    gaps = [blackjack.solve(Rules(decks=n)).expected_return - limit for n in (1, 6, 100, 1000)]
    assert gaps == sorted(gaps, reverse=True) and 0 < gaps[-1] < 1e-5
    assert gaps[2] / gaps[3] == approx(10, rel=0.01)  # the gap shrinks as 1 / decks


def test_removing_cards_is_the_same_as_a_smaller_shoe():
    one, cut_down = blackjack.solve(Rules(decks=1)), [*CARDS, 10, 10, 10] * 4
    two = blackjack.solve(Rules(decks=2), cut_down)
    assert (two.expected_return, two.chart) == (one.expected_return, one.chart)
    assert blackjack.edge(INFINITE, [5] * 100) == blackjack.edge(INFINITE)


@pytest.mark.parametrize("seed", range(20))
def test_a_depleted_shoe_gives_numbers_or_a_clear_error(seed):
    rng = random.Random(seed)
    ranks = rng.sample(CARDS, 1 + seed % 10)
    kept = {card: rng.randint(1, 32 if seed < 10 else 6) for card in ranks}
    rules, removed = random_rules(rng, decks=8), leaving(kept)
    try:
        analysis = blackjack.solve(rules, removed)
    except ValueError as error:
        assert "too small" in str(error)
        assert sum(card * count for card, count in kept.items()) < 4 * 31 + 20
        return
    assert -1 <= analysis.expected_return <= 8
    assert len(analysis.chart.cells) == len(ROWS)
    for up in ranks:
        odds = blackjack.dealer_odds(rules, up, removed)
        assert sum(odds.values()) == approx(1) and min(odds.values()) >= 0
        for hand in combinations_with_replacement(ranks, 2):
            try:
                values = analysis.values(hand, up)
            except ValueError as error:
                assert "the shoe holds" in str(error) or "sure to have" in str(error)
            else:
                assert all(abs(value) <= 8 + 1e-9 for value in values.values())


@pytest.mark.parametrize("kept", [{}, {10: 3}, {1: 30}, {2: 4, 3: 4, 10: 1}, {8: 4, 10: 4}])
def test_a_shoe_that_could_run_out_is_refused(kept):
    with pytest.raises(ValueError, match="too small"):
        blackjack.solve(Rules(decks=8), leaving(kept))


def test_a_hand_that_cannot_be_dealt_is_refused():
    analysis = blackjack.solve(Rules(decks=1), [5] * 4)
    for hand, up, message in [
        ([5, 6], 10, "card 5"),
        ([10, 6], 5, "card 5"),
        ([2, 2, 2, 2], 2, "takes 5 of the card 2"),
        ([10, 10, 2], 6, "bust"),
        ([10], 6, "two cards"),
    ]:
        with pytest.raises(ValueError, match=message):
            analysis.values(hand, up)
    tens = blackjack.solve(Rules(decks=8), leaving({1: 1, 10: 14}))
    with pytest.raises(ValueError, match="sure to have a blackjack"):
        tens.values([10, 10], "A")


def cells_that_can_be_dealt(kept):
    """By trying every hand: two cards for most rows, and up to five for the rows of 20 and 21."""
    cells = set()
    for size in range(2, 6):
        for hand in combinations_with_replacement(kept, size):
            if sum(hand) > 21:
                continue
            total, soft = blackjack.total(hand), blackjack.is_soft(hand)
            rows = [f"{'soft' if soft else 'hard'} {total}"]
            if size > 2 or hand[0] == hand[1]:
                rows = [row for row in rows if row in charting.STAND_INS]
            if size == 2 and hand[0] == hand[1]:
                rows.append(f"pair {cards.name(hand[0])}")
            for up in kept:
                if all([*hand, up].count(card) <= kept[card] for card in {*hand, up}):
                    cells.update((row, up) for row in rows)
    return cells


@pytest.mark.parametrize("short", [{}, {5: 0}, {10: 0}, {1: 1, 8: 2}, {2: 1, 6: 0, 9: 0}])
def test_the_cells_that_cannot_be_dealt_are_known(short):
    kept = {card: count for card, count in (dict.fromkeys(CARDS, 8) | short).items() if count}
    analysis = blackjack.solve(Rules(decks=8), leaving(kept))
    every = {(row, up) for row in ROWS for up in CARDS}
    assert analysis.undealt == every - cells_that_can_be_dealt(kept)
    usual = blackjack.solve(INFINITE).chart
    assert all(analysis.chart.code(*cell) == usual.code(*cell) for cell in analysis.undealt)


def test_a_solved_shoe_keeps_little_memory():
    blackjack.solve(Rules(decks=3))
    tracemalloc.start()
    kept = [blackjack.solve(Rules(decks=3), [card]) for card in (2, 3)]
    endings.families.cache_clear()
    endings._dealer_odds.cache_clear()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert size / len(kept) < 1.5e6


# Brute force

TINY = [  # (the shoe, max_hands)
    (dict.fromkeys(CARDS, 1), 4),
    ({1: 2, 2: 2, 3: 1, 5: 2, 6: 1, 10: 3}, 1),
    ({1: 2, 5: 2, 6: 2, 9: 2, 10: 5}, 2),
    ({1: 3, 4: 3, 7: 3, 10: 8}, 3),
    ({1: 5, 6: 2, 8: 4, 10: 10}, 4),
    ({1: 6, 9: 5, 10: 13}, 5),
    ({3: 6, 8: 2, 10: 18}, 6),
    ({1: 1, 8: 8, 10: 18}, 7),
    ({1: 9, 10: 26}, 8),
    ({7: 10, 10: 20}, 8),
]


@pytest.mark.parametrize("odd_pays", [False, True])
@pytest.mark.parametrize("peek", [True, False])
@pytest.mark.parametrize("number", range(len(TINY)))
def test_a_tiny_shoe_agrees_with_brute_force(number, peek, odd_pays):
    (kept, max_hands), rng = TINY[number], random.Random(2 * number + peek)
    rules = random_rules(rng, decks=8, max_hands=max_hands, peek=peek, resplit_aces=number != 3)
    if odd_pays:  # these can make long split hands, so the shoe needs a little more in it
        rules = replace(rules, **random_pays(rng))
        kept = kept | {10: kept[10] + max_hands // 2 * (kept[10] > 1)}
    shoe, removed = tuple(kept.get(card, 0) for card in CARDS), leaving(kept)

    analysis, count = blackjack.solve(rules, removed), brute_force.Count(rules, shoe)
    assert analysis.expected_return == approx(count.expected_return(), abs=1e-11)
    for size in (2, 3, 4):
        for hand in combinations_with_replacement(sorted(kept), size):
            for up in kept:
                if sum(hand) <= 21 and min(brute_force.less(shoe, [*hand, up])) >= 0:
                    expected = approx(count.values(hand, up), abs=1e-11)
                    assert analysis.values(hand, up) == expected, (hand, up)

    always_split = Chart.of(lambda row, up: "P" if "pair" in row else NEVER_BUST.code(row, up))
    for chart in (random_chart(rng), always_split):
        expected = brute_force.Count(rules, shoe, chart).expected_return()
        assert blackjack.evaluate(chart, rules, removed) == approx(expected, abs=1e-11)


@pytest.mark.parametrize("seed", range(30))
def test_the_smallest_shoe_that_is_accepted_never_runs_out(seed):
    rng = random.Random(seed)
    rules, chart = random_rules(rng, decks=8), random_chart(rng) if seed % 2 else None
    rules = replace(rules, **random_pays(rng)) if seed % 3 else rules
    kept = {card: rng.randint(1, 4) for card in rng.sample(range(1, 10), 2)}
    for tens in range(1, 20):
        kept[10] = tens
        try:
            if chart:
                found = blackjack.evaluate(chart, rules, leaving(kept))
            else:
                found = blackjack.solve(rules, leaving(kept)).expected_return
        except ValueError:
            continue
        count = brute_force.Count(rules, tuple(kept.get(card, 0) for card in CARDS), chart)
        assert found == approx(count.expected_return(), abs=1e-11)
        return
    pytest.fail("Even 19 tens were refused.")


def test_a_shoe_with_just_enough_cards_is_solved():
    analysis = blackjack.solve(Rules(decks=8), leaving({10: 10}))
    assert analysis.values([10, 10], 10) == approx(
        {"stand": 0, "hit": -1, "double": -2, "split": 0}
    )


# Comparisons


def test_each_difference_costs_what_that_one_cell_does():
    rules = Rules(surrender=True)
    basic = blackjack.solve(rules).chart
    edits = [("pair 10", 6, "P"), ("pair 10", 5, "P"), ("hard 16", 10, "S"), ("soft 18", 1, "Ds")]
    mine, costs = basic, {}
    for row, up, code in edits:
        mine = mine.with_code(row, up, code)
        alone = blackjack.evaluate(basic.with_code(row, up, code), rules)
        costs[row, up, code, basic.code(row, up)] = 100 * (blackjack.edge(rules) - alone)
    found = blackjack.differences(mine, rules)
    assert {(d.row, d.upcard, d.yours, d.basic): d.cost for d in found} == approx(costs)
    assert [d.cost for d in found] == approx(sorted(costs.values(), reverse=True))
    assert min(costs.values()) > 0 and blackjack.differences(basic, rules) == []


def test_differences_lists_every_cell_that_differs():
    basic = blackjack.solve(INFINITE).chart
    cells = {(r, u) for r in ROWS for u in UPCARDS if NEVER_BUST.code(r, u) != basic.code(r, u)}
    assert {(d.row, d.upcard) for d in blackjack.differences(NEVER_BUST, INFINITE)} == cells


@pytest.mark.parametrize(
    "rules, cell",
    [
        (blackjack.TABLES["Las Vegas six-deck"], ("hard 16", 10, "Rs")),
        (Rules(decks=2), ("soft 18", 1, "S")),
    ],
)
def test_a_cell_can_truly_beat_the_printed_chart(rules, cell):
    mine = blackjack.solve(rules).chart.with_code(*cell)
    (found,) = blackjack.differences(mine, rules)
    assert found.is_better and blackjack.evaluate(mine, rules) > blackjack.edge(rules)


def test_a_cell_that_changes_no_play_is_neither_better_nor_worse():
    mine = blackjack.solve(Rules()).chart.with_code("hard 16", 10, "Rh")  # with no surrender
    (found,) = blackjack.differences(mine, Rules())
    assert found.cost == 0 and not found.is_better


def test_the_waterfall_climbs_from_the_dealers_rule_to_basic_strategy():
    steps = list(blackjack.waterfall(INFINITE).values())
    assert len(steps) == 5 and np.all(np.diff(steps) > 0)
    assert [*steps[:2], steps[-1]] == approx([-0.079295, -0.056746, -0.0051173], abs=5e-7)
    last = list(blackjack.waterfall(Rules(surrender=True)).items())[-2:]
    assert dict(last) == approx({"split": -0.00405922417699, "surrender": -0.00333215559507})


def test_rule_costs():
    costs = blackjack.rule_costs(Rules())
    assert list(costs) == [rule.name for rule in fields(Rules)]
    for rule, (other, _) in costs.items():
        assert [name for name in costs if getattr(other, name) != getattr(Rules(), name)] == [rule]
    gains = {rule for rule, (_, change) in costs.items() if change > 0}
    assert gains == {"decks", "resplit_aces", "hit_split_aces", "surrender", "both_bust_pays"}
    assert costs["decks"][1] == approx(0.0014406567439 + 0.00405922417699)
    natural, dealers = 2 * 24 * 96 / (312 * 311), 2 * 23 * 95 / (310 * 309)
    assert costs["blackjack_pays"][1] == approx(-0.3 * natural * (1 - dealers))


def test_the_waterfall_starts_with_no_bonus_under_any_pay_table():
    # If two busts push, copying the dealer is the dealer's own game, but for the blackjacks.
    assert blackjack.waterfall(replace(INFINITE, both_bust_pays=0))["copy the dealer"] == approx(0)
    rules = replace(INFINITE, win_pays=1.5, tie_pays=-1)
    steps = list(blackjack.waterfall(rules).values())
    assert steps[0] == steps[1] < steps[2] < steps[3] < steps[4] == blackjack.edge(rules)


def test_the_engine_learns_from_the_pay_table_alone_that_a_22_matters(monkeypatch):
    """As when somebody adds a rule to `payout` and nowhere else."""
    pushing, plain = (Rules(math.inf, win_pays=1.07, dealer_22_pushes=on) for on in (True, False))
    shoe = blackjack.solve(pushing).shoe
    expected = endings.families(pushing, shoe)[0].stand
    monkeypatch.setattr(endings, "payouts", lambda _: blackjack.pay.payouts(pushing))
    assert endings.families.__wrapped__(plain, shoe)[0].stand == approx(expected)


def test_a_chart_learns_from_the_prices_alone_what_is_allowed(monkeypatch):
    """As when somebody adds a rule to `price` and nowhere else."""
    allowing = replace(INFINITE, surrender=True)
    chart, shoe = blackjack.solve(allowing).chart, blackjack.solve(allowing).shoe
    expected, price = blackjack.evaluate(chart, INFINITE), solver.price
    monkeypatch.setattr(solver, "price", lambda _, *rest: price(INFINITE, *rest))
    assert solver.returns_by_upcard.__wrapped__(chart, allowing, shoe).sum() == approx(expected)

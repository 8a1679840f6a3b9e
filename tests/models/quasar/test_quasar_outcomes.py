"""Quasar's exact distributions, against closed formulas and against simulation."""

import math
from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy import sparse, stats
from scipy.sparse.linalg import splu

from quasar_lib import quasar
from quasar_lib._support import long_sums
from quasar_lib.quasar import Game, equations, ruin

BEST = quasar.solve(Game())


def coin(wins, losses, stake=1):
    """A game that wins or loses its stake, with those odds."""
    return quasar.solve(Game({1: 2 * stake}, {"toss": [1] * wins + [2] * losses}, 1, stake, [0]))


def test_the_payout_distribution():
    odds = quasar.payout_odds(BEST)
    mean = sum(pay * chance for pay, chance in odds.items())
    spread = math.sqrt(sum((pay - mean) ** 2 * chance for pay, chance in odds.items()))
    assert sum(odds.values()) == approx(1) and odds[0] == approx(0.172055, abs=5e-7)
    assert mean == approx(239.766639, abs=5e-7) and spread == approx(127.413, abs=5e-4)


def test_simulated_payouts_follow_the_distribution():
    game = Game(moves={"loaded": [1, 1, 1, 6], "big": [5, 9]}, starts=[0, 0, 7])
    strategy = quasar.evaluate(game, lambda s: "stay" if s > 14 else ["loaded", "big"][s % 2])
    odds, run = quasar.payout_odds(strategy), quasar.simulate(strategy, 100_000, seed=1)
    assert odds.keys() == run.payouts.keys()
    for pay, p in odds.items():
        assert run.payouts[pay] / run.games == approx(p, abs=4 * math.sqrt(p * (1 - p) / run.games))


def test_the_fair_fee_leaves_no_profit():
    assert quasar.solve(Game(fee=BEST.expected_payout)).expected_profit == 0


def test_a_marginal_cost_is_the_slope_of_the_return():
    costs = quasar.marginal_costs(BEST)
    assert list(costs) == list(range(15, 21))
    for score, pay in BEST.game.payouts.items():
        raised = quasar.solve(Game({**BEST.game.payouts, score: pay + 0.01}))
        assert costs[score] == approx((raised.expected_profit - BEST.expected_profit) / 0.01)


def test_a_player_who_adapts_takes_back_part_of_a_cut():
    cut = replace(Game(), payouts={**Game().payouts, 20: 100})
    stubborn = quasar.evaluate(cut, BEST.action).expected_profit
    assert stubborn == approx(BEST.expected_profit - 300 * quasar.marginal_costs(BEST)[20])
    assert quasar.solve(cut).expected_profit > stubborn + 1


@pytest.mark.parametrize("fee", [200, 250, 239.77])
@pytest.mark.parametrize("games", [1, 2, 4])
def test_profits_agree_with_listing_every_sequence(games, fee):
    strategy, listed = quasar.solve(Game(fee=fee)), Counter()
    for sequence in product(quasar.payout_odds(strategy).items(), repeat=games):
        pays, chances = zip(*sequence)
        listed[round(sum(pays) - games * fee, 6)] += math.prod(chances)
    profits, chances = quasar.profit_odds(strategy, games)
    assert {round(x, 6): p for x, p in zip(profits, chances) if p > 1e-12} == approx(dict(listed))
    behind = sum(chance for profit, chance in listed.items() if profit < 0)
    assert quasar.chance_behind(strategy, games) == approx(behind)


@pytest.mark.parametrize("stake", [1, 0.1])
@pytest.mark.parametrize("games", [1, 30, 1000])
def test_the_chance_of_being_behind_is_binomial_for_a_coin(games, stake):
    ways = sum(
        math.comb(games, won) * 9**won * 11 ** (games - won) for won in range(-(-games // 2))
    )
    assert quasar.chance_behind(coin(9, 11, stake), games) == approx(ways / 20**games)


@pytest.mark.parametrize(
    "games, chance",
    [(100, 1.14700e-3), (250, 8.07565e-7), (500, 6.37459e-12), (1000, 5.45008e-22), (100_000, 0)],
)
def test_a_tiny_chance_of_being_behind_keeps_its_digits(games, chance):
    assert quasar.chance_behind(BEST, games) == approx(chance, rel=1e-5, abs=0)


@pytest.mark.parametrize("wins, losses", [(11, 9), (1, 999), (99, 1)])
@pytest.mark.parametrize("games", [700, 100_000])
def test_every_total_of_a_coin_keeps_its_digits_in_both_tails(wins, losses, games):
    binomial = stats.binom(games, wins / (wins + losses))
    _, chances = quasar.profit_odds(coin(wins, losses), games)
    expected = np.exp(binomial.logpmf(np.arange(games + 1)))
    np.testing.assert_allclose(chances, expected, rtol=1e-7, atol=1e-300)
    shares = [1e-200, 1e-20, 0.3, 1 - 1e-15]
    for share, row in quasar.profit_percentiles(coin(wins, losses), [games], shares).items():
        won = (row[games] + games) / 2
        if share < 0.5:
            assert binomial.cdf(won - 1) < share <= binomial.cdf(won)
        else:
            assert binomial.sf(won) <= 1 - share < binomial.sf(won - 1)


def in_whole_numbers(faces, games):
    """{total: ways} for that many rolls of a die, with no rounding at all."""
    ways = {0: 1}
    for _ in range(games):
        before, ways = ways, Counter()
        for (total, so_far), (face, times) in product(before.items(), Counter(faces).items()):
            ways[total + face] += so_far * times
    return ways


@pytest.mark.parametrize(
    "payouts", [[0, 100, 101], [0] * 97 + [1, 2, 300], [-40, 3, 3, 3, 7], [0, 50, 121, 164, 164]]
)
def test_odd_machines_keep_their_gaps_and_their_smallest_chances(payouts):
    faces = range(1, len(payouts) + 1)
    game = Game(dict(zip(faces, payouts)), {"die": faces}, len(payouts), fee=0, starts=[0])
    strategy = quasar.evaluate(game, ["die"] + ["stay"] * len(payouts))
    ways = in_whole_numbers(payouts, 40)
    profits, chances = quasar.profit_odds(strategy, 40)
    expected = [ways[round(profit)] / len(payouts) ** 40 for profit in profits]
    np.testing.assert_allclose(chances, expected, rtol=1e-12)


@pytest.mark.parametrize("seed", range(8))
def test_the_short_cut_for_long_runs_agrees_with_direct_sums(seed):
    rng = np.random.default_rng(seed)
    gains = [0, 1, *rng.choice(range(2, 12), 3, replace=False).tolist()]
    odds = dict(zip(gains, rng.dirichlet([1] * 5)))
    one, direct = np.bincount(gains, list(odds.values())), np.ones(1)
    for _ in range(1500):
        direct = np.convolve(direct, one)
    np.testing.assert_allclose(long_sums.chances(odds, 1500), direct, rtol=1e-7, atol=1e-300)


@pytest.mark.parametrize(
    "odds",
    [
        {0: 0.5, 1: 0.499, 400: 0.001},
        {0: 1e-5, 300: 0.5, 301: 0.49999},
        {0: 0.2, 99: 0.5, 100: 0.3},
    ],
)
def test_the_short_cut_keeps_both_tails_of_a_lumpy_game(odds):
    one, direct = np.bincount(list(odds), list(odds.values())), np.ones(1)
    for _ in range(100):
        direct = np.convolve(direct, one)
    found = long_sums.chances(odds, 100)
    for way in (1, -1):
        tails = found[::way].cumsum(), direct[::way].cumsum()
        np.testing.assert_allclose(*tails, rtol=1e-7, atol=1e-290)


@pytest.mark.parametrize("fee, behind", [(399, 0), (400, 0), (401, 1)])
def test_a_game_with_one_result(fee, behind):
    assert quasar.chance_behind(quasar.solve(Game(fee=fee, starts=[20])), 50) == behind


@pytest.mark.parametrize("wins, losses", [(9, 10), (3, 2)])
@pytest.mark.parametrize("have, goal", [(1, 1), (10, 5), (3, 40)])
def test_a_quest_with_a_coin_is_the_gamblers_ruin(wins, losses, have, goal):
    ratio, drift = losses / wins, (wins - losses) / (wins + losses)
    chance = (1 - ratio**have) / (1 - ratio ** (have + goal))
    quest = quasar.quest(coin(wins, losses, stake=0.1), have / 10, goal / 10)
    assert (quest.chance, quest.games) == approx((chance, (chance * (have + goal) - have) / drift))


@pytest.mark.parametrize("work", [0, math.inf], ids=["equations", "following"])
def test_a_hopeless_quest_keeps_its_digits(work, monkeypatch):
    monkeypatch.setattr(ruin, "work_of_equations", lambda *_: work)
    quest = quasar.quest(coin(1, 9), bankroll=3, goal=197)
    assert quest.chance == approx((9**3 - 1) / (9**200 - 1), rel=1e-11, abs=0)
    # Those who win have played as if the coin's odds were the other way round.
    assert quest.games_if_won == approx((200 - 3 * (9**3 + 1) / (9**3 - 1)) / 0.8)


@pytest.mark.parametrize("seed", range(20))
def test_the_equations_agree_with_a_full_matrix(seed):
    rng = np.random.default_rng(seed)
    size, jumps = int(rng.integers(1, 12)), [1, *rng.choice(range(-12, 1), 2).tolist(), 2 + seed]
    odds = dict(zip(jumps, rng.dirichlet([1] * 4, size).T))
    total = sum(odds.values())
    odds = {jump: chances / total for jump, chances in odds.items()}
    moves = sum(chances[:, None] * np.eye(size, k=jump) for jump, chances in odds.items())
    reward = rng.random(size)
    expected = np.linalg.solve(np.eye(size) - moves, reward)
    assert equations.Equations(odds, size).solve(reward) == approx(expected)


def test_a_quest_with_a_fair_coin():
    quest = quasar.quest(coin(1, 1), bankroll=30, goal=70)
    assert vars(quest) == approx(
        {"chance": 0.3, "games": 30 * 70, "games_if_won": (100**2 - 30**2) / 3}
    )


@pytest.mark.parametrize("fee, bankroll", [(200, 200), (200, 430), (250, 1000)])
def test_a_quest_agrees_with_simulation(fee, bankroll):
    strategy = quasar.solve(Game(fee=fee))
    paths = quasar.bankrolls(strategy, players=2000, games=600, seed=1)
    over = (paths >= 1000) | (bankroll + paths < fee)
    assert over.any(axis=1).all()
    games = over.argmax(axis=1)
    won = paths[np.arange(len(paths)), games] >= 1000
    quest = quasar.quest(strategy, bankroll)
    for exact, seen in zip(vars(quest).values(), (won, games, games[won])):
        assert exact == approx(seen.mean(), abs=4 * seen.std() / math.sqrt(len(seen)))


def test_quests_that_are_settled_in_advance():
    assert quasar.quest(BEST, bankroll=199) == quasar.Quest(0, 0, None)
    assert quasar.quest(BEST, bankroll=200, goal=0) == quasar.Quest(1, 0, 0)
    assert quasar.quest(quasar.solve(Game(payouts={})), 1000) == quasar.Quest(0, 5, None)
    assert quasar.quest(quasar.solve(Game(starts=[20])), 200) == quasar.Quest(1, 5, 5)
    with pytest.raises(ValueError, match="never moves"):
        quasar.quest(quasar.solve(Game(fee=400, starts=[20])), 1000)


def test_a_quest_that_would_take_minutes_is_refused():
    game = Game(Game().payouts | {20: 801})
    nearly_fair = quasar.solve(replace(game, fee=round(quasar.solve(game).expected_payout)))
    with pytest.raises(ValueError, match="smaller bankroll"):
        quasar.quest(nearly_fair, 25_000, 25_000)


def test_amounts_that_are_too_fine_are_refused_with_advice():
    with pytest.raises(ValueError, match="rounder"):
        quasar.quest(quasar.solve(Game({18: 250, 19: 300.0001, 20: 400})), 1000)
    with pytest.raises(ValueError, match="rounder"):  # few games, but a billion bankrolls
        quasar.quest(quasar.solve(Game({18: 250, 19: 300.0000001, 20: 400})), 300, 150)
    with pytest.raises(ValueError, match="rounder"):
        quasar.chance_behind(quasar.solve(Game({19: 300.0001, 20: 400})), 100)


@pytest.mark.parametrize("games", [[1_000_000, 2_000_000], range(0, 1_000_000, 1_000)])
def test_a_table_that_is_too_large_is_refused_before_any_of_it_is_worked_out(games, monkeypatch):
    monkeypatch.setattr(quasar.outcomes, "long_sums", None)
    monkeypatch.setattr(quasar.outcomes.Gains, "after_a_game", None)
    with pytest.raises(ValueError, match="fewer games"):
        quasar.profit_percentiles(BEST, games)


def test_a_quest_with_a_million_bankrolls_is_refused():
    with pytest.raises(ValueError, match="too many different bankrolls"):
        quasar.quest(coin(1, 1), bankroll=500_000, goal=500_000)


def test_an_odd_prize_gives_the_totals_of_a_plain_count():
    strategy = quasar.solve(Game(Game().payouts | {19: 333.33}))
    cents = {
        round(100 * pay) - 20_000: chance for pay, chance in quasar.payout_odds(strategy).items()
    }
    totals = {0: 1.0}
    for _ in range(8):
        after = {}
        for total, so_far in totals.items():
            for profit, chance in cents.items():
                after[total + profit] = after.get(total + profit, 0) + so_far * chance
        totals = after
    profits, chances = quasar.profit_odds(strategy, 8)
    found = {round(100 * profit): chance for profit, chance in zip(profits, chances) if chance}
    assert found == approx(totals, rel=1e-12)


def test_the_percentiles_of_a_long_run_are_the_binomials():
    toss = quasar.solve(Game({1: 2}, {"toss": [1, 2, 2]}, target=1, fee=1, starts=[0]))
    shares = [1e-40, 0.05, 0.5, 0.999]
    table = quasar.profit_percentiles(toss, [300_000], shares)
    for share in shares:
        assert table[share][300_000] == 2 * stats.binom.ppf(share, 300_000, 1 / 3) - 300_000


@pytest.mark.parametrize("scale", [1.1, 1 / 3, 0.07, 1.07**3, math.pi, 1e9 / 7])
def test_the_currency_makes_no_difference(scale):
    game = Game({score: pay * scale for score, pay in Game().payouts.items()}, fee=200 * scale)
    strategy = quasar.solve(game)
    assert quasar.chance_behind(strategy, 30) == approx(quasar.chance_behind(BEST, 30))
    for bankroll, goal in [(200, 1000), (600, 350)]:
        scaled = (bankroll * scale, goal * scale)
        plain = quasar.quest(BEST, bankroll, goal), quasar.best_quest(Game(), bankroll, goal)
        assert vars(quasar.quest(strategy, *scaled)) == approx(vars(plain[0]))
        assert quasar.best_quest(game, *scaled).chance == approx(plain[1].chance)


def test_simulated_players_who_break_even_are_not_behind():
    noisy = quasar.solve(Game({s: pay * 1.1 for s, pay in Game().payouts.items()}, fee=220))
    paths = [quasar.bankrolls(strategy, 200, 20, seed=1) for strategy in (BEST, noisy)]
    assert (np.sign(paths[0]) == np.sign(paths[1])).all()


def by_sparse_equations(strategy, bankroll, goal):
    """The quest, from one equation for each bankroll that play reaches, in whole cents."""
    fee, start, top = (round(100 * x) for x in (strategy.game.fee, bankroll, bankroll + goal))
    odds = {round(100 * pay) - fee: p for pay, p in quasar.payout_odds(strategy).items()}
    held, row_of, links, wins = [start], {start: 0}, [], Counter()
    for row, now in enumerate(held):
        for profit, chance in odds.items():
            if now + profit >= top:
                wins[row] += chance
            elif now + profit >= fee:
                if now + profit not in row_of:
                    row_of[now + profit] = len(held)
                    held.append(now + profit)
                links.append((chance, row, row_of[now + profit]))
    chances, *cells = zip(*links or [(0, 0, 0)])
    moves = sparse.csc_matrix((chances, cells), shape=(len(held),) * 2)
    solve = splu(sparse.identity(len(held), format="csc") - moves).solve
    won = solve(np.array([wins[row] for row in range(len(held))], dtype=float))
    return won[0], solve(np.ones(len(held)))[0], solve(won)[0] / won[0]


@pytest.mark.parametrize(
    "game, bankroll, goal",
    [
        (Game(fee=244.66), 600, 300),
        (Game(fee=244.5), 3000, 1000),
        (Game(fee=241), 482, 18),
        (Game(fee=245), 3000, 1000),
        (Game({s: pay * 1.1 for s, pay in Game().payouts.items()}), 1000, 1000),
        (Game({17: 200, 18: 250, 19: 10**11 + 0.01}, fee=210.25), 700, 500),
        (Game({19: 300, 20: 400}, fee=299.99), 300, 0.01),
    ],
)
def test_a_quest_with_an_odd_fee_agrees_with_its_equations(game, bankroll, goal):
    strategy = quasar.evaluate(game, BEST.action)
    found = vars(quasar.quest(strategy, bankroll, goal)).values()
    assert tuple(found) == approx(by_sparse_equations(strategy, bankroll, goal), rel=1e-9)


def test_quests_of_real_size():
    assert quasar.quest(coin(1, 1), 900, 2100).games == approx(900 * 2100)
    assert quasar.quest(BEST, bankroll=10**9).chance == approx(1)
    fair = quasar.quest(quasar.solve(Game(fee=BEST.expected_payout)), 3000)
    # On average a fair game changes nothing, and play stops within one game of either end.
    assert 2760 / 3920 < fair.chance < 3000 / 4000


def test_percentiles_are_binomial_for_a_coin():
    found = quasar.profit_percentiles(coin(9, 11), [0, 1, 30, 300], [0.05, 0.5, 0.95])
    for share, row in found.items():
        assert row == {n: 2 * stats.binom.ppf(share, n, 0.45) - n for n in (0, 1, 30, 300)}

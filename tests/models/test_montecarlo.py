"""Seeds, chunks, workers and intervals."""

import itertools
import math
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from scipy import stats

from quasar_lib import blackjack, duel, montecarlo, quasar
from quasar_lib._support import progress
from quasar_lib._support.student_t import t_95
from quasar_lib.montecarlo import Estimate, Tally


def draw(size, seed):
    return np.random.default_rng(seed).random(size).tolist()


def test_a_long_run_gives_the_textbook_interval():
    sample = np.random.default_rng(1).uniform(size=1000)
    estimate = montecarlo.batches(sample).ratio([0, 1], [1, 0], between=(0, 1))
    low, high = stats.ttest_1samp(sample, 0).confidence_interval()
    assert estimate.std_error == pytest.approx(stats.sem(sample))
    assert (high - low) / 2 < estimate.margin < 1.01 * (high - low) / 2


def test_repeating_each_result_does_not_narrow_the_interval():
    sample = np.random.default_rng(2).normal(size=montecarlo.BATCHES)
    estimate = montecarlo.batches(sample.repeat(50)).ratio([0, 1], [1, 0])
    assert estimate.std_error == pytest.approx(stats.sem(sample))


def test_batches_that_never_saw_a_thing_say_nothing_about_it():
    seen = Tally.of([[5, 1], [5, 4], [5, -2]])
    padded = seen + Tally.of(np.zeros((500, 2)))
    assert padded.ratio([0, 1], [1, 0]) == seen.ratio([0, 1], [1, 0])
    assert Tally.of([[5, 1], [0, 0], [0, 0]]).ratio([0, 1], [1, 0]).margin == math.inf


def test_tallies_add():
    table = np.random.default_rng(3).integers(1, 9, size=(30, 3))
    both, whole = Tally.of(table[:7]) + Tally.of(table[7:]), Tally.of(table)
    assert both.ratio([0, 1, 2], [1, 0, 0]) == whole.ratio([0, 1, 2], [1, 0, 0])


def test_an_estimate_prints_with_its_margin():
    assert f"{Estimate(0.18234, 0.0012, 0.0024):+.2%}" == "+18.23% ± 0.24%"
    assert str(Estimate(1, math.inf, math.inf)) == "1 ± ?"


@pytest.mark.parametrize("workers", [1, 2, 7])
def test_each_chunk_gets_its_own_child_seed_in_order(workers):
    sizes = list(montecarlo.sizes(95, 10))
    assert sizes == [10] * 9 + [5]
    expected = list(map(draw, sizes, np.random.SeedSequence(4).spawn(10)))
    assert list(montecarlo.chunks(draw, sizes, 4, workers)) == expected


def test_no_seed_gives_a_new_run():
    assert list(montecarlo.chunks(draw, [3], None)) != list(montecarlo.chunks(draw, [3], None))


def test_an_endless_run_queues_little_and_closing_it_ends_the_threads():
    threads = []
    run = montecarlo.chunks(
        lambda size, seed: threads.append(threading.current_thread()), itertools.repeat(1), 1, 2
    )
    next(run)
    run.close()
    assert 1 <= len(threads) <= 5
    assert not any(thread.is_alive() for thread in threads)


def test_closing_cancels_queued_work_and_leaves_a_borrowed_executor_open():
    started, gate = [], threading.Event()

    def play(size, seed):
        started.append(size)
        if size:
            gate.wait(30)

    with ThreadPoolExecutor(1) as pool:
        run = montecarlo.chunks(play, itertools.count(), 1, executor=pool)
        next(run)
        run.close()
        gate.set()
        assert pool.submit(abs, -1).result() == 1
    assert started in ([0], [0, 1])


def test_a_workers_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(montecarlo.chunks(lambda size, seed: 1 / size, [1, 0, 1], 1))


def test_progress_shows_only_in_a_long_run_and_is_wiped(monkeypatch, capsys):
    def shown():
        assert montecarlo.finish((n for n in (25, 50, 100)), 100, int) == 100
        return "".join(capsys.readouterr())

    monkeypatch.delenv("QUASAR_PROGRESS", raising=False)
    monkeypatch.setattr(progress, "QUIET_SECONDS", math.inf)
    assert shown() == ""
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "SECONDS_BETWEEN", 0)
    last = "Played 100 of 100 (100%)"
    assert shown().split("\r") == ["", "Played 50 of 100 (50%)", last, " " * len(last), ""]
    monkeypatch.setenv("QUASAR_PROGRESS", "0")
    assert shown() == ""


def test_students_t_is_scipys():
    for freedom in np.geomspace(0.5, 1e10, 200):
        close = 1e-9 if freedom < 1e4 else 1e-6
        assert t_95(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=close)


def test_adding_up_yields_each_total_and_closes_the_chunks():
    parts = (Tally.of([[1, n]]) for n in itertools.count())
    run = montecarlo.add_up(parts)
    assert [tally.sums.tolist() for tally in itertools.islice(run, 3)] == [[1, 0], [2, 1], [3, 3]]
    run.close()
    assert list(parts) == []


@pytest.mark.parametrize("cap, cores", [("", 3), ("2", 2), (" 1 ", 1), ("64", 3)])
def test_the_cores_are_those_allowed_up_to_the_cap(cap, cores, monkeypatch):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: {0, 4, 5}, raising=False)
    monkeypatch.setenv("QUASAR_CORES", cap)
    assert montecarlo.cores() == cores


@pytest.mark.parametrize("cap", ["0", "-1", "two", "1.5"])
def test_a_bad_cap_is_named(cap, monkeypatch):
    monkeypatch.setenv("QUASAR_CORES", cap)
    with pytest.raises(ValueError, match="QUASAR_CORES"):
        montecarlo.cores()


@pytest.mark.parametrize("games", [1, 2, 3, 5, 10, 30, 100, 300])
def test_a_share_is_covered_whatever_its_size(games):
    """Exactly, by weighing every count that can come up."""
    wins = np.arange(games + 1)
    tallies = (montecarlo.batches(np.arange(games) < won) for won in wins)
    shares = [tally.ratio([0, 1], [1, 0], between=(0, 1)) for tally in tallies]
    low, high = np.array([share.interval for share in shares]).T
    truth = np.geomspace(1e-4, 0.5, 300)[:, None]
    coverage = (stats.binom.pmf(wins, games, truth) * (low <= truth) * (truth <= high)).sum(axis=1)
    assert min(share.margin for share in shares) > 0 and coverage.min() > 0.93
    if games >= 100:
        assert coverage[games * truth.ravel() > 5].mean() < 0.965


def assert_covered(estimates, truth):
    """No more than three standard deviations below 95%."""
    held = [abs(estimate.mean - truth) <= estimate.margin for estimate in estimates]
    assert np.mean(held) > 0.95 - 3 * math.sqrt(0.95 * 0.05 / len(held))


@pytest.mark.parametrize("games", [1, 2, 10, 50, 1500])
def test_the_duels_intervals_cover(games):
    matches = [duel.simulate(games, seed, infinite=True) for seed in range(300)]
    stakes = duel.Stakes(both_bust=-20)
    assert_covered([m.share("both_bust") for m in matches], duel.chances()["both_bust"])
    assert_covered([m.finals[21] for m in matches], duel.final_odds()[21])
    assert_covered([m.profit(stakes) for m in matches], duel.expected_return(stakes))


@pytest.mark.parametrize("games", [2, 5, 30, 400])
@pytest.mark.parametrize(
    "game",
    [quasar.Game(), quasar.Game({1: 10, 2: 10_000}, {"a": [1] * 199 + [2]}, 2, starts=[0])],
    ids=["standard", "rare jackpot"],
)
def test_quasars_intervals_cover(game, games):
    best = quasar.evaluate(game, lambda s: "stay" if s in game.payouts else next(iter(game.moves)))
    assert_covered(
        [quasar.simulate(best, games, s).profit for s in range(300)], best.expected_profit
    )


def test_only_a_certain_figure_has_no_margin():
    certain = quasar.solve(quasar.Game(starts=[20]))
    assert quasar.simulate(certain, 1).profit == Estimate(200, 0, 0)


@pytest.mark.parametrize("rounds", [1, 3, 20, 300])
def test_blackjacks_intervals_cover(rounds):
    chart, rules = blackjack.NEVER_BUST, blackjack.Rules(math.inf, blackjack_pays=10)
    runs = [blackjack.simulate(chart, rules, rounds, seed) for seed in range(200)]
    assert_covered([run.estimate for run in runs], blackjack.evaluate(chart, rules))


def test_rare_counts_are_covered_though_they_come_in_clumps():
    counted = partial(
        blackjack.simulate,
        blackjack.NEVER_BUST,
        blackjack.Rules(),
        penetration=0.75,
        tags=blackjack.HI_LO,
    )
    long_run, runs = counted(10_000_000, seed=0), [counted(10_000, seed) for seed in range(1, 301)]
    for figure in ("frequency_by_count", "edge_by_count"):
        truth, found = getattr(long_run, figure), [getattr(run, figure) for run in runs]
        for count in (-10, 0, 6, 10):
            assert_covered([by[count] for by in found if count in by], truth[count].mean)


def test_a_margin_never_has_a_sign():
    assert f"{Estimate(1.5, 0.1, 0.2):>+6.2f}" == " +1.50 ±   0.20"

"""The simulator against the exact solver, the references and plain loops."""

import _thread
import csv
import math
import multiprocessing
import random
import signal
import threading
import tracemalloc
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numba
import numpy as np
import pytest
from brute_force import random_pays
from paths import DATA
from scipy import stats

from quasar_lib import blackjack
from quasar_lib.blackjack import COPY_THE_DEALER, HI_LO, NEVER_BUST, Chart, Rules, simulate
from quasar_lib.blackjack.round import LONGEST_ROUND, House
from quasar_lib.blackjack.simulated import run as simulator
from quasar_lib.blackjack.simulated.dealing import TOP_COUNT, Record, deal_rounds
from quasar_lib.blackjack.simulated.shuffle import first_state, random_bits, shuffle

SIGMAS = 4  # chance alone goes this far once in 16,000 tries
ONE_DECK = Rules(decks=1)


def basic(rules):
    return blackjack.solve(rules).chart


def split_and_double_everything(rules):
    return Chart.of(lambda row, up: "P" if "pair" in row else "Ds")


def surrender_everything(rules):
    return Chart.of(lambda row, up: "Rp" if "pair" in row else "Rs")


def at_random(rules):
    rng, codes = np.random.default_rng(5), ["S", "H", "Dh", "Ds", "Rh", "Rs", "P", "Rp"]
    return Chart.of(lambda row, up: codes[rng.integers(8 if "pair" in row else 6)])


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(decks=1, hit_soft_17=True, blackjack_pays=1.2, double_after_split=False),
        Rules(decks=1, resplit_aces=True, hit_split_aces=True, surrender=True, peek=False),
        Rules(decks=2, double_on="9-11", max_hands=2, peek=False),
        Rules(decks=8, double_on="10-11", max_hands=1, surrender=True),
        Rules(decks=math.inf, hit_soft_17=True, resplit_aces=True, max_hands=8),
    ],
    ids=["usual", "stingy", "generous", "european", "no splits", "infinite"],
)
@pytest.mark.parametrize(
    "player",
    [basic, lambda _: NEVER_BUST, split_and_double_everything, surrender_everything, at_random],
)
def test_the_mean_agrees_with_the_exact_return(rules, player):
    chart = player(rules)
    run = simulate(chart, rules, 2_000_000, seed=1)
    assert run.mean == pytest.approx(blackjack.evaluate(chart, rules), abs=SIGMAS * run.std_error)
    assert sum(run.outcomes.values()) == run.rounds == 2_000_000
    assert sum(net * n for net, n in run.outcomes.items()) / run.rounds == pytest.approx(run.mean)


@pytest.mark.parametrize("seed", range(12))
def test_the_mean_agrees_under_any_pay_table(seed):
    rng = random.Random(seed)
    table = {"decks": rng.choice([1, math.inf]), "peek": seed % 2, "surrender": seed % 3 > 0}
    rules = Rules(**table, **random_pays(rng))
    for chart in (basic(rules), at_random(rules)):
        run = simulate(chart, rules, 1_000_000, seed)
        assert abs(run.mean - blackjack.evaluate(chart, rules)) < SIGMAS * run.std_error


def test_hundreds_of_different_results_are_each_counted():
    pays = {"win_pays": 1.013, "tie_pays": 0.001, "both_bust_pays": -0.37}
    rules = Rules(decks=math.inf, max_hands=8, resplit_aces=True, **pays)
    run = simulate(split_and_double_everything(rules), rules, 250_000, seed=1, players=1)
    assert Counter(np.diff(run.bankrolls[0]).round(6).tolist()) == run.outcomes
    assert len(run.outcomes) > 100


def test_the_outcomes_match_the_reference():
    with (DATA / "reference/outcomes.csv").open() as file:
        exact = {float(row["outcome"]): float(row["probability"]) for row in csv.DictReader(file)}
    rules = Rules(max_hands=2)
    run = simulate(basic(rules), rules, 20_000_000, seed=2)
    # The reference plays by every card, and a chart by the total: they differ by about 1e-3.
    assert {net: n / run.rounds for net, n in run.outcomes.items()} == pytest.approx(
        exact, abs=1e-3
    )
    assert run.std_dev == pytest.approx(1.14654, abs=2e-3)


def test_a_cut_card_costs_about_an_eighth_of_a_point():
    chart = basic(ONE_DECK)
    run = simulate(chart, ONE_DECK, 60_000_000, seed=3, penetration=0.5)
    cost = blackjack.evaluate(chart, ONE_DECK) - run.mean
    assert cost > SIGMAS * run.std_error
    assert cost == pytest.approx(0.0012, abs=SIGMAS * run.std_error)


@pytest.mark.parametrize("penetration", [0, 0.9])
def test_the_standard_error_is_the_spread_between_runs(penetration):
    chart = basic(ONE_DECK)
    runs = [simulate(chart, ONE_DECK, 3_000, seed, penetration, 1) for seed in range(400)]
    means = np.array([run.mean for run in runs])
    claimed = np.mean([run.std_error for run in runs])
    assert means.std() == pytest.approx(claimed, rel=SIGMAS / math.sqrt(2 * len(runs)))
    covered = np.mean([low < means.mean() < high for low, high in (r.interval for r in runs)])
    assert covered == pytest.approx(0.95, abs=SIGMAS * math.sqrt(0.95 * 0.05 / len(runs)))


def test_one_round_or_one_shoe_claims_no_precision():
    assert simulate(NEVER_BUST, Rules(), 1, seed=1).std_error == math.inf
    assert simulate(NEVER_BUST, Rules(), 20, seed=1, penetration=0.75).std_error == math.inf


def short_run(seed=7, **where):
    run = simulate(NEVER_BUST, Rules(), 600_001, seed, 0.75, players=2, tags=HI_LO, **where)
    return run, run.edge_by_count, run.bankrolls.tobytes()


def test_the_seed_alone_decides_the_result():
    alone = short_run(workers=1)
    assert alone == short_run() == short_run(workers=5)
    with ThreadPoolExecutor(3) as threads:
        assert short_run(executor=threads) == alone
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as processes:
        assert short_run(executor=processes) == alone
    assert short_run(seed=8)[0] != alone[0]


def test_equal_runs_are_one_in_a_set():
    assert len({simulate(NEVER_BUST, Rules(), 1000, seed, players=2) for seed in (1, 1, 2)}) == 2


def test_a_dask_cluster_gives_the_same_result():
    distributed = pytest.importorskip("distributed", reason="needs the dask extra")
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    # Without a dashboard the scheduler still serves its health pages, so keep those local too.
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=1, scheduler_kwargs=scheduler, **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        assert short_run(executor=client.get_executor()) == short_run(workers=1)


def workers():
    return {thread for thread in threading.enumerate() if thread.name.startswith("quasar-worker")}


def test_stopping_keeps_the_result_so_far_and_ends_the_workers():
    others = workers()
    run = blackjack.simulating(NEVER_BUST, Rules(), 10**11, seed=1)
    _, so_far = next(run), next(run)
    assert workers() - others
    run.close()
    assert not workers() - others
    assert so_far == simulate(NEVER_BUST, Rules(), so_far.rounds, seed=1)


def test_an_interrupt_ends_the_workers(monkeypatch, request):
    # A shell's background job ignores interrupts, unless it is told to heed them.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    others, play, played = workers(), simulator._play, []

    def interrupting(job, rounds, seed):
        played.append(seed)
        if seed.spawn_key == (8,):
            _thread.interrupt_main()
        return play(job, rounds, seed)

    monkeypatch.setattr(simulator, "_play", interrupting)
    with pytest.raises(KeyboardInterrupt):
        simulate(NEVER_BUST, Rules(), 10**9, seed=1, workers=2)
    assert len(played) < 16
    assert not workers() - others


def test_memory_does_not_grow_with_the_run(monkeypatch):
    monkeypatch.setattr(simulator, "CHUNK", 2_000)

    def peak(chunks):
        tracemalloc.start()
        simulate(NEVER_BUST, Rules(), 2_000 * chunks, seed=1, workers=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    simulate(NEVER_BUST, Rules(), 1)
    assert peak(300) < peak(10) + 60_000  # a kept future or tally is over 1,000 bytes a chunk


@pytest.mark.parametrize("rounds", [1, 50, simulator.CHUNK + 7])
def test_bankrolls_hold_the_rounds_that_were_counted(rounds):
    rules = Rules(blackjack_pays=1.2, surrender=True)
    run = simulate(basic(rules), rules, rounds, seed=4, penetration=0.75, players=3)
    assert run.bankrolls.shape == (3, rounds + 1)
    assert not run.bankrolls[:, 0].any()
    assert Counter(np.diff(run.bankrolls).round(6).ravel().tolist()) == run.outcomes
    assert rounds == 1 or len({path.tobytes() for path in run.bankrolls}) == 3


@pytest.mark.parametrize("limit", [1, 12.5, 500])
def test_the_martingale_matches_a_plain_loop(limit):
    rules = Rules(blackjack_pays=1.2, win_pays=0.9, both_bust_pays=0.1)
    flat = simulate(basic(rules), rules, 3_000, seed=5, players=3).bankrolls
    for path, doubled in zip(flat, blackjack.martingale(flat, limit), strict=True):
        bet, expected = 1, [0]
        for result in np.diff(path).round(6):
            expected.append(expected[-1] + bet * result)
            bet = 1 if result > 0 else min(2 * bet, limit) if result < 0 else bet
        assert doubled == pytest.approx(expected, abs=1e-6)


def test_the_random_bits_are_numpys():
    seed = np.random.SeedSequence(6)
    state = first_state(seed)
    with np.errstate(over="ignore"):  # the generator wraps around on purpose
        for expected in np.random.SFC64(seed).random_raw(200):
            bits, state = random_bits(state)
            assert bits == expected


def test_every_order_of_four_cards_is_equally_likely():
    @numba.njit
    def shuffle_each(shoes, state):
        for cards in shoes:
            state = shuffle(cards, 2, 4, 4, shuffle(cards, 0, 2, 4, state))  # in two goes

    shoes = np.tile(np.arange(4, dtype=np.uint8), (48_000, 1))
    shuffle_each(shoes, first_state(np.random.SeedSequence(7)))
    _, counts = np.unique(shoes, axis=0, return_counts=True)
    assert len(counts) == 24
    assert stats.chisquare(counts).pvalue > 1e-4


def deal_one_deck(chart, rounds, seed):
    """Runs the compiled loop down to the last card. Returns its cards, results and counts."""
    deck = [min(rank, 10) for rank in range(1, 14)] * 4
    cards = np.array(deck + [10] * LONGEST_ROUND, dtype=np.uint8)
    record = Record.blank(1, 2 * TOP_COUNT + 1, rounds)
    dealer = cards, False, 52, first_state(np.random.SeedSequence(seed)), House.of(ONE_DECK)
    deal_rounds(rounds, *dealer, chart.plays, np.array(HI_LO), record)
    assert sorted(cards[:52]) == sorted(deck)
    counts = Counter(dict(enumerate(record.batches[0, 0].tolist(), start=-TOP_COUNT)))
    return cards.tolist(), record.winnings.tolist(), +counts


def rounds_in(chart, deck):
    """Each round that the deck can finish: where it starts, where it ends, and its result."""
    start = 0
    while True:
        round_ = blackjack.play(chart, ONE_DECK, deck[start:] + [10] * 40)
        end = start + len(round_.dealer) + sum(map(len, round_.hands))
        if end > len(deck):
            return
        yield start, end, round_.net
        start = end


@pytest.mark.parametrize("player", [basic, split_and_double_everything])
def test_compiled_rounds_are_scripted_rounds_and_bets_see_only_earlier_cards(player):
    chart = player(ONE_DECK)
    for seed in range(30):
        deck = deal_one_deck(chart, 1, seed)[0][:52]
        starts, _, results = zip(*rounds_in(chart, deck))
        _, won, counts = deal_one_deck(chart, len(results), seed)
        assert won == list(results)
        running = [sum(HI_LO[card - 1] for card in deck[:start]) for start in starts]
        true = [math.floor(count * 52 / (52 - start)) for count, start in zip(running, starts)]
        assert counts == Counter(np.clip(true, -TOP_COUNT, TOP_COUNT).tolist())


def test_a_shoe_that_runs_out_finishes_the_round_from_the_shuffled_discards():
    chart, ran_out = basic(ONE_DECK), 0
    for seed in range(40):
        deck = deal_one_deck(chart, 1, seed)[0][:52]
        finished = list(rounds_in(chart, deck))
        discards, left = deck[: finished[-1][1]], deck[finished[-1][1] :]
        if left:
            ran_out += 1
            cards, won, _ = deal_one_deck(chart, len(finished) + 1, seed)
            refill = cards[52 : 52 + len(discards)]
            assert refill != discards and sorted(refill) == sorted(discards)
            assert won[-1] == blackjack.play(chart, ONE_DECK, left + refill).net
    assert ran_out > 20


def test_the_longest_rounds_survive_the_smallest_shoe():
    rules = Rules(decks=1, max_hands=8, resplit_aces=True, hit_split_aces=True)
    greedy = Chart.of(lambda row, up: "P" if "pair" in row else "H")
    run = simulate(greedy, rules, 500_000, seed=1, penetration=1)
    assert set(run.outcomes) == {1.5, 0, *range(-8, 0)}  # it busts every hand that it plays


@pytest.mark.parametrize("start", [simulate, blackjack.simulating])
@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"chart": "basic"}, "chart must be a Chart"),
        ({"rules": {"decks": 6}}, "rules must be a Rules"),
        ({"rounds": 0}, "rounds must be"),
        ({"rounds": 2.5}, "whole number"),
        ({"rounds": "many"}, "rounds must be a number"),
        ({"rounds": 10**12}, "rounds must be"),
        ({"penetration": 75}, "0.75 is 75%"),
        ({"penetration": math.nan}, "from 0 to 1, not nan"),
        ({"seed": -1}, "seed must be"),
        ({"seed": "lucky"}, "seed must be"),
        ({"workers": 0}, "workers must be"),
        ({"executor": "dask"}, "executor must be"),
        ({"players": 0}, "players must be"),
        ({"players": 1000, "rounds": 10**6}, "players times rounds"),
        ({"tags": [1, -1]}, "10 numbers"),
        ({"tags": [0.5] * 10}, "whole number"),
        ({"tags": HI_LO, "rules": Rules(decks=math.inf)}, "nothing to count"),
    ],
)
def test_bad_arguments_are_refused_before_any_work(start, bad, message):
    with pytest.raises((TypeError, ValueError), match=message):
        start(**{"chart": COPY_THE_DEALER, "rules": Rules()} | bad)


@pytest.mark.parametrize(
    ("bankrolls", "limit"),
    [(None, 8), ([0, 1], 8), ([[0, math.nan]], 8), ([[0, 1]], 0)],
)
def test_a_bad_martingale_is_refused(bankrolls, limit):
    with pytest.raises((TypeError, ValueError), match="(bankrolls|limit) must"):
        blackjack.martingale(bankrolls, limit)

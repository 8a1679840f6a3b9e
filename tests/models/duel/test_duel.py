"""Dealer against dealer, with and without the blog post's two bugs."""

import math
from collections import Counter
from itertools import combinations_with_replacement, count, islice, product

import numpy as np
import pytest
from pytest import approx

from quasar_lib import blackjack, cards, duel
from quasar_lib.duel import dealing
from quasar_lib.duel.game import take_turn

# (locked_ace, skip_last_card): each side wins, draw, both bust, one given hand busts.
# Each row is from 40 million games.
ROWS = {
    (True, True): (0.4067, 0.18666, 0.0883, 0.2974),
    (True, False): (0.4066, 0.18685, 0.0884, 0.2974),
    (False, True): (0.4089, 0.18224, 0.0800, 0.2834),
    (False, False): (0.4088, 0.18233, 0.0800, 0.2833),
}


@pytest.mark.parametrize("bugs", ROWS)
def test_the_four_reference_rows(bugs):
    match = duel.simulate(2_000_000, 1, *bugs)
    wins, draws, both_bust, bust = ROWS[bugs]
    found = [*map(match.share, ["wins1", "wins2", "draws", "both_bust"]), match.finals[duel.BUST]]
    for estimate, expected in zip(found, (wins, wins, draws, both_bust, bust)):
        error = math.hypot(estimate.std_error, 0.00007)
        assert estimate.mean == approx(expected, abs=4 * error)


@pytest.mark.parametrize("games", [1, 2, 25_000, 25_001])
def test_the_counts_add_up(games):
    match = duel.simulate(games, seed=1)
    assert match.wins1 + match.wins2 + match.draws == match.games == games
    assert match.both_bust <= match.draws
    assert sum(share.mean for share in match.finals.values()) == approx(1)
    leads = duel.leads(games, seed=1)
    assert len(leads) == games and leads[-1] == match.wins1 - match.wins2


def test_the_seed_decides_the_match():
    assert duel.simulate(60_000, 1) == duel.simulate(60_000, 1) != duel.simulate(60_000, 2)


def test_about_95_intervals_in_100_hold_the_truth():
    intervals = [duel.simulate(2000, seed).share("draws").interval for seed in range(200)]
    held = sum(low < 0.18233 < high for low, high in intervals)
    assert 180 <= held <= 199  # 190, give or take three standard deviations


def test_exact_odds_with_an_infinite_deck():
    expected = [0.145126, 0.139497, 0.133464, 0.180252, 0.120068, 0.281593]
    assert duel.final_odds() == approx(dict(zip(range(17, 23), expected)), abs=5e-7)
    assert duel.chances()["draws"] == approx(0.184535, abs=5e-7)
    assert duel.chances()["both_bust"] == approx(0.079295, abs=5e-7)
    assert duel.chances(locked_ace=True)["draws"] == approx(0.188584, abs=5e-7)


def test_swapping_standing_totals_swaps_the_winners():
    for one, two in combinations_with_replacement([12, 15, 17, 21], 2):
        odds, swapped = duel.chances(one, two), duel.chances(two, one)
        assert odds["wins1"] == approx(swapped["wins2"])
        assert odds["wins1"] + odds["wins2"] + odds["draws"] == approx(1)
    assert duel.final_odds(stand_on=12)[duel.BUST] == 0


@pytest.mark.parametrize(
    "deck, right, locked",
    [
        ([1, 5, 10, 4], 20, 26),
        ([1, 1, 1, 6], 19, 19),
        ([5, 1, 1, 5], 17, 17),
        ([1, 1, 10, 5], 17, 22),
    ],
)
def test_a_locked_ace_never_drops_to_1(deck, right, locked):
    for locked_ace, total in [(False, right), (True, min(locked, duel.BUST))]:
        shoe = np.array(deck + [10] * 60, dtype=np.int8)
        assert dealing._play(shoe, dealing.Setup(locked_ace), games=1)[0] == [total]


def test_every_turn_stops_at_the_first_total_of_17_or_more():
    for start in product(["A", "2", "5", "6", "K"], repeat=4):
        hand, total = take_turn(iter([*start, "K", "K"]))
        assert total == blackjack.total(hand) >= 17
        assert all(blackjack.total(hand[:fewer]) < 17 for fewer in range(len(hand)))


@pytest.mark.parametrize("stand_on", [(17, 17), (12, 21), (21, 13), (18, 16)])
@pytest.mark.parametrize("deck", [cards.DECK_VALUES, [1, 1, 1, 2], [1]], ids=len)
def test_whole_arrays_play_the_same_games_as_one_card_at_a_time(stand_on, deck):
    shoe = np.random.default_rng(1).choice(deck, 5000).astype(np.int8)
    stream, expected = iter(shoe.tolist()), ([], [])
    for _, player in product(range(100), (0, 1)):
        hand = []
        while cards.total(hand) < stand_on[player]:
            hand.append(next(stream))
        expected[player].append(min(cards.total(hand), duel.BUST))
    found = dealing._play(shoe, dealing.Setup(False, False, *stand_on), games=100)
    assert tuple(totals.tolist() for totals in found) == expected


def test_a_match_so_far_is_the_shorter_match():
    assert list(duel.simulating(60_000, 3)) == [duel.simulate(n, 3) for n in (25e3, 50e3, 60e3)]


@pytest.mark.parametrize("skip_last_card", [False, True])
def test_every_deck_is_whole_and_the_skipped_card_is_an_ace(skip_last_card):
    decks = duel.deal(5000, seed=1, skip_last_card=skip_last_card)
    assert (np.sort(decks) == sorted(cards.DECK_VALUES)).all()
    aces = (decks == 1).mean(axis=0)
    expected = [3 / 51] * 51 + [1] if skip_last_card else [1 / 13] * 52
    assert aces == approx(expected, abs=4 * math.sqrt(12 / 169 / 5000))


def test_watched_games_deal_each_deck_to_its_end():
    games = list(islice(duel.watch(seed=1), 300))
    assert games == list(islice(duel.watch(seed=1), 300))
    dealt = [card for game in games for hand in game.hands for card in hand]
    for start in range(0, len(dealt) - 52, 52):
        assert Counter(dealt[start : start + 52]) == Counter(cards.DECK)
    for game in games:
        assert game.totals == tuple(map(blackjack.total, game.hands))
        one, two = (total if total <= 21 else 0 for total in game.totals)
        assert game.winner == (None if one == two else 1 if one > two else 2)


def test_the_posted_runs():
    assert [sum(run) for run in duel.POSTED_RUNS] == [100_000] * 5
    assert np.mean(duel.POSTED_RUNS, axis=0)[2] == approx(18_946, abs=0.5)


def test_watching_can_begin_with_chosen_cards_from_a_whole_deck():
    games = list(islice(duel.watch(seed=1, first=["A♥", 5, "k", 4]), 20))
    assert games[0].hands[0][0] == "A♥" and games[0].totals[0] == 20
    assert [card[0] for card in games[0].hands[0]] == list("A5K4")
    dealt = [card for game in games for hand in game.hands for card in hand]
    assert Counter(dealt[:52]) == Counter(cards.DECK)
    with pytest.raises(ValueError, match="more often than a deck"):
        duel.watch(first=["A"] * 5)


def test_seeded_matches_are_as_released():
    for match, counts in [
        (duel.simulate(100_000, 1), (40933, 40850, 18217, 7936)),
        (duel.simulate(30_001, 2, True, True), (12132, 12143, 5726, 2732)),
    ]:
        assert (match.wins1, match.wins2, match.draws, match.both_bust) == counts


def test_running_out_of_cards_changes_no_game(monkeypatch):
    whole, deal, calls = duel.simulate(500, seed=1), dealing._cards, count()
    monkeypatch.setattr(dealing, "_cards", lambda *a: deal(*a)[: None if next(calls) else 100])
    assert duel.simulate(500, seed=1) == whole and next(calls) == 2


def test_the_stakes_of_a_casino():
    assert duel.expected_return(duel.Stakes()) == 0
    assert duel.expected_return(duel.Stakes(both_bust=-1)) == approx(-0.079295, abs=5e-7)
    assert duel.expected_return(duel.Stakes(tie=-1)) == approx(0.079295 - 0.184535, abs=1e-6)
    assert duel.expected_return(duel.Stakes(win=2)) == approx((1 - 0.184535) / 2, abs=1e-6)


@pytest.mark.parametrize("stand_on", [(17, 17), (12, 21), (21, 21), (19, 14)])
def test_an_infinite_deck_agrees_with_the_exact_answers(stand_on):
    match = duel.simulate(400_000, 1, False, False, *stand_on, infinite=True)
    stakes = duel.Stakes(win=1.5, tie=0.25, both_bust=-2)
    profit, ties = match.profit(stakes), match.draws - match.both_bust
    won = 1.5 * match.wins1 - match.wins2 + 0.25 * ties - 2 * match.both_bust
    assert profit.mean == approx(won / match.games)
    assert profit.mean == approx(duel.expected_return(stakes, *stand_on), abs=4 * profit.std_error)
    exact = Counter(duel.final_odds(stand_on[0])) + Counter(duel.final_odds(stand_on[1]))
    assert match.finals.keys() == exact.keys()
    for total, share in match.finals.items():
        assert share.mean == approx(exact[total] / 2, abs=4 * share.std_error)


def test_separate_matches_spread_as_the_square_root():
    paths = duel.leads(400, seed=1, matches=300)
    assert (paths[0] == duel.leads(400, seed=1)).all() and abs(np.diff(paths)).max() == 1
    assert paths[:, -1].std() == approx(math.sqrt(400 * 0.8177), rel=4 / math.sqrt(600))


@pytest.mark.parametrize("seed", range(8))
def test_a_card_that_is_named_in_full_is_the_one_dealt(seed):
    one, two = next(duel.watch(seed, first=["K♥", "K", "t♦", "Q"])).hands
    assert (one[0], one[1][0], two[0], two[1][0]) == ("K♥", "K", "10♦", "Q")

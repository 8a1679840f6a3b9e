"""The playable table, its coach and its ledger."""

import copy
import math
import random
from collections import Counter

import pytest
from brute_force import draws, leaving

from quasar_lib import blackjack
from quasar_lib.blackjack import Rules, Table
from quasar_lib.blackjack.exact.coach import advise
from quasar_lib.ledger import Decision, Ledger

ENDLESS = Rules(decks=math.inf, surrender=True)


def seated(script, *actions, **rules):
    table = Table(Rules(**{"decks": math.inf} | rules))
    table.deal(script.split())
    for action in actions:
        table.play(action)
    return table


def coach(table):
    return max(table.values, key=table.values.get)


@pytest.mark.parametrize(
    ("rules", "script", "played", "legal"),
    [
        ({}, "10 9 6 9", "", "stand hit double"),
        ({}, "K 9 J 9", "", "stand hit double split"),
        ({"surrender": True}, "8 9 8 9", "", "stand hit double split surrender"),
        ({"surrender": True}, "2 9 3 9 4", "hit", "stand hit"),
        ({"surrender": True}, "8 9 8 9 3", "split", "stand hit double"),
        ({"double_on": "10-11"}, "5 9 4 9", "", "stand hit"),
        ({"double_on": "9-11"}, "A 9 9 9", "", "stand hit"),
        ({"double_after_split": False}, "8 9 8 9 3", "split", "stand hit"),
        ({"max_hands": 1}, "A 9 A 9", "", "stand hit double"),
        ({"max_hands": 2}, "8 9 8 9 8", "split", "stand hit double"),
        ({"max_hands": 3}, "8 9 8 9 8", "split", "stand hit double split"),
        ({}, "A 9 A 9 A 2", "split", ""),
        ({"resplit_aces": True}, "A 9 A 9 A", "split", "stand split"),
        ({"hit_split_aces": True}, "A 9 A 9 A", "split", "stand hit"),
        ({}, "A 9 K 9", "", ""),
        ({}, "9 A 9 K", "", ""),
        ({"peek": False}, "9 A 8 K", "", "stand hit double"),
        ({}, "10 9 6 9 5", "hit", ""),
        ({"both_bust_pays": 6}, "10 6 6 9 5", "hit", "stand hit"),
    ],
)
def test_only_legal_actions_are_offered(rules, script, played, legal):
    table = seated(script, *played.split(), **rules)
    assert table.actions == legal.split()
    assert (table.round.net is None) == bool(legal) == (table.ledger.games == 0)


def test_split_hands_are_played_in_turn_against_one_dealer():
    table = seated("8 6 8 10 8 3 10 10 9 2", "split", "split")
    assert (table.turn, table.round.hands) == (0, (("8", "3"), ("8",), ("8",)))
    table.play("double")
    assert (table.turn, table.round.bets) == (1, (2, 1, 1))
    table.play("stand")
    assert table.turn == 2
    table.play("stand")
    assert (table.round.dealer, table.round.net) == (("6", "10", "2"), 2 + 0 - 1)
    assert (table.ledger.games, table.ledger.result) == (1, 1)


def test_the_coach_prices_a_mistake_and_cannot_see_the_hole_card():
    values = blackjack.solve(Rules()).values([10, 10], 6)
    table = seated("10 6 10 5 10", "hit", decks=6)
    assert table.decisions == [Decision("hit", values)]
    assert table.decisions[0].best == "stand"
    assert table.ledger.mistakes == pytest.approx(values["stand"] - values["hit"])
    assert seated("10 6 10 A", decks=6).values == values


def test_the_table_plays_the_simulators_rounds():
    rules = Rules(decks=math.inf, hit_soft_17=True, resplit_aces=True, surrender=True)
    table, rng = Table(rules), random.Random(1)
    for _ in range(300):  # with an infinite deck, the coach and the chart are the same player
        script = rng.choices([1, 2, 3, 6, 8, 8, 9, 10], k=60)
        table.deal(script)
        while table.actions:
            table.play(coach(table))
        assert table.round == blackjack.play(table.best.chart, rules, script)
    assert table.ledger.mistakes == 0
    assert table.ledger.edge == pytest.approx(300 * table.best.expected_return)


def test_a_bad_split_is_charged_once_and_a_resplit_again():
    once = seated("10 6 10 10 9 9 10", "split", "stand", "stand", decks=6)
    assert once.ledger.mistakes == pytest.approx(0.136, abs=5e-4)
    twice = seated("10 6 10 10 10 9 9 9 10", "split", "split", *["stand"] * 3, decks=6)
    assert [decision.cost > 0.1 for decision in twice.decisions] == [True, True] + [False] * 3


def split_always(table):
    return "split" if "split" in table.actions else coach(table)


def split_once(table):
    others = {action: value for action, value in table.values.items() if action != "split"}
    return max(others, key=others.get) if table.decisions else split_always(table)


def careless(table):
    """The same cards always get the same action, but it is any of them."""
    return random.Random(repr(table.round.hands)).choice(table.actions)


def every_round(best, player):
    """Each way that a round can go from this shoe: its chance, and the ledger after it."""
    table, scripts = Table(best.rules), [([], 1.0, best.shoe.counts)]
    table.best = best
    while scripts:
        script, chance, shoe = scripts.pop()
        seat = copy.copy(table)
        try:
            seat.deal(script)
            while seat.actions:
                seat.play(player(seat))
        except ValueError as error:
            assert "needs more than" in str(error)
            scripts += [([*script, card], chance * p, rest) for card, p, rest in draws(shoe)]
        else:
            yield chance, seat.ledger


@pytest.mark.parametrize("player", [split_always, split_once, careless])
@pytest.mark.parametrize(
    ("kept", "rules"),
    [
        ({8: 5, 10: 11}, {}),
        ({1: 4, 10: 13}, {"resplit_aces": True, "max_hands": 3}),
        ({6: 2, 10: 12}, {"max_hands": 3, "both_bust_pays": 0.5, "dealer_22_pushes": True}),
        ({1: 2, 10: 14}, {"max_hands": 3, "peek": False, "surrender": True, "win_pays": 3}),
    ],
)
def test_luck_averages_exactly_zero_over_every_deal_of_a_small_shoe(
    kept, rules, player, monkeypatch
):
    advice = {}

    def advise_once(best, *cards_and_actions):  # most deals begin as many others do
        key = repr(cards_and_actions)
        if key not in advice:
            advice[key] = advise(best, *cards_and_actions)
        return advice[key]

    monkeypatch.setattr(blackjack.table, "advise", advise_once)
    best = blackjack.solve(Rules(decks=8, **rules), leaving(kept))
    rounds = list(every_round(best, player))
    assert sum(chance for chance, _ in rounds) == pytest.approx(1)
    assert sum(chance * ledger.luck for chance, ledger in rounds) == pytest.approx(0, abs=1e-12)
    assert min(ledger.edge for _, ledger in rounds) > best.expected_return - 1e-12


@pytest.mark.parametrize("card", [1, 5, 8, 10])
def test_the_last_split_is_charged_for_the_hands_that_wait(card):
    rules = {"max_hands": 4, "resplit_aces": True, "double_on": "10-11", "hit_split_aces": True}
    table = seated(f"{card} 10 {card} 9 " + f"{card} " * 3, **rules | {"max_hands": 2})
    first = table.values["split"]
    last = seated(f"{card} 10 {card} 9 " + f"{card} " * 3, "split", "split", **rules)
    # The last split also takes the chance of a resplit from the two hands that wait.
    gain = max(first - max(v for a, v in last.values.items() if a != "split"), 0)
    pairs = 4 / 13 if card == 10 else 1 / 13
    assert last.values["split"] == pytest.approx(first - gain * (1 - (1 - pairs) ** 2))


def test_the_ledger_splits_the_result_exactly():
    ledger = Ledger().after(2, -0.25, 0.5).after(-1, -0.25, 0)
    assert (ledger, ledger.luck) == (Ledger(2, 1, -0.5, 0.5), 2)


def test_a_seed_repeats_and_one_deck_holds_no_card_twice():
    def evening(seed):
        table, rounds = Table(Rules(decks=1), seed), []
        for _ in range(40):
            table.deal()
            while table.actions:
                table.play("hit")
            rounds.append(table.round)
        return rounds

    assert evening(3) == evening(3) != evening(4)
    assert all(max(Counter(r.dealer + r.hands[0]).values()) == 1 for r in evening(3))


def test_a_refused_move_leaves_the_table_as_it_was():
    with pytest.raises(ValueError, match="Deal a round first"):
        Table(ENDLESS).play("hit")
    table = seated("2 2 2 9 2 2", "hit", decks=1)
    before = table.round, table.values, list(table.decisions), table.ledger
    for move, message in [
        (table.deal, "Finish this round"),
        (lambda: table.play("surrender"), "must be one of 'stand', 'hit'"),
    ]:
        with pytest.raises(ValueError, match=message):
            move()
        assert (table.round, table.values, table.decisions, table.ledger) == before

"""The exercises in 02_quasar_casino."""

from collections import defaultdict
from functools import partial
from random import Random
from statistics import fmean
from typing import Any

from .. import quasar
from . import Challenge, Exercise, place
from .lesson01 import LONG_POLICY, PRIZES
from .machinery import samples
from .machinery.homework import Homework

# The model answers. Students read these, so they use only the Python that the lessons explain.


def fee_for(value: list[float], starts: list[int], edge: float) -> float:
    start_values = []
    for start in starts:
        start_values.append(value[start])
    fair_fee = fmean(start_values)
    return fair_fee / (1 - edge)  # the house pays back this share of the fee: 1 - edge


def payout_chances(
    payouts: dict[int, int], policy: dict[int, list[int]], start: int
) -> dict[int, float]:
    crowd: dict[int, float] = defaultdict(float)
    crowd[start] = 1
    for score in sorted(policy):  # upward, so that everyone who lands here has arrived
        leaving = crowd.pop(score, 0)
        for roll in policy[score]:
            crowd[score + roll] += leaving / len(policy[score])
    odds: dict[int, float] = defaultdict(float)
    for score, share in crowd.items():
        odds[payouts.get(score, 0)] += share
    return dict(odds)


def two_percent() -> quasar.Game:
    # Keep the jackpot, and trim the prizes below it.
    return quasar.Game(payouts={15: 50, 16: 100, 17: 120, 18: 164, 19: 250, 20: 400})


def feels_generous() -> quasar.Game:
    # Many tiny wins, paid for by a few busts that each lose the whole fee.
    return quasar.Game(payouts={17: 205, 18: 205, 19: 205, 20: 210})


def add_odds(first: dict[int, float], second: dict[int, float]) -> dict[int, float]:
    odds: dict[int, float] = defaultdict(float)
    for a, chance_a in first.items():
        for b, chance_b in second.items():
            odds[a + b] += chance_a * chance_b  # several pairs can make the same total
    return dict(odds)


def chance_of_ruin(odds: dict[int, float], fee: int, bankroll: int, games: int) -> float:
    if bankroll < fee:
        return 1
    playing = {bankroll: 1.0}  # {credits: chance} for those who can still pay
    for _ in range(games):
        still_playing: dict[int, float] = defaultdict(float)
        for credits, share in playing.items():
            for payout, chance in odds.items():
                after = credits - fee + payout
                if after >= fee:  # the others are ruined, and drop out
                    still_playing[after] += share * chance
        playing = still_playing
    return 1 - sum(playing.values())


def best_chance(machines: list[tuple[int, dict[int, float]]], bankroll: int, enough: int) -> float:
    table = {}  # a bankroll that is not in here is enough, so its chance is 1
    for credits in range(enough):
        table[credits] = 0.0
    while True:  # sweep, until the return at the end
        new_table = {}
        largest_change = 0.0
        for credits in table:
            best = 0.0  # with no machine to play, you are ruined
            for fee, odds in machines:
                if fee <= credits:
                    success = 0.0
                    for payout, chance in odds.items():
                        success += chance * table.get(credits - fee + payout, 1)
                    best = max(best, success)
            new_table[credits] = best
            largest_change = max(largest_change, best - table[credits])  # it never falls
        table = new_table
        if largest_change < 1e-9:
            return table.get(bankroll, 1)


def five_figures(mine: quasar.Game) -> dict[str, object]:
    best = quasar.solve(mine)
    first_stay = 0
    while best.action[first_stay] != "stay":
        first_stay += 1
    return {
        "value at 10": best.value[10],
        "best at 10": best.action[10],
        "first stay": first_stay,
        "expected profit": best.expected_profit,
        "chance of bust": quasar.payout_odds(best).get(0, 0),  # only a bust is paid nothing
    }


def _overwriting(first: dict[int, float], second: dict[int, float]) -> dict[int, float]:
    """The bug hunt's starter, as the lesson has it."""
    odds = {}
    for a, chance_a in first.items():
        for b, chance_b in second.items():
            odds[a + b] = chance_a * chance_b
    return odds


# The two challenges. A judge returns whether a design passes, its figures, and a verdict.

STANDARD = quasar.HIGH_STAKES
PRIZE_SCORES = range(15, 21)


def _judge_two_percent(game: quasar.Game) -> tuple[bool, str, str]:
    rule = _broken_rule(game)
    if rule:
        return False, "", rule
    jackpot = f"The jackpot is {game.payout(20):g}."
    if game.payout(20) < 400:
        return False, jackpot, "The jackpot must be at least 400."
    edge = _house_edge(quasar.solve(game))
    facts = f"Against best play the house edge is {edge:.3%}."
    if _about_two_percent(edge):
        return True, f"{facts} {jackpot}", "Open the doors."
    if _about_two_percent(_house_edge(_old_strategy(game))):
        return False, facts, "It is right against the old strategy, but players adapt."
    if edge < 0.02:
        return False, facts, "That is too low: pay less, until it is from 1.9% to 2.1%."
    return False, facts, "That is too high: pay more, until it is from 1.9% to 2.1%."


def _judge_generous(game: quasar.Game) -> tuple[bool, str, str]:
    rule = _broken_rule(game)
    if rule:
        return False, "", rule
    best = quasar.solve(game)
    edge = _house_edge(best)
    wins = sum(chance for payout, chance in quasar.payout_odds(best).items() if payout > game.fee)
    facts = f"Best play wins {wins:.2%} of its games, and the house edge is {edge:.2%}."
    if wins < 0.8:
        return False, facts, "Too few wins: 80% of games must pay more than the fee."
    if edge < 0.05:
        return False, facts, "The wins are too large: the house needs 5%."
    return True, facts, "Winning often is not the same as winning."


def _broken_rule(game: quasar.Game) -> str:
    """The first of the challenges' shared rules that this design breaks, or "" for none."""
    changed = {
        "fee": game.fee != STANDARD.fee,
        "target": game.target != STANDARD.target,
        "starts": sorted(game.starts) != sorted(STANDARD.starts),
        "dice": _dice(game) != _dice(STANDARD),
    }
    for part in changed:
        if changed[part]:
            return f"Only the payouts may change. Put the {part} back."
    for score, payout in game.payouts.items():
        if payout < 0:
            return "No payout may be negative."
        if payout > 0 and score not in PRIZE_SCORES:
            return "Only the scores from 15 to 20 may pay."
    prizes = [game.payout(score) for score in PRIZE_SCORES]
    if prizes != sorted(prizes):
        return "A higher score must never pay less than a lower one."
    return ""


def _house_edge(strategy: quasar.Strategy) -> float:
    # Rounded, so that a design which is exactly on a limit passes.
    return round(-strategy.expected_profit / strategy.game.fee, 10)


def _about_two_percent(edge: float) -> bool:
    return 0.019 <= edge <= 0.021


def _dice(game: quasar.Game) -> set[tuple[int, ...]]:
    """The faces of each die. A design may call its dice anything."""
    return {tuple(sorted(rolls)) for rolls in game.moves.values()}


def _old_strategy(game: quasar.Game) -> quasar.Strategy:
    """The standard game's best play, at this design's prizes."""
    return quasar.evaluate(quasar.Game(payouts=game.payouts), quasar.solve(STANDARD).action)


def _paying(*prizes: int) -> quasar.Game:
    return quasar.Game(payouts=dict(zip(PRIZE_SCORES, prizes)))


# Random cases: each function makes the arguments for one call.


def _random_fee(rng: Random) -> tuple[Any, ...]:
    value = samples.some(rng, range(0, 200, 10), 5)
    starts = samples.some(rng, range(len(value)), 4)
    edge = rng.randint(0, 60) / 100
    return value, starts, edge


def _random_policy(rng: Random) -> tuple[Any, ...]:
    return samples.payouts(rng, 7), samples.policy(rng, 5), rng.randint(0, 3)


def _random_pair_of_odds(rng: Random) -> tuple[Any, ...]:
    return samples.chances(rng, range(-3, 5)), samples.chances(rng, range(-3, 5))


def _random_evening(rng: Random) -> tuple[Any, ...]:
    odds = samples.chances(rng, range(12), 3)
    fee = rng.randint(1, 6)
    bankroll = rng.randint(0, 15)
    games = rng.randint(1, 5)
    return odds, fee, bankroll, games


def _random_machines(rng: Random) -> tuple[Any, ...]:
    fees = samples.some(rng, range(1, 4), 3)
    enough = rng.randint(3, 8)
    machines = [(fee, samples.chances(rng, range(2 * fee + 2), 3)) for fee in fees]
    return machines, rng.randint(0, enough), enough


def _one_machine_throughout(machines: list[Any], bankroll: int, enough: int) -> float:
    return max(best_chance([machine], bankroll, enough) for machine in machines)


SMALL_BET = (1, {0: 0.6, 2: 0.4})
LARGE_BET = (2, {0: 0.6, 4: 0.4})
COIN = {0: 0.5, 20: 0.5}
MACHINE = {0: 0.25, 200: 0.125, 250: 0.25, 300: 0.25, 400: 0.125}

# Edits that several mistakes share.
RUIN_ONLY_AT_THE_END = {"if after >= fee": "if _ < games - 1 or after >= fee"}
NO_RUIN_AT_THE_START = {"if bankroll < fee": "if False"}
ONE_SWEEP = {"if largest_change < 1e-9": "if True"}
SWEEP_IN_PLACE = {"new_table = {}": "new_table = table"}


exercise = {
    1: Exercise(
        fee_for,
        hints=[
            "The fair fee is the average of value[start] over the starts.",
            "The edge is a share of the fee: edge = (fee - fair) / fee. Solve that for the fee.",
        ],
        cases=[
            ([50, 80, 100], [1, 2], 0),
            ([50, 80, 100], [1, 2], 0.1),
            ([10, 40, 70, 0], [0, 0, 2], 0.25),
            ([10, 40], [1], 0.5),
        ],
        generate=_random_fee,
        mistakes={
            "You add a share of the fair fee. The edge is a share of the fee that you charge.": {
                "/ (1 - edge)": "* (1 + edge)"
            },
            "Your fee falls as the edge grows. Divide by 1 - edge, where you multiply.": {
                "/ (1 - edge)": "* (1 - edge)"
            },
            "You average over every score. A game begins only on one of the starts.": {
                "fmean(start_values)": "fmean(value)"
            },
            "That is the fair fee. Now allow for the edge.": {" / (1 - edge)": ""},
        },
    ),
    2: Exercise(
        payout_chances,
        hints=[
            "Keep a dict of the chance of being on each score. It begins as {start: 1}.",
            "For each score in sorted(policy), take its chance out of the dict, and add an equal "
            "part of it to each landing.",
            "What is left is where games end. Add each chance to payouts.get(score, 0)'s total.",
        ],
        cases=[
            ({1: 10, 2: 30}, {0: [1, 2]}, 0),
            ({2: 30}, {0: [1, 2], 1: [1, 2]}, 0),
            ({3: 10, 4: 10}, {1: [1, 2, 2], 2: [1, 2, 3, 4]}, 1),
            ({3: 8}, {0: [1, 2], 1: [1, 2], 2: [1, 2]}, 0),
            ({1: 5, 2: 30}, {0: [1, 2]}, 1),
        ],
        generate=_random_policy,
        large=[(PRIZES, LONG_POLICY, 1)],
        mistakes={
            "A chance that moves on must leave its old score. Yours add up to more than 1.": {
                "crowd.pop(": "crowd.get("
            },
            "The busts are missing. They count as a payout of 0.": {
                "odds[payouts.get(score, 0)] +=": "if score in payouts: odds[payouts[score]] +="
            },
            "Your keys are final scores. Turn them into payouts.": {
                "payouts.get(score, 0)": "score"
            },
            "Two endings can pay the same. Add their chances, or one replaces the other.": {
                "+= share": "= share"
            },
            "A dict's keys can come in any order. Go up the scores with sorted(policy).": {
                "sorted(policy)": "policy"
            },
        },
    ),
    3: Challenge(
        two_percent,
        hints=[
            "A 2% edge on a fee of 200 means an expected payout of 196.",
            "Leave 20 at 400 and lower 17, 18 and 19. The marginal costs say what each cut saves.",
            "Once you are close, move one payout a credit at a time. Each moves the edge by "
            "about 0.1 of a percentage point.",
        ],
        judge=_judge_two_percent,
        design=quasar.Game,
        example="edge_casino.game",
        mistakes={
            "too low": quasar.Game,
            "may be negative": partial(_paying, -50, 100, 120, 164, 250, 400),
            "Put the fee back": partial(quasar.Game, fee=245),
            "must be at least 400": partial(_paying, 50, 100, 200, 220, 250, 260),
            "players adapt": partial(_paying, 50, 100, 100, 184, 250, 400),
        },
    ),
    4: Challenge(
        feels_generous,
        hints=[
            "A payout of 201 is a win, and it costs the house 1 credit. A bust earns it 200.",
            "Let 17 to 20 each pay a little over the fee, and 15 and 16 nothing.",
        ],
        judge=_judge_generous,
        design=quasar.Game,
        example="generous_casino.game",
        mistakes={
            "Too few wins": quasar.Game,
            "wins are too large": partial(_paying, 0, 0, 250, 250, 250, 260),
            "never pay less": partial(_paying, 0, 0, 210, 205, 205, 205),
        },
    ),
    5: Exercise(
        add_odds,
        hints=[
            "Add up the chances that it returns. They should make 1.",
            "Win then lose, and lose then win, reach the same total. What becomes of the first?",
        ],
        cases=[
            ({-1: 0.5, 1: 0.5}, {-1: 0.5, 1: 0.5}),
            ({0: 0.25, 10: 0.75}, {0: 0.5, 10: 0.25, 20: 0.25}),
            ({0: 1.0}, {-5: 0.25, 5: 0.75}),
        ],
        generate=_random_pair_of_odds,
        starter=_overwriting,
        mistakes={
            "For one result and then another, multiply the chances. That part was right.": [
                {"a * chance": "a + chance"},
                {"+= chance_a *": "= chance_a +"},
            ],
            "Now the profits are multiplied. Profits add; it is their chances that multiply.": [
                {"a + b": "a * b"},
                {"a + b] +=": "a * b] ="},
            ],
        },
    ),
    6: Exercise(
        chance_of_ruin,
        hints=[
            "Keep {credits: chance} for the players who can still pay. Update it once a game.",
            "A game takes credits to credits - fee + payout. Drop anyone left with less than fee.",
            "The chance of ruin is 1 minus the chances that remain at the end.",
        ],
        cases=[
            (COIN, 10, 10, 1),
            (COIN, 10, 10, 3),
            ({0: 0.25, 30: 0.75}, 10, 25, 2),
            ({0: 0.5, 15: 0.25, 40: 0.25}, 10, 20, 5),
            (COIN, 10, 5, 2),
        ],
        generate=_random_evening,
        large=[(MACHINE, 250, 1000, 30)],
        mistakes={
            "You look only at the end, so a ruined player plays on and recovers.": [
                RUIN_ONLY_AT_THE_END,
                RUIN_ONLY_AT_THE_END | NO_RUIN_AT_THE_START,
            ],
            "A player who holds exactly the fee can still play.": [
                {">= fee": "> fee"},
                {">= fee": "> fee", "< fee": "<= fee"},
            ],
            "Ruin comes before the last credit goes: it is holding less than the fee.": [
                {">= fee": "> 0", "< fee": "<= 0"},
                {">= fee": ">= 0", "< fee": "< 0"},
            ],
            "That is the chance of surviving. Take it from 1.": {
                "return 1\n": "return 0\n",
                "1 - sum": "sum",
            },
            "A player who starts with less than the fee is ruined already.": NO_RUIN_AT_THE_START,
            "You miss the players who are ruined by the last game.": {
                "range(games)": "range(games - 1)"
            },
        },
    ),
    7: Exercise(
        best_chance,
        hints=[
            "The state is the bankroll, and the actions are the machines that it can pay for. "
            "Start with a table of 0 for each bankroll in range(enough).",
            "In a sweep, work out the average for each of those machines, and keep the largest. "
            "Start the largest at 0, which is right when there are none.",
            "Compare each new table with the old one. Stop when every change is under 1e-9.",
        ],
        cases=[
            ([SMALL_BET], 1, 2),
            ([SMALL_BET], 2, 4),
            ([SMALL_BET, LARGE_BET], 2, 4),
            ([LARGE_BET, SMALL_BET], 3, 4),
            ([LARGE_BET], 1, 4),
            ([(1, {0: 0.25, 2: 0.75}), (2, {0: 0.25, 5: 0.75})], 2, 5),
            ([SMALL_BET], 4, 4),
        ],
        generate=_random_machines,
        trials=100,
        large=[([(1, {0: 0.48, 2: 0.52}), (5, {0: 0.7, 15: 0.3})], 10, 25)],
        mistakes={
            "One sweep is not enough, since a bankroll can go down as well as up. "
            "Sweep until the table stops changing.": [
                ONE_SWEEP,
                ONE_SWEEP | SWEEP_IN_PLACE,
                ONE_SWEEP | SWEEP_IN_PLACE | {"in table:": "in reversed(table):"},
            ],
            "You play a machine whose fee you cannot pay.": {
                "if fee <= credits": "if credits > 0",
                "credits - fee + payout": "max(credits - fee + payout, 0)",
            },
            "A player who holds exactly the fee can still play.": {"fee <= ": "fee < "},
            "You average over the machines. The player chooses one, so take the largest.": {
                "best = max(best, success)": (
                    "best += success / len([fee for fee, _ in machines if fee <= credits])"
                )
            },
            "You try only one of the machines. Keep the largest chance of them all.": {
                "max(best, success)": "success"
            },
            "You keep one machine to the end. The player may choose again before each game.": (
                _one_machine_throughout
            ),
            "Holding more than `enough` is a success too.": {
                "payout, 1)": "payout, credits - fee + payout == enough)"
            },
        },
    ),
    "homework": Homework(
        five_figures,
        hints=[
            "Give lesson 01's solver your machine's payouts, its two dice and its target.",
            "For the chance of bust, let chance flow forward from each start, as in Exercise 2.",
        ],
    ),
}
place("02", exercise)

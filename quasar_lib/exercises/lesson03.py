"""The exercises in 03_dealer_vs_dealer."""

import random
from collections import Counter
from functools import cache
from itertools import product
from math import sqrt
from statistics import fmean, stdev
from typing import Any

from ..cards import total
from . import Answers, Exercise, Simulation, place
from .lesson04 import CARDS, add_card
from .machinery import samples

# The model answers. Students read these, so they use only the Python that the lesson explains.


def hand_total(cards: list[int]) -> int:
    points = sum(cards)  # with every ace as 1
    # Only one ace can ever count as 11, since two would make 22.
    if 1 in cards and points + 10 <= 21:
        return points + 10
    return points


def dealer_turn(deck: list[int]) -> list[int]:
    hand: list[int] = []
    while total(hand) < 17:
        next_card = deck[len(hand)]  # with two cards in the hand, the next is deck[2]
        hand.append(next_card)
    return hand


def who_wins(total1: int, total2: int) -> int:
    if total1 > 21 and total2 > 21:
        return 0
    if total1 > 21:
        return 2
    if total2 > 21:
        return 1
    if total1 == total2:
        return 0
    if total1 > total2:
        return 1
    return 2


def interval(count: int, games: int) -> tuple[float, float]:
    share = count / games
    margin = 1.96 * sqrt(share * (1 - share) / games)
    return share - margin, share + margin


def bust_bet(prize: float, games: int, seed: int) -> tuple[float, float]:
    rng = random.Random(seed)
    profits = []
    for _ in range(games):
        hand: list[int] = []
        while hand_total(hand) < 17:
            hand.append(rng.choice(CARDS))
        if hand_total(hand) > 21:
            profits.append(prize * len(hand))
        else:
            profits.append(-1)
    margin = 1.96 * stdev(profits) / sqrt(games)
    return fmean(profits), margin


def birthdays() -> dict[str, float]:
    rng = random.Random(1)
    results = []
    for _ in range(10_000):
        days = rng.choices(range(365), k=30)
        results.append(1 if len(Counter(days)) < 30 else 0)
    margin = 1.96 * stdev(results) / sqrt(10_000)
    return {"chance": fmean(results), "margin": margin}


def _winner_as_printed(total1: int, total2: int) -> int:
    """Exercise 3 as the lesson hands it out."""
    if total1 > 21:
        return 2
    if total2 > 21:
        return 1
    if total1 == total2:
        return 0
    return 1 if total1 > total2 else 2


def _exact_bust_bet(prize: float) -> tuple[float, float]:
    """The mean and standard deviation of one bet's profit."""

    @cache
    def expected(power: int, points: int, soft: bool, held: int) -> float:
        """From this hand on, the expected value of the profit raised to this power."""
        if points > 21:
            return (prize * held) ** power
        if points >= 17:
            return (-1) ** power
        after_each_card = []
        for card in CARDS:
            new_points, new_soft = add_card(points, soft, card)
            after_each_card.append(expected(power, new_points, new_soft, held + 1))
        return fmean(after_each_card)

    mean = expected(power=1, points=0, soft=False, held=0)
    mean_square = expected(power=2, points=0, soft=False, held=0)
    return mean, sqrt(mean_square - mean**2)


def _locked_ace(cards: list[int]) -> int:
    points = 0
    for card in cards:
        if card == 1 and points <= 10:
            points += 11
        else:
            points += card
    return points


def _random_run(rng: random.Random) -> tuple[Any, ...]:
    """A run on which every right way to write the interval gives the same figures.

    The lesson's two formulas differ a little in a short run, since stdev divides by n - 1. The
    count is far from both ends, so it does not matter if the interval is cut off at 0 and 1.
    """
    games = rng.randint(2500, 5000)
    count = rng.randint(25, games - 25)
    return count, games


EVERY_PAIR_OF_TOTALS = list(product(range(17, 27), repeat=2))


exercise = {
    1: Exercise(
        hand_total,
        hints=[
            "First count every ace as 1. How many of them could then become 11?",
            "Two elevens make 22, so at most one. Add 10 if there is an ace and room for it.",
        ],
        cases=[
            ([10, 7],),
            ([1, 6],),
            ([1, 10],),
            ([1, 5, 10],),
            ([1, 1],),
            ([1, 1, 1, 6],),
            ([5, 1, 1, 5],),
            ([10, 1, 1],),
            ([4, 5],),
            ([10, 9, 5],),
        ],
        generate=lambda rng: (samples.some(rng, samples.CARDS, 6),),
        mistakes={
            "This ace never drops to 1. An 11 must drop when a later card would bust it.": (
                _locked_ace
            ),
            "Your aces always count as 1. One of them counts as 11 when there is room.": sum,
            "Your aces always count as 11, even when that busts the hand.": [
                lambda cards: sum(cards) + 10 * cards.count(1),
                {" and points + 10 <= 21": ""},
            ],
            "An ace may take the total to exactly 21. Check your comparison.": {"<= 21": "< 21"},
        },
    ),
    2: Exercise(
        dealer_turn,
        hints=[
            "Start with an empty hand, and use a while loop.",
            "While total(hand) is under 17, move the next card from the front of the deck into it.",
        ],
        cases=[
            ([10, 9, 5, 10],),
            ([10, 7, 2, 10],),
            ([10, 6, 10, 4, 9],),
            ([1, 6, 4, 10, 8],),
            ([1, 5, 10, 3, 9, 7],),
            ([2, 3, 2, 4, 1, 5, 10, 6],),
        ],
        generate=lambda rng: (samples.deck(rng),),
        mistakes={
            "Your dealer takes a card on 17. The rule is to stand on 17 or more.": {
                "< 17": "<= 17"
            },
            "Your dealer counts every ace as 1. Use total(hand), not sum(hand).": {
                "total(hand)": "sum(hand)"
            },
            "You deal from the back of the deck. pop() takes the last card, pop(0) the first.": {
                "deck[len(hand)]": "deck.pop()"
            },
            "That is the hand's total. Return the list of its cards.": {
                "return hand": "return total(hand)"
            },
        },
    ),
    3: Exercise(
        who_wins,
        hints=[
            "Swap the two totals in the failing case. Does the answer swap too?",
            "The first `if` answers before it has looked at player 2. What if both bust?",
        ],
        cases=[(20, 18), (17, 21), (19, 19), (22, 17), (22, 25), *EVERY_PAIR_OF_TOTALS],
        starter=_winner_as_printed,
        mistakes={
            "Now player 1 wins when both bust. It should be a draw.": {
                "total2 > 21:\n        return 0": "total2 > 21: return 1"
            },
            "Two busts are a draw even when their totals differ.": {"total1 > 21 and": "total1 =="},
            "Now one bust is enough for a draw. It takes both: `and`, not `or`.": {" and ": " or "},
            "Now it is a draw whenever player 2 busts. Test both totals in full: "
            "`total1 > 21 and total2 > 21`.": {"total1 > 21 and": "total1 and"},
            "21 is not a bust. A bust is over 21.": [
                {"> 21 and total2 >": ">= 21 and total2 >="},
                {"> 21": ">= 21"},
            ],
        },
    ),
    4: Exercise(
        interval,
        hints=[
            "The share is count / games. Work out its standard error from the formula above.",
            "The margin is 1.96 standard errors. Return share - margin, share + margin.",
        ],
        cases=[(5_000, 10_000), (2_000, 10_000), (450, 2_500), (40_701, 100_000)],
        generate=_random_run,
        trials=40,
        mistakes={
            "That is one standard error each way. A 95% interval takes 1.96 of them.": {
                "1.96 * ": ""
            },
            "The square root is missing.": {"sqrt": ""},
            "The division by games belongs inside the square root.": {") / games)": ")) / games"},
            "Two standard errors is a good rule of thumb, but use 1.96 here.": {"1.96": "2"},
        },
    ),
    5: Simulation(
        bust_bet,
        hints=[
            "Make one generator, random.Random(seed), before the loop. Keep a list of profits.",
            "For one game, start with an empty hand. Add rng.choice(CARDS) while it is under 17.",
            "The profit is prize * len(hand) after a bust, and otherwise -1. Finish with step 4.",
        ],
        exact=_exact_bust_bet,
        cases=[(1,), (0.25,)],
        games=500,
        if_too_wild=(
            "Your estimates vary too much from seed to seed. Does each game start with an empty "
            "hand? Is the generator made once, before the loop?"
        ),
        mistakes={
            "A hand that does not bust loses the bet. Its profit is -1, not 0.": {
                "append(-1)": "append(0)"
            },
            "This pays the prize once. It is paid for each card in the bust hand.": {
                " * len(hand)": ""
            },
            "This makes a 10 as likely as any other card. Draw from CARDS.": {
                "rng.choice(CARDS)": "rng.randint(1, 10)"
            },
            "Your dealer takes a card on 17. The rule is to stand on 17 or more.": {
                "< 17": "<= 17"
            },
            "Your dealer counts every ace as 1. Use total(hand), not sum(hand).": {
                "hand_total(hand)": "sum(hand)"
            },
            "This pays for a total of 21. A bust is over 21.": {"> 21": ">= 21"},
            "Every game of a run is the same as its first. Start each game with an empty hand, "
            "and make the generator only once, before the loop.": {
                "while hand_total": "rng.seed(seed)\n        while hand_total"
            },
        },
    ),
    "birthday": Answers(
        birthdays,
        hints=[
            "One trial is one class. Its number is 1 if a birthday is shared, and 0 if not.",
            "A birthday is shared if the 30 children have fewer than 30 different days.",
            "Keep the 10,000 numbers in a list. Their average is the chance, and their stdev is "
            "the s in the margin.",
        ],
        # Each is over four times the luck in the gap between two runs of 10,000 classes.
        within={"chance": 0.03, "margin": 0.0005},
        mistakes={
            "That margin is one standard error. A 95% margin is 1.96 of them.": {"1.96 * ": ""},
            "That is the spread of one class. Divide it by sqrt(10_000), for the average's.": {
                " / sqrt(10_000)": ""
            },
            "That margin is for fewer classes. In the formula, n is the number of trials.": [
                {"sqrt(10_000)": "sqrt(30)"},
                {"10_000": "1000"},
            ],
            "That is the chance of sharing one child's birthday. Any two children will do.": {
                "len(Counter(days)) < 30": "days[0] in days[1:]"
            },
            "That is the chance of exactly one shared day. Classes with more count too.": {
                "< 30": "== 29"
            },
        },
    ),
}
place("03", exercise)

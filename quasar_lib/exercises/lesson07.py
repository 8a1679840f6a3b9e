"""The exercises in 07_counting_cards."""

import math
from random import Random
from typing import Any

from .. import blackjack
from ..cards import DECK_VALUES
from . import Exercise, Simulation, place
from .machinery import samples

TAGS = dict(zip(range(1, 11), blackjack.HI_LO))


def effect_of_removal(card: int, decks: int) -> float:
    rules = blackjack.Rules(decks=decks)
    chart = blackjack.solve(rules).chart
    full = blackjack.evaluate(chart, rules)
    without = blackjack.evaluate(chart, rules, [card])
    return without - full


def true_count(seen: list[int], decks: int) -> float:
    running = 0
    for card in seen:
        running += TAGS[card]
    decks_left = decks - len(seen) / 52
    return running / decks_left


def winnings(rounds: list[tuple[list[int], float]]) -> float:
    running = 0
    total = 0.0
    for cards, result in rounds:
        bet = 5 if running > 0 else 1  # placed before this round's cards are seen
        total += bet * result
        running += sum(TAGS[card] for card in cards)
    return total


def insurance_return(tens: int, unseen: int) -> float:
    chance = tens / unseen
    return 2 * chance - (1 - chance)


def high_count_chance(
    decks: int, dealt: int, level: float, games: int, seed: int
) -> tuple[float, float]:
    rng = Random(seed)
    shoe = list(DECK_VALUES) * decks
    decks_left = decks - dealt / 52
    high = 0
    for _ in range(games):
        running = 0
        for card in rng.sample(shoe, dealt):
            running += TAGS[card]
        if running / decks_left >= level:
            high += 1
    share = high / games
    return share, 1.96 * math.sqrt(share * (1 - share) / games)


def _betting_late(rounds: list[tuple[list[int], Any]]) -> float:
    """The bug hunt's starter, as the lesson has it."""
    running, total = 0, 0
    for cards, result in rounds:
        running += sum(TAGS[card] for card in cards)
        bet = 5 if running > 0 else 1
        total += bet * result
    return total


def _exact_high_count(decks: int, dealt: int, level: float) -> tuple[float, float]:
    """The mean and standard deviation, by counting the ways to deal low, high and middle cards."""
    cards_left = 52 * decks - dealt
    ways = 0
    for low in range(dealt + 1):
        for high in range(dealt - low + 1):
            middle = dealt - low - high
            if 52 * (low - high) >= level * cards_left:
                # A deck has 20 low cards, 20 high ones and 12 in the middle.
                ways += (
                    math.comb(20 * decks, low)
                    * math.comb(20 * decks, high)
                    * math.comb(12 * decks, middle)
                )
    chance = ways / math.comb(52 * decks, dealt)
    return chance, math.sqrt(chance * (1 - chance))


def _count_case(rng: Random) -> tuple[Any, ...]:
    seen = rng.sample(DECK_VALUES, rng.randint(1, 12))
    return seen, rng.randint(1, 8)


def _winnings_case(rng: Random) -> tuple[Any, ...]:
    rounds = []
    for result in samples.some(rng, (-2, -1, 0, 1, 1.5, 2), 4):
        cards = rng.sample(DECK_VALUES, rng.randint(4, 6))
        rounds.append((cards, result))
    return (rounds,)


def _insurance_case(rng: Random) -> tuple[Any, ...]:
    tens, unseen = sorted(rng.sample(range(100), 2))
    return tens, unseen


# The cards of three rounds: they raise the running count, lower it, and leave it as it was.
_LOW = [2, 5, 6, 10, 4, 7]
_HIGH = [10, 10, 10, 9]
_EVEN = [10, 8, 9, 5, 7]


exercise = {
    1: Exercise(
        effect_of_removal,
        hints=[
            "Make Rules(decks=decks), and get its chart from blackjack.solve(rules).chart.",
            "Evaluate that one chart twice: with [card] removed, and with nothing removed.",
        ],
        cases=[(5, 1), (1, 1), (5, 6), (10, 1)],
        tolerance=1e-7,
        mistakes={
            "The sign is backwards: subtract the full shoe's return from the new return.": {
                "without - full": "full - without"
            },
            "This player switches to a new chart. Keep the full shoe's chart for both returns.": {
                "evaluate(chart, rules, [card])": "edge(rules, [card])"
            },
            "This is the new return. The effect is the change: subtract the full shoe's.": {
                " - full": ""
            },
            "This ignores `decks`. Make the rules with Rules(decks=decks).": [
                {"decks=decks": "decks=1"},
                {"decks=decks": ""},
            ],
        },
    ),
    2: Exercise(
        true_count,
        hints=[
            "The running count is the sum of TAGS[card] over the cards seen.",
            "There are 52 * decks - len(seen) cards left. Divide by 52 to get the decks left.",
        ],
        cases=[([], 6), ([2, 3, 4, 5], 1), ([10, 1, 8, 10], 2), ([5, 10, 6, 7, 2, 9], 6)],
        generate=_count_case,
        mistakes={
            "This is the running count. Divide it by the decks that are left.": {
                " / decks_left": ""
            },
            "This divides by the decks in the full shoe. Use the decks that are left.": {
                "/ decks_left": "/ decks"
            },
            "This divides by the cards that are left. A true count is per deck of 52.": {
                "/ decks_left": "/ decks_left / 52"
            },
            "The sign is backwards: seeing a low card raises the count.": {"return ": "return -"},
        },
    ),
    3: Exercise(
        winnings,
        hints=[
            "At a real table, which comes first: the bet or the cards?",
            "Choose the bet before this round's cards are added to the running count.",
        ],
        cases=[
            ([(_LOW, -1)],),
            ([(_LOW, -1), (_HIGH, 1)],),
            ([(_LOW, -1), (_EVEN, 1), (_HIGH, 1)],),
        ],
        generate=_winnings_case,
        starter=_betting_late,
        mistakes={
            "This remembers only the last round. The count runs on through the shoe.": {
                "running +=": "running ="
            },
            "Now the bet never rises. Count each round's cards once it has been paid.": {
                "5 if": "1 if"
            },
        },
    ),
    4: Exercise(
        insurance_return,
        hints=[
            "The hole card is a 10 with a chance of tens / unseen.",
            "With that chance you win 2. The rest of the time you lose 1.",
        ],
        cases=[(1, 2), (0, 10), (10, 30), (16, 49)],
        generate=_insurance_case,
        mistakes={
            "This gains 1 on a win. Insurance gains 2.": {"2 * chance": "chance"},
            "This forgets that the bet is lost when the hole card is not a 10.": {
                " - (1 - chance)": ""
            },
            "This counts your own stake as winnings. A win gains 2, not 3.": {
                "2 * chance": "3 * chance"
            },
        },
    ),
    5: Simulation(
        high_count_chance,
        hints=[
            "The shoe is list(DECK_VALUES) * decks. rng.sample(shoe, dealt) deals that many "
            "cards from it, with a new shuffle each time.",
            "Score a game 1 if those cards' true count is at least the level, and 0 if not. "
            "Return the mean of the scores, and 1.96 * stdev(scores) / sqrt(games).",
        ],
        exact=_exact_high_count,
        # Whole half decks are left, so a count that equals the level does so exactly.
        cases=[(2, 78, 6), (1, 26, 2)],
        games=400,
        mistakes={
            "This puts each card back, so it can come again. Use rng.sample, or shuffle.": [
                {"sample(shoe, dealt)": "choices(shoe, k=dealt)"},
                {"rng.sample(shoe, dealt)": "[rng.choice(shoe) for _ in range(dealt)]"},
            ],
            "This leaves out a count that equals the level. That counts as high too.": {">=": ">"},
            "This uses the running count. Divide it by the decks that are left.": {
                " / decks_left": ""
            },
            "This divides by the decks in the full shoe. Use the decks that are left.": {
                "/ decks_left": "/ decks"
            },
        },
    ),
}
place("07", exercise)

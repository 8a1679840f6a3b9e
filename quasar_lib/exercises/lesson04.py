"""The exercises in 04_house_edge."""

import math
from functools import cache
from random import Random
from typing import Any

from . import Exercise, place
from .machinery import samples

CARDS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)
BUST = 22
ENDINGS = range(17, BUST + 1)


def add_card(total: int, soft: bool, card: int) -> tuple[int, bool]:
    """As in lessons 04 and 05."""
    if card == 1 and total <= 10:
        return total + 11, True
    if soft and total + card > 21:
        return total + card - 10, False
    return total + card, soft


# The model answers. Students read these, so they use only the Python that the lessons explain.


def end_chance(final: int, total: int, soft: bool) -> float:
    if total >= 17:  # the hand is finished
        if total == final:
            return 1
        return 0
    chance = 0.0
    for card in CARDS:
        new_total, new_soft = add_card(total, soft, card)
        chance += end_chance(final, new_total, new_soft) / 13
    return chance


def z_score(count: int, games: int, chance: float) -> float:
    std_error = math.sqrt(chance * (1 - chance) / games)
    return (count / games - chance) / std_error


def final_total(cards: list[int]) -> int:
    total = 0
    soft = False  # is an ace counting as 11?
    for card in cards:
        if card == 1 and total <= 10:
            total += 11
            soft = True
        else:
            total += card
        if total > 21 and soft:  # the fix: the 11 drops to 1, and can do so only once
            total -= 10
            soft = False
        if total >= 17:
            break
    return total


def casino_return(player: dict[int, float], dealer: dict[int, float]) -> float:
    expected = 0.0
    for mine, my_chance in player.items():
        for theirs, their_chance in dealer.items():
            if mine == BUST:  # first, since you lose whatever the dealer does
                profit = -1
            elif theirs == BUST or mine > theirs:
                profit = 1
            elif mine == theirs:
                profit = 0
            else:
                profit = -1
            expected += my_chance * their_chance * profit
    return expected


def new_dealer_busts(limit: int) -> float:
    # This helper is defined inside new_dealer_busts, so it can use `limit`.
    @cache
    def busts(total: int, soft: bool, held: int) -> float:
        if total > 21:
            return 1
        if held == limit:
            return 0
        if total > 17 or (total == 17 and not soft):
            return 0
        chance = 0.0
        for card in CARDS:
            new_total, new_soft = add_card(total, soft, card)
            chance += busts(new_total, new_soft, held + 1) / 13
        return chance

    return busts(0, False, 0)


def _locked_ace(cards: list[int]) -> int:
    """The bug hunt's starter, as the lesson has it."""
    total = 0
    for card in cards:
        if card == 1 and total <= 10:
            total += 11
        else:
            total += card
        if total >= 17:
            break
    return total


def _bust_chance(total: int, soft: bool) -> float:
    """The lesson's bust_chance, which a student's copy of it may still call."""
    return 1 - sum(end_chance(final, total, soft) for final in range(17, 22))


# Random cases: each function makes the arguments for one call.


def _random_hand(rng: Random) -> tuple[Any, ...]:
    soft = rng.random() < 0.5
    lowest_total = 11 if soft else 6
    final = rng.randint(17, 21)
    return final, rng.randint(lowest_total, 21), soft


def _random_run(rng: Random) -> tuple[Any, ...]:
    count, games = sorted(rng.sample(range(1, 500), 2))
    chance = rng.randint(1, 19) / 20
    return count, games, chance


def _random_pair_of_odds(rng: Random) -> tuple[Any, ...]:
    return samples.chances(rng, ENDINGS), samples.chances(rng, ENDINGS)


# Pieces of the model answers that several mistakes edit.
NEXT_HAND = "new_total, new_soft)"
ACE_DROPS = "total -= 10\n            soft = False"
ANY_ACE_IS_SOFT = {"total += card": "total += card; soft = soft or card == 1"}
STAYS_SOFT = {ACE_DROPS: "total -= 10"}


exercise = {
    1: Exercise(
        end_chance,
        hints=[
            "Start from bust_chance. Only the value of a finished hand has to change.",
            "The hand is finished at 17 or more. Its chance is then 1 if total == final, else 0.",
            "Otherwise, average end_chance(final, new_total, new_soft) over CARDS.",
        ],
        cases=[
            (20, 20, False),
            (18, 20, False),
            (20, 18, False),
            (21, 16, False),
            (17, 16, True),
            (20, 10, False),
            (17, 0, False),
        ],
        generate=_random_hand,
        mistakes={
            "After a card, this calls bust_chance. It must call end_chance, and pass on `final`.": {
                "+= end_chance(final, ": "+= _bust_chance("
            },
            "This is still the chance of a bust. A finished hand counts as 1 only if it is "
            "`final`.": {"total == final": "total > 21"},
            "The call after a card needs all three arguments: `final`, the total and `soft`.": {
                "+= end_chance(final, ": "+= end_chance("
            },
            "This dealer takes a card on 17. A hand is finished at 17 or more.": {">= 17": "> 17"},
            "This dealer goes on past 17. A hand of 17 or more is finished, even if it is not "
            "`final`.": {"total >= 17": "total == final or total > 21"},
            "A hand that finishes on another total has a chance of 0. Return that, or the dealer "
            "never stops.": {"        return 0\n": ""},
            "This adds up the 13 chances. Divide by 13, to get their average.": {" / 13": ""},
            "CARDS has 13 cards, so divide by 13.": [{"/ 13": "/ 10"}, {"/ 13": "/ 52"}],
            "Each card's chance replaces the one before. Add them up, with +=.": {"+=": "="},
            "This returns after the first card. Move the return out of the loop.": {
                "    return chance": "        return chance"
            },
            "This looks only one card ahead. If the hand is not finished, call end_chance again.": {
                "end_chance(final, new_total, new_soft)": "(new_total == final)"
            },
            "This counts higher totals too. The hand must end on exactly `final`.": {
                "total == final": "final <= total <= 21"
            },
            "This dealer goes on until `final`. The dealer stops at 17, whatever you ask about.": {
                ">= 17": ">= final"
            },
            "This makes a 10 as likely as any other card. Four of the 13 are worth 10.": {
                "CARDS": "range(1, 11)",
                "13": "10",
            },
            "This ace never drops to 1. Pass `soft` on with the total.": [
                {"soft, card)": "False, card)"},
                {NEXT_HAND: "new_total, False)"},
            ],
            "A card can change `soft`. Pass on both of the things that add_card returns.": {
                NEXT_HAND: "new_total, soft)"
            },
            "Adding the card to the total gets aces wrong. Use add_card.": {
                "add_card(total, soft, card)": "total + card, soft"
            },
        },
    ),
    2: Exercise(
        z_score,
        hints=[
            "The share that was seen is count / games. How far is it above `chance`?",
            "Divide that by the standard error, math.sqrt(chance * (1 - chance) / games).",
        ],
        cases=[(60, 100, 0.5), (40, 100, 0.5), (30, 400, 0.1), (18_905, 100_000, 0.1823)],
        generate=_random_run,
        mistakes={
            "The sign is backwards: z is positive when more were seen than expected.": {
                "return ": "return -"
            },
            "Keep the sign: z is negative when fewer were seen than expected.": {
                "return ": "return abs"
            },
            "This standard error uses the share that was seen. Use the model's chance.": {
                "chance * (1 - chance)": "count / games * (1 - count / games)"
            },
            "This divides by the spread of one game. The standard error shrinks with `games`.": {
                ") / games)": "))"
            },
        },
    ),
    3: Exercise(
        final_total,
        hints=[
            "Play an ace, a 5 and a 10 by hand, and then follow the code.",
            "The code decides what an ace is worth as it arrives, and never thinks again.",
            "Remember whether the total holds an 11. If so, take 10 off when it passes 21.",
        ],
        cases=[
            ([10, 7, 4],),
            ([1, 7, 3],),
            ([1, 5, 10, 3, 2],),
            ([10, 6, 9, 2],),
            ([1, 5, 10, 10, 4],),
            ([1, 1, 10, 1, 6, 9],),
        ],
        generate=lambda rng: (samples.deck(rng),),
        starter=_locked_ace,
        mistakes={
            "Now an ace is always 1. It should be 11 for as long as that fits.": {
                "card == 1": "False"
            },
            "This ace drops to 1 more than once. After the drop, the hand is hard.": STAYS_SOFT,
            "The ace drops to 1, but the hand stops there. Under 17, it takes another card.": {
                ACE_DROPS: "return total - 10"
            },
            "This takes 10 off for an ace that was counted as 1. Only an 11 can drop.": [
                ANY_ACE_IS_SOFT,
                ANY_ACE_IS_SOFT | STAYS_SOFT,
                {"21 and soft": "21 and 1 in cards"},
                {
                    "card in cards": "n, card in enumerate(cards, 1)",
                    "21 and soft": "21 and 1 in cards[:n]",
                },
            ],
        },
    ),
    4: Exercise(
        casino_return,
        hints=[
            "Loop over every pair of totals. The chance of a pair is the product of its chances.",
            "Test in the casino's order: the player's bust, the dealer's bust, the higher total.",
        ],
        cases=[
            ({20: 1.0}, {18: 1.0}),
            ({18: 1.0}, {18: 1.0}),
            ({17: 1.0}, {BUST: 1.0}),
            ({BUST: 1.0}, {BUST: 1.0}),
            ({19: 0.5, BUST: 0.5}, {18: 0.25, 20: 0.5, BUST: 0.25}),
            ({17: 0.25, 21: 0.75}, {17: 0.5, 19: 0.5}),
        ],
        generate=_random_pair_of_odds,
        mistakes={
            "This scores two busts as a draw. In a casino, the player has already lost.": {
                "if mine == BUST:": "if mine == theirs: profit = 0\n            elif mine == BUST:"
            },
            "This pays you when both bust. Test for your own bust first.": {
                "if mine == BUST:": "if mine == BUST and theirs != BUST:"
            },
            "This gives ties to the dealer. Equal totals are a draw, worth 0.": {
                "profit = 0": "profit = -1"
            },
            "This treats BUST as a high total. It is 22, but it beats nothing.": {
                "if mine == BUST:": "if False:",
                "theirs == BUST or ": "",
            },
            "This lets a bust dealer beat you. BUST is 22, but it is a win for you.": {
                "theirs == BUST or ": ""
            },
            "This is the chance of winning. Subtract the chance of losing.": {
                "profit = -1": "profit = 0"
            },
        },
    ),
    5: Exercise(
        new_dealer_busts,
        hints=[
            "Two dealers both hold hard 14, one in two cards and one in four. Are they alike?",
            "The state needs a third part: the number of cards held. Write a helper that takes it.",
            "In the helper, test for a bust first, then for each reason to stand.",
        ],
        cases=[(2,), (3,), (4,), (5,), (20,)],
        generate=lambda rng: (rng.randint(1, 14),),
        trials=30,
        mistakes={
            "This dealer stands on soft 17. The new dealer takes a card.": {" and not soft": ""},
            "This dealer takes a card on every 17. A hard 17 stands.": {"not soft": "False"},
            "This dealer takes one card too many. `limit` counts every card in the hand.": {
                "== limit": "> limit"
            },
            # These two slips give the same figures, so one message has to name both.
            "That is the answer for one card fewer. Start the count of cards at 0, and test for a "
            "bust before you test the limit.": [
                {"busts(0, False, 0)": "busts(0, False, 1)"},
                {"total > 21": "total > 21 and held < limit"},
            ],
            "This dealer never busts. A total over 21 must count as 1, before any other test.": {
                "return 1": "return 0"
            },
            "This dealer has no limit. Count the cards, and stand when there are `limit`.": {
                "held == limit": "False"
            },
        },
    ),
}
place("04", exercise)

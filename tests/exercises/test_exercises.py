"""Every exercise in the course, found by looking, and the verdicts on particular answers."""

import json
import math
import random
import re
import runpy
import statistics
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from course import TASKS, each
from paths import LESSONS

from quasar_lib import blackjack, quasar
from quasar_lib.cards import total
from quasar_lib.exercises import Answers, Challenge, Exercise, Simulation, lesson02
from quasar_lib.exercises.lesson04 import CARDS, add_card
from quasar_lib.exercises.machinery import running, source
from quasar_lib.panels.casino import Casino

KINDS = Answers, Challenge, Exercise, Simulation
NOTEBOOKS = LESSONS


def handed_in(task, work):
    return work() if isinstance(task, Challenge | Answers) else work


def edited(name, edits):
    return source.version(TASKS[name].answer, edits)


@pytest.mark.parametrize("name", TASKS)
def test_the_report_can_tell_which_exercise_it_is(name):
    assert "{lesson}.{exercise}".format(**TASKS[name].place) == name


@each(*KINDS)
def test_the_solution_passes_when_pasted_anywhere(task):
    space = {}
    exec(task.solution().code, space)
    feedback = task.check(handed_in(task, space[task.answer.__name__]))
    assert feedback.passed and task.passed, feedback


@each(*KINDS)
def test_each_known_mistake_gets_its_own_message(task):
    assert task.wrong_versions
    for message, version in task.wrong_versions:
        feedback = task.check(handed_in(task, version))
        kind = "blank" if version is getattr(task, "starter", None) else "failed"
        assert feedback.kind == kind and message in feedback.verdict, (message, feedback)


@each(*KINDS)
def test_a_blank_is_not_attempted(task):
    def blank(*arguments):
        """Only a docstring."""
        ...

    for work in [..., blank, getattr(task, "starter", None) or blank]:
        assert task.check(work).kind == "blank" and not task.passed


def test_a_bug_hunt_is_blank_as_printed_and_has_failed_after_a_useless_repair(tmp_path):
    def run(task, code):
        """From a file, since a check reads the function's source as it can a cell's."""
        file = tmp_path / f"{len(list(tmp_path.iterdir()))}.py"
        file.write_text(code, encoding="utf-8")
        return runpy.run_path(file, task.answer.__globals__)[task.answer.__name__]

    hunts = {name: task for name, task in TASKS.items() if getattr(task, "starter", None)}
    for name, task in hunts.items():
        [path] = NOTEBOOKS.glob(f"{name[:2]}_*.ipynb")
        cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
        texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        [text] = [text for text in texts if f"exercise[{name[3:]}].check" in text]
        printed = re.sub(r"(?ms)^exercise\[.*", "", text)
        assert task.check(run(task, printed)).kind == "blank", name
        assert task.check(run(task, printed + "    return 0")).kind == "failed", name
    assert len(hunts) >= 7


@each(*KINDS)
def test_hints_come_one_at_a_time(task):
    task.hints_given = 0
    first = task.hint().message
    assert task.hints[0] in first and task.hints[-1] not in first
    assert task.hints[-1] in [task.hint() for _ in task.hints][-1].message


@each(*KINDS)
def test_nonsense_fails_without_raising(task):
    results = "text", math.nan, np.ones((2, 2)), 10**5000, {(): [None]}, object
    for work in ["text", -3.21, [], lambda: 1, *(lambda *_, r=r: r for r in results)]:
        assert task.check(work).kind == "failed"


def best_by_recursion(remember):
    def best_values(payouts, dice, target):
        @remember
        def value(score):
            if score > target:
                return 0
            moves = [Fraction(sum(value(score + r) for r in die), len(die)) for die in dice]
            return max(payouts.get(score, 0), *moves)

        return {score: value(score) for score in range(target + 1)}

    return best_values


def ruin_by_recursion(remember):
    def chance_of_ruin(odds, fee, bankroll, games):
        @remember
        def ruin(credits, left):
            if credits < fee or not left:
                return credits < fee
            return sum(p * ruin(credits - fee + pay, left - 1) for pay, p in odds.items())

        return ruin(bankroll, games)

    return chance_of_ruin


def bets_one_by_one(results, limit):
    bet = 1
    for result in results:
        yield bet
        bet = 1 if result > 0 else min(bet * 2, limit) if result else bet


def interval_from_stdev(count, games):
    results = [1] * count + [0] * (games - count)
    margin = 1.96 * statistics.stdev(results) / math.sqrt(games)
    return count / games - margin, count / games + margin


@pytest.mark.parametrize(
    ("name", "work"),
    [
        ("00.1", lambda faces: Decimal(sum(faces)) / len(faces)),
        ("01.2", best_by_recursion(cache)),
        ("02.6", ruin_by_recursion(cache)),
        ("03.1", lambda c: np.where((1 in c) & (sum(c) < 12), sum(c) + 10, sum(c))),
        ("03.4", interval_from_stdev),
        ("03.4", edited("03.4", {"1.96": "1.959964"})),
        ("05.4", edited("05.4", {"0.0": "__import__('numpy').float32(0)"})),
        ("06.4", bets_one_by_one),
    ],
)
def test_right_answers_pass_in_any_style(name, work):
    assert TASKS[name].check(work).passed


@pytest.mark.parametrize(
    ("name", "make"), [("01.2", best_by_recursion), ("02.6", ruin_by_recursion)]
)
def test_recursion_with_no_memory_is_right_but_too_slow(name, make, monkeypatch):
    monkeypatch.setattr(running, "SECONDS", 0.5)
    assert "right on the small cases, but too slow" in TASKS[name].check(make(lambda f: f)).message


def simulated_ruin(odds, fee, bankroll, games):
    rng, ruined = random.Random(1), 0
    for _ in range(200):
        pays = rng.choices(list(odds), list(odds.values()), k=games)
        ruined += any(bankroll + sum(pays[:n]) - n * fee < fee for n in range(games + 1))
    return ruined / 200


def any_ace_drops(cards):
    points = 0
    for n, card in enumerate(cards, 1):
        points += 11 if card == 1 and points <= 10 else card
        if points > 21 and 1 in cards[:n]:
            points -= 10
        if points >= 17:
            break
    return points


def ace_and_ten(hand, dealer):
    mine, theirs = (1 in cards and 10 in cards for cards in (hand, dealer))
    if mine or theirs:
        return 0 if mine and theirs else 1.5 if mine else -1
    if total(hand) > 21 or total(dealer) > 21:
        return -1 if total(hand) > 21 else 1
    return np.sign(total(hand) - total(dealer))


def safe_landings(score, rolls, value):
    safe = [value[score + roll] for roll in rolls if score + roll in value]
    return sum(safe) / len(safe) if safe else 0


def bust_chance(total, soft):
    if total >= 17:
        return total > 21
    return statistics.fmean(bust_chance(*add_card(total, soft, card)) for card in CARDS)


def half_renamed_copy(final, total, soft):
    if total >= 17:
        return total == final
    return sum(bust_chance(*add_card(total, soft, card)) for card in CARDS) / 13


def final_left_out(final, total, soft):
    if total >= 17:
        return total == final
    return sum(final_left_out(*add_card(total, soft, card)) for card in CARDS) / 13


def chasing_final(final, total, soft):
    if total > 21:
        return 0
    if total == final:
        return 1
    return sum(chasing_final(final, *add_card(total, soft, card)) for card in CARDS) / 13


def one_card_ahead(final, total, soft):
    if total >= 17:
        return total == final
    return [add_card(total, soft, card)[0] for card in CARDS].count(final) / 13


def counting_from_one(limit):
    @cache
    def busts(total, soft, number):
        if total > 21 or number == limit or (total >= 17 and (total, soft) != (17, True)):
            return total > 21
        return sum(busts(*add_card(total, soft, card), number + 1) for card in CARDS) / 13

    return busts(0, False, 1)


@pytest.mark.parametrize(
    ("name", "work", "words"),
    [
        ("01.1", lambda s, rolls, v: sum(v.get(s + r, 0) for r in rolls) / 8, "fixed number"),
        ("01.1", safe_landings, "leave the busts out"),
        ("02.6", simulated_ruin, "exact answer"),
        ("04.1", half_renamed_copy, "calls bust_chance"),
        ("04.1", lambda final, total, soft: bust_chance(total, soft), "chance of a bust"),
        ("04.1", final_left_out, "all three arguments"),
        ("04.1", chasing_final, "past 17"),
        ("04.1", one_card_ahead, "one card ahead"),
        ("04.3", any_ace_drops, "counted as 1"),
        ("04.5", lambda limit: 0, "never busts"),
        ("04.5", counting_from_one, "count of cards at 0"),
        ("05.3", cache(TASKS["05.3"].answer), "@cache"),
        ("06.1", ace_and_ten, "exactly two cards"),
        ("06.3", lambda *case: 100 * TASKS["06.3"].answer(*case), "percentage"),
        ("03.4", lambda *case: np.round(TASKS["03.4"].answer(*case), 3), "rounded"),
        ("01.1", lambda *case: round(TASKS["01.1"].answer(*case), 2), "rounded"),
    ],
)
def test_mistakes_are_named_however_they_are_written(name, work, words):
    feedback = TASKS[name].check(work)
    assert feedback.kind == "failed" and words in feedback.message


def test_a_design_may_name_its_dice_and_list_their_faces():
    def design(*prizes):
        dice = {"B": [7, 6, 5, 4], "A": range(1, 9)}
        return quasar.Game(dict(zip(range(15, 21), prizes)), dice)

    check = TASKS["02.3"].check
    assert "too low" in check(design(50, 100, 120, 170, 250, 400)).verdict
    assert "players adapt" in check(design(50, 100, 100, 184, 250, 400)).verdict
    assert check(design(50, 100, 120, 164, 250, 400)).passed


@pytest.mark.parametrize("name", ["02.3", "02.4"])
@pytest.mark.parametrize("score", [3, 15, 18, 20])
def test_a_negative_prize_is_named(name, score):
    payouts = TASKS[name].answer().payouts | {score: -5}
    assert TASKS[name].check(quasar.Game(payouts)).verdict == "No payout may be negative."


def test_a_challenge_can_ask_for_rules():
    def stingy():
        return blackjack.Rules(blackjack_pays=1)

    def judge(rules):
        return rules.blackjack_pays < 1.5, f"It pays {rules.blackjack_pays}.", "Under 3:2 passes."

    task = Challenge(stingy, ["Pay less."], judge, design=blackjack.Rules, example="Rules()")
    assert task.check(stingy()).passed
    assert task.check(replace(stingy(), blackjack_pays=2)).message.startswith("It pays 2.")
    assert task.check(quasar.Game()).verdict == "Your answer must be a Rules, such as Rules()."


def test_the_homework_is_marked_against_the_students_own_machine():
    homework, space = TASKS["02.homework"], {}
    exec(homework.solution().code, space)
    mine = space["five_figures"](quasar.homework("Ada", "spring"))
    feedback = homework.check("Ada", mine, "spring")
    assert homework.passed and feedback.record["note"] == "machine of Ada, course spring"
    assert 'machine of "Bo", with the course' in homework.check("Bo", mine, "spring").message
    forgotten = homework.check("Ada", mine).message
    assert "with no course word" in forgotten and "another machine" in forgotten
    for bust in 100 * mine["chance of bust"], f"{mine['chance of bust']:.2%}":
        assert (
            "percentage" in homework.check("Ada", mine | {"chance of bust": bust}, "spring").verdict
        )
    assert homework.check("Ada", mine | {"first stay": ...}, "spring").kind == "blank"
    assert homework.check("your name", dict.fromkeys(mine, ...)).kind == "blank"
    wrong = homework.check("Ada", mine | {"first stay": 1, "value at 10": ...}, "spring")
    assert wrong.message.endswith(". Blank: value at 10. Not right yet: first stay.")
    placeholder = space["five_figures"](quasar.homework("your name"))
    assert "your own name" in homework.check("Your Name", placeholder).message
    assert "name or number first" in homework.check(quasar.Game(), mine).message


def test_a_panel_handed_in_for_its_design_is_told_what_to_add():
    assert "such as edge_casino.game" in lesson02.exercise[3].check(Casino()).message


def test_too_few_sweeps_are_named_though_the_small_cases_pass():
    def hasty(machines, bankroll, enough):
        table = dict.fromkeys(range(enough), 0.0)
        for _ in range(200):
            table = {
                held: max(
                    (
                        sum(p * table.get(held - fee + pay, 1) for pay, p in odds.items())
                        for fee, odds in machines
                        if fee <= held
                    ),
                    default=0,
                )
                for held in table
            }
        return table.get(bankroll, 1)

    assert "stop too soon" in lesson02.exercise[7].check(hasty).message

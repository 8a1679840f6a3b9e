"""A different Quasar machine for every student, and the teacher's answers to them all."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice, product
from typing import Any

from .._support import arguments
from .game import STAY, Game
from .names import student_name, tidy
from .outcomes import endings
from .solver import Strategy, checked_game, solve

# An answer may be off by one in the last decimal that is asked for, so any rounding will do.
DECIMALS = {"value at 10": 2, "expected profit": 2, "chance of bust": 4}
MOST_STUDENTS = 10_000
MOST_TARGET = 1000
MOST_PLANS = 1000  # ways of settling ties. A homework machine has only a few


def homework(student: str | float, course: str = "") -> Game:
    """The machine for one name or number, however a roster or a keyboard writes it.

    Give a new `course` each term, and last term's answers are of no use.

    >>> homework("O’Neil") == homework(" o'neil"), homework(1001) == homework("1001.0")
    (True, True)
    """
    arguments.instance("course", course, str, '"spring"')
    # A hash, since random number generators may change between versions of Python.
    text = f"{tidy(course)}\n{student_name(student)}"
    random_bytes = iter(hashlib.sha256(text.encode()).digest())

    def pick(low: int, high: int) -> int:
        return low + next(random_bytes) % (high - low + 1)

    # Students hold these machines, so neither the picks nor their order may change.
    target = pick(18, 26)
    sides = pick(7, 10)
    low = pick(3, 5)
    high = low + pick(2, 3)
    payouts = {}
    prize = 0
    for score in range(target - 5, target + 1):
        prize += 5 * pick(6, 22)
        payouts[score] = prize
    fee = 10 * pick(18, 28)
    moves = {f"1-{sides}": range(1, sides + 1), f"{low}-{high}": range(low, high + 1)}
    return Game(payouts, moves, target, fee)


def answer_key(students: Iterable[str | float], course: str = "") -> list[dict[str, object]]:
    """A row for each student, ready for `csv.DictWriter`.

    Where best actions tie, the chance of bust is for staying, or else for the first die.
    `wrong_figures` accepts the other choices too.

    >>> answer_key([1001], course="spring")[0]["expected profit"]
    54.72
    """
    rows = []
    for student in arguments.several("students", students, MOST_STUDENTS):
        figures = _figures(solve(homework(student, course)))
        for name, decimals in DECIMALS.items():
            figures[name] = round(figures[name], decimals)
        rows.append({"student": student} | figures)
    return rows


def wrong_figures(game: Game, answers: Mapping[str, object]) -> list[str]:
    """Mark a student's five figures, named as in the key. Gives those that are wrong or missing.

    Credits may be off by 0.01, and the chance by 0.0001. Where actions tie, any of them is right,
    and so is the chance of bust that follows from it.

    >>> wrong_figures(homework(1001, "spring"), {"expected profit": 54.72, "first stay": 3})
    ['value at 10', 'best at 10', 'first stay', 'chance of bust']
    """
    arguments.whole("A homework machine's target", checked_game(game).target, 10, MOST_TARGET)
    arguments.instance("answers", answers, dict, '{"value at 10": 221.67, ...}')
    best = solve(game)
    figures = _figures(best)
    for name in answers:
        arguments.choice("A figure's name", name, ["student", *figures])

    wrong = []
    for name, figure in figures.items():
        answer = answers.get(name)
        if name == "best at 10":
            right = _actions_in(answer) <= {tidy(action) for action in best.ties(10)}
        elif name == "chance of bust":
            right = any(_is_close(name, answer, chance) for chance in _bust_chances(best))
        else:
            right = _is_close(name, answer, figure)
        if not right:
            wrong.append(name)
    return wrong


def _actions_in(answer: object) -> set[str]:
    """The actions that an answer names, as in "1-8", "1-8 or 4-7" or ["1-8", "4-7"]."""
    if isinstance(answer, list | tuple | set | frozenset):
        answer = ",".join(str(action) for action in answer)
    named = re.split(r",|\bor\b|\band\b", tidy(str(answer)))
    return {action.strip() for action in named}


def _is_close(name: str, answer: Any, figure: float) -> bool:
    if isinstance(answer, str):
        answer = tidy(answer)
    try:
        number = float(answer)
    except (TypeError, ValueError, OverflowError):
        return False
    if name not in DECIMALS:
        return number == figure
    last_digit = 10 ** -DECIMALS[name]
    return abs(number - figure) <= 1.000001 * last_digit  # a little more, for a float's rounding


def _figures(best: Strategy) -> dict[str, Any]:
    return {
        "value at 10": best.value[10],
        "best at 10": " or ".join(best.ties(10)),
        "first stay": best.action.index(STAY),
        "expected profit": best.expected_profit,
        "chance of bust": _chance_of_bust(best),
    }


def _chance_of_bust(strategy: Strategy) -> float:
    return endings(strategy).get(strategy.game.bust, 0.0)


def _bust_chances(best: Strategy) -> list[float]:
    """The chance of bust, for each way of settling the ties."""
    choices = [best.ties(score) for score in best.game.scores]
    plans = islice(product(*choices), MOST_PLANS)
    return [_chance_of_bust(replace(best, action=plan)) for plan in plans]

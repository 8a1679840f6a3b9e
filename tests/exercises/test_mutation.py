"""Spoil each model answer in every small way, and see that its check notices.

A mutant may pass only if it agrees with the model answer on thousands of inputs that the check
has not seen. They come from WIDER, which shares no code with the exercises, and from the
exercise's own generator with another seed.
"""

import ast
import copy
import math
from random import Random

import pytest
from course import TASKS

from quasar_lib.cards import total
from quasar_lib.exercises import Exercise
from quasar_lib.exercises.machinery import exercise, running, source

ORDERS = ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq
FAMILIES = [
    ORDERS,
    (ast.In, ast.NotIn),
    (ast.And, ast.Or),
    (ast.Add, ast.Sub, ast.Mult),
    (ast.Mult, ast.Div, ast.FloorDiv),
    (ast.Pow, ast.Mult),
    (ast.USub, ast.UAdd),
]
NAMES = {"max": "min", "min": "max", "sorted": "list", "any": "all", "all": "any", "sum": "max"}
INPUTS = 2000  # from each source


def alternatives(value):
    """What could stand in this place in a syntax tree."""
    for family in FAMILIES:
        if type(value) in family:
            yield from (other() for other in family if other is not type(value))
    if isinstance(value, ast.Constant) and isinstance(number := value.value, int | float):
        others = [not number] if isinstance(number, bool) else [number - 1, number + 1]
        yield from map(ast.Constant, others)
    if isinstance(value, ast.Name) and value.id in NAMES:
        yield ast.Name(NAMES[value.id])
    if isinstance(value, ast.BinOp):
        yield ast.BinOp(value.right, value.op, value.left)
    if isinstance(value, ast.BoolOp):
        yield from value.values
    if isinstance(value, ast.IfExp):
        yield from (value.body, value.orelse, ast.IfExp(value.test, value.orelse, value.body))
    if isinstance(value, list):  # statements, arguments, or the operators of a comparison
        for n, item in enumerate(value):
            yield from ([*value[:n], other, *value[n + 1 :]] for other in alternatives(item))
            if n:
                yield [*value[: n - 1], item, value[n - 1], *value[n + 1 :]]


def mutants(answer):
    tree = ast.parse(source.text_of(answer))
    texts = set()
    for node in list(ast.walk(tree)):
        for field, value in ast.iter_fields(node):
            if not isinstance(node, ast.arguments) and field not in ("annotation", "returns"):
                for other in list(alternatives(value)):
                    setattr(node, field, other)
                    texts.add(ast.unparse(tree))
                setattr(node, field, value)
    for text in sorted(texts - {ast.unparse(tree)}):
        try:
            yield text, source.version(answer, {source.text_of(answer): text})
        except (SyntaxError, TypeError):  # not Python, or a spoiled annotation
            continue


def ints(r, low, high, most, least=1):
    return [r.randint(low, high) for _ in range(r.randint(least, most))]


def odds(r, outcomes):
    weights = {key: r.random() for key in r.sample(list(outcomes), r.randint(1, len(outcomes)))}
    return {key: weight / sum(weights.values()) for key, weight in weights.items()}


def table(r, top):
    return {score: r.randint(0, 500) for score in ints(r, 0, top, 9, 0)}


def policy(r, top):
    return {score: ints(r, 1, 8, 6) for score in ints(r, 0, top, 14, 0)}


def game(r):
    top = r.randint(1, 14)
    return table(r, top), [ints(r, 1, 8, 5) for _ in range(r.randint(1, 4))], top


def cards(r, most, least=1):
    return [min(card, 10) for card in ints(r, 1, r.choice([3, 13, 13]), most, least)]


def played(r, stop):
    deck = cards(r, 22, 22)
    return next(deck[:n] for n in range(2, 23) if total(deck[:n]) >= stop)


def standing(r):
    return dict(enumerate(sorted(r.uniform(-1, 1) for _ in range(18)), start=4))


def share(r):
    games = r.randint(1, 10 ** r.randint(1, 6))
    return r.randint(0, games), games


ENDS = range(17, 23)
WIDER = {
    "00.1": lambda r: (ints(r, -5, 100, 20),),
    "01.1": lambda r: (r.randint(0, 12), ints(r, 1, 9, 8), table(r, 20)),
    "01.2": game,
    "01.3": lambda r: (table(r, 12), policy(r, 12), r.randint(12, 14)),
    "01.4": lambda r: (*game(r), r.uniform(0, 600)),
    "01.5": lambda r: (*game(r), r.randint(0, 1), r.randint(0, 3)),
    "02.1": lambda r: (ints(r, 0, 400, 9, 9), ints(r, 0, 8, 6), r.uniform(-0.5, 0.9)),
    "02.2": lambda r: (table(r, 14), policy(r, 12), r.randint(0, 14)),
    "02.5": lambda r: (odds(r, range(-4, 4)), odds(r, range(-2, 9, 2))),
    "02.6": lambda r: (odds(r, [0, 1, 5, 9]), r.randint(1, 9), r.randint(0, 30), r.randint(0, 6)),
    "02.7": lambda r: ([(f, odds(r, [0, 7])) for f in ints(r, 1, 4, 2)], r.randint(0, 7), 6),
    "03.1": lambda r: (cards(r, 12),),
    "03.2": lambda r: (cards(r, 30, 17),),
    "03.3": lambda r: (total(played(r, 17)), total(played(r, 17))),
    "03.4": share,
    "04.1": lambda r: (r.randint(17, 21), r.randint(12, 21), r.random() < 0.3),
    "04.2": lambda r: (*share(r), r.uniform(0.01, 0.99)),
    "04.3": lambda r: (cards(r, 30, 17),),
    "04.4": lambda r: (odds(r, ENDS), odds(r, ENDS)),
    "04.5": lambda r: (r.randint(1, 25),),
    "05.1": lambda r: ({k: p / 2 for k, p in odds(r, ENDS).items()} | {"blackjack": 0.5},),
    "05.2": lambda r: (r.randint(4, 21), odds(r, ENDS)),
    "05.3": lambda r: (r.randint(11, 21), standing(r)),
    "05.4": lambda r: (n := r.randint(4, 21), n > 11 and r.random() < 0.5, standing(r)),
    "05.6": lambda r: (r.randint(15, 21), standing(r), r.random(), r.uniform(0, 0.3)),
    "06.1": lambda r: (played(r, r.randint(4, 21)), played(r, 17)),
    "06.2": lambda r: (r.uniform(0.1, 5), r.uniform(0.001, 2)),
    "06.3": lambda r: (r.uniform(-0.2, 0.2), r.uniform(0.1, 3), r.randint(1, 10_000)),
    "06.4": lambda r: ([n / 2 for n in ints(r, -8, 6, 20, 0)], r.randint(1, 200)),
    "06.5": lambda r: ([(n, r.uniform(-n, n)) for n in ints(r, 1, 10_000, 9)],),
    "07.1": lambda r: (r.randint(1, 3), 1),  # each is a new shoe to solve
    "07.2": lambda r: (cards(r, 40, 0), r.randint(2, 8)),
    "07.3": lambda r: ([(cards(r, 9, 4), n / 2) for n in ints(r, -4, 4, 12, 0)],),
    "07.4": share,
}


def alike(one, other):
    if isinstance(one, dict) and isinstance(other, dict):
        return all(alike(one.get(key, 0), other.get(key, 0)) for key in {*one, *other})
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(alike, one, other))
    if isinstance(one, int | float) and isinstance(other, int | float):
        return math.isclose(one, other, rel_tol=1e-4, abs_tol=1e-4)
    return one == other


def escapes(task, makers):
    """The mutants that pass the check, each with an input on which it is wrong."""
    rng = Random(2024)
    inputs = list({repr(c): c for f in makers for _ in range(INPUTS) if (c := f(rng))}.values())
    right = [task.answer(*copy.deepcopy(case)) for case in inputs]
    tried = 0
    for text, mutant in mutants(task.answer):
        tried += 1
        if task.check(mutant).passed:
            for case, value in zip(inputs, right):
                if not alike(mutant(*copy.deepcopy(case)), value):
                    yield text, case
                    break
    assert tried


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(exercise, "PATIENCE", 0)
    monkeypatch.setattr(running, "SECONDS", 0.2)
    model, known = running.model, {}

    def model_once(answer, cases):
        """Every mutant is compared with the same results."""
        if id(cases) not in known:
            known[id(cases)] = model(answer, cases)
        return known[id(cases)]

    monkeypatch.setattr(running, "model", model_once)


@pytest.mark.parametrize("name", [name for name in TASKS if isinstance(TASKS[name], Exercise)])
def test_no_wrong_mutant_passes(name):
    task = copy.copy(TASKS[name])
    task.wrong_versions = []  # naming each mutant's mistake would only take time
    makers = [maker for maker in (WIDER.get(name), task.generate) if maker]
    assert makers, "Give the exercise a generator, or add one to WIDER."
    assert list(escapes(task, makers)) == []


def test_a_weak_check_is_found_out():
    weak = Exercise(TASKS["03.3"].answer, [], [(20, 18), (17, 21), (19, 19), (22, 25), (22, 17)])
    assert any(">= 21" in text for text, _ in escapes(weak, [WIDER["03.3"]]))

"""The machinery behind the exercises, on small exercises of its own."""

import _thread
import contextlib
import itertools
import math
import random
import sys
import threading
import time
from functools import cache
from statistics import fmean

import numpy as np
import pytest
from course import TASKS
from IPython.core.formatters import DisplayFormatter
from nbclient import NotebookClient
from nbformat import v4
from scipy import stats

from quasar_lib.exercises import Answers, Exercise, Simulation, place
from quasar_lib.exercises.machinery import running, simulation, source, watchdog
from quasar_lib.exercises.machinery.record import fingerprint


def double(numbers):
    return 2 * sum(numbers)


@pytest.fixture
def task():
    return Exercise(double, ["a hint"], [([1, 2],), ([4, 0.25],)])


def remembering(numbers, memo={}):  # noqa: B006
    return memo.setdefault(len(numbers), 2 * sum(numbers))


def bottomless(numbers):
    return bottomless(numbers)


@pytest.mark.parametrize(
    ("work", "words"),
    [
        (lambda numbers: print("six"), "prints its answer"),
        (lambda numbers: numbers.clear(), "needs to return it"),
        (lambda numbers: "6", "returns text, and it should return a number"),
        (lambda numbers: numbers[9], "IndexError"),
        (lambda numbers: sys.exit(), "SystemExit"),
        (lambda numbers: len(numbers), "double([1, 2])\n  gave 2\n  should give 6"),
        (lambda numbers: -double(numbers), "sign is backwards"),
        (lambda numbers: 0, "never uses `numbers`"),
        (lambda numbers: itertools.count(), "returns a list"),
        (remembering, "from one call to the next"),
        (bottomless, "calls itself too deeply"),
        (6, "Pass the function itself"),
    ],
)
def test_feedback_says_what_went_wrong(task, work, words, capsys):
    assert words in repr(task.check(work))
    assert not capsys.readouterr().out and task.cases[0] == ([1, 2],)


def test_anything_that_converts_to_a_float_is_a_number(task):
    class Symbolic:
        def __init__(self, numbers):
            self.numbers = numbers

        def __float__(self):
            return float(double(self.numbers))

    assert task.check(Symbolic).passed


def test_a_students_text_stays_text(task):
    assert "<img" not in task.check(lambda numbers: "<img src=x>")._repr_html_()


@pytest.mark.parametrize(
    "body", ["...", "pass", "'doc'", "'doc'\n ...\n pass", "return", "return ..."]
)
def test_blank_bodies(body):
    space = {}
    exec(f"def f(x):\n {body}", space)
    assert running.is_blank(space["f"]) and running.is_blank(cache(space["f"]))


def test_short_bodies_are_not_blank():
    assert not any(map(running.is_blank, [lambda x: x, lambda x: 0, lambda x: "a", lambda: math]))
    assert not running.is_blank(lambda x, y: None if x > y else 1)


def test_an_edit_that_no_longer_fits_leaves_the_check_working():
    mistakes = {"Never.": {"3 ": "2 "}, "Not three times.": {"2 *": "3 *"}}
    task = Exercise(double, [], [([1, 2],)], mistakes=mistakes, starter={"renamed": "x"})
    assert task.check(double).passed
    with pytest.warns(UserWarning, match="double has no"):
        assert task.check(lambda numbers: 3 * sum(numbers)).verdict == "Not three times."


@pytest.mark.parametrize("name", TASKS)
def test_every_edit_in_the_course_fits_its_model_answer(name):
    task = TASKS[name]
    versions = []
    for listed in task.mistakes.values():
        versions += listed if isinstance(listed, list | tuple) else [listed]
    assert all(callable(source.version(task.answer, version)) for version in versions)


@pytest.mark.parametrize("constant", [0, 0.0, 1])
def test_a_constant_is_not_called_rounded(constant):
    def chance(sides):
        return abs(constant - 1 / sides)

    def lazy(sides):
        return constant

    task = Exercise(chance, [], [(3,), (7,), (11,)])
    assert "never uses `sides`" in task.check(lazy).verdict
    assert "rounded" in task.check(lambda sides: round(chance(sides), 1)).verdict


def typed(
    cards: list[int],
    least: int = 2,
) -> dict[int, float]:
    share: dict[int, float] = {}  # by card

    def part(card: int) -> float:
        return card / math.fsum(cards)

    for card in cards[:least]:
        share[card] = part(card)
    return share


def test_a_solution_is_shown_without_types():
    lines = Exercise(typed, [], []).solution().code.splitlines()
    assert lines[:5] == [
        "import math",
        "",
        "",
        "def typed(cards, least=2):",
        "    share = {}  # by card",
    ]
    assert "    def part(card):" in lines


def test_a_verdict_is_saved_with_its_output(task):
    assert task.check(double).record["exercise"] == "double"
    place("01", {4: task})
    data, metadata = DisplayFormatter().format(task.check(double))
    assert set(data) == {"text/plain", "text/html"} and task.passed
    assert metadata["quasar"].items() >= {"exercise": "4", "status": "passed"}.items()
    assert not task.check(sum).passed and not task.passed


def test_a_look_at_the_solution_is_saved(task):
    place("01", {4: task})
    assert not task.check(sum).record["solution"]
    assert task.solution().record == {"lesson": "01", "exercise": "4", "solution": True}
    assert task.check(sum).record["solution"]


def test_in_a_notebook_a_verdict_shows_once_wherever_it_stands():
    answer = "def average_roll(faces):\n    return sum(faces) / len(faces)"
    checks = [
        "exercise[1].check(average_roll)",
        "exercise[1].check(average_roll);",
        "exercise[1].check(average_roll)\nprint('done')",
        "%%time\nverdict = exercise[1].check(average_roll)",
        "%time verdict = exercise[1].check(average_roll)",
        "for _ in range(1):\n    exercise[1].check(average_roll)",
    ]
    first = ["from quasar_lib.exercises.lesson00 import exercise", "average_roll = 1", answer]
    notebook = v4.new_notebook(cells=[v4.new_code_cell(code) for code in first + checks])
    NotebookClient(notebook).execute()
    for cell in notebook.cells[len(first) :]:
        [shown] = [output for output in cell.outputs if "data" in output]
        saved = shown.metadata["quasar"]
        assert shown.data["text/plain"].startswith("✓") and saved["status"] == "passed"
        assert saved["code"] == [fingerprint(cell.source)]
        assert not saved["solution"]


def test_the_model_answer_under_any_name_is_a_look_at_the_solution():
    fresh = (
        "from quasar_lib.exercises import lesson00\n"
        "from quasar_lib.exercises.lesson00 import average_roll as theirs, exercise\n"
        "stand_in = exercise[1].answer  # as a lesson does, so that it can go on\n"
        "exercise[1].solution_seen = False"
    )
    looks = {
        "exercise[1].check(theirs)": True,
        "exercise[1].check(exercise[1].answer)": True,
        "exercise[1].check(lambda faces: theirs(faces))": True,
        "exercise[1].check(lambda faces: exercise[1].answer(faces))": True,
        "exercise[1].check(lambda faces: lesson00.average_roll(faces))": True,
        "def average_roll(f):  # not theirs(f)\n    return sum(f) / len(f)\n"
        "average_roll([1])\nexercise[1].check(average_roll)": False,
    }
    cells = [v4.new_code_cell(code) for check in looks for code in (fresh, check)]
    NotebookClient(v4.new_notebook(cells=cells)).execute()
    for cell in cells[1::2]:
        saved = cell.outputs[0].metadata["quasar"]
        assert (saved["status"], saved["solution"]) == ("passed", looks[cell.source])


ENDLESS = {
    "on one line": "while True: pass",
    "printing": "while True: print('x' * 1000)",
    "in a generator": "return sum(1 for _ in iter(int, 1))",
    "asleep": "while True: time.sleep(0.01)",
    "in a bare except": "while True:\n  try:\n   n = 1\n   numbers.pop()\n  except: pass",
    "in a bare except, with no error": "while True:\n  try:\n   n = 1\n   n = 2\n  except: pass",
    "by recursion": "f = lambda n: n < 1 or f(n - 1) + f(n - 1)\n return f(99)",
}


@pytest.mark.parametrize("body", ENDLESS.values(), ids=ENDLESS)
def test_an_endless_function_is_stopped(task, body, monkeypatch, capsys):
    monkeypatch.setattr(running, "SECONDS", 0.05)
    space, threads, tracer = {"time": time}, set(threading.enumerate()), sys.gettrace()
    exec(f"def endless(numbers):\n {body}", space)
    feedback = task.check(space["endless"])
    assert "never ends" in feedback.message and len(repr(feedback)) < 1000
    assert set(threading.enumerate()) <= threads and sys.gettrace() is tracer
    assert not capsys.readouterr().out and task.check(double).passed


def test_a_mistake_is_named_though_a_later_case_never_ends(monkeypatch):
    monkeypatch.setattr(running, "SECONDS", 0.05)
    task = Exercise(double, [], [([1],), ([1, 2],)], mistakes={"Not three times.": {"2 *": "3 *"}})

    def wrong_then_endless(numbers):
        while len(numbers) > 1:
            pass
        return 3 * sum(numbers)

    assert task.check(wrong_then_endless).verdict == "Not three times."


def test_a_function_that_fills_the_memory_is_stopped(task, monkeypatch):
    monkeypatch.setattr(watchdog, "MOST_MEMORY", 20_000_000)

    def greedy(numbers):
        while True:
            numbers.append([0] * 1000)

    assert "filling the memory" in task.check(greedy).message


def test_time_without_the_processor_counts_for_little(task, monkeypatch):
    monkeypatch.setattr(running, "SECONDS", 0.2)
    assert task.check(lambda numbers: time.sleep(0.3) or double(numbers)).passed


@pytest.mark.skipif(sys.version_info < (3, 12), reason="a browser has a newer Python than this")
@pytest.mark.parametrize("name", ENDLESS)
def test_an_endless_function_is_stopped_with_no_threads(task, name, monkeypatch):
    monkeypatch.setattr(running, "SECONDS", 0.05)
    monkeypatch.setattr(watchdog, "IN_BROWSER", True)
    monkeypatch.delattr(watchdog, "threading")
    space = {"time": time}
    exec(f"def endless(numbers):\n {ENDLESS[name]}", space)
    assert "never ends" in task.check(space["endless"]).message
    assert task.check(double).passed


def test_importing_is_not_counted(task, monkeypatch, tmp_path):
    monkeypatch.setattr(running, "SECONDS", 0.02)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "slow_to_import.py").write_text("import time\ntime.sleep(0.3)")
    assert task.check(lambda numbers: __import__("slow_to_import") and double(numbers)).passed


def test_interrupt_still_interrupts(task):
    def interrupted(numbers):
        _thread.interrupt_main()
        while True:
            with contextlib.suppress(Exception):
                time.sleep(0.001)

    task.check(double)
    printing_to = sys.stdout
    with pytest.raises(KeyboardInterrupt):
        task.check(interrupted)
    assert sys.stdout is printing_to and not task.passed


def two_dice():
    pairs = list(itertools.product(range(1, 7), repeat=2))
    return {"mean": fmean(map(sum, pairs)), "double": fmean(a == b for a, b in pairs)}


@pytest.mark.parametrize(
    ("given", "kind", "words"),
    [
        ({"mean": np.int64(7), "double": 0.167}, "passed", "That is right"),
        ({"mean": ..., "double": ...}, "blank", "Not attempted"),
        ({"mean": 7, "double": ...}, "blank", "Still blank: double"),
        ({"mean": 7, "double": 0.17}, "failed", "Not right yet: double."),
        ({"mean": 7, "double": 16.67}, "failed", "percentage"),
        ({"mean": 6, "double": 0.2}, "failed", "A die has a 6."),
        ({"average": 7}, "failed", "the keys ['mean', 'double']"),
    ],
)
def test_answers(given, kind, words):
    within, mistakes = {"mean": 0.1, "double": 0.001}, {"A die has a 6.": {"7": "6"}}
    feedback = Answers(two_dice, [], within=within, mistakes=mistakes).check(given)
    assert feedback.kind == kind and words in feedback.message and "166" not in repr(feedback)


def best_of_two(sides, games, seed):
    rng = random.Random(seed)
    results = [max(rng.randrange(sides), rng.randrange(sides)) + 1 for _ in range(games)]
    return fmean(results), 1.96 * float(np.std(results)) / math.sqrt(games)


def exact_best(sides):
    results = [max(pair) for pair in itertools.product(range(1, sides + 1), repeat=2)]
    return fmean(results), np.std(results)


BEST = Simulation(
    best_of_two,
    [],
    exact_best,
    cases=[(6,)],
    games=250,
    mistakes={"Take the larger.": {"max": "min"}, "A die starts at 1.": {" + 1": ""}},
)


def summary(results):
    return np.mean(results), 2 * np.std(results, ddof=1) / len(results) ** 0.5


def old_numpy(sides, games, seed):
    np.random.seed(seed)
    return summary(np.random.randint(1, sides + 1, (games, 2)).max(axis=1))


def a_seed_for_each_game(sides, games, seed):
    rngs = (random.Random(seed + game) for game in range(games))
    return np.array(summary([max(rng.choices(range(1, sides + 1), k=2)) for rng in rngs]))


@pytest.mark.parametrize("work", [best_of_two, old_numpy, a_seed_for_each_game])
def test_any_generator_passes(work):
    assert BEST.check(work).passed


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        ({"max": "min"}, "Take the larger"),
        ({" + 1": ""}, "starts at 1"),
        ({" + 1": " + 1.15"}, "too far off"),
        ({"1.96 * ": ""}, "should be 1.96 times"),
        ({"1.96": "1.645"}, "should be 1.96 times"),
        ({"1.96": "-1.96"}, "should be 1.96 times"),
        ({"math.sqrt(games)": "games"}, "should be 1.96 times"),
        ({"math.sqrt(games)": "math.sqrt(250)"}, "must shrink"),
        ({"Random(seed)": "Random()"}, "same seed gave two"),
        ({"Random(seed)": "Random(1)"}, "Every seed"),
        ({"fmean(results)": "exact_best(sides)[0]"}, "Play the games"),
        ({"fmean(results)": "exact_best(sides)[0] + rng.random() / 1000"}, "vary too little"),
        ({"rng.randrange": "random.Random(seed).randrange"}, "vary too much"),
        ({"fmean(results)": "sum(results)"}, "total of the games"),
        ({"fmean(results)": "100 * fmean(results)"}, "percentage"),
        ({"fmean(results), ": "fmean(results) - 0.17, fmean(results) + "}, "two ends"),
        ({"fmean(results)": "-fmean(results)"}, "sign is backwards"),
        ({"fmean(results), ": "", "(games)\n": "(games), fmean(results)\n"}, "wrong way round"),
        ({"fmean(results), ": ""}, "Return two numbers"),
        ({"return": "print(1) #"}, "prints its answer"),
    ],
)
def test_a_wrong_simulation_is_named(edits, words):
    assert words in BEST.check(source.version(best_of_two, edits)).verdict


def test_a_mistake_is_not_named_for_its_average_alone():
    """One off the larger die, and the larger of two dice that start at 0, have one average."""

    def one_off(sides, games, seed):
        rolls = np.random.default_rng(seed).integers(1, sides + 1, (games, 2))
        return summary(rolls.max(axis=1) - 1)

    assert BEST.check(one_off).verdict == simulation.BIASED


def test_a_repair_that_changes_nothing_has_failed():
    def as_given(numbers):
        total: int = sum(numbers)
        return total

    def untouched(numbers):
        """Twice the total."""
        total = sum(numbers)  # is it here?
        return total

    def repaired(numbers):
        total = sum(numbers)
        return total
        return 2 * total

    task = Exercise(double, [], [([1, 2],)], starter=as_given)
    assert task.check(untouched).kind == "blank"
    feedback = task.check(repaired)
    assert feedback.kind == "failed"
    assert "still there" in feedback.message and "attempted" not in feedback.message


def test_the_stated_rate_of_false_alarms():
    """For the rarest event that the default size allows, by the exact binomial distribution."""
    runs, games, chance = simulation.RUNS, 1000, 0.02
    counts = np.arange(runs * games + 1)
    shares, sd = counts / (runs * games), math.sqrt(chance * (1 - chance))
    far = abs(shares - chance) > simulation.MOST_ERRORS * sd / math.sqrt(runs * games)
    far |= abs(np.sqrt(shares * (1 - shares)) / sd - 1) > simulation.MARGIN
    low, high = (
        (runs - 1) * ratio**2 for ratio in (simulation.LEAST_SPREAD, simulation.MOST_SPREAD)
    )
    rate = stats.binom.pmf(counts[far], runs * games, chance).sum()
    rate += stats.chi2.cdf(low, runs - 1) + stats.chi2.sf(high, runs - 1)
    assert 5 * rate < 1e-5


def test_hundreds_of_right_simulations_of_a_rare_event_pass():
    def rare(games, seed, stream=0):
        share = np.random.default_rng([stream, seed]).binomial(games, 0.02) / games
        return share, 1.96 * math.sqrt(share * (1 - share) / games)

    task = Simulation(rare, [], (0.02, 0.14))
    assert all(task.check(lambda *call, n=n: rare(*call, n)).passed for n in range(300))


def test_a_solution_imports_a_built_in_method(tmp_path, monkeypatch):
    (tmp_path / "our_toss.py").write_text(
        "from random import random\n\ndef toss():\n    return random() < 1\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    task = Exercise(__import__("our_toss").toss, hints=["Toss."], cases=[()])
    assert task.solution().code.startswith("from random import random\n")


def test_a_solution_that_uses_an_array_or_infinity_runs_when_pasted(tmp_path, monkeypatch):
    (tmp_path / "our_odds.py").write_text(
        "import numpy as np\n\nODDS = np.array([1, 3])\nMOST = float('inf')\n\n"
        "def total():\n    return min(ODDS.sum(), MOST)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    exec(Exercise(__import__("our_odds").total, [], [()]).solution().code, pasted := {})
    assert pasted["total"]() == 4

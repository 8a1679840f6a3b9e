"""What users hold from each release still works: its lessons, its answers and its examples."""

import doctest
import json
import re

import pytest
from ipywidgets import Widget
from matplotlib import pyplot
from paths import DATA

from quasar_lib import quasar
from quasar_lib.exercises import Answers, Challenge
from quasar_lib.exercises.machinery.task import Task

RELEASED = DATA / "released"
NOTEBOOKS = sorted(RELEASED.glob("0.3.0/notebooks/*.ipynb")) + [
    pytest.param(path, marks=pytest.mark.thorough)
    for path in sorted(RELEASED.glob("0.[12].0/notebooks/*.ipynb"))
]
PAGES = [page for page in sorted(RELEASED.glob("*/docs/*.txt")) if page.stem != "README"]


def named(path):
    return f"{path.parent.parent.name}-{path.stem}"


def hand_in(task, number, answer, space):
    """Paste a model answer, as that release's .solution() gave it, and check it."""
    pasted = dict(space)
    exec(answer, pasted)
    work = pasted[re.search(r"^def (\w+)", answer, re.MULTILINE)[1]]
    if number == "homework":
        return task.check("Ada", work(quasar.homework("Ada")))
    return task.check(work() if isinstance(task, Answers | Challenge) else work)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=named)
def test_a_lesson_runs_and_its_answers_pass(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    space, passed = {"__name__": "__main__"}, []
    kinds = {}  # of each task's last verdict
    check = Task.check

    def noted(task, work):
        feedback = check(task, work)
        kinds[id(task)] = feedback.kind
        return feedback

    monkeypatch.setattr(Task, "check", noted)
    answers = json.loads((path.parent.parent / "answers.json").read_bytes()).get(path.name[:2], {})
    for cell in json.loads(path.read_bytes())["cells"]:
        code = "".join(cell["source"])
        if cell["cell_type"] != "code" or "perf_counter" in code or "compiled_rounds" in code:
            continue  # the code that measures time
        exec(compile(code, f"{path.name}, cell {cell['id']}", "exec"), space)
        for number in re.findall(r'^exercise\["?(\w+)"?\]\.check', code, re.MULTILINE):
            task = space["exercise"][int(number) if number.isdigit() else number]
            assert kinds[id(task)] == "blank"
            feedback = hand_in(task, number, "\n".join(answers[number]), space)
            assert feedback.passed, feedback
            task.passed = False  # or later cells would call the blank starter
            passed.append(number)
    assert sorted(passed) == sorted(answers)
    Widget.close_all()
    pyplot.close("all")


@pytest.mark.parametrize("page", PAGES, ids=named)
def test_the_examples_in_the_manual(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    failed, tried = doctest.testfile(str(page), False, optionflags=flags, encoding="utf-8")
    assert tried > 1 and not failed


@pytest.mark.parametrize("page", sorted(RELEASED.glob("*/docs/README.txt")), ids=named)
def test_the_example_in_the_readme(page):
    space = {}
    [code] = re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    exec(code, space)
    figures = re.findall(r"^(.*?) +# (-?\d+\.(\d+))", code, re.MULTILINE)
    assert len(figures) == 2
    for call, figure, decimals in figures:
        assert round(eval(call, space), len(decimals)) == float(figure)

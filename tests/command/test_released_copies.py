"""Copies of every release become today's lessons, with their answers still passing."""

import json
import re

import pytest
from classroom import (
    TOOLS,
    cell,
    containing,
    edit,
    files,
    put_through,
    sources,
    through_colab,
    through_jupytext,
    through_nbstripout,
    untouched,
    write,
)
from paths import DATA, LESSONS

from quasar_lessons import editions, launch, names, originals
from quasar_lessons.cells import checks, text

VERSIONS = ["0.3.0", "0.2.0", "0.1.0"]


def released(version):
    return editions.notebooks(DATA / "released" / version / "notebooks")


def update(folder):
    launch.main([str(folder), "--update", "--copy-only"])


def test_the_shipped_originals_are_those_of_the_released_lessons():
    paths = [path for version in VERSIONS for path in released(version)]
    assert [original.lesson for original in originals.released()] == [path.name for path in paths]
    for original, path in zip(originals.released(), paths):
        assert [cell.source for cell in original.cells] == sources(path)


@pytest.mark.parametrize(
    "version, tool", [("0.1.0", untouched), ("0.2.0", through_jupytext), ("0.3.0", untouched)]
)
def test_untouched_copies_become_todays_lessons(tmp_path, version, tool):
    for path in released(version):
        write(tmp_path / path.name, tool(editions.read(path)))
    update(tmp_path)
    for lesson in LESSONS.glob("*.ipynb"):
        copy, today = editions.read(tmp_path / lesson.name), editions.read(lesson)
        assert [text(cell) for cell in copy.cells] == [text(cell) for cell in today.cells]


@pytest.mark.parametrize(
    "version, tool",
    [("0.1.0", through_nbstripout), ("0.2.0", through_colab), ("0.3.0", through_jupytext)],
)
def test_every_answer_and_setting_takes_the_place_of_todays_starter(tmp_path, version, tool):
    work = {}
    for path in released(version):
        notebook = editions.read(path)
        answers = [c for c in notebook.cells if checks(c) or '= quasar.homework("' in c.source]
        answers += [
            c for c in notebook.cells if "my_rules = " in c.source and c.cell_type == "code"
        ]
        for answer in answers:
            answer.source += "\nmy_own = 1"
        notebook.cells.insert(3, cell("my_note = 1"))
        work[path.name] = [cell.source for cell in [*answers, notebook.cells[3]]]
        write(tmp_path / path.name, tool(notebook))
    write(tmp_path / "kept-work" / "design.json", {})
    before = files(tmp_path)

    update(tmp_path)
    for name, mine in work.items():
        assert set(mine) <= set(sources(tmp_path / name, "code"))
        copy, today = editions.read(tmp_path / name).cells, editions.read(LESSONS / name).cells
        assert [checks(c) for c in copy if checks(c)] == [checks(c) for c in today if checks(c)]
        assert (
            sum('quasar.homework("your' in source for source in sources(tmp_path / name, "code"))
            < 2
        )
    after = files(tmp_path)
    assert set(before.values()) <= set(after.values())
    assert after[tmp_path / "kept-work" / "design.json"] == b"{}"


@pytest.mark.parametrize("tool", TOOLS)
def test_the_demo_keeps_a_teachers_fee(tmp_path, tool):
    demo = tmp_path / launch.DEMO
    write(demo, editions.read(released("0.2.0")[-1]))

    def change_the_fee(cells):
        settings = containing(cells, "fee=200")
        settings.source = settings.source.replace("fee=200", "fee=123")

    edit(demo, change_the_fee)
    put_through(tool, demo)
    update(tmp_path)
    assert re.findall(r"fee=\d+", "\n".join(sources(demo, "code"))) == ["fee=123"]


def test_an_import_added_to_a_first_cell_still_runs(tmp_path):
    lesson = released("0.1.0")[1]
    notebook = editions.read(lesson)
    containing(notebook.cells, "import exercise").source += "\nfrom quasar_lib import montecarlo"
    write(tmp_path / lesson.name, notebook)
    update(tmp_path)
    assert "from quasar_lib import montecarlo" in "\n".join(sources(tmp_path / lesson.name, "code"))


def answered(version, path):
    """A released lesson with its functions answered by that release's own solutions.

    Their imports are left out where the lesson had them above, as a student would leave them.
    """
    solutions = json.loads((DATA / "released" / version / "answers.json").read_bytes())
    notebook = editions.read(path)
    numbers = []
    above = ""
    for each in notebook.cells:
        check = re.search(r"^exercise\[(\d+)\]\.check\((\w+)\)", each.source, re.MULTILINE)
        if check and f"def {check[2]}(" in each.source:
            lines = solutions[path.name[:2]][check[1]]
            lines = [line for line in lines if "import " not in line or line not in above]
            each.source = "\n".join([each.source[: check.start()], *lines, check[0]])
            numbers.append(int(check[1]))
        if each.cell_type == "code":
            above += each.source
    return notebook, numbers


@pytest.mark.parametrize(
    "path",
    released("0.2.0")[:-1] + released("0.3.0")[:-1],
    ids=lambda path: f"{path.parts[-3]}-{path.stem}",
)
def test_answers_still_pass_in_their_new_places(tmp_path, monkeypatch, path):
    """To be quick, this runs the answers, and only those statements above that they need."""
    monkeypatch.chdir(tmp_path)
    notebook, numbers = answered(path.parts[-3], path)
    write(tmp_path / path.name, notebook)
    update(tmp_path)
    cells = editions.read(tmp_path / path.name).cells
    for number in numbers:
        code = [cell for cell in cells if cell.cell_type == "code"]
        answer = containing(code, f"exercise[{number}].check(")
        needed = names.making(names.needs(answer), code[: code.index(answer)], set())
        space = {"__name__": "__main__"}
        exec("\n".join([*(statement.code for statement in needed), answer.source]), space)
        assert space["exercise"][number].passed, number

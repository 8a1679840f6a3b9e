"""--update and --restore, on a small made-up lesson."""

import errno
import json
import os
import random
import re

import nbformat
import pytest
from classroom import (
    TOOLS,
    cell,
    containing,
    edit,
    files,
    put_through,
    sources,
    through_jupytext,
    verdict,
    write,
)
from nbformat import v4

from quasar_lessons import editions, launch, merge, originals, verdicts

NAME = "01_lesson.ipynb"
TITLE = "# Teh title of the lesson"
CORRECTED = "# The title of the lesson"
SETUP = "from quasar_lib.exercises.lesson01 import exercise\nx = 1"
STARTER = "def f(): ...\nexercise[1].check(f)"
ANSWER = "def f(): return 'é'\nexercise[1].check(f)"
ASIDE = "# An aside"
FIRST = [TITLE, SETUP, STARTER, ASIDE, "print('end')"]
SECOND = [CORRECTED, *FIRST[1:]]

with_each_tool = pytest.mark.parametrize("tool", TOOLS)


def notes(sources):
    return [source for source in sources if source.startswith("**Update note")]


def swap(cells, old, *new):
    at = cells.index(old)
    return [*cells[:at], *new, *cells[at + 1 :]]


class Course:
    """An installed package with one lesson, and a student's copy of it.

    Every cell gets a new id whenever either is written, so no test here can lean on ids.
    """

    def __init__(self, root, capsys):
        self.lesson = root / "package" / "notebooks" / NAME
        self.folder, self.copy, self.capsys = root / "mine", root / "mine" / NAME, capsys

    def start(self, cells):
        self.copy.unlink(missing_ok=True)
        self.release(cells)
        self.run()

    def release(self, cells):
        cells = [cell(source) if isinstance(source, str) else source for source in cells]
        write(self.lesson, v4.new_notebook(cells=cells))

    def save(self, cells):
        notebook = editions.read(self.copy)
        notebook.cells = [cell(source) for source in cells]
        for each in notebook.cells:
            if each.cell_type == "code":
                each.outputs = [v4.new_output("stream", text="my output")]
        write(self.copy, notebook)

    def run(self, *words):
        launch.main([str(self.folder), "--copy-only", *words])
        return self.capsys.readouterr().err

    def update(self, option="--update"):
        self.said = self.run(option)
        if "Updated" in self.said:
            nbformat.validate(json.loads(self.copy.read_bytes()))
        assert "Out of date" not in self.run()
        return sources(self.copy)


@pytest.fixture
def course(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(editions, "PACKAGE", tmp_path / "package")
    course = Course(tmp_path, capsys)
    course.start(FIRST)
    return course


@with_each_tool
def test_only_a_change_to_the_lesson_makes_a_copy_out_of_date(course, tool):
    course.save([TITLE, ANSWER, "y = 2"])
    put_through(tool, course.copy)
    before = files(course.folder)
    assert "Out of date" not in course.run()
    assert "nothing to update" in course.run("--update")
    course.release(SECOND)
    said = course.run()
    assert f"Out of date: {NAME}" in said and "--update" in said
    assert files(course.folder) == before


@with_each_tool
def test_work_is_carried_through_two_releases_and_each_old_file_is_kept(course, tool):
    mine = [SETUP + "5", ANSWER, ASIDE, "print('end')", "y = 2"]
    course.save([TITLE, *mine])
    olds = []
    for title in (CORRECTED, "# A third heading"):
        put_through(tool, course.copy)
        olds.append(course.copy.read_bytes())
        course.release([title, *FIRST[1:]])
        assert course.update() == [title, *mine]
    once = files(course.folder)
    course.update()
    assert files(course.folder) == once
    assert sorted(files(course.folder / "earlier-versions").values()) == sorted(olds)


def test_an_untouched_starter_is_replaced_whatever_its_line_ends(course):
    course.save(swap(FIRST, STARTER, STARTER.replace("\n", " \r\n") + "\r\n"))
    course.copy.write_bytes(b"\xef\xbb\xbf" + course.copy.read_bytes())
    new = swap(FIRST, STARTER, STARTER.replace("f()", "f(n)"))
    course.release(new)
    assert course.update() == new


def test_an_answer_stays_with_its_output_and_its_corrected_starter_is_shown(course):
    course.save(swap(FIRST, STARTER, ANSWER))
    course.release(swap(FIRST, STARTER, STARTER.replace("f()", "f(n)")))
    _, _, answer, note, *_ = course.update()
    assert answer == ANSWER and "    def f(n): ..." in note and "Update note" in course.said
    assert editions.read(course.copy).cells[2].outputs[0].text == "my output"


@with_each_tool
def test_a_starter_that_is_corrected_twice_leaves_one_note(course, tool):
    course.save(swap(FIRST, STARTER, ANSWER))
    for arguments in "f(n)", "f(n, m)":
        put_through(tool, course.copy)
        course.release(swap(FIRST, STARTER, STARTER.replace("f()", arguments)))
        [note] = [source for source in course.update() if "Update note" in source]
        assert f"def {arguments}:" in note


def test_an_edited_cell_still_runs_and_the_lessons_version_is_shown(course):
    mine = f"import math\n{SETUP}"
    course.save(swap(FIRST, SETUP, mine))
    course.release(swap(FIRST, SETUP, SETUP + "2"))
    [note] = notes(course.update())
    assert "    x = 12" in note
    assert sources(course.copy, "code") == [mine, STARTER, "print('end')"]


def test_a_starter_with_no_check_keeps_its_answer_when_its_docstring_is_corrected(course):
    starter = 'def f():\n    """Teh answer."""\n    ...\nassert f() == 1'
    course.start([TITLE, starter])
    course.save([TITLE, starter.replace("...", "return 1")])
    course.release([TITLE, starter.replace("Teh", "The")])
    assert "The answer" in notes(course.update())[0]
    assert run_all(course.copy)["f"]() == 1


@with_each_tool
def test_a_teachers_settings_stay_and_later_cells_get_what_they_need(course, tool):
    course.start([TITLE, "fee = 200", "print(fee)"])
    edit(course.copy, lambda cells: cells[1].update(source="fee = 123"))
    put_through(tool, course.copy)
    course.release([TITLE, "fee = 200\ndecks = 6", "charged = fee * decks"])
    course.update()
    assert run_all(course.copy)["charged"] == 123 * 6


@pytest.mark.parametrize(
    "answer",
    [
        [ANSWER],
        ["def f(): return 1"],
        ["def f(): return 1", "exercise[1].check(f)"],
        ["def mine(): return 1", "# My own note", "exercise[1].check(mine)"],
    ],
)
@pytest.mark.parametrize("option", ["--update", "--restore"])
def test_a_deleted_starter_does_not_come_back_over_its_answer(course, answer, option):
    course.save(swap(FIRST, STARTER, *answer))
    course.release(SECOND)
    assert course.update(option) == swap(SECOND, STARTER, *answer)


def test_two_answers_in_one_cell_keep_both_starters_away(course):
    other = "def g(): ...\nexercise[2].check(g)"
    course.start([*FIRST, other])
    mine = swap(FIRST, STARTER, ANSWER + "\ndef g(): return 2\nexercise[2].check(g)")
    course.save(mine)
    assert course.update("--restore") == mine


def test_an_edited_cell_stays_when_the_lesson_drops_it(course):
    course.save([TITLE, SETUP, STARTER, ASIDE + ", and my thoughts", "print('my end')"])
    course.release([TITLE, SETUP, STARTER])
    after = course.update()
    removed = merge.NOTE.format(merge.REMOVED)
    assert after[3:] == [removed, ASIDE + ", and my thoughts", removed, "print('my end')"]


def test_later_cells_get_what_a_loop_in_the_lessons_version_makes(course):
    loop = "total = 0\nfor n in range(4):\n    total += n"
    course.start([TITLE, loop])
    course.save([TITLE, loop.replace("4", "5")])
    course.release([TITLE, f"seen = []\n{loop}\n    seen.append(n)", "last = seen[-1]"])
    assert notes(course.update()) == [merge.NOTE.format(merge.BOTH_RUN)]
    space = run_all(course.copy)
    assert (space["total"], space["last"]) == (10, 3)


PLACEHOLDER = "#your code here"


def test_an_equal_id_settles_a_tie_of_texts(course):
    def sheet(*ids):
        return [TITLE, *(cell(PLACEHOLDER, id=id) for id in ids)]

    course.start(sheet("a", "b"))
    edit(course.copy, lambda cells: cells[2].update(source="mine = 2"))
    course.release(sheet("new", "a", "b"))
    assert course.update() == [TITLE, PLACEHOLDER, PLACEHOLDER, "mine = 2"]


@pytest.mark.parametrize("seed", range(40))
def test_on_a_sheet_of_placeholders_each_answer_stays_under_its_own_question(course, seed):
    """The teacher inserts, rewords, moves and relabels. Either side's tools may change the ids."""
    rng = random.Random(seed)
    unused = rng.sample(range(100, 200), 100)
    asked = []
    answered = set()

    def insert():
        topic = unused.pop()
        question = {
            "topic": topic,
            "verb": "Find",
            "label": unused.pop(),
            "checked": topic % 3 == 0,
        }
        asked.insert(rng.randint(0, len(asked)), question)

    def reword():
        rng.choice(asked)["verb"] = rng.choice(["Work out", "Compute", "Please give"])

    def move():
        question = asked.pop(rng.randrange(len(asked)))
        asked.insert(rng.randint(0, len(asked)), question)

    def relabel():
        first, second = rng.sample(asked, 2)
        first["label"], second["label"] = second["label"], first["label"]

    def sheet():
        cells = [cell(TITLE)]
        for number, question in enumerate(asked, 1):
            n = question["topic"]
            words = (
                f"# Question {number}. {question['verb']} the cost{n} of the thing{n} at shop{n}."
            )
            starter = f"def f{n}(): ...\nexercise[{question['label']}].check(f{n})"
            cells.append(cell(words, id=f"q{n}"))
            cells.append(cell(starter if question["checked"] else PLACEHOLDER, id=f"a{n}"))
        return rng.choice(TOOLS)(v4.new_notebook(cells=cells)).cells

    def answer(cells):
        n = rng.choice(asked)["topic"]
        blank = cells[cells.index(containing(cells, f"cost{n}")) + 1]
        blank.source = blank.source.replace("...", f"return {n}")
        blank.source = blank.source.replace(PLACEHOLDER, f"def f{n}(): return {n}")
        answered.add(n)

    for _ in range(3):
        insert()
    course.start(sheet())
    for _ in range(4):
        edit(course.copy, answer)
        put_through(rng.choice(TOOLS), course.copy)
        for change in rng.choices([insert, reword, move, relabel], k=3):
            change()
        course.release(sheet())
        after = [source for source in course.update() if not notes([source])]
        assert after[1::2] == sources(course.lesson)[1::2]
        for question, code in zip(asked, after[2::2], strict=True):
            n = question["topic"]
            assert (f"return {n}" in code) == (n in answered)
            assert (f"exercise[{question['label']}]" in code) == question["checked"]


@pytest.mark.parametrize(
    "answer",
    [[ANSWER], [STARTER, "exercise[1].hint()", "def f(): return 1", "exercise[ 1 ].check(f)"]],
)
def test_a_new_label_is_carried_into_every_cell_with_a_call_to_run_it_again(course, answer):
    course.save(swap(FIRST, STARTER, *answer))
    course.release(swap(FIRST, STARTER, STARTER.replace("[1]", '["B"]')))
    note, *rest = course.update()
    assert rest == swap(FIRST, STARTER, *(re.sub(r"\[ ?1 ?]", '["B"]', each) for each in answer))
    assert 'run these checks again: `exercise["B"]`' in note


def test_added_cells_keep_their_neighbours(course):
    course.save(["top", TITLE, SETUP, "helper", STARTER, "trial", ASIDE, "mine", "print('end')"])
    course.release([ASIDE, "n1", SETUP, STARTER, "n2", "print('end')"])
    expected = ["top", ASIDE, "mine", "n1", SETUP, "helper", STARTER, "trial", "n2", "print('end')"]
    assert course.update() == expected


def test_an_answer_at_the_end_stays_below_a_starter_that_moves_there(course):
    course.save([*FIRST, ANSWER])
    moved = [TITLE, SETUP, ASIDE, "print('end')", "# Going further", STARTER]
    course.release(moved)
    assert course.update() == [*moved, ANSWER]


def test_cells_that_were_moved_stay_moved(course):
    course.save([TITLE, ASIDE, "print('end')", SETUP, STARTER])
    course.release(swap(SECOND, ASIDE, ASIDE, "new"))
    assert course.update() == [CORRECTED, ASIDE, "new", "print('end')", SETUP, STARTER]


@with_each_tool
def test_deleted_cells_stay_deleted_until_they_are_restored(course, tool):
    course.save([TITLE, SETUP, ANSWER])
    put_through(tool, course.copy)
    course.release(swap(SECOND, ASIDE, ASIDE + " to read", "# More of that section"))
    assert course.update() == [CORRECTED, SETUP, ANSWER]
    assert "--restore" in course.said
    assert course.update("--restore") == swap(sources(course.lesson), STARTER, ANSWER)
    once = files(course.folder)
    course.update("--restore")
    assert files(course.folder) == once


def test_a_cut_section_stays_cut_when_it_grows_and_a_new_section_arrives(course):
    one, two, three = (f"# Part\n\n## {word} {word}s {word}ed" for word in ("Roll", "Bust", "Pay"))
    course.start([TITLE, one, "rolls = 1", two, "busts = 2", three, "print('end')"])
    course.save([TITLE, three, "print('end')"])
    new = ["# Something else entirely\n\n## Fresh", "fresh = 3"]
    more = ["more()", "# A new part\n\n### Of what was cut"]
    course.release([TITLE, one, "rolls = 1", *new, two, "busts = 2", *more, three])
    assert course.update() == [TITLE, *new, three]


def test_a_section_stays_cut_when_its_heading_gets_a_cell_of_its_own(course):
    """The heading stood in the middle of a cell, so the teacher cut that cell short."""
    ending, heading = "# So much for the rolls of one die.", "# Next\n\n## Busts"
    course.start([TITLE, f"{ending}\n\n## Busts", "busts = 2", "print(busts)"])
    course.save([TITLE, ending])
    course.release([TITLE, ending, heading, "busts = 2", "print(busts)", "more()"])
    assert course.update() == [TITLE, ending]


def test_a_cut_section_gains_only_the_cell_that_the_lesson_moves_into_it(course):
    further = ["# More\n\n## Going further", "harder = 2"]
    course.start([TITLE, "slider = 1", *further])
    course.save([TITLE, "slider = 1"])
    course.release([TITLE, *further, "# A new part", "slider = 1"])
    assert course.update() == [TITLE, "slider = 1"]


def test_an_exercise_that_was_cut_stays_cut_though_a_later_cell_names_it(course):
    later = "if exercise[1].passed:\n    print(f())"
    course.start([TITLE, SETUP, STARTER, later])
    course.save([TITLE, SETUP, later])
    course.release([CORRECTED, SETUP, STARTER, later + "\nprint()"])
    assert course.update() == [CORRECTED, SETUP, later + "\nprint()"]


@with_each_tool
def test_a_renamed_lesson_is_updated_under_its_new_name(course, tool):
    course.save(swap(FIRST, STARTER, ANSWER))
    put_through(tool, course.copy)
    course.copy = course.copy.rename(course.folder / "week one.ipynb")
    notes = v4.new_notebook(cells=[cell(ASIDE), cell("# My notes")])
    write(course.folder / "notes.ipynb", notes)
    course.release(SECOND)
    assert course.update() == swap(SECOND, STARTER, ANSWER)
    assert editions.read(course.folder / "notes.ipynb") == notes
    assert not (course.folder / NAME).exists()


def test_a_lesson_that_travels_alone_remembers_how_it_began(course, tmp_path):
    course.save(swap(FIRST, STARTER, ANSWER))
    course.release(SECOND)
    copy, lesson = editions.read(course.copy), editions.Edition(course.lesson.parent).copy_of(NAME)
    copy = merge.updated(copy, lesson)
    assert [cell.source for cell in copy.cells] == swap(SECOND, STARTER, ANSWER)
    assert merge.updated(copy, lesson).cells == copy.cells


def test_an_old_copy_with_no_original_can_be_put_back_over_a_newer_one(course):
    course.save(swap(FIRST, STARTER, ANSWER))
    put_through(through_jupytext, course.copy)
    old = course.copy.read_bytes()
    course.release(SECOND)
    course.update()
    course.copy.write_bytes(old)
    assert course.update() == swap(SECOND, STARTER, ANSWER)


def statuses(path):
    found = verdicts.in_cells(json.loads(path.read_bytes())["cells"])
    return {verdict.key[1] for verdict in found if verdict.status == "passed"}


@pytest.mark.parametrize("new_starter", [STARTER, STARTER.replace("f()", "f(n)"), ASIDE])
def test_a_saved_tick_survives_whatever_becomes_of_the_starter(course, new_starter):
    tick = cell(ANSWER, outputs=[verdict("01", 1, ANSWER)])
    edit(course.copy, lambda cells: cells.__setitem__(2, tick))
    course.release(swap(SECOND, STARTER, new_starter))
    course.update()
    assert statuses(course.copy) == {"1"}


def test_a_tick_for_a_design_survives_though_no_cell_was_edited(course):
    panel, check = "design = Casino()", "exercise[3].check(design)"
    course.start([TITLE, SETUP, panel, check])
    edit(course.copy, lambda cells: cells[3].outputs.append(verdict("01", 3, panel, check)))
    course.release([TITLE, SETUP, f"{panel}\ndesign", f"print('Checking')\n{check}"])
    course.update()
    assert statuses(course.copy) == {"3"}


def test_a_saved_panel_is_left_as_its_still_picture(course):
    still = {"text/html": "<img>"}
    panel = v4.new_output("display_data", still | {merge.WIDGET: {"model_id": "gone"}})
    edit(course.copy, lambda cells: cells[-1].outputs.append(panel))
    course.release(SECOND)
    course.update()
    assert editions.read(course.copy).cells[-1].outputs[0].data == still


class Checks(dict):
    """Stands in for a lesson's exercises. The right answer to exercise n returns n + 10."""

    def __init__(self):
        self.passed = {}

    def __missing__(self, number):
        passed = self.passed

        class Task:
            def check(self, work):
                passed[number] = work() == number + 10

        return Task()


def run_all(path):
    space = {"exercise": Checks()}
    for source in sources(path, "code"):
        exec(source, space)
    return space


def test_an_answer_keeps_what_it_needs_when_the_lesson_drops_it(course):
    helpers = [
        "from functools import cache\nfrom math import floor",
        "table = {n: n + 10.5 for n in range(3)}\nunrelated = 1",
        "@cache\ndef look_up(n):\n    return floor(table[n])\n\nprint(look_up(0))",
    ]
    course.start([TITLE, *helpers, STARTER])
    course.save([TITLE, *helpers, STARTER.replace("...", "return look_up(1)")])
    course.release([TITLE, STARTER])
    course.update()
    space = run_all(course.copy)
    assert space["exercise"].passed == {1: True}
    assert space["look_up"].cache_info().misses == 1 and "unrelated" not in space


@pytest.mark.parametrize(
    "loop", ["total = 0\nfor n in range(3):\n    total += n", "total = {}\ntotal[1] = 2"]
)
def test_what_a_loop_made_is_named_and_no_half_of_it_is_copied(course, loop):
    course.start([TITLE, loop])
    course.save([TITLE, loop, "mine = total"])
    course.release([TITLE, "other = 1"])
    assert "uses `total`" in notes(course.update())[0]
    assert sources(course.copy, "code") in (
        ["mine = total", "other = 1"],
        ["other = 1", "mine = total"],
    )


@pytest.mark.parametrize("seed", [*range(30), 39, 131, 190, 200])
def test_after_any_edits_and_updates_each_answer_that_passed_still_passes(course, seed):
    rng = random.Random(seed)
    ticks = {}

    def starter(n, hint=0):
        return f'def f{n}():\n    """Hint {hint}."""\n    ...\nexercise[{n}].check(f{n})'

    def an_edition(number):
        """Sections in any order, with text, helpers and starters that come, go and change."""
        sections = []
        for n in rng.sample(range(5), 5) if rng.random() < 0.5 else range(5):
            sections.append(f"# Part{n} tells{n} of{n} {rng.choice(['this', 'that'])}")
            if rng.random() < 0.7:
                sections.append(f"def helper{n}():\n    return {n} + {rng.choice(['10', '5 + 5'])}")
            sections.append(starter(n, rng.randrange(2)))
        imports = rng.choice(["import math", "import math, os", "import os"])
        return [f"{TITLE} {number}", imports, *sections]

    def answer(cells):
        n = rng.randrange(5)
        if n in ticks or not any(f"check(f{n})" in c.source for c in cells):
            return
        at = cells.index(containing(cells, f"check(f{n})"))
        above = "\n".join(c.source for c in cells[:at] if c.cell_type == "code")
        ways = [f"{n} + 10"]
        ways += [f"helper{k}() + {n - k}" for k in range(5) if f"def helper{k}" in above]
        ways += [f"f{k}() + {n - k}" for k in ticks if f"check(f{k})" in above]
        ways += [f"math.floor({n} + 10.5)"] if "import math" in above else []
        parts = [f"def f{n}():\n    return {rng.choice(ways)}", f"exercise[{n}].check(f{n})"]
        if rng.random() < 0.6:
            parts = ["\n".join(parts)]
        new = [cell(part) for part in parts]
        new[-1].outputs = [verdict("01", n, *parts)]
        ticks[n] = parts[0]
        keeps_starter = rng.random() < 0.3
        cells[at + keeps_starter : at + 1] = new

    def add(cells):
        cells.insert(rng.randint(0, len(cells)), cell(f"mine{rng.randrange(10**9)} = 1"))

    def delete_text(cells):
        text = [c for c in cells if c.cell_type == "markdown"]
        if text:
            cells.remove(rng.choice(text))

    def add_to_a_helper(cells):
        helpers = [c for c in cells if c.cell_type == "code" and "def helper" in c.source]
        if helpers:
            rng.choice(helpers).source += f"\nmine{rng.randrange(10**9)} = 1"

    course.start(an_edition(0))
    saved = set()
    for number in range(1, 5):
        for _ in range(rng.randint(1, 6)):
            edit(course.copy, rng.choice([answer, answer, add, delete_text, add_to_a_helper]))
        if rng.random() < 0.5:
            put_through(rng.choice(TOOLS), course.copy)
        if rng.random() < 0.3:
            course.copy = course.copy.rename(course.folder / f"renamed {number}.ipynb")
        saved = statuses(course.copy)
        own = set(re.findall(r"mine\d+", "\n".join(sources(course.copy))))
        assert all(run_all(course.copy)["exercise"].passed[n] for n in ticks)

        course.release(an_edition(number))
        after = course.update(rng.choice(["--update", "--update", "--restore"]))
        assert f"Updated {course.copy.name}" in course.said
        passed = run_all(course.copy)["exercise"].passed
        assert passed == {n: n in ticks for n in range(5)}
        assert set(ticks.values()) <= set(sources(course.copy, "code"))
        assert set(re.findall(r"mine\d+", "\n".join(after))) == own
        assert statuses(course.copy) == saved


@pytest.mark.parametrize(
    "content, cause",
    [
        (b"", "damaged"),
        (b'{"cells": [{"cell_type": "co', "damaged"),
        (b"[]", "damaged"),
        (b'{"cells": [3], "metadata": {}}', "damaged"),
        (b"\xff\xfe\xfd", "damaged"),
        (v4.writes(v4.new_notebook(cells=[cell("1")])).encode(), "not a copy"),
        (b'{"cells": [], "metadata": {"quasar_lessons": {"began": "x"}}}', "not a copy"),
    ],
)
def test_a_damaged_or_foreign_file_is_named_and_left(course, content, cause):
    course.copy.write_bytes(content)
    before = files(course.folder)
    for words in ([], ["--update"]):
        assert re.search(f"Left {NAME} as it is: .*{cause}", course.run(*words))
    assert files(course.folder) == before


def test_a_newer_copy_is_not_taken_back(course, monkeypatch):
    monkeypatch.setattr(originals, "EDITION", originals.EDITION - 1)
    course.release(SECOND)
    assert "newer" in course.run("--update")
    assert sources(course.copy) == FIRST


@pytest.mark.parametrize("step", [0, 1, 2])
@pytest.mark.parametrize("call", ["fsync", "replace"])
@pytest.mark.parametrize("trouble", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_trouble_at_any_step_loses_nothing(course, monkeypatch, step, call, trouble):
    course.save(swap(FIRST, STARTER, ANSWER))
    course.release(SECOND)
    old, real, steps = course.copy.read_bytes(), getattr(os, call), iter(range(9))
    new = swap(SECOND, STARTER, ANSWER)

    def failing(*arguments):
        # So being killed here would do no harm either.
        assert course.copy.read_bytes() == old or sources(course.copy) == new
        if next(steps) == step:
            raise trouble
        real(*arguments)

    with monkeypatch.context() as patch, pytest.raises((SystemExit, KeyboardInterrupt)):
        patch.setattr(os, call, failing)
        course.run("--update")
    assert course.update() == new
    assert list(files(course.folder / "earlier-versions").values()) == [old]


def test_a_save_during_the_update_is_not_overwritten(course, monkeypatch):
    course.release(SECOND)
    monkeypatch.setattr(os, "fsync", lambda _: course.save(swap(FIRST, STARTER, ANSWER)))
    with pytest.raises(SystemExit, match="not complete"):
        course.run("--update")
    assert "saved during the update" in course.capsys.readouterr().err
    assert ANSWER in sources(course.copy)

"""Designs outlive their kernel, whatever happens to the notebook."""

import itertools
import linecache
import random
import re
import shutil
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction  # noqa: F401 (for the cells that `run` runs)
from pathlib import Path
from types import SimpleNamespace

import nbformat
import nbstripout
import numpy as np
import pytest
from paths import DATA, LESSONS
from pictures import control

from quasar_lessons import editions, launch
from quasar_lib import blackjack, quasar
from quasar_lib.panels import counting, editor, strategy
from quasar_lib.panels.casino import Casino
from quasar_lib.panels.machinery import Panel, View, button, cells, kept

RELEASED = DATA / "released" / "0.2.0"
LESSON = "02_quasar_casino.ipynb"


@dataclass(frozen=True)
class Die:
    sides: int = 6


@dataclass(eq=False)
class Workshop(Panel):
    """Its settings are of kinds that the course's own panels do not have."""

    die: Die = Die()
    weights: object = None
    tool: object = None
    WORK = ("die", "weights")

    def grow(self):
        self.change(die=Die(self.die.sides + 1), weights=2 * self.weights)

    def view(self):
        return View("", controls={"": [button("Grow", self.grow), self.undo_button()]})


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a cell as a new kernel would, and give the value of its last line."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(counting, "ROUNDS", 250_000)

    runs = itertools.count()
    monkeypatch.setattr(kept, "_opened", Counter())

    def run_cell(source, notebook="lesson.ipynb", cell=""):
        names = dict(globals(), PayTable=strategy.PayTable)
        kernel = SimpleNamespace(get_parent=lambda: {"metadata": {"cellId": cell}})
        shell = SimpleNamespace(kernel=kernel, user_ns=names, execution_count=next(runs))
        monkeypatch.setattr(cells, "shell", lambda: shell)
        monkeypatch.setenv("JPY_SESSION_NAME", str(notebook))
        *before, last = source.splitlines()
        monkeypatch.setitem(linecache.cache, "cell", (0, None, [*before, last], "cell"))
        exec(compile("\n".join([*before, f"_ = {last}"]), "cell", "exec"), names)
        return names["_"]

    return run_cell


MINE = "mine = Casino()\nmine"


def touch(panel, label, value=None):
    panel.touch(label, value)
    return panel


def undoable(panel):
    return "aria-disabled" not in control(panel.shown, "Undo").html


def fees_by_undo(panel):
    fees = [panel.game.fee]
    while undoable(panel):
        fees.append(touch(panel, "Undo").game.fee)
    return fees


def update(folder):
    launch.main([str(folder), "--update", "--copy-only"])


@pytest.fixture
def only_lesson_02(monkeypatch, tmp_path_factory):
    """So that an update is quick."""
    course = tmp_path_factory.mktemp("course")
    shutil.copy(LESSONS / LESSON, course)
    monkeypatch.setattr(editions, "installed", lambda: course)


def cell_of(name, notebook):
    every = nbformat.read(notebook, 4).cells
    return [cell for cell in every if f"\n{name} = " in "\n" + cell.source][-1]


def test_each_name_keeps_its_own_design_and_its_undo(run):
    touch(touch(run(MINE), "Fee", 210), "Fee", 220)
    touch(run("other: Casino = Casino()\nother"), "Fee", 5)
    assert run("mine = Casino(quasar.LOW_STAKES)\nmine").game == quasar.LOW_STAKES
    assert run("other = Casino()\nother").game.fee == 5
    assert fees_by_undo(touch(run(MINE), "Reset")) == [200, 220, 210, 200]
    assert run(MINE).game.fee == 200


def test_outside_a_notebook_nothing_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert fees_by_undo(touch(Casino(), "Fee", 210)) == [210, 200]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "source",
    [
        "a, b = Casino(), Casino()\n[a, b]",
        "both = [Casino() for _ in range(2)]\nboth",
        "a = Casino(); b = Casino()\n[a, b]",
        "[Casino(), Casino()]",
    ],
)
def test_two_panels_from_one_cell_keep_their_own_designs(run, source):
    for panel, fee in zip(run(source), (111, 222)):
        panel.touch("Fee", fee)
    assert [fees_by_undo(panel) for panel in run(source)] == [[111, 200], [222, 200]]


def test_a_panel_with_no_name_is_known_by_its_cell(run):
    panels = {cell: run("Casino()", cell=cell) for cell in "ab"}
    panels["a"].touch("Fee", 111)
    panels["b"].touch("Fee", 222)
    assert [run("Casino()", cell=cell).game.fee for cell in "ab"] == [111, 222]


def test_two_notebooks_that_began_as_untitled_each_open_on_their_own_design(run):
    touch(run(MINE, "Untitled.ipynb", "first"), "Fee", 111)
    second = run(MINE, "Untitled.ipynb", "second")
    assert "a copy of kept-work/Untitled/" in second.message
    for fee in range(60):
        second.touch("Fee", fee)
    assert run(MINE, "week1.ipynb", "first").game.fee == 111
    assert run(MINE, "week2.ipynb", "second").game.fee == 59


def test_the_newest_fifty_steps_are_the_ones_kept(run):
    panel = run(MINE)
    for fee in range(1, 61):
        panel.touch("Fee", fee)
    assert fees_by_undo(run(MINE)) == list(range(60, 10, -1))


def test_undo_reaches_the_design_of_a_second_kernel_from_either_side(run):
    first, second = run(MINE), run(MINE)
    for score in (17, 18, 19):
        first.touch(f"{score} pays", 120)
    design = first.game
    second.touch("Fee", 150)
    assert run(MINE).game == quasar.Game(fee=150)
    assert touch(first, "Undo").game == quasar.Game(fee=150)
    assert touch(second, "Undo").game == design


def test_a_copy_of_a_notebook_starts_from_the_design_says_so_and_then_keeps_its_own(run):
    touch(run(MINE), "Fee", 123)
    copy = run(MINE, "copy.ipynb")
    assert copy.game.fee == 123 and "a copy of kept-work/lesson/" in copy.message
    touch(copy, "Fee", 88)
    original = touch(run(MINE), "20 pays", 1)
    assert original.game.fee == 123
    again = run(MINE, "copy.ipynb")
    assert not again.message and fees_by_undo(again) == [88, 123, 200]


def test_undo_reaches_a_design_that_a_renamed_notebook_passed_over(run):
    touch(run(MINE), "Fee", 123)
    touch(run(MINE, "copy.ipynb"), "Fee", 88)
    touch(run(MINE), "Fee", 124)
    touch(run(MINE, "copy.ipynb"), "Fee", 89)
    assert fees_by_undo(run(MINE, "renamed.ipynb")) == [89, 88, 123, 200, 124]


@pytest.mark.parametrize(
    "text", ["Casino(game=", "Casino(game=open('made', 'w'))", "Casino(game=3)", "7", "\udcff"]
)
def test_a_file_that_cannot_be_read_is_set_aside_and_never_run(run, text):
    touch(run(MINE), "Fee", 210)
    [file] = Path("kept-work").rglob("*.txt")
    file.write_text(text, errors="surrogateescape")
    panel = run(MINE)
    assert panel.game == quasar.Game() and "could not be read" in panel.message
    touch(panel, "Fee", 220)
    assert len(list(file.parent.iterdir())) == 2 and not Path("made").exists()


def test_work_that_cannot_be_kept_says_so_and_still_has_undo(run):
    panel = run(MINE)
    Path("kept-work").touch()
    message = touch(panel, "Fee", 210).message
    assert "will not outlive" in message and "Errno" not in message
    assert fees_by_undo(touch(panel, "Fee", 220)) == [220, 210, 200]


def test_a_dataclass_and_an_array_are_kept_beside_a_setting_that_cannot_be_written(run):
    source = "mine = Workshop(weights=np.array([1, 2]), tool=object())\nmine"
    touch(touch(run(source), "Grow"), "Grow")
    panel = run(source)
    assert not panel.message and (panel.die, list(panel.weights)) == (Die(8), [4, 8])
    assert np.array_equal(touch(panel, "Undo").weights, [2, 4])


@pytest.mark.parametrize("first", ["opened", "updated", "stripped"])
@pytest.mark.parametrize("version", ["0.2.0", "0.3.0"])
def test_a_released_design_opens_with_its_undo(run, version, first, tmp_path, only_lesson_02):
    shutil.copytree(DATA / "released" / version / "kept-work", "kept-work")
    shutil.copy(RELEASED / "notebooks" / LESSON, LESSON)

    def opened(name):
        cell = cell_of(name, LESSON)
        return run(cell.source, LESSON, cell.id)

    prizes = [50, 100, 120, 164, 250, 400]
    if first == "opened":
        assert list(opened("edge_casino").game.payouts.values()) == prizes
    if first == "stripped":
        strip(LESSON)
    update(tmp_path)
    panel = opened("edge_casino")
    assert list(panel.game.payouts.values()) == prizes
    assert len(fees_by_undo(panel)) == 1 + 3 and panel.game == quasar.Game()
    assert opened("generous_casino").game == quasar.Game()


def test_a_copy_that_had_its_own_design_under_0_2_0_keeps_it(run):
    for notebook, fee in [("lesson", 111), ("copy", 222)]:
        Path("kept-work", notebook).mkdir(parents=True)
        file = Path("kept-work", notebook, "Casino-347c26d6.txt")
        file.write_text(f"Casino()\nCasino(game=quasar.Game(fee={fee}))\n")
    source = "edge_casino = Casino()\nedge_casino"
    assert touch(run(source), "20 pays", 1).game.fee == 111
    assert run(source, "copy.ipynb").game.fee == 222


def test_the_chart_the_pay_table_and_the_tags_that_0_2_0_kept_open(run):
    shutil.copytree(RELEASED / "kept-work", "kept-work")
    painter = run("editor = editor.ChartEditor()\neditor")
    assert isinstance(painter, editor.ChartEditor) and painter.file_name == "vegas"
    assert painter.rules == blackjack.TABLES["Las Vegas six-deck"]
    assert painter.chart.code("hard 16", 10) == "S"
    assert touch(painter, "Undo").chart.code("hard 16", 10) == "H"
    fair = run("fair = PayTable()\nfair")
    assert fair.rules == blackjack.Rules(blackjack_pays=2, tie_pays=-0.42)
    count = run("counting.Counting()")
    assert (count.tags[6], count.top_bet) == (1, 12)
    assert touch(touch(count, "Top bet", 5), "Undo").top_bet == 12


def strip(path):
    notebook = nbstripout.strip_output(nbformat.read(path, 4), False, False, keep_id=False)
    nbformat.write(notebook, path)


@pytest.mark.parametrize("seed", range(25))
def test_after_any_duplicating_renaming_and_deleting_no_design_is_lost(run, seed):
    """Each design is known by its fee. A kernel goes on using the name that it started with."""
    rng = random.Random(seed)
    names = (f"week [{number}]" for number in itertools.count())
    cell_in = {next(names): "first"}  # the id of the panel's cell, in each notebook there is
    designs = {}  # under each name that has been used, the newest last
    kernels = []

    def opened(name):
        panel = run(MINE, f"{name}.ipynb", cell_in[name])
        if name in designs:
            assert panel.game.fee == designs[name][-1]
        elif designs:
            source = re.search("a copy of kept-work/(.*)/", panel.message)[1]
            assert panel.game.fee in designs[source]
            designs[name] = [panel.game.fee]
        return panel

    for fee in range(1, 31):
        name = rng.choice(list(cell_in))
        edit = rng.choice(["design"] * 3 + ["duplicate", "rename", "delete", "paste", "new"])
        if edit == "design":
            kernels = [*kernels[-2:], (name, opened(name))]
            name, panel = rng.choice(kernels)
            designs.setdefault(name, []).append(touch(panel, "Fee", fee).game.fee)
        elif edit == "duplicate":
            cell_in[next(names)] = cell_in[name]
        elif edit == "rename":
            cell_in[next(names)] = cell_in.pop(name)
        elif edit == "delete" and len(cell_in) > 1:
            del cell_in[name]
        else:  # the cell has another id, as after jupytext or nbstripout, or it has none
            cell_in[name if edit == "paste" else next(names)] = rng.choice(["", "7", f"id{fee}"])
    for name in list(cell_in):
        opened(name)
    for name, fees in designs.items():  # even those that were deleted, should they be put back
        assert run(MINE, f"{name}.ipynb").game.fee == fees[-1]


@pytest.mark.parametrize(
    "weights",
    ["[Die(4)]", "(np.float64(1.5),)", "[{'a': np.arange(2)}]", "[np.inf]", "Fraction(1, 3)"],
)
def test_work_is_kept_whatever_lies_inside_it(run, weights):
    source = f"mine = Workshop(weights={weights})\nmine"
    first = run(source)
    first.touch("Grow")
    again = run(source)
    assert not again.message and again.die == Die(7)
    np.testing.assert_equal(again.weights, 2 * eval(weights))
    np.testing.assert_equal(eval(first.code).weights, again.weights)


def test_a_setting_with_a_part_that_cannot_be_written_opens_as_the_cell_gives_it(run):
    source = "mine = Workshop(weights=[1, object()])\nmine"
    run(source).touch("Grow")
    again = run(source)
    assert again.die == Die(7) and [type(item) for item in again.weights] == [int, object]

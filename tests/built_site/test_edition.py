"""A teacher's edition in the browser: its own files work, and its corrections arrive."""

import json
import shutil

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat import v4
from playwright.sync_api import expect
from student import Student, command, reload, reported

from benchmarks import browser, visiting
from benchmarks.visiting import cell_with
from quasar_lessons.editions import Edition
from tools.book import lite
from tools.book.__main__ import build

LESSON = "week 1.ipynb"
OURS = """
from dataclasses import dataclass
from quasar_lib.exercises import Exercise, place
from quasar_lib.panels import Panel, View, slider, steps
from quasar_lib.plots import Graph

def doubled(stake):
    return 2 * stake

ours = {"A": Exercise(doubled, hints=["Multiply."], cases=[(1,), (5,)])}
place("01", ours)

@dataclass(eq=False)
class Stake(Panel):
    stake: float = 4

    def view(self):
        graph = Graph("What you win", x="stake", y="prize")
        graph.bars({self.stake: doubled(self.stake)})
        control = slider("Stake", self.stake, steps(0, 50, 1), self.sets("stake"))
        figures = {"Prize": f"{doubled(self.stake)} credits"}
        return View(graph, figures=figures, controls={"": [control]})
"""
CELLS = [
    "from pathlib import Path\nfrom ours import Stake, ours",
    'print((Path("data") / "dés" / "prices.csv").read_text(encoding="utf-8"))',
    "Stake()",
    'def doubled(stake):\n    ...\n\nours["A"].check(doubled)',
]
ANSWER = 'def doubled(stake): return stake + stake\nours["A"].check(doubled)'
NOT_TEXT = bytes(range(256))


def write_edition(folder, title="# Week 1", ours=OURS, price="café,3"):
    cells = [v4.new_markdown_cell(title), *map(v4.new_code_cell, CELLS)]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    (folder / "data" / "dés").mkdir(parents=True)
    nbformat.write(v4.new_notebook(cells=cells, metadata=kernel), folder / LESSON)
    (folder / "ours.py").write_text(ours, encoding="utf-8")
    (folder / "data" / "dés" / "prices.csv").write_text(price, encoding="utf-8")
    (folder / "data" / "rolls.npy").write_bytes(NOT_TEXT)
    return folder


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    (folder / "scratch").mkdir()
    build(Edition(write_edition(folder / "edition")), folder / "site", folder / "scratch")
    return folder


def republished(built, folder, **changes):
    """The site as a later build leaves it, with other lessons and a Python of another name."""
    site = shutil.copytree(built / "site", folder / "site")
    shutil.rmtree(site / "run" / "files")
    lite.hand_out(Edition(write_edition(folder / "edition", **changes)), site / "run" / "files")

    settings = site / "run" / "jupyter-lite.json"
    python = json.loads(settings.read_bytes())["jupyter-config-data"]["quasarBuild"]
    (site / "run" / python).rename(site / "run" / "python-newer")
    settings.write_bytes(settings.read_bytes().replace(python.encode(), b"python-newer"))
    return site


def answer(page, server):
    visiting.open_lesson(page, server, LESSON)
    visiting.run_all(page)
    expect(Student(page).run("def doubled", ANSWER)).to_contain_text("✓")
    expect(page.get_by_role("button", name="Update it")).to_have_count(0)


def test_the_teachers_files_work_and_the_download_goes_on_installed(built, tmp_path):
    (tmp_path / "class").mkdir()
    with visiting.hosting(built / "site") as server, visiting.visiting() as page:
        answer(page, server)
        expect(cell_with(page, "prices.csv")).to_contain_text("café,3")
        panel = cell_with(page, "Stake()").locator(".q-panel")
        browser.enter(panel, "Stake", 21)
        expect(panel).to_contain_text("42 credits")
        Student(page).download(tmp_path / "class" / "s101.zip").extractall(tmp_path)

    found = reported(tmp_path / "class", "--from", built / "edition")
    assert found == [("s101", "01", "A", "passed")]

    folder = tmp_path / "my-lessons"
    command(folder, "--copy-only")
    assert [path.name for path in folder.glob("*.ipynb")] == [LESSON]
    assert (folder / "data" / "rolls.npy").read_bytes() == NOT_TEXT
    notebook = NotebookClient(nbformat.read(folder / LESSON, as_version=4)).execute(cwd=folder)
    assert "✓" in str(notebook.cells[len(CELLS)].outputs)


def test_a_copy_from_a_later_release_is_not_offered_an_earlier_lesson(built, tmp_path):
    with visiting.hosting(built / "site") as server, visiting.visiting() as page:
        answer(page, server)
        server.site = republished(built, tmp_path, title="# An earlier title")
        file = server.site / "run" / "files" / LESSON
        lesson = json.loads(file.read_bytes())
        lesson["metadata"]["quasar_lessons"]["edition"] -= 1
        file.write_text(json.dumps(lesson))
        reload(page)
        visiting.run_all(page)
        expect(cell_with(page, "stake + stake")).to_contain_text("✓")
        expect(page.get_by_role("button", name="Update it")).to_have_count(0)


def test_a_corrected_lesson_is_locked_while_it_takes_the_students_work(built, tmp_path):
    with visiting.hosting(built / "site") as server, visiting.visiting() as page:
        student = Student(page)
        answer(page, server)
        server.site = republished(built, tmp_path, title="# A corrected title", price="café,4")
        reload(page)
        visiting.wait_for_python(page)
        student.run("Stake()", "while True: pass")

        student.press_button("Update it, and keep my work")
        expect(page.locator(".q-bar")).to_contain_text("The lesson is locked")
        expect(page.locator("#main")).to_have_attribute("inert", "")
        expect(page.locator(".q-bar")).to_contain_text("The lesson is up to date.")
        expect(page.locator(".jp-Notebook h1")).to_contain_text("A corrected title")
        expect(cell_with(page, "stake + stake")).to_contain_text("✓")
        assert server.site / "run" / "python-newer" / "course.zip" in server.sent

        student.type("while True", "Stake()")
        reload(page)
        visiting.run_all(page)
        expect(cell_with(page, "prices.csv")).to_contain_text("café,4")
        expect(page.get_by_role("button", name="Update it")).to_have_count(0)

        work = student.download(tmp_path / "work.zip")
        [earlier] = [work.read(name) for name in work.namelist() if name.endswith(f" {LESSON}")]
        assert b"stake + stake" in earlier and b"A corrected title" not in earlier


@pytest.mark.parametrize("edited", [False, True], ids=["as published", "edited by the student"])
def test_a_corrected_py_file_arrives_and_the_student_is_told(built, tmp_path, edited):
    with visiting.hosting(built / "site") as server, visiting.visiting() as page:
        student = Student(page)
        answer(page, server)
        if edited:
            edit = "with open('ours.py', 'a') as file: file.write('# my note')\n6 * 7"
            expect(student.run("prices.csv", edit)).to_contain_text("42")
            student.type("my note", "pass")

        server.site = republished(built, tmp_path, ours=OURS.replace("2 * stake", "3 * stake"))
        reload(page)
        student.update()
        expect(page.locator(".jp-MarkdownCell", has_text="Update note")).to_contain_text("ours.py")
        visiting.run_all(page)
        expect(cell_with(page, "stake + stake")).to_contain_text("✗")

        work = student.download(tmp_path / "work.zip")
        assert b"3 * stake" in work.read("my-lessons/ours.py")
        earlier = [work.read(name) for name in work.namelist() if name.endswith(" ours.py")]
        assert [b"# my note" in file for file in earlier] == ([True] if edited else [])

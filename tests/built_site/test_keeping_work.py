"""In a browser, nothing that a student wrote is lost: not by tabs, loops or a newer release."""

import json
import re

import pytest
from paths import DATA
from playwright.sync_api import expect
from student import ANSWER, FIRST_LESSON, RIGHT, Student, reload

from benchmarks import visiting
from benchmarks.visiting import cell_with

START = "00_start_here.ipynb"
CHECK = "exercise[1].check"
ENDLESS = "while True: pass"
STEPPED_ASIDE = "This lesson is open in another tab"
WRITE_WHAT_CANNOT_BE_SAVED = """() => {
  jupyterapp.serviceManager.contents.save = async () => { throw new Error("Storage is full") };
  jupyterapp.shell.currentWidget.model.cells.get(1).sharedModel.setSource("not_saved = 1");
}"""


@pytest.fixture(scope="module")
def server():
    with visiting.hosting() as server:
        yield server


@pytest.fixture
def tab():
    with visiting.visiting() as page:
        yield page


def another_tab(tab, server, lesson):
    other = tab.context.new_page()
    visiting.open_lesson(other, server, lesson)
    return other


def written(tab):
    return "\n".join(cell["source"] for cell in visiting.notebook_in(tab)["cells"])


def test_two_tabs_take_turns_while_one_is_busy(tab, server):
    visiting.open_lesson(tab, server, FIRST_LESSON)
    busy = "import time\nwhile True: time.sleep(0.2); print('in the first tab')"
    expect(Student(tab).run("import", busy)).to_contain_text("in the first tab")

    second = another_tab(tab, server, FIRST_LESSON)
    expect(tab).to_have_title(STEPPED_ASIDE)
    assert "in the first tab" in written(second)
    Student(second).type(CHECK, ANSWER.format(RIGHT))

    tab.get_by_role("button", name="Take it back").click()
    expect(second).to_have_title(STEPPED_ASIDE)
    visiting.wait_for_python(tab)
    assert RIGHT in written(tab)

    second.close()
    reload(tab)
    assert RIGHT in written(tab) and "in the first tab" in written(tab)
    expect(tab.get_by_role("dialog")).to_have_count(0)


def test_a_tab_waits_for_the_save_of_the_one_before(tab, server):
    visiting.open_lesson(tab, server, START)
    tab.evaluate(WRITE_WHAT_CANNOT_BE_SAVED)
    second = tab.context.new_page()
    second.goto(tab.url)
    expect(second).to_have_title(STEPPED_ASIDE)
    assert "not_saved" in written(tab)


def test_the_download_holds_what_is_on_the_screen_though_it_cannot_be_saved(tab, server, tmp_path):
    visiting.open_lesson(tab, server, START)
    tab.evaluate(WRITE_WHAT_CANNOT_BE_SAVED)
    tab.get_by_role("dialog").get_by_role("button", name="Close").last.click()
    work = Student(tab).download(tmp_path / "work.zip")
    assert b"not_saved" in work.read(f"my-lessons/{START}")


def test_what_was_typed_as_a_tab_closed_is_in_another_tabs_download(tab, server, tmp_path):
    visiting.open_lesson(tab, server, START)
    other = another_tab(tab, server, FIRST_LESSON)
    tab.evaluate(WRITE_WHAT_CANNOT_BE_SAVED)
    tab.goto(server.address)
    work = Student(other).download(tmp_path / "work.zip")
    assert b"not_saved" in work.read(f"my-lessons/{START}")


def test_an_open_lesson_steps_aside_for_an_upload_of_it(tab, server, tmp_path):
    visiting.open_lesson(tab, server, START)
    from_home = visiting.notebook_in(tab)
    from_home["cells"][1]["source"] = "from_home = 1"
    (tmp_path / START).write_text(json.dumps(from_home))

    files = tab.context.new_page()
    files.goto(f"{server.address}run/tree/index.html")
    expect(files.get_by_text(START)).to_be_visible()
    with files.expect_file_chooser() as chooser:
        files.get_by_role("button", name="Upload").click()
    chooser.value.set_files(tmp_path / START)
    files.get_by_role("button", name="Overwrite").click()

    tab.get_by_role("button", name="Take it back").click()
    visiting.wait_for_python(tab)
    assert "from_home" in written(tab)


def test_a_renamed_lesson_is_held_under_its_new_name(tab, server):
    visiting.open_lesson(tab, server, START)
    Student(tab).type("health", "mine = 1")
    tab.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")
    tab.evaluate("void jupyterapp.shell.currentWidget.context.rename('première leçon.ipynb')")
    expect(tab).to_have_url(re.compile("path=premi"))
    visiting.wait_for_python(tab)

    assert "mine = 1" not in written(another_tab(tab, server, START))
    assert "mine = 1" in written(another_tab(tab, server, "première leçon.ipynb"))
    expect(tab).to_have_title(STEPPED_ASIDE)


def test_stopping_one_lesson_leaves_another_running_and_its_advice_is_true(tab, server):
    student = Student(tab)
    visiting.open_lesson(tab, server, FIRST_LESSON)
    other = another_tab(tab, server, START)
    waiting = "import os, time\nwhile not os.path.exists('go.txt'): time.sleep(0.5)\n6 * 7"
    long_run = Student(other).run("health", waiting)

    first = next(cell for cell in visiting.notebook_in(tab)["cells"] if cell["cell_type"] == "code")
    student.type(CHECK, ANSWER.format(RIGHT))
    student.type(first["source"], ENDLESS)
    student.press_button("Run all cells")
    student.press_button("Stop and restart Python")
    expect(tab.locator(".q-bar")).to_contain_text("Mend the cell, and press Run all cells")
    student.type(ENDLESS, first["source"] + "\nopen('go.txt', 'w').close()")
    student.press_button("Run all cells")

    expect(cell_with(tab, RIGHT)).to_contain_text("✓")
    expect(long_run).to_contain_text("42")


@pytest.mark.parametrize(
    "loop",
    [
        "n = 0\nwhile n < 10: print(n)",
        "import sys\nwhile True: print('x' * 5000, file=sys.stderr)",
        "while True: display([1, 2])",
    ],
    ids=["lines", "long lines", "displays"],
)
def test_a_loop_that_prints_for_ever_is_cut_off_and_can_be_stopped(tab, server, loop):
    student = Student(tab)
    visiting.open_lesson(tab, server, START)
    expect(student.run("health", loop)).to_contain_text("Stop and restart Python")
    student.press_button("Stop and restart Python")
    visiting.wait_for_python(tab)
    expect(student.run("while ", "print(6 * 7)")).to_contain_text("42")


def test_what_0_3_0_stored_opens_and_updates(server):
    """On that release's site, a student passed Exercise 1 of lesson 02, and set a prize to 123.

    Then they typed a line, and left before it was saved.
    """
    stored = json.loads((DATA / "released" / "0.3.0" / "browser-storage.json").read_text("utf-8"))
    [origin] = stored["origins"]
    here = server.address.partition(visiting.SUB_PATH)[0]
    stored = json.loads(json.dumps(stored).replace(origin["origin"], here))

    with visiting.visiting(stored=stored) as tab:
        visiting.open_lesson(tab, server, "02_quasar_casino.ipynb")
        assert "last_words" in written(tab)
        Student(tab).update()
        assert "last_words" in written(tab)
        expect(cell_with(tab, "# my answer")).to_contain_text("✓")

        visiting.run_all(tab)
        expect(cell_with(tab, "# my answer")).to_contain_text("✓")
        panel = cell_with(tab, "edge_casino = ").locator(".q-panel")
        expect(panel.get_by_role("textbox", name="20 pays")).to_have_value("123")

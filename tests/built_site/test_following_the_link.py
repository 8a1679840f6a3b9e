"""A student follows the link to the built site, with every other host blocked."""

import json
import re

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect
from student import (
    ANSWER,
    FIRST_LESSON,
    PYTHON_HAS_FINISHED,
    RIGHT,
    WRONG,
    Student,
    reload,
    reported,
)

from benchmarks import browser, visiting
from benchmarks.visiting import LAPTOP, PHONE, cell_with

TABLET = PHONE | {"viewport": {"width": 820, "height": 1180}}


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["mouse", "touch"])
def test_from_the_link_to_the_report(device, tmp_path):
    with visiting.hosting() as server, visiting.visiting(device) as page:
        student = Student(page, touch=device is PHONE)
        page.goto(f"{server.address}notebooks/01_quasar_dp.html")
        student.press(page.get_by_role("link", name="Run this lesson"))
        student.press_button("Run all cells")  # without waiting for Python to start

        expect(page.locator(".q-panel").first).to_be_attached()
        payouts = cell_with(page, "Payouts()")
        panel = payouts.locator(".q-panel")
        expect(panel).to_contain_text("+39.77")
        student.drag_to_start(panel.get_by_role("slider", name="20 pays"))
        expect(panel.get_by_role("textbox", name="20 pays")).to_have_value("0")
        expect(panel).not_to_contain_text("+39.77")

        check = "exercise[1].check"
        expect(student.run(check, ANSWER.format(WRONG))).to_contain_text("Divide by")
        endless = ANSWER.format("\n    while True: pass")
        expect(student.run(check, endless)).to_contain_text(re.compile("stopped", re.IGNORECASE))
        expect(student.run(check, ANSWER.format(RIGHT))).to_contain_text("✓")

        reload(page)
        expect(cell_with(page, RIGHT)).to_contain_text("✓")
        still = cell_with(page, "Payouts()").locator(".q-still")
        expect(still).to_be_visible()
        expect(still).not_to_contain_text("+39.77")
        expect(page.get_by_text(re.compile("(displaying|Loading) widget"))).to_have_count(0)

        (tmp_path / "class").mkdir()
        student.download(tmp_path / "class" / "s101.zip")
        assert page.outside == []

    assert reported(tmp_path / "class") == [("s101", "01", "1", "passed")]


def test_a_design_outlives_a_reload_and_opens_in_the_installed_course(tmp_path, monkeypatch):
    lesson = "02_quasar_casino.ipynb"
    with visiting.hosting() as server, visiting.visiting() as page:
        visiting.open_lesson(page, server, lesson)
        visiting.run_all(page)
        panel = cell_with(page, "edge_casino = ").locator(".q-panel")
        browser.enter(panel, "20 pays", 123)
        page.evaluate(PYTHON_HAS_FINISHED)  # it shows the change, and then writes it down

        reload(page)
        visiting.run_all(page)
        panel = cell_with(page, "edge_casino = ").locator(".q-panel")
        expect(panel.get_by_role("textbox", name="20 pays")).to_have_value("123")

        # A copy of the lesson starts from that design, and then has its own.
        page.evaluate("name => jupyterapp.serviceManager.contents.copy(name, '')", lesson)
        visiting.open_lesson(page, server, "02_quasar_casino (copy).ipynb")
        visiting.run_all(page)
        panel = cell_with(page, "edge_casino = ").locator(".q-panel")
        expect(panel.get_by_role("textbox", name="20 pays")).to_have_value("123")
        browser.enter(panel, "20 pays", 456)
        page.evaluate(PYTHON_HAS_FINISHED)
        Student(page).download(tmp_path / "work.zip").extractall(tmp_path)

    folder = tmp_path / "my-lessons"
    notebook = nbformat.read(folder / lesson, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("print(edge_casino.game.payouts[20])"))
    monkeypatch.setenv("JPY_SESSION_NAME", lesson)  # as JupyterLab does
    NotebookClient(notebook).execute(cwd=folder)
    assert float(notebook.cells[-1].outputs[0].text) == 123


def test_what_the_browser_cannot_do_is_said_in_a_sentence():
    simulation = (
        "rules = blackjack.Rules()\nblackjack.simulate(blackjack.solve(rules).chart, rules, 10**8)"
    )
    attempts = [
        "import matplotlib.pyplot as plt",
        "from numba import njit",
        "%matplotlib inline",
        "%pip install scipy",
        "from quasar_lib import blackjack\n" + simulation,
        "from quasar_lib.panels.simulation import Players\nPlayers()",
    ]
    with visiting.hosting() as server, visiting.visiting() as page:
        visiting.open_lesson(page, server, "00_start_here.ipynb")
        number = [cell["cell_type"] for cell in visiting.notebook_in(page)["cells"]].index("code")
        for source in attempts:
            browser.run_cell(page, number, source)
            outputs = visiting.notebook_in(page)["cells"][number]["outputs"]
            assert "installed course" in json.dumps(outputs)
            assert "error" not in [output["output_type"] for output in outputs]
        assert page.outside == []


def test_a_link_to_no_lesson_says_so():
    with visiting.hosting() as server, visiting.visiting() as page:
        for ending in ["?path=99_roulette.ipynb", ""]:
            page.goto(f"{server.address}run/notebooks/index.html{ending}")
            expect(page).to_have_title("There is no such lesson")
        assert browser.accessibility_faults(page) == []
        page.get_by_role("link", name="the lessons").click()
        expect(page).to_have_url(f"{server.address}index.html")


def test_a_lesson_that_cannot_run_here_leads_to_the_installed_course():
    with visiting.hosting() as server, visiting.visiting() as page:
        visiting.open_lesson(page, server, "06_simulating_blackjack.ipynb")
        with page.expect_popup() as way:
            page.locator(".q-installed").get_by_role("link").first.click()
        expect(way.value.locator("body")).to_contain_text("python run.py lessons")
        with page.expect_popup() as help:
            page.locator(".q-bar").get_by_role("link").click()
        expect(help.value.locator("body")).to_contain_text("Download my work")


def test_a_finger_paints_the_chart():
    with visiting.hosting() as server, visiting.visiting(TABLET) as page:
        visiting.open_lesson(page, server, FIRST_LESSON)
        source = "from quasar_lib.panels.editor import ChartEditor\nChartEditor()"
        panel = Student(page, touch=True).run("import", source).locator(".q-panel")
        for painted, total in enumerate([15, 16, 14], start=1):  # each is next to one before it
            cell = panel.locator(f"[data-cell='hard {total}/10']")
            cell.tap()
            expect(cell).to_have_text("S")
            expect(panel).to_contain_text(f"basic strategy: {painted}.")


def test_run_all_wakes_every_panel_on_a_slow_computer():
    with visiting.hosting() as server, visiting.visiting() as page:
        visiting.open_lesson(page, server, "02_quasar_casino.ipynb")
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        visiting.run_all(page)
        cells = [cell["source"] for cell in visiting.notebook_in(page)["cells"]]
        sources = [source for source in cells if "from quasar_lib.panels" in source]
        assert len(sources) > 3
        for source in sources:
            expect(
                cell_with(page, source).locator(".q-panel").get_by_role("slider").first
            ).to_be_visible()


def test_running_a_cell_again_closes_its_old_panel():
    source = "from quasar_lib.panels.quasar import Payouts\nshown += [Payouts().widget]\nshown[-1]"
    with visiting.hosting() as server, visiting.visiting() as page:
        visiting.open_lesson(page, server, FIRST_LESSON)
        student = Student(page)
        student.run("exercise[1].check", "shown = []")
        for words in ["import", "shown +="]:
            expect(student.run(words, source).locator(".q-panel")).to_contain_text("+39.77")
        closed = student.run("shown = []", "[widget.comm is None for widget in shown]")
        expect(closed).to_contain_text("[True, False]")

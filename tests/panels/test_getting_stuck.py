"""In the installed course, a slip or a second tab neither freezes the page nor loses work."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from benchmarks import browser

pytestmark = pytest.mark.thorough
BEGIN = "command => { jupyterapp.commands.execute(command) }"  # and do not wait for its end
IS_BUSY = "jupyterapp.shell.currentWidget.sessionContext.session.kernel.status == 'busy'"


def test_a_loop_that_prints_for_ever_is_cut_off_and_can_be_interrupted(page, lab, folder):
    browser.write_notebook(folder / "endless.ipynb", ["n = 0\nwhile n < 10:\n    print(n)", ""])
    browser.open_notebook(page, lab, "endless.ipynb", run=False)
    browser.select_cell(page, 0)
    page.evaluate(BEGIN, "notebook:run-cell")
    expect(page.get_by_text("is cut off")).to_contain_text("Interrupt Kernel")
    page.get_by_role("button", name="Interrupt the kernel").click()
    expect(page.get_by_text("KeyboardInterrupt").first).to_be_attached()
    browser.run_cell(page, 1, "print('still', 'here')")
    expect(page.get_by_text("still here")).to_be_attached()


def test_an_answer_saved_in_a_second_tab_outlives_a_busy_first_tab(page, lab, folder):
    path = folder / "two_tabs.ipynb"
    slow = "import os, time\nwhile not os.path.exists('go on'):\n    time.sleep(0.1)\nprint('done')"
    browser.write_notebook(path, [slow, "answer = ..."])
    browser.open_notebook(page, lab, path.name, run=False)
    browser.select_cell(page, 0)
    page.evaluate(BEGIN, "notebook:run-cell")
    page.wait_for_function(IS_BUSY)

    address, token = lab
    second = page.context.new_page()
    second.goto(f"{address}/lab/workspaces/second/tree/{path.name}?token={token}")
    second.get_by_text("answer = ...").click()
    second.keyboard.press("ControlOrMeta+a")
    second.keyboard.type("answer = 42")
    browser.command(second, "docmanager:save")
    second.close()

    (folder / "go on").touch()
    expect(page.locator(".jp-OutputArea").first).to_contain_text("done")
    page.evaluate(BEGIN, "docmanager:save")
    # Jupyter asks before it overwrites.
    page.get_by_role("button", name=re.compile("Revert|Reload from Disk")).click()
    expect(page.get_by_text("answer = 42")).to_be_visible()
    assert nbformat.read(path, 4).cells[1].source == "answer = 42"

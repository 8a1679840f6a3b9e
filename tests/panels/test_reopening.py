"""Coming back to a saved notebook: each widget is live, or a still, and never an error."""

import re

import nbformat
import pytest
from pages import oversleep, run_cells, slow_computer
from playwright.sync_api import expect

from benchmarks import browser

PANEL = "from quasar_lib.panels.casino import Casino\nreopened = Casino()\nreopened"
IN_A_BOX = """import ipywidgets
from quasar_lib.panels.start import Dice
ipywidgets.VBox([Dice().widget])"""
STOCK = """from ipywidgets import IntSlider, interact
from quasar_lib import plots
@interact(height=IntSlider(5))
def draw(height):
    return plots.bars({"bar": {1: height}}, title=f"A bar of {height}")"""
CELLS = [STOCK, PANEL, IN_A_BOX]  # the first gets its still from importing plots alone
ARRIVED_OR_GIVEN_UP = ".q-live, .jupyter-widgets.jp-OutputArea-output"
EDGE = "0.10%"  # at a fee of 240


def expect_shown(page, live, stills):
    expect(page.locator(".q-live:visible .q-panel, .q-live:visible .widget-slider")).to_have_count(
        live
    )
    expect(page.locator(".q-still:visible")).to_have_count(stills)
    words = " ".join(page.locator(".jp-OutputArea").all_inner_texts())
    assert not any(word in words for word in ("Error", "Loading", "jp-Output", "renderer")), words
    assert words.count("To wake it") == stills


def move_the_stock_slider(page, height):
    plot = page.locator(".q-live img").first
    before = plot.get_attribute("src")
    page.locator(".widget-readout").fill(str(height))
    page.keyboard.press("Enter")
    expect(plot).not_to_have_attribute("src", before)


def redesign_after_a_reload(page, path):
    """The page no longer knows which output the kernel means, yet the still must follow."""
    for fee, edge in [(300, "20.08%"), (240, EDGE)]:
        browser.enter(page.locator(".q-panel").first, "Fee", fee)
        expect(page.locator(".q-still").nth(1)).to_contain_text(edge)
        browser.command(page, "docmanager:save")
        still, _widget = nbformat.read(path, 4).cells[1].outputs
        assert edge in still.data["text/html"] and f"Fee = {fee};" in still.data["text/plain"]


def design_and_save(page):
    expect_shown(page, live=3, stills=0)
    browser.enter(page.locator(".q-panel").first, "Fee", 240)
    move_the_stock_slider(page, 6)
    expect(page.locator(".q-still").nth(1)).to_contain_text(EDGE)
    expect(page.locator(".q-still").nth(0)).to_contain_text("height: 6")
    expect(page.locator(".q-still img").nth(0)).to_have_attribute("alt", re.compile("A bar of 6"))
    browser.command(page, "docmanager:save")


def expect_as_it_was_left(page):
    expect_shown(page, live=0, stills=3)
    expect(page.locator(".q-still").nth(1)).to_contain_text(EDGE)
    expect(page.locator(".q-still img").first).to_be_visible()


def has_given_up(page):
    """Wait until ipywidgets has put its error under each still, where it must not be seen."""
    expect(page.get_by_text("model not found")).to_have_count(len(CELLS))


@pytest.mark.thorough
def test_in_jupyterlab_with_the_kernel_alive_restarted_slow_or_untrusted(page, lab, folder):
    run_cells(page, lab, folder, "reopened.ipynb", *CELLS)
    design_and_save(page)

    browser.open_notebook(page, lab, "reopened.ipynb", run=False)
    expect(page.locator(ARRIVED_OR_GIVEN_UP)).to_have_count(len(CELLS))
    if page.locator(".q-live .widget-slider").count():  # ipywidgets can give up on a busy computer
        move_the_stock_slider(page, 7)
    if page.locator(".q-live").count() == len(CELLS):
        redesign_after_a_reload(page, folder / "reopened.ipynb")
    browser.restart(page)
    expect_as_it_was_left(page)

    browser.open_notebook(page, lab, "reopened.ipynb", run=False)
    has_given_up(page)
    expect_as_it_was_left(page)

    notebook = nbformat.read(folder / "reopened.ipynb", 4)
    notebook.metadata.changed_elsewhere = True  # so that Jupyter no longer trusts it
    nbformat.write(notebook, folder / "untrusted.ipynb")
    browser.open_notebook(page, lab, "untrusted.ipynb", run=False)
    expect_as_it_was_left(page)
    browser.run_all(page)
    expect_shown(page, live=3, stills=0)
    expect(page.locator(".q-panel").first).to_contain_text(EDGE)
    browser.command(page, "docmanager:save")

    oversleep(page)
    slow_computer(page, 3)
    browser.open_notebook(page, lab, "untrusted.ipynb", run=False)
    expect(page.locator(ARRIVED_OR_GIVEN_UP)).to_have_count(len(CELLS))
    stills = page.get_by_text("model not found").count()
    expect_shown(page, live=3 - stills, stills=stills)


@pytest.mark.thorough
def test_in_notebook_7(page, tmp_path):
    browser.write_notebook(tmp_path / "seven.ipynb", CELLS)
    with browser.serving(tmp_path, program="notebook") as server:
        browser.open_notebook(page, server, "seven.ipynb", route="notebooks")
        design_and_save(page)
        browser.shut_down(page)
        browser.open_notebook(page, server, "seven.ipynb", run=False, route="notebooks")
        has_given_up(page)
        expect_as_it_was_left(page)

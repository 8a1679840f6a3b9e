"""The course in real JupyterLab and Voilà, with every outside request blocked."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks import browser

NOTEBOOKS = sorted((Path(__file__).parent.parent / "notebooks").glob("*.ipynb"))
CUT_OFF = """panel => [panel, ...panel.querySelectorAll(
    '.widget-label, .widget-label-basic, .widget-readout, button, .q-view')]
  .filter(part => part.scrollWidth > part.clientWidth + 1)
  .map(part => part.className + ': ' + part.innerText.slice(0, 40))"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if not browser.find_chromium():
        give_up = pytest.fail if os.environ.get("QUASAR_REQUIRE_BROWSER") else pytest.skip
        give_up("no Chromium on PATH (QUASAR_BROWSER can name one)")
    return tmp_path_factory.mktemp("leçons de jeu")


@pytest.fixture(scope="module")
def lab(folder):
    with browser.serving(folder) as server:
        yield server


@pytest.fixture
def page(folder):
    with browser.browsing(1024, 720) as page:
        yield page
        if "/lab/" in page.url:
            browser.shut_down(page)
        assert not page.outside


def run_cells(page, lab, folder, name, *sources):
    browser.write_notebook(folder / name, sources)
    browser.open_notebook(page, lab, name)
    return page.locator(".q-panel").first


@pytest.mark.parametrize("path", NOTEBOOKS[:-1], ids=lambda path: path.stem)
def test_a_lesson_runs_and_its_panels_fit_a_small_window(page, lab, path):
    browser.open_notebook(page, lab, path.name)
    panels = page.locator(".q-panel")
    expect(panels).to_have_count(path.read_text(encoding="utf-8").count("This is a still picture"))
    assert not page.locator("[data-mime-type='application/vnd.jupyter.stderr']").all_inner_texts()
    for panel in panels.all():
        panel.scroll_into_view_if_needed()
        expect(panel).to_have_css("font-size", "14px")  # the style sheet has arrived
        assert not panel.evaluate(CUT_OFF)


def test_a_slider_changes_the_picture_and_the_number_and_nothing_jumps(page, lab):
    browser.open_notebook(page, lab, "01_quasar_dp.ipynb")
    panel = page.locator(".q-panel", has_text="High stakes")
    expect(panel).to_contain_text("+39.77")
    panel.locator(".noUi-handle").nth(5).focus()
    picture = panel.locator("img")
    before, height = picture.screenshot(), panel.bounding_box()["height"]
    source = picture.get_attribute("src")
    page.keyboard.press("ArrowRight")
    expect(panel).to_contain_text("20: 405")
    expect(panel).not_to_contain_text("+39.77")
    expect(picture).not_to_have_attribute("src", source)
    assert picture.screenshot() != before and panel.bounding_box()["height"] == height


def test_the_editor_by_mouse_keyboard_and_upload(page, lab, folder):
    source = "from quasar_lib.panels.editor import ChartEditor\nChartEditor()"
    panel = run_cells(page, lab, folder, "editor.ipynb", source)
    panel.locator("[data-cell='hard 16/10']").click()
    expect(panel).to_contain_text("basic strategy: 1.")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(panel.locator("[data-cell='hard 15/10']")).to_have_text("S")
    panel.get_by_role("button", name="Undo").press("Enter")
    expect(panel.locator("[data-cell='hard 15/10']")).to_have_text("H")
    panel.get_by_label("Table").press("ArrowDown")
    expect(panel.get_by_label("Table")).to_have_value("Las Vegas six-deck")

    chart = Path(__file__).parent / "data" / "chart-files" / "words.tsv"
    for _ in range(2):  # the same file twice
        with page.expect_file_chooser() as chooser:
            panel.get_by_role("button", name="Upload").click()
        chooser.value.set_files(chart)
        expect(panel).to_contain_text("basic strategy: 0.")
        panel.get_by_role("button", name="Undo").click()
        expect(panel.locator("[data-cell='hard 16/10']")).to_have_text("S")

    browser.run_cell(page, 0)  # the painting survives
    expect(page.locator(".jp-InputPrompt").first).to_have_text("[2]:")
    expect(panel.locator("[data-cell='hard 16/10']")).to_have_text("S")

    (folder / "huge.csv").write_bytes(b"H," * 10_000_000)
    panel.locator("[type=file]").set_input_files(folder / "huge.csv")
    expect(panel).to_contain_text("1 MB")


def test_running_a_cell_again_stops_its_simulation_and_no_other(page, lab, folder):
    panel = run_cells(
        page,
        lab,
        folder,
        "again.ipynb",
        "from quasar_lib.panels.simulation import LongRun\nmade = []",
        "made.append(LongRun())\nmade[-1]",
        "made.append(LongRun())\nmade[-1]",
        "if len(made) > 2:\n    made[0].background.wait()\n"
        "    print([p.closed for p in made], 0 < made[0].done < 10**9)",
    )
    panel.get_by_label("Rounds").select_option(label="1 billion")
    panel.get_by_role("button", name="Run").click()
    expect(panel).to_contain_text("seed 2")
    for cell in (1, 3):
        browser.run_cell(page, cell)
    expect(page.locator(".jp-OutputArea").last).to_contain_text("[True, False, False] True")


def check_demo(page, room):
    panels = page.locator(".q-panel")
    expect(panels).to_have_count(8)
    for panel in panels.all():
        panel.scroll_into_view_if_needed()
        expect(panel).to_have_css("font-size", "20px")
        assert panel.bounding_box()["height"] <= room and not panel.evaluate(CUT_OFF)
    assert "for_class" not in page.locator("body").inner_text()
    expect(panels.nth(1)).to_contain_text("+39.77")
    panels.nth(1).locator(".noUi-handle").nth(5).press("ArrowRight")
    expect(panels.nth(1)).not_to_contain_text("+39.77")


def test_the_demo_in_jupyterlab(page, lab):
    page.set_viewport_size({"width": 1280, "height": 720})
    browser.open_notebook(page, lab, "classroom_demo.ipynb")
    browser.command(page, "application:toggle-left-area")
    check_demo(page, page.locator(".jp-WindowedPanel-outer").bounding_box()["height"])


def test_the_demo_as_a_page(page, folder):
    page.set_viewport_size({"width": 1280, "height": 720})
    with browser.serving(folder, present=True) as (address, token):
        page.goto(f"{address}/?token={token}")
        check_demo(page, 720)

"""The course in real JupyterLab, with every outside request blocked."""

import re

import nbformat
import pytest
from pages import CUT_OFF, box, drag, press, run_cells, tap
from paths import DATA, LESSONS
from playwright.sync_api import expect

from benchmarks import browser

NOTEBOOKS = sorted(LESSONS.glob("*.ipynb"))
INTERRUPT_ANOTHER = """async () => {
  const here = jupyterapp.shell.currentWidget;
  const other = await jupyterapp.commands.execute("notebook:create-new", { kernelName: "python3" });
  await other.sessionContext.ready;
  await other.sessionContext.session.kernel.info;
  await other.sessionContext.session.kernel.interrupt();
  jupyterapp.shell.activateById(here.id);
}"""
# anywidget gives a script two seconds to load. This makes every computer too slow for that.
NO_TIME_TO_LOAD = """{
  const real = AbortSignal.timeout;
  AbortSignal.timeout = (ms) => real.call(AbortSignal, ms === 2000 ? 0 : ms);
}"""


@pytest.mark.thorough
@pytest.mark.parametrize("path", [NOTEBOOKS[1], NOTEBOOKS[5]], ids=lambda path: path.stem)
def test_a_lesson_shows_its_stills_then_runs_and_its_panels_fit_a_small_window(page, lab, path):
    count = path.read_text(encoding="utf-8").count("This is a still picture")
    browser.open_notebook(page, lab, path.name, run=False)
    expect(page.get_by_text("This is a still picture")).to_have_count(count)
    assert page.locator(".jp-OutputArea img").evaluate_all("all => all.every(i => i.naturalWidth)")
    browser.run_all(page)
    panels = page.locator(".q-panel")
    expect(page.locator(".q-live")).to_have_count(count)
    expect(panels).to_have_count(page.locator(".q-screen").count())
    expect(page.locator(".q-still:visible")).to_have_count(0)
    assert not page.locator("[data-mime-type='application/vnd.jupyter.stderr']").all_inner_texts()
    for panel in panels.all():
        expect(panel).to_have_css("font-size", "14px")  # the style sheet has arrived
        assert not panel.evaluate(CUT_OFF)


def test_a_control_shows_what_the_result_used(page, lab, folder):
    panel = run_cells(
        page,
        lab,
        folder,
        "controls.ipynb",
        "from quasar_lib.panels.quasar import Payouts\nPayouts()",
        "from quasar_lib.panels.casino import Casino\nCasino()",
        "from quasar_lib.panels.table import PlayBlackjack\ngame = PlayBlackjack()\n"
        "game.table.deal('8♠ 6♥ 8♦ Q♣ K♠ K♥ 9♦'.split())\ngame.touch('Deal')\ngame",
        "PlayBlackjack(seed=1)  # the dealer begins with a blackjack",
    )
    track = panel.get_by_role("slider", name="20 pays")
    track.press("ArrowRight")
    expect(box(panel, "20 pays")).to_have_value("405")
    expect(panel).not_to_contain_text("+39.77")

    edges = track.bounding_box()
    drag(track, 2 / 3, 1 / 3)
    expect(box(panel, "20 pays")).to_have_value("200")
    expect(panel).to_contain_text("+4.35")
    assert track.bounding_box() == edges

    browser.enter(panel, "18 pays", 164)
    expect(panel.locator("pre")).to_contain_text("18: 164")
    browser.enter(panel, "Fee", "lots")
    expect(panel.locator("[data-key=Fee]")).to_contain_text("is not a number")
    expect(box(panel, "Fee")).to_have_value("200")
    press(panel, "Low stakes")
    browser.enter(panel, "Fee", 26)
    press(panel, "High stakes")
    expect(box(panel, "Fee")).to_have_value("200")
    expect(panel).to_contain_text("+39.77")

    box(panel, "Fee").fill("999")
    page.keyboard.press("Escape")  # takes the typing back
    expect(box(panel, "Fee")).to_have_value("200")
    expect(box(panel, "Fee")).to_be_focused()
    with page.expect_download() as download:
        press(panel, "Download CSV")
    assert download.value.suggested_filename == "Payouts.csv"
    assert "287.5" in download.value.path().read_text(encoding="utf-8-sig")  # the value of 13

    casino = page.locator(".q-panel").nth(1)
    for start, end in [(2 / 3, 1 / 2), (1 / 2, 1 / 3)]:  # two drags are two steps for Undo
        drag(casino.get_by_role("slider", name="20 pays"), start, end)
    expect(box(casino, "20 pays")).to_have_value("200")
    press(casino, "Undo")
    expect(box(casino, "20 pays")).to_have_value("300")
    box(casino, "Prizes on").fill("14-20")  # this adds a control above the one that comes next
    box(casino, "20 pays").click()
    expect(box(casino, "14 pays")).to_be_visible()
    expect(box(casino, "20 pays")).to_be_focused()
    box(casino, "Die A").fill("nonsense")  # and this, a message above the button
    casino.get_by_role("button", name="Reset").click(delay=300)
    expect(box(casino, "14 pays")).to_have_count(0)

    lost = page.locator(".q-panel").last
    lost.get_by_role("button", name="Deal").dblclick(delay=100)
    browser.settle(lost)
    expect(lost).to_contain_text("Result: −10 credits")

    table = page.locator(".q-panel").nth(2)
    press(table, "Split")
    table.get_by_role("button", name="Stand").dblclick()
    browser.settle(table)
    expect(table).to_contain_text("Your move")  # the second hand is still to play
    table.get_by_role("button", name="Stand").press("Enter")
    expect(table).to_contain_text("Result: +20 credits")
    expect(table.get_by_role("button", name="Stand")).to_be_focused()


def test_a_painting_by_mouse_keyboard_and_upload_survives_a_typo_and_a_restart(page, lab, folder):
    source = "from quasar_lib.panels.editor import ChartEditor\nChartEditor()"
    reader = "from quasar_lib.panels.simulation import LongRun\nLongRun()"
    panel = run_cells(page, lab, folder, "editor.ipynb", source, reader)
    sixteen, fifteen = (panel.locator(f"[data-cell='hard {total}/10']") for total in (16, 15))
    sixteen.click()
    expect(panel).to_contain_text("basic strategy: 1.")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(fifteen).to_have_text("S")
    press(panel, "Undo")
    expect(fifteen).to_have_text("H")
    panel.get_by_label("Table").press("ArrowDown")
    expect(panel).to_contain_text("Your chart at the Las Vegas six-deck table")

    for _ in range(2):  # the same file twice
        with page.expect_file_chooser() as chooser:
            panel.get_by_role("button", name="Upload").click()
        chooser.value.set_files(DATA / "chart-files" / "words.tsv")
        expect(panel).to_contain_text("basic strategy: 0.")
        press(panel, "Undo")
        expect(sixteen).to_have_text("S")
    (folder / "huge.txt").write_bytes(b"H," * 10_000_000)
    panel.locator("[type=file]").set_input_files(folder / "huge.txt")
    expect(panel).to_contain_text("1 MB")

    box(panel, "File name").fill("vegas")  # with no Enter
    press(panel, "Save")
    expect(panel).to_contain_text("Saved vegas.csv")
    press(panel, "Save")
    panel.get_by_role("button", name="Replace it").press("Enter")
    expect(panel.get_by_role("button", name="Replace it")).to_have_count(0)
    expect(panel.locator("button:focus")).to_have_count(1)

    simulator = page.locator(".q-panel").last
    simulator.get_by_label("Saved chart").hover()
    expect(simulator.get_by_label("Saved chart")).to_contain_text("vegas.csv")
    simulator.get_by_label("Saved chart").press("ArrowDown")  # this only opens the menu
    page.keyboard.press("Escape")
    browser.settle(simulator)
    expect(simulator).not_to_contain_text("Loaded")
    simulator.get_by_label("Saved chart").select_option("vegas.csv")
    expect(simulator).to_contain_text("At the Las Vegas six-deck table")

    browser.run_cell(page, 0, source + "oops")
    expect(page.get_by_text("SyntaxError")).to_be_visible()
    browser.restart(page)
    expect(simulator).to_be_hidden()
    expect(page.locator(".q-still").last).to_be_visible()
    browser.run_cell(page, 0, source)
    expect(sixteen).to_have_text("S")
    expect(panel.get_by_label("Table")).to_have_value("Las Vegas six-deck")
    expect(box(panel, "File name")).to_have_value("vegas")
    panel.get_by_role("button", name="Undo").click(click_count=4)
    expect(sixteen).to_have_text("H")
    expect(panel.get_by_role("alert")).to_have_count(0)


def test_long_work_stops_on_its_own_kernels_interrupt_and_when_it_leaves_the_page(
    page, lab, folder
):
    make = "made.append(LongRun(rounds=10**11))\nmade[-1]"
    start = "from quasar_lib.panels.simulation import LongRun\nmade = []"
    run_cells(page, lab, folder, "stopping.ipynb", start, *[make] * 4, "")
    panels = page.locator(".q-panel")

    def run(panel):
        panel.get_by_role("button", name="Run").click()
        expect(panel).to_contain_text(re.compile(r"[1-9][\d,]{8,} rounds so far"))

    run(panels.nth(3))
    page.evaluate(INTERRUPT_ANOTHER)
    for _ in range(5):  # so many more frames, and it is still running
        expect(panels.nth(3)).not_to_have_text(panels.nth(3).text_content())
    expect(panels.nth(3)).to_contain_text("rounds so far")
    panels.nth(3).get_by_role("button", name="Run").focus()
    for key in ("Escape", "i", "i"):  # out of the panel, and Interrupt
        page.keyboard.press(key)
    expect(panels.nth(3)).to_contain_text(re.compile(r"[1-9][\d,]{8,} rounds(?! so far)"))
    for cell, action in [(3, "clear-cell-output"), (2, "delete-cell"), (1, "run-cell")]:
        run(panels.nth(cell - 1))
        browser.select_cell(page, cell)
        browser.command(page, f"notebook:{action}")
    browser.run_cell(page, 4, "before = [repr(p.still()) for p in made]\n'noted'")
    expect(page.get_by_text("'noted'", exact=True).last).to_be_visible()
    run(panels.last)  # while this one is worked on, the three that left the page are not
    browser.run_cell(page, 4, "[repr(p.still()) == was for p, was in zip(made, before)]")
    expect(page.get_by_text(str([True, True, True, False, True]))).to_be_visible()


@pytest.mark.thorough
def test_each_challenge_of_lesson_02_keeps_its_own_design_through_a_restart(page, lab, folder):
    (folder / "designs.ipynb").write_bytes(NOTEBOOKS[2].read_bytes())
    sources = [cell.source for cell in nbformat.read(NOTEBOOKS[2], 4).cells]
    browser.open_notebook(page, lab, "designs.ipynb")
    designs = {
        (3, "edge_casino"): {17: 120, 18: 164, 19: 250},
        (4, "generous_casino"): {15: 0, 16: 0, 17: 205, 18: 205, 19: 205, 20: 210},
    }
    for (number, name), payouts in designs.items():
        [cell] = [n for n, source in enumerate(sources) if f"exercise[{number}].check" in source]
        panel = page.locator(".jp-Cell").nth(cell - 1).locator(".q-panel")
        for score, pays in payouts.items():
            browser.enter(panel, f"{score} pays", pays)
        browser.run_cell(page, cell, sources[cell].replace("...", f"{name}.game"))
    ticks = page.locator(".jp-OutputArea-output", has_text="✓")
    expect(ticks).to_have_count(2)
    browser.restart(page)
    browser.command(page, "notebook:clear-all-cell-outputs")
    expect(ticks).to_have_count(0)
    browser.run_all(page)
    expect(ticks).to_have_count(2)


def test_panels_that_load_too_slowly_for_anywidget_answer_and_share_the_width(page, lab, folder):
    source = """from ipywidgets import HBox, VBox
from quasar_lib.panels.quasar import Payouts
HBox([Payouts().widget, VBox([Payouts().widget])])"""
    errors = []
    page.on("pageerror", lambda error: errors.append(error.message))
    page.add_init_script(NO_TIME_TO_LOAD)
    first = run_cells(page, lab, folder, "side_by_side.ipynb", source)
    browser.enter(first, "20 pays", 200)
    expect(first).to_contain_text("+4.35")
    assert any("Failed to initialize model" in error for error in errors)

    panels = page.locator(".q-panel")
    expect(panels).to_have_count(2)
    half = page.locator(".widget-hbox").bounding_box()["width"] / 2
    for panel in panels.all():
        assert panel.bounding_box()["width"] == pytest.approx(half, abs=5)
        assert not panel.evaluate(CUT_OFF)


@pytest.mark.thorough
def test_a_finger_paints_the_cell_that_it_lands_on(lab, folder):
    source = "from quasar_lib.panels.editor import ChartEditor\nfinger = ChartEditor()\nfinger"
    with browser.browsing(820, 1180, has_touch=True) as page:
        panel = run_cells(page, lab, folder, "finger.ipynb", source)
        cells = [panel.locator(f"[data-cell='hard {total}/10']") for total in (13, 14, 15)]
        cells[1].scroll_into_view_if_needed()
        for cell in cells:
            edges = cell.bounding_box()
            assert min(edges["width"], edges["height"]) >= 24
            tap(page, edges["x"] + edges["width"] / 2, edges["y"] + edges["height"] / 3)
        for cell in cells:
            expect(cell).to_have_text("S")
        browser.shut_down(page)

"""A lecture: the demo, or a teacher's own notebook, under Voilà and in JupyterLab."""

import json
import re
import time

import nbformat
import pytest
from nbformat import v4
from pages import CUT_OFF, box, oversleep, press, slow_kernel
from paths import LESSONS
from playwright.sync_api import expect

from benchmarks import browser

DEMO = "classroom_demo.ipynb"
TEN_PRIZES = "payouts={score: 40 * (score - 10) for score in range(11, 21)}"
SCREEN = {"width": 1280, "height": 720}
PANELS, TEXTS = 11, 4


def check_fit(page, height):
    panels = page.locator(".q-panel")
    expect(panels).to_have_count(PANELS)
    for panel in panels.all():
        expect(panel).to_have_css("font-size", "19px")
        parts = panel.locator(".q-parts").bounding_box()
        assert parts["y"] + parts["height"] - panel.bounding_box()["y"] <= height, (
            panel.inner_text()
        )
        assert not panel.evaluate(CUT_OFF)
    assert "for_class" not in page.locator("body").inner_text()


def check_clicker(page):
    panels, texts = page.locator(".q-panel"), page.locator(".jp-MarkdownCell:visible")
    payouts = panels.nth(2)
    payouts.evaluate("panel => panel.scrollIntoView()")
    payouts.get_by_role("slider", name="20 pays").press("ArrowRight")
    expect(box(payouts, "20 pays")).to_have_value("405")
    goal, duel = (panels.nth(number).locator(".q-parts") for number in (3, 4))
    for key, slide in [
        ("Down", goal),
        ("Down", texts.nth(1)),
        ("Down", duel),
        ("Up", texts.nth(1)),
    ]:
        page.keyboard.press("Page" + key)
        expect(slide).to_be_in_viewport(ratio=0.95)
    expect(box(payouts, "20 pays")).to_have_value("405")


@pytest.mark.thorough
def test_the_demo_in_jupyterlab(page, lab):
    page.set_viewport_size(SCREEN)
    browser.open_notebook(page, lab, DEMO)
    browser.command(page, "application:toggle-left-area")
    check_fit(page, page.locator(".jp-WindowedPanel-outer").bounding_box()["height"])
    check_clicker(page)


@pytest.mark.thorough
def test_the_demo_as_a_page_with_a_teachers_game_and_a_slow_kernel(page, tmp_path):
    demo = nbformat.read(LESSONS / DEMO, 4)
    settings = demo.cells[1]
    settings.source = re.sub(r"payouts={.*}", TEN_PRIZES, settings.source)
    settings.source = settings.source.replace("fee=200", "fee=225").replace("decks=6", "decks=8")
    nbformat.write(demo, tmp_path / DEMO)
    page.set_viewport_size(SCREEN)
    slow_kernel(page, 1.85)
    with browser.serving(tmp_path, present=True) as (address, token):
        page.goto(f"{address}/?token={token}")
        check_fit(page, SCREEN["height"])
        expect(page.locator(".q-still:visible, .q-notice")).to_have_count(0)
        expect(page.locator("body")).to_contain_text("A game costs 225")
        expect(page.locator("body")).to_contain_text("8 decks")
        check_clicker(page)
        with page.expect_download() as download:
            press(page.locator(".q-panel").nth(2), "Download PDF")
        assert download.value.path().read_bytes().startswith(b"%PDF")
        sheets = re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))
        assert len(sheets) == PANELS + TEXTS


@pytest.mark.thorough
def test_a_teachers_own_page_keeps_designs_names_a_slip_and_says_when_to_reload(page, tmp_path):
    def write(fee):
        code = "from quasar_lib import quasar\nfrom quasar_lib.panels.casino import Casino\n"
        code += f"mine = Casino(quasar.Game(fee={fee}))\nmine"
        browser.write_notebook(tmp_path / DEMO, [code])
        notebook = nbformat.read(tmp_path / DEMO, 4)
        notebook.cells.insert(0, v4.new_markdown_cell("# My lecture"))
        nbformat.write(notebook, tmp_path / DEMO)

    def load():
        page.goto(f"{address}/?token={token}")
        kernel = json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]
        return f"{address}/api/kernels/{kernel}"

    panel, notice = page.locator(".q-panel"), page.locator(".q-notice")
    write(fee=-5)
    with browser.serving(tmp_path, present=True) as (address, token):
        load()
        expect(notice).to_contain_text(re.compile("^ValueError: .*fee", re.IGNORECASE))

        write(fee=210)
        first = load()
        browser.enter(panel, "Fee", 123)
        expect(page.locator(".q-voice")).not_to_be_empty()
        errors = []
        page.on("console", lambda message: errors.append(message.text))
        oversleep(page)
        second = load()
        expect(box(panel, "Fee")).to_have_value("123")
        assert any("model not found" in error for error in errors)  # and the page recovered
        expect(page.locator(".q-still")).to_be_hidden()

        page.context.set_offline(True)
        expect(notice).to_contain_text("Reload this page")
        page.context.set_offline(False)

        page.context.unroute_all()  # Playwright's routing would lose the page's last request
        page.goto("about:blank")
        give_up = time.monotonic() + 30
        for kernel in (first, second):  # a page that is reloaded or closed leaves no kernel
            while page.request.get(kernel).status != 404:
                assert time.monotonic() < give_up
                time.sleep(0.2)

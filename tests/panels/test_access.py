"""The panels without sight or a mouse."""

import os
import re
import shutil

import pytest
from pages import CUT_OFF, run_cells
from playwright.sync_api import expect
from test_panels import PANELS

from benchmarks import browser

LEARNER = """from quasar_lib import blackjack
from quasar_lib.panels import counting, simulation
counting.ROUNDS, simulation.SHORT_RUN = 500_000, 1000
def learner(seed):
    yield 1000, blackjack.NEVER_BUST"""


@pytest.mark.thorough
def test_every_panel_fits_a_small_window_and_axe_finds_nothing_serious(page, lab, folder):
    if not shutil.which("npm") and not os.environ.get("QUASAR_REQUIRE_BROWSER"):
        pytest.skip("no npm on PATH, to fetch axe-core with")
    sources = [LEARNER]
    for kind in PANELS:
        given = "learner" if kind.__name__ == "Learning" else ""
        sources.append(f"import {kind.__module__}\n{kind.__module__}.{kind.__name__}({given})")
    run_cells(page, lab, folder, "every-panel.ipynb", *sources)
    expect(page.locator(".q-panel")).to_have_count(len(PANELS))
    numbers = page.locator("[data-key='The numbers'] button").first
    numbers.click()
    expect(page.locator(".q-numbers table").first).to_be_visible()
    for panel in page.locator(".q-panel").all():
        assert not panel.evaluate(CUT_OFF)
    assert not browser.accessibility_faults(page, ".q-live")

    browser.restart(page)
    expect(page.locator(".q-still:visible")).to_have_count(len(PANELS))
    assert not browser.accessibility_faults(page, ".q-still")


class Listener:
    """Knows a panel only by the browser's accessibility tree, and works it only by keyboard."""

    def __init__(self, page, name):
        self.page = page
        self.panel = page.get_by_role("group", name=name, exact=True)
        self.voice = self.panel.locator("..").get_by_role("status")

    def choices(self):
        buttons = re.findall(r'button "(.*?)"( \[disabled\])?', self.panel.aria_snapshot())
        return [name for name, disabled in buttons if not disabled]

    def press(self, name):
        """Gives the sentence that is announced."""
        assert name in self.choices()
        self.voice.evaluate("voice => voice.replaceChildren()")
        self.panel.get_by_role("button", name=name, exact=True).press("Enter")
        expect(self.voice).not_to_be_empty()
        return self.voice.aria_snapshot()


def test_quasar_and_blackjack_can_be_played_from_the_accessibility_tree(page, lab, folder):
    run_cells(
        page,
        lab,
        folder,
        "by-ear.ipynb",
        "from quasar_lib.panels.quasar import PlayQuasar\nPlayQuasar(seed=1)",
        "from quasar_lib.panels.table import PlayBlackjack\nPlayBlackjack(seed=1)",
    )
    machine = Listener(page, "PlayQuasar")
    expect(machine.panel).to_be_visible()
    bankroll = 2000
    for _ in range(2):
        heard = machine.press("New game")
        score = int(re.search(r"start on (\d+)", heard)[1])
        while "New game" not in machine.choices():
            heard = machine.press("Roll 1-8" if score < 17 else "Stay")
            roll = re.search(r"rolled (\d+)", heard)
            score += int(roll[1]) if roll else 0
        prize = {17: 200, 18: 250, 19: 300, 20: 400}.get(score, 0)
        bankroll += prize - 200
        assert f"bankroll is {bankroll:,}" in heard

    table = Listener(page, "PlayBlackjack")
    credits = 1000
    for _ in range(3):
        heard = table.press("Deal")
        while "Deal" not in table.choices():
            total = int(re.search(r"You:.*?making (?:soft )?(\d+)", heard)[1])
            heard = table.press("Hit" if total < 17 else "Stand")
        credits += int(re.search(r"Result: (\S+) credits", heard)[1].replace("−", "-"))
        assert re.search(rf"Bankroll\W*{credits:,}\b", table.panel.aria_snapshot())

"""Each panel's time from a key press to the paint that answers it, in real JupyterLab."""

import statistics
import tempfile
from pathlib import Path

from . import browser

SLIDER, BOX, BUTTON, CELL = ".noUi-handle", "[type=checkbox]", "button:enabled", "td[data-cell]"
UP, DOWN, SPACE = ["ArrowRight"] * 7, ["ArrowLeft"] * 7, [" "] * 7
# Module, panel, what changes, target in ms, which control (and which of them), keys.
CASES = [
    ("start", "Dice", "rolls", 100, SLIDER, 0, UP),
    ("quasar", "PlayQuasar", "a button", 100, BUTTON, 0, SPACE),
    ("quasar", "StepBackwards", "score", 100, SLIDER, 0, DOWN),
    ("quasar", "Payouts", "a payout", 100, SLIDER, 4, UP),
    ("casino", "Casino", "a payout", 100, SLIDER, 4, UP),
    ("casino", "Bankroll", "fee", 100, SLIDER, 0, UP),
    ("duel", "Watch", "next card", 100, BUTTON, 0, SPACE),
    ("duel", "FiveRuns", "seed", 100, SLIDER, 0, UP),
    ("duel", "Gap", "games", 100, SLIDER, 0, DOWN[:4] + UP[:3]),
    ("duel", "Gap", "seed", 100, SLIDER, 1, UP),
    ("duel", "Bugs", "a bug", 100, BOX, 0, SPACE),
    ("duel", "StandingTotals", "a total", 100, SLIDER, 0, DOWN[:5] + UP[:2]),
    ("table", "PlayBlackjack", "a button", 100, BUTTON, 0, SPACE),
    ("strategy", "Strategy", "payout", 100, SLIDER, 0, UP),
    ("strategy", "Strategy", "decks (new shoe)", 300, "select", 0, ["ArrowUp"] * 4),
    ("strategy", "HandCalculator", "upcard", 100, "select", 0, ["ArrowDown"] * 7),
    ("editor", "ChartEditor", "a cell", 300, CELL, None, ["Enter"] * 7),
    ("simulation", "Players", "hands", 100, SLIDER, 0, DOWN[:4] + UP[:3]),
    ("simulation", "Players", "seed", 100, SLIDER, 2, UP),
    ("simulation", "LongRun", "Stop", 200, BUTTON, 0, SPACE * 2),
    ("simulation", "Martingale", "table limit", 100, SLIDER, 0, DOWN),
    ("counting", "Removal", "a card (new shoe)", 300, SLIDER, 9, UP),
    ("counting", "Counting", "top bet", 100, SLIDER, 1, UP),
    ("counting", "Counting", "penetration", 100, SLIDER, 0, DOWN),
]
# The clock stops after the frame that follows the last change to any view.
STOPWATCH = """panel => {
  const stop = () => requestAnimationFrame(() => setTimeout(() => {
    window.took = performance.now() - window.began;
    window.first ||= window.took;
  }));
  const start = () => { window.began = performance.now(); window.took = window.first = 0; };
  window.addEventListener("keydown", start, true);
  for (const view of panel.querySelectorAll(".q-view")) {
    if (view.tagName == "IMG") view.onload = stop;
    else new MutationObserver(stop).observe(view, { childList: true, subtree: true });
  }
}"""


def measure(page, panel, name, selector, which, keys):
    panel.scroll_into_view_if_needed()
    panel.evaluate(STOPWATCH)
    if name == "LongRun":
        panel.locator("select").nth(1).select_option(label="1 billion")
    times = []
    for press, key in enumerate(keys):
        if selector == CELL:
            panel.locator(CELL).nth(press).evaluate("cell => cell.nextSibling.click()")
            page.keyboard.press("ArrowDown")
        else:
            panel.locator(selector).nth(which).focus()
        page.wait_for_timeout(300)
        page.keyboard.press(key)
        page.wait_for_function("window.took > 0")
        page.wait_for_timeout(500)
        refines = name in ("LongRun", "Counting")  # later frames only sharpen their first answer
        times.append(page.evaluate("window.first" if refines else "window.took"))
    return times[1::2] if name == "LongRun" else times  # there, every other press is Run


def main():
    if not browser.find_chromium():
        print("Panels: skipped, since no Chromium was found.")
        return
    print(f"\n{'Key press to paint (ms)':38}{'median':>7}{'worst':>7}{'target':>7}")
    with tempfile.TemporaryDirectory() as folder:
        cells = [f"from quasar_lib.panels.{m} import {name}\n{name}()" for m, name, *_ in CASES]
        browser.write_notebook(Path(folder, "panels.ipynb"), cells)
        with browser.serving(folder) as server, browser.browsing(1280, 1000) as page:
            browser.open_notebook(page, server, "panels.ipynb", run=False)
            for number, (_, name, change, target, *control) in enumerate(CASES):
                browser.command(page, "notebook:clear-all-cell-outputs")
                browser.run_cell(page, number)
                times = measure(page, page.locator(".q-panel"), name, *control)
                middle, worst = statistics.median(times), max(times)
                print(f"{name + ': ' + change:38}{middle:7.0f}{worst:7.0f}{target:7}", flush=True)

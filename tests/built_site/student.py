"""What a student does on the built site."""

import csv
import subprocess
import sys
import zipfile

from playwright.sync_api import expect

from benchmarks.visiting import cell_with

FIRST_LESSON = "01_quasar_dp.ipynb"
WRONG = "return sum(value.get(score + roll, 0) for roll in rolls)"
RIGHT = WRONG + " / len(rolls)"
ANSWER = "def move_value(score, rolls, value): {}\nexercise[1].check(move_value)"
PYTHON_HAS_FINISHED = """async () => {
  await jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestKernelInfo();
}"""


class Student:
    """Works the page with a mouse, or with a finger."""

    def __init__(self, page, touch=False):
        self.page = page
        self.touch = touch

    def press(self, part):
        if self.touch:
            part.tap()
        else:
            part.click()

    def press_button(self, name):
        self.press(self.page.locator(".q-bar").get_by_role("button", name=name))

    def drag_to_start(self, slider):
        slider.scroll_into_view_if_needed()
        box = slider.bounding_box()
        along = slider.evaluate("slider => slider.value / slider.max")
        thumb = box["x"] + 8 + along * (box["width"] - 16)
        path = [thumb + (box["x"] - thumb) * step / 5 for step in range(6)]
        y = box["y"] + box["height"] / 2
        if self.touch:
            screen = self.page.context.new_cdp_session(self.page)
            for kind, x in zip(["touchStart"] + ["touchMove"] * 5, path):
                finger = [{"x": x, "y": y}]
                screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": finger})
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            self.page.mouse.move(thumb, y)
            self.page.mouse.down()
            self.page.mouse.move(path[-1], y, steps=5)
            self.page.mouse.up()

    def type(self, words, source):
        """Type over the cell that has these words. Returns the cell."""
        cell = cell_with(self.page, words)
        self.press(cell.locator(".cm-line").first)
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)
        return cell

    def run(self, words, source):
        """Type over a cell, and run it. Returns its output."""
        cell = self.type(words, source)
        self.press(self.page.locator("[data-command='notebook:run-cell-and-select-next']"))
        return cell.locator(".jp-OutputArea")

    def update(self):
        self.press_button("Update it, and keep my work")
        expect(self.page.locator(".q-bar")).to_contain_text("The lesson is up to date.")

    def download(self, path):
        with self.page.expect_download() as download:
            self.press_button("Download my work")
        download.value.save_as(path)
        return zipfile.ZipFile(path)


def reload(page):
    page.reload()
    expect(page.locator(".q-bar")).to_contain_text("Your work is saved in this browser only.")


def command(*arguments):
    """What `quasar-lessons` prints."""
    launch = [sys.executable, "-m", "quasar_lessons.launch"]
    return subprocess.check_output([*launch, *arguments], encoding="utf-8-sig")


def reported(*arguments):
    """The report's rows, for the exercises that were tried."""
    rows = csv.DictReader(command("--report", *arguments).splitlines())
    tried = [row for row in rows if row["status"] != "blank"]
    return [(row["student"], row["lesson"], row["exercise"], row["status"]) for row in tried]

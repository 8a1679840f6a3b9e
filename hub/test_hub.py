"""A class on a real Hub, with real logins. It makes and removes Unix users, so it needs root.

hub/install /tmp/quasar && QUASAR_HUB=/tmp/quasar python run.py tests hub/test_hub.py
"""

import csv
import os
import subprocess
import tempfile
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from benchmarks import browser
from benchmarks.hub import LESSON, execute, home, jackpot, log_in, open_lesson, running
from benchmarks.hub import wait_for_kernel as wait
from quasar_lessons import copies

FIRST_LESSON = "00_start_here.ipynb"
TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "is_mobile": True}
ANSWER = "def average_roll(faces): return sum(faces) / len(faces)\n"


@pytest.fixture(scope="module")
def edition():
    """A teacher's own folder of lessons, where the students can read it."""
    with tempfile.TemporaryDirectory(prefix="our edition ") as name:
        folder = Path(name)
        folder.chmod(0o755)
        copies.Folder(folder).fill()
        (folder / "ours.py").write_text("fee = 1")
        yield folder


@pytest.fixture(scope="module")
def hub(edition):
    with running(os.environ["QUASAR_HUB"], students=2, QUASAR_FROM=str(edition)) as hub:
        yield hub
        print(hub.log.read_text())  # pytest shows this if the last test fails


@pytest.fixture(scope="module")
def pages(hub):
    """Both students are logged in. The second has a tablet."""
    pages = [log_in(hub, hub.students[0]), log_in(hub, hub.students[1], **TABLET)]
    for page in pages:
        wait(page)
        assert page.url.endswith(FIRST_LESSON)
    return pages


def answer(page, code):
    """Put code just before lesson 00's check, run the lesson, and save it."""
    page.evaluate(
        """code => {
          const cells = [...jupyterapp.shell.currentWidget.model.cells].map(c => c.sharedModel)
          const cell = cells.find(c => c.outputs && /^exercise.1..check/m.test(c.source))
          cell.source = cell.source.replace(/^(?=exercise.1..check)/m, code)
        }""",
        code,
    )
    browser.command(page, "notebook:run-all-cells")
    expect(page.locator(".q-panel").first).to_be_attached()
    execute(page, "")
    browser.command(page, "docmanager:save")


def stop_server(page, hub):
    page.goto(f"{hub.address}/hub/home")
    page.get_by_role("button", name="Stop My Server").click()
    expect(page.locator("#stop")).to_be_hidden()
    expect(page.locator("#start")).to_have_text("Start My Server")


def test_only_the_class_can_log_in(hub):
    for name, password in [(hub.students[0], "a guess"), (hub.outsider, hub.password)]:
        page = log_in(hub, name, password)
        expect(page.get_by_text("Invalid username or password")).to_be_visible()
        page.close()


def test_two_students_work_at_once_and_the_teacher_gets_the_report(hub, pages, edition):
    answer(pages[0], ANSWER)
    answer(pages[1], "def average_roll(faces): return sum(faces)\n")
    lesson = home(hub.students[1]) / "lessons" / FIRST_LESSON
    (lesson.parent / "week one").mkdir()
    moved = lesson.rename(lesson.parent / "week one" / FIRST_LESSON)
    command = [f"{os.environ['QUASAR_HUB']}/bin/class-report", hub.group, "--from", edition]
    printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    moved.rename(lesson)
    rows = [row for row in csv.DictReader(printed.splitlines()) if row["lesson"] == "00"]
    found = {row["student"]: row["status"] for row in rows if row["exercise"] == "1"}
    assert found == dict(zip(hub.students, ["passed", "failed"]))


def test_a_slider_answers_to_touch_and_moves_nobody_elses(hub, pages):
    for page, name in zip(pages, hub.students):
        open_lesson(page, hub, name, LESSON)
        page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    for page in pages:
        expect(jackpot(page)[0]).to_contain_text("39.77")
        execute(page, "")
    panel, slider = jackpot(pages[1])
    track = slider.bounding_box()
    slider.tap(position={"x": track["width"] * 0.1, "y": track["height"] / 2})
    expect(panel).not_to_contain_text("+39.77")
    assert panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth + 1")
    expect(jackpot(pages[0])[0]).to_contain_text("+39.77")


def test_neither_can_read_the_others_files(hub, pages):
    for page, own, other in zip(pages, hub.students, reversed(hub.students)):
        for name, status, error in [(own, 200, None), (other, 403, "PermissionError")]:
            url = f"{hub.address}/user/{name}/api/contents/{FIRST_LESSON}"
            asked = "async url => (await fetch(url, {headers: {Authorization: 'token ' + "
            asked += "jupyterapp.serviceManager.serverSettings.token}})).status"
            assert page.evaluate(asked, url) == status
            path = home(name) / "lessons" / FIRST_LESSON
            assert execute(page, f"open({str(path)!r}).close()") == error


def test_a_kernel_has_one_core_and_no_port(pages):
    for claim in [
        "len(os.sched_getaffinity(0)) == montecarlo.cores() == 1",
        "ipykernel.get_connection_info(unpack=True)['transport'] == 'ipc'",
    ]:
        code = f"import os, ipykernel; from quasar_lib import montecarlo; assert {claim}"
        assert execute(pages[0], code) is None


def test_the_next_day_has_still_pictures_and_the_day_after_an_update(hub, pages, edition):
    page, name = pages[0], hub.students[0]
    stop_server(page, hub)
    page.locator("#start").click()
    wait(page)
    open_lesson(page, hub, name, FIRST_LESSON)
    expect(page.locator(".jp-OutputArea", has_text="still picture").first).to_be_attached()
    expect(page.locator(".q-panel input")).to_have_count(0)
    expect(page.get_by_text("model not found").locator("visible=true")).to_have_count(0)

    stop_server(page, hub)
    lesson = nbformat.read(edition / FIRST_LESSON, 4)
    lesson.cells[0].source += "\n\nA correction."
    nbformat.write(lesson, edition / FIRST_LESSON)
    (edition / "ours.py").write_text("fee = 2")
    page.locator("#start").click()
    expect(page.get_by_text(f"since you got them: {FIRST_LESSON}, ours.py")).to_be_visible()
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".jp-FileEditor")).to_contain_text(f"Updated {FIRST_LESSON}")
    path = home(name) / "lessons" / FIRST_LESSON
    cells = nbformat.read(path, 4).cells
    assert "A correction." in cells[0].source and any(ANSWER in cell.source for cell in cells)
    assert path.with_name("ours.py").read_text() == "fee = 2"
    assert path.owner() == (path.parent / "earlier-versions" / FIRST_LESSON).owner() == name

"""One short visit in Firefox, and one in WebKit, the engine of Safari.

From Debian, they need firefox-esr, webkit2gtk-driver, xvfb and xauth.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from benchmarks import visiting
from benchmarks.browser import PATIENCE

# Playwright cannot drive Debian's WebKit, so the visit is a script that runs in the page.
VISIT = Path(__file__).with_name("visit.js").read_text(encoding="utf-8")
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
}


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        give_up = pytest.fail if os.environ.get("QUASAR_REQUIRE_BROWSER") else pytest.skip
        give_up(f"no {names[0]} on PATH")
    return found


@contextmanager
def firefox():
    """Yields a function that opens an address, and returns what the visit found there."""
    path = program("firefox-esr", "firefox")
    with sync_playwright() as playwright:
        browser = playwright.firefox.launch(
            channel="moz-firefox", executable_path=path, firefox_user_prefs=QUIET_FIREFOX
        )
        page = browser.new_page()
        page.on("dialog", lambda dialog: dialog.accept())

        def visit(address):
            page.goto(address, timeout=PATIENCE)
            return page.evaluate(f"async () => {{ {VISIT} }}")

        yield visit
        browser.close()


@contextmanager
def webkit():
    """The same, by the WebDriver protocol, on a screen that nobody sees."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    driver = subprocess.Popen(
        [
            program("xvfb-run"),
            "-a",
            program("WebKitWebDriver"),
            "--host=127.0.0.1",
            f"--port={port}",
        ],
        env=os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"},
        start_new_session=True,
    )

    def ask(path, **body):
        connection = HTTPConnection("127.0.0.1", port)
        connection.request("POST", path, json.dumps(body))
        response = connection.getresponse()
        value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def visit(address):
        ask(f"/session/{session}/url", url=address)
        script = f"return (async () => {{ {VISIT} }})()"
        return ask(f"/session/{session}/execute/sync", script=script, args=[])

    try:
        while not is_listening(port):
            assert driver.poll() is None
            time.sleep(0.1)
        wishes = {"unhandledPromptBehavior": "accept", "timeouts": {"script": 5 * PATIENCE}}
        session = ask("/session", capabilities={"alwaysMatch": wishes})["sessionId"]
        yield visit
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        driver.wait()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.parametrize("browser", [firefox, webkit])
def test_an_answer_passes_a_panel_moves_and_both_are_there_next_time(browser):
    with visiting.hosting() as server, browser() as visit:
        address = f"{server.address}run/notebooks/index.html?path=02_quasar_casino.ipynb"
        first, second = visit(address), visit(address)
    assert first == {"answered": False, "prize": "400", "errors": [], "passed": True}
    assert second == {"answered": True, "prize": "401", "errors": [], "passed": True}

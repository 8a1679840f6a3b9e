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

from benchmarks import visiting
from benchmarks.browser import PATIENCE, listening

# Playwright drives only its own builds of these two, so the visit is a script in the page.
VISIT = Path(__file__).with_name("visit.js").read_text(encoding="utf-8")
SCRIPT = {"script": f"return (async () => {{ {VISIT} }})()", "args": []}
SESSION = {"unhandledPromptBehavior": "accept", "timeouts": {"script": 5 * PATIENCE}}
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


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running(command, port, home):
    """Start a program, and wait until it listens."""
    env = os.environ | {"HOME": str(home), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    process = subprocess.Popen(command, env=env, start_new_session=True)
    try:
        deadline = time.monotonic() + PATIENCE / 1000
        while not listening(port):
            assert process.poll() is None and time.monotonic() < deadline
            time.sleep(0.1)
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def two_visits_in_firefox(address, home):
    """By Marionette, whose messages are a length, a colon, and that much JSON."""
    port = free_port()
    with (home / "user.js").open("w") as settings:
        for name, value in (QUIET_FIREFOX | {"marionette.port": port}).items():
            print(f'user_pref("{name}", {json.dumps(value)});', file=settings)

    def hear():
        length = b""
        while (byte := line.read(1)).isdigit():
            length += byte
        return json.loads(line.read(int(length)))

    def ask(command, body):
        message = json.dumps([0, 0, f"WebDriver:{command}", body])
        connection.sendall(f"{len(message)}:{message}".encode())
        _, _, error, result = hear()
        assert not error, error
        return result.get("value")

    firefox = [program("firefox-esr", "firefox"), "--headless", "--marionette", "--profile", home]
    with running(firefox, port, home), socket.create_connection(("127.0.0.1", port)) as connection:
        line = connection.makefile("rb")
        hear()  # its greeting
        ask("NewSession", SESSION)
        for _ in range(2):
            ask("Navigate", {"url": address})
            yield ask("ExecuteScript", SCRIPT)


def two_visits_in_webkit(address, home):
    """By WebDriver, on a screen that nobody sees."""
    port = free_port()

    def ask(path, body):
        connection = HTTPConnection("127.0.0.1", port)
        connection.request("POST", path, json.dumps(body))
        response = connection.getresponse()
        value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    driver = [program("WebKitWebDriver"), "--host=127.0.0.1", f"--port={port}"]
    with running([program("xvfb-run"), "--auto-servernum", *driver], port, home):
        session = ask("/session", {"capabilities": {"alwaysMatch": SESSION}})["sessionId"]
        for _ in range(2):
            ask(f"/session/{session}/url", {"url": address})
            yield ask(f"/session/{session}/execute/sync", SCRIPT)


@pytest.mark.parametrize("two_visits", [two_visits_in_firefox, two_visits_in_webkit])
def test_an_answer_passes_a_panel_moves_and_both_are_there_next_time(two_visits, tmp_path):
    with visiting.hosting() as server:
        address = f"{server.address}run/notebooks/index.html?path=02_quasar_casino.ipynb"
        first, second = two_visits(address, tmp_path)
    assert first == {"answered": False, "prize": "400", "errors": [], "passed": True}
    assert second == {"answered": True, "prize": "401", "errors": [], "passed": True}

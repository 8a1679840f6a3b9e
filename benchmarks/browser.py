"""Real JupyterLab in headless Chromium, for the browser tests and the panel benchmark."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
from playwright.sync_api import expect, sync_playwright

PATIENCE = 120_000  # milliseconds, for a slow machine that is also compiling
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
LAB = [
    "--no-browser",
    "--allow-root",
    "--ServerApp.ip=127.0.0.1",
    "--ServerApp.port_retries=0",
    "--LabApp.expose_app_in_browser=True",
    "--JupyterNotebookApp.expose_app_in_browser=True",
    "--LabApp.news_url=",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
AXE = "axe-core@4"  # Deque's checker of accessibility
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "extensionmanager-extension/plugin": {"enabled": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}
expect.set_options(timeout=PATIENCE)


def find_chromium():
    names = [os.environ.get("QUASAR_BROWSER", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def serving(folder, present=False, program=None):
    """Run `quasar-lessons` on a folder, or a plain "jupyterlab" or "notebook" if that is named.

    Yields the address and the token.
    """
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token = secrets.token_hex(16)
    with tempfile.TemporaryDirectory() as home:
        for name, settings in SETTINGS.items():
            path = Path(home, "settings", "@jupyterlab", f"{name}.jupyterlab-settings")
            path.parent.mkdir(parents=True)
            path.write_text(json.dumps(settings))
        env = os.environ | {
            "JUPYTER_TOKEN": token,
            "JUPYTER_CONFIG_DIR": home,
            "JUPYTER_RUNTIME_DIR": home,
            "JUPYTERLAB_SETTINGS_DIR": str(Path(home, "settings")),
            "JUPYTERLAB_WORKSPACES_DIR": str(Path(home, "workspaces")),
        }
        launch = [
            sys.executable,
            "-c",
            "from quasar_lessons.launch import main; main()",
            str(folder),
        ]
        if program:
            launch = [sys.executable, "-m", program, str(folder)]
        options = ["--present", "--no-browser"] if present else LAB
        log = Path(home, "log")
        with log.open("w") as output:
            server = subprocess.Popen(
                [*launch, *options, f"--port={port}"], env=env, stdout=output, stderr=output
            )
        try:
            deadline = time.monotonic() + PATIENCE / 1000
            while not listening(port):
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}", token
        finally:
            server.terminate()
            server.wait(60)


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def browsing(width=1280, height=720, has_touch=False):
    """A page that can reach this machine alone. `page.outside` lists what else it asked for."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        size = {"width": width, "height": height}
        context = browser.new_context(viewport=size, has_touch=has_touch)
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.outside = []

        def block(route):
            page.outside.append(route.request.url)
            route.abort()

        context.route(lambda url: urlsplit(url).hostname not in ("127.0.0.1", None), block)
        try:
            yield page
        finally:
            browser.close()


def write_notebook(path, sources):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)


def command(page, name, **arguments):
    page.evaluate(
        "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
        [name, arguments],
    )


def open_notebook(page, server, name, run=True, route="lab/tree"):
    """For Notebook 7, the route is "notebooks"."""
    address, token = server
    page.goto(f"{address}/{route}/{name}?token={token}&reset")
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
    )
    if run:
        run_all(page)


def run_all(page):
    command(page, "notebook:run-all-cells")
    page.wait_for_function(
        "![...document.querySelectorAll('.jp-InputPrompt')].some(p => p.textContent == '[*]:')"
    )


def select_cell(page, number):
    page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {number}")


def run_cell(page, number, source=None):
    """With a source, type that into the cell first."""
    select_cell(page, number)
    if source is not None:
        cell = "jupyterapp.shell.currentWidget.content.activeCell"
        page.evaluate(f"source => {cell}.model.sharedModel.setSource(source)", source)
    command(page, "notebook:run-cell")


def restart(page):
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")


def shut_down(page):
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")


def settle(panel):
    """Wait until a panel has its answer, and has finished refining it."""
    panel.page.wait_for_function(
        "panel => !panel.matches('[data-waiting], [data-working]')", arg=panel.element_handle()
    )


def enter(panel, label, text):
    """Type into one of a panel's boxes."""
    box = panel.get_by_role("textbox", name=label, exact=True)
    box.fill(str(text))
    box.press("Enter")
    settle(panel)


@cache
def axe_source():
    """axe-core's script. npm fetches it, and keeps it in its own cache for the next time."""
    npm = shutil.which("npm")
    if not npm:
        raise FileNotFoundError(f"npm, which comes with Node.js, is needed to fetch {AXE}")
    with tempfile.TemporaryDirectory() as folder:
        fetch = [npm, "pack", "--ignore-scripts", "--prefer-offline", "--silent", AXE]
        subprocess.run(fetch, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as package:
            return package.extractfile("package/axe.min.js").read().decode()


def accessibility_faults(page, selector="html"):
    """axe-core's serious and critical findings in that part of the page, a line for each."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {axe_source()} }}")
    options = {"resultTypes": ["violations"], "preload": False}  # so that it fetches nothing
    results = page.evaluate("([part, options]) => axe.run(part, options)", [selector, options])
    faults = []
    for rule in results["violations"]:
        for node in rule["nodes"]:
            if node["impact"] in ("serious", "critical"):
                faults.append(f"{rule['id']}: {node['html'][:150]} {node['failureSummary']}")
    return faults

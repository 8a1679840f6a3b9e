"""A visitor to the built site, in headless Chromium: for the site's tests and its benchmark."""

import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from .browser import PATIENCE, QUIET, find_chromium

SITE = Path(__file__).parent.parent / "site"
SUB_PATH = "/a-teacher/my%20course"  # few teachers have the root of a host to themselves
# Unlike Playwright's own way of blocking requests, this leaves the browser's cache on.
NO_OUTSIDE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


class Files(SimpleHTTPRequestHandler):
    """A static host. As many do, it lets browsers keep what they fetch."""

    def translate_path(self, path):
        if not path.startswith(SUB_PATH):
            return ""
        self.directory = str(self.server.site)
        file = super().translate_path(path.removeprefix(SUB_PATH))
        self.server.sent.append(Path(file))
        return file

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=3600")
        super().end_headers()

    def log_message(self, *arguments):
        pass


@contextmanager
def hosting(site=SITE):
    """Yields a server. It has the site's `address`, and lists the files that it has `sent`."""
    if not (site / "index.html").exists():
        raise FileNotFoundError("There is no site yet. Build it with: python run.py book")
    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        server.site = site
        server.sent = []
        server.address = f"http://127.0.0.1:{server.server_port}{SUB_PATH}/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def visiting(device=LAPTOP, stored=None):
    """A page in a new browser. `page.outside` lists what it asked of any other host.

    `stored` is what the browser's storage holds already, in Playwright's form.
    """
    with sync_playwright() as playwright:
        options = [*QUIET, NO_OUTSIDE]
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=options)
        context = browser.new_context(**device, storage_state=stored)
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.outside = []

        def note(request):
            if urlsplit(request.url).hostname not in ("127.0.0.1", None):
                page.outside.append(request.url)

        context.on("request", note)
        context.on("dialog", lambda dialog: dialog.accept())  # "Leave this page?"
        try:
            yield page
        finally:
            browser.close()


def open_lesson(page, server, name):
    page.goto(f"{server.address}run/notebooks/index.html?path={name}")
    wait_for_python(page)


def wait_for_python(page):
    expect(page.locator(".q-bar")).to_contain_text("Python is ready.")


def notebook_in(page):
    """The open notebook, as it would be saved."""
    return page.evaluate("jupyterapp.shell.currentWidget.context.model.toJSON()")


def run_all(page):
    """Run every cell as the bar's button does, and wait for the last."""
    page.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }")


def cell_with(page, words):
    """The first code cell whose text has these words, scrolled into view."""
    for number, cell in enumerate(notebook_in(page)["cells"]):
        if cell["cell_type"] == "code" and words in cell["source"]:
            page.evaluate("n => jupyterapp.shell.currentWidget.content.scrollToItem(n)", number)
            return page.locator(".jp-Notebook .jp-Cell").nth(number)
    raise LookupError(f"No code cell has the words {words!r}.")

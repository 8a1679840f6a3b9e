"""Voilà, set up to project the classroom demo, or any other notebook."""

import threading
import webbrowser
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from nbformat import NotebookNode, v4
from tornado.web import RequestHandler
from traitlets.config import Config
from voila.app import Voila

from quasar_lib.panels.machinery.screen import source

# Voila's page links an icon font on the internet. The demo needs none, and on a dead network the
# browser would wait for it, so tell the browser not to ask.
POLICY = "frame-ancestors 'self'; style-src 'self' 'unsafe-inline'"
NO_TRACEBACK = 'get_ipython().InteractiveTB.set_mode("Minimal")'  # a slip shows its message alone


def set_the_stage(request: RequestHandler, notebook: NotebookNode, cwd: str) -> None:
    """Voilà calls this for each page, before it runs the notebook. The file is not changed."""
    request.set_header("Content-Security-Policy", POLICY)
    _ = request.xsrf_token  # this sets a cookie, which a closing page needs to end its kernel

    style = Path(__file__).with_name("lecture.css").read_text(encoding="utf-8")
    script = Path(__file__).with_name("lecture.js").read_text(encoding="utf-8")
    page = f'<style>{style}</style>\n<script type="module">{source("slides.js")}{script}</script>'
    notebook.cells[:0] = [v4.new_markdown_cell(page), v4.new_code_cell(NO_TRACEBACK)]


class Presenter(Voila):
    """A teacher's own settings replace these. With another prelaunch_hook, there are no slides."""

    aliases = Voila.aliases | {"ip": "Voila.ip"}

    def __init__(self, **options: Any) -> None:
        defaults = Config(
            Voila=Config(auto_token=True),
            VoilaConfiguration=Config(show_tracebacks=True, prelaunch_hook=set_the_stage),
            # For a browser that crashed: stop a kernel that has had no page for two minutes.
            MappingKernelManager=Config(cull_idle_timeout=120, cull_interval=20),
        )
        super().__init__(config=defaults, **options)

    def launch_browser(self) -> None:
        # Voila's own leaves the token out, which would greet the class with a login page.
        address = f"{self.connection_url}?{urlencode({'token': self.identity_provider.token})}"
        try:
            browser = webbrowser.get(self.browser or None)
        except webbrowser.Error:
            self.log.warning("No web browser was found. Open the address above yourself.")
        else:
            threading.Thread(target=browser.open, args=[address], daemon=True).start()

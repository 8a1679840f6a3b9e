"""Voilà, set up to project the classroom demo, or any other notebook."""

import threading
import webbrowser
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import nbformat
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from quasar_lib.panels.machinery.screen import source

# Voila's page links an icon font on the internet. The demo needs none, and on a dead network the
# browser would wait for it, so tell the browser not to ask.
POLICY = "frame-ancestors 'self'; style-src 'self' 'unsafe-inline'"


def shorten_errors(_request: object, notebook: nbformat.NotebookNode, cwd: str) -> None:
    """Have a slip in a cell show its message alone. The notebook's file is not changed."""
    no_traceback = 'get_ipython().InteractiveTB.set_mode("Minimal")'
    notebook.cells.insert(0, nbformat.v4.new_code_cell(no_traceback))


class LecturePage(TornadoVoilaHandler):
    async def prepare(self) -> None:
        await super().prepare()
        # Reading this sets a cookie. A page that closes needs it to shut its kernel down.
        _ = self.xsrf_token
        self.set_header("Content-Security-Policy", POLICY)

    async def get_generator(self, path: str | None = None) -> AsyncIterator[str]:
        """Voilà's page, piece by piece, and then the lecture's style and scripts."""
        async for piece in super().get_generator(path):
            yield piece
        if not path:  # any other path is a file beside the notebook, such as an image
            style = Path(__file__).with_name("lecture.css").read_text(encoding="utf-8")
            script = Path(__file__).with_name("lecture.js").read_text(encoding="utf-8")
            yield f"<style>{style}</style>"
            yield f'<script type="module">{source("slides.js")}{script}</script>'


class Presenter(Voila):
    """The teacher's own settings come before any of these."""

    aliases = Voila.aliases | {"ip": "Voila.ip"}

    def __init__(self, **options: Any) -> None:
        defaults = Config(
            Voila=Config(auto_token=True),
            VoilaConfiguration=Config(show_tracebacks=True, prelaunch_hook=shorten_errors),
            # For a browser that crashed: stop a kernel that has had no page for two minutes.
            MappingKernelManager=Config(cull_idle_timeout=120, cull_interval=20),
        )
        super().__init__(config=defaults, **options)

    def init_handlers(self) -> list[Any]:
        handlers = []
        for url, handler, *rest in super().init_handlers():
            if handler is TornadoVoilaHandler:
                handler = LecturePage
            handlers.append((url, handler, *rest))
        return handlers

    def launch_browser(self) -> None:
        # Voila's own leaves the token out, which would greet the class with a login page.
        address = f"{self.connection_url}?{urlencode({'token': self.identity_provider.token})}"
        try:
            browser = webbrowser.get(self.browser or None)
        except webbrowser.Error:
            self.log.warning("No web browser was found. Open the address above yourself.")
        else:
            threading.Thread(target=browser.open, args=[address], daemon=True).start()

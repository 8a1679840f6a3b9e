"""Long work for a panel, on a thread, so that its controls stay alive."""

import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing
from typing import Any, TypeVar

from .panel import Panel

T = TypeVar("T")
FRAME = 0.2  # seconds between redraws


class Background:
    """One job at a time. Starting another, or closing the panel, stops the last."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._stopped = threading.Event()
        self._stopped.set()
        self._thread: threading.Thread | None = None

    @property
    def running(self) -> bool:
        return not self._stopped.is_set()

    def start(
        self, results: Generator[T, None, None], keep: Callable[[T], Any], delay: float = 0
    ) -> None:
        """Pass each result to `keep`. A delay lets a moving slider settle first."""
        self.stop()
        self._stopped = threading.Event()
        job = (results, keep, delay, self._stopped)
        self._thread = threading.Thread(
            target=self._work, args=job, name="quasar-panel", daemon=True
        )
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _work(
        self,
        results: Generator[T, None, None],
        keep: Callable[[T], Any],
        delay: float,
        stopped: threading.Event,
    ) -> None:
        panel, drawn, failure = self._panel, time.monotonic(), None
        if stopped.wait(delay):
            return
        try:
            with closing(results):
                for result in results:
                    with panel.lock:
                        if stopped.is_set() or panel.closed:
                            break
                        keep(result)
                        if time.monotonic() > drawn + FRAME:
                            panel.update()
                            drawn = time.monotonic()
        except Exception as error:
            failure = error

        def finish() -> None:
            stopped.set()
            if failure:
                raise failure  # inside `update`, which shows it

        with panel.lock:
            if not stopped.is_set():
                panel.update(finish)
            stopped.set()

"""Stopping a function that takes too long or fills the memory.

The function runs in the kernel's own thread, so Interrupt works as ever, and nothing can be left
running. Like Interrupt, this cannot break into one endless step, such as `sum(itertools.count())`.
"""

import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from types import CodeType
from typing import Any

IN_BROWSER = sys.platform == "emscripten"
BETWEEN_LOOKS = 0.02  # seconds
MOST_MEMORY = 300_000_000  # bytes
WAITING = 0.25  # what a second counts for, when it is spent without the processor
NOT_COUNTED = ("importlib.", "numba.core.")  # the modules that import and compile


class Stopped(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""

    advice: str


class OutOfTime(Stopped):
    advice = (
        "Your function did not finish, so it was stopped. It probably has a loop that never ends: "
        "check that something in the loop changes what its condition tests. Or it may be doing "
        "far more work than it needs to."
    )


class OutOfMemory(Stopped):
    advice = (
        "Your function was filling the memory, so it was stopped. It probably has a loop that "
        "never ends, and adds to a list each time round."
    )


def run(steps: Iterator[None], seconds: float) -> None:
    """Take every step. One that has to be stopped raises OutOfTime or OutOfMemory."""
    if IN_BROWSER:
        _run_with_no_threads(steps, seconds)
        return
    watchdog = Watchdog(seconds)
    try:
        watchdog.start()
        for _ in steps:
            watchdog.spent = 0.0  # each step has the full time
    finally:
        watchdog.done = True
        watchdog.wake.set()
        watchdog.join()


class Watchdog(threading.Thread):
    """A second thread. It watches the one that made it, and raises an exception there."""

    def __init__(self, seconds: float) -> None:
        import psutil  # not at the top, since a browser has none

        super().__init__(daemon=True)
        self.process = psutil.Process()
        self.seconds = seconds
        self.watched = threading.get_ident()
        self.spent = 0.0
        self.done = False
        self.wake = threading.Event()

    def run(self) -> None:
        """The second thread's own work, which `start` sets going."""
        reason = self._watch()
        # Python has no function that raises an exception in another thread, but the C program
        # that runs Python has one, and ctypes lets us call it. We do so again and again, since a
        # bare `except:` in the student's loop may catch the first.
        while reason and not self.done:
            thread = ctypes.c_ulong(self.watched)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(reason))
            self.wake.wait(BETWEEN_LOOKS)

    def _watch(self) -> type[Stopped] | None:
        """Wait until the work is done, or has used too much of something."""
        memory_before = self.process.memory_info().rss
        while not self.done:
            processor_before = time.process_time()
            self.wake.wait(BETWEEN_LOOKS)
            if self._is_importing_or_compiling():
                memory_before = self.process.memory_info().rss
                continue
            # Processor time, so that a busy machine costs little. Work that sleeps still ends.
            self.spent += max(time.process_time() - processor_before, WAITING * BETWEEN_LOOKS)
            if self.process.memory_info().rss - memory_before > MOST_MEMORY:
                return OutOfMemory
            if self.spent > self.seconds:
                return OutOfTime
        return None

    def _is_importing_or_compiling(self) -> bool:
        innermost = sys._current_frames()[self.watched]
        for frame, _ in traceback.walk_stack(innermost):
            if frame.f_globals is globals():  # this file's own frame, where the work began
                break
            if str(frame.f_globals.get("__name__")).startswith(NOT_COUNTED):
                return True
        return False


def _run_with_no_threads(steps: Iterator[None], seconds: float) -> None:
    """Have Python call us at each turn of a loop and each call, and look at the clock then."""
    monitoring: Any = sys.monitoring  # type: ignore[attr-defined, unused-ignore]  # new in 3.12
    tool = monitoring.OPTIMIZER_ID  # one of six slots for tools. No debugger uses this one
    deadline = time.monotonic() + seconds

    def look(code: CodeType, *_: object) -> object:
        if code.co_filename.startswith("/lib/"):  # Python's own code, and installed packages
            return monitoring.DISABLE
        if time.monotonic() > deadline:
            raise OutOfTime
        return None

    monitoring.use_tool_id(tool, "quasar_lib")
    try:
        monitoring.register_callback(tool, monitoring.events.JUMP, look)
        monitoring.register_callback(tool, monitoring.events.PY_START, look)
        monitoring.set_events(tool, monitoring.events.JUMP | monitoring.events.PY_START)
        for _ in steps:
            deadline = time.monotonic() + seconds
    finally:
        monitoring.set_events(tool, monitoring.events.NO_EVENTS)
        monitoring.free_tool_id(tool)

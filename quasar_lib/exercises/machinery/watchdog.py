"""Stopping a function that takes too long or fills the memory.

The function runs in the kernel's own thread, so Interrupt works as ever, and nothing can be left
running. Like Interrupt, this cannot break into one endless step, such as `sum(itertools.count())`.
"""

import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from types import CodeType
from typing import Any

IN_BROWSER = sys.platform == "emscripten"
BETWEEN_LOOKS = 0.02  # seconds
MOST_MEMORY = 300_000_000  # bytes
WAITING = 0.25  # what a second counts for, when it is spent without the processor
NOT_COUNTED = ("importlib.", "numba.core.")  # the modules that import and compile
_second_thread = ThreadPoolExecutor(1)  # a new one for each call would make a check slow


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


def run(work: Callable[[], Any], seconds: float) -> Any:
    """What the work returns. If it has to be stopped, this raises OutOfTime or OutOfMemory."""
    if IN_BROWSER:
        return _run_with_no_threads(work, seconds)
    busy = threading.Lock()  # held for as long as the work goes on
    try:
        with busy:
            watch = _second_thread.submit(_watch, threading.get_ident(), busy, seconds)
            return work()
    finally:
        if not watch.cancel():  # a quick call is over before its watch begins
            watch.result()  # so that no exception of the watch's can come later


def _watch(thread: int, busy: threading.Lock, seconds: float) -> None:
    """The second thread runs this, until the first has let go of the lock.

    It raises its exception again and again, since a bare `except:` in a loop may catch the first.
    """
    import psutil  # not at the top, since a browser has none

    process = psutil.Process()
    memory_before = process.memory_info().rss
    spent = 0.0
    while True:
        processor_before = time.process_time()
        if busy.acquire(timeout=BETWEEN_LOOKS):
            return
        if _is_importing_or_compiling(thread):
            memory_before = process.memory_info().rss
            continue
        # Processor time, so that a busy machine costs little. Work that sleeps still ends.
        spent += max(time.process_time() - processor_before, WAITING * BETWEEN_LOOKS)
        if process.memory_info().rss - memory_before > MOST_MEMORY:
            _raise_in(thread, OutOfMemory)
        elif spent > seconds:
            _raise_in(thread, OutOfTime)


def _raise_in(thread: int, reason: type[Stopped]) -> None:
    """Python has no function for this. The C program that runs Python has, and ctypes calls it."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(reason))


def _is_importing_or_compiling(thread: int) -> bool:
    for frame, _ in traceback.walk_stack(sys._current_frames()[thread]):
        if frame.f_globals is globals():  # this file's own frame, where the work began
            break
        if str(frame.f_globals.get("__name__")).startswith(NOT_COUNTED):
            return True
    return False


def _run_with_no_threads(work: Callable[[], Any], seconds: float) -> Any:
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
        return work()
    finally:
        monitoring.set_events(tool, monitoring.events.NO_EVENTS)
        monitoring.free_tool_id(tool)

"""A panel is a dataclass whose fields are its settings, with a `view` that draws them.

Working a control changes the settings, and the whole view is drawn again from them. If that
raises a ValueError, the settings go back, and the message appears beside the control.

Every panel also gets, from here, Undo, long work in slices, saving, and a place on the page.
"""

import math
import os
import re
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass, fields
from functools import partial
from typing import Any, ClassVar, Self

from ..._support import arguments, files
from ...plots.machinery import export, stills
from ...plots.machinery.html import Html, join, line, tag
from . import cells, code
from .controls import Act, Control, button
from .history import History
from .kept import KeptWork
from .screen import Screen
from .view import View, group

SLICE = 0.03  # seconds of long work between two frames


@dataclass(eq=False)
class Panel:
    WORK: ClassVar[tuple[str, ...]] = ()  # settings that take effort: kept on disk, with Undo

    def __post_init__(self) -> None:
        self.message = ""
        self.working = False
        self.working_on: object = None
        self._steps: Generator[object, None, None] | None = None  # of the long work
        self._question = ""
        self._touched = ""  # the label of the control that was worked last
        self._sliding = False  # whether that control is a slider which is still moving
        self._showing_numbers = False
        self._screen: Screen | None = None
        self._answering = ""  # the id of the page's event, while it is being answered
        self._cell = cells.cell_id()

        kept = None
        if self.WORK and cells.running_line():  # outside a notebook's cell, nothing is kept
            kept = KeptWork(code.call(type(self), self.settings))
        self.set_up()
        self.start = self.settings
        self._history = History(type(self), self.start, kept)
        self.shown = self.view()
        if kept:
            self._restore(kept)
        self.finish()

    def set_up(self) -> None:
        """Check the settings, fill in any that follow others, and make whatever else is needed."""

    def view(self) -> View:
        raise NotImplementedError

    # The settings

    @property
    def settings(self) -> dict[str, Any]:
        return {setting.name: getattr(self, setting.name) for setting in fields(self)}

    @property
    def code(self) -> str:
        """The line of Python that opens a panel with these settings."""
        return code.call(type(self), self.settings)

    def change(self, **settings: Any) -> None:
        vars(self).update(settings)

    def sets(self, name: str) -> Act:
        """What a control does, if all that it does is change one setting."""
        return lambda value: self.change(**{name: value})

    def reset(self) -> None:
        self.change(**self.start)

    # Kept work

    def undo_button(self) -> Control:
        can_undo = len(self._history.steps) > 1 or self._history.is_new(self.settings)
        return button("Undo", self._undo, can_undo, once=False)

    def _undo(self) -> None:
        self._keep()  # so that the step which is dropped is this panel's, and no other kernel's
        self.change(**self._history.undo())

    def _keep(self) -> None:
        try:
            self._history.keep(self.settings)
        except OSError as error:
            self.message = f"This work will not outlive the kernel. {explained(error)}"
            self._send()

    def _restore(self, kept: KeptWork) -> None:
        try:
            steps, self.message = kept.find()
            self._history.take_up(steps)
            self.change(**self._history.newest())
            self.shown = self.view()
        except OSError as error:
            self.message = f"Your kept work could not be opened. {explained(error)}"
            self._history.kept = None  # so that it is not overwritten
        except code.UNREADABLE:
            self.message = f"Your kept work could not be read. It is in {kept.set_aside()}."
            self._history = History(type(self), self.start, kept)
            self.reset()
            self.shown = self.view()

    # Long work. The page asks for each slice. So the controls answer in between, and nothing is
    # computed for a panel that has been cleared, deleted or closed.

    def work(self, steps: Generator[object, None, None]) -> None:
        """Take the first step now, and the rest between frames. This ends any earlier work."""
        self.stop()
        self._steps = steps
        self._advance(0)

    def work_on(self, what: object, steps: Generator[object, None, None]) -> None:
        """The same, for use in `view`: it starts only when `what` has changed."""
        if not code.same(what, self.working_on):
            self.working_on = what
            self.work(steps)

    def _advance(self, seconds: float = SLICE) -> None:
        """Take one step, and then more until the time is up or the work is done."""
        until = time.monotonic() + seconds
        self.working = False  # and so it stays, if the steps run out or one of them fails
        for _ in self._steps or ():
            if time.monotonic() >= until:
                self.working = True
                return

    def stop(self) -> None:
        self.working = False
        if self._steps:
            self._steps.close()

    def finish(self) -> None:
        """Do all the work that is left, now."""
        if self.working:
            self._advance(math.inf)
            self._redraw()
            self._tell_result()

    # Being used

    def touch(self, label: str, value: Any = None, sliding: bool = False) -> None:
        """Work the control with this label, as a person would. "cell" clicks in the picture.

        `sliding` is for a slider that is still moving. The whole slide is one step for Undo.
        """
        act = self._act(label)
        if act is None:
            raise ValueError(f"This panel has no control called {label!r}.")
        if self._sliding and not (sliding and label == self._touched):
            self._settle()
        self.message = ""
        self._touched = label
        self._sliding = sliding
        self._attempt(partial(act, value))
        if not sliding:
            self._settle()

    def _act(self, label: str) -> Act | None:
        acts = {control.label: control.act for control in self._tools() + self.shown.all_controls()}
        return acts.get(label, self.shown.on_cell if label == "cell" else None)

    def _attempt(self, action: Callable[[], object]) -> None:
        """Act and redraw. If either fails, put the settings back and say why."""
        before = self.settings
        try:
            action()
            self._redraw()
            return
        except KeyboardInterrupt:
            self._interrupt()
        except Exception as error:  # it would never reach the browser by itself
            self.message = explained(error)
        self.change(**before)
        self._redraw()

    def _interrupt(self) -> None:
        self.stop()
        self.message = "Interrupted."

    def _settle(self) -> None:
        """A move is over, or a slider has come to rest."""
        self._sliding = False
        if self.WORK:
            self._keep()
        self._tell_result()

    def _hear(self, _screen: Screen, event: dict[str, Any], buffers: list[bytes]) -> None:
        """Answer an event from screen.js, with a frame. Only "rest" needs none."""
        self._answering = event["id"]
        kind = event["kind"]
        if kind in ("touch", "slide") and self._act(event["label"]):  # the control may have gone
            value = event.get("value")
            if buffers:  # an upload: the file's name, and its content
                value = (value, b"".join(buffers))
            self.touch(event["label"], value, sliding=kind == "slide")
        elif kind == "rest":
            if self._sliding:
                self._settle()
            else:
                self.widget.still = self.still()
        elif kind == "work" and self.working:
            self._attempt(self._advance)
            if not self.working:
                self._tell_result()
        elif kind == "interrupt" and cells.is_this_kernel(event["value"]):
            self._attempt(self._interrupt)
            self._tell_result()
        else:  # the page only wants a fresh look
            self._attempt(lambda: None)
        self._answering = ""

    # The picture as data

    def data(self) -> list[dict[str, Any]]:
        """The numbers behind the picture, as rows that pandas.DataFrame takes."""
        return export.rows(self.shown.pictures)

    def save(self, path: str | os.PathLike[str], replace: bool = False) -> None:
        """Write the picture as it stands to a .pdf, .png or .svg, or its numbers to a .csv."""
        file = files.named(path)
        content = self._exported(file.suffix)
        if file.exists() and not replace:
            raise FileExistsError(f"{file} already exists. Use another name, or replace=True.")
        files.write_whole(file, content)

    def _exported(self, suffix: str) -> bytes:
        if not self.shown.pictures:
            raise ValueError("This panel shows no graph, chart or table, so it has none to save.")
        footnote = "\n".join([*self.shown.figures_in_words(), self._caption()])
        return export.export(self.shown.pictures, suffix, self._question, footnote)

    def _caption(self) -> str:
        """All that is needed to make the picture again."""
        return f"{self.shown.settings()} Made by {self.code}".strip()

    def _tools(self) -> list[Control]:
        """The buttons that every picture has."""
        if not self.shown.pictures:
            return []
        tools = [button("The numbers", self._toggle_numbers, pressed=self._showing_numbers)]
        for suffix in export.SUFFIXES:
            label = "Download " + suffix.removeprefix(".").upper()
            tools.append(button(label, partial(self._download, suffix)))
        return tools

    def _toggle_numbers(self) -> None:
        self._showing_numbers = not self._showing_numbers

    def _download(self, suffix: str) -> None:
        """Hand a file to the browser, which never overwrites one without asking."""
        name = type(self).__name__ + suffix
        message = {"kind": "download", "name": name, "answering": self._answering}
        self.widget.send(message, [self._exported(suffix)])

    # Being shown

    def for_class(self, question: str) -> Self:
        """Large type, a question on top, and only what fits on one screen."""
        self._question = arguments.instance("question", question, str, '"Who wins?"')
        self._send()
        return self

    def still(self) -> Html:
        """The results, without the controls."""
        question = line(self._question, look="q-title")
        return join(question, self.shown.results(), line(self._caption(), look="q-small"))

    @property
    def widget(self) -> Screen:
        """The panel as an ipywidgets Widget, which can go in a VBox or a Tab."""
        if self._screen is None:
            self._screen = Screen(still=self.still())
            self._screen.on_msg(self._hear)
            self._send()
            self._screen.start()
            if self._cell:
                cells.shell().events.register("pre_run_cell", self._close_on_rerun)
        return self._screen

    def _ipython_display_(self) -> None:
        stills.show(self.widget)

    def _redraw(self) -> None:
        self.shown = self.view()
        self._send()

    def _send(self) -> None:
        if self._screen:
            self._screen.frame = {
                "html": str(self._page()),
                "working": self.working,
                "answering": self._answering,
            }

    def _page(self) -> Html:
        question = ""
        if self._question:
            question = tag("div", self._question, look="q-question", role="heading", aria_level=2)
        numbers = []
        if self._showing_numbers:
            for picture in self.shown.pictures:
                numbers += [line(picture.title, look="q-title"), picture.table()]
        as_code = tag("pre", code.with_imports(self.code, type(self)))
        return tag(
            "div",
            question,
            self.shown.page(self.message, self._touched),
            line(group("", self._tools()), look="q-tools"),
            line(*numbers, look="q-numbers"),
            tag("details", tag("summary", "These settings as code"), as_code, look="q-code"),
            look="q-panel q-large" if self._question else "q-panel",
            role="group",
            aria_label=self._question or type(self).__name__,
            data_working=self.working or None,
        )

    def _tell_result(self) -> None:
        """To a screen reader, and to the still picture."""
        if not self._screen:
            return
        self._screen.send({"kind": "announce", "sentence": self.shown.sentence()})
        if not self._answering:  # the page asks for its still later, so that the frame comes first
            self._screen.still = self.still()

    def _close_on_rerun(self, _run: object) -> None:
        """Otherwise the kernel would hold on to every panel that a cell has ever made."""
        if cells.cell_id() == self._cell:
            cells.shell().events.unregister("pre_run_cell", self._close_on_rerun)
            self.close()

    def close(self) -> None:
        self.stop()
        if self._sliding:
            self._settle()
        if self._screen:
            self._screen.close()
            self._screen = None


def explained(error: Exception) -> str:
    """An error, in words for the person at the controls."""
    if isinstance(error, ValueError | OSError):
        return re.sub(r"^\[Errno \d+\] ", "", str(error))
    return f"The panel has a fault: {error!r}"

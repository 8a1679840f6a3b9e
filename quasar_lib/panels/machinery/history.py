"""The steps that Undo goes back through. In a notebook, they are kept on disk too."""

from dataclasses import dataclass
from typing import Any

from . import code
from .kept import KeptWork

MOST_STEPS = 50


@dataclass
class Step:
    line: str  # the settings as code
    settings: dict[str, Any] | None = None  # None until they are needed, if it came from a file


class History:
    def __init__(self, kind: Any, start: dict[str, Any], kept: KeptWork | None) -> None:
        """For a panel of this class, which was opened with the settings `start`."""
        self.kind = kind
        self.start = start
        self.kept = kept
        self.steps = [Step(code.call(kind, start), start)]
        self.on_disk = [self.steps[0].line]  # as last seen. The start alone needs no file

    def newest(self) -> dict[str, Any]:
        """The settings of the last step."""
        step = self.steps[-1]
        if step.settings is None:
            step.settings = code.settings_in(step.line, self.kind, self.start)
        return step.settings

    def is_new(self, settings: dict[str, Any]) -> bool:
        """Whether these settings hold other work than the last step does."""
        try:
            newest = self.newest()
        except ValueError:  # someone has spoiled the file
            return True
        return not all(code.same(settings[name], newest[name]) for name in self.kind.WORK)

    def add(self, settings: dict[str, Any]) -> None:
        """New work makes a new step. A change to any other setting joins the last step."""
        if not self.is_new(settings):
            self.steps.pop()
        self.steps = [*self.steps, Step(code.call(self.kind, settings), settings)][-MOST_STEPS:]

    def undo(self) -> dict[str, Any]:
        """Drop the last step. Gives the work of the step before it."""
        if len(self.steps) > 1:
            self.steps.pop()
        return {name: self.newest()[name] for name in self.kind.WORK}

    def take_up(self, lines: list[str]) -> None:
        """Go on from the steps that another kernel has written."""
        if lines and lines != self.on_disk:
            self.steps = [Step(line) for line in lines]
            self.on_disk = lines

    def keep(self, settings: dict[str, Any]) -> None:
        try:
            if self.kept:
                self.take_up(self.kept.read())
        finally:  # Undo must work even when the disk does not
            self.add(settings)
        lines = [step.line for step in self.steps]
        if self.kept and lines != self.on_disk:
            self.kept.write(lines)
            self.on_disk = lines

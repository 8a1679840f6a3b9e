"""What every kind of exercise has: a model answer, hints, and a memory of its last check."""

import time
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from . import record, running, source
from .feedback import NOT_ATTEMPTED, Feedback, show
from .solution import standalone
from .source import Function, Version


@dataclass
class Task:
    answer: Function
    hints: Sequence[str]
    # What to say, and the code that earns it: a function, an edit {"old": "new"} of the model
    # answer's source, or a list of those.
    mistakes: Mapping[str, Version | Sequence[Version]] = field(default_factory=dict, kw_only=True)

    def __post_init__(self) -> None:
        self.place = {"lesson": "", "exercise": self.answer.__name__}  # until place() is called
        self.hints_given = 0
        self.solution_seen = False
        self.passed = False  # by the last check. A later cell can ask, before it uses the work

    def check(self, work: Any) -> Feedback:
        """Say whether the work is right and, if it is not, what probably went wrong."""
        self.passed = False  # in case the check is interrupted
        cell = record.running_cell()
        if record.uses(self.answer, work, cell):
            self.solution_seen = True
        feedback = NOT_ATTEMPTED if work is ... or running.is_blank(work) else self._judge(work)
        for_the_report = {
            **self.place,
            "status": feedback.kind,
            "mistake": feedback.verdict if feedback.kind == "failed" else "",
            "note": feedback.note,
            "code": [record.fingerprint(cell)] if cell else [],
            "solution": self.solution_seen,
            # This tells a student's tick from one that their teacher left in the same cell.
            "time": time.time() if feedback.passed else None,
        }
        self.passed = feedback.passed
        return show(replace(feedback, record=for_the_report))

    def hint(self) -> Feedback:
        """The next hint, with the ones before it."""
        self.hints_given = min(self.hints_given + 1, len(self.hints))
        sentences = [f"Hint {self.hints_given} of {len(self.hints)}:"]
        for number, hint in enumerate(self.hints[: self.hints_given], start=1):
            sentences.append(f"({number}) {hint}")
        if self.hints_given < len(self.hints):
            sentences.append("Run this again for the next.")
        else:
            sentences.append("That is the last. If you are still stuck, ask for .solution().")
        return Feedback("help", " ".join(sentences))

    def solution(self) -> Feedback:
        """The model answer, ready to paste. It is shown as text, so your code stays as it is."""
        self.solution_seen = True
        code = standalone(self.answer)
        return Feedback("help", "One way to do it:", code, record={**self.place, "solution": True})

    @cached_property
    def wrong_versions(self) -> list[tuple[str, Function]]:
        """Each known mistake's message, with a function that makes that mistake.

        An edit may no longer fit a model answer that was changed. The check works without it.
        """
        found = []
        for message, versions in self.mistakes.items():
            if not isinstance(versions, Sequence):
                versions = [versions]
            for version in versions:
                try:
                    found.append((message, source.version(self.answer, version)))
                except (ValueError, SyntaxError) as error:
                    warnings.warn(f"A known mistake was left out: {error}", stacklevel=1)
        return found

    def _judge(self, work: Any) -> Feedback:
        """Each kind of exercise has its own."""
        raise NotImplementedError


def place(lesson: str, tasks: Mapping[Any, Task]) -> None:
    """Tell a lesson's exercises where they stand, which is how the class report knows them."""
    for number, task in tasks.items():
        task.place = {"lesson": lesson, "exercise": str(number)}

"""An exercise whose answer is a design, such as a game, a chart or a table's rules."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from .feedback import NOT_ATTEMPTED, Feedback
from .task import Task


@dataclass
class Challenge(Task):
    """Design something. Many designs can pass, and `answer()` makes one of them.

    `judge(design)` returns whether it passes, the design's own figures in words, and a verdict
    with none of those figures in it. `mistakes` is for tests: words from a verdict, and a
    function that makes a design which earns it.
    """

    judge: Callable[[Any], tuple[bool, str, str]]
    _: KW_ONLY
    design: type  # the judge is given nothing else
    example: str  # how a student would write one

    def solution(self) -> Feedback:
        words = f"One way to do it. Your design is then {self.answer.__name__}()."
        return replace(super().solution(), verdict=words)

    def _judge(self, work: Any) -> Feedback:
        if work is None:
            return NOT_ATTEMPTED
        if not isinstance(work, self.design):
            facts = f"This is of type {type(work).__name__}."
            wanted = f"Your answer must be a {self.design.__name__}, such as {self.example}."
            return Feedback("failed", wanted, facts=facts)
        passed, facts, verdict = self.judge(work)
        return Feedback("passed" if passed else "failed", verdict, facts=facts)

"""An exercise whose answer is a function: it is compared with a model answer, case by case."""

import time
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from random import Random
from typing import Any

from . import running, slips, source, values
from .feedback import A_GUESS, Feedback
from .running import Case, Result
from .source import Function
from .task import Task

PATIENCE = 1.0  # seconds: after a wrong result, more cases serve only to name the mistake
SIMULATED = "Is this a simulation? That can only be close, and the exact answer is wanted here."
REMEMBERS = (
    "Your function keeps results from one call to the next, in a global variable or a default "
    "argument. They may be wrong for the next case. Make that table inside the function."
)
STILL_THERE = "The bug is still there. Follow this case through the code, line by line."
TOO_SLOW = (
    "Your answers are right on the small cases, but too slow at real size. You probably solve the "
    "same smaller problem many times. Solve each once, and keep it in a table or with @cache."
)
WRONG = "Not yet. Work this case by hand and compare, or ask for a .hint()."
WRONG_LARGE = (
    "Your answers are right on the small cases, but wrong at real size. Does a loop stop too soon, "
    "or is a size fixed in your code?"
)
TOO_DEEP = (
    "Your answers are right on the small cases, but at real size your function calls itself more "
    "deeply than Python allows. Fill in a table with a loop."
)


@dataclass
class Failure:
    """A run of cases that went wrong."""

    got: list[Result]  # the student's results, as far as the run went
    right: list[Result]  # the model answer's, for the same cases
    wrong: Result  # the one of the student's that is shown...
    should_give: Any  # ...and the value that it should have had
    report: str
    remembers: bool  # did a table outside the function grow during the run?


@dataclass
class Exercise(Task):
    """Write a function. It must agree with `answer` on every case, which is a tuple of arguments.

    >>> def area(width, height):
    ...     return width * height
    >>> task = Exercise(area, ["Multiply."], [(2, 2), (2, 3)], mistakes={"No +.": {"*": "+"}})
    >>> task.check(lambda width, height: width + height)
    ✗ No +.
    area(2, 3)
      gave 5
      should give 6
    """

    cases: Sequence[Case]  # tried first, so make them easy to work by hand
    _: KW_ONLY
    generate: Callable[[Random], Case | None] | None = None  # a small valid case; None skips one
    trials: int = 400  # how many of those to make
    large: Sequence[Case] = ()  # of real size, where only the right method finishes
    starter: source.Version | None = None  # in a bug hunt, the code as it is handed out
    tolerance: float = 1e-5  # loose enough for float32

    @cached_property
    def as_given(self) -> Function | None:
        """A bug hunt's function, with its bug."""
        return self._function_for(self.starter) if self.starter else None

    @cached_property
    def small(self) -> list[Case]:
        """The listed cases, then the generated ones from the shortest up, with no repeats."""
        generated = []
        if self.generate:
            rng = Random(0)
            for _ in range(self.trials):
                case = self.generate(rng)
                if case is not None:
                    generated.append(case)
        generated.sort(key=lambda case: len(repr(case)))
        by_text = {repr(case): case for case in [*self.cases, *generated]}
        return list(by_text.values())

    @cached_property
    def _right_on_small(self) -> list[Result]:
        return running.model(self.answer, self.small)

    @cached_property
    def _right_on_large(self) -> list[Result]:
        return running.model(self.answer, self.large)

    def _judge(self, work: Any) -> Feedback:
        if not callable(work):
            return not_a_function(self.answer.__name__)

        failure = self._try(work, self.small, self._right_on_small)
        if failure:
            return self._explain_small(work, failure)
        failure = self._try(work, self.large, self._right_on_large)
        if failure:
            return self._explain_large(work, failure)

        verdict = f"Right on all {len(self.small) + len(self.large)} cases."
        if self.large:
            verdict += " That includes real size."
        return Feedback("passed", verdict)

    def _try(self, work: Function, cases: Sequence[Case], right: list[Result]) -> Failure | None:
        """Run the cases. Once one has gone wrong, go on only for as long as patience lasts."""
        if not cases:
            return None
        deadline = time.monotonic() + PATIENCE
        kept_before = source.kept_between_calls(work)
        wrong_cases = []

        def enough(got: list[Result]) -> bool:
            """Called after each case. It notes a wrong one, and says whether to stop."""
            latest = len(got) - 1
            if not self._agree(got[latest], right[latest]):
                wrong_cases.append(latest)
            return bool(wrong_cases) and time.monotonic() >= deadline

        got = running.run(work, cases, running.allowance(right), enough)
        if wrong_cases:
            shown = wrong_cases[0]
            # If a later case had to be stopped, the mistake is named from the ones before it.
            got = [result for result in got if not result.stopped]
        elif got[-1].stopped:
            shown = len(got) - 1
        else:
            return None

        should_give = right[shown].value
        report = (
            f"{values.call(self.answer.__name__, cases[shown])}\n"
            f"  {got[shown]}\n"
            f"  should give {values.shown(should_give)}"
        )
        remembers = source.kept_between_calls(work) > kept_before
        return Failure(got, right[: len(got)], got[shown], should_give, report, remembers)

    def _agree(self, one: Result, other: Result) -> bool:
        if one.stopped or other.stopped or one.kind_of_error != other.kind_of_error:
            return False
        return values.same(one.value, other.value, self.tolerance)

    def _explain_small(self, work: Function, failure: Failure) -> Feedback:
        if self.as_given and self._gives(self.as_given, failure.got):
            kind = "failed" if source.differ(work, self.as_given) else "blank"
            return Feedback(kind, STILL_THERE, failure.report)
        for message, version in self.wrong_versions:
            if self._gives(version, failure.got):
                facts = A_GUESS if failure.wrong.error else ""  # many mistakes raise one error
                return Feedback("failed", message, failure.report, facts)
        return Feedback("failed", self._common_mistake(work, failure) or WRONG, failure.report)

    def _explain_large(self, work: Function, failure: Failure) -> Feedback:
        if failure.wrong.stopped:
            verdict = TOO_SLOW
        elif failure.wrong.kind_of_error == "RecursionError":
            verdict = TOO_DEEP
        else:
            verdict = self._common_mistake(work, failure) or WRONG_LARGE
        return Feedback("failed", verdict, failure.report)

    def _gives(self, version: Function, got: list[Result]) -> bool:
        """Does this wrong version of the answer give just what the student's function gave?"""
        if got[-1].stopped:
            return False

        def differs(results: list[Result]) -> bool:
            latest = len(results) - 1
            return not self._agree(results[latest], got[latest])

        seconds = running.allowance(self._right_on_small)
        results = running.run(version, self.small[: len(got)], seconds, enough=differs)
        return not differs(results)

    def _common_mistake(self, work: Function, failure: Failure) -> str:
        """Name a mistake that any exercise can have, or give nothing."""
        wrong = failure.wrong
        if failure.remembers and not wrong.stopped:
            return REMEMBERS
        if slips.uses_chance(work) and not slips.uses_chance(self.answer) and not wrong.error:
            return SIMULATED
        trouble = wrong.trouble(work)
        if trouble:
            return trouble

        kind = values.kind(wrong.value)
        right_kind = values.kind(failure.should_give)
        if kind != right_kind:
            return f"Your function returns {kind}, and it should return {right_kind}."

        got = [result.value for result in failure.got]
        right = [result.value for result in failure.right]
        slip = slips.slip_in(got, right, self.tolerance)
        if slip:
            return slip

        unused = source.unused_arguments(work)
        if unused:
            return (
                f"Your function never uses `{unused[0]}`. Does it use a fixed value, or a "
                "variable from another cell, in its place?"
            )
        return ""


def not_a_function(name: str) -> Feedback:
    return Feedback("failed", f"Pass the function itself, with no brackets: check({name}).")

"""An exercise whose answer is a function: it is compared with a model answer, case by case."""

import time
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from random import Random
from typing import Any

from . import running, slips, source, values
from .feedback import A_GUESS, Feedback
from .running import Case, Result
from .source import Function
from .task import Task

PATIENCE = 1.0  # seconds: after a wrong result, more cases serve only to name the mistake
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

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.starter:  # its bug is the first mistake to look for
            self.mistakes = {STILL_THERE: self.starter, **self.mistakes}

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

    def _judge(self, work: Any) -> Feedback:
        if not callable(work):
            return not_a_function(self.answer.__name__)

        failure = self._try(work, self.small)
        if self.large and not failure:
            failure = self._try(work, self.large)
        if failure:
            return failure
        verdict = f"Right on all {len(self.small) + len(self.large)} cases."
        if self.large:
            verdict += " That includes real size."
        return Feedback("passed", verdict)

    def _try(self, work: Function, cases: Sequence[Case]) -> Feedback | None:
        """What is wrong on these cases, if anything is."""
        right, seconds = running.model(self.answer, cases)
        deadline = time.monotonic() + PATIENCE

        kept_before = source.kept_between_calls(work)
        got = []
        for case, model in zip(cases, right):
            result = running.run(work, case, seconds)
            got.append(result)
            is_late = time.monotonic() >= deadline
            if result.stopped or (is_late and not self._agree(result, model)):
                break
        agreed = list(map(self._agree, got, right))
        if all(agreed):
            return None
        first = agreed.index(False)
        wrong = got[first]
        call = values.call(self.answer.__name__, cases[first])
        report = f"{call}\n  {wrong}\n  should give {values.shown(right[first].value)}"

        # If a later case had to be stopped, the mistake is named from the ones before it.
        got = [result for result in got if not result.stopped]
        is_large = cases is self.large
        if wrong.stopped:
            verdict = TOO_SLOW if is_large else wrong.stopped
        elif is_large and wrong.kind_of_error == "RecursionError":
            verdict = TOO_DEEP
        elif not is_large and (known := self._known_mistake(work, got, wrong, seconds)):
            return replace(known, code=report)
        elif source.kept_between_calls(work) > kept_before:
            verdict = REMEMBERS
        else:
            verdict = (
                wrong.trouble()
                or slips.in_kind(wrong.value, right[first].value)
                or slips.in_results(got, right, self.tolerance)
                or slips.in_code(work, self.answer)
                or (WRONG_LARGE if is_large else WRONG)
            )
        return Feedback("failed", verdict, report)

    def _known_mistake(
        self, work: Function, got: list[Result], wrong: Result, seconds: float
    ) -> Feedback | None:
        """The bug that was handed out, or a listed mistake, if it gives just these results."""
        for message, version in self.wrong_versions:
            # One call at a time, since most wrong versions differ at once.
            theirs = (running.run(version, case, seconds) for case in self.small[: len(got)])
            if all(map(self._agree, theirs, got)):
                if message == STILL_THERE and not source.differ(work, version):
                    return Feedback("blank", message)
                # Many mistakes raise the same error, so one of those shows little.
                return Feedback("failed", message, facts=A_GUESS if wrong.error else "")
        return None

    def _agree(self, one: Result, other: Result) -> bool:
        if one.stopped or one.kind_of_error != other.kind_of_error:
            return False
        return values.same(one.value, other.value, self.tolerance)


def not_a_function(name: str) -> Feedback:
    return Feedback("failed", f"Pass the function itself, with no brackets: check({name}).")

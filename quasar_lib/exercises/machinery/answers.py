"""An exercise that asks only for figures, and leaves the method to the student."""

from collections.abc import Collection, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Any

from . import values
from .feedback import A_GUESS, NOT_ATTEMPTED, Feedback
from .slips import SLIPS
from .task import Task

Figures = dict[str, Any]  # by name
ONLY = "your figure"  # the name of a figure that is asked for alone
NOISE = 1e-9  # in a float's last digits


@dataclass
class Answers(Task):
    """Find a figure, or a dict of named figures. `answer()` works them out.

    The check says which are wrong, and never what they should be.

    >>> def two_dice():
    ...     return {"mean": 7, "chance of 12": 1 / 36}
    >>> Answers(two_dice, ["List the pairs."], within=0.001).check({"mean": 7, "chance of 12": 0.1})
    ✗ Not right yet: chance of 12.
    """

    _: KW_ONLY
    within: float | Mapping[str, float] = 0.005  # how far off a figure may be: one, or one by name

    @cached_property
    def _right(self) -> Figures:
        return _named(self.answer())

    def _judge(self, work: Any) -> Feedback:
        if callable(work):
            return Feedback("failed", "Call your function, and pass what it returns.")
        given = _named(work)
        refusal = cannot_be_marked(given, self._right)
        if refusal:
            return refusal
        filled = filled_in(given)
        wrong = self._wrong(filled, self._right)
        feedback = marked(self._right, filled, wrong)
        mistake = self._mistake(filled, wrong) if wrong else ""
        if mistake:  # another mistake could give the same few figures
            return replace(feedback, facts=f"{feedback.message} {A_GUESS}", verdict=mistake)
        return feedback

    def _mistake(self, filled: Figures, wrong: Figures) -> str:
        """A known mistake that gives all these figures, or a slip that gives the wrong ones."""
        for message, version in self.wrong_versions:
            if not self._wrong(filled, _named(version())):
                return message
        for message, undo in SLIPS.items():
            if not self._wrong(values.each_number(undo, wrong), self._right):
                return message
        return ""

    def _wrong(self, given: Figures, right: Figures) -> Figures:
        """The given figures that are too far from the right ones."""
        wrong = {}
        for name, figure in given.items():
            within = self.within.get(name, 0) if isinstance(self.within, Mapping) else self.within
            if not values.same(figure, right[name], NOISE, within=within + NOISE):
                wrong[name] = figure
        return wrong


def filled_in(given: Figures) -> Figures:
    """Without the figures that are still `...`."""
    return {name: figure for name, figure in given.items() if figure is not ...}


def cannot_be_marked(given: Any, names: Collection[str]) -> Feedback | None:
    """What to say if nothing is filled in, or if this is not a dict of the figures asked for."""
    if isinstance(given, dict) and not filled_in(given):
        return NOT_ATTEMPTED
    if isinstance(given, dict) and set(given) <= set(names):
        return None
    if list(names) == [ONLY]:
        return Feedback("failed", "Your answer must be one figure.")
    return Feedback("failed", f"Your answer must be a dict with the keys {list(names)}.")


def marked(names: Collection[str], filled: Collection[str], wrong: Collection[str]) -> Feedback:
    """The verdict, from the names of all the figures, those filled in, and those that are wrong."""
    blank = "; ".join(name for name in names if name not in filled)
    if wrong:
        listed = "; ".join(name for name in names if name in wrong)
        facts = f"Blank: {blank}." if blank else ""
        return Feedback("failed", f"Not right yet: {listed}.", facts=facts)
    if blank:
        return Feedback("blank", f"Right so far. Still blank: {blank}.", note="partly answered")
    return Feedback("passed", "That is right.")


def _named(figures: Any) -> Figures:
    figures = values.plain(figures)
    return figures if isinstance(figures, dict) else {ONLY: figures}

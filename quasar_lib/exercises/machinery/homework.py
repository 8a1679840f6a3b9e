"""The homework: five figures about a Quasar machine that is the student's own."""

from dataclasses import replace
from typing import Any

from ... import quasar
from .answers import Figures, cannot_be_marked, filled_in, marked
from .feedback import NOT_ATTEMPTED, Feedback
from .task import Task
from .values import plain

BUST = "chance of bust"
FIGURES = "value at 10", "best at 10", "first stay", "expected profit", BUST
MOST_OF_THEM = 4  # another machine may share one figure by chance
PLACEHOLDER = "your name"
NO_NAME = "Give your name or number first, then your answers."
NOT_YOUR_NAME = f'Put your own name or number in place of "{PLACEHOLDER}", and solve that machine.'
A_FRACTION = "Give the chance as a fraction, such as 0.25, not as a percentage."
ANOTHER_MACHINE = "Did you solve another machine? Check the name, and the course word."


class Homework(Task):
    def check(self, student: Any, answers: Any = ..., course: str = "") -> Feedback:
        """Mark a dict of figures against `quasar.homework(student, course)`."""
        return super().check((PLACEHOLDER if student is ... else student, plain(answers), course))

    def _judge(self, work: Any) -> Feedback:
        student, answers, course = work
        refusal = cannot_be_marked(answers, FIGURES)
        if answers is ... or refusal is NOT_ATTEMPTED:
            return NOT_ATTEMPTED
        try:
            machine = quasar.homework(student, course)
        except (TypeError, ValueError) as error:
            return Feedback("failed", NO_NAME, code=str(error))
        if machine == quasar.homework(PLACEHOLDER, course):
            return Feedback("failed", NOT_YOUR_NAME)

        feedback = refusal or _marked_on(machine, filled_in(answers))
        word = f'the course word "{course}"' if course else "no course word"
        facts = f'This is the machine of "{student}", with {word}. {feedback.facts}'.strip()
        note = f"machine of {student}"  # the class report reads these words
        if course:
            note += f", course {course}"
        return replace(feedback, facts=facts, note=note)


def _marked_on(machine: quasar.Game, filled: Figures) -> Feedback:
    wrong = filled.keys() & quasar.wrong_figures(machine, filled)
    feedback = marked(FIGURES, filled, wrong)
    if len(wrong) >= MOST_OF_THEM:
        return replace(feedback, facts=feedback.message, verdict=ANOTHER_MACHINE)
    if BUST in wrong and _is_percentage(filled[BUST]):
        return replace(feedback, facts=feedback.message, verdict=A_FRACTION)
    return feedback


def _is_percentage(chance: object) -> bool:
    return chance > 1 if isinstance(chance, int | float) else "%" in str(chance)

"""What a check says: in words for the student, and as data for the class report."""

from dataclasses import dataclass, field
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display
from markupsafe import Markup

STYLES = {  # a sign, and a colour beside it. The text keeps the theme's own colour.
    "passed": ("✓", "#009e73"),
    "failed": ("✗", "#d55e00"),
    "blank": ("○", "#888888"),
    "help": ("?", "#3a9ad9"),
}
# Markup's format() escapes the text that it puts in.
BOX = Markup(
    '<div class="tex2jax_ignore q-{kind}" style="border-left:5px solid {colour};padding:6px 12px">'
    "<b>{sign}</b> {message}{code}</div>"
)
CODE = Markup('<pre style="margin:6px 0 0;white-space:pre-wrap">{}</pre>')


@dataclass(frozen=True, repr=False)
class Feedback:
    kind: str  # one of STYLES
    verdict: str  # the same words for every student who does the same, so that they can be counted
    code: str = ""  # shown under the message: a failing case, or a solution
    facts: str = ""  # this student's own figures, said before the verdict
    note: str = ""  # for the class report alone
    record: dict[str, Any] = field(default_factory=dict)  # saved with the notebook

    @property
    def passed(self) -> bool:
        return self.kind == "passed"

    @property
    def message(self) -> str:
        return f"{self.facts} {self.verdict}".strip()

    def __repr__(self) -> str:
        sign, _ = STYLES[self.kind]
        return f"{sign} {self.message}\n{self.code}".strip()

    def _repr_html_(self) -> str:
        sign, colour = STYLES[self.kind]
        code = CODE.format(self.code) if self.code else ""
        return BOX.format(kind=self.kind, colour=colour, sign=sign, message=self.message, code=code)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        """Nothing more to show, but this metadata is saved with the output."""
        return {}, {"quasar": self.record}


class AlreadyShown(Feedback):
    """Feedback that is on the screen, and must not appear again as the cell's last value."""

    def _ipython_display_(self) -> None:
        pass


def show(feedback: Feedback) -> Feedback:
    """In a notebook, show it now, since a cell by itself shows only its last value."""
    if get_ipython() is None:
        return feedback
    display(feedback)
    return AlreadyShown(**vars(feedback))


A_GUESS = "A guess at the cause:"  # said before a mistake that the evidence only suggests
NOT_ATTEMPTED = Feedback(
    "blank", "Not attempted yet. Replace the ... when you are ready, and run the cell again."
)

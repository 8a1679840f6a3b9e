"""One spelling for a student's name, however a roster or a keyboard writes it."""

import numbers
import re
import unicodedata

from .._support import arguments

LOOK_ALIKES = str.maketrans(
    dict.fromkeys("‘’‚‛`´ʹʻʼʽ′＇｀", "'") | dict.fromkeys("“”„", '"') | dict.fromkeys("−⁃", "-")
)
# Controls, and the joiners, fillers and variation selectors that Unicode files under other kinds.
INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f\u034f\u115f\u1160\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)


def student_name(student: str | float) -> str:
    """A name or number, in the one spelling from which its machine is made."""
    if isinstance(student, bool) or not isinstance(student, str | numbers.Real):
        raise TypeError(f"The student must be a name or a number, not {arguments.shown(student)}.")
    if not isinstance(student, str | numbers.Integral):  # such as 1001.0, from a spreadsheet
        student = arguments.whole("A student's number", student, 0, 10**15)
    name = tidy(str(student))
    if not name:
        raise ValueError("The student's name is empty: give a name or a number.")
    if re.fullmatch(r"\d[.,]\d+e\+\d+", name):
        raise ValueError(f"A spreadsheet has shortened the number {name}. Give all of its digits.")
    # Spreadsheets add ".0" to a number, or an apostrophe in front to keep its zeros.
    number = re.fullmatch(r"'?(\d+)(?:[.,]00?)?", name)
    return number[1] if number else name


def tidy(text: str) -> str:
    """One spelling for all that look alike: case, spaces, apostrophes, dashes, the invisible."""
    # NFKC is Unicode's own way to write look-alikes the same: a wide "Ａ" becomes "A".
    text = unicodedata.normalize("NFKC", text.translate(LOOK_ALIKES)).casefold()
    kept = []
    for character in text:
        kind = unicodedata.category(character)
        if kind == "Pd":  # any dash
            kept.append("-")
        elif kind != "Cf" and not INVISIBLE.match(character):  # Cf: invisible, for formatting
            kept.append(character)
    # Again, since those steps can make new look-alikes, or part a letter from its accent.
    text = unicodedata.normalize("NFKC", "".join(kept).translate(LOOK_ALIKES))
    return " ".join(text.split())

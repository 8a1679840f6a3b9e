"""CSV files that a spreadsheet opens as they were meant: numbers as numbers, and text as text."""

import csv
import io
import re
from collections.abc import Iterable

# A spreadsheet runs text that begins like a formula. Some also split a line at its semicolons.
FORMULA = r'(^|;)(?=[\s"]*[-=+@＝＋－＠])'
DATE = r"^(?=\s*\d+([-/:]\d+)+\s*$)"  # it takes 1-8 and 1/8 for dates, and 3:2 for a time


def csv_of(rows: Iterable[Iterable[object]]) -> bytes:
    """Text that a spreadsheet would take for a formula or a date gets an apostrophe in front."""
    file = io.StringIO()
    csv.writer(file).writerows(map(_kept_as_text, row) for row in rows)
    text = file.getvalue()
    # Excel reads other letters than ASCII rightly only after the three bytes that utf-8-sig adds.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def _kept_as_text(value: object) -> object:
    return re.sub(f"{FORMULA}|{DATE}", r"\1'", value) if isinstance(value, str) else value

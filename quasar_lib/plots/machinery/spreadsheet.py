"""CSV files that a spreadsheet opens as they were meant: numbers as numbers, and text as text."""

import csv
import io
import re
from collections.abc import Iterable

# A spreadsheet runs text that begins like a formula. Some also split a line at its semicolons.
FORMULA = r'(^|;)(?=[\s"]*[-=+@＝＋－＠])'
DATE = r"^(?=\s*\d+([-/:,]\d+)+\s*$)"  # 1-8 and 1/8 pass for dates, 3:2 for a time, 4,5 for 4.5


def csv_of(rows: Iterable[Iterable[object]]) -> bytes:
    """Text that a spreadsheet would take for a formula, a date or the like gets a ' in front."""
    file = io.StringIO()
    csv.writer(file).writerows(map(_kept_as_text, row) for row in rows)
    text = file.getvalue()
    # Excel reads other letters than ASCII rightly only after the three bytes that utf-8-sig adds.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def _kept_as_text(value: object) -> object:
    return re.sub(f"{FORMULA}|{DATE}", r"\1'", value) if isinstance(value, str) else value

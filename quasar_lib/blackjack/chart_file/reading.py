"""From a file's bytes to a chart. Whatever is unclear is refused, and never guessed."""

import csv
import io
import os
import re
from typing import NamedTuple

from ... import cards
from ..._support.arguments import shown
from ..._support.files import named
from .. import saved_rules
from ..chart import CODES, ROWS, UPCARDS, Action, Chart, row_total, total_row
from . import labels, layouts, spellings
from .layouts import TOO_MANY, Entry, Lines, not_understood
from .spellings import Cell, play

MOST_BYTES = 2**20
MOST_LINES = 2000  # empty lines and columns are not counted
MOST_COLUMNS = 200
SEPARATORS = ",;\t|"
OBVIOUS = {"hard 4": "H", "soft 12": "H", "hard 21": "S", "soft 21": "S"}
SURRENDER_ELSE = {Action.HIT: "Rh", Action.STAND: "Rs", Action.SPLIT: "Rp"}
DATE = re.compile(
    r"^[a-z]{3}-\d+$"  # Aug-08
    r"|^\d+[-. ]+[^\W\d]{3}"  # 8-Aug
    r"|^\d+([-/.]) ?\d+\1"  # 5/8/2026
    r"|^\d{5}$"  # 46150, the day's number
    r"|\b0\d"  # 08-08
)
# Pairs that are named by their totals. Aces are then "pair 2", or have their own name.
PAIR_WITH_TOTAL = {f"pair {2 * card}": f"pair {card}" for card in range(2, 11)}

Codes = dict[str, dict[int, str]]  # by row, then by upcard


class Play(NamedTuple):
    """One cell of the file, and the cell of the chart that it is for."""

    line: int
    row: str
    upcard: int
    cell: Cell


def read_chart(path: str | os.PathLike[str]) -> Chart:
    """The chart in a CSV file, with its table as `chart.rules` if the file gives one.

    Whatever is unclear raises a ValueError that names its line. See docs/chart-files.md.
    """
    with named(path).open("rb") as file:
        return parse_chart(file.read(MOST_BYTES + 1))


def parse_chart(content: bytes) -> Chart:
    """The chart in a file's bytes, as an upload gives them."""
    lines = _lines(content)
    texts = {line: ",".join(cell for cell in cells if cell) for line, cells in lines.items()}
    rules = saved_rules.rules_in(texts)

    entries = layouts.entries(lines)
    _check_labels(entries)
    plays = _plays([entry for entry in entries if not _is_about_surrender(entry)])
    surrenders = _plays([entry for entry in entries if _is_about_surrender(entry)])
    _check_agreement(plays)
    codes = _with_end_rows(_codes(plays))
    return _chart(codes, surrenders).at(rules)


def _lines(content: bytes) -> Lines:
    """The cells, cut at whichever separator sets the most plays apart."""
    import charset_normalizer  # here, since it is slow to import and few lessons read a file

    if len(content) > MOST_BYTES:
        raise ValueError("The file is over 1 MB, which is too large to be a strategy chart.")
    text = charset_normalizer.from_bytes(content).best()
    if text is None or "\0" in str(text):
        raise ValueError("The file is not text. If it is a workbook (.xlsx), save it as CSV.")
    lines = max((_cut(str(text), separator) for separator in SEPARATORS), key=_plays_and_cells)
    if len(lines) > MOST_LINES or any(len(cells) > MOST_COLUMNS for cells in lines.values()):
        raise ValueError(f"The file has over {MOST_LINES:,} lines or {MOST_COLUMNS} columns.")
    return {line: [Cell(cell) for cell in cells] for line, cells in lines.items()}


def _cut(text: str, separator: str) -> dict[int, list[str]]:
    """Each line's cells, by its number, without the empty ones at its end."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    lines = {}
    try:
        for cells in reader:
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                lines[reader.line_num] = cells
    except csv.Error as error:
        raise ValueError(f"The file cannot be read as CSV: {error}.") from None
    return lines


def _plays_and_cells(lines: dict[int, list[str]]) -> tuple[int, int]:
    """How many of each there are. The more, the likelier that the separator is right."""
    cells = [cell for line in lines.values() for cell in line]
    plays = [cell for cell in cells if cell.strip().lower() in spellings.PLAYS]
    return len(plays), len(cells)


def _check_labels(entries: list[Entry]) -> None:
    """Refuse a label that is not a hand, and a play that has no upcard."""
    unknown = [entry for entry in entries if not labels.hands(entry.label, entry.kind)]
    for entry in unknown:  # a spreadsheet's damage is the true cause, however much there is
        where = f"Line {entry.line}: the label {shown(entry.label.written)}"
        if DATE.search(entry.label):
            raise ValueError(
                f"{where} looks like a date, which a spreadsheet makes of 8-8. "
                "Write pair 8, or hard 5-8."
            )
        if entry.label in labels.TENS_AS_A_NUMBER and len(unknown) <= len(UPCARDS):
            raise ValueError(f"{where} could be 10,10 or 10,A. Write pair 10 or soft 21.")

    faulty = unknown + [entry for entry in entries if entry.extra]
    if not faulty:
        return
    line, label, kind, _, extra = faulty[0]
    if len({entry.label for entry in faulty}) >= TOO_MANY:
        raise not_understood(f"Line {line} is the first of several that do not fit.")
    if not label:
        raise ValueError(f"Line {line}: this row has no label, such as hard 12.")
    rows = labels.hands(label, kind)
    if not rows:
        raise ValueError(
            f"Line {line}: the label {shown(label.written)} is not a hand, "
            "such as hard 12, soft 18, A7, pair 8 or 8,8."
        )
    raise ValueError(
        f"Line {line}: {rows[0]} has an extra play, {shown(extra.written)}, "
        "with no upcard above it."
    )


def _is_about_surrender(entry: Entry) -> bool:
    """Is this a row that says only whether to surrender?"""
    if entry.kind != labels.SURRENDER and not re.search(labels.SAYS_SURRENDER, entry.label):
        return False
    return all(play(cell) in ("Y", "N", "R") or cell in ("", "-") for _, cell in entry.plays)


def _plays(entries: list[Entry]) -> list[Play]:
    """A play for each row that each label covers."""
    plays = []
    for entry in entries:
        for row in labels.hands(entry.label, entry.kind):
            plays += [Play(entry.line, row, upcard, cell) for upcard, cell in entry.plays]
    return _pairs_by_card(plays)


def _pairs_by_card(plays: list[Play]) -> list[Play]:
    """Rename pairs that are named by their totals. Only the whole set shows that 4 means 2,2."""
    pairs = [each for each in plays if each.row.startswith("pair")]
    by_total = [each for each in pairs if each.row not in ROWS]
    if not by_total:
        return plays
    if {each.row for each in pairs} - {"pair 2", "pair A"} != set(PAIR_WITH_TOTAL):
        raise ValueError(
            f"Line {by_total[0].line}: {by_total[0].row} names a pair by its total, but the pairs "
            "are not the whole set from 4 to 20. Name every pair by its card: 8,8 is pair 8."
        )
    names = PAIR_WITH_TOTAL | {"pair 2": "pair A"}
    return [each._replace(row=names.get(each.row, each.row)) for each in plays]


def _check_agreement(plays: list[Play]) -> None:
    """Refuse a file that gives one cell two different plays."""
    first_given: dict[tuple[str, int], Play] = {}
    clashes = []
    for each in plays:
        if each.row in ROWS and play(each.cell):
            first = first_given.setdefault((each.row, each.upcard), each)
            if _code(first) != _code(each):
                clashes.append((first, each))
    if not clashes:
        return

    # One wrong line or column is a slip, even if it covers several rows, as 17+ does.
    rows = {first.row for first, _ in clashes}
    earlier_lines = {first.line for first, second in clashes if first.line != second.line}
    first, second = clashes[0]
    if len(rows) >= TOO_MANY and len(earlier_lines) >= TOO_MANY:
        raise not_understood("Many of its lines seem to be for the same hands as others.")
    who = f"Lines {first.line} and {second.line}"
    if first.line == second.line:
        who = f"Line {first.line}: two columns"
    where = _hand_and_upcard(first.row, first.upcard)
    raise ValueError(f"{who} disagree on {where}: {_code(first)} and {_code(second)}.")


def _code(given: Play) -> str:
    """A play as a chart holds it: a bare D or R gains the usual second choice."""
    code = play(given.cell)
    total, soft = row_total(given.row)
    if code == "D":
        return "Ds" if soft and total >= 18 else "Dh"
    if code == "R" and given.row == "pair 8":
        return "Rp"
    if code == "R":
        return "Rs" if total >= 17 and not soft else "Rh"
    if code == "Y" and given.row.startswith("pair"):
        return "P"
    return code


def _codes(plays: list[Play]) -> Codes:
    """The code for each cell that the file gives. N stays as it is, for a pair."""
    codes: Codes = {}
    for each in plays:
        row = codes.setdefault(each.row, {})
        if each.row in ROWS:  # no hand has a total such as hard 3, so its plays do not matter
            _check_play(each)
            row[each.upcard] = _code(each)
    return codes


def _check_play(given: Play) -> None:
    """Refuse a cell that holds no play that its row can make."""
    line, row, upcard, cell = given
    code = _code(given)
    if not cell:
        raise ValueError(f"Line {line} has no play for {_hand_and_upcard(row, upcard)}.")
    if not code:
        fault = "is a number, and not a play" if cell.isdecimal() else "is not a play"
        fault += f". The codes are {', '.join(CODES)}, or words such as hit"
    elif code in spellings.BY_THE_RULES:
        fault = "depends on the table's rules. Write the play for your table: P, H, S or Dh"
    elif code in ("P", "Rp") and not row.startswith("pair"):
        fault = "is about splitting, and only a pair can be split"
    elif code in ("Y", "N") and not row.startswith("pair"):
        fault = "is a yes or no, which needs a pair's row or a heading that says Surrender"
    else:
        return
    raise ValueError(
        f"Line {line}: {shown(cell.written)}, for {_hand_and_upcard(row, upcard)}, {fault}."
    )


def _with_end_rows(codes: Codes) -> Codes:
    """With the rows that a printed card leaves off: below an all-hit row, above an all-stand."""
    whole = {row: dict.fromkeys(UPCARDS, code) for row, code in OBVIOUS.items()} | codes
    for kind in ("hard", "soft"):
        rows = [row for row in ROWS if row.startswith(kind)]
        given = [row for row in rows if row in codes]
        if not given:
            continue
        lowest = given[0]
        if set(codes[lowest].values()) == {"H"}:
            whole |= dict.fromkeys(rows[: rows.index(lowest)], codes[lowest])
        highest = given[-1]
        if set(codes[highest].values()) == {"S"}:
            whole |= dict.fromkeys(rows[rows.index(highest) :], codes[highest])

    missing = ", ".join(row for row in ROWS if row not in whole)
    if missing:
        unused = [row for row in codes if row not in ROWS]
        hint = f" It has one for {unused[0]}, a total that no hand has." if unused else ""
        raise ValueError(
            f"The chart has no row for {missing}.{hint} A good row is: {layouts.GOOD_ROW}"
        )
    return whole


def _chart(codes: Codes, surrenders: list[Play]) -> Chart:
    """The chart. Where a surrender row says yes, the cell's own play becomes the second choice."""
    answers: dict[tuple[str, int], bool] = {}  # by row and upcard: surrender or not?
    for line, row, upcard, cell in surrenders:
        yes = play(cell) in ("Y", "R")
        already_surrenders = codes.get(row, {}).get(upcard, "").startswith("R")
        if answers.setdefault((row, upcard), yes) != yes or (already_surrenders and not yes):
            where = _hand_and_upcard(row, upcard)
            raise ValueError(f"Line {line} disagrees with another on surrendering {where}.")

    def given(row: str, upcard: int) -> str:
        if upcard not in codes[row]:
            raise ValueError(f"The chart has no play for {_hand_and_upcard(row, upcard)}.")
        return codes[row][upcard]

    def code(row: str, upcard: int) -> str:
        played_as = row
        if given(row, upcard) == "N":  # a pair that is not split is played by its total
            played_as = ROWS[total_row(*row_total(row))]
        usual = given(played_as, upcard)
        answer = answers.get((row, upcard))
        if answer is None:
            answer = answers.get((played_as, upcard))
        if answer:
            _, second_choice = CODES[usual]
            return SURRENDER_ELSE[second_choice]
        return usual

    return Chart.of(code)


def _hand_and_upcard(row: str, upcard: int) -> str:
    return f"{row} against the dealer's {cards.name(upcard)}"

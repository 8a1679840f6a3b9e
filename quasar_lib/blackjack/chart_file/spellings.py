"""The many ways that people write an upcard and a play."""

import re
import unicodedata
from functools import lru_cache

from ... import cards
from ..chart import CODES

NUMBERS = ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
CARDS = (
    {face.lower(): value for face, value in cards.VALUES.items()}
    | {name: value for value, name in enumerate(NUMBERS, start=1)}
    | {"jack": 10, "queen": 10, "king": 10, "face": 10, "11": cards.ACE}
)
AROUND_AN_UPCARD = {"dealer", "dealers", "up", "upcard", "vs", "or"}

SPELLINGS = {  # a code, or the start of one, and what people write for it
    "H": "hit draw",
    "S": "st stand stay stick",
    "D": "d dd db dbl double doubledown",
    "P": "sp spl split",
    "R": "r u su sr sur surr surrender",
    "Rh": "uh",
    "Rs": "us",
    "Rp": "up rsp usp",
    "Y": "y yes",  # to splitting in a pair's row, and to surrendering in a surrender row
    "N": "n no",
}
BY_THE_RULES = ("Ph", "Pd", "Ps", "Pn", "Yn")  # split only where one may double afterwards
PLAYS = {code.lower(): code for code in (*CODES, *BY_THE_RULES)}
PLAYS |= {word: code for code, words in SPELLINGS.items() for word in words.split()}
AROUND_A_PLAY = re.compile(r"\b(down|if (not )?(allowed|possible)|else|otherwise|or)\b")


class Cell(str):
    """A cell's text, without the case, spacing and typography that make no difference."""

    written: str  # as the file has it, for messages

    def __new__(cls, written: str) -> "Cell":
        text = unicodedata.normalize("NFKC", written).lower()
        text = re.sub("[‐-―−]", "-", text)  # every kind of dash
        text = text.replace("≥", ">=").replace("≤", "<=").replace("_", " ")
        text = re.sub("[\ufeff\u200b'’\"]", "", text)  # invisible characters, and quotes
        text = " ".join(text.split())
        text = text.removeprefix("=")  # people write ="5-8" to stop it becoming a date
        text = re.sub(r"^(\d+)[.,]0+$", r"\1", text)  # 16.0
        cell = super().__new__(cls, text)
        cell.written = written
        return cell


EMPTY = Cell("")


def joined(cells: list[Cell]) -> Cell:
    """Several cells as one, with commas between them."""
    return Cell(",".join(cell.written for cell in cells))


def upcard(text: str) -> int | None:
    """The card in a column's title, such as "7", "vs ace" or "10/j/q/k", if there is one."""
    words = set(re.findall(r"\d+|[^\W\d]+", text)) - AROUND_AN_UPCARD
    values = {CARDS.get(word) for word in words}
    return values.pop() if len(values) == 1 else None


@lru_cache(maxsize=1024)  # every cell is asked several times, and most say H or S
def play(text: str) -> str:
    """The code in a cell such as "ds" or "double, else stand". Empty if that is no play."""
    words = re.findall(r"[^ /,;:.()-]+", AROUND_A_PLAY.sub("", text))
    code = "".join(PLAYS.get(word, "?") for word in words).capitalize()
    return code if code in PLAYS.values() else ""

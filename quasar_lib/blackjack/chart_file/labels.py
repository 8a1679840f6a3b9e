"""The many ways that people write a hand: 16, A7, 8-8, soft 18, 17+.

A label has a *kind*: hard, soft or pair. It may say so itself, or leave that to a heading.
"""

import re
from collections.abc import Iterable

from ... import cards
from ..chart import UPCARDS
from .spellings import CARDS

SURRENDER = "surrender"  # a heading, like the kinds. The bare totals under it are hard
LONGEST_LABEL = 40
CARD = "|".join(sorted(CARDS, key=len, reverse=True))  # a pattern, with "10" tried before "1"

# Each kind's rows from low to high. Files have rows for totals that no hand has, so these do too.
LADDERS = {
    "hard": [f"hard {total}" for total in range(32)],
    "soft": [f"soft {total}" for total in range(32)],
    "pair": [f"pair {cards.name(card)}" for card in UPCARDS],
}
PAIR_TOTALS = ("12", "14", "16", "18", "20")  # "pair 16" can only be 8,8

HEADINGS = {
    "hard": "hard",
    "soft": "soft",
    "pair": "(pairs?|splits|splitting)+",
    SURRENDER: "(late|hard)?surrenders?(hard)?",
}
AROUND_A_HEADING = re.compile(r"\(.*|\b(your|players?|hands?|totals?|table|strategy)\b|\W")

SAYS_SURRENDER = r"(late ?)?(surrender|surr?(?![a-z]))\W*"  # in a label, as in surrender16
# These are applied to a label in turn, to leave fewer ways of saying one thing.
REWORDINGS = {
    r"\b(of|totals?|hands?)\b|[][(){}]": " ",
    SAYS_SURRENDER: " ",
    r"split(ting|s)?": "pair",  # split8
    r"^(2|12|22) ?(ds|sd)$": "pair a",  # 12DS: two alike, and soft
    r"^(\d+) ?d$": r"pair \1",  # 16D
    rf"\b({CARD})e?s\b": r"\1,\1",  # eights
    r"^(a\W?)(\d+)-(\d+)$": r"\1\2-\1\3",  # A8-10
    r"^(bust|22 ?\+|>= ?22|over 21)$": "hard 22",
    r"^(bj|blackjack)$": "soft 21",
}
KIND = re.compile(
    r"hard|soft|pairs?"
    r"|(?<![b-z])[hsp](?![a-z])"  # its first letter alone: S18, 18S
    r"|^[hsp](?=[atjqk]+(?![a-z]))"  # or before cards that are letters: PAA
)
KIND_OF_LETTER = {"h": "hard", "s": "soft", "p": "pair"}
LEFT_BY_THE_KIND = re.compile(r"^[^\w<>]+|(?<=[<>=])[^\w=]+|[^\w+]* $")  # the : of soft:18

AND_ABOVE = re.compile(r"^(.+?) *(\+|(or|and|&) (more|higher|above|over|up))$")
AND_BELOW = re.compile(r"^(.+?) *(-|(or|and|&) (less|fewer|lower|below|under))$")
BETWEEN_ENDS = re.compile(r"[-~]|\bto\b|\.\.|[^ -~]")  # the last is a dash in the wrong encoding
TWO_CARDS = re.compile(rf"({CARD}) ?(\W?|and) ?({CARD})")
TENS_AS_A_NUMBER = ("10.1", "10,1", "101")  # what a spreadsheet left of 10,10, or a ten and an ace?


def heading(cells: Iterable[str]) -> str:
    """The one of HEADINGS that these cells say, if any. "Dealer hits soft 17" is no heading."""
    found: set[str] = set()
    for cell in cells:
        word = AROUND_A_HEADING.sub("", cell)
        found.update(name for name, pattern in HEADINGS.items() if re.fullmatch(pattern, word))
    return found.pop() if len(found) == 1 else ""


def hands(label: str, kind: str = "") -> list[str]:
    """The rows that a label covers, if any. The kind says what a bare 18 means."""
    is_date = re.match(r"0\d-|\d+-0", label)  # 08-08
    if is_date or len(label) > LONGEST_LABEL:
        return []
    if kind == SURRENDER or re.search(SAYS_SURRENDER, label):
        kind = "hard"
    for pattern, plainer in REWORDINGS.items():
        label = re.sub(pattern, plainer, label).strip()

    own_kinds = {KIND_OF_LETTER[word[0]] for word in KIND.findall(label)}
    if not own_kinds:
        return _range(label, kind)
    if len(own_kinds) > 1:
        return []
    kind = own_kinds.pop()
    rows = _range(LEFT_BY_THE_KIND.sub("", KIND.sub(" ", label)), kind)
    return [row for row in rows if row.startswith(kind)]  # "hard A7" is no hand


def _range(label: str, kind: str) -> list[str]:
    """The rows of one hand, of a range such as 5-8, or of an open range such as 17+."""
    row = _hand(label, kind)
    if row:
        return [row]

    label = AND_ABOVE.sub(r">=\1", label)
    label = AND_BELOW.sub(r"<=\1", label)
    open_range = re.fullmatch(r"([<>]=?) ?(.+)", label)
    if open_range:
        sign, end = open_range.groups()
        return _beyond(_hand(end, kind), sign)

    ends = [_hand(end.strip(), kind) for end in BETWEEN_ENDS.split(label)]
    for ladder in LADDERS.values():
        if len(ends) == 2 and ends[0] in ladder and ends[1] in ladder:
            low, high = sorted(ladder.index(end) for end in ends)
            return ladder[low : high + 1]
    return []


def _beyond(row: str, sign: str) -> list[str]:
    """The rows of this row's kind that are <, <=, > or >= it."""
    for ladder in LADDERS.values():
        if row in ladder:
            rung = ladder.index(row)
            rows = ladder[:rung] if "<" in sign else ladder[rung + 1 :]
            return [row, *rows] if "=" in sign else rows
    return []


def _hand(label: str, kind: str) -> str:
    """The row of a single hand, or "" if the label is none."""
    if kind == "pair":
        if label in CARDS:
            return f"pair {cards.name(CARDS[label])}"
        if label in PAIR_TOTALS:
            return f"pair {label}"  # no row of a chart: see `_pairs_by_card` in reading.py
    elif label.isdecimal() and int(label) < len(LADDERS["hard"]):
        is_two_twos = label == "22" and kind != "hard"
        if not is_two_twos:
            return f"{kind or 'hard'} {int(label)}"
    if label == "a":
        return "soft 11"
    return _two_cards(label)


def _two_cards(label: str) -> str:
    """The row of a pair, or of an ace and another card. Any other two cards have no row."""
    found = TWO_CARDS.fullmatch(label)
    if not found or label in TENS_AS_A_NUMBER:
        return ""
    first, between, second = found.groups()
    low, high = sorted([CARDS[first], CARDS[second]])
    if low == high and first + second != "a1":  # A1, A2, A3 are the soft totals
        return f"pair {cards.name(low)}"
    is_range = first.isdigit() and second.isdigit() and between != ","  # 5-11 is not 5,A
    if low == cards.ACE and not is_range:
        return f"soft {11 + high}"
    return ""

"""Pictures as a file: drawn in a PDF, PNG or SVG, or as numbers in a CSV."""

from collections.abc import Sequence
from importlib.util import find_spec

from .picture import Picture, Row, keys_of
from .spreadsheet import csv_of

DRAWN = (".pdf", ".png", ".svg")


def has_matplotlib() -> bool:
    """In a browser it is missing. This looks without importing it, which would take a second."""
    try:
        return find_spec("matplotlib") is not None
    except ImportError:  # an import hook may refuse it, where Python's own would find nothing
        return False


SUFFIXES = (*DRAWN, ".csv") if has_matplotlib() else (".csv",)  # what can be made here


def rows(pictures: Sequence[Picture]) -> list[Row]:
    """The pictures' numbers. If there are several pictures, each row names its own."""
    every = []
    for picture in pictures:
        name = {"picture": picture.title} if len(pictures) > 1 else {}
        every += [name | row for row in picture.rows()]
    blank = dict.fromkeys(keys_of(every))
    return [blank | row for row in every]


def export(pictures: Sequence[Picture], suffix: str, title: str = "", footnote: str = "") -> bytes:
    """The content of a file whose name ends in `suffix`."""
    suffix = suffix.lower()
    if suffix == ".csv":
        table = rows(pictures)
        return csv_of([keys_of(table), *(row.values() for row in table)])
    if suffix not in DRAWN:
        raise ValueError("The file's name must end in .pdf, .png, .svg or .csv.")
    if not has_matplotlib():
        raise ValueError(f"Saving a {suffix} file needs the installed course. A .csv works here.")
    from . import paper  # only now, since matplotlib is slow to load

    page = paper.page(pictures, title, footnote)
    return page.content(suffix.removeprefix("."))

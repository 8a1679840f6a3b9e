"""A strategy chart on a page of its own."""

import os

from .. import blackjack
from .._support import files
from .charts import ChartPicture
from .machinery import numerals
from .machinery.export import export


def save_card(chart: blackjack.Chart, rules: blackjack.Rules, path: str | os.PathLike[str]) -> None:
    """One printable page, as .pdf or .png: the chart, the rules and the exact return."""
    path = files.named(path)
    if path.suffix.lower() not in (".pdf", ".png"):
        raise ValueError("A card's file name must end in .pdf or .png.")
    exact = numerals.percent(blackjack.evaluate(chart, rules), 3)
    picture = ChartPicture(chart, f"Exact return: {exact} of the bet")
    picture.note = f"The table: {', '.join(rules.sign())}."
    files.write_whole(path, export([picture], path.suffix, "Blackjack strategy"))

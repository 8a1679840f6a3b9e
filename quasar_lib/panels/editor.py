"""Lesson 05: paint or load a chart, and see what each difference costs."""

import re
from collections.abc import Generator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from .. import blackjack, cards, plots
from .._support import arguments
from ..blackjack.chart import CODES, checked, meaning
from ..blackjack.chart_file import MOST_BYTES, parse_chart
from ..blackjack.comparisons import WHY_BETTER
from ..plots.charts import COLOURS, ChartPicture
from ..plots.machinery.export import SUFFIXES
from ..plots.machinery.grid import Cell, Grid, cell
from ..plots.machinery.html import line
from ..plots.machinery.numerals import counted, percent, rounded
from ..plots.machinery.picture import sentences
from .machinery import Control, Panel, View, button, menu, text_box, upload
from .machinery.code import call
from .machinery.controls import with_own

SAVES = {"Save": ".csv", "Card as PDF": ".pdf", "Card as PNG": ".png"}
ROUNDING = 1e-13  # two returns that differ by less are the same


@dataclass(eq=False)
class WithAChart(Panel):
    """A chart and its table. Unless they are given: basic strategy, and the chart's own table."""

    chart: blackjack.Chart = None  # type: ignore[assignment]
    rules: blackjack.Rules = None  # type: ignore[assignment]

    def set_up(self) -> None:
        own_table = self.chart and checked(self.chart).rules
        self.rules = self.rules or own_table or blackjack.Rules()
        self.chart = (self.chart or blackjack.solve(self.rules).chart).at(self.rules)

    @property
    def code(self) -> str:
        settings = self.settings
        if self.rules == blackjack.Rules():
            settings["rules"] = None
        if self.chart == blackjack.solve(self.rules).chart:
            settings["chart"] = None
        return call(type(self), settings)

    def use(self, chart: blackjack.Chart, rules: blackjack.Rules) -> None:
        self.chart = chart.at(rules)
        self.rules = rules

    def set_table(self, rules: blackjack.Rules) -> None:
        self.use(self.chart, rules)

    def examples(self) -> dict[str, blackjack.Chart]:
        return {
            "Basic strategy": blackjack.solve(self.rules).chart,
            "Copy the dealer": blackjack.COPY_THE_DEALER,
            "Never bust": blackjack.NEVER_BUST,
        }

    def load(self, name: str, chart: blackjack.Chart) -> None:
        self.use(chart, chart.rules or self.rules)
        whose = "with its table:" if chart.rules else "which names no table, so it is played at"
        self.message = f"Loaded {name}, {whose} {self.rules.title()}."

    def file_menu(self) -> Control:
        """The charts that are saved beside the notebook."""

        def load(name: str) -> None:
            if name:
                self.load(name, blackjack.read_chart(Path(name).absolute()))

        files = {path.name: path.name for path in sorted(Path().glob("*.csv"))}
        prompt = "open…" if files else "none yet"
        return menu("Saved chart", "", {prompt: ""} | files, load)

    def table_menu(self) -> Control:
        own = {"Yours": self.start["rules"], "The file's": self.rules}
        return menu("Table", self.rules, with_own(blackjack.TABLES, own), self.set_table)


@dataclass(eq=False)
class ChartEditor(WithAChart):
    """Paint a chart of your own. `.chart` is the painting, and it is kept."""

    brush: str = "S"
    file_name: str = "my_chart"
    WORK = ("chart", "rules")

    def set_up(self) -> None:
        super().set_up()
        arguments.choice("brush", self.brush, list(CODES))
        self.taken: Path | None = None  # the file that "Replace it" would replace
        self.refused: tuple[str, int] | None = None  # a cell that the brush cannot paint

    def touch(self, label: str, *more: Any, **options: Any) -> None:
        """Any other action withdraws a question or a refusal."""
        self.taken = None
        self.refused = None
        super().touch(label, *more, **options)

    def paint(self, clicked: str) -> None:
        """One cell, such as "hard 16/10", or with "hard 16/0" its whole row."""
        row, column = clicked.split("/")
        upcard = None if column == "0" else int(column)
        if blackjack.Action.SPLIT in CODES[self.brush] and not row.startswith("pair"):
            self.refused = (row, upcard or 2)
        else:
            self.chart = self.chart.with_code(row, upcard, self.brush)

    def ask_to_write(self, suffix: str) -> None:
        stem = re.sub(r"(?i)\.(csv|pdf|png)$", "", self.file_name.strip())
        if not stem.strip(".") or set(stem) & set('/\\:*?"<>|'):
            raise ValueError("Give a plain file name, such as my_chart.")
        path = Path(stem + suffix)
        if path.exists():
            self.taken = path
            self.message = f'{path} already exists. Press "Replace it", or change the name.'
        else:
            self.write(path)

    def write(self, path: Path) -> None:
        if path.suffix == ".csv":
            self.chart.save(path)
        else:
            plots.save_card(self.chart, self.rules, path)
        self.message = f"Saved {path} beside the notebook."

    def _exported(self, suffix: str) -> bytes:
        """As numbers, the picture is the chart's own file, with its table."""
        return self.chart.as_csv() if suffix.lower() == ".csv" else super()._exported(suffix)

    def ranking(self) -> Generator[None, None, None]:
        """Pricing a whole chart takes a moment, so the painting is shown first."""
        self.costs: list[object] = [line("Pricing the differences…")]
        yield
        found = blackjack.differences(self.chart, self.rules)
        self.costs = [line(f"Differences from basic strategy: {len(found)}.")]
        body = []
        for each in found:
            names = [each.row, cards.name(each.upcard), each.yours, each.basic]
            body.append([*map(cell, names), Cell(each.cost, rounded(each.cost, 4))])
        if body:
            headings = ["Hand", "Upcard", "Yours", "Basic", "Bets lost per 100 hands"]
            self.costs.append(Grid("Each difference, priced alone", headings, body, scrolls=True))
        # If the whole chart gains, the view says why already.
        if any(each.is_better for each in found) and self.gain() <= ROUNDING:
            self.costs.append(line("A loss below zero is a true gain. ", WHY_BETTER))

    def gain(self) -> float:
        """Over basic strategy. It is nearly always a loss."""
        return blackjack.evaluate(self.chart, self.rules) - blackjack.edge(self.rules)

    def controls(self) -> dict[str, list[Control]]:
        brushes = []
        for code, colour in COLOURS.items():
            act = partial(self.change, brush=code)
            brushes.append(button(code, act, colour=colour, pressed=code == self.brush))
        starts = []
        for name, chart in self.examples().items():
            starts.append(button(name, partial(self.use, chart, self.rules)))

        def uploaded(name: str, content: bytes) -> None:
            self.load(name, parse_chart(content))

        files = [text_box("File name", self.file_name, self.sets("file_name"))]
        for label, suffix in SAVES.items():
            if suffix in SUFFIXES:
                files.append(button(label, partial(self.ask_to_write, suffix)))
        files.append(upload("Upload", MOST_BYTES + 1, uploaded))
        if self.taken:
            files.append(button("Replace it", partial(self.write, self.taken)))
        return {
            f"Brush: {meaning(self.brush)}": [*brushes, self.undo_button()],
            "Start from": [*starts, self.file_menu(), self.table_menu()],
            "Files": files,
        }

    def view(self) -> View:
        self.work_on((self.chart, self.rules), self.ranking())
        basic = blackjack.solve(self.rules).chart
        picture = ChartPicture(self.chart, f"Your chart at {self.rules.title()}", basic)
        picture.dark_means = "differ from basic strategy at this table"
        if self.refused:
            picture.chosen = self.refused
            picture.aside = "Only a pair can be split. Choose another brush."

        mine = percent(blackjack.evaluate(self.chart, self.rules), 3)
        printed = percent(blackjack.edge(self.rules), 3)
        figures = {"Your return": mine, "Basic strategy": printed}
        gap = rounded(100 * abs(self.gain()), 3)
        verdict = ""
        if self.gain() > ROUNDING:
            figures["Gained per 100 bets"] = gap
            verdict = f"You beat the printed chart! {WHY_BETTER}"
        else:
            figures["Lost per 100 bets"] = gap
        cells = counted(len(picture.changes()), "cell")
        said = f"Your chart returns {mine}, and basic strategy {printed}. They differ in {cells}"
        return View(
            picture,
            figures,
            self.controls(),
            below=line(verdict) if verdict else "",
            extra=self.costs,
            on_cell=self.paint,
            says=sentences(picture.aside, said, verdict),
        )

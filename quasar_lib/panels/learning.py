"""Lesson 08: watch a learner's chart form."""

import math
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass

from .. import blackjack
from .._support import arguments
from ..blackjack.chart import ROWS, checked
from ..plots import rounds as pictures
from ..plots.charts import ChartPicture
from ..plots.machinery.numerals import counted, percent, rounded
from .machinery import Panel, View, button, slider
from .machinery.controls import SEEDS

GAMES = (1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000, 200_000, 500_000, 1_000_000)
MOST_GAMES = 5_000_000
TOTALS = [row for row in ROWS if not row.startswith("pair")]  # all are shown, so that none jumps
Learner = Callable[[int], Iterable[tuple[int, blackjack.Chart]]]


@dataclass(eq=False)
class Learning(Panel):
    """`learner(seed)` yields the games played and its chart so far, every thousand games or so.

    Each chart is priced exactly, against the best chart that only hits and stands.
    """

    learner: Learner
    rules: blackjack.Rules = blackjack.Rules(decks=math.inf)
    games: int = 1000
    seed: int = 1

    def set_up(self) -> None:
        if not callable(self.learner):
            raise TypeError("learner must be a function that takes a seed and yields charts.")
        self.best = blackjack.best_chart(self.rules, doubling=False, splitting=False)
        self.seeded: int | None = None  # the seed that the charts came from

    def learning(self, games: int) -> Generator[None, None, None]:
        """Play on until that many games. Charts that were passed on the way are remembered."""
        if self.seeded != self.seed:
            self.progress = iter(self.learner(self.seed))
            self.seeded = self.seed
            self.charts: dict[int, blackjack.Chart] = {}
        if max(self.charts, default=0) >= games:
            return
        try:
            for played, chart in self.progress:
                self.charts[played] = checked(chart)
                if played >= games:
                    return
                yield
        except (Exception, KeyboardInterrupt):
            # A generator that has raised cannot go on. A new one retraces its games, by the seed.
            self.progress = iter(self.learner(self.seed))
            raise

    def set_games(self, games: int) -> None:
        if games < min(self.charts):
            raise ValueError(f"The learner's first chart comes after {min(self.charts):,} games.")
        self.games = games

    def newest_by(self, games: int) -> int:
        """The games that lie behind the newest chart, at that point."""
        return max((played for played in self.charts if played <= games), default=min(self.charts))

    def view(self) -> View:
        games = arguments.whole("Games", self.games, 1, MOST_GAMES)
        seed = arguments.whole("Seed", self.seed, 0, 10**9)
        self.work_on((games, seed), self.learning(games))
        if not self.charts:
            raise ValueError("The learner yielded no chart.")
        if not self.working:
            # The slider shows what was really played.
            games = max(min(self.charts), min(games, max(self.charts)))
            self.games = games
            self.working_on = (games, seed)

        played = self.newest_by(games)
        title = f"What it has learned from {played:,} games"
        if self.working:
            title += " so far…"
        picture = ChartPicture(self.charts[played], title, self.best, "are mistakes", only=TOTALS)
        wrong = len(picture.changes())

        best = blackjack.evaluate(self.best, self.rules)
        stages = sorted({played, *(self.newest_by(stop) for stop in GAMES if stop < played)})
        costs = {n: best - blackjack.evaluate(self.charts[n], self.rules) for n in stages}
        cost = rounded(100 * costs[played], 3) + "%"
        return View(
            picture,
            {
                "Wrong cells": wrong,
                "They cost": cost,
                "Its exact return": percent(best - costs[played], 3),
            },
            {
                "": [
                    slider("Games", games, GAMES, self.set_games, free=True),
                    slider("Seed", seed, SEEDS, self.sets("seed"), free=True),
                    button("Stop", self.stop, self.working),
                ]
            },
            extra=pictures.regret(costs),
            says=f"{title}: a chart with {counted(wrong, 'wrong cell')}, at a cost of {cost}.",
        )

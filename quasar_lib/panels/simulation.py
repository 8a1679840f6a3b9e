"""Lesson 06: what half a percent feels like."""

import math
import os
from collections.abc import Generator
from functools import partial
from pathlib import Path

import ipywidgets as widgets
import numpy as np
from numpy.typing import NDArray

from .. import blackjack
from ..blackjack.chart import checked
from ..blackjack.systems import martingale_bets
from ..montecarlo import Estimate
from ..plots import simulation as pictures
from ..plots.markup import headline, signed, table
from .background import Background
from .controls import Picture, Text, menu, row, slider, stepper
from .editor import EXAMPLES
from .panel import Panel

RULES = blackjack.Rules()


def _results(players: int, hands: int, seed: int) -> NDArray[np.float64]:
    """[player, hand]. Every round has its own shuffle, so one long run can be shared out."""
    run = blackjack.simulate(blackjack.solve(RULES).chart, RULES, players * hands, seed, players=1)
    assert run.bankrolls is not None
    return np.diff(run.bankrolls).reshape(players, hands)


def _running(results: NDArray[np.float64]) -> NDArray[np.float32]:
    """Running totals of the winnings, and of the blackjacks, which alone pay 1.5."""
    totals = np.cumsum([results, results == 1.5], axis=2, dtype=np.float32)
    return np.pad(totals, [(0, 0), (0, 0), (1, 0)])


def _average(values: NDArray[np.generic], spec: str) -> str:
    """Over independent players, with its 95% interval."""
    error = values.std(ddof=1) / math.sqrt(len(values))
    return format(Estimate(values.mean(), error, 1.96 * error), spec).replace("-", "−")


class Players(Panel):
    def __init__(self) -> None:
        self.hands = stepper("Hands", [100, 300, 1000, 3000, 10_000], 10_000)
        self.pays = slider("Blackjack pays", 1.5, 1, 2, 0.1, width=11)
        self.seed = slider("Seed", 1, 1, 50, width=11)
        self.crowd = _running(_results(200, 10_000, seed=1))
        self.figures, self.picture = Text(2), Picture()
        super().__init__(row(self.hands, self.pays, self.seed), self.figures, self.picture)

    def draw(self) -> None:
        pays = round(self.pays.value, 1)
        hands = np.linspace(0, self.hands.value, 101).astype(int)
        four = _running(_results(4, 10_000, self.seed.value))
        # The payout changes no decision, so the same cards serve for every setting.
        paths, crowd = (
            won[:, hands] + (pays - 1.5) * blackjacks[:, hands].astype(float)
            for won, blackjacks in (four, self.crowd)
        )
        edge = blackjack.edge(blackjack.Rules(blackjack_pays=pays))
        self.picture.draw(pictures.players, hands, paths, crowd, edge)
        self.figures.show(
            headline(
                {
                    "Exact return": signed(edge, ".2%"),
                    "Expected profit (bets)": signed(edge * self.hands.value, ".1f"),
                    "Players who are ahead": _average(crowd[:, -1].round(6) > 0, ".0%"),
                }
            )
        )


class LongRun(Panel):
    def __init__(self, chart: blackjack.Chart | None = None) -> None:
        self.charts = {} if chart is None else {"Your chart": partial(checked, checked(chart))}
        self.charts |= {name: partial(make, RULES) for name, make in EXAMPLES.items()}
        self.charts |= {
            path.name: partial(blackjack.read_chart, path) for path in sorted(Path().glob("*.csv"))
        }
        self.chart = menu("Chart", list(self.charts))
        self.rounds = menu(
            "Rounds", {"10 million": 10**7, "100 million": 10**8, "1 billion": 10**9}, 8
        )
        self.background = Background(self)
        self.go, self.stop = (
            self.button("Run", self.start),
            self.button("Stop", self.background.stop),
        )
        self.progress = widgets.FloatProgress(max=1, layout={"width": "8em"})
        self.seed, self.exact = 0, 0.0
        self.history: dict[int, Estimate] = {}
        self.settings: tuple[str, int] | None = None
        self.figures, self.picture = Text(2), Picture()
        super().__init__(
            row(self.chart, self.rounds, self.go, self.stop, self.progress),
            self.figures,
            self.picture,
        )
        for run in self.next_run():  # so that there is a picture from the start
            self.keep(run)
        self.update()

    @property
    def done(self) -> int:
        return max(self.history, default=0)

    def start(self) -> None:
        self.background.start(self.next_run(), self.keep)

    def next_run(self) -> Generator[blackjack.Run, None, None]:
        self.seed, self.history = self.seed + 1, {}
        chart = self.charts[self.chart.value]()
        self.exact = blackjack.evaluate(chart, RULES)
        workers = max((os.cpu_count() or 1) - 1, 1)  # leave a core, so that Stop answers at once
        return blackjack.simulating(chart, RULES, self.rounds.value, self.seed, workers=workers)

    def keep(self, run: blackjack.Run) -> None:
        # The axis is logarithmic, so late points crowd together. Keep the newest and a few others.
        if len(self.history) > 1 and self.done < 1.03 * list(self.history)[-2]:
            self.history.popitem()
        self.history[run.rounds] = run.estimate

    def draw(self) -> None:
        if self.settings != (self.chart.value, self.rounds.value):
            self.background.stop()
            self.settings, self.history = (self.chart.value, self.rounds.value), {}
        self.go.disabled, self.stop.disabled = self.background.running, not self.background.running
        self.progress.value = self.done / self.rounds.value
        if not self.done:  # a run keeps the figure of the chart that it began with
            self.exact = blackjack.evaluate(self.charts[self.chart.value](), RULES)
        estimate = f"{self.history[self.done]:+.3%}".replace("-", "−") if self.done else "press Run"
        played = f"Rounds (seed {self.seed})" if self.done else "Rounds"
        self.figures.show(
            headline(
                {"Exact": signed(self.exact, ".3%"), played: f"{self.done:,}", "Estimate": estimate}
            )
        )
        self.picture.draw(pictures.closing_in, self.history, self.exact, self.rounds.value)


class Martingale(Panel):
    def __init__(self) -> None:
        self.limit = stepper("Table limit", [2**power for power in range(11)], 128)
        self.hands = slider("Hands", 100, 20, 300, 20)
        self.results = _results(2000, 300, seed=1)
        self.picture, self.figures = Picture(columns=2, height=2.9), Text(3)
        super().__init__(row(self.limit, self.hands), self.picture, self.figures)

    def draw(self) -> None:
        results = self.results[:, : self.hands.value]
        systems = {
            "Flat betting": np.ones(results.shape),
            "Martingale": martingale_bets(results, self.limit.value),
        }
        profits = {name: (bets * results).sum(axis=1) for name, bets in systems.items()}
        self.picture.draw(pictures.nights, profits)
        rows = []
        for name, profit in profits.items():
            staked = systems[name].sum(axis=1).mean()
            ahead, worst = _average(profit > 0, ".0%"), signed(profit.min(), ",.0f")
            averages = _average(profit, "+.1f"), signed(blackjack.edge(RULES) * staked, ".1f")
            rows.append([name, ahead, worst, f"{staked:,.0f}", *averages])
        header = ["2,000 players", "Ahead", "Worst", "Staked", "Average profit", "Edge × staked"]
        self.figures.show(table(header, rows))

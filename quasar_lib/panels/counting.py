"""Lesson 07: take cards out of the shoe, then count them."""

from typing import Any

import ipywidgets as widgets

from .. import blackjack, cards
from ..blackjack.shoe import ONE_DECK
from ..plots import simulation as pictures
from ..plots.charts import chart_table
from ..plots.markup import headline, line, signed
from . import compiling  # noqa: F401
from .background import Background
from .controls import Picture, Text, extra, menu, row, slider
from .panel import Panel

RULES = blackjack.Rules()
ROUNDS = 40_000_000


class Removal(Panel):
    def __init__(self) -> None:
        self.decks = menu("Decks", [1, 2, 4, 6, 8], 5)
        self.gone = {
            card: slider(
                f"{card}s out" if card > 1 else "Aces out", 0, 0, 4, width=9.5, label_width=4.4
            )
            for card in range(1, 11)
        }
        refill = self.preset("Put them all back", dict.fromkeys(self.gone.values(), 0))
        self.figures, self.chart = Text(2), Text()
        super().__init__(
            row(self.decks, refill), row(*self.gone.values()), self.figures, self.chart
        )

    def draw(self) -> None:
        for card, control in self.gone.items():
            control.max = self.decks.value * ONE_DECK[card - 1]
        rules = blackjack.Rules(decks=self.decks.value)
        removed = [card for card, control in self.gone.items() for _ in range(control.value)]
        analysis = blackjack.solve(rules, removed)
        running, left = (
            sum(blackjack.HI_LO[card - 1] for card in removed),
            sum(analysis.shoe.counts),
        )
        aces_left = analysis.shoe.counts[0]
        self.figures.show(
            headline(
                {
                    "Return, best play": signed(analysis.expected_return, ".2%"),
                    "Full shoe": signed(blackjack.solve(rules).expected_return, ".2%"),
                    "Hi-Lo true count": signed(running * 52 / left, ".1f"),
                    "Insurance": signed(blackjack.insurance(rules, removed), ".1%")
                    if aces_left
                    else "no aces",
                }
            )
        )
        self.chart.show(chart_table(analysis.chart, blackjack.solve(rules).chart))


class Counting(Panel):
    def __init__(self) -> None:
        small = {"style": {"description_width": "1em"}, "layout": {"width": "4.4em"}}
        self.tags = [
            widgets.BoundedIntText(tag, min=-3, max=3, description=cards.name(card), **small)
            for card, tag in enumerate(blackjack.HI_LO, start=1)
        ]
        hi_lo = self.preset("Hi-Lo", dict(zip(self.tags, blackjack.HI_LO)))
        self.penetration = slider("Penetration %", 75, 10, 90, 5, width=11)
        self.top_bet = slider("Top bet", 8, 1, 20, width=11)
        self.bankroll = slider("Bankroll", 400, 50, 2000, 50, width=11)
        self.background = Background(self)
        self.settings = self._settings()
        self.chart = blackjack.solve(RULES).chart
        self.run = blackjack.simulate(self.chart, RULES, ROUNDS, **self.settings)
        self.plotted: blackjack.Run | None = None
        self.figures, self.picture, self.note = Text(2), Picture(columns=2), Text(2)
        super().__init__(
            extra(row(widgets.Label("Tags"), *self.tags, hi_lo)),
            row(self.penetration, self.top_bet, self.bankroll),
            self.figures,
            self.picture,
            extra(self.note),
        )

    def _settings(self) -> dict[str, Any]:
        return {
            "seed": 1,
            "penetration": self.penetration.value / 100,
            "tags": [tag.value for tag in self.tags],
        }

    def bet(self, true_count: int) -> float:
        """One unit up to +1, rising evenly to the top bet at +5."""
        return 1 + (self.top_bet.value - 1) * min(max(true_count - 1, 0), 4) / 4

    def draw(self) -> None:
        if self.settings != self._settings():  # a rough answer now, and a finer one as it comes
            self.settings = self._settings()
            self.run = blackjack.simulate(self.chart, RULES, 500_000, **self.settings)
            runs = blackjack.simulating(self.chart, RULES, ROUNDS, **self.settings)
            self.background.start(runs, lambda run: setattr(self, "run", run), delay=0.15)
        betting = blackjack.betting(self.run, self.bet)
        won = f"{signed(100 * betting.win_rate.mean)} ± {100 * betting.win_rate.margin:.2f}"
        self.figures.show(
            headline(
                {
                    "Units won per 100 hands": won,
                    "Their std. deviation": f"{10 * betting.std_dev:.0f}",
                    "Average bet": f"{betting.average_bet:.2f}",
                    "Risk of ruin": f"{betting.risk_of_ruin(self.bankroll.value):.0%}",
                }
            )
        )
        if self.plotted is not self.run:
            self.picture.draw(pictures.by_count, self.run)
            self.plotted = self.run
        balance = sum(tag.value for tag in self.tags) + 3 * self.tags[-1].value
        uneven = (
            " These tags do not add to zero over a deck, so the count drifts." if balance else ""
        )
        still = ", and counting" if self.background.running else ""
        self.note.show(line(f"From {self.run.rounds:,} rounds{still}. Sums are in units.", uneven))

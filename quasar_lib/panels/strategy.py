"""Lesson 05: the chart under any rules, and the value of any hand."""

import math

import ipywidgets as widgets

from .. import blackjack, cards
from ..blackjack.chart import CODES, UPCARDS
from ..plots.charts import action_values, chart_table
from ..plots.markup import headline, line, signed
from . import compiling  # noqa: F401
from .background import Background
from .controls import Grid, Text, check_box, extra, menu, row, slider, text_box
from .panel import Panel

STANDARD = blackjack.TABLES["Standard"]
DECKS = {str(decks): decks for decks in range(1, 9)} | {"infinite": math.inf}


class Strategy(Panel):
    def __init__(self) -> None:
        self.settings = {
            "decks": menu("Decks", DECKS, 7, 5.4),
            "double_on": menu("Double on", ["any", "9-11", "10-11"], 5.4, 5.4),
            "max_hands": menu(
                "Split to", {"no splits": 1, "2 hands": 2, "3 hands": 3, "4 hands": 4}, 7, 5.4
            ),
            "hit_soft_17": check_box("Dealer hits soft 17"),
            "double_after_split": check_box("Double after split"),
            "resplit_aces": check_box("Resplit aces"),
            "hit_split_aces": check_box("Hit split aces"),
            "surrender": check_box("Surrender"),
            "peek": check_box("Dealer peeks"),
            "blackjack_pays": slider("Blackjack pays", 1.5, 1, 2, 0.05, width=12),
        }
        for rule, control in self.settings.items():
            control.value = getattr(STANDARD, rule)
        presets = [
            self.preset(name, {self.settings[rule]: value for rule, value in vars(rules).items()})
            for name, rules in blackjack.TABLES.items()
        ]
        self.prices = {rule: widgets.HTML().add_class("q-price") for rule in self.settings}
        *priced, payout = (
            widgets.HBox([control, self.prices[rule]], layout={"min_width": "19em"})
            for rule, control in self.settings.items()
        )
        self.costs, self.priced = blackjack.rule_costs(STANDARD), STANDARD
        self.background = Background(self)
        self.chosen = ("hard 16", 10)
        self.figures, self.cell = Text(2), Text(3.2)
        self.grid = Grid(
            lambda name, up: self.update(
                lambda: setattr(self, "chosen", (name, up or self.chosen[1]))
            )
        )
        note = widgets.HTML(
            "In brackets: what switching that rule would do to the return, in points (% of a bet)."
        )
        # The rules stand beside the chart if there is room, so that both are in view.
        board = widgets.VBox([row(*priced), note], layout={"flex": "1 1 19.5em"})
        chart = widgets.VBox([self.grid], layout={"flex": "99 1 39.5em"})
        both = row(extra(board), chart)
        both.layout.align_items = "flex-start"
        super().__init__(row(*presets, extra(payout)), self.figures, both, extra(self.cell))

    @property
    def rules(self) -> blackjack.Rules:
        chosen = {rule: control.value for rule, control in self.settings.items()}
        return blackjack.Rules(**chosen | {"blackjack_pays": round(chosen["blackjack_pays"], 2)})

    def draw(self) -> None:
        rules = self.rules
        analysis, usual = blackjack.solve(rules), blackjack.solve(STANDARD).chart
        changed = sum(
            a != b for rows in zip(analysis.chart.cells, usual.cells) for a, b in zip(*rows)
        )
        self.figures.show(
            headline(
                {
                    "Return with this chart": signed(blackjack.edge(rules), ".3%"),
                    "Against the standard table": signed(
                        100 * (blackjack.edge(rules) - blackjack.edge(STANDARD)), ".3f"
                    )
                    + " points",
                    "Cells changed": changed,
                }
            )
        )
        self.grid.show(chart_table(analysis.chart, usual, self.chosen))
        name, up = self.chosen
        self.cell.show(
            action_values(f"{name} against {cards.name(up)}", analysis.row_values(name, up))
        )

        if rules != self.priced:  # ten more tables to solve: let the chart paint first
            self.priced = rules
            costs = (blackjack.rule_costs(each) for each in [rules])
            self.background.start(costs, lambda found: setattr(self, "costs", found), delay=0.15)
        for rule, (other, move) in self.costs.items():
            choice = getattr(other, rule)
            label = ("on" if choice else "off") if isinstance(choice, bool) else choice
            price = f"({label}: {signed(100 * move)})"
            self.prices[rule].value = f'<span style="line-height:2">{price}</span>'
        (self.box.add_class if self.background.running else self.box.remove_class)("q-pending")


class HandCalculator(Panel):
    def __init__(self) -> None:
        self.cards = text_box("Your cards", "10 2", 10)
        self.upcard = menu("Upcard", {cards.name(up): up for up in UPCARDS}, 5)
        self.decks = menu("Decks", DECKS, 7)
        self.upcard.value, self.decks.value = 4, 6
        self.values = Text(5.5)
        super().__init__(row(self.cards, self.upcard, self.decks), self.values)

    def draw(self) -> None:
        hand, up = self.cards.value.replace(",", " ").split(), self.upcard.value
        analysis = blackjack.solve(blackjack.Rules(decks=self.decks.value))
        values = analysis.values(hand, up)
        name = f"{'soft' if blackjack.is_soft(hand) else 'hard'} {blackjack.total(hand)}"
        if "split" in values:
            name = f"pair {cards.name(cards.value(hand[0]))}"
        says = next(
            str(action) for action in CODES[analysis.chart.code(name, up)] if str(action) in values
        )
        loss = 100 * (max(values.values()) - values[says])
        verdict = (
            f"these exact cards do better, by {loss:.2f}% of the bet" if loss else "the cards agree"
        )
        self.values.show(
            action_values(f"{','.join(hand).upper()} against {cards.name(up)}", values),
            line(f"The chart's row for {name} says {says}: {verdict}."),
        )

"""Lesson 05: the chart under any rules and any pay table, and the value of any hand."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle
from typing import Any

from .. import blackjack, cards
from ..blackjack.chart import CODES, UPCARDS
from ..blackjack.comparisons import rule_cost
from ..blackjack.rules import ABOUT, checked
from ..plots import play, tables
from ..plots.charts import ChartPicture, action_values, closest_call
from ..plots.machinery.html import line
from ..plots.machinery.numerals import percent, rounded
from ..plots.machinery.picture import sentences
from .machinery import Control, Panel, View, button, menu, slider, steps, switch, text_box
from .machinery.controls import with_own

PAY_RULES = [name for name, rule in ABOUT.items() if rule.pay]
TABLE_RULES = [name for name in ABOUT if name not in PAY_RULES or name == "blackjack_pays"]


@dataclass(eq=False)
class AtATable(Panel):
    """What the blackjack panels share: a table's rules, and a control for any of them."""

    rules: blackjack.Rules = blackjack.Rules()

    def set_up(self) -> None:
        checked(self.rules)

    def set_rules(self, changes: Mapping[str, Any]) -> None:
        self.rules = replace(self.rules, **changes)

    def set_rule(self, name: str, setting: object) -> None:
        self.set_rules({name: setting})

    def rule_control(self, name: str) -> Control:
        rule = ABOUT[name]
        setting = getattr(self.rules, name)
        act = partial(self.set_rule, name)
        if rule.slider:
            return slider(rule.label, setting, steps(*rule.slider), act, free=True)
        if rule.choices:
            return menu(rule.label, setting, rule.choices, act)
        return switch(rule.label, setting, act)


@dataclass(eq=False)
class _Solved(AtATable):
    """Basic strategy, set beside the chart for an old table."""

    old: blackjack.Rules | None = None  # to compare with, if not the table that it opens with

    def set_up(self) -> None:
        self.before = self.old or self.rules
        self.old_chart = blackjack.solve(self.before).chart
        self.chosen: tuple[str, int] | None = None

    def choose(self, cell: str) -> None:
        """Open a cell's values, or close them. A row's own label is "hard 16/0"."""
        row, up = cell.split("/")
        if up == "0" or self.chosen == (row, int(up)):
            self.chosen = None
        else:
            self.chosen = (row, int(up))

    def solved(self, controls: Mapping[str, list[Control]]) -> View:
        self.old = None if self.rules == self.before else self.before  # for `.code`
        analysis = blackjack.solve(self.rules)
        picture = ChartPicture(analysis.chart, f"Best play at {self.rules.title()}", self.old_chart)
        best = percent(blackjack.evaluate(analysis.chart, self.rules), 3)
        old = percent(blackjack.evaluate(self.old_chart, self.rules), 3)
        said = f"Best play returns {best}, and the old chart {old}. {picture.changes_in_words()}"
        if self.chosen:
            row, up = self.chosen
            values = action_values(f"{row} against {cards.name(up)}", analysis.row_values(row, up))
            picture.chosen = self.chosen
            picture.aside = values
            said = sentences(*repr(values).splitlines(), said)
        figures = {
            "Return, this chart": best,
            "The old chart": old,
            "Cells changed": len(picture.changes()),
        }
        return View(picture, figures, controls, on_cell=self.choose, says=said)


@dataclass(eq=False)
class Strategy(_Solved):
    """A table's rules, each with its price. Click a cell for its values."""

    def pricing(self) -> Generator[None, None, None]:
        """Each price is another table to solve, so the chart is shown first."""
        self.prices: dict[str, str] = {}
        for name in TABLE_RULES:
            yield
            other, change = rule_cost(self.rules, name)
            setting = getattr(other, name)
            if isinstance(setting, bool):
                words = "on" if setting else "off"
            else:
                words = other.in_words()[name]
            self.prices[name] = f"if {words}: {percent(change)}"

    def view(self) -> View:
        self.work_on(self.rules, self.pricing())
        presets = []
        for name, rules in with_own(blackjack.TABLES, {"Yours": self.start["rules"]}).items():
            act = partial(self.change, rules=rules)
            presets.append(button(name, act, pressed=rules == self.rules))
        missing = "…" if self.working else "not priced"
        priced = [
            replace(self.rule_control(name), note=self.prices.get(name, missing))
            for name in TABLE_RULES
        ]
        return self.solved({"Tables": presets, "Rules": priced})


@dataclass(eq=False)
class PayTable(_Solved):
    """What each ending pays. `.rules` is the design, and it is kept."""

    WORK = ("rules",)

    def set_up(self) -> None:
        super().set_up()
        # This one rule needs new odds for the dealer. Find them now, so that its switch is quick.
        blackjack.solve(replace(self.rules, dealer_22_pushes=not self.rules.dealer_22_pushes))

    def set_rule(self, name: str, setting: object) -> None:
        super().set_rule(name, setting)
        if name == "surrender_costs":  # or the slider would move nothing
            super().set_rule("surrender", True)

    def view(self) -> View:
        presets = []
        standard = {**blackjack.PAY_TABLES["Standard"], "surrender": False}
        for name, pays in {**blackjack.PAY_TABLES, "Standard": standard}.items():
            in_force = replace(self.rules, **pays) == self.rules
            presets.append(button(name, partial(self.set_rules, pays), pressed=in_force))
        stakes = {name: self.rule_control(name) for name in [*PAY_RULES, "surrender"]}
        if not self.rules.surrender:
            stakes["surrender_costs"].note = "Moving this turns surrender on."
        controls = {
            "For each unit staked": list(stakes.values()),
            "Pay tables": presets,
            "": [self.undo_button(), button("Reset", self.reset)],
        }
        return self.solved(controls)


@dataclass(eq=False)
class HandCalculator(AtATable):
    """Each action's value for exactly these cards."""

    hand: str = "10 2"
    upcard: cards.Card = 4

    def view(self) -> View:
        hand = self.hand.upper().replace(",", " ").split()
        up = cards.value(self.upcard)
        analysis = blackjack.solve(self.rules)
        values = analysis.values(hand, up)
        verdict = _against_the_chart(analysis.chart, hand, up, values)
        names = [cards.name(cards.value(card)) for card in hand]
        seats = {
            "Dealer": [play.Hand([cards.name(up) + "♠", None])],
            "You": [play.Hand([name + suit for name, suit in zip(names, cycle("♥♣♦♠"))])],
        }
        ranked = dict(sorted(values.items(), key=lambda pair: pair[1], reverse=True))
        worth = tables.table({"bets": ranked}, f"At {self.rules.title()}", x="action", digits=4)
        upcards = {cards.name(card): card for card in UPCARDS}
        return View(
            play.Felt(seats, verdict),
            controls={
                "": [
                    text_box("Your cards", self.hand, self.sets("hand")),
                    menu("Upcard", up, upcards, self.sets("upcard")),
                    self.rule_control("decks"),
                ]
            },
            below=[worth, line(closest_call(values))],
            says=f"{closest_call(values)} {verdict}",
        )


def _against_the_chart(
    chart: blackjack.Chart, hand: list[str], up: int, values: Mapping[str, float]
) -> str:
    if "split" in values:
        row = f"pair {cards.name(cards.value(hand[0]))}"
    elif blackjack.is_soft(hand):
        row = f"soft {blackjack.total(hand)}"
    else:
        row = f"hard {blackjack.total(hand)}"
    first_choice, otherwise = map(str, CODES[chart.code(row, up)])
    action = first_choice if first_choice in values else otherwise
    loss = max(values.values()) - values[action]
    verdict = "the cards agree"
    if loss:
        verdict = f"these exact cards do better, by {rounded(100 * loss)}% of the bet"
    return f"The chart's row for {row} says {action}: {verdict}."

"""Lesson 07: take cards out of the shoe, then count them."""

import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from .. import blackjack, cards
from .._support import arguments, compiling
from ..blackjack.shoe import ONE_DECK, Shoe
from ..plots import rounds as pictures
from ..plots.charts import ChartPicture
from ..plots.machinery.numerals import chance, percent, rounded, signed, with_margin
from .machinery import Control, View, button, menu, slider, steps, tile
from .simulation import NOT_HERE
from .strategy import AtATable

CARDS = range(1, 11)  # an ace is 1
NONE_GONE = (0,) * len(CARDS)
ROUNDS = 40_000_000


def _for_each_card(name: str, numbers: Sequence[int]) -> dict[int, int]:
    listed = arguments.several(name, numbers, len(CARDS))
    if len(listed) != len(CARDS):
        raise ValueError(f"{name} needs 10 numbers, for the ace to the 10.")
    return dict(zip(CARDS, listed))


def _changed(numbers: Sequence[int], card: int, number: int) -> tuple[int, ...]:
    return (*numbers[: card - 1], number, *numbers[card:])


@dataclass(eq=False)
class Removal(AtATable):
    """Best play in a shoe that has lost some cards."""

    rules: blackjack.Rules = blackjack.Rules(decks=1)
    gone: Sequence[int] = NONE_GONE  # how many aces, twos, ... tens

    def take(self, card: int, count: int) -> None:
        self.gone = _changed(self.gone, card, count)

    def view(self) -> View:
        rules = self.rules
        if rules.decks == math.inf:
            raise ValueError("An infinite deck never changes. Give rules with a number of decks.")
        gone = _for_each_card("gone", self.gone)
        decks = {str(n): n for n in range(1, 9)}
        controls = [menu("Decks", rules.decks, decks, partial(self.set_rule, "decks"))]
        controls.append(self.rule_control("max_hands"))  # a small shoe may need fewer
        removed: list[int] = []
        for card, in_shoe in zip(CARDS, Shoe.of(rules).counts):
            label = "Aces out" if card == cards.ACE else f"{card}s out"
            count = arguments.whole(label, gone[card], 0, in_shoe)
            removed += [card] * count
            controls.append(slider(label, count, range(in_shoe + 1), partial(self.take, card)))
        controls.append(button("Put them all back", partial(self.change, gone=NONE_GONE)))

        now = blackjack.solve(rules, removed)
        full = blackjack.solve(rules)
        left = sum(now.shoe.counts)
        title = f"Best play with {left} cards left, at {rules.title()}"
        picture = ChartPicture(now.chart, title, full.chart, undealt=now.undealt)
        picture.dark_means = "differ from the full shoe's chart"
        running_count = sum(blackjack.HI_LO[card - 1] for card in removed)
        true_count = signed(running_count / (left / 52), 1)
        insurance = "no aces"
        if now.shoe.counts[cards.ACE - 1]:
            insurance = percent(blackjack.insurance(rules, removed), 1)
        return View(
            picture,
            {
                "Return, best play": percent(now.expected_return),
                "Full shoe": percent(full.expected_return),
                "Hi-Lo true count": true_count,
                "Insurance": insurance,
            },
            {"": controls},
            says=f"With {left} cards left, best play returns {percent(now.expected_return)}, and "
            f"the true count is {true_count}. {picture.changes_in_words()}",
        )


@dataclass(eq=False)
class Counting(AtATable):
    """A count and a bet spread of your own. They are kept."""

    tags: Sequence[int] = blackjack.HI_LO
    penetration: float = 0.75
    top_bet: float = 8
    bankroll: float = 400
    WORK = ("tags", "penetration", "top_bet", "bankroll")

    def simulation(self) -> Generator[None, None, None]:
        chart = blackjack.solve(self.rules).chart
        runs = blackjack.simulating(chart, self.rules, ROUNDS, 1, self.penetration, tags=self.tags)
        for run in runs:
            self.run = run
            yield

    def bet(self, true_count: int) -> float:
        """One unit up to a true count of +1, rising evenly to the top bet at +5."""
        return float(np.interp(true_count, [1, 5], [1, self.top_bet]))

    def set_tag(self, card: int, tag: int) -> None:
        self.tags = _changed(self.tags, card, tag)

    def set_penetration(self, percentage: float) -> None:
        self.penetration = arguments.number("Penetration %", percentage, 1, 100) / 100

    def controls(self, tags: dict[int, int]) -> dict[str, list[Control]]:
        dealt = round(100 * self.penetration, 9)
        tiles = [tile(cards.name(card), tags[card], partial(self.set_tag, card)) for card in CARDS]
        return {
            "The game": [
                slider("Penetration %", dealt, steps(10, 90, 5), self.set_penetration, free=True),
                slider("Top bet", self.top_bet, range(1, 21), self.sets("top_bet"), free=True),
                slider(
                    "Bankroll", self.bankroll, steps(50, 3000, 50), self.sets("bankroll"), free=True
                ),
            ],
            "What each card adds to the count": [
                *tiles,
                button("Hi-Lo", partial(self.change, tags=blackjack.HI_LO)),
                self.undo_button(),
                button("Reset", self.reset),
            ],
        }

    def view(self) -> View:
        if not compiling.HAS_NUMBA:
            return NOT_HERE
        tags = _for_each_card("tags", self.tags)
        for tag in tags.values():
            arguments.whole("A tag", tag, -9, 9)
        arguments.number("Top bet", self.top_bet, 1, 1000)
        arguments.number("Bankroll", self.bankroll, 0, 10**9)
        self.work_on((tags, self.penetration), self.simulation())

        betting = blackjack.betting(self.run, self.bet)
        ruin = chance(betting.risk_of_ruin(self.bankroll))
        source = "From"
        if self.working:
            source = "Still counting: rough figures, from"
            ruin = "…"
        elif self.run.rounds < ROUNDS:
            source = "Stopped: rough figures, from"
        trend, rarity = pictures.by_count(self.run.edge_by_count, self.run.frequency_by_count)
        rarity.note = f"{source} {self.run.rounds:,} rounds at {self.rules.title()}."
        if sum(tag * copies for tag, copies in zip(tags.values(), ONE_DECK)) != 0:
            rarity.note += " These tags do not add to zero over a deck, so the count drifts."
        won = with_margin(betting.win_rate, 2, 100)
        return View(
            [trend, rarity],
            {
                "Units won per 100 hands": won,
                "Their swing": rounded(betting.std_dev * math.sqrt(100), 0),
                "Average bet": rounded(betting.average_bet),
                "Risk of ruin": ruin,
            },
            self.controls(tags),
            says=f"You win {won} units per 100 hands, and the risk of ruin is {ruin}. "
            f"{trend.title}.",
        )

"""What one rule, one freedom or one mistake is worth: differences between exact returns."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from .. import cards
from . import chart as charts
from .chart import COPY_THE_DEALER, ROWS, UPCARDS, Chart
from .exact.opening import TIE
from .exact.solver import best_chart, evaluate, returns_by_upcard, solve
from .rules import ABOUT, Rules, checked
from .shoe import Shoe

WHY_BETTER = (
    "Basic strategy, as it is printed, chooses each cell by looking at two-card hands alone. "
    "A cell also affects longer hands and split hands, and here they tip the balance."
)


def edge(rules: Rules, removed: Iterable[cards.Card] = ()) -> float:
    """The player's expected return with basic strategy. Below zero, the house wins.

    >>> f"{edge(Rules()):.2%}"
    '-0.41%'
    """
    removed = cards.values("removed", removed)
    return evaluate(solve(rules, removed).chart, rules, removed)


def rule_cost(rules: Rules, name: str) -> tuple[Rules, float]:
    """The table with that one rule switched, and how far the player's return would move."""
    rule = ABOUT[name]
    other = replace(checked(rules), **{name: rule.other(getattr(rules, name))})
    return other, edge(other) - edge(rules)


def rule_costs(rules: Rules) -> dict[str, tuple[Rules, float]]:
    """The `rule_cost` of every rule."""
    return {name: rule_cost(rules, name) for name in ABOUT}


def waterfall(rules: Rules) -> dict[str, float]:
    """The return as the player gains one advantage after another.

    It starts with no bonus for a blackjack, which is paid as any other win.
    """
    plain = replace(checked(rules), surrender=False)
    no_bonus = replace(plain, blackjack_pays=rules.win_pays)
    hit_or_stand = best_chart(plain, doubling=False, splitting=False)
    steps = {
        "copy the dealer": evaluate(COPY_THE_DEALER, no_bonus),
        rules.in_words()["blackjack_pays"]: evaluate(COPY_THE_DEALER, plain),
        "stand when it is best": evaluate(hit_or_stand, plain),
        "double": evaluate(best_chart(plain, splitting=False), plain),
        "split": edge(plain),
    }
    if rules.surrender:
        steps["surrender"] = edge(rules)
    return steps


@dataclass(frozen=True)
class Difference:
    """One cell where a chart leaves basic strategy."""

    row: str
    upcard: int
    yours: str
    basic: str
    cost: float  # in bets per 100 hands, if this were the only cell that differed

    @property
    def is_better(self) -> bool:
        """Does this cell beat basic strategy? That is rare, and WHY_BETTER gives the reason."""
        return self.cost < 0


def differences(chart: Chart, rules: Rules) -> list[Difference]:
    """Where a chart leaves basic strategy, the most costly cell first.

    >>> rules = Rules(hit_soft_17=True, resplit_aces=True, surrender=True)
    >>> (found,) = differences(solve(rules).chart.with_code("hard 16", 10, "Rs"), rules)
    >>> found.is_better, round(found.cost, 4)
    (True, -0.0015)
    """
    charts.checked(chart)
    basic = solve(rules).chart
    shoe = Shoe.of(rules)
    found = []
    for number, row in enumerate(ROWS):
        if chart.cells[number] == basic.cells[number]:
            continue
        # Upcards do not affect each other, so one evaluation prices every cell of a row.
        cells = list(basic.cells)
        cells[number] = chart.cells[number]
        mixed = Chart(tuple(cells))
        lost = returns_by_upcard(basic, rules, shoe) - returns_by_upcard(mixed, rules, shoe)
        for upcard, yours, usual in zip(UPCARDS, chart.cells[number], basic.cells[number]):
            if yours != usual:
                cost = float(lost[upcard - 1])
                if abs(cost) < TIE:
                    cost = 0.0
                found.append(Difference(row, upcard, yours, usual, 100 * cost))
    return sorted(found, key=lambda difference: difference.cost, reverse=True)

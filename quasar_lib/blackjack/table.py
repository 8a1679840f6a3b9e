"""One person at a blackjack table, a decision at a time. The shoe is shuffled every round."""

import math

import numpy as np

from .. import cards, montecarlo
from .._support import arguments
from .._support.frozen import frozen
from ..ledger import Decision, Ledger
from .chart import ROWS, Action
from .exact.coach import Advice, advise
from .exact.solver import solve
from .round import LONGEST_ROUND, Round, Undecided, replay
from .rules import Rules


class _Person:
    """Stands in for `Chart.plays`. It repeats the choices made so far, then pauses the round."""

    def __init__(self, choices: list[Action]) -> None:
        self.choices = iter(choices)
        self.legal: list[Action] = []

    def __getitem__(self, situation: tuple[int, int, int, int]) -> Action:
        row, _, may_double, may_surrender = situation
        self.legal = [Action.STAND, Action.HIT]
        if may_double:
            self.legal.append(Action.DOUBLE)
        if ROWS[row].startswith("pair"):
            self.legal.append(Action.SPLIT)
        if may_surrender:
            self.legal.append(Action.SURRENDER)
        choice = next(self.choices, None)
        if choice is None:
            raise Undecided
        return choice


class Table:
    """Play by hand, with a coach who prices every decision.

    >>> table = Table(Rules())
    >>> table.deal([10, 6, 10, 10, 9, 9, 10])
    >>> for action in ["split", "stand", "stand"]:
    ...     table.play(action)
    >>> table.round.net, round(table.ledger.mistakes, 3)
    (2.0, 0.136)
    """

    def __init__(self, rules: Rules, seed: int | None = None) -> None:
        self.rules = rules
        self.best = solve(rules)
        self.ledger = Ledger()
        self.round: Round | None = None
        self.values: dict[str, float] = frozen({})  # of the actions that are legal now
        self.decisions: list[Decision] = []
        self._rng = np.random.default_rng(montecarlo.root(seed))
        self._script: list[cards.Card] = []
        self._choices: list[Action] = []  # the decisions, and the stands on 21 between them
        self._expected = 0.0  # what best play expects from this round

    @property
    def actions(self) -> list[str]:
        """Those that are legal now; none between rounds."""
        return list(self.values)

    @property
    def turn(self) -> int:
        """Which hand is being played: the last one that has its second card."""
        if self.round is None:
            return 0
        started = [hand for hand in self.round.hands if len(hand) > 1]
        return len(started) - 1

    def deal(self, script: list[cards.Card] | None = None) -> None:
        """Start a round: from a shuffled shoe, or from a script as in `blackjack.play`."""
        if self.actions:
            raise ValueError("Finish this round before you deal another.")
        if script is None:
            script = self._shuffled()
        self._script = arguments.several("script", script, cards.MOST_CARDS)
        self._choices = []
        self.decisions = []
        self._expected = self.best.expected_return
        self._go_on()

    def _shuffled(self) -> list[cards.Card]:
        """Enough cards for a round, from the top of a shuffled shoe."""
        if self.rules.decks == math.inf:
            positions = self._rng.choice(52, LONGEST_ROUND, replace=True)
        else:
            size = 52 * int(self.rules.decks)
            positions = self._rng.choice(size, min(size, LONGEST_ROUND), replace=False)
        return [cards.DECK[position % 52] for position in positions]

    def play(self, action: str) -> None:
        """Take one of the `actions`."""
        if not self.actions:
            raise ValueError("Deal a round first.")
        arguments.choice("action", action, self.actions)
        self.decisions.append(Decision(action, self.values))
        self._choices.append(Action[action.upper()])
        self._go_on()

    def _go_on(self) -> None:
        """Replay the round up to its next decision, or to its end."""
        person = _Person(self._choices)
        now = self.round = replay(self._script, self.rules, person)
        if now.net is not None:
            self.values = frozen({})
            mistakes = sum(decision.cost for decision in self.decisions)
            self.ledger = self.ledger.after(now.net, self._expected, mistakes)
            return

        values, gain = self._advice(now, person.legal)
        self.values = frozen(values)
        self._expected += gain
        # The table asks about a 21 only if an odd pay table makes drawing to it right.
        if cards.total(now.hands[self.turn]) == 21 and values["stand"] == max(values.values()):
            self._choices.append(Action.STAND)
            self._go_on()

    def _advice(self, now: Round, legal: list[Action]) -> Advice:
        """The coach's values for the hand that is being played."""
        others = [cards.values("cards", hand) for hand in now.hands]
        hand = others.pop(self.turn)
        is_split_ace = len(others) > 0 and hand[0] == cards.ACE
        if is_split_ace and not self.rules.hit_split_aces:
            legal.remove(Action.HIT)
        return advise(self.best, hand, others, cards.value(now.dealer[0]), legal)

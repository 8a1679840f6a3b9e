"""Playing for a goal. The state is now a pair: the bankroll before the fee, and the score.

    chance(bankroll) = the average of value(bankroll, start), or 1 at the goal, or 0 when broke
    value(bankroll, score) = max(chance(bankroll - fee + payout(score)),
                                 for each move: the average of value(bankroll, score + roll))

Each needs the other, so we use policy iteration: find the chances of one plan, improve the plan
against those chances, and repeat until nothing gets better.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from .._support.arrays import Floats
from .._support.frozen import Frozen, FrozenDict
from . import equations, money, sweeps
from .game import STAY, Game
from .outcomes import one_game
from .ruin import NOBODY, PYTHON_STEP, longest_play, work_of_equations
from .solver import checked_game, solve

MOST_STATES = 12_000_000  # bankrolls times scores
MOST_PLANNING = 5e9  # multiplications, to improve a plan once
MOST_SOLVING = 1.5e9  # and to find its chances
CHOOSING = 100  # weighing one move at one bankroll takes as long as this many of them
EACH_SCORE = 500_000  # and so does Python's own time, for one score
LOOKING_UP = 4  # and, in a sweep, looking up one landing
ROUNDING = 1e-13  # two chances are equal if they differ by less than this share
TIE = 1e-12  # the same for two actions, in the last plan
TOO_MANY = (
    "That makes too many bankrolls and scores to plan for. "
    "Try a smaller bankroll, goal or target, or a rounder fee and payouts."
)
Plan = NDArray[np.int8]  # by [score, rung]: 0 to stay, 1 for the first move, and so on


@dataclass(frozen=True)
class BestQuest(Frozen):
    """The best play for a goal. A bankroll is what the player holds before paying the fee."""

    chance: float  # of reaching the goal before going broke
    chances: dict[float, float] = field(repr=False)  # the same, from each bankroll on the way
    action: dict[float, tuple[str, ...]] = field(repr=False)  # by bankroll, then by score


def best_quest(game: Game, bankroll: float, goal: float = 1000) -> BestQuest:
    """Play for the best chance of getting `goal` credits ahead before you cannot pay the fee.

    Where actions tie for the goal, it takes the one that is best on average.

    >>> best = best_quest(Game(), bankroll=200, goal=1000)
    >>> round(best.chance, 4), best.action[200][15]
    (0.5276, '4-7')
    """
    for so_far in planning(game, bankroll, goal):
        best = so_far
    return best


def planning(game: Game, bankroll: float, goal: float = 1000) -> Iterator[BestQuest]:
    """Like `best_quest`, but yields each plan on the way. The first plays for the average.

    >>> chances = [plan.chance for plan in planning(Game(), bankroll=200, goal=1000)]
    >>> round(chances[0], 4), round(chances[-1], 4)
    (0.4964, 0.5276)
    """
    limits = money.Limits.of(checked_game(game), bankroll, goal)
    if limits.goal == 0:
        return iter([BestQuest(1.0, {}, {})])
    if limits.lowest > 0:  # the bankroll cannot pay for one game
        return iter([BestQuest(0.0, {}, {})])
    return _Planner(game, bankroll, limits).plans()


class _Planner:
    """Its arrays have a column for each rung of the ladder, so all bankrolls go side by side."""

    def __init__(self, game: Game, bankroll: float, limits: money.Limits) -> None:
        self.game = game
        profits = money.profits(game, {0, *game.payouts.values()})
        self.ladder = money.Ladder(limits, profits.values())
        self.size = self.ladder.size
        largest_face = max(max(rolls) for rolls in game.moves.values())
        self.longest_roll = min(largest_face, game.bust)  # a longer one is just another bust
        scores = game.bust + 1
        improving = self.size * len(game.moves) * (self.longest_roll + CHOOSING) + EACH_SCORE
        if self.size * scores > MOST_STATES or improving * scores > MOST_PLANNING:
            raise ValueError(TOO_MANY)
        self.for_the_average = solve(game)
        self.by_sweeps = self.sweeps_are_quicker(limits.width, profits.values())

        self.bankrolls = self.ladder.bankrolls(bankroll)
        jumps = {payout: self.ladder.jump(profit) for payout, profit in profits.items()}
        self.jump_at = [jumps[game.payout(score)] for score in range(game.bust + 1)]
        self.dice = np.zeros((len(game.moves), self.longest_roll))  # by [move, roll - 1]: a chance
        for move, rolls in enumerate(game.moves.values()):
            for roll in rolls:
                self.dice[move, min(roll, game.bust) - 1] += 1 / len(rolls)
        self.actions = [STAY, *game.moves]

    def sweeps_are_quicker(self, width: Fraction, profits: Collection[Fraction]) -> bool:
        """Or are the equations? If both would be slow, we refuse."""
        from_the_middle = money.Limits(-width / 2, width / 2)
        games = longest_play(one_game(self.for_the_average), from_the_middle)
        groups = len(sweeps.groups_for(map(self.ladder.jump, profits), self.size))
        one_sweep = LOOKING_UP * self.size * len(profits) + PYTHON_STEP * groups
        sweeping = one_sweep * (2 + games / groups)
        solving = work_of_equations(profits, self.ladder)
        if min(sweeping, solving) > MOST_SOLVING:
            raise ValueError(TOO_MANY)
        return sweeping < solving

    def plans(self) -> Iterator[BestQuest]:
        """Policy iteration."""
        usual = np.zeros((len(self.game.scores), self.size), dtype=np.int8)
        for score, action in enumerate(self.for_the_average.action):
            usual[score] = self.actions.index(action)

        plan = usual
        chances = self.chances(plan)
        while True:
            yield self.result(plan, chances)
            better = self.improved(chances, keep=plan, tie=ROUNDING)
            if np.array_equal(better, plan):
                break
            raised = self.chances(better)
            if np.all(raised <= chances * (1 + ROUNDING) + NOBODY):
                break
            plan = better
            chances = raised

        # Go back to the usual play wherever it is as good. But a tie can hide a circle, such as
        # always staying on a payout that equals the fee, so keep the plan where that loses hope.
        plain = self.improved(chances, keep=usual, tie=TIE)
        if not np.array_equal(plain, plan):
            stuck = (self.chances(plain) == 0) & (chances > 0)
            yield self.result(np.where(stuck, plan, plain), chances)

    def improved(self, chances: Floats, keep: Plan, tie: float) -> Plan:
        """Backwards, as in the solver, with the chance of the goal in place of each payout.

        An action in `keep` stays unless another is better by more than the share `tie`.
        """
        padded = np.concatenate([np.zeros(self.size), chances, np.ones(self.size)])  # broke, or won

        def if_ending_on(score: int) -> Floats:
            """From each rung, the chance of the goal once this score has been paid."""
            first = self.size + self.jump_at[score]
            return padded[first : first + self.size]

        rungs = np.arange(self.size)
        value = np.zeros((self.game.bust + self.longest_roll, self.size))  # by [score, rung]
        value[self.game.bust :] = if_ending_on(self.game.bust)
        plan = keep.copy()
        for score in reversed(self.game.scores):
            rolling = self.dice @ value[score + 1 : score + 1 + self.longest_roll]
            options = np.vstack([if_ending_on(score), rolling])  # by [action, rung]
            good = options >= options.max(axis=0) * (1 - tie)
            change = ~good[keep[score], rungs]  # the rungs where the kept action is not good
            # Of the actions that are good for the goal, change to the best on average.
            averages = np.array(list(self.for_the_average.options[score].values()))
            choices = np.where(good[:, change], averages[:, None], -np.inf)
            plan[score, change] = choices.argmax(axis=0)
            value[score] = options[plan[score], rungs]
        return plan

    def jump_odds(self, plan: Plan) -> dict[int, Floats]:
        """Forwards, as in `outcomes.endings`: {jump: its chance in one game, from each rung}."""
        reach = np.zeros((self.game.bust + self.longest_roll, self.size))  # by [score, rung]
        for start in self.game.starts:
            reach[start] += 1 / len(self.game.starts)
        odds = {jump: np.zeros(self.size) for jump in self.jump_at}
        for score in self.game.scores:
            taking = np.zeros((len(self.actions), self.size))  # by [action, rung]: a chance
            taking[plan[score], np.arange(self.size)] = reach[score]
            odds[self.jump_at[score]] += taking[0]
            reach[score + 1 : score + 1 + self.longest_roll] += self.dice.T @ taking[1:]
        odds[self.jump_at[self.game.bust]] += reach[self.game.bust :].sum(axis=0)
        return {jump: chances for jump, chances in odds.items() if chances.any()}

    def chances(self, plan: Plan) -> Floats:
        """Of reaching the goal from each rung, with that plan."""
        odds = self.jump_odds(plan)
        if self.by_sweeps:
            chances = sweeps.goal_chances(odds, self.size)
        else:
            system = equations.Equations(odds, self.size)
            chances = system.solve(reward=system.wins_at_once)
        return np.minimum(chances, 1)  # rounding can take a certainty just above 1

    def result(self, plan: Plan, chances: Floats) -> BestQuest:
        """The same in the player's terms: credits for rungs, and names for actions."""
        # Neighbouring rungs mostly play alike, and then they share one tuple of actions.
        differs = np.any(plan[:, 1:] != plan[:, :-1], axis=0)
        by_rung = []
        for rung, is_new in enumerate([True, *differs.tolist()]):
            if is_new:
                actions = tuple(self.actions[number] for number in plan[:, rung].tolist())
            by_rung.append(actions)
        return BestQuest(  # frozen here, which saves a search through millions of actions
            float(chances[self.ladder.start]),
            FrozenDict(zip(self.bankrolls, chances.tolist())),
            FrozenDict(zip(self.bankrolls, by_rung)),
        )

"""Lesson 06: what half a percent feels like."""

import math
import random
from collections.abc import Generator
from dataclasses import dataclass
from functools import lru_cache, partial
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from .. import blackjack, montecarlo
from .._support import arguments, compiling
from ..blackjack.systems import martingale_bets
from ..plots import rounds as pictures
from ..plots.machinery.html import line
from ..plots.machinery.numerals import chance, percent, rounded, signed, with_margin
from .editor import WithAChart
from .machinery import View, button, menu, slider, steps
from .machinery.controls import SEEDS, with_own
from .strategy import AtATable

PLAYERS = 20
MOST_HANDS = 10_000  # for each of them
CROWD = 2000  # who try the martingale
ROUNDS = {"10 million": 10**7, "100 million": 10**8, "1 billion": 10**9}
SHORT_RUN = 2_000_000  # rounds
SHORT_RUNS = 10
MOST_RUNS = 30  # in the picture
MOST_SEED = 10**9

WHY_NOT = "This panel simulates blackjack, which needs the installed course. It cannot run here."
NOT_HERE = View(line(WHY_NOT, look="q-title"), says=WHY_NOT)


@lru_cache(maxsize=2)
def _results(rules: blackjack.Rules, players: int, hands: int, seed: int) -> NDArray[np.float64]:
    """[player, hand]. Every round has its own shuffle, so one long run can be shared out."""
    seed = arguments.whole("Seed", seed, 0, MOST_SEED)
    run = blackjack.simulate(blackjack.solve(rules).chart, rules, players * hands, seed, players=1)
    assert run.bankrolls is not None
    return np.diff(run.bankrolls).round(6).reshape(players, hands)


@dataclass(eq=False)
class Players(AtATable):
    """Twenty players who all follow basic strategy."""

    hands: int = MOST_HANDS
    seed: int = 1

    def view(self) -> View:
        if not compiling.HAS_NUMBA:
            return NOT_HERE
        hands = arguments.whole("Hands", self.hands, 100, MOST_HANDS)
        results = _results(self.rules, PLAYERS, MOST_HANDS, self.seed)
        profits = np.insert(results.cumsum(axis=1), 0, 0, axis=1)  # from hand 0
        played = np.unique(np.linspace(0, hands, 81).astype(int))
        per_hand = blackjack.edge(self.rules)
        std_dev = results.std()
        picture = pictures.players(played, profits[:, played], per_hand, std_dev)
        picture.note = f"{PLAYERS} players at {self.rules.title()}. A bell curve gives the band."
        ahead = chance(NormalDist().cdf(per_hand / std_dev * math.sqrt(hands)))
        expected = signed(per_hand * hands, 1)
        finals = profits[:, hands]
        return View(
            picture,
            {
                "Exact return": percent(per_hand),
                "Expected profit (bets)": expected,
                "Ahead, by the bell curve": ahead,
            },
            {
                "": [
                    slider("Hands", hands, (100, 300, 1000, 3000, MOST_HANDS), self.sets("hands")),
                    self.rule_control("blackjack_pays"),
                    slider("Seed", self.seed, SEEDS, self.sets("seed"), free=True),
                ]
            },
            says=f"After {hands:,} hands, a player expects {expected} bets, and {ahead} are ahead. "
            f"These {PLAYERS} range from {signed(finals.min(), 0)} to {signed(finals.max(), 0)}.",
        )


@dataclass(eq=False)
class LongRun(WithAChart):
    """Ten short runs of any chart, with the seeds 1 to 10. Run adds one with a fresh seed."""

    rounds: int = 10**7
    added: tuple[tuple[int, int], ...] = ()  # the seed and the rounds of each run that was added

    def set_table(self, rules: blackjack.Rules) -> None:
        """Basic strategy goes with its table. Any other chart stays as it is."""
        is_basic = self.chart == blackjack.solve(self.rules).chart
        self.use(blackjack.solve(rules).chart if is_basic else self.chart, rules)

    def use(self, chart: blackjack.Chart, rules: blackjack.Rules) -> None:
        if (chart, rules) != (self.chart, self.rules):
            self.added = ()
        super().use(chart, rules)

    def all_runs(self) -> Generator[int, None, None]:
        self.runs: list[dict[int, montecarlo.Estimate]] = []  # each run's estimate, by rounds
        short = [(seed, SHORT_RUN) for seed in range(1, SHORT_RUNS + 1)]
        for seed, rounds in [*short, *self.added]:
            yield from self.simulation(seed, rounds)

    def simulation(self, seed: int, rounds: int) -> Generator[int, None, None]:
        """Add a run to the picture. Yields the rounds played so far."""
        earlier = self.runs
        history: dict[int, montecarlo.Estimate] = {}
        workers = max(montecarlo.cores() - 1, 1)  # leave a core, so that Stop answers at once
        for run in blackjack.simulating(self.chart, self.rules, rounds, seed, workers=workers):
            # The axis is logarithmic, so late points crowd. Keep the newest and a few others.
            points = list(history)
            if len(points) > 1 and points[-1] < 1.05 * points[-2]:
                del history[points[-1]]
            history[run.rounds] = run.estimate
            self.seed = seed
            self.runs = [*earlier, history][-MOST_RUNS:]
            yield run.rounds

    def one_more_run(self) -> Generator[None, None, None]:
        seed = random.SystemRandom().randrange(SHORT_RUNS + 1, 1_000_000)
        earlier = self.added
        for rounds in self.simulation(seed, self.rounds):
            self.added = (*earlier, (seed, rounds))
            yield

    def charts(self) -> dict[str, blackjack.Chart]:
        own = {"Your chart": self.start["chart"], "The file's": self.chart}
        if self.start["chart"] == blackjack.solve(self.start["rules"]).chart:
            del own["Your chart"]  # it was only basic strategy, at the first table
        return with_own(self.examples(), own)

    def view(self) -> View:
        if not compiling.HAS_NUMBA:
            return NOT_HERE
        rounds = arguments.whole("Rounds", self.rounds, 1, 10**11)
        exact = blackjack.evaluate(self.chart, self.rules)
        self.work_on((self.chart, self.rules), self.all_runs())
        picture = pictures.closing_in(self.runs, exact)
        picture.note = f"At {self.rules.title()}. About 1 interval in 20 should miss."
        finals = [run[max(run)] for run in self.runs]
        held = sum(abs(final.mean - exact) <= final.margin for final in finals)
        newest = f"{max(self.runs[-1]):,} rounds"
        if self.working:
            newest += " so far"
        estimate = with_margin(finals[-1], 3, 100, "%")

        return View(
            picture,
            {
                "Exact return": percent(exact, 3),
                f"Newest run, {newest}": estimate,
                "Its seed": str(self.seed),
                "Intervals that hold it": f"{held} of {len(finals)}",
            },
            {
                "What to play": [
                    menu("Chart", self.chart, self.charts(), partial(self.use, rules=self.rules)),
                    self.file_menu(),
                    self.table_menu(),
                ],
                "One more run": [
                    menu("Rounds", rounds, ROUNDS, self.sets("rounds")),
                    button("Run", lambda: self.work(self.one_more_run()), not self.working),
                    button("Stop", self.stop, self.working),
                ],
            },
            says=f"Seed {self.seed} gives {estimate} in {newest}. The exact return is "
            f"{percent(exact, 3)}, and {held} of {len(finals)} intervals hold it.",
        )


@dataclass(eq=False)
class Martingale(AtATable):
    """The same cards twice: with flat bets, and doubling the bet after each loss."""

    limit: float = 128
    hands: int = 100
    seed: int = 1

    def view(self) -> View:
        if not compiling.HAS_NUMBA:
            return NOT_HERE
        limit = arguments.number("Table limit", self.limit, 1, 10**6)
        hands = arguments.whole("Hands", self.hands, 1, 300)
        results = _results(self.rules, CROWD, hands, self.seed)
        bets = martingale_bets(results, limit)
        profits = {"Flat bets": results.sum(axis=1), "Martingale": (bets * results).sum(axis=1)}
        flat, doubling = pictures.nights(profits)
        per_unit = blackjack.edge(self.rules)
        staked = bets.sum(axis=1).mean()
        flat_profit = signed(per_unit * hands)
        doubling_profit = signed(per_unit * staked)
        return View(
            [flat, doubling],
            {
                "Expected profit, flat": flat_profit,
                "Expected, martingale": doubling_profit,
                "Its average total stake": rounded(staked, 0),
            },
            {
                "": [
                    slider(
                        "Table limit",
                        limit,
                        [2**n for n in range(11)],
                        self.sets("limit"),
                        free=True,
                    ),
                    slider("Hands", hands, steps(20, 300, 20), self.sets("hands"), free=True),
                    slider("Seed", self.seed, SEEDS, self.sets("seed"), free=True),
                ]
            },
            extra=line(
                f"{CROWD:,} players at {self.rules.title()}. Expected profit is the exact "
                f"return, {percent(per_unit)}, times the average total staked.",
                look="q-small",
            ),
            says=f"{flat.title}, expected {flat_profit}. "
            f"{doubling.title}, expected {doubling_profit}.",
        )

"""Pictures of many rounds of blackjack."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ..montecarlo import Estimate
from .machinery import numerals
from .machinery.colours import BLUE, GREY, ORANGE, RED, TEXT
from .machinery.graph import Graph

MIDDLE_90 = 1.645  # standard deviations to either side hold 90% of a bell curve
COUNTS = range(-6, 7)  # the true counts that are shown
WIDEST_MARGIN = 0.03  # a count whose return is rougher than this is left out
BINS = range(-17, 13)  # of a histogram: more lie below zero, where a martingale's losses are


def players(
    hands: NDArray[np.int64], paths: NDArray[np.float64], per_hand: float, std_dev: float
) -> Graph:
    """Each player's profit after these numbers of hands, over the bell curve's middle 90%."""
    title = "The same perfect play, and very different luck"
    graph = Graph(title, "hands played", "profit (bets)", height=14)
    expected = per_hand * hands
    spread = MIDDLE_90 * std_dev * np.sqrt(hands)
    graph.band(hands, expected - spread, expected + spread, name="90% of players")
    worst, *others, best = sorted(paths, key=lambda path: path[-1])
    for path in others:
        graph.line(hands, path, GREY, 0.7, name="player")
    graph.line(hands, expected, TEXT, name="expected", dashes="dashed")
    graph.line(hands, best, BLUE, 3, name=f"luckiest: {numerals.signed(best[-1], 0)}")
    unluckiest = f"unluckiest: {numerals.signed(worst[-1], 0)}"
    graph.line(hands, worst, RED, 3, name=unluckiest, dashes="dotted")
    return graph


def closing_in(runs: Sequence[Mapping[int, Estimate]], exact: float) -> Graph:
    """Each run's estimate as it grows. The newest has its 95% interval round it."""
    title = "Longer runs close in on the exact return"
    graph = Graph(title, "rounds played (log scale)", "return per bet", True, log_x=True, height=13)
    graph.from_zero = abs(exact) < 0.02  # a zero that is far off would flatten the runs
    *earlier, newest = runs
    for run in earlier:
        graph.line(run, [estimate.mean for estimate in run.values()], GREY, 1, name="earlier run")
    graph.line(newest, newest.values(), width=2.5, name="the newest run")
    graph.level(exact, name="exact")
    return graph


def nights(profits: Mapping[str, NDArray[np.float64]]) -> list[Graph]:
    """A histogram for each way of betting, on one scale. The end bars take all that is beyond."""
    reach = max(10, *(np.quantile(np.abs(each), 0.8) for each in profits.values()))
    step = numerals.round_step(reach, 8)
    graphs = []
    for name, unrounded in profits.items():
        each = unrounded.round(6)
        # Bin n holds what is over n - 1 steps, up to n steps. So breaking even is not ahead.
        bins = np.ceil(each / step).clip(BINS[0], BINS[-1])
        shares = {(n - 0.5) * step: float((bins == n).mean()) for n in BINS}
        ahead = numerals.chance((each > 0).mean())
        title = f"{name}: {ahead} ahead, worst {numerals.signed(each.min(), 0)}"
        x = "profit in units (the end bars hold all beyond)"
        graph = Graph(title, x, "share of players", percent=True, height=6)
        fills = [BLUE if n > 0 else ORANGE for n in BINS]
        graph.bars(shares, fills, 0.85 * step, hatch=["" if n > 0 else "//" for n in BINS])
        graphs.append(graph)
    graphs[-1].note = "Plain bars: ahead. Hatched bars: even, or behind."
    return graphs


def by_count(returns: Mapping[int, Estimate], often: Mapping[int, Estimate]) -> list[Graph]:
    """The return at each true count, over how often it comes."""
    x = "true count, rounded down"
    known = {c: returns[c] for c in COUNTS if c in returns and returns[c].margin < WIDEST_MARGIN}
    title = "Too few counts come up to show a trend"
    if len(known) > 2:
        means = [estimate.mean for estimate in known.values()]
        weights = [1 / estimate.margin for estimate in known.values()]
        slope, _ = np.polyfit(list(known), means, 1, w=weights)
        title = f"Each point of true count is worth {numerals.percent(slope)}"
    trend = Graph(title, x, "return, where there are rounds enough to measure it", True, height=7)
    trend.make_room(xs=[COUNTS[0] - 0.5, COUNTS[-1] + 0.5])
    trend.dots(known, BLUE)

    shares = dict.fromkeys(COUNTS, 0.0)
    for count, share in often.items():
        nearest_shown = max(COUNTS[0], min(count, COUNTS[-1]))
        shares[nearest_shown] += share.mean
    good = sum(share for count, share in shares.items() if count >= 2)
    title = f"The count is +2 or more in {numerals.chance(good)} of rounds"
    rarity = Graph(title, f"{x} (the end bars hold all beyond)", "share of rounds", True, height=4)
    rarity.bars(shares)
    return [trend, rarity]


def regret(costs: Mapping[int, float]) -> Graph:
    """What a learner's mistakes cost, by the games that it has played."""
    title = "What the remaining mistakes cost, exactly"
    graph = Graph(title, "games played (log scale)", "return lost", True, log_x=True, height=5.5)
    graph.line(costs, costs.values(), width=2.5, with_dots=True)
    return graph

"""Pictures of dealer against dealer."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ..montecarlo import Estimate
from .machinery import numerals
from .machinery.colours import BLUE, GREY, RED
from .machinery.graph import Graph


def five_runs(ours: Sequence[Estimate], posted: Sequence[Estimate], long_run: float) -> Graph:
    """Each run's share of draws, with its 95% interval."""
    title = "The post has more draws than luck can explain"
    graph = Graph(title, "run", "share of draws", True, from_zero=False)
    graph.note = "Each run has its 95% interval."
    graph.level(long_run, name="our long-run share")
    graph.dots({f"ours {n}": run for n, run in enumerate(ours, 1)}, BLUE, name="ours")
    graph.dots({f"post {n}": run for n, run in enumerate(posted, 1)}, RED, name="the post's")
    graph.label(f"post {len(posted)}", long_run, "our long-run share", "end")
    graph.key.clear()  # the axis names the runs
    return graph


def gap(
    games: NDArray[np.int64], leads: NDArray[np.int32], chosen: int, decisive: float
) -> list[Graph]:
    """Many matches' leads after these numbers of games: in wins, and as a share of the games.

    `chosen` is the number of a match to draw boldly, or 0 for none. `decisive` is the chance that
    a game is no draw.
    """
    usual = 1.96 * np.sqrt(decisive * games)
    wins = Graph("The gap in wins grows", "games", "player 1's lead (wins)", height=7)
    shares = Graph("The gap in shares shrinks", "games", "lead per game", percent=True, height=7)
    for graph, per in ((wins, 1), (shares, games)):
        graph.band(games, -usual / per, usual / per, name="95% of matches")
        for lead in leads:
            graph.line(games, lead / per, GREY, 0.9, name="match")
        if chosen:
            graph.line(games, leads[chosen - 1] / per, RED, 3, name="the match picked out")
    wins.key.clear()  # the second graph's key does for both
    return [wins, shares]


def endings(simulated: Mapping[str, Estimate], correct: Mapping[str, Estimate]) -> Graph:
    """How far each final total's share lies from a correct dealer's, in the same game."""
    title = "How hands end, against the same game with no bug"
    graph = Graph(title, "final total", "extra share of hands", True, height=6)
    extras = {total: simulated[total].mean - correct[total].mean for total in simulated}
    graph.bars(extras, width=0.6)
    graph.make_room(ys=[-0.005, 0.02])  # the same scale with a bug and without
    for total, extra in extras.items():
        graph.label(total, max(extra, 0), numerals.percent(extra, 2))
    return graph


def aces(decks: NDArray[np.int8]) -> Graph:
    graph = Graph(
        "Where the aces come", "position in the deck", "share that are aces", True, height=6
    )
    graph.bars(dict(enumerate((decks == 1).mean(axis=0), start=1)))
    graph.level(1 / 13, "a fair shuffle: 1 in 13")
    graph.make_room(ys=1)
    return graph


def replies(returns: Mapping[int, float], mine: int, theirs: int, simulated: Estimate) -> Graph:
    """Player 1's exact return for each standing total, and the simulation of the chosen one."""
    best = max(returns, key=lambda total: returns[total])
    title = f"The best reply to {theirs} is to stand on {best}"
    graph = Graph(title, "player 1 stands on", "player 1's return", percent=True)
    graph.bars(returns, [BLUE if total == mine else GREY for total in returns], name="exact")
    graph.dots({mine: simulated}, name="simulated")
    graph.key.clear()  # the panel's figures name the dot
    graph.label(best, max(returns[best], 0), "★ best")
    graph.label(mine, min(returns[mine], 0), "you", below=True)
    return graph

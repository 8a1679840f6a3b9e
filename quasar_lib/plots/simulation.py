"""Pictures of blackjack simulations."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from ..blackjack import Run
from ..montecarlo import Estimate
from .figure import BLUE, FILLS, INK, LINES, PALE, Frame, Plot, Style, columns, roomy
from .general import bars

EXACT: Style = {"color": INK, "linestyle": "--", "linewidth": 1.5}
BAND: Style = {"facecolor": PALE}


def players(
    plot: Plot,
    hands: NDArray[np.int64],
    paths: NDArray[np.float64],
    crowd: NDArray[np.float64],
    edge: float,
) -> None:
    """Four players' profits after these numbers of hands, over the spread of a crowd's."""
    low, high = np.sort(crowd, axis=0)[[len(crowd) // 20, -1 - len(crowd) // 20]]
    reach = roomy(max(3 * np.sqrt(hands[-1]) - edge * hands[-1], np.abs(paths).max(), high.max()))
    frame = Frame(
        "The same perfect play, and very different luck",
        "hands played",
        "profit (bets)",
        (0, hands[-1]),
        (-reach, reach),
        legend=[
            ("four players", LINES[0]),
            (f"90% of {len(crowd)} players", BAND),
            ("expected", EXACT),
        ],
    )
    axes = plot.begin(frame)
    axes.fill_between(hands, low, high, **BAND)
    for path, style in zip(paths, [*LINES[:3], LINES[4]]):
        axes.plot(hands, path, color=style["color"], linewidth=1.3)
    axes.plot(hands, edge * hands, **EXACT)
    axes.axhline(0, color=INK, linewidth=0.8)


def closing_in(plot: Plot, history: Mapping[int, Estimate], exact: float, rounds: int) -> None:
    centre = round(exact, 3)
    frame = Frame(
        *(
            "The interval closes on the exact return",
            "rounds played (log scale)",
            "return (% of the bet)",
        ),
        (2e5, 1.3 * rounds),
        (centre - 0.006, centre + 0.006),
        legend=[("estimate", LINES[0]), ("95% interval", BAND), ("exact", EXACT)],
        percent=True,
        log_x=True,
    )
    axes = plot.begin(frame)
    if history:
        mean, low, high = np.array([(e.mean, *e.interval) for e in history.values()]).T
        axes.fill_between(list(history), low, high, **BAND)
        axes.plot(list(history), mean, **LINES[0])
    axes.axhline(exact, **EXACT)


def nights(plot: Plot, results: Mapping[str, NDArray[np.float64]]) -> None:
    """A histogram for each way of betting. The outermost bars take all that lies beyond."""
    for column, (name, profits) in enumerate(results.items()):
        edges = np.linspace(-400, 400, 41)
        shares = np.histogram(profits.clip(-399, 399), edges)[0] / len(profits)
        behind, ahead = FILLS[1], {"facecolor": BLUE}
        frame = Frame(
            *(
                name,
                "profit (units; end bars: ±380 or beyond)",
                "share of players",
                (-410, 410),
                (0, 0.6),
            ),
            legend=[("behind", behind), ("even or ahead", ahead)],
            percent=True,
        )
        axes = plot.begin(frame, column)
        columns(axes, edges[:20] + 10, shares[:20], behind, width=18)
        columns(axes, edges[20:-1] + 10, shares[20:], ahead, width=18)


def by_count(plot: Plot, run: Run) -> None:
    """The edge at each true count, beside how often it comes."""
    edges, often = run.edge_by_count, run.frequency_by_count
    counts = range(-6, 7)
    for column, (figures, title, y, y_range) in enumerate(
        [
            (edges, "The edge follows the count", "return (% of the bet)", (-0.05, 0.05)),
            (often, "Good counts are rare", "share of rounds", (0, 0.5)),
        ]
    ):
        series: dict[int, float | Estimate] = {count: figures.get(count, 0) for count in counts}
        bars({"": series}, title, "true count, rounded down", y, True, y_range, plot, column)

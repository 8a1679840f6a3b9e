"""Pictures of dealer against dealer."""

from collections import defaultdict
from functools import cache

import numpy as np
from numpy.typing import NDArray

from .. import blackjack, duel
from ..cards import DECK_VALUES
from .figure import BLUE, FILLS, INK, PALE, Frame, Plot, Style, columns, roomy
from .general import bars


def gap(plot: Plot, leads: NDArray[np.int32]) -> None:
    """The lead in wins beside the lead as a share of the games."""
    games = np.unique(np.linspace(1, len(leads), 300).astype(int))
    chances = duel.chances()
    usual = 1.96 * np.sqrt((chances["wins1"] + chances["wins2"]) * games)
    band: Style = {"facecolor": PALE}
    path: Style = {"color": BLUE}
    legend = [("this run", path), ("95% of runs", band)]
    across, high = (0, len(leads)), roomy(max(1.2 * usual[-1], np.abs(leads).max()))
    counts = Frame(
        "The gap in wins grows",
        "games",
        "player 1's lead (wins)",
        across,
        (-high, high),
        legend=legend,
    )
    shares = Frame(
        "The gap in shares shrinks",
        "games",
        "lead (% of games)",
        across,
        (-(wide := roomy(5 * usual[-1] / len(leads))), wide),
        legend=legend,
        percent=True,
    )
    for column, (frame, per) in enumerate([(counts, 1), (shares, games)]):
        axes = plot.begin(frame, column)
        axes.fill_between(games, -usual / per, usual / per, **band)
        axes.plot(games, leads[games - 1] / per, **path)
        axes.axhline(0, color=INK, linewidth=0.8)


def bugs(plot: Plot, match: duel.Match, decks: NDArray[np.int8]) -> None:
    """The two pictures that each catch one bug."""
    simulated = {"bust" if t == duel.BUST else t: share for t, share in match.finals.items()}
    bars(
        {"simulated": simulated, "exact, fresh deck": _fresh_deck_odds()},
        "How hands end",
        "final total",
        "share of hands",
        percent=True,
        y_range=(0, 0.35),
        plot=plot,
    )
    fair: Style = {"color": INK, "linestyle": "--", "linewidth": 1}
    frame = Frame(
        "Where the aces come",
        "place in the deck",
        "share that are aces",
        (0, 53),
        (0, 1.02),
        legend=[("simulated", FILLS[0]), ("fair: 1 in 13", fair)],
        percent=True,
    )
    axes = plot.begin(frame, 1)
    columns(axes, np.arange(1, 53), (decks == 1).mean(axis=0), FILLS[0], width=1)
    axes.axhline(1 / 13, **fair)


@cache
def _fresh_deck_odds() -> dict[int | str, float]:
    one_deck = blackjack.Rules(decks=1)
    exact: dict[int | str, float] = defaultdict(float)
    for upcard in DECK_VALUES[:13]:
        for final, chance in blackjack.dealer_odds(one_deck, upcard).items():
            exact[21 if final == "blackjack" else final] += chance / 13
    return exact

"""Pictures of Quasar strategies."""

import math

import numpy as np

from .. import quasar
from .figure import BLUE, FILLS, INK, LINES, PALE, RED, Frame, Plot, Style, columns, roomy
from .markup import TINTS, Html, bold, join, line, table, tag, tinted

FLIP: Style = {"color": RED, "marker": "v", "markersize": 9, "linestyle": ""}
OLD: Style = {"color": INK, "marker": "o", "markersize": 4, "linestyle": ""}
FEE: Style = {"color": INK, "linestyle": "--", "linewidth": 1}


def flips(best: quasar.Strategy, old: quasar.Strategy) -> list[int]:
    """The scores at which the old action is no longer a best one."""
    return [score for score in best.game.scores if old.action[score] not in best.ties(score)]


def values(plot: Plot, best: quasar.Strategy, old: quasar.Strategy) -> None:
    game, value = best.game, np.array(best.value)
    actions = [*game.moves, quasar.STAY]
    marks = [("flipped", FLIP), ("old strategy", OLD), ("fee", FEE)]
    frame = Frame(
        "What each score is worth, and the best action there",
        "score",
        "value (credits)",
        (-0.6, game.target + 0.6),
        (0, top := roomy(1.08 * max(value.max(), game.fee))),
        names=[str(score) for score in game.scores],
        legend=[*zip(actions, FILLS), *marks],
    )
    axes = plot.begin(frame)
    for action, style in zip(actions, FILLS):
        scores = np.flatnonzero(np.array(best.action) == action)
        columns(axes, scores, value[scores], style)
    flipped = flips(best, old)
    axes.plot(flipped, value[flipped] + 0.05 * top, **FLIP)
    axes.plot(game.scores, old.value, **OLD)
    axes.axhline(game.fee, **FEE)


def backwards(best: quasar.Strategy, score: int) -> Html:
    """The table as it stands when `score` is filled in, and the sums that fill it."""
    game = best.game
    tints = dict(zip(game.moves, TINTS * 20))

    def box(at: int) -> Html:
        bust, known = at > game.target, at >= score
        lit = [move for move, die in game.dice.items() if at - score in die]
        rows = [
            bold("bust" if bust else at),
            "0" if bust else f"{best.value[at]:.1f}" if known else "?",
            best.action[at] if known and not bust else "\xa0",
        ]
        stripes = []
        for move, die in game.dice.items():
            lands = move in lit or (bust and score + max(die) > game.target)
            stripes.append(tinted(f"↑{move}", tints[move]) if lands else "\xa0")
        edge = f"3px solid {RED}" if at == score else "3px solid transparent"
        style = f"display:inline-block;width:3.5em;text-align:center;border:{edge};font-size:0.95em"
        return tag("span", *(join(row, Html("<br>")) for row in (*rows, *stripes)), style=style)

    def working(action: str) -> str:
        if action == quasar.STAY:
            return f"the payout for {score}"
        ends = (score + roll for roll in game.moves[action])
        terms = " + ".join(f"{best.value[end]:.0f}" if end <= game.target else "0" for end in ends)
        return f"({terms}) / {len(game.moves[action])}"

    sums = [
        (
            tinted(action, tints.get(action, TINTS[2])),
            working(action),
            f"{value:.2f}",
            bold("← best") if action == best.action[score] else "",
        )
        for action, value in best.options[score].items()
    ]
    boxes = line(*map(box, range(game.target + 2)))
    return join(
        boxes, table([f"At {score}", "average over the landings (rounded)", "value", ""], sums)
    )


def fan(plot: Plot, best: quasar.Strategy, games: int, seed: int) -> None:
    """Exact percentiles of the profit, with a few simulated players on top."""
    stops = np.unique(np.linspace(0, math.sqrt(games), 16) ** 2 // 1).astype(int)
    stops[-1] = games
    bands = np.zeros((len(stops), 3))
    for row, played in enumerate(stops[1:], start=1):
        profits, chances = quasar.profit_odds(best, played)
        bands[row] = profits[np.searchsorted(chances.cumsum(), [0.05, 0.5, 0.95])]
    paths = quasar.bankrolls(best, 3, games, seed)
    low, high = min(bands.min(), paths.min()), max(bands.max(), paths.max())
    least = (high - low) / 4  # some room on both sides of zero
    band: Style = {"facecolor": PALE}
    player: Style = {"color": INK, "linewidth": 0.8}
    middle: Style = LINES[0] | {"color": BLUE, "linewidth": 2.5}
    frame = Frame(
        "Where the players stand as the games go by",
        "games played",
        "profit (credits)",
        (0, roomy(games / 1.04)),
        (-roomy(max(-low, least)), roomy(max(high, least))),
        legend=[
            ("90% of players (exact)", band),
            ("median", middle),
            ("simulated players", player),
        ],
    )
    axes = plot.begin(frame)
    axes.fill_between(stops, bands[:, 0], bands[:, 2], **band)
    axes.plot(stops, bands[:, 1], **middle)
    axes.plot(paths.T, **player)
    axes.axhline(0, **FEE)

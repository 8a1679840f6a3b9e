"""Pictures of Quasar strategies."""

from collections.abc import Mapping, Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from ..quasar import STAY, Game, Strategy
from .machinery import colours, numerals
from .machinery.colours import GREY, INK, RED, TEXT
from .machinery.graph import Graph
from .machinery.grid import Cell, Grid, cell
from .machinery.marks import Strip
from .machinery.picture import Diagram, Row, sentences
from .machinery.shapes import Axis, Box, Drawing, Path, Shape, Spots, Words

STRIP_LETTERS = 90  # there is room for so many along a strip of actions
MOST_BANKROLLS = 24  # rows in a picture
MOST_LISTED = 6  # changes, in a sentence
SCORES_ACROSS = 22  # boxes, when stepping backwards
WIRE_GAP = 1.35  # ems from one die's wire to the next
BOX_HEIGHT = 3.9  # ems, for a score, its value and its best action


def flips(new: Strategy, old: Strategy) -> list[int]:
    """The scores at which the old action is no longer a best one."""
    return [score for score in new.game.scores if old.action[score] not in new.ties(score)]


def actions_in_words(actions: Sequence[str], scores: Sequence[int]) -> str:
    """Such as "12 (1-8), 15 (stay)": each of those scores, with its action."""
    listed = ", ".join(f"{score} ({actions[score]})" for score in scores[:MOST_LISTED])
    if len(scores) > MOST_LISTED:
        return f"{listed} and more"
    return listed or "no score"


def values(
    title: str, new: Strategy, old: Strategy, flipped: Sequence[int], old_name: str = "old strategy"
) -> Graph:
    """A bar for each score's value, standing on the name of its action."""
    game = new.game
    tints = colours.of_moves(game.moves)
    longest_name = max(map(len, tints))
    crowded = longest_name * len(game.scores) > STRIP_LETTERS
    hatches = colours.hatches_of_moves(game.moves) if crowded else {}

    graph = Graph(title, "score", "value (credits)", height=14)
    graph.bars(
        dict(enumerate(new.value)),
        [tints[action] for action in new.action],
        hatch=[hatches.get(action, "") for action in new.action],
    )
    strip = Strip(
        name="best action", xs=game.scores, words=new.action, tints=tints, hatches=hatches
    )
    graph.marks.append(strip)
    graph.level(game.fee, name="fee")
    for score in flipped:
        graph.label(score, max(new.value[score], old.value[score]), "▼", colour=RED)
    differing = [s for s in game.scores if abs(old.value[s] - new.value[s]) > numerals.NOISE]
    graph.dots({score: old.value[score] for score in differing}, name=f"{old_name}, if different")
    graph.note = f"The actions are the same as in the {old_name}."
    if flipped:
        graph.note = f"▼ The {old_name} differs on {actions_in_words(old.action, flipped)}."
    return graph


def by_bankroll(plans: Mapping[float, Sequence[str]], usual: Strategy) -> Diagram:
    """The best action for a goal, by bankroll and score. Only departures are in full colour."""
    game = usual.game
    bankrolls = list(plans)
    picks = np.unique(np.linspace(0, len(bankrolls) - 1, MOST_BANKROLLS).round().astype(int))
    shown = [bankrolls[pick] for pick in picks]

    # Each bankroll's row is 1 high. The row for the average lies below them, after a gap.
    gap = len(shown) / 30
    boxes = _row_of_actions(usual.action, usual, foot=-4 * gap, height=3 * gap)
    names = {-2.5 * gap: "average"}
    rows: list[Row] = []
    for number, bankroll in enumerate(shown):
        plan = plans[bankroll]
        for box in _row_of_actions(plan, usual, foot=number, height=1):
            if not box.outline:
                box.opacity = 0.3
            boxes.append(box)
        if number % (len(shown) // 9 + 1) == 0:  # name nine rows at most
            names[number + 0.5] = numerals.plain(bankroll)
        rows.append({"bankroll": bankroll} | {f"score {s}": plan[s] for s in game.scores})

    step = max(round(numerals.round_step(game.target, 12)), 1)
    x = Axis(-0.5, game.target + 0.5, "score", {score: str(score) for score in game.scores[::step]})
    y = Axis(-4 * gap, len(shown), "bankroll before the game (credits)", names)
    hatches = colours.hatches_of_moves(game.moves)
    key = {}
    for action, tint in colours.of_moves(game.moves).items():
        key[action] = Box(0, 0, 1, 1, tint, hatches[action])

    title = "Playing for the goal: the best action depends on your bankroll"
    if all(tuple(plan) == usual.action for plan in plans.values()):
        title = "Here, playing for the goal is the same as playing for the average"
    note = "Outlined: not the best play for the average (bottom row)."
    if len(shown) < len(bankrolls):
        note += f" Showing {len(shown)} of the {len(bankrolls):,} bankrolls."
    poorest_and_richest = sorted({shown[0], shown[-1]})
    said = [_departures(bankroll, plans[bankroll], usual) for bankroll in poorest_and_richest]
    return Diagram(title, Drawing(boxes, x, y, 16, key), sentences(*said), rows, note)


def _row_of_actions(plan: Sequence[str], usual: Strategy, foot: float, height: float) -> list[Box]:
    """A box for each stretch of scores with one action, outlined if that is not the usual one."""
    tints = colours.of_moves(usual.game.moves)
    hatches = colours.hatches_of_moves(usual.game.moves)
    cells = [(action, action != usual.action[score]) for score, action in enumerate(plan)]
    boxes = []
    left = -0.5
    for (action, departs), stretch in groupby(cells):
        width = len(list(stretch))
        outline = TEXT if departs else ""
        boxes.append(Box(left, foot, width, height, tints[action], hatches[action], outline))
        left += width
    return boxes


def _departures(bankroll: float, plan: Sequence[str], usual: Strategy) -> str:
    scores = [score for score in usual.game.scores if plan[score] != usual.action[score]]
    return f"With {numerals.plain(bankroll)}, play differs on {actions_in_words(plan, scores)}"


def backwards(best: Strategy, score: int) -> Diagram:
    """The table's row as it stands when `score` is filled in, with arrows to the landings."""
    game = best.game
    landings = {}
    for move, die in game.dice.items():
        landings[move] = sorted({min(score + roll, game.bust) for roll in die})
    furthest = max(ends[-1] for ends in landings.values())
    # A long row shows only the stretch that this step needs.
    last = min(max(furthest, score + 15, SCORES_ACROSS - 1), game.bust)
    first = min(score, max(last + 1 - SCORES_ACROSS, 0))
    shown = range(first, last + 1)
    roof = 0.9 + WIRE_GAP * len(game.moves)  # the top of the boxes. The wires run above it

    shapes = _score_boxes(best, score, shown, roof) + _wires(score, landings, shown, roof)
    height = roof + BOX_HEIGHT + 0.2
    drawing = Drawing(shapes, Axis(first - 0.6, last + 0.6), Axis(height, 0), height)
    reaches = []
    for move, ends in landings.items():
        listed = ", ".join(_score_name(game, end) for end in ends)
        reaches.append(f"Rolling {move} reaches {listed}")
    rows: list[Row] = [
        {"score": known, "value": best.value[known], "best action": best.action[known]}
        for known in range(score, game.bust)
    ]
    title = f"The value of {score} comes from the scores that it can reach"
    return Diagram(title, drawing, sentences(*reaches), rows)


def _score_name(game: Game, score: int) -> str:
    return "bust" if score == game.bust else str(score)


def _score_boxes(best: Strategy, score: int, shown: range, roof: float) -> list[Shape]:
    """Each is 1 wide. Those from `score` up are known, and hold their value and best action."""
    game = best.game
    tints = colours.of_moves(game.moves)
    every = (len(shown) - 1) // 30 + 1  # in a long row, only one box in so many is written on
    shapes: list[Shape] = []
    for at in shown:
        box = Box(at - 0.47, roof, 0.94, BOX_HEIGHT, GREY, opacity=0.25)
        ink = TEXT
        texts = [_score_name(game, at), "0" if at == game.bust else "?"]
        if score <= at < game.bust:
            box = Box(at - 0.47, roof, 0.94, BOX_HEIGHT, tints[best.action[at]])
            ink = INK
            texts = [str(at), numerals.short(best.value[at]), best.action[at]]
        shapes.append(box)
        if (at - score) % every == 0:
            for number, text in enumerate(texts):
                y = roof + 0.8 + 1.15 * number
                shapes.append(Words(at, y, text, colour=ink, bold=number == 0, room=0.82 * every))
    left = score - 0.47
    right = score + 0.47
    floor = roof + BOX_HEIGHT
    ring = Path([left, right, right, left, left], [roof, roof, floor, floor, roof], RED, width=3)
    return [*shapes, ring]


def _wires(score: int, landings: Mapping[str, list[int]], shown: range, roof: float) -> list[Shape]:
    """One for each die: up from the score, along, and down to each landing."""
    tints = colours.of_moves(landings)
    furthest = max(ends[-1] for ends in landings.values())
    wires: list[Shape] = []
    names: list[Shape] = []
    for number, (move, ends) in enumerate(landings.items()):
        colour = colours.strong(tints[move])
        level = roof - WIRE_GAP * (number + 1)
        shift = 0.18 if number % 2 else -0.18  # so that two dice's arrows stand apart
        start = score - shift
        tips = [end + shift for end in ends]
        wires.append(Path([start, start, tips[-1]], [roof, level, level], colour, width=2))
        for tip in tips:
            wires.append(Path([tip, tip], [level, roof - 0.3], colour, width=2))
        wires.append(Spots(tips, [roof - 0.1] * len(tips), colour, symbol="v"))

        name = f"roll {move}"
        needed = (2 + len(name)) / 60 * len(shown)  # some 60 letters fit across
        if score - shown[0] > needed:
            names.append(Words(score - 0.5, level, name, "end"))
        elif shown[-1] - furthest > needed:
            names.append(Words(furthest + 0.5, level, name, "start"))
        else:  # no room beside the wire, so write on it
            names.append(Words(score + 0.5, level, name, "start", rise=0.1))
    return wires + names


def sums(best: Strategy, score: int) -> Grid:
    """How each action's value at this score is worked out."""
    tints = colours.of_moves(best.game.moves)
    body = []
    for action, value in best.options[score].items():
        body.append(
            [
                Cell(action, action, tints[action]),
                cell(_working(best, score, action)),
                Cell(value, numerals.rounded(value)),
                cell("← best" if action == best.action[score] else ""),
            ]
        )
    headings = ["action", "average of the landings (shown rounded)", "value", "choice"]
    return Grid(f"The sums at {score}", headings, body, scrolls=True)


def _working(best: Strategy, score: int, action: str) -> str:
    game = best.game
    if action == STAY:
        return f"the payout for {score}"
    ends = [score + roll for roll in game.moves[action]]
    terms = [numerals.short(best.value[end]) if end <= game.target else "0" for end in ends]
    if len(terms) > 8:
        return f"({' + '.join(terms[:6])} + … + {terms[-1]}) / {len(terms)}"
    return f"({' + '.join(terms)}) / {len(terms)}"


def payout_odds(odds: Mapping[float, float], usual: Mapping[float, float]) -> Graph:
    """The chance of each payout, beside the chances with the best play for the average."""
    payouts = dict(enumerate(sorted({*odds, *usual})))
    graph = Graph("How the games end", "payout (credits)", "chance", True, height=5, names=payouts)
    graph.bars({n: odds.get(pays, 0) for n, pays in payouts.items()}, width=0.6, name="your play")
    graph.dots({n: usual.get(pays, 0) for n, pays in payouts.items()}, name="play for the average")
    return graph


def fan(percentiles: Mapping[float, Mapping[int, float]], paths: NDArray[np.float64]) -> Graph:
    """Exact percentiles (5, 50 and 95) of the profit, over a few simulated players."""
    games = list(percentiles[0.5])
    low, median, high = (row.values() for row in percentiles.values())
    graph = Graph("Luck spreads the players out", "games played", "profit (credits)", height=14)
    graph.band(games, low, high, name="90% of players")
    played = np.unique(np.linspace(0, games[-1], 150).astype(int))
    for path in paths:
        graph.line(played, path[played], GREY, 1, name="simulated player")
    graph.line(games, median, width=3, name="median")
    return graph


def prize_costs(game: Game, endings: Mapping[int, float]) -> Grid:
    """`endings` is the chance that a game ends on each score that pays."""
    body = []
    for score, chance in endings.items():
        cost = chance * game.payouts[score]
        body.append(
            [cell(score), Cell(chance, numerals.chance(chance)), Cell(cost, numerals.rounded(cost))]
        )
    nothing = round(1 - sum(endings.values()), 12)
    body.append([cell("no prize"), Cell(nothing, numerals.chance(nothing)), Cell(0, "0.00")])
    headings = ["Ends on", "Chance", "Cost per game"]
    return Grid("What each prize costs the house", headings, body, scrolls=True, minor=True)

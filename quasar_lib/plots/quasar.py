"""Pictures of Quasar strategies."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from ..quasar import STAY, Game, Strategy
from .machinery import axes, colours, numerals
from .machinery.colours import GREY, INK, RED, TEXT
from .machinery.elements import Element
from .machinery.graph import Graph
from .machinery.grid import Cell, Grid, cell
from .machinery.picture import Diagram, Row, sentences
from .machinery.shapes import Axis, Box, Drawing, Path, Shape, Words, swatch

STRIP_LETTERS = 90  # so many fit along a strip of actions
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
    hatches = dict.fromkeys(tints, "")
    graph = Graph(title, "score", "value (credits)", height=14)
    crowded = max(map(len, tints)) * len(game.scores) > STRIP_LETTERS
    if crowded:  # hatches and a key must do for the names
        hatches = colours.hatches_of_moves(game.moves)
        graph.key = {action: swatch(tints[action], hatches[action]) for action in new.action}
    graph.bars(
        dict(enumerate(new.value)),
        [tints[action] for action in new.action],
        hatch=[hatches[action] for action in new.action],
    )

    # A strip of actions lies under the bars, and is about a line of type deep.
    every = [0, game.fee, *new.value, *old.value]
    depth = (max(every) - min(every) or 1) / 12
    foot = min(every) - 1.1 * depth
    graph.make_room(ys=foot)
    strip = Element("Strip", "best action", game.scores, new.action)
    stretches = []
    for action, first, count in _stretches(new.action):
        strip.shapes.append(
            Box(first - 0.46, foot, count - 0.08, depth, tints[action], hatches[action])
        )
        if not crowded:
            middle = first + (count - 1) / 2
            strip.shapes.append(Words(middle, foot + depth / 2, action, colour=INK, width=count))
        stretches.append(f"{action} from {first}")
    strip.says = ", ".join(stretches)
    before = [old.action[score] for score in flipped]
    changes = Element("Actions", f"{old_name}: action, if different", flipped, before)
    changes.says = actions_in_words(old.action, flipped)
    graph.elements += [strip, changes] if flipped else [strip]
    graph.level(game.fee, name="fee")
    for score in flipped:
        graph.label(score, max(new.value[score], old.value[score]), "▼", colour=RED)
    differing = [s for s in game.scores if abs(old.value[s] - new.value[s]) > numerals.NOISE]
    graph.dots({score: old.value[score] for score in differing}, name=f"{old_name}, if different")
    graph.note = f"The {old_name} takes the same actions."
    if flipped:
        graph.note = f"▼ The {old_name} differs on {changes.says}."
    return graph


def _stretches(actions: Sequence[str]) -> Iterator[tuple[str, int, int]]:
    """Each stretch of scores with one action: the action, its first score and how many it has."""
    first = 0
    for action, stretch in groupby(actions):
        count = len(list(stretch))
        yield action, first, count
        first += count


def by_bankroll(plans: Mapping[float, Sequence[str]], usual: Strategy) -> Diagram:
    """The best action for a goal, by bankroll and score. Only departures are in full colour."""
    game = usual.game
    bankrolls = list(plans)
    picks = np.unique(np.linspace(0, len(bankrolls) - 1, MOST_BANKROLLS).round().astype(int))
    shown = [bankrolls[pick] for pick in picks]

    tints = colours.of_moves(game.moves)
    hatches = colours.hatches_of_moves(game.moves)

    # Each bankroll's row is 1 high. The row for the average lies below them, after a gap.
    gap = len(shown) / 30
    boxes = []
    for action, first, count in _stretches(usual.action):
        box = Box(first - 0.5, -4 * gap, count, 3 * gap, tints[action], hatches[action])
        boxes += [box, replace(box, y=0, height=len(shown), opacity=0.3)]  # behind all the rows
    names = {-2.5 * gap: "average"}
    for number, bankroll in enumerate(shown):
        for score in _departures(plans[bankroll], usual):
            action = plans[bankroll][score]
            boxes.append(Box(score - 0.5, number, 1, 1, tints[action], hatches[action], TEXT))
        if number % (len(shown) // 9 + 1) == 0:  # name nine rows at most
            names[number + 0.5] = numerals.plain(bankroll)

    def rows() -> list[Row]:
        headings = ["bankroll", *(f"score {score}" for score in game.scores)]
        return [dict(zip(headings, [bankroll, *plan])) for bankroll, plan in plans.items()]

    x = axes.across(-0.5, game.target + 0.5, "score", whole=True)
    y = Axis(-4 * gap, len(shown), "bankroll before the game (credits)", names)
    key: dict[str, Shape] = {action: swatch(tints[action], hatches[action]) for action in tints}

    title = "Playing for the goal: the best action depends on your bankroll"
    if all(tuple(plan) == usual.action for plan in plans.values()):
        title = "Here, playing for the goal is the same as playing for the average"
    note = "Outlined: not the best play for the average (bottom row)."
    if len(shown) < len(bankrolls):
        note += (
            f" Showing {len(shown)} of the {len(bankrolls):,} bankrolls. The numbers have them all."
        )
    said = []
    for bankroll in sorted({shown[0], shown[-1]}):  # the poorest and the richest
        listed = actions_in_words(plans[bankroll], _departures(plans[bankroll], usual))
        said.append(f"With {numerals.plain(bankroll)}, play differs on {listed}")
    return Diagram(title, Drawing(boxes, x, y, 16, key), sentences(*said), rows, note)


def _departures(plan: Sequence[str], usual: Strategy) -> list[int]:
    return [score for score in usual.game.scores if plan[score] != usual.action[score]]


def backwards(best: Strategy, score: int) -> Diagram:
    """The table's row as it stands when `score` is filled in, with arrows to the landings."""
    game = best.game
    landings = {}
    for move, die in game.dice.items():
        landings[move] = sorted({min(score + roll, game.bust) for roll in die})
    furthest = max(map(max, landings.values()))
    # A long row shows only the stretch that this step needs.
    last = min(max(furthest, score + 15, SCORES_ACROSS - 1), game.bust)
    first = min(score, max(last + 1 - SCORES_ACROSS, 0))
    shown = range(first, last + 1)
    roof = 0.9 + WIRE_GAP * len(game.moves)  # the top of the boxes. The wires run above it

    shapes = _score_boxes(best, score, shown, roof) + _wires(score, landings, roof)
    # The wires' names stand to the left of the score, where no wire runs. 60 letters fit across.
    names_start = score - len(shown) * (8 + max(map(len, game.moves))) / 60
    height = roof + BOX_HEIGHT + 0.2
    drawing = Drawing(
        shapes, Axis(min(first - 0.6, names_start), last + 0.6), Axis(height, 0), height
    )
    reaches = []
    for move, ends in landings.items():
        listed = ", ".join(_score_name(game, end) for end in ends)
        reaches.append(f"Rolling {move} reaches {listed}")
    rows: list[Row] = [
        {"score": known, "value": best.value[known], "best action": " or ".join(best.ties(known))}
        for known in range(score, game.bust)
    ]
    title = f"The value of {score} comes from the scores that it can reach"
    return Diagram(title, drawing, sentences(*reaches), rows.copy)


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
            outline = TEXT if at == score else ""
            box = replace(box, colour=tints[best.action[at]], opacity=1, outline=outline)
            ink = INK
            action = "tie" if len(best.ties(at)) > 1 else best.action[at]
            texts = [str(at), numerals.short(best.value[at]), action]
        shapes.append(box)
        if (at - score) % every == 0:
            for number, text in enumerate(texts):
                y = roof + 0.8 + 1.15 * number
                shapes.append(Words(at, y, text, colour=ink, bold=number == 0, width=0.82 * every))
    return shapes


def _wires(score: int, landings: Mapping[str, list[int]], roof: float) -> list[Shape]:
    """One for each die: up from the score, along, and down to each landing."""
    wires: list[Shape] = []
    for number, (move, ends) in enumerate(landings.items()):
        colour = colours.DICE_LINES[number % len(colours.DICE_LINES)]
        level = roof - WIRE_GAP * (number + 1)
        # The dice's arrows stand apart.
        shift = 0.8 * ((number + 0.5) / len(landings) - 0.5)
        start = score - shift
        for end in ends:
            x = end + shift
            wires.append(Path([start, start, x, x], [roof, level, level, roof], colour, width=2))
            head = Path([x - 0.1, x, x + 0.1], [roof - 0.45, roof, roof - 0.45], colour, width=2)
            wires.append(head)
        wires.append(Words(score - 0.5, level, f"roll {move}", "end"))
    return wires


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
                cell("← best" if action in best.ties(score) else ""),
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
    payouts = sorted({*odds, *usual})
    graph = Graph("How the games end", "payout (credits)", "chance", True, height=5)
    graph.categories = {pays: number for number, pays in enumerate(payouts)}
    graph.bars({pays: odds.get(pays, 0) for pays in payouts}, width=0.6, name="your play")
    graph.dots({pays: usual.get(pays, 0) for pays in payouts}, name="play for the average")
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

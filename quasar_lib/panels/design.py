"""What the Quasar panels share: controls that fit any game, and the effect of changing it."""

import math
import re
import string
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from .. import quasar
from .._support import arguments
from ..plots import quasar as pictures
from ..plots.machinery import numerals
from ..plots.machinery.graph import Graph
from .machinery import Control, slider, steps, text_box

MOST_TARGET = 200  # beyond this, a score's bar is thinner than a line
MOST_FACES = 1000  # in a text box
MOST_STOPS = 120  # on a slider, so that a mouse can land on each
PRIME = "′"  # tells two dice with the same faces apart


def drawable(game: quasar.Game) -> quasar.Game:
    """The game itself, or an error if a panel cannot show it."""
    arguments.instance("game", game, quasar.Game, "quasar.Game()")
    if game.target > MOST_TARGET:
        raise ValueError(
            f"This game is too large to draw: its target is {game.target:,}, and a panel can "
            f"show {MOST_TARGET}. quasar.solve(game) can still solve it."
        )
    return game


def amounts(low: float, high: float) -> list[float]:
    """Round stops for a slider, from `low` to `high`."""
    if high <= low:
        high = low + 100
    step = numerals.round_step(high - low, MOST_STOPS)
    return steps(step * math.floor(low / step), step * math.ceil(high / step), step)


@dataclass
class Knobs:
    """Controls that change a game."""

    game: quasar.Game
    usual: quasar.Game  # the sliders' tracks suit this one, so they stay still as `game` changes
    use: Callable[[quasar.Game], object]  # gets the changed game

    def fee(self) -> Control:
        def charge(fee: float) -> None:
            self.use(replace(self.game, fee=fee))

        highest = max([2 * self.usual.fee, *self.usual.payouts.values()])
        return slider("Fee", self.game.fee, amounts(0, highest), charge, free=True)

    def prizes(self) -> list[Control]:
        def pay(score: int, credits: float) -> None:
            self.use(replace(self.game, payouts={**self.game.payouts, score: credits}))

        sizes = [0, self.usual.fee, *self.usual.payouts.values()]
        stops = amounts(1.5 * min(sizes), 1.5 * max(sizes))
        payouts = self.game.payouts.items()
        return [
            slider(f"{score} pays", pays, stops, partial(pay, score), free=True)
            for score, pays in payouts
        ]

    def machine(self) -> list[Control]:
        """The dice, the starts, the scores that pay, and the target."""
        game = self.game
        controls = []
        letters = [*string.ascii_uppercase, *range(27, len(game.moves) + 1)]  # after Z, numbers
        for letter, (move, faces) in zip(letters, game.moves.items()):
            label = f"Die {letter}" if self.named_for_faces(move) else f"Die {letter} ({move})"
            controls.append(_list_box(label, faces, partial(self.set_die, move)))
        targets = steps(self.lowest_target(), min(2 * self.usual.target, MOST_TARGET))
        return [
            *controls,
            _list_box("New die", [], partial(self.set_die, None)),
            _list_box("Starts", game.starts, lambda starts: self.use(replace(game, starts=starts))),
            _list_box("Prizes on", list(game.payouts), self.set_paying_scores),
            slider("Target", game.target, targets, self.set_target, free=True),
        ]

    def named_for_faces(self, move: str) -> bool:
        return move.rstrip(PRIME) == as_text(self.game.moves[move])

    def set_die(self, move: str | None, faces: list[int]) -> None:
        """Change a die's faces, or with None for the move, add a die. No faces takes it away."""
        if move is None or self.named_for_faces(move):
            name = as_text(faces)
            while name != move and name in self.game.moves:
                name += PRIME
        else:
            name = move
        dice: list[tuple[str, Sequence[int]]] = list(self.game.moves.items())
        if move is None:
            dice.append((name, faces))
        else:
            dice[list(self.game.moves).index(move)] = (name, faces)
        self.use(replace(self.game, moves={name: faces for name, faces in dice if faces}))

    def set_paying_scores(self, scores: list[int]) -> None:
        payouts = {score: self.game.payouts.get(score, 0) for score in scores}
        self.use(replace(self.game, payouts=payouts))

    def lowest_target(self) -> int:
        """Any lower, and a start would be a bust, or a prize would slide below 0."""
        lowest_prize = min(self.game.payouts, default=self.game.target)
        return max(1, *self.game.starts, self.game.target - lowest_prize)

    def set_target(self, typed: float) -> None:
        """The prizes keep their distance from the target."""
        target = arguments.whole("Target", typed, self.lowest_target(), MOST_TARGET)
        rise = target - self.game.target
        payouts = {score + rise: pays for score, pays in self.game.payouts.items()}
        self.use(replace(self.game, payouts=payouts, target=target))


def _list_box(label: str, listed: Sequence[int], act: Callable[[list[int]], object]) -> Control:
    return text_box(label, as_text(listed), lambda text: act(numbers(label, text)))


def numbers(label: str, text: str) -> list[int]:
    """A list as people type it: "1-8", "4, 5, 5, 6" or "1-3 6"."""
    not_a_list = ValueError(
        f"{label}: {arguments.shown(text)} is not a list such as 1-8 or 4,5,5,6, "
        f"with at most {MOST_FACES:,} numbers."
    )
    tidy = re.sub(r"\s*[-–]\s*", "-", str(text)).replace(",", " ")
    found: list[int] = []
    for part in tidy.split():
        match = re.fullmatch(r"(\d{1,6})(?:-(\d{1,6}))?", part)  # such as 4, or 4-7
        if not match:
            raise not_a_list
        first = int(match[1])
        last = int(match[2] or first)
        if last < first or len(found) + last - first >= MOST_FACES:
            raise not_a_list
        found += range(first, last + 1)
    return found


def as_text(faces: Sequence[int]) -> str:
    if len(faces) > 1 and list(faces) == list(range(faces[0], faces[0] + len(faces))):
        return f"{faces[0]}-{faces[-1]}"
    return ",".join(map(str, faces))


class Effect:
    """Best play in a changed game, beside the play that was best before the change."""

    def __init__(self, game: quasar.Game, before: quasar.Game) -> None:
        self.best = quasar.solve(drawable(game))
        habit = quasar.solve(drawable(before)).action

        def old_action(score: int) -> str:
            """The habit goes by the distance to the target, and by a die's name or its position."""
            action = habit[max(score + before.target - game.target, 0)]
            if action == quasar.STAY or action in game.moves:
                return action
            position = list(before.moves).index(action)
            return list(game.moves)[min(position, len(game.moves) - 1)]

        self.old = quasar.evaluate(game, old_action)
        self.flipped = pictures.flips(self.best, self.old)

    def picture(self) -> Graph:
        title = "What each score is worth, and the best action there"
        return pictures.values(title, self.best, self.old, self.flipped)

    def figures(self) -> dict[str, str]:
        return {
            "Profit per game": numerals.signed(self.best.expected_profit),
            "Old strategy": numerals.signed(self.old.expected_profit),
            "Changes": str(len(self.flipped)),
        }

    def sentence(self) -> str:
        profit = f"Best play makes {numerals.signed(self.best.expected_profit)} credits a game"
        if not self.flipped:
            return f"{profit}, and the old strategy is still best."
        changes = pictures.actions_in_words(self.best.action, self.flipped)
        old = numerals.signed(self.old.expected_profit)
        return f"{profit}, and the old strategy {old}. The best action changes on {changes}."

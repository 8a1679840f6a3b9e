"""Lesson 01: play Quasar, fill in its table, and change its payouts."""

from dataclasses import dataclass
from functools import partial

from .. import quasar
from .._support import arguments
from ..plots import play
from ..plots import quasar as pictures
from ..plots.machinery import colours
from ..plots.machinery.numerals import plain, rounded
from ..plots.machinery.picture import sentences
from . import design
from .machinery import Panel, View, button, slider, switch

FEES_TO_START = 10  # the player's bankroll


@dataclass(eq=False)
class PlayQuasar(Panel):
    """The machine itself, with a coach that prices your choices."""

    game: quasar.Game = quasar.HIGH_STAKES
    seed: int | None = None
    coached: bool = False

    def set_up(self) -> None:
        self.table = quasar.Table(design.drawable(self.game), self.seed)

    def news(self) -> str:
        scores = self.table.scores
        if not scores:
            return "Press New game."
        score = scores[-1]
        landing = f"You start on {score}."
        if len(scores) > 1:
            landing = f"You rolled {score - scores[-2]}, to {score}."
        if score > self.game.target:
            return f"{landing} Bust! You get nothing."
        if self.table.actions:
            return f"{landing} Staying now pays {plain(self.game.payout(score))}."
        return f"You stay on {score}, and are paid {plain(self.game.payout(score))}."

    def view(self) -> View:
        table = self.table
        tints = colours.of_moves(self.game.moves)
        moves = [button("New game", table.deal, not table.actions)]
        for action in [*self.game.moves, quasar.STAY]:
            label = "Stay" if action == quasar.STAY else f"Roll {action}"
            act = partial(table.play, action)
            moves.append(button(label, act, action in table.actions, tints[action], once=False))
        moves.append(switch("Show the coach", self.coached, self.sets("coached")))

        bankroll = FEES_TO_START * self.game.fee
        below: list[object] = [play.account(table.ledger, bankroll)]
        said = [self.news()]
        if table.scores and not table.actions:
            said.append(f"Your bankroll is {plain(round(bankroll + table.ledger.result, 2))}")
        if self.coached:
            values = table.best.options[table.scores[-1]] if table.actions else {}
            advice = play.coach(table.decisions, values, tints)
            below.append(advice)
            said += repr(advice).splitlines()
        machine = play.Machine(self.game, table.scores, self.news())
        return View(machine, moves=moves, below=below, says=sentences(*said))


@dataclass(eq=False)
class StepBackwards(Panel):
    """The table of values, filled in a score at a time."""

    game: quasar.Game = quasar.HIGH_STAKES
    score: int | None = None  # the target, unless it is given

    def set_up(self) -> None:
        self.best = quasar.solve(design.drawable(self.game))

    def view(self) -> View:
        score = self.game.target
        if self.score is not None:
            score = arguments.whole("Score", self.score, 0, self.game.target)
        step_back = partial(self.change, score=score - 1)
        options = self.best.options[score].items()
        worth = ", ".join(f"{action} is worth {rounded(value)}" for action, value in options)
        return View(
            pictures.backwards(self.best, score),
            moves=[
                button("One step back", step_back, enabled=score > 0, once=False),
                slider("Score", score, self.game.scores, self.sets("score")),
            ],
            below=pictures.sums(self.best, score),
            says=f"At {score}, {worth}. The best is {' or '.join(self.best.ties(score))}.",
        )


@dataclass(eq=False)
class Payouts(Panel):
    """A slider for each prize. Best play is found again, and set beside the old strategy."""

    game: quasar.Game = quasar.HIGH_STAKES
    old: quasar.Game | None = None  # to compare with, if not the game that it opens with

    def set_up(self) -> None:
        self.stakes = design.drawable(self.game)  # what the sliders' tracks suit

    def choose(self, stakes: quasar.Game) -> None:
        self.game = stakes
        self.stakes = stakes

    def view(self) -> View:
        given = self.start["game"]
        before = self.start["old"] or given
        self.old = None if self.game == before else before  # so that `.code` compares them too
        effect = design.Effect(self.game, before)
        knobs = design.Knobs(self.game, self.stakes, self.sets("game"))
        presets = {"High stakes": quasar.HIGH_STAKES, "Low stakes": quasar.LOW_STAKES}
        if before not in presets.values():
            presets = {}  # they would replace a game of your own
        presets["Reset"] = given
        return View(
            effect.picture(),
            effect.figures(),
            {
                "Credits": [*knobs.prizes(), knobs.fee()],
                "": [button(name, partial(self.choose, game)) for name, game in presets.items()],
            },
            says=effect.sentence(),
        )

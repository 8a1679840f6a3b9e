"""Lesson 02: design a Quasar machine, follow a bankroll, and change what the player wants."""

import time
from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from .. import quasar
from .._support import arguments
from ..plots import quasar as pictures
from ..plots.machinery.html import line
from ..plots.machinery.numerals import chance, percent, plain, rounded, signed
from ..quasar.game import MOST_CREDITS
from . import design
from .machinery import Control, Panel, View, button, slider, steps

MOST_GAMES = 2000
QUICK = 0.025  # seconds. A plan that is done so soon is shown whole, with no rough one first


@dataclass(eq=False)
class Casino(Panel):
    """Every part of a machine is yours. `.game` is the design, and it is kept."""

    game: quasar.Game = quasar.HIGH_STAKES
    old: quasar.Game | None = None  # to compare with, if not the game that it opens with
    WORK = ("game",)

    def view(self) -> View:
        before = self.start["old"] or self.start["game"]
        self.old = None if self.game == before else before  # so that `.code` compares them too
        effect = design.Effect(self.game, before)
        best = effect.best
        knobs = design.Knobs(self.game, self.start["game"], self.sets("game"))
        endings = quasar.payout_odds(best).items()
        wins = chance(sum(odds for paid, odds in endings if paid > self.game.fee), 2)
        house_edge = percent(-best.expected_profit / self.game.fee) if self.game.fee else "no fee"
        return View(
            effect.picture(),
            {
                "House edge": house_edge,
                "Fair fee": rounded(best.expected_payout),
                "Chance of a win": wins,
                **effect.figures(),
            },
            {
                "Credits": [*knobs.prizes(), knobs.fee()],
                "The machine": knobs.machine(),
                "": [self.undo_button(), button("Reset", self.reset)],
            },
            below=pictures.prize_costs(self.game, quasar.marginal_costs(best)),
            says=f"House edge: {house_edge}. Chance of a win: {wins}. {effect.sentence()}",
        )


def _unit(game: quasar.Game) -> float:
    """What a bankroll is measured in: the fee, or in a free game the top prize."""
    return design.drawable(game).fee or max([1, *game.payouts.values()])


def _money_stops(game: quasar.Game, most_fees: int) -> list[float]:
    return steps(_unit(game), most_fees * _unit(game), _unit(game) / 2)


def _fee_slider(panel: "Bankroll | Goal") -> Control:
    return design.Knobs(panel.game, panel.start["game"], panel.sets("game")).fee()


@dataclass(eq=False)
class Bankroll(Panel):
    """Where players stand after many games, and who reaches a goal before going broke."""

    game: quasar.Game = quasar.HIGH_STAKES
    bankroll: float | None = None  # each is five fees, unless it is given
    goal: float | None = None
    games: int = 100

    def set_up(self) -> None:
        five_fees = 5 * _unit(self.game)
        if self.bankroll is None:
            self.bankroll = five_fees
        if self.goal is None:
            self.goal = five_fees

    def view(self) -> View:
        games = arguments.whole("Games", self.games, 1, MOST_GAMES)
        bankroll = arguments.number("Bankroll", self.bankroll, 0, MOST_CREDITS)
        goal = arguments.number("The goal", self.goal, 0, MOST_CREDITS)
        best = quasar.solve(self.game)
        # The band bends most near the start, so it is worked out more often there.
        stops = sorted({round(root**2) for root in np.linspace(0, games**0.5, 13)})
        paths = quasar.bankrolls(best, 5, games, seed=1)
        picture = pictures.fan(quasar.profit_percentiles(best, stops), paths)
        picture.note = f"These players play all {games:,} games, borrowing if they run out."

        behind = chance(quasar.chance_behind(best, games))
        figures = {
            "Profit per game": signed(best.expected_profit),
            f"Behind after game {games:,}": behind,
        }
        try:
            quest = quasar.quest(best, bankroll, goal)
        except ValueError as error:  # a smaller goal or a rounder fee may do, so keep the sliders
            ending = f"The chance of the goal is left out. {error}"
        else:
            figures[f"Gains {plain(goal)} before going broke"] = chance(quest.chance)
            figures["Ruin: goes broke first"] = chance(1 - quest.chance)
            ending = (
                f"A player who stops at the goal or at ruin is ruined with chance "
                f"{chance(1 - quest.chance)}, and plays {quest.games:,.1f} games on average."
            )
        money = _money_stops(self.start["game"], 15)
        return View(
            picture,
            figures,
            {
                "": [
                    _fee_slider(self),
                    slider("Games", games, steps(5, 300, 5), self.sets("games"), free=True),
                ],
                "Until the goal or ruin": [
                    slider("Bankroll", bankroll, money, self.sets("bankroll"), free=True),
                    slider("Goal: gain", goal, money, self.sets("goal"), free=True),
                ],
            },
            extra=line(ending),
            says=f"The chance of being behind after game {games:,} is {behind}. {ending}",
        )


@dataclass(eq=False)
class Goal(Panel):
    """Playing for a goal, beside playing for the average."""

    game: quasar.Game = quasar.HIGH_STAKES
    bankroll: float | None = None  # the price of one game, unless it is given
    goal: float | None = None  # five fees

    def set_up(self) -> None:
        if self.goal is None:
            self.goal = 5 * _unit(self.game)

    def planning(self, bankroll: float, goal: float) -> Generator[None, None, None]:
        """The first plan plays for the average, and each of the others is better than the last."""
        self.plan: quasar.BestQuest | None = None
        self.refusal = ""
        self.settled = False
        amounts = [self.game.fee, *self.game.payouts.values()]
        if any(amount != round(amount) for amount in amounts):
            yield  # parts of a credit make many more bankrolls, so answer the control first
        began = time.monotonic()
        try:
            for plan in quasar.planning(self.game, bankroll, goal):
                if self.plan is None:
                    self.usual_chance = plan.chance
                self.plan = plan
                if time.monotonic() - began > QUICK:
                    yield
        except ValueError as error:  # a smaller goal or a rounder fee may do, so keep the sliders
            self.refusal = str(error)
        self.settled = True

    def view(self) -> View:
        bankroll = _unit(self.game) if self.bankroll is None else self.bankroll
        bankroll = arguments.number("Bankroll", bankroll, 0, MOST_CREDITS)
        goal = arguments.number("The goal", self.goal, 0, MOST_CREDITS)
        if bankroll < self.game.fee or goal == 0:
            raise ValueError("The bankroll must pay for one game, and the goal must be above 0.")
        self.work_on((self.game, bankroll, goal), self.planning(bankroll, goal))
        money = _money_stops(self.start["game"], 10)
        controls = {
            "Credits": [
                slider("Bankroll", bankroll, money, self.sets("bankroll"), free=True),
                slider("Goal: gain", goal, money, self.sets("goal"), free=True),
                _fee_slider(self),
            ]
        }
        if self.refusal:
            return View(line(self.refusal, look="q-title"), controls=controls, says=self.refusal)

        usual = quasar.solve(self.game)
        if self.plan is None:
            picture = pictures.by_bankroll({bankroll: usual.action}, usual)
            for_goal = for_average = "…"
        else:
            picture = pictures.by_bankroll(self.plan.action, usual)
            for_goal = chance(self.plan.chance, 2)
            for_average = chance(self.usual_chance, 2)
        if not self.settled:
            state = "Still planning" if self.working else "Stopped"
            picture.title = f"{state}: the best play found so far"
            for_goal += " so far"
        return View(
            picture,
            {"Reaches it, playing for the goal": for_goal, "Playing for the average": for_average},
            controls,
            says=f"The chance of gaining {plain(goal)} is {for_goal} when you play for the goal, "
            f"and {for_average} when you play for the average.",
        )


@dataclass(eq=False)
class Risk(Panel):
    """Best play for a player who dislikes risk, or likes it."""

    game: quasar.Game = quasar.HIGH_STAKES
    dislike: float = 0

    def view(self) -> View:
        usual = quasar.solve(design.drawable(self.game))
        mine = quasar.cautious(self.game, self.dislike)
        changed = [score for score in self.game.scores if mine.action[score] != usual.action[score]]
        odds = quasar.payout_odds(mine)
        profit = signed(mine.expected_profit)
        nothing = chance(odds.get(0, 0))
        title = "What you want changes how you play"
        stops = steps(-10, 10, 0.5)
        dislike = slider("Dislike of risk", self.dislike, stops, self.sets("dislike"), free=True)
        dislike.note = "Below 0 you like risk. At 0 you want the best average."
        return View(
            pictures.values(title, mine, usual, changed, old_name="play for the average"),
            {
                "Profit per game": profit,
                "Paid nothing": nothing,
                "Worth to you, for sure": rounded(quasar.sure_value(mine, self.dislike)),
            },
            {"": [dislike]},
            extra=pictures.payout_odds(odds, quasar.payout_odds(usual)),
            says=f"You make {profit} credits a game, and are paid nothing in {nothing} of games. "
            f"Your action changes on {pictures.actions_in_words(mine.action, changed)}.",
        )

"""Lessons 03 and 04: dealer against dealer."""

import math
from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import cache
from statistics import fmean

import numpy as np

from .. import cards, duel
from .._support import arguments
from .._support.student_t import t_95
from ..montecarlo import Estimate
from ..plots import duel as pictures
from ..plots import play, tables
from ..plots.machinery.numerals import percent, signed, with_margin
from ..plots.machinery.picture import sentences
from .machinery import Control, Panel, View, button, slider, steps, switch

RUN = 100_000  # games in each of the post's runs
LONG_RUN = 30 * RUN
SEEDS = range(1, 31)  # of our own runs
TOTALS = range(12, 22)
MATCHES = 20


@dataclass(eq=False)
class Watch(Panel):
    """The duel, a card at a time. The first hand is arranged so that its ace drops to 1."""

    seed: int | None = 1

    def set_up(self) -> None:
        self.games = duel.watch(self.seed, first=["A", 5, 9, 4])
        self.game = next(self.games)
        self.dealt = 1  # cards of this game that are face up
        self.wins = Counter[int | None]()

    @property
    def over(self) -> bool:
        return self.dealt == sum(map(len, self.game.hands))

    def next_card(self) -> None:
        if self.over:
            self.game = next(self.games)
            self.dealt = 0
        self.dealt += 1
        if self.over:
            self.wins[self.game.winner] += 1

    def finish_game(self) -> None:
        self.next_card()
        while not self.over:
            self.next_card()

    def view(self) -> View:
        first, second = self.game.hands
        dealt_to_second = max(self.dealt - len(first), 0)
        held = {"Player 1": first[: self.dealt], "Player 2": second[:dealt_to_second]}
        seats = {}
        for who, hand in held.items():
            state = "bust" if cards.total(hand) > 21 else ""
            seats[who] = [play.Hand(hand or [None], state)]
        news = "Who takes the next card?"
        if self.over:
            news = f"Player {self.game.winner} wins." if self.game.winner else "A draw."
        felt = play.Felt(seats, news)
        return View(
            felt,
            {
                "Player 1 wins": self.wins[1],
                "Player 2 wins": self.wins[2],
                "Draws": self.wins[None],
            },
            moves=[
                button("Next card", self.next_card, once=False),
                button("Finish the game", self.finish_game, once=False),
            ],
            says=sentences(felt.summary(), news),
        )


def _share(share: float, games: int) -> Estimate:
    error = math.sqrt(share * (1 - share) / games)
    return Estimate(share, error, 1.96 * error)


@cache
def _run(seed: int) -> duel.Match:
    return duel.simulate(RUN, seed)


@dataclass(eq=False)
class FiveRuns(Panel):
    """Five runs of ours beside the five in the post."""

    seed: int = 1

    def set_up(self) -> None:
        # These are the slider's seeds too, so it will answer at once.
        self.long_run = fmean(_run(seed).draws / RUN for seed in SEEDS)

    def view(self) -> View:
        first = arguments.whole("First seed", self.seed, 0, 10**9)
        runs = {seed: _run(seed) for seed in range(first, first + 5)}
        ours = [run.share("draws") for run in runs.values()]
        posted = [_share(draws / RUN, RUN) for _, _, draws in duel.POSTED_RUNS]
        counts = {
            "Player 1 wins": {seed: run.wins1 for seed, run in runs.items()},
            "Player 2 wins": {seed: run.wins2 for seed, run in runs.items()},
            "Draws": {seed: run.draws for seed, run in runs.items()},
        }
        return View(
            pictures.five_runs(ours, posted, self.long_run),
            controls={"": [slider("First seed", first, SEEDS[::5], self.sets("seed"), free=True)]},
            extra=tables.table(counts, "Our five runs", x="Seed"),
            says=f"Our runs draw {_spread(ours)} of games. The post's draw {_spread(posted)}.",
        )


def _spread(shares: list[Estimate]) -> str:
    means = [share.mean for share in shares]
    return f"from {min(means):.2%} to {max(means):.2%}"


@dataclass(eq=False)
class Gap(Panel):
    """Player 1's lead in twenty matches."""

    games: int = 10_000
    match: int = 0  # the one to pick out, if any
    seed: int = 0

    def set_up(self) -> None:
        self.leads = duel.leads(RUN, self.seed, MATCHES)

    def draw_again(self) -> None:
        self.seed += 1
        self.set_up()

    def view(self) -> View:
        games = arguments.whole("Games", self.games, 10, RUN)
        match = arguments.whole("Pick out match", self.match, 0, MATCHES)
        played = np.unique(np.linspace(games / 50, games, 50).clip(1).astype(int))
        leads = self.leads[:, played - 1]
        gaps = np.abs(leads[:, -1])
        margin = t_95(MATCHES - 1) * gaps.std(ddof=1) / math.sqrt(MATCHES)
        figures = {
            f"Average gap in {MATCHES} matches": f"{gaps.mean():.0f} ± {margin:.0f}",
            "As a share": f"{gaps.mean() / games:.2%} ± {margin / games:.2%}",
        }
        said = (
            f"After {games:,} games the average gap is {gaps.mean():.0f} wins, "
            f"which is {gaps.mean() / games:.2%} of the games."
        )
        if match:
            lead = signed(leads[match - 1, -1], 0)
            figures[f"Lead in match {match}"] = lead
            said += f" In match {match}, player 1's lead is {lead}."
        stops = (100, 300, 1000, 3000, 10_000, 30_000, RUN)
        return View(
            pictures.gap(played, leads, match, decisive=1 - duel.chances()["draws"]),
            figures,
            {
                "": [
                    slider("Games", games, stops, self.sets("games"), free=True),
                    slider("Pick out match", match, range(MATCHES + 1), self.sets("match")),
                    button("Draw again", self.draw_again),
                ]
            },
            says=said,
        )


@dataclass(eq=False)
class Bugs(Panel):
    """The post's two bugs, and the picture that catches each."""

    locked_ace: bool = False
    skip_last_card: bool = False

    def set_up(self) -> None:
        *_, self.correct = duel.simulating(LONG_RUN, seed=1)  # `simulate` would print its progress
        self.decks = {skip: duel.deal(5000, 1, skip) for skip in (False, True)}

    def simulation(self, bugs: tuple[bool, bool]) -> Generator[None, None, None]:
        """A rough answer at once, then finer ones."""
        runs = duel.simulating(LONG_RUN, 1, *bugs) if any(bugs) else [self.correct]
        for match in runs:
            self.match = match
            yield

    def view(self) -> View:
        bugs = (self.locked_ace, self.skip_last_card)
        self.work_on(bugs, self.simulation(bugs))
        games = self.match.games
        ours = self.match.share("draws")
        posted_games = RUN * len(duel.POSTED_RUNS)
        posted = sum(draws for _, _, draws in duel.POSTED_RUNS) / posted_games
        # The error that the post's runs would have, if they played our game.
        posted_error = _share(ours.mean, posted_games).std_error
        z = signed((posted - ours.mean) / math.hypot(ours.std_error, posted_error), 1)
        return View(
            [
                pictures.endings(_finals(self.match), _finals(self.correct)),
                pictures.aces(self.decks[self.skip_last_card]),
            ],
            {
                f"Draws in {games:,} games": f"{ours.mean:.2%}",
                "In the post": f"{posted:.2%}",
                "Standard errors apart (z)": z,
            },
            {
                "Bugs": [
                    switch("Ace locked", self.locked_ace, self.sets("locked_ace")),
                    switch("Last card skipped", self.skip_last_card, self.sets("skip_last_card")),
                ]
            },
            says=f"{ours.mean:.2%} of {games:,} games are draws. "
            f"The post's {posted:.2%} is {z} standard errors from that.",
        )


def _finals(match: duel.Match) -> dict[str, Estimate]:
    finals = match.finals.items()
    return {"bust" if total == duel.BUST else str(total): share for total, share in finals}


@dataclass(eq=False)
class StandingTotals(Panel):
    """The duel with stakes: where each side stands, and what player 1 is paid."""

    stakes: duel.Stakes = duel.Stakes()
    stand_on1: int = 17
    stand_on2: int = 17

    def simulation(self, one: int, two: int) -> Generator[None, None, None]:
        """A rough answer at once, then finer ones. New stakes need no new games."""
        for match in duel.simulating(10 * RUN, 1, stand_on1=one, stand_on2=two, infinite=True):
            self.match = match
            yield

    def stake_slider(self, label: str, name: str, low: float, high: float) -> Control:
        def change(amount: float) -> None:
            self.stakes = replace(self.stakes, **{name: amount})

        return slider(label, getattr(self.stakes, name), steps(low, high, 0.05), change, free=True)

    def view(self) -> View:
        one = arguments.whole("A standing total", self.stand_on1, TOTALS[0], TOTALS[-1])
        two = arguments.whole("A standing total", self.stand_on2, TOTALS[0], TOTALS[-1])
        returns = {}
        for mine in TOTALS:
            returns[mine] = {its: duel.expected_return(self.stakes, mine, its) for its in TOTALS}
        self.work_on((one, two), self.simulation(one, two))
        simulated = self.match.profit(self.stakes)
        replies = pictures.replies(
            {mine: returns[mine][two] for mine in TOTALS}, one, two, simulated
        )
        exact = percent(returns[one][two])
        title = "Your return in every pairing"
        return View(
            replies,
            {
                "Your exact return": exact,
                f"● Simulated, {self.match.games:,} games": with_margin(simulated, 2, 100, "%"),
            },
            {
                "Standing totals": [
                    slider("Player 1 (you)", one, TOTALS, self.sets("stand_on1")),
                    slider("Player 2", two, TOTALS, self.sets("stand_on2")),
                ],
                "Your stakes. A loss is −1": [
                    self.stake_slider("A win pays", "win", 0, 2),
                    self.stake_slider("A tie pays", "tie", -1, 1),
                    self.stake_slider("Both bust pays", "both_bust", -1, 1),
                ],
                "": [button("Reset", self.reset)],
            },
            extra=tables.heat_map(returns, title, "player 2", "you", chosen=(one, two)),
            says=f"Standing on {one} against {two} returns {exact}. {replies.title}.",
        )

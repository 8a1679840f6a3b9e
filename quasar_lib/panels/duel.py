"""Lessons 03 and 04: dealer against dealer."""

import math
from collections import Counter
from functools import cache, lru_cache

from .. import cards, duel
from ..plots import duel as pictures
from ..plots.markup import bold, felt, headline, heat_map, line, playing_cards, signed, table, tag
from . import compiling  # noqa: F401
from .controls import Picture, Text, check_box, row, slider, stepper
from .panel import Panel


class Watch(Panel):
    def __init__(self, seed: int | None = 1) -> None:
        self.games = duel.watch(seed)
        self.game, self.dealt = next(self.games), 1
        self.wins = Counter[int | None]()
        self.next = self.button("Next card", self.next_card)
        self.finish = self.button("Finish the game", self.finish_game)
        self.table, self.score = Text(), Text(2)
        super().__init__(self.table, row(self.next, self.finish), self.score)

    @property
    def over(self) -> bool:
        return self.dealt == sum(map(len, self.game.hands))

    def next_card(self) -> None:
        if self.over:
            self.game, self.dealt = next(self.games), 0
        self.dealt += 1
        self.wins[self.game.winner] += self.over

    def finish_game(self) -> None:
        self.next_card()
        while not self.over:
            self.next_card()

    def draw(self) -> None:
        first, second = self.game.hands
        seats = []
        for player, hand in enumerate(
            [first[: self.dealt], second[: max(self.dealt - len(first), 0)]], 1
        ):
            total = cards.total(hand)
            state = "bust" if total > 21 else "stands" if total >= 17 else "must draw"
            words = f" {'soft ' * cards.is_soft(hand)}{total}: {state}" if hand else " waits"
            seats.append(
                tag(
                    "div",
                    bold(f"Player {player} "),
                    playing_cards(hand),
                    words,
                    style="line-height:4.6em",
                )
            )
        result = f"Player {self.game.winner} wins." if self.game.winner else "A draw."
        self.table.show(
            felt(*seats, line(bold(result if self.over else "Draw below 17, then stand.")))
        )
        self.score.show(
            headline(
                {
                    "Player 1 wins": self.wins[1],
                    "Player 2 wins": self.wins[2],
                    "Draws": self.wins[None],
                }
            )
        )


class FiveRuns(Panel):
    def __init__(self) -> None:
        self.seed = slider("First seed", 1, 1, 46, 5)
        self.matches = {seed: duel.simulate(100_000, seed) for seed in range(1, 51)}
        self.runs = Text()
        super().__init__(self.seed, self.runs)

    def draw(self) -> None:
        rows = []
        for seed, posted in enumerate(duel.POSTED_RUNS, start=self.seed.value):
            match = self.matches[seed]
            counts = [f"{count:,}" for count in (match.wins1, match.wins2, match.draws, *posted)]
            rows.append(
                [seed, *counts[:3], f"{match.share('draws'):.2%}".replace("% ±", " ±"), *counts[3:]]
            )
        header = [
            "Seed",
            "Wins 1",
            "Wins 2",
            "Draws",
            "Draw share",
            "Post: wins 1",
            "wins 2",
            "draws",
        ]
        self.runs.show(
            table(header, rows), line("Each run is 100,000 games. ± is the 95% interval.")
        )


class Gap(Panel):
    def __init__(self) -> None:
        self.games = stepper(
            "Games", [100, 300, 1000, 3000, 10_000, 30_000, 100_000, 300_000], 10_000
        )
        self.seed = slider("Seed", 1, 1, 50)
        self.leads = lru_cache(1)(lambda seed: duel.leads(300_000, seed))
        self.figures, self.picture = Text(2), Picture(columns=2)
        super().__init__(row(self.games, self.seed), self.figures, self.picture)

    def draw(self) -> None:
        leads = self.leads(self.seed.value)[: self.games.value]
        self.picture.draw(pictures.gap, leads)
        share = signed(leads[-1] / len(leads), ".2%")
        self.figures.show(
            headline(
                {
                    "Player 1's lead (wins)": signed(leads[-1], ",.0f"),
                    "As a share of the games": share,
                }
            )
        )


class Bugs(Panel):
    def __init__(self) -> None:
        self.locked, self.skipped = check_box("Ace locked"), check_box("Last card skipped")
        # There are only four settings, so all are run now and each click is instant.
        self.matches = {
            (a, b): duel.simulate(3_000_000, 1, a, b) for a in (False, True) for b in (False, True)
        }
        self.figures, self.picture = Text(2), Picture(columns=2)
        super().__init__(row(self.locked, self.skipped), self.figures, self.picture)

    def draw(self) -> None:
        match = self.matches[self.locked.value, self.skipped.value]
        self.picture.draw(pictures.bugs, match, duel.deal(5000, 1, self.skipped.value))
        draws, games = match.share("draws"), sum(map(sum, duel.POSTED_RUNS))
        posted = sum(run[2] for run in duel.POSTED_RUNS) / games
        error = math.hypot(draws.std_error, math.sqrt(draws.mean * (1 - draws.mean) / games))
        self.figures.show(
            headline(
                {
                    f"Draws in {match.games:,} games": f"{draws:.2%}",
                    "In the post": f"{posted:.2%}",
                    "Standard errors apart (z)": signed((posted - draws.mean) / error, ".1f"),
                }
            )
        )


@cache
def _returns(casino: bool) -> dict[int, dict[int, float]]:
    def worth(odds: dict[str, float]) -> float:
        return odds["wins1"] - odds["wins2"] - casino * odds["both_bust"]

    return {a: {b: worth(duel.chances(a, b)) for b in range(12, 22)} for a in range(12, 22)}


class StandingTotals(Panel):
    def __init__(self) -> None:
        self.totals = [slider(f"Player {n} stands on", 17, 12, 21, width=12) for n in (1, 2)]
        self.casino = check_box("Both bust: player 1 loses")
        self.map = Text()
        super().__init__(row(*self.totals, self.casino), self.map)

    def draw(self) -> None:
        returns, (one, two) = _returns(self.casino.value), (total.value for total in self.totals)
        reply = max(returns, key=lambda total: returns[total][two])
        title = f"Player 1's return: {signed(returns[one][two], '.2%')}."
        title += f" The best reply to {two} is {reply}."
        self.map.show(
            heat_map(returns, title, "player 2 stands on", "player 1 stands on", (one, two))
        )

"""Lesson 01: play Quasar, fill in its table, and change its payouts."""

from functools import partial

from .. import quasar
from ..plots import quasar as pictures
from ..plots.markup import account, bold, coach, felt, headline, line, signed, table, tag
from .controls import Picture, Text, check_box, extra, row, slider
from .panel import Panel


class PlayQuasar(Panel):
    def __init__(self, game: quasar.Game = quasar.HIGH_STAKES, seed: int | None = None) -> None:
        self.table = quasar.Table(game, seed)
        self.new = self.button(f"New game ({game.fee:g} credits)", self.table.deal)
        labels = {move: f"Roll {move}" for move in game.moves} | {quasar.STAY: "Stay"}
        self.actions = {a: self.button(labels[a], partial(self.table.play, a)) for a in labels}
        self.coached = check_box("Show the coach")
        self.machine, self.advice, self.account = Text(), Text(2.3), Text(2)
        buttons = row(self.new, *self.actions.values(), self.coached)
        super().__init__(self.machine, buttons, self.advice, self.account)

    def draw(self) -> None:
        seat, game = self.table, self.table.game
        self.new.disabled = bool(seat.actions)
        for action, button in self.actions.items():
            button.disabled = action not in seat.actions
        score = seat.scores[-1] if seat.scores else None
        if score is None:
            news = "Press New game."
        elif seat.actions:
            news = f"Staying now pays {game.payout(score):g}."
        else:
            news = (
                "Bust: you get nothing." if score > game.target else f"Paid {game.payout(score):g}."
            )
        earlier = "".join(f"{before} → " for before in seat.scores[:-1])
        now = tag("span", "–" if score is None else score, style="font-size:2.4em;font-weight:bold")
        pays = list(game.payouts.items())[-8:]
        prizes = table(
            ["Score", *(s for s, _ in pays), f"over {game.target}"],
            [["Pays", *(p for _, p in pays), 0]],
        )
        self.machine.show(felt(prizes, line("Your score: ", earlier, now), line(bold(news))))
        values = seat.best.options[score] if seat.actions and score is not None else {}
        self.advice.show(coach(seat.decisions, values) if self.coached.value else "")
        self.account.show(account(seat.ledger, 10 * game.fee))


class StepBackwards(Panel):
    def __init__(self) -> None:
        self.best = quasar.solve(quasar.HIGH_STAKES)
        self.score = slider("Score", 20, 0, 20, width=22)
        self.step = self.button(
            "One step back", lambda: setattr(self.score, "value", self.score.value - 1)
        )
        self.cells = Text()
        super().__init__(row(self.score, self.step), self.cells)

    def draw(self) -> None:
        self.step.disabled = self.score.value == 0
        self.cells.show(pictures.backwards(self.best, self.score.value))


class Payouts(Panel):
    def __init__(self) -> None:
        self.standard = self.stakes = quasar.HIGH_STAKES
        self.pays = {
            score: slider(f"{score} pays", credits, 0, 1000, 5, width=13, label_width=4.2)
            for score, credits in self.standard.payouts.items()
        }
        self.fee = slider("Fee", self.standard.fee, 0, 500, 5, width=13, label_width=4.2)
        buttons = [
            self.button("High stakes", partial(self.choose, quasar.HIGH_STAKES)),
            self.button("Low stakes", partial(self.choose, quasar.LOW_STAKES)),
            self.button("Reset", lambda: self.choose(self.stakes)),
        ]
        self.figures, self.picture, self.code = Text(2), Picture(height=2.75), Text(2)
        super().__init__(
            row(*self.pays.values(), self.fee, *buttons),
            self.figures,
            self.picture,
            extra(self.code),
        )

    @property
    def game(self) -> quasar.Game:
        return quasar.Game({s: pay.value for s, pay in self.pays.items()}, fee=self.fee.value)

    def choose(self, stakes: quasar.Game) -> None:
        self.stakes, low = stakes, stakes is quasar.LOW_STAKES
        for control, credits in zip(
            [*self.pays.values(), self.fee], [*stakes.payouts.values(), stakes.fee]
        ):
            control.max = (500 if control is self.fee else 1000) // (10 if low else 1)
            control.step, control.value = (1 if low else 5), credits

    def draw(self) -> None:
        game = self.game
        best, old = quasar.solve(game), quasar.evaluate(game, quasar.solve(self.standard).action)
        self.picture.draw(pictures.values, best, old)
        self.figures.show(
            headline(
                {
                    "Profit per game (credits)": signed(best.expected_profit),
                    "With the old strategy": signed(old.expected_profit),
                    "Decisions flipped": len(pictures.flips(best, old)),
                }
            )
        )
        self.code.show(tag("code", f"quasar.{game!r}", style="font-size:0.9em"))

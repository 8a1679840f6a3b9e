"""Lesson 05: play blackjack."""

from functools import partial

from .. import blackjack
from ..plots.markup import Html, account, bold, coach, felt, line, playing_cards, signed, tag
from . import compiling  # noqa: F401
from .controls import Text, check_box, row
from .panel import Panel

BET, BANKROLL = 10, 1000


class PlayBlackjack(Panel):
    def __init__(
        self, rules: blackjack.Rules = blackjack.TABLES["Standard"], seed: int | None = None
    ) -> None:
        self.table = blackjack.Table(rules, seed)
        self.deal = self.button(f"Deal (bet {BET})", self.table.deal)
        self.actions = {
            action: self.button(action.title(), partial(self.table.play, action))
            for action in map(str, blackjack.Action)
        }
        self.coached = check_box("Show the coach")
        self.felt, self.advice, self.account = Text(), Text(2.3), Text(2)
        # The buttons go on top, where a long row of split hands cannot push them about.
        buttons = row(self.deal, *self.actions.values(), self.coached)
        super().__init__(buttons, self.felt, self.advice, self.account)

    def draw(self) -> None:
        seat, now = self.table, self.table.round
        self.deal.disabled = bool(seat.actions)
        for action, button in self.actions.items():
            button.disabled = action not in seat.actions
        if now is None:
            dealer = yours = playing_cards([None, None])
            news = "Press Deal. The shoe is shuffled before every round."
        else:
            playing = now.net is None
            dealer = playing_cards([now.dealer[0], None]) if playing else _hand(now.dealer)
            yours = Html("")
            for number, (hand, bet) in enumerate(zip(now.hands, now.bets)):
                arrow = "▶" if playing and number == seat.turn and len(now.hands) > 1 else ""
                parts = (arrow, _hand(hand, len(now.hands) > 1), ", doubled" * (bet > 1))
                yours = Html(
                    yours + tag("span", *parts, style="display:inline-block;margin-right:1.2em")
                )
            news = (
                "Your move."
                if now.net is None
                else f"Result: {signed(BET * now.net, 'g')} credits."
            )
        name = "display:inline-block;width:4em;font-weight:bold"
        seats = (
            line(tag("span", who, style=name), cards)
            for who, cards in [("Dealer", dealer), ("You", yours)]
        )
        self.felt.show(felt(*seats, line(bold(news))))
        self.advice.show(coach(seat.decisions, seat.values, BET) if self.coached.value else "")
        self.account.show(account(seat.ledger, BANKROLL, BET))


def _hand(cards: tuple[int | str, ...], split: bool = False) -> Html:
    total = blackjack.total(cards)
    words = f"{'soft ' * blackjack.is_soft(cards)}{total}{', bust' * (total > 21)}"
    natural = total == 21 and len(cards) == 2 and not split
    return Html(f"{playing_cards(cards)} {'blackjack' if natural else words}")

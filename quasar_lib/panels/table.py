"""Lesson 05: play blackjack."""

from dataclasses import dataclass
from functools import partial

from .. import blackjack
from ..plots import play
from ..plots.machinery.colours import ACTIONS
from ..plots.machinery.html import line
from ..plots.machinery.numerals import plain
from ..plots.machinery.picture import sentences
from .machinery import Panel, View, button, switch

BET = 10
BANKROLL = 1000


@dataclass(eq=False)
class PlayBlackjack(Panel):
    """A table to play at, with a coach that prices your choices."""

    rules: blackjack.Rules = blackjack.Rules()
    seed: int | None = None
    coached: bool = False

    def set_up(self) -> None:
        self.table = blackjack.Table(self.rules, self.seed)

    def your_hands(self, now: blackjack.Round) -> list[play.Hand]:
        split = len(now.hands) > 1
        hands = []
        for number, (cards, bet) in enumerate(zip(now.hands, now.bets)):
            total = blackjack.total(cards)
            state = ""
            if total > 21:
                state = "bust"
            elif total == 21 and len(cards) == 2 and not split:
                state = "blackjack"
            elif bet > 1:
                state = "doubled"
            elif split and now.net is None and number == self.table.turn:
                state = "playing now"
            elif any(decision.action == "surrender" for decision in self.table.decisions):
                state = "surrendered"
            hands.append(play.Hand(cards, state))
        return hands

    def dealers_hand(self, now: blackjack.Round) -> play.Hand:
        if now.net is None:
            return play.Hand([now.dealer[0], None])
        total = blackjack.total(now.dealer)
        a_hand_stands = any(blackjack.total(cards) <= 21 for cards in now.hands)
        state = ""
        if total == 22 and self.rules.dealer_22_pushes and a_hand_stands:
            state = "a push"
        elif total > 21:
            state = "bust"
        elif total == 21 and len(now.dealer) == 2:
            state = "blackjack"
        return play.Hand(now.dealer, state)

    def felt(self) -> play.Felt:
        now = self.table.round
        if now is None:
            hidden = [play.Hand([None, None])]
            return play.Felt({"Dealer": hidden, "You": hidden}, f"Press Deal to bet {BET} credits.")
        news = "Your move."
        if now.net is not None:
            sign = "+" if now.net > 0 else ""
            news = f"Result: {sign}{plain(BET * now.net)} credits."
        return play.Felt({"Dealer": [self.dealers_hand(now)], "You": self.your_hands(now)}, news)

    def view(self) -> View:
        table = self.table
        moves = [button("Deal", table.deal, not table.actions)]
        for action, colour in ACTIONS.items():
            if action != "surrender" or self.rules.surrender:
                act = partial(table.play, action)
                once = (
                    action != "hit"
                )  # any other ends a hand, and a second click would play the next
                moves.append(
                    button(action.title(), act, action in table.actions, colour, once=once)
                )
        moves.append(switch("Show the coach", self.coached, self.sets("coached")))

        felt = self.felt()
        below: list[object] = [play.account(table.ledger, BANKROLL, BET)]
        said = [felt.summary(), felt.note] if table.round else [felt.note]
        if table.actions:
            said.append(f"Your choices: {', '.join(table.actions)}")
        if self.coached:
            advice = play.coach(table.decisions, table.values, ACTIONS, BET)
            below.append(advice)
            said += repr(advice).splitlines()
        where = line(f"You are at {self.rules.title()}.", look="q-small")
        return View([where, felt], moves=moves, below=below, says=sentences(*said))

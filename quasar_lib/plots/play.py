"""Games in progress: the Quasar machine, cards on a table, the coach and the account."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .. import cards, quasar
from ..ledger import Decision, Ledger
from .machinery import numerals
from .machinery.colours import ACTIONS, INK
from .machinery.grid import Cell, Grid
from .machinery.html import Html, bold, chip, headline, join, line, tag
from .machinery.picture import Paint, Picture, Row, sentences
from .machinery.shapes import PAGE_WIDTH, Box, Drawing, Shape, Words, diagram

WHITE = "#ffffff"
NIGHT = "#0d1330"  # the machine's face
UNLIT = "#232f66"
VISITED = "#3563b5"
BUST_UNLIT = "#7c2230"
BUST_LIT = "#ff6a5e"
GOLD = ACTIONS["stand"]
TOWERS_FOOT = 5.8  # ems from the top
TALLEST_TOWER = 4.4  # ems
MOST_NUMBERED = 32  # scores. Beyond that, the lamps are too narrow to write on
FELT = "#14573c"
CARD_BACK = "#1f4e8c"
CARD_RED = "#c1121f"
SUITS = {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}
FACES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}


@dataclass(repr=False)
class Machine(Picture):
    """The score in lights, over a track with a tower for each prize and a lamp for each score."""

    game: quasar.Game
    scores: Sequence[int]  # so far in this game
    news: str
    title: str = "The Quasar machine"

    def __post_init__(self) -> None:
        self.note = sentences(self.news, self.prizes())

    def rows(self) -> list[Row]:
        return [
            {"score": score, "pays": self.game.payout(score), "landed on": score in self.scores}
            for score in self.game.scores
        ]

    def summary(self) -> str:
        return f"Over {self.game.target} is a bust."

    def prizes(self) -> str:
        payouts = self.game.payouts.items()
        listed = ", ".join(f"{score} pays {numerals.plain(pays)}" for score, pays in payouts)
        return sentences(f"A game costs {numerals.plain(self.game.fee)}", listed)

    def drawing(self) -> Drawing:
        """Each score is 1 wide. The lamps are the lowest 1.5 ems, and the towers stand on them."""
        bust = self.game.bust
        every = bust // 10 if bust > MOST_NUMBERED else 1  # one lamp in so many has its number
        now = min(self.scores[-1], bust) if self.scores else None
        tallest = max(map(abs, self.game.payouts.values()), default=0) or 1
        shapes: list[Shape] = []
        for score in self.game.scores:
            lamp = VISITED if score in self.scores else UNLIT
            shapes.append(Box(score, 6, 0.9, 1.5, WHITE if score == now else lamp))
        for score in self.game.scores[every // 2 :: every]:
            ink = INK if score == now else WHITE
            shapes.append(Words(score + 0.45, 6.75, str(score), colour=ink, width=0.9 * every))
        for score, pays in self.game.payouts.items():
            top = TOWERS_FOOT - TALLEST_TOWER * abs(pays) / tallest
            colour = GOLD if pays >= 0 else BUST_LIT
            opacity = 1 if score == now else 0.6
            shapes.append(Box(score, top, 0.9, TOWERS_FOOT - top, colour, opacity=opacity))
            if every == 1:
                prize = numerals.short(pays)
                shapes.append(Words(score + 0.45, top - 0.6, prize, colour=colour, width=0.9))
        width = max(2, bust / 10)
        shapes.append(Box(bust, 6, width, 1.5, BUST_LIT if now == bust else BUST_UNLIT))
        shapes.append(Words(bust + width / 2, 6.75, "bust", colour=INK if now == bust else WHITE))
        drawing = diagram(shapes, bust + width, 7.7)
        drawing.background = NIGHT
        return drawing

    def on_screen(self, paint: Paint) -> Html:
        return line(
            line("QUASAR", look="q-marquee"),
            line(self.scores[-1] if self.scores else "–", look="q-score"),
            line(bold(self.news)),
            paint(self.drawing(), self.describe()),
            line(self.prizes(), look="q-small"),
            look="q-machine",
        )


@dataclass
class Hand:
    held: Sequence[cards.Card | None]  # such as "Q♥". None lies face down
    state: str = ""  # such as "bust"

    def total(self) -> str:
        """Empty while a card is hidden."""
        shown = [card for card in self.held if card is not None]
        if len(shown) < len(self.held):
            return ""
        total = cards.total(shown)
        return f"soft {total}" if cards.is_soft(shown) else str(total)

    def caption(self) -> str:
        return ": ".join(words for words in (self.total(), self.state) if words)

    def in_words(self) -> str:
        listed = ", ".join(map(_card_in_words, self.held))
        return f"{listed}, making {self.caption()}" if self.total() else listed


@dataclass(repr=False)
class Felt(Picture):
    """Cards on a table."""

    seats: Mapping[str, Sequence[Hand]]
    note: str  # the news
    title: str = "The cards on the table"

    def rows(self) -> list[Row]:
        rows = []
        for who, hands in self.seats.items():
            for hand in hands:
                held = " ".join("?" if card is None else str(card) for card in hand.held)
                rows.append({"seat": who, "cards": held, "total": hand.caption()})
        return rows

    def summary(self) -> str:
        parts = []
        for who, hands in self.seats.items():
            parts.append(f"{who}: " + "; ".join(hand.in_words() for hand in hands))
        return sentences(*parts)

    def drawing(self) -> Drawing:
        shapes: list[Shape] = []
        top = 0.5
        for who, hands in self.seats.items():
            shapes.append(Words(1, top + 1.6, who, "start", WHITE, bold=True))
            for hand in hands:
                left = 6.5
                for card in hand.held:
                    colour = CARD_BACK if card is None else WHITE
                    shapes.append(Box(left, top, 2.6, 3.2, colour, outline=WHITE))
                    if card is not None:
                        shapes.append(Words(left + 1.3, top + 1.6, str(card), colour=_ink(card)))
                    left += 2.9
                shapes.append(Words(left + 0.3, top + 1.6, hand.caption(), "start", WHITE))
                top += 3.7
        drawing = diagram(shapes, PAGE_WIDTH, top)
        drawing.background = FELT
        return drawing

    def on_screen(self, paint: Paint) -> Html:
        rows = []
        for who, hands in self.seats.items():
            parts = [tag("span", who, look="q-seat")]
            for hand in hands:
                parts.append(
                    tag("span", *map(_card, hand.held), " ", hand.caption(), look="q-hand")
                )
            rows.append(line(*parts))
        news = line(bold(self.note))
        return tag("div", *rows, news, look="q-felt", role="group", aria_label=self.title)


def _card(card: cards.Card | None) -> Html:
    named = {"look": "q-card", "role": "img", "aria_label": _card_in_words(card)}
    if card is None:
        return tag("span", style=f"background-color:{CARD_BACK}", **named)
    face, suit = _face_and_suit(card)
    style = f"background-color:{WHITE};color:{_ink(card)}"
    return tag("span", face, tag("br"), suit, style=style, **named)


def _card_in_words(card: cards.Card | None) -> str:
    if card is None:
        return "a card face down"
    face, suit = _face_and_suit(card)
    return f"{FACES.get(face, face)} of {SUITS[suit]}" if suit else FACES.get(face, face)


def _face_and_suit(card: cards.Card) -> tuple[str, str]:
    name = str(card)
    return (name[:-1], name[-1]) if name[-1] in SUITS else (name, "")


def _ink(card: cards.Card) -> str:
    return CARD_RED if str(card).endswith(("♥", "♦")) else INK


def coach(
    decisions: Sequence[Decision],
    values: Mapping[str, float],
    colours: Mapping[str, str],
    bet: float = 1,
) -> Html:
    """What the choices are worth now, and a verdict on the last one."""
    parts: list[object] = ["expected credits for " if values else "waiting for a game."]
    for action in sorted(values, key=lambda action: values[action], reverse=True):
        worth = numerals.rounded(bet * values[action])
        parts.append(tag("span", chip(action, colours[action]), " ", worth, look="q-entry"))
    now = line(bold("Coach: "), *parts)
    if not decisions:
        return now
    last = decisions[-1]
    if last.cost < numerals.NOISE:
        return join(now, line(f"✓ Your last choice, {last.action}, was the best."))
    cost = f"{numerals.rounded(bet * last.cost)} credits on average"
    verdict = f"✗ Your last choice, {last.action}, gave up {cost} against {last.best}."
    return join(now, line(verdict))


class Account(Grid):
    """A table of one row, which a panel shows as large figures."""

    def on_screen(self, paint: Paint) -> Html:
        texts = [each.text for each in self.body[0]]
        return join(headline(dict(zip(self.headings, texts))), self.note)


def account(ledger: Ledger, bankroll: float, bet: float = 1) -> Account:
    result = round(bet * ledger.result, 2)
    expected = round(bet * ledger.edge, 2)
    mistakes = round(bet * ledger.mistakes, 2)
    luck = round(result - expected + mistakes, 2)  # it takes up the rounding, so the sum is exact
    left = round(bankroll + result, 2)
    cells = {
        "Bankroll": Cell(left, numerals.plain(left)),
        "Games": Cell(ledger.games, str(ledger.games)),
        "Result": Cell(result, numerals.signed(result)),
        "= expected": Cell(expected, numerals.signed(expected)),
        "− mistakes": Cell(mistakes, numerals.rounded(mistakes)),
        "+ luck": Cell(luck, numerals.signed(luck)),
    }
    note = "Your bankroll is gone. You are playing on borrowed credits." if left < 0 else ""
    return Account("Your account", list(cells), [list(cells.values())], note)

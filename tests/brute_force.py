"""Blackjack counted card by card, for tiny shoes. It shares no code or idea with the solver.

The hole card is dealt before the player draws, split hands are played in turn from one shoe,
and all of them meet one dealer's hand. A shoe is ten counts, and a hand is a sorted tuple.
"""

from functools import cache


def draws(shoe):
    assert sum(shoe), "the shoe ran out"
    return [(c, n / sum(shoe), less(shoe, [c])) for c, n in enumerate(shoe, start=1) if n]


def less(shoe, cards):
    return tuple(n - cards.count(c) for c, n in enumerate(shoe, start=1))


def total(hand):
    return sum(hand) + 10 if 1 in hand and sum(hand) <= 11 else sum(hand)


def plus(hand, card):
    return tuple(sorted((*hand, card)))


class Count:
    """Best play, or with a chart, that chart's play."""

    def __init__(self, rules, shoe, chart=None):
        self.rules, self.shoe, self.chart = rules, shoe, chart
        for name in ("values", "choose", "act", "next_hand", "dealer"):
            setattr(self, name, cache(getattr(self, name)))

    def legal(self, hand, hands):
        rules, two = self.rules, len(hand) == 2
        split_ace = hands < 0  # the sign marks hands that came from a pair of aces
        hands = abs(hands)
        most = 2 if hand[0] == 1 and not rules.resplit_aces else rules.max_hands
        totals = {"any": range(22), "9-11": (9, 10, 11), "10-11": (10, 11)}[rules.double_on]
        doubles = hands == 1 or (rules.double_after_split and not split_ace)
        allowed = {
            "stand": True,
            "hit": rules.hit_split_aces or not split_ace,
            "double": two and doubles and total(hand) in totals,
            "split": two and hand[0] == hand[1] and hands < min(most, rules.max_hands),
            "surrender": two and hands == 1 and rules.surrender,
        }
        return [action for action in allowed if allowed[action]]

    def choose(self, hand, up, hands):
        legal = self.legal(hand, hands)
        if self.chart:
            row = f"{'soft' if total(hand) > sum(hand) else 'hard'} {total(hand)}"
            if "split" in legal:
                row = f"pair {'A' if hand[0] == 1 else hand[0]}"
            words = {"s": "stand", "h": "hit", "d": "double", "p": "split", "r": "surrender"}
            wishes = [words[letter] for letter in self.chart.code(row, up).lower()]
            return next((wish for wish in wishes if wish in legal), "stand")
        if hands != 1 and "split" in legal:
            return "split"
        values = {action: self.value(hand, up, action, natural=hands == 1) for action in legal}
        return next(a for a in legal if values[a] > max(values.values()) - 1e-12)

    def values(self, hand, up):
        return {action: self.value(hand, up, action) for action in self.legal(hand, 1)}

    def value(self, hand, up, action, natural=True):
        """Over the hole cards that a peek leaves possible."""
        holes = [
            (p, self.opening(rest, hand, up, hole, action, natural))
            for hole, p, rest in draws(less(self.shoe, [*hand, up]))
            if not (self.rules.peek and {up, hole} == {1, 10})
        ]
        return sum(p * value for p, value in holes) / (sum(p for p, _ in holes) or 1)

    def opening(self, shoe, hand, up, hole, action, natural=True):
        dealer_blackjack = {up, hole} == {1, 10}
        if natural and hand == (1, 10) and action == "stand":
            return 0 if dealer_blackjack else self.rules.blackjack_pays
        if dealer_blackjack and (self.rules.peek or action == "surrender"):
            return -1
        if action == "surrender":
            return -0.5
        return self.act(shoe, (up, hole), hand, action, 1, (), ())

    def expected_return(self):
        result = 0
        for one, p1, shoe1 in draws(self.shoe):
            for up, p2, shoe2 in draws(shoe1):
                for two, p3, shoe3 in draws(shoe2):
                    hand = plus((one,), two)
                    for hole, p4, shoe in draws(shoe3):
                        peeked = self.rules.peek and {up, hole} == {1, 10}
                        paid = hand == (1, 10) and (self.chart or peeked)
                        action = "stand" if paid else self.choose(hand, up, 1)
                        result += p1 * p2 * p3 * p4 * self.opening(shoe, hand, up, hole, action)
        return result

    def act(self, shoe, dealer, hand, action, hands, waiting, done):
        """`waiting` holds split cards yet to be played, `done` each standing (total, bet)."""

        def finish(shoe, hand, bet):
            if total(hand) > 21:
                return -bet + self.next_hand(shoe, dealer, hands, waiting, done)
            return self.next_hand(shoe, dealer, hands, waiting, plus(done, (total(hand), bet)))

        if action == "stand":
            return finish(shoe, hand, 1)
        if action == "split":
            more = (abs(hands) + 1) * (-1 if hand[0] == 1 else 1)
            return self.next_hand(shoe, dealer, more, waiting + hand, done)
        result = 0
        for card, p, rest in draws(shoe):
            now = plus(hand, card)
            if action == "double" or total(now) > 21:
                result += p * finish(rest, now, 2 if action == "double" else 1)
            else:
                then = self.choose(now, dealer[0], hands)
                result += p * self.act(rest, dealer, now, then, hands, waiting, done)
        return result

    def next_hand(self, shoe, dealer, hands, waiting, done):
        if not waiting:
            return sum(bet * self.dealer(shoe, dealer, mine) for mine, bet in done)
        result = 0
        for card, p, rest in draws(shoe):
            hand = plus(waiting[:1], card)
            action = self.choose(hand, dealer[0], hands)
            result += p * self.act(rest, dealer, hand, action, hands, waiting[1:], done)
        return result

    def dealer(self, shoe, hand, mine):
        his = total(hand)
        if his < 17 or (his == 17 and sum(hand) == 7 and self.rules.hit_soft_17):
            return sum(p * self.dealer(rest, plus(hand, c), mine) for c, p, rest in draws(shoe))
        if his == 21 and len(hand) == 2:
            return -1
        return 1 if his > 21 else (mine > his) - (mine < his)

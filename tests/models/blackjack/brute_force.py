"""Blackjack counted card by card, for tiny shoes. It shares no code or idea with the solver.

The hole card is dealt before the player draws, split hands are played in turn from one shoe,
and all of them meet one dealer's hand. A shoe is ten counts, and a hand is a sorted tuple.
"""

from functools import cache, lru_cache


@lru_cache(maxsize=20_000)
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
    """Best play, or with a chart, that chart's play.

    `split` is the card that was split, or 0. `spare` is how many more splits the player will make.
    """

    def __init__(self, rules, shoe, chart=None):
        self.rules, self.shoe, self.chart = rules, shoe, chart
        for name in ("value", "choose", "act", "next_hand", "dealer"):
            setattr(self, name, cache(getattr(self, name)))

    def spare(self, hand):
        once = hand[0] == 1 and not self.rules.resplit_aces
        return min(self.rules.max_hands - 1, 1 if once else 99)

    def legal(self, hand, split, spare):
        rules, two = self.rules, len(hand) == 2
        totals = {"any": range(22), "9-11": (9, 10, 11), "10-11": (10, 11)}[rules.double_on]
        doubles = not split or (rules.double_after_split and split != 1)
        allowed = {
            "stand": True,
            "hit": rules.hit_split_aces or split != 1,
            "double": two and doubles and total(hand) in totals,
            "split": two and hand[0] == hand[1] and spare > 0,
            "surrender": two and not split and rules.surrender,
        }
        return [action for action in allowed if allowed[action]]

    def choose(self, hand, up, split, spare):
        legal = self.legal(hand, split, spare)
        if self.chart:
            row = f"{'soft' if total(hand) > sum(hand) else 'hard'} {total(hand)}"
            if "split" in legal:
                row = f"pair {'A' if hand[0] == 1 else hand[0]}"
            words = {"s": "stand", "h": "hit", "d": "double", "p": "split", "r": "surrender"}
            wishes = [words[letter] for letter in self.chart.code(row, up).lower()]
            return next((wish for wish in wishes if wish in legal), "stand")
        if split and "split" in legal:
            return "split"
        values = {action: self.value(hand, up, action, not split) for action in legal}
        return next(a for a in legal if values[a] > max(values.values()) - 1e-12)

    def values(self, hand, up):
        return {a: self.value(hand, up, a, True) for a in self.legal(hand, 0, self.spare(hand))}

    def value(self, hand, up, action, natural):
        """Over the hole cards that a peek leaves possible."""
        holes = [
            (hole, p, rest)
            for hole, p, rest in draws(less(self.shoe, [*hand, up]))
            if not (self.rules.peek and {up, hole} == {1, 10})
        ]
        stops_early = action == "split" and not self.chart
        return max(
            sum(
                p * self.opening(rest, hand, (up, hole), action, natural, spare)
                for hole, p, rest in holes
            )
            for spare in (range(1, self.spare(hand) + 1) if stops_early else [self.spare(hand)])
        ) / (sum(p for _, p, _ in holes) or 1)

    def opening(self, shoe, hand, dealer, action, natural, spare):
        dealer_blackjack = set(dealer) == {1, 10}
        if natural and hand == (1, 10) and action == "stand":
            return 0 if dealer_blackjack else self.rules.blackjack_pays
        if action == "surrender":
            return -1 if dealer_blackjack else -self.rules.surrender_costs
        return self.act(shoe, dealer, hand, action, 0, spare * (action == "split"), 0, ())

    def expected_return(self):
        result = 0
        for one, p1, shoe1 in draws(self.shoe):
            for up, p2, shoe2 in draws(shoe1):
                for two, p3, shoe3 in draws(shoe2):
                    hand = plus((one,), two)
                    natural = hand == (1, 10)
                    action = "stand" if natural else self.choose(hand, up, 0, self.spare(hand))
                    for hole, p4, _ in draws(shoe3):
                        peeked = self.rules.peek and {up, hole} == {1, 10}
                        value = natural - 1 if peeked else self.value(hand, up, action, True)
                        result += p1 * p2 * p3 * p4 * value
        return result

    def act(self, shoe, dealer, hand, action, split, spare, waiting, done):
        """`waiting` counts the split cards yet to be played, `done` holds each (total, bet)."""

        def finish(shoe, hand, bet):
            mine = min(total(hand), 22)
            if mine == 22 and self.rules.both_bust_pays == -1:  # the dealer need not play for it
                return -bet + self.next_hand(shoe, dealer, split, spare, waiting, done)
            return self.next_hand(shoe, dealer, split, spare, waiting, plus(done, (mine, bet)))

        if action == "stand":
            return finish(shoe, hand, 1)
        if action == "split":
            return self.next_hand(shoe, dealer, hand[0], spare - 1, waiting + 2, done)
        result = 0
        for card, p, rest in draws(shoe):
            now = plus(hand, card)
            if action == "double" or total(now) > 21:
                result += p * finish(rest, now, 2 if action == "double" else 1)
            else:
                then = self.choose(now, dealer[0], split, 0)
                result += p * self.act(rest, dealer, now, then, split, spare, waiting, done)
        return result

    def next_hand(self, shoe, dealer, split, spare, waiting, done):
        if not waiting:
            return sum(bet * self.dealer(shoe, dealer, mine) for mine, bet in done)
        result = 0
        for card, p, rest in draws(shoe):
            hand = plus((split,), card)
            action = self.choose(hand, dealer[0], split, spare)
            result += p * self.act(rest, dealer, hand, action, split, spare, waiting - 1, done)
        return result

    def dealer(self, shoe, hand, mine):
        rules, his = self.rules, total(hand)
        if his < 17 or (his == 17 and sum(hand) == 7 and rules.hit_soft_17):
            return sum(p * self.dealer(rest, plus(hand, c), mine) for c, p, rest in draws(shoe))
        if his > 21:
            win = 0 if his == 22 and rules.dealer_22_pushes else rules.win_pays
            return rules.both_bust_pays if mine > 21 else win
        if mine > 21 or mine < his or (his == 21 and len(hand) == 2):
            return -1
        return rules.win_pays if mine > his else rules.tie_pays


def leaving(kept, decks=8):
    """The cards to remove so that a shoe holds only `kept`, a {card: count}."""
    full = {card: decks * (16 if card == 10 else 4) for card in range(1, 11)}
    return [card for card in full for _ in range(full[card] - kept.get(card, 0))]


def random_pays(rng):
    """A pay table, often an extreme one, as arguments for Rules."""
    return {
        "blackjack_pays": rng.choice([0.5, 1.2, 2]),
        "win_pays": rng.choice([0.3, 0.95, 1.25, 3]),
        "tie_pays": rng.choice([-1, -0.4, 1 / 3, 2]),
        "both_bust_pays": rng.choice([-1, -0.5, 0, 1.1, 6]),
        "dealer_22_pushes": rng.random() < 0.5,
        "surrender_costs": rng.choice([0, 0.25, 0.7]),
    }

"""The exercises in 09_your_own_problem."""

from collections.abc import Callable, Sequence
from functools import cache
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

from . import Answers, Simulation, place

OFFERS = range(100, 201, 10)
CRATES = [(20 + 37 * n % 61, 30 + 37 * n % 61 + 11 * n % 23) for n in range(1, 41)]  # (kg, payment)
DEMANDS = [0, 1, 2, 3, 4, 5, 6]
VISITS = [6, 8, 10, 16]
PATIENTS = 16

# Each model answer keeps its helpers inside it, so that a known mistake can edit them too.


def bicycle() -> dict[str, float]:
    # The state, before today's offer comes: the days left (today is one), and yesterday's offer.
    @cache
    def price(days: int, yesterday: int) -> float:
        values: list[float] = []
        for today in OFFERS:
            accept = max(yesterday, today)
            if days == 1:
                values.append(accept)
            else:
                values.append(max(accept, price(days - 1, today)))
        return fmean(values)

    # On the first day there is no offer from yesterday, so we call it 0.
    return {"2 days": price(2, 0), "3 days": price(3, 0), "20 days": price(20, 0)}


def van() -> dict[str, float]:
    # The state: how many crates are still to be decided, and the kilograms still free.
    @cache
    def most(crates: int, free: int) -> int:
        if crates == 0:
            return 0
        weight, pay = CRATES[crates - 1]
        leave = most(crates - 1, free)
        if weight > free:
            return leave
        take = pay + most(crates - 1, free - weight)
        return max(leave, take)

    return {"5 crates": most(5, 150), "40 crates": most(40, 700)}


def shop() -> dict[str, float]:
    # The state, each morning: the days left (today is one), and the lamps on the shelf.
    @cache
    def profit(days: int, stock: int, by_rule: bool) -> float:
        if days == 0:
            return 0
        space = 12 - stock
        if by_rule:
            order = space if stock < 3 else 0
            return order_value(order, days, stock, by_rule)
        values = []
        for order in range(space + 1):
            values.append(order_value(order, days, stock, by_rule))
        return max(values)

    def order_value(order: int, days: int, stock: int, by_rule: bool) -> float:
        bill = 25 + 10 * order if order > 0 else 0
        outcomes = []
        for demand in DEMANDS:
            sold = min(demand, stock + order)
            left = stock + order - sold
            today = 20 * sold - bill - left
            outcomes.append(today + profit(days - 1, left, by_rule))
        return fmean(outcomes)

    return {
        "best, 2 days": profit(2, 0, False),
        "best, 28 days": profit(28, 0, False),
        "rule, 28 days": profit(28, 0, True),
    }


def shop_profit(low: int, games: int, seed: int) -> tuple[float, float]:
    rng = Random(seed)
    profits = []
    for _ in range(games):
        stock = 0
        profit = 0
        for _ in range(28):
            if stock < low:  # morning
                order = 12 - stock
                profit -= 25 + 10 * order
                stock += order
            sold = min(rng.choice(DEMANDS), stock)  # day
            stock -= sold
            profit += 20 * sold
            profit -= stock  # night
        profits.append(profit)
    return fmean(profits), 1.96 * stdev(profits) / sqrt(games)


def clinic() -> dict[str, float]:
    # This is exact, and a simulation would do as well. The state is how many patients are
    # still to be seen, and how long the first of them waits.
    def next_wait(wait: int, visit: int, gap: int) -> int:
        return max(0, wait + visit - gap)

    @cache
    def total_wait(patients: int, wait: int, gap: int) -> float:
        if patients == 0:
            return 0
        others = []
        for visit in VISITS:
            others.append(total_wait(patients - 1, next_wait(wait, visit, gap), gap))
        return wait + fmean(others)

    @cache
    def long_wait_chance(patients: int, wait: int) -> float:
        if patients == 0:
            return 0
        if wait > 20:
            return 1
        chances = []
        for visit in VISITS:
            chances.append(long_wait_chance(patients - 1, next_wait(wait, visit, 10)))
        return fmean(chances)

    shortest = 10
    while total_wait(PATIENTS, 0, shortest) / PATIENTS >= 1.5:
        shortest += 1
    return {
        "average wait": total_wait(PATIENTS, 0, 10) / PATIENTS,
        "chance of a long wait": long_wait_chance(PATIENTS, 0),
        "shortest gap": shortest,
    }


def wait_saved(gap: int, games: int, seed: int) -> tuple[float, float]:
    def average_wait(visits: list[int], gap: int) -> float:
        wait = 0
        total = 0
        for visit in visits:
            total += wait
            wait = max(0, wait + visit - gap)  # the next patient's
        return total / PATIENTS

    rng = Random(seed)
    saved = []
    for _ in range(games):
        visits = rng.choices(VISITS, k=PATIENTS)
        saved.append(average_wait(visits, gap) - average_wait(visits, gap + 1))
    return fmean(saved), 1.96 * stdev(saved) / sqrt(games)


def _natural_load(crates: int, free: int) -> int:
    """What the first crates earn, taking those that pay most for each kilogram while they fit."""
    earned = 0
    for weight, pay in sorted(CRATES[:crates], key=lambda crate: crate[1] / crate[0], reverse=True):
        if weight <= free:
            free -= weight
            earned += pay
    return earned


def _natural_plan() -> dict[str, float]:
    return {"5 crates": _natural_load(5, 150), "40 crates": _natural_load(40, 700)}


def _exact_total(
    steps: int, start: Any, outcomes: Callable[[Any], Sequence[tuple[float, Any]]]
) -> tuple[float, float]:
    """The mean and standard deviation of what is gained over some steps.

    `outcomes(state)` lists the equally likely pairs of a gain and the next state.
    """

    @cache
    def mean_and_variance(steps_left: int, state: Any) -> tuple[float, float]:
        if steps_left == 0:
            return 0, 0
        means = []
        variances = []
        for gain, next_state in outcomes(state):
            mean, variance = mean_and_variance(steps_left - 1, next_state)
            means.append(gain + mean)
            variances.append(variance)
        mean = fmean(means)
        # The luck of this step, and the luck of the steps after it, add their variances.
        this_step = fmean((each - mean) ** 2 for each in means)
        return mean, this_step + fmean(variances)

    mean, variance = mean_and_variance(steps, start)
    return mean, sqrt(variance)


def _exact_profit(low: int) -> tuple[float, float]:
    def day(stock: int) -> list[tuple[float, int]]:
        bill = 0
        if stock < low:
            bill = 25 + 10 * (12 - stock)
            stock = 12
        outcomes: list[tuple[float, int]] = []
        for demand in DEMANDS:
            sold = min(demand, stock)
            left = stock - sold
            outcomes.append((20 * sold - bill - left, left))
        return outcomes

    return _exact_total(28, 0, day)


def _exact_saving(gap: int) -> tuple[float, float]:
    # The state is one patient's wait under each plan.
    def patient(waits: tuple[int, int]) -> list[tuple[float, tuple[int, int]]]:
        old, new = waits
        outcomes = []
        for visit in VISITS:
            next_old = max(0, old + visit - gap)
            next_new = max(0, new + visit - (gap + 1))
            outcomes.append(((old - new) / PATIENTS, (next_old, next_new)))
        return outcomes

    return _exact_total(PATIENTS, (0, 0), patient)


UNPAIRED = (
    "Your estimates vary too much. Do you draw new visits once for each morning, and give the "
    "same visits to both plans?"
)
NIGHT = "Each lamp that is left at closing time costs 1, every night."
NO_DELIVERY = "A morning with no order has no delivery to pay for."
LOST = "You cannot sell more lamps than you have. The other customers go away."

exercise = {
    1: Answers(
        bicycle,
        hints=[
            "A friend takes over one morning. Besides the days left, what must you tell them?",
            "Yesterday's offer. If you wait, today's offer becomes yesterday's, and the older one "
            "is gone. On the first day, let yesterday's offer be 0.",
        ],
        mistakes={
            "Those are the prices when an offer lasts one day. Yesterday's is still open.": {
                "days - 1, today": "days - 1, 0"
            },
            "Your offers stay open for ever. An offer from two days ago is gone.": {
                "days - 1, today": "days - 1, max(yesterday, today)"
            },
            "You have one day too many. With 2 days there are 2 offers.": {"== 1": "== 0"},
        },
    ),
    2: Answers(
        van,
        hints=[
            "Decide about one crate at a time: take it or leave it. What do the later decisions "
            "need to know about the earlier ones?",
            "Not which crates you took: only the weight that you can still add. So the state is "
            "the crate that you have reached, and the kilograms still free.",
        ],
        mistakes={
            "You take a crate more than once. There is only one of each.": {
                "most(crates - 1, free - weight)": "most(crates, free - weight)"
            },
            "That is the natural plan. A better load exists.": _natural_plan,
            "A load of exactly the limit is allowed.": {"weight > free": "weight >= free"},
        },
    ),
    3: Answers(
        shop,
        hints=[
            "You decide each morning. What do you know then that matters for the future?",
            "The days left and the stock. For each order, average over the demands: today's "
            "profit, plus the value of tomorrow's state. Then take the best order.",
            "For the owner's rule, use the same code with no max: the rule gives the order.",
        ],
        mistakes={
            NIGHT: {"bill - left": "bill"},
            "The last night costs 1 a lamp too.": {
                "bill - left": "bill - (left if days > 1 else 0)"
            },
            NO_DELIVERY: {" if order > 0 else 0": ""},
            "The owner orders when she has fewer than 3 lamps. With 3, she waits.": {"< 3": "<= 3"},
        },
    ),
    4: Simulation(
        shop_profit,
        hints=[
            "First write one game: start with no stock and no profit, and loop over 28 days.",
            "Each day: order if stock < low, draw the demand, sell, and pay for the night. Put "
            "each game's profit in a list, and return estimate() of that list.",
        ],
        exact=_exact_profit,
        cases=[(1,), (5,)],
        games=250,
        mistakes={
            NIGHT: {"profit -= stock": "pass"},
            LOST: {"min(rng.choice(DEMANDS), stock)": "rng.choice(DEMANDS)"},
            "Order when the stock is below `low`, and not when it equals `low`.": {
                "< low": "<= low"
            },
            "Each order also costs 25, for the delivery.": {"25 + 10 * order": "10 * order"},
            NO_DELIVERY: {
                "25 + 10 * order": "10 * order",
                "profit -= stock": "profit -= stock + 25",
            },
            "She orders only the lamps that fill the shelf: 12 minus her stock.": [
                {"10 * order": "10 * 12"},
                {"order = 12 - stock": "order = 12"},
            ],
            "In every game, the shelf is empty on the first morning.": [
                {"stock = 0": "stock = 12"},
                {"stock = 0": "pass", "profits = []": "profits, stock = [], 0"},
            ],
            "The profit is carried over from game to game. Start each game at 0.": {
                "profit = 0": "profit = profits[-1] if profits else 0"
            },
            "From 0 to 6 customers come. Draw their number with rng.choice(DEMANDS).": [
                {"rng.choice(DEMANDS)": "rng.randint(1, 6)"},
                {"rng.choice(DEMANDS)": "rng.randint(0, 5)"},
                {"rng.choice(DEMANDS)": "rng.randint(0, 7)"},
            ],
            "The night's cost is for the lamps that are left after the day's sales.": {
                "profit -= stock": "profit -= stock + sold"
            },
            "That is the profit of one day. Give the total for all 28.": {
                "append(profit)": "append(profit / 28)"
            },
        },
    ),
    5: Answers(
        clinic,
        hints=[
            "Work one morning on paper. If you know one patient's wait and the length of their "
            "visit, how long does the next patient wait?",
            "The next wait is wait + visit - gap, or 0 if that is below zero. Simulate 20,000 "
            "mornings, and record each one's average wait, and whether its longest was over 20.",
        ],
        within={"average wait": 0.2, "chance of a long wait": 0.02},
        mistakes={
            "A wait cannot be below zero. A doctor who is early cannot save that time.": {
                "max(0, wait + visit - gap)": "wait + visit - gap"
            },
            "A wait of exactly 20 minutes is not a long wait.": {"> 20": ">= 20"},
        },
    ),
    6: Simulation(
        wait_saved,
        if_too_wild=UNPAIRED,
        hints=[
            "Write a function that takes a list of visits and a gap, and returns the average wait.",
            "For each morning, draw one list of visits and call that function twice. Keep the "
            "difference. Return estimate() of the differences.",
        ],
        exact=_exact_saving,
        cases=[(10,), (11,)],
        games=250,
        mistakes={
            UNPAIRED: {"(visits, gap + 1)": "(rng.choices(VISITS, k=PATIENTS), gap + 1)"},
            "That is the saving of all the patients together. Give it for one patient.": {
                "total / PATIENTS": "total"
            },
            "The first patient does not wait, and the last one's visit delays nobody.": {
                "total += wait": "total += max(0, wait + visit - gap)"
            },
        },
    ),
}
place("09", exercise)

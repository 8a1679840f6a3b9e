"""The chance of the goal by value iteration, for ladders whose rungs are very close together.

A fee of 239.77 puts the rungs of the ladder one cent apart, so there are some 176,000 of them.
Start every chance at 0, replace each by the average of those that one game leads to, and sweep
like that until nothing changes.

The order of the updates decides the speed. If all payouts are multiples of 50 credits, then the
bankrolls that are 50 apart form a group, and one game takes a whole group to one other group. We
update each group just after the group that it leads to. One sweep then looks ahead by as many
games as there are groups, and two or three sweeps are often enough.
"""

import math
from collections.abc import Iterable

import numpy as np

from .._support.arrays import Floats

SETTLED = 1e-15  # we stop when no chance grows by more than this share


def goal_chances(odds: dict[int, Floats], size: int) -> Floats:
    """From each rung. `odds[jump][i]` is the chance of that jump from rung i.

    >>> half = np.full(3, 0.5)
    >>> goal_chances({-1: half, +1: half}, size=3).round(9)
    array([0.25, 0.5 , 0.75])
    """
    # The ladder, with a stretch of 0s below it for going broke, and of 1s above it for the goal.
    padded = np.concatenate([np.zeros(size), np.zeros(size), np.ones(size)])
    chances = padded[size : 2 * size]  # a view: updating it updates `padded`
    table = np.array(list(odds.values()))  # by [jump, rung]
    lands = np.array([size + np.arange(size) + jump for jump in odds])  # the same, in `padded`
    groups = groups_for(odds, size)
    while True:
        before = chances.copy()
        for group in groups:
            chances[group] = (table[:, group] * padded[lands[:, group]]).sum(axis=0)
        if np.all(chances <= before * (1 + SETTLED)):
            return chances


def groups_for(jumps: Iterable[int], size: int) -> list[slice]:
    """The rungs in groups, each of which leads to the group before it."""
    jumps = [jump for jump in jumps if abs(jump) < size]  # the others end play
    apart = math.gcd(*[jump - jumps[0] for jump in jumps])
    if apart == 0:  # there is only one jump
        return [slice(None)]
    order: dict[int, slice] = {}  # by the group's lowest rung
    for lowest in range(apart):
        while lowest not in order:
            order[lowest] = slice(lowest, None, apart)
            lowest = (lowest - jumps[0]) % apart  # the group that leads to this one
    return list(order.values())

"""Blackjack worked out exactly, by dynamic programming. Each file builds on those above it.

hands      every hand, numbered
dealer     the odds of the dealer's ending
endings    what standing is worth
drawing    what hitting and doubling are worth: the recurrence
splits     what a split is worth
enough     whether a shoe is large enough
opening    every first action's value, and so the return of a round
charting   from those values to a chart
solver     `solve` and `evaluate`
coach      the values in the middle of a split round

loops      the inner loops of dealer, endings and drawing again, for numba to compile

Values are in first bets. In an array, the card with value v has index v - 1, and the last axis
is nearly always the dealer's upcard.
"""

"""Checks, hints and solutions. Each lesson's module has a dict called `exercise`:

    exercise[1].check(your_function)
    exercise[1].hint()
    exercise[1].solution()

The solutions are in these files too. They are more use to you after you have tried.
"""

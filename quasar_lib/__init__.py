"""The models, pictures and exercises behind the Quasar lessons.

    from quasar_lib import blackjack, duel, quasar

Those three are the games. `plots` draws their results, `panels` puts controls around the
plots, and `exercises` checks your answers. Imports run that way only, toward the games.
"""

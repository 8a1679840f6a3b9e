"""Plumbing that knows nothing about games.

arguments   checks that say what to pass instead
arrays      the types Floats, Ints and Bools
frozen      dicts and arrays that cannot be edited
compiling   handing code to numba
workers     sharing calls among threads
progress    how far a long run has come
student_t   the width of an interval
long_sums   the chances of a total of very many games
files       saving without the risk of half a file
"""

"""How a student's work is run and judged. The exercises themselves are one folder up.

task                                                 what every kind of exercise has
exercise, simulation, answers, challenge, homework   the kinds
slips                                                mistakes that need not be listed
feedback, record                                     what a check says, and the cell it is in
running, watchdog                                    calling a student's function, and stopping it
values, source                                       comparing results, and reading functions
solution                                             a model answer, as text to paste
samples                                              random pieces for test cases
"""

"""Controls around the plots. End a cell with a panel to show it.

panel, controls, background, compiling     what every panel is made of
start, quasar, casino, duel, table, strategy, editor, simulation, counting     the panels
"""

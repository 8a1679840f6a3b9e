"""What the pictures are made of. Each is described once, and all its forms follow from that.

picture                  what every picture can do, with diagrams and matplotlib's figures
graph, elements, axes    one kind of picture: bars, lines and dots on two axes
grid                     another kind: a table
given, plotted           reading people's data: dicts and pandas, or a matplotlib figure
shapes                   the boxes, lines and words that a picture turns into
svg, paper               those shapes on screen, and in matplotlib
export, spreadsheet      pictures as a file, and their numbers as a CSV
colours, numerals        the course's colours, and numbers as people read them
html, styles             building HTML, and how it looks (with look.css)
stills                   what a saved notebook shows instead of a widget
"""

"""What the pictures are made of. Each is described once, and all its forms follow from that.

picture              what every picture can do
graph, marks, grid   two kinds of picture: marks on two axes, and a table
shapes               the boxes, lines and words that a picture turns into
svg, paper, export   those shapes on screen, in matplotlib, and in a file
colours, numerals    the course's colours, and numbers as people read them
html, styles         building HTML, and how it looks (with look.css)
"""

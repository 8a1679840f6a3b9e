"""The course as a static site, with lessons that run in the reader's browser.

__main__.py      the build, from start to end
fetching.py      what it needs from pip and npm
cells.py         a cell and its saved outputs, as HTML
pages.py         a notebook as a page, which says where each part of it can be run
links.py         the links between pages, of which none is left dead
layout.py        the front page, and the frame round the others, from templates/
python.py        the Python that the browser runs, with the course installed in it
precompile.*     its bytecode, made ahead of time so that it starts sooner
lite.py          JupyterLite, which shows the lessons and talks to that Python
browser/         our own code that runs there: extension/ in the page, the rest in Python
"""

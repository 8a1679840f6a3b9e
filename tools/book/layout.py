"""Writing the pages from templates/: the front page, the notebooks and the students' help."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from nbformat import v4
from pygments.formatters import HtmlFormatter

from quasar_lessons.editions import Edition
from quasar_lib.plots.play import Felt, Hand, Machine
from quasar_lib.quasar import Game

from . import links
from .fetching import PROJECT
from .pages import Page

TEMPLATES = Path(__file__).with_name("templates")
HELP = [PROJECT / "docs/your-work.md", TEMPLATES / "installed.md"]
DEMO = "classroom_demo.ipynb"
GAMES = {  # a moment in each, drawn as its panel draws it
    "quasar": Machine(Game(), [4, 10, 16], "Roll again, or stay?"),
    "duel": Felt(
        {"Player 1": [Hand(["9♣", "4♦", "6♠"])], "Player 2": [Hand(["K♥", "6♣", "8♦"], "bust")]},
        "Player 1 wins.",
    ),
    "blackjack": Felt(
        {"Dealer": [Hand(["10♠", None])], "You": [Hand(["Q♦", "6♣"])]}, "Hit, or stand?"
    ),
}


def help_page(path: Path) -> Page:
    text = v4.new_markdown_cell(path.read_text(encoding="utf-8"))
    return Page(path.name, v4.new_notebook(cells=[text]), "docs")


def write(edition: Edition, site: Path) -> None:
    """ValueError names each notebook that cannot be published, and the cure."""
    notebooks = [Page(name, notebook) for name, notebook in edition.lessons.items()]
    pages = notebooks + [help_page(path) for path in HELP]
    links.connect(pages, edition.files)

    templates = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True)
    templates.globals["lessons"] = [page for page in notebooks if page.name != DEMO]
    templates.globals["demos"] = [page for page in notebooks if page.name == DEMO]
    for page in pages:
        path = site / page.file
        path.parent.mkdir(parents=True, exist_ok=True)
        templates.get_template("page.html").stream(page=page, root="../").dump(str(path))
    templates.get_template("front.html").stream(GAMES).dump(str(site / "index.html"))
    templates.get_template("book.css").stream(code=HtmlFormatter).dump(str(site / "book.css"))

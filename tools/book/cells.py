"""A notebook's cells as HTML to read, with their saved outputs."""

from html import escape
from urllib.parse import quote

from bs4 import BeautifulSoup
from nbconvert.filters import ansi2html, markdown2html
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

WIDGET = "application/vnd.jupyter.widget-view+json"
BLANK = "○"  # starts the check of an unanswered exercise, which asks to be run


def as_html(cell: NotebookNode) -> BeautifulSoup:
    """Each cell is parsed alone, so a tag that is left open cannot spoil the cells below."""
    if cell.cell_type == "markdown":
        html = markdown2html(with_attachments(cell))
    elif cell.cell_type == "code":
        html = highlight(cell.source, PythonLexer(), HtmlFormatter())
        for output in cell.get("outputs", []):
            html += f'<div class="output">{shown(output)}</div>'
    else:
        html = f"<pre>{escape(cell.source)}</pre>"

    soup = BeautifulSoup(html, "html.parser")
    for unwanted in soup.select("script, .anchor-link, .output:empty"):
        unwanted.decompose()
    for asleep in soup.select(".q-asleep"):  # it tells the reader to run the cell
        asleep.string = "This is a still picture. When the lesson is running, it has controls."
    # On a narrow screen these scroll sideways, so the keyboard has to be able to reach them.
    for wide in soup.select(":is(pre, table):not(.output *), .output"):
        wide["tabindex"] = "0"
    return soup


def with_attachments(cell: NotebookNode) -> str:
    """The cell's text, with the pictures that were pasted into it."""
    text = cell.source
    for name, data in cell.get("attachments", {}).items():
        for spelling in name, quote(name):
            text = text.replace(f"attachment:{spelling}", picture_in(data))
    return text.replace("(attachment:", "(")  # one that was lost is a missing file like any other


def shown(output: NotebookNode) -> str:
    """The richest form of the output that a page can show. A widget leaves that to its still."""
    data = output.get("data", {})
    text = output.get("text") or data.get("text/plain") or "\n".join(output.get("traceback", []))
    if WIDGET in data:
        return ""
    if "text/html" in data:
        return "" if text.startswith(BLANK) else data["text/html"]
    if picture := picture_in(data):
        words = output.get("metadata", {}).get("image/png", {}).get("alt", text)
        return f'<img alt="{escape(words)}" src="{picture}">'
    if marked_up := data.get("text/markdown") or data.get("text/latex"):
        return markdown2html(marked_up)
    return f"<pre>{ansi2html(text)}</pre>"


def picture_in(data: dict[str, str]) -> str:
    """An address that holds the whole picture, if there is one among these forms."""
    for kind, content in data.items():
        if kind == "image/svg+xml" and "<" in content:  # as text, where the others are in base 64
            return f"data:{kind},{quote(content)}"
        if kind.startswith("image/"):
            return f"data:{kind};base64,{''.join(content.split())}"
    return ""

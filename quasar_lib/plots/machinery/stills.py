"""A widget lives in its kernel, so a saved notebook cannot show it. Give each one a still picture.

Two outputs are displayed: the still, and then the widget. Rules of style show one or the other,
in any Jupyter and with no help from its server.
"""

from base64 import b64decode
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from . import numerals
from .html import Html, image, join, line, tag

NOTE = (
    "This is a still picture. To wake it, run this cell and those above it, "
    "or choose Run > Run All Cells."
)
# The first rule hides a still if the next output holds a live widget. (ipywidgets calls a widget
# disconnected when its kernel restarts.) The second hides that next output if it does not, as when
# it holds an error.
ONE_OR_THE_OTHER = """<style>
.jp-OutputArea-child:has(.q-still):has(+ * .q-live:not(.jupyter-widgets-disconnected)),
.jp-OutputArea-child:has(.q-still) + :not(:has(.q-live:not(.jupyter-widgets-disconnected))) {
  display: none
}
</style>"""


def keep_stills() -> None:
    """From now on, every widget that this kernel shows comes with a still picture."""
    shell: Any = get_ipython()
    if shell:
        # By its name, so that a notebook with no widgets need not load ipywidgets.
        every_widget = "ipywidgets.widgets.domwidget.DOMWidget"
        shell.display_formatter.ipython_display_formatter.for_type(every_widget, show)


def show(widget: Any) -> None:
    """Display a widget under a still picture of it, and keep that picture up to date."""
    still: Any = display(still_of(widget), raw=True, display_id=True)

    def update(change: Any) -> None:
        picture = still_of(widget)
        still.update(picture, raw=True)
        if change.name == "still":  # a reloaded page ignores that update, but a panel can make it
            change.owner.send({"kind": "still", "above": widget.model_id, "picture": picture})

    if still:  # outside IPython, display only prints
        for part in _parts(widget):
            part.observe(update, ["still", "outputs", "value"])

    widget.add_class("q-live")
    bundle = widget._repr_mimebundle_()
    data, metadata = bundle if isinstance(bundle, tuple) else (bundle, {})
    # An untrusted notebook shows no widget. It falls back on this HTML, which leaves the still.
    data["text/html"] = ""
    del data["text/plain"]
    display(data, metadata=metadata, raw=True)


def still_of(widget: Any) -> dict[str, str]:
    """The still picture, as HTML and as plain text."""
    pictures = join(*map(_picture, _parts(widget)))
    page = line(line(tag("i", NOTE), look="q-line q-asleep"), pictures, look="q-still")
    return {
        "text/html": ONE_OR_THE_OTHER + page._repr_html_(),
        "text/plain": repr(pictures) or NOTE,
    }


def _parts(widget: Any) -> list[Any]:
    """The widget, or all that is inside it if it is a box."""
    if widget.has_trait("children") and not widget.has_trait("still"):
        return [part for child in widget.children for part in _parts(child)]
    return [widget]


def _picture(part: Any) -> Html:
    if part.has_trait("still"):  # a panel
        return Html(part.still)
    if part.has_trait("outputs"):
        return join(*map(_captured, part.outputs))
    if part.has_trait("value") and getattr(part, "description", ""):  # such as a slider
        return line(f"{part.description}: {numerals.label(part.value)}")
    return Html()


def _captured(output: dict[str, Any]) -> Html:
    """A picture or some text that an Output widget holds."""
    data = output.get("data", {})
    if "text/html" in data:
        return Html(data["text/html"])
    if "image/png" in data:
        return line(image(b64decode(data["image/png"]), "image/png", "The plot at these settings"))
    return tag("pre", output.get("text") or data.get("text/plain", ""))

"""Links between notebooks and files become links within the site."""

import posixpath
import re
from collections.abc import Iterable
from urllib.parse import quote, unquote

from .pages import Page

ELSEWHERE = re.compile(r"//|(?!file:|attachment:)[a-z][\w+.-]+:", re.IGNORECASE)  # as https: is
BAD_NAME = "JupyterLite cannot open {}. Rename it, with none of # ? % : in its name."
NOT_HANDED_OUT = (
    "{} refers to {}, which students do not get. "
    "Move that file into the folder data and correct the link, or remove the link."
)


def connect(pages: list[Page], files: Iterable[str]) -> None:
    """A link to a file that students do not get is an error."""
    addresses = {name: f"run/files/{name}" for name in files}
    addresses |= {page.name: page.file for page in pages}

    faults = [BAD_NAME.format(name) for name in addresses if re.search("[#?%:]", name)]
    for page in pages:
        for tag in page.body.select("a[href], [src]"):
            attribute = "href" if tag.name == "a" else "src"
            path, _, section = tag[attribute].strip().partition("#")
            if ELSEWHERE.match(path):
                continue
            name = posixpath.normpath(unquote(path)) if path else page.name
            if name not in addresses:
                faults.append(NOT_HANDED_OUT.format(page.name, name))
            else:
                tag[attribute] = f"../{quote(addresses[name])}#{section}".removesuffix("#")
    if faults:
        raise ValueError("\n".join(faults))

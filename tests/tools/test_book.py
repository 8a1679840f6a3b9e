"""The site's pages, which need no download. tests/built_site tries the whole site."""

import base64
import re
import shutil
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat import v4
from paths import LESSONS

from quasar_lessons.editions import Edition
from tools.book import cells, fetching, layout

DOT = base64.b64encode(b"a picture").decode()
text, code = v4.new_markdown_cell, v4.new_code_cell


@pytest.fixture
def ours(tmp_path):
    (tmp_path / "ours/data").mkdir(parents=True)
    return tmp_path / "ours"


def save(path, *parts, **metadata):
    nbformat.write(v4.new_notebook(cells=list(parts), metadata=metadata), path)


def published(folder):
    """Each page of the edition's site, by its path. None of them has a dead link."""
    site = folder.with_name("site")
    edition = Edition(folder)
    layout.write(edition, site)
    pages = {
        path.relative_to(site).as_posix(): BeautifulSoup(path.read_bytes(), "html.parser")
        for path in site.rglob("*.html")
    }
    files = {f"run/files/{name}" for name in [*edition.lessons, *edition.files]}
    for name, page in pages.items():
        for tag in page.select("body [href], body [src]"):
            url = urlsplit(tag.get("href") or tag["src"])
            if url.scheme:
                continue
            path = ((site / name).parent / unquote(url.path)).resolve() if url.path else site / name
            target = path.relative_to(site).as_posix()
            if target == "run/notebooks/index.html":
                assert unquote(url.query.removeprefix("path=")) in edition.lessons
            elif url.fragment:
                assert pages[target].select(f'[id="{url.fragment}"], [name="{url.fragment}"]')
            else:
                assert target in pages or target in files
    return pages


def test_the_front_page_speaks_only_of_the_lessons_that_are_there(ours):
    shutil.copy(LESSONS / "03_dealer_vs_dealer.ipynb", ours)
    shutil.copy(LESSONS / "06_simulating_blackjack.ipynb", ours / "01 week one.ipynb")
    shutil.copy(LESSONS / "classroom_demo.ipynb", ours)
    pages = published(ours)
    front = pages["index.html"]

    assert [name.text for name in front.select(".game h2")] == [
        "Dealer against dealer",
        "Blackjack",
    ]
    assert "confidence intervals" in front.text and "Bellman" not in front.text
    [start] = front.select(".button")
    assert start["href"].endswith("?path=03_dealer_vs_dealer.ipynb")
    assert len(pages["docs/your-work.html"].select("nav a")) == 2  # and not the demo

    renamed = pages["notebooks/01 week one.html"]
    assert "?path=" not in str(renamed) and "Not attempted" not in renamed.text
    assert renamed.select_one(".button")["href"] == "../docs/installed.html"
    exercises = renamed.text.count(".check(")
    assert len(renamed.select('.note a[href="../docs/installed.html"]')) == exercises > 0


def test_a_teachers_own_06_runs_but_for_its_tagged_cell(ours):
    save(ours / "06_ours.ipynb", code("1"), code("import pandas", metadata={"tags": ["installed"]}))
    page = published(ours)["notebooks/06_ours.html"]
    assert page.select_one(".button").text == "Run this lesson"
    [link] = page.select(".note a")
    assert link.find_next("pre").text.strip() == "import pandas"


def test_a_notebook_is_published_as_it_was_saved(ours):
    name = "Week 2, C++ & <b>café"
    (ours / "data/a b.csv").write_text("1")
    widget = {cells.WIDGET: {"model_id": "a"}, "text/plain": "IntSlider()"}
    outputs = [
        v4.new_output("display_data", widget),
        v4.new_output("display_data", {"image/png": DOT, "text/plain": '<Figure "1">'}),
        v4.new_output("display_data", {"image/svg+xml": "<svg/>"}),
        v4.new_output("display_data", {"text/latex": "$x_1 < x_2$"}),
        v4.new_output("display_data", {"text/html": "<script>alert()</script><td>a table"}),
        v4.new_output("stream", text="○ <i>printed"),
        v4.new_output("error", ename="", evalue="", traceback=["\x1b[31mKeyError\x1b[0m: <x>"]),
    ]
    pasted = {"a dot.png": {"image/png": DOT}}
    save(
        ours / f"{name}.ipynb",
        code("%time ?? $", outputs=outputs),
        text("#### Été\n<div><!-- never closed"),
        text(r"$$\begin{aligned} a_1 &= b*c \\ a_2 &= d*e \end{aligned}$$"),
        text('![](attachment:a%20dot.png) <img src="attachment:a dot.png">', attachments=pasted),
        text("[data](./data/a%20b.csv) [web](https://example.org) [up](#Été)"),
        v4.new_raw_cell("<b>raw"),
        widgets={"application/vnd.jupyter.widget-state+json": {"state": {}}},
    )
    main = published(ours)[f"notebooks/{name}.html"].main

    assert main.h1.text == name
    for words in "<i>printed", "KeyError: <x>", "$x_1 < x_2$", "a table", "<b>raw":
        assert words in main.text
    assert r"a_1 &= b*c \\ a_2 &= d*e" in main.text
    assert "IntSlider" not in main.text and not main.script
    png, svg = f"data:image/png;base64,{DOT}", "data:image/svg+xml,%3Csvg/%3E"
    assert [image["src"] for image in main("img")] == [png, svg, png, png]
    assert main.img["alt"] == '<Figure "1">'
    assert [link.text for link in main.select("p:not(.actions) > a")] == ["data", "web", "up"]


@pytest.mark.parametrize(
    "source, missing",
    [
        ("![](die.png)", "die.png"),
        ("# A title with ![a die](die.png)", "die.png"),
        ("![](attachment:lost.png)", "lost.png"),
        ('<img src="data/none.png">', "data/none.png"),
        ("[key](cut/key.pdf)", "cut/key.pdf"),
        ('<a href="file:///home/me/a.pdf">notes</a>', "a.pdf"),
    ],
)
def test_a_file_that_students_do_not_get_is_named_with_its_notebook(ours, source, missing):
    (ours / "die.png").touch()
    save(ours / "week.ipynb", text(source))
    with pytest.raises(ValueError, match=f"week.ipynb refers to .*{re.escape(missing)}.* data "):
        published(ours)


@pytest.mark.parametrize("name", ["week #2.ipynb", "why?.ipynb", "a: b.ipynb", "data/5%.ipynb"])
def test_a_name_that_the_browser_could_not_open_is_refused(ours, name):
    save(ours / "week.ipynb", code("1"))
    save(ours / name, code("1"))
    with pytest.raises(ValueError, match=f"{re.escape(name)}. Rename it"):
        published(ours)


def test_a_computer_without_node_is_told_what_it_lacks(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(OSError, match="Node.js 18 or later, with npm"):
        fetching.from_npm("mathjax", "4.x", tmp_path)

"""The built site's pages, read on a phone with every other host blocked."""

import pytest
from paths import LESSONS
from playwright.sync_api import expect

from benchmarks import browser, visiting

NOTEBOOKS = sorted(path.stem for path in LESSONS.glob("*.ipynb"))
PAGES = ["index", "docs/your-work", "docs/installed", *[f"notebooks/{name}" for name in NOTEBOOKS]]
STICKING_OUT = """formulas => formulas.filter((formula) => {
    const { left, right } = formula.getBoundingClientRect();
    return (left < 0 || right > screen.width) && !formula.closest("table");
}).map((formula) => formula.dataset.latex)"""
# The smallest images are a key's patches of colour, which stand beside their names.
DESCRIPTIONS = "images => images.filter((image) => image.width > 40).map((image) => image.alt)"


@pytest.fixture(scope="module")
def server():
    with visiting.hosting() as server:
        yield server
        assert [file for file in server.sent if not file.exists()] == []


@pytest.fixture(scope="module")
def phone():
    with visiting.visiting(visiting.PHONE) as page:
        yield page
        assert page.outside == []


def read(page, server, name):
    page.goto(f"{server.address}{name}.html")
    page.evaluate("async () => { await MathJax.startup.promise; await document.fonts.ready }")
    page.evaluate("document.querySelectorAll('details').forEach((part) => (part.open = true))")


def test_the_site_has_no_other_pages():
    pages = [path.relative_to(visiting.SITE) for path in visiting.SITE.rglob("*.html")]
    names = [page.with_suffix("").as_posix() for page in pages if page.parts[0] != "run"]
    assert sorted(names) == sorted(PAGES)


@pytest.mark.parametrize("name", PAGES)
def test_a_page_fits_a_phone_and_can_be_read_without_sight(phone, server, name):
    read(phone, server, name)
    expect(phone.locator("mjx-merror")).to_have_count(0)
    assert phone.locator("mjx-math").evaluate_all(STICKING_OUT) == []
    assert phone.evaluate("document.documentElement.scrollWidth <= screen.width")
    for text in phone.locator("img").evaluate_all(DESCRIPTIONS):
        assert len(text.split()) >= 5, f"{text!r} does not describe a picture"
    assert browser.accessibility_faults(phone) == []
    outputs = " ".join(phone.locator(".output").all_inner_texts())
    assert "interactive(" not in outputs and "To wake" not in outputs


@pytest.mark.parametrize("name", ["index", "notebooks/01_quasar_dp"])
def test_a_page_can_be_read_in_the_dark(phone, server, name):
    phone.emulate_media(color_scheme="dark")
    read(phone, server, name)
    faults = browser.accessibility_faults(phone)
    phone.emulate_media(color_scheme="light")
    assert faults == []


def test_a_lesson_has_its_formulas_and_its_notebook(phone, server):
    read(phone, server, "notebooks/03_dealer_vs_dealer")
    expect(phone.locator("mjx-mfrac mjx-msqrt").first).to_be_visible()
    expect(phone.locator("mjx-assistive-mml msqrt").first).to_be_attached()
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Download the notebook").tap()
    assert download.value.suggested_filename == "03_dealer_vs_dealer.ipynb"

"""What the tests share. One JupyterLab serves all the browser tests."""

import os

import pytest
from IPython.core.interactiveshell import InteractiveShell

from benchmarks import browser


@pytest.fixture(autouse=True)
def outside_ipython():
    """A stock slider starts an IPython in this process, which later tests must not find."""
    yield
    InteractiveShell.clear_instance()


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    if not browser.find_chromium():
        give_up = pytest.fail if os.environ.get("QUASAR_REQUIRE_BROWSER") else pytest.skip
        give_up("no Chromium on PATH (QUASAR_BROWSER can name one)")
    return tmp_path_factory.mktemp("leçons de jeu")


@pytest.fixture(scope="session")
def lab(folder):
    with browser.serving(folder) as server:
        yield server


@pytest.fixture
def page(folder):
    with browser.browsing(1024, 768) as page:
        yield page
        if "/lab/" in page.url:
            browser.shut_down(page)
        assert not page.outside

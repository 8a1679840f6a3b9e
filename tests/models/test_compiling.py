"""The compile cache only ever saves time. Tried on a tiny function in a scratch package."""

import importlib
import os
import shutil
import sys

import numba
import numpy as np
import pytest

from quasar_lib._support import compiling

GAME = """
from .._support.compiling import compiled
from ..cards import ACE

@compiled
def add_ace(total):
    return total + ACE

@compiled
def count_and_fail(calls):
    calls[0] += 1
    raise ValueError("half way")
"""


@pytest.fixture
def package(tmp_path, monkeypatch):
    root = tmp_path / "scratch"
    for folder in ("_support", "game"):
        (root / folder).mkdir(parents=True)
    shutil.copy(compiling.__file__, root / "_support")
    (root / "cards.py").write_text("ACE = 1\n")
    (root / "game" / "adding.py").write_text(GAME)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    numba.core.config.reload_config()
    yield root
    monkeypatch.undo()
    numba.core.config.reload_config()


def fresh_import():
    for name in [name for name in sys.modules if name.partition(".")[0] == "scratch"]:
        del sys.modules[name]
    return importlib.import_module("scratch.game.adding")


def new_lesson():
    """Import the package afresh. Returns 10 plus an ace, and whether that had to be compiled."""
    with numba.core.event.install_recorder("numba:compile") as recorder:
        answer = fresh_import().add_ace(10)
    return answer, bool(recorder.buffer)


def cached(package, pattern):
    return list((package.parent / "cache").rglob(pattern))


def test_code_is_compiled_once_and_again_after_an_edit_to_another_file(package):
    assert [new_lesson(), new_lesson()] == [(11, True), (11, False)]
    (package / "cards.py").write_text("ACE = 11\n")
    assert [new_lesson(), new_lesson()] == [(21, True), (21, False)]


def test_a_lesson_that_was_open_during_an_edit_leaves_no_stale_code(package):
    opened_early = fresh_import()
    (package / "cards.py").write_text("ACE = 11\n")
    assert new_lesson() == (21, True)
    assert opened_early.add_ace(10) == 11
    assert new_lesson()[0] == 21


def test_a_function_that_fails_has_run_only_once(package):
    calls = np.zeros(1)
    with pytest.raises(ValueError, match="half way"):
        fresh_import().count_and_fail(calls)
    assert calls[0] == 1


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize("kept", [0, 100])
def test_a_cache_that_was_cut_short_is_replaced(package, files, kept):
    new_lesson()
    (path,) = cached(package, files)
    path.write_bytes(path.read_bytes()[:kept])
    assert [new_lesson(), new_lesson(), new_lesson()] == [(11, True), (11, True), (11, False)]


@pytest.mark.parametrize("refused", [(os, "makedirs"), (os, "replace")])
def test_a_disk_that_refuses_costs_only_time(package, monkeypatch, refused):
    def refuse(*_, **__):
        raise OSError("No space left on device")

    with monkeypatch.context() as disk:
        disk.setattr(*refused, refuse)
        assert new_lesson() == (11, True)
    assert [new_lesson(), new_lesson()] == [(11, True), (11, False)]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a symbolic link")
def test_an_editors_lock_file_is_not_source(package):
    new_lesson()
    (package / "game" / ".#adding.py").symlink_to("nowhere")
    assert new_lesson() == (11, False)

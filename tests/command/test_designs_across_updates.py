"""Lesson 02's casino, in a real kernel, through any mix of edits, tools, renaming and updates."""

import random

import pytest
from classroom import TOOLS, cell, containing, edit, put_through, write
from jupyter_client.manager import run_kernel
from paths import DATA, LESSONS

from quasar_lessons import editions, launch

NAME = "02_quasar_casino.ipynb"
OPENING = "edge_casino = Casino()"


@pytest.fixture(scope="module")
def run():
    with run_kernel() as kernel:

        def run(code):
            reply = kernel.execute_interactive(code, timeout=300, output_hook=lambda _: None)
            assert reply["content"]["status"] == "ok", reply["content"].get("evalue")

        yield run


@pytest.mark.parametrize("seed", range(3))
def test_the_newest_design_opens(tmp_path, monkeypatch, run, seed):
    rng = random.Random(seed)
    lesson, copy = tmp_path / "package/notebooks" / NAME, tmp_path / "mine" / NAME
    write(lesson, editions.read(LESSONS / NAME))
    write(copy, editions.read(DATA / "released/0.2.0/notebooks" / NAME))
    monkeypatch.setattr(editions, "PACKAGE", tmp_path / "package")

    def paste(cells):
        at = cells.index(containing(cells, OPENING))
        cells[at] = cell(cells[at].source)

    def open_the_panel():
        session = f"os.environ['JPY_SESSION_NAME'] = {str(copy)!r}"
        run(f"import os; os.chdir({str(copy.parent)!r}); {session}")
        code = [each for each in editions.read(copy).cells if each.cell_type == "code"]
        run(f"from quasar_lib.panels.casino import Casino\n{containing(code, OPENING).source}")

    open_the_panel()
    for prize in range(300, 360, 10):
        run(f"edge_casino.touch('20 pays', {prize})")
        steps = rng.sample(["paste", "tool", "rename", "update"], rng.randint(1, 4))
        for step in steps:
            if step == "paste":
                edit(copy, paste)
            elif step == "tool":
                put_through(rng.choice(TOOLS), copy)
            elif step == "rename":
                # A name that was used before has a design of its own, which would win.
                copy = copy.rename(copy.with_name(f"{prize}.ipynb"))
            else:
                edit(lesson, lambda cells: cells.append(cell(f"# Correction {rng.random()}")))
                launch.main([str(copy.parent), "--update", "--copy-only"])
        open_the_panel()
        run(f"assert edge_casino.game.payouts[20] == {prize}, {steps}")

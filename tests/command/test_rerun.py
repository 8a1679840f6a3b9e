"""The script in docs/report.md, on a class that does what classes do."""

import csv
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from classroom import cell, verdict, write
from nbformat import v4
from paths import DATA

ROOT = Path(__file__).parents[2]
SCRIPT = re.findall(r"(?s)```sh\n(.*?)```", (ROOT / "docs/report.md").read_text("utf-8"))[-1]
# The real run.py would first make an environment of its own.
RUN_PY = """
import subprocess, sys
module = {"jupyter": "jupyter", "lessons": "quasar_lessons.launch"}[sys.argv[1]]
sys.exit(subprocess.call([sys.executable, "-P", "-m", module, *sys.argv[2:]]))
"""
OURS = """
from pathlib import Path
from quasar_lib.exercises import Answers, place

def price():
    return int(Path("data/price.txt").read_text())

ours = {"A": Answers(price, [])}
place("02", ours)
"""


def lesson(price="...", first="", saved=()):
    cells = [
        cell(first),
        cell("from quasar_lib.exercises.lesson02 import exercise"),
        cell("from quasar_lib.panels.casino import Casino\nedge_casino = Casino()"),
        cell("exercise[3].check(edge_casino.game)"),
        cell(f'from our_exercises import ours\nours["A"].check({price})', outputs=list(saved)),
    ]
    return v4.new_notebook(cells=cells)


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform != "linux", reason="the script is for Linux")
def test_only_what_passes_afresh_earns_a_mark(tmp_path):
    (tmp_path / "run.py").write_text(RUN_PY)
    name = "02_quasar_casino.ipynb"
    write(tmp_path / "our-course" / name, lesson())
    (tmp_path / "our-course/our_exercises.py").write_text(OURS)
    (tmp_path / "our-course/data").mkdir()
    (tmp_path / "our-course/data/price.txt").write_text("42")

    # One has a design, and a cell that prints for ever. Hers is a zip, with no file of ours.
    mine = tmp_path / "zipped/my-lessons"
    write(mine / name, lesson("42", first="while True: print('again')"))
    shutil.copytree(DATA / "released/0.2.0/kept-work", mine / "kept-work")
    shutil.make_archive(tmp_path / "class/Zoë Q", "zip", mine.parent)
    # One has an error, a tick that was not earned, and an easier exercise.
    tick = [verdict("02", "A")]
    forged = lesson("7", first="1 / 0", saved=tick)
    forged.cells[-1].metadata.tags = ["skip-execution"]
    forged.cells.append(cell(forged.cells[-1].source))
    write(tmp_path / "class/bo" / name, forged)
    (tmp_path / "class/bo/our_exercises.py").write_text(OURS.replace("return", "return 7 or"))
    # One kills the kernel, and one hands in nothing.
    write(tmp_path / "class/cy.ipynb", lesson("7", first="import os; os._exit(1)", saved=tick))
    (tmp_path / "class/di").mkdir()

    script = SCRIPT.replace("timeout=120", "timeout=20")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "TMPDIR": str(tmp_path)}
    done = subprocess.run(
        ["sh", "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig") as file:
        marks = {row["student"]: row["required_passed"] for row in csv.DictReader(file)}
    assert marks == {"Zoë Q": "2", "bo": "0", "cy": "0", "di": "0"}, done.stderr
    assert "cy.ipynb: it is damaged" in done.stderr
    assert "Exercise A: 1 passed, 1 failed, 2 blank" in done.stderr

"""docs/your-edition.md, step by step, with each command typed into a shell as it stands there."""

import csv
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat import v4
from paths import ROOT

PAGE = (ROOT / "docs/your-edition.md").read_text(encoding="utf-8")
MAKE, BUILD, HAND_OUT, CORRECT, TAKE_OURS, MARKS = re.findall(r"```sh\n(.*)\n```", PAGE)
MODULE, STARTER = re.findall(r"```py\n(.*?)\n```", PAGE, re.DOTALL)
ONE, SITE, OURS, MINE = "01_quasar_dp.ipynb", Path("site"), Path("our-course"), Path("my-lessons")
JUPYTER = {
    "ServerApp": {"ip": "127.0.0.1", "port": 0, "allow_root": True},
    "LabApp": {
        "open_browser": False,
        "news_url": None,
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "extension_manager": "readonly",
    },
}


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Stand in a copy of the project that borrows our packages. None of them is on the PATH."""
    project = tmp_path / "a teacher's project"
    unneeded = shutil.ignore_patterns(".*", "site", "tests", "my-lessons", "our-course")
    shutil.copytree(ROOT, project, ignore=unneeded)
    monkeypatch.chdir(project)

    (tmp_path / "python").write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"')
    (tmp_path / "python").chmod(0o755)
    (tmp_path / "jupyter_server_config.json").write_text(json.dumps(JUPYTER))
    others = [folder for folder in os.get_exec_path() if not folder.startswith(sys.prefix)]
    monkeypatch.setenv("PATH", os.pathsep.join([str(tmp_path), *others]))
    monkeypatch.setenv("PYTHONPATH", str(project))
    monkeypatch.setenv("UV_PROJECT_ENVIRONMENT", sys.prefix)
    monkeypatch.setenv("UV_NO_SYNC", "1")
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path))
    return project


def typed(command, status=0):
    """What the command printed. If it opens JupyterLab, that is closed again."""
    printed = ""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, shell=True, start_new_session=True, **options) as shell:
        for line in shell.stdout:
            printed += line
            if "is running at" in line:
                os.killpg(shell.pid, signal.SIGKILL)
                return printed
    assert shell.returncode == status, printed
    return printed


def run_and_save(folder, source):
    """Put the teacher's exercise second in lesson 01, with this text, and run it."""
    notebook = v4.new_notebook(cells=[v4.new_code_cell(source)])
    [cell] = NotebookClient(notebook).execute(cwd=folder).cells
    lesson = nbformat.read(folder / ONE, 4)
    if lesson.cells[1].source == STARTER:
        cell.id = lesson.cells.pop(1).id
    lesson.cells.insert(1, cell)
    nbformat.write(lesson, folder / ONE)


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_from_the_first_command_to_the_marks(project):
    assert "is running at" in typed(MAKE)
    (OURS / "cut").mkdir()
    for lesson in list(OURS.glob("*.ipynb")):
        if lesson.name != ONE:
            lesson.rename(OURS / "cut" / lesson.name)
    (OURS / "our_exercises.py").write_text(MODULE)
    run_and_save(OURS, STARTER)
    data = ["data/lib/a & b.csv", "data/Untitled.txt"]
    for name in [*data, "key.txt", "kept-work/design.txt", "data/.hidden"]:
        (OURS / name).parent.mkdir(parents=True, exist_ok=True)
        (OURS / name).write_text("1" if name in data else "for the teacher's eyes")

    listing = typed(BUILD)
    handed_out = {ONE, "our_exercises.py", *data}
    assert files_in(SITE / "run/files") == handed_out
    assert set(re.findall(r"^    (?!python)(.*)", listing, re.MULTILINE)) == handed_out
    assert files_in(SITE / "notebooks") == {"01_quasar_dp.html"}
    assert "02_quasar_casino" not in (SITE / "run/files" / ONE).read_text()
    for name in files_in(SITE):
        content = (SITE / name).read_bytes()
        assert b"teacher's eyes" not in content and project.name.encode() not in content, name

    # A download from the site stays the teacher's edition in the installed course.
    shutil.copytree(SITE / "run/files", "downloaded")
    assert "the course's website" in typed("python run.py lessons downloaded --copy-only")
    assert [path.name for path in Path("downloaded").glob("*.ipynb")] == [ONE]

    typed(HAND_OUT)
    assert {name for name in files_in(MINE) if name[0] != "."} == handed_out
    run_and_save(MINE, STARTER.replace("...", "return 1 - (1 - chance) ** tries"))

    (OURS / "our_exercises.py").write_text(MODULE.replace("could fail", "might fail"))
    typed(CORRECT)
    assert "might fail" in (MINE / "our_exercises.py").read_text()

    stock = nbformat.read(f"notebooks/{ONE}", 4)
    stock.cells[0].source += " Our correction."
    nbformat.write(stock, f"notebooks/{ONE}")
    typed(TAKE_OURS)
    assert [path.name for path in OURS.glob("*.ipynb")] == [ONE]
    title, exercise, *_ = nbformat.read(OURS / ONE, 4).cells
    assert title.source.endswith("Our correction.") and exercise.source == STARTER

    shutil.copytree(MINE, "class/Zoë")
    with zipfile.ZipFile("class/bo.zip", "w") as download:
        download.write(SITE / "run/files" / ONE, f"my-lessons/{ONE}")
    typed(MARKS)
    rows = csv.DictReader(Path("marks.csv").read_text(encoding="utf-8-sig").splitlines())
    assert {row["student"]: row["required_passed"] for row in rows} == {"Zoë": "1", "bo": "0"}


def test_a_build_that_is_refused_leaves_the_old_site(project):
    SITE.mkdir()
    shutil.copy(f"notebooks/{ONE}", SITE)
    assert "unrecognized arguments: --fro" in typed("python run.py book --fro site", status=2)
    assert "Move your lessons" in typed("python run.py book --from site", status=1)
    elsewhere = typed("cd docs && python ../run.py book --from notebooks", status=1)
    assert "docs/notebooks, cannot be found" in elsewhere
    assert files_in(SITE) == {ONE}

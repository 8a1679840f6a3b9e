"""Starting up: the health check on small broken installations, run.py, and what is declared."""

import ast
import contextlib
import os
import re
import subprocess
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import run
from quasar_lib import health

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
NEEDS = [Requirement(line) for line in PROJECT["dependencies"]]


def faults(folder):
    with contextlib.chdir(folder):
        said = health.check()
    found = re.findall(r"^✗.*\n.*", said, re.MULTILINE)  # each with its advice
    assert (not found) == said.endswith("Everything is ready.")
    return found


def said_in_a_new_python(folder, *flags, first=""):
    code = f"import sys; sys.path.append({str(ROOT)!r}); {first}\n"
    code += "from quasar_lib import health; print(health.check())"
    command = [sys.executable, *flags, "-E", "-X", "utf8", "-c", code]
    return subprocess.check_output(command, cwd=folder, encoding="utf-8")


def test_this_installation_is_ready_and_no_file_is_left(tmp_path):
    assert faults(tmp_path) == []
    assert list(tmp_path.iterdir()) == []


def test_a_package_that_is_broken(tmp_path, monkeypatch):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/dice_cup.py").write_text("raise OSError('no DLL')")
    monkeypatch.syspath_prepend(tmp_path / "site")
    monkeypatch.setattr(health, "NOT_IN_BROWSER", ["dice_cup"])
    (tmp_path / "lessons").mkdir()
    [fault] = faults(tmp_path / "lessons")
    assert "dice_cup cannot be imported (OSError('no DLL'))" in fault and "install" in fault


@pytest.mark.parametrize("file", ["numpy.py", "numba.py", "matplotlib.py"])
def test_a_students_file_that_hides_a_library_gets_advice(tmp_path, file):
    (tmp_path / file).write_text("notes = []")
    said = said_in_a_new_python(tmp_path)
    assert "✗" in said and "rename it" in said


def test_an_old_python_can_read_run_py():
    source = (ROOT / "run.py").read_text(encoding="utf-8")
    assert ast.parse(source, feature_version=(3, 8)) and "import annotations" in source


def test_a_folder_that_cannot_be_written(tmp_path, monkeypatch):
    def refuse(**_):  # root can write anywhere
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(health.tempfile, "TemporaryFile", refuse)
    [fault] = faults(tmp_path)
    assert "cannot be saved here (Permission denied)" in fault
    assert "python run.py lessons FOLDER" in fault


def test_in_a_browser_no_advice_needs_a_terminal(monkeypatch, tmp_path):
    assert faults(tmp_path) == []  # this imports the course, before the platform is disguised
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "emscripten")
        assert faults(tmp_path) == []
        patch.setitem(sys.modules, "quasar_lib.duel", None)
        [broken] = faults(tmp_path)
    assert "duel cannot be imported" in broken and "Reload this page" in broken


def test_it_runs_with_nothing_installed(tmp_path):
    said = said_in_a_new_python(tmp_path, "-S")  # which hides every installed package
    assert "No module named 'numpy'" in said and "install the course again" in said


def test_what_the_package_imports_is_declared():
    imported = set()
    for source in (ROOT / "quasar_lib").rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.split(".")[0])
    imported -= {*sys.stdlib_module_names, "quasar_lib", "voila"}  # Voila is an extra
    packages = metadata.packages_distributions()
    used = {canonicalize_name(packages.get(module, [module])[0]) for module in imported}
    assert used - {need.name for need in NEEDS} == set()


def test_conda_is_asked_for_the_same_versions():
    lines = re.findall(r"^  - (\S+>=\S+)", (ROOT / "environment.yml").read_text(), re.MULTILINE)
    conda = {Requirement(line.replace("_", "-").replace("-base", "")) for line in lines}
    lacking = {need.name for need in NEEDS} - {
        need.name for need in NEEDS if Requirement(f"{need.name}{need.specifier}") in conda
    }
    assert lacking == {"anywidget"}  # which pip brings


def test_uv_is_told_of_pips_mirror(tmp_path, monkeypatch):
    config = tmp_path / "pip.conf"
    config.write_text(
        "[global]\nindex-url = https://old.example/simple\n"
        "trusted-host =\n  a.example\n  b.example\n"
        "[install]\nindex-url = https://campus.example/simple?a=b\n"
    )
    for name in [name for name in os.environ if name.startswith(("PIP_", "UV_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", str(config))
    monkeypatch.setattr(run, "PIP", [sys._base_executable, "-m", "pip"])  # as it starts run.py
    if subprocess.call([*run.PIP, "--version"], stdout=subprocess.DEVNULL):
        pytest.skip("This Python has no pip.")
    settings = run.settings_for_uv()
    assert settings["UV_DEFAULT_INDEX"] == "https://campus.example/simple?a=b"
    assert settings["UV_INSECURE_HOST"] == "a.example b.example"
    assert Path(settings["UV_CACHE_DIR"]).is_relative_to(ROOT.resolve())
    monkeypatch.setenv("PIP_INDEX_URL", "https://today.example")
    monkeypatch.setenv("UV_CACHE_DIR", "my own")
    settings = run.settings_for_uv()
    assert (settings["UV_DEFAULT_INDEX"], settings["UV_CACHE_DIR"]) == (
        "https://today.example",
        "my own",
    )

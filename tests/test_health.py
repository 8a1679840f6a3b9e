"""The environment check, on this installation and on small broken ones."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from quasar_lib import health

ROOT = Path(__file__).parent.parent


def faults(folder):
    report = health.check(folder)
    found = [str(finding) for finding in report.findings if finding.mend]
    assert report.ok == (not found) == ("Everything is ready" in repr(report))
    return found


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Write a package's metadata, ahead of the real packages."""

    def write(name, version, *requirements):
        folder = tmp_path / f"{name}-{version}.dist-info"
        folder.mkdir()
        lines = [f"Name: {name}", f"Version: {version}"]
        lines += [f"Requires-Dist: {line}" for line in requirements]
        (folder / "METADATA").write_text("\n".join(lines))
        monkeypatch.syspath_prepend(tmp_path)

    return write


def test_this_installation_is_ready_and_no_file_is_left(tmp_path):
    assert faults(tmp_path) == []
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("version", "oldest", "fine"),
    [
        ("3.10.0", "3.9", True),
        ("3.9", "3.9.0", True),
        ("2.1.0rc1", "2", True),
        ("0.61.0.dev0+g12", "0.60", True),
        ("3.8.4", "3.9", False),
        ("0.9.2", "0.9.18", False),
        ("1.26.4", "2", False),
    ],
)
def test_versions_compare_as_numbers(install, tmp_path, version, oldest, fine):
    install("quasar_lessons", "1", f"dice_cup<9,>={oldest}")
    install("dice_cup", version)
    if fine:
        assert faults(tmp_path) == []
    else:
        [fault] = faults(tmp_path)
        assert f"dice_cup {version} is too old: the lessons need {oldest}" in fault
        assert f'%pip install "dice_cup<9,>={oldest}"' in fault


def test_a_missing_package_is_named_and_an_optional_one_is_not(install, tmp_path):
    install("quasar_lessons", "1", "dice-cup>=1", "card-shoe>=1; extra == 'dev'")
    [fault] = faults(tmp_path)
    assert "dice-cup is missing" in fault
    assert '%pip install "dice-cup>=1"' in fault


def test_an_old_python(monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 9, 2))
        [fault] = faults(tmp_path)
    assert "Python 3.9.2 is too old" in fault
    assert "3.11 or later" in fault


def test_the_oldest_python_is_the_one_that_the_project_asks_for():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["requires-python"] == ">={}.{}".format(*health.OLDEST_PYTHON)


def test_a_missing_front_end(monkeypatch, tmp_path):
    monkeypatch.setitem(health.FRONT_ENDS, "dice-cup-lab", "dice_cup")
    [fault] = faults(tmp_path)
    assert "front end from dice_cup is missing" in fault
    assert "--force-reinstall --no-deps dice_cup" in fault


def test_a_folder_that_cannot_be_written(tmp_path):
    [fault] = faults(tmp_path / "gone")
    assert "cannot be saved" in fault
    assert "python run.py lessons FOLDER" in fault


def test_it_runs_with_nothing_installed():
    # -S hides every installed package, which leaves the standard library and the checkout.
    code = "from quasar_lib import health; print(health.check())"
    command = [sys.executable, "-S", "-E", "-X", "utf8", "-c", code]
    said = subprocess.check_output(command, cwd=ROOT, encoding="utf-8")
    assert "✗ quasar-lessons is not installed" in said
    assert "python run.py lessons" in said

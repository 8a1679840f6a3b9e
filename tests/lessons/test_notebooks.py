"""The notebooks as they are committed. nbval runs them."""

import ast
import importlib
import re
import symtable

import nbformat
import pytest
from paths import LESSONS, ROOT

from quasar_lib.panels import Panel
from tools import pace

NOTEBOOKS = sorted(LESSONS.glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
each_lesson = pytest.mark.parametrize("path", pace.LESSONS, ids=lambda path: path.stem)
INSTALLED_ONLY = "06", "07"


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def required_and_optional_code(path):
    required, optional = [], []
    part = required
    for cell in nbformat.read(path, 4).cells:
        if cell.source.startswith("## Summary"):
            part = optional
        if cell.cell_type == "code":
            part.append(cell)
    return required, optional


def is_installed(cell):
    return "installed" in cell.metadata.get("tags", [])


def imported(*code):
    nodes = [node for cell in code for node in ast.walk(ast.parse(cell.source))]
    return {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}


def defined(*code):
    """The global names that these cells give a meaning to."""
    tables = [symtable.symtable(cell.source, "cell", "exec") for cell in code]
    return {name.get_name() for table in tables for name in table.get_symbols() if name.is_local()}


def needed(cell):
    """The global names that a cell uses, and does not define."""
    names = set()
    tables = [symtable.symtable(cell.source, "cell", "exec")]
    for table in tables:  # the list grows as functions are found
        names |= {name.get_name() for name in table.get_symbols() if name.is_global()}
        tables += table.get_children()
    return names - defined(cell)


@each_notebook
def test_a_teacher_can_cut_any_section_by_deleting_cells(path):
    assert nbformat.read(path, 4).cells[0].source.startswith("# ")
    assert [cell.source for cell in cells(path, "markdown") if "\n## " in cell.source] == []


@each_lesson
def test_a_lesson_ends_with_its_summary_and_then_goes_further(path):
    firsts = [cell.source.partition("\n")[0] for cell in cells(path, "markdown")]
    headings = [line for line in firsts if line.startswith("## ")]
    assert headings[-2:] == ["## Summary", "## Going further"]


@each_notebook
def test_a_student_is_never_sent_into_the_machinery(path):
    for cell in nbformat.read(path, 4).cells:
        assert not re.search(r"\.machinery|keep_stills", cell.source), cell.source
        assert "yours" not in cell.metadata.get("tags", [])


@each_notebook
def test_notes_on_python_have_one_form(path):
    for cell in cells(path, "markdown"):
        for paragraph in cell.source.split("\n\n"):
            if "**Python" in paragraph:
                assert paragraph.startswith("> **Python:** "), paragraph


@pytest.mark.parametrize(
    "path",
    [path for path in pace.LESSONS if not path.name.startswith(INSTALLED_ONLY)],
    ids=lambda path: path.stem,
)
def test_only_optional_cells_that_nothing_needs_are_for_the_installed_course(path):
    required, optional = required_and_optional_code(path)
    assert not any(map(is_installed, required))
    in_a_browser = [cell for cell in required + optional if not is_installed(cell)]
    left_undefined = defined(*optional) - defined(*in_a_browser)
    for cell in in_a_browser:
        assert not re.search(r"(import|from) (matplotlib|numba|scipy)", cell.source), cell.source
        assert not needed(cell) & left_undefined, cell.source


@each_lesson
def test_a_slider_or_a_panel_needs_no_import_from_an_optional_cell(path):
    required, optional = required_and_optional_code(path)
    may_be_skipped = imported(*optional) - imported(*required)
    for cell in optional:
        if re.search(pace.PANEL, cell.source):
            assert not needed(cell) & may_be_skipped, cell.source


@pytest.mark.parametrize("number", ["01", "03", "05", "09"])
def test_plain_matplotlib_is_shown_under_going_further(number):
    [path] = LESSONS.glob(f"{number}_*.ipynb")
    _, optional = required_and_optional_code(path)
    assert any({"plt", "interactive"} <= imported(cell) for cell in optional)


@each_notebook
def test_pictures_show_before_anything_runs(path):
    outputs = [output for cell in cells(path, "code") for output in cell.outputs]
    shown = [output.get("data", {}) for output in outputs]
    assert any("image/png" in data or "<img" in data.get("text/html", "") for data in shown)
    assert not [output for output in outputs if output.get("name") == "stderr"]
    assert "vnd.jupyter.widget" not in path.read_text(encoding="utf-8")


@each_notebook
def test_links_between_lessons_lead_somewhere(path):
    text = "\n".join(cell.source for cell in cells(path, "markdown"))
    links = re.findall(r"\]\(([^):#]+)\)", text)
    assert {path.parent / link for link in links} <= set(NOTEBOOKS)


@pytest.mark.parametrize("path", NOTEBOOKS[:-1], ids=lambda path: path.stem)
def test_every_exercise_is_there_once_and_blank(path):
    lesson = importlib.import_module(f"quasar_lib.exercises.lesson{path.name[:2]}")
    found = []
    for cell in cells(path, "code"):
        for number in re.findall(r"^exercise\[(.+?)\]\.check", cell.source, re.MULTILINE):
            found.append(ast.literal_eval(number))
            assert cell.outputs[-1].data["text/plain"].startswith("○")
    assert sorted(found, key=str) == sorted(lesson.exercise, key=str)


def test_the_teachers_guide_has_the_lessons_lengths():
    assert pace.table() in (ROOT / "docs/teaching.md").read_text(encoding="utf-8")


def test_the_demo_hides_its_code_but_for_the_teachers_settings():
    settings, *others = cells(NOTEBOOKS[-1], "code")
    assert "jupyter" not in settings.metadata
    assert all(cell.metadata.jupyter.source_hidden for cell in others)


@pytest.mark.parametrize("path", NOTEBOOKS[:-1], ids=lambda path: path.stem)
def test_a_panels_cell_works_alone_or_says_what_to_run_first(path, monkeypatch, capsys):
    made = []
    monkeypatch.setattr(Panel, "__post_init__", lambda panel: made.append(panel))
    for cell in cells(path, "code"):
        if "q-asleep" in str(cell.outputs) and "interactive(" not in cell.source:
            made.clear()
            exec(cell.source, {})
            assert made or "run" in capsys.readouterr().out.lower(), cell.source

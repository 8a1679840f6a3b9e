"""A teacher's own edition: what is handed out, and how corrections reach students."""

import shlex
import shutil
from pathlib import Path

import nbformat
import pytest
from classroom import cell, containing, edit, files, put_through, sources, through_jupytext, write
from nbclient import NotebookClient
from paths import LESSONS

from quasar_lessons import copies, editions, launch

MAKE = "our-course"
HAND_OUT = "my-lessons --from our-course"
CORRECT = "my-lessons --update"
TAKE_OURS = "our-course --update"
REPORT = "--report class --from our-course"
MODULE = """
from quasar_lib.exercises import Exercise, place


def at_least_one(chance, tries):
    return 1 - (1 - chance) ** tries


ours = {"A": Exercise(at_least_one, hints=["Every try could fail."], cases=[(0.5, 1), (0.5, 2)])}
place("01", ours)
"""
STARTER = """from our_exercises import ours

def at_least_one(chance, tries):
    ...

ours["A"].check(at_least_one)"""
ANSWER = STARTER.replace("...", "return 1 - (1 - chance) ** tries")
ONE, TWO = "01_quasar_dp.ipynb", "02_quasar_casino.ipynb"
OURS, MINE = Path("our-course"), Path("my-lessons")


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs the command with two of the real lessons installed, and gives all that it printed."""
    (tmp_path / "package/notebooks").mkdir(parents=True)
    for name in ONE, TWO:
        shutil.copy(LESSONS / name, tmp_path / "package/notebooks")
    monkeypatch.setattr(editions, "PACKAGE", tmp_path / "package")
    monkeypatch.chdir(tmp_path)

    def command(words):
        if "--report" in words:
            with pytest.raises(SystemExit, match="0"):
                launch.main(shlex.split(words))
        else:
            launch.main([*shlex.split(words), "--copy-only"])
        return "".join(capsys.readouterr())

    command(MAKE)
    return command


def run_in_a_kernel(source, folder):
    notebook = nbformat.v4.new_notebook(cells=[cell(source)])
    return NotebookClient(notebook).execute(cwd=folder).cells[0]


def handed_out(name):
    return [cell.source for cell in editions.Edition(OURS).lessons[name].cells]


def section(cells):
    """Exercise 1's cell, with the cell before it and the cell after."""
    at = cells.index(containing(cells, "exercise[1].check(m"))
    return slice(at - 1, at + 2)


def test_the_whole_story(command):
    installed = editions.installed() / ONE
    cut = sources(OURS / ONE)[section(editions.read(OURS / ONE).cells)]
    edit(OURS / ONE, lambda cells: cells.__delitem__(section(cells)))
    edit(OURS / ONE, lambda cells: cells.insert(5, cell(STARTER)))
    (OURS / "our_exercises.py").write_text(MODULE)
    (OURS / "cut").mkdir()
    (OURS / TWO).rename(OURS / "cut" / TWO)
    command(MAKE)

    theirs = files(OURS)
    command(HAND_OUT)
    assert files(OURS) == theirs and not (MINE / TWO).exists()
    assert sources(MINE / ONE) == handed_out(ONE)
    answer = run_in_a_kernel(ANSWER, MINE)
    edit(MINE / ONE, lambda cells: cells.__setitem__(5, answer))

    def our_corrections(cells):
        cells[0].source += "\n\nOur correction."
        cells[section(cells).start].source += "\n\nIn the section that was cut."
        cells.insert(section(cells).stop - 1, cell("# Also in the section that was cut."))

    edit(installed, our_corrections)
    command(TAKE_OURS)
    edition = "\n".join(handed_out(ONE))
    assert "Our correction." in edition and STARTER in edition and "was cut" not in edition
    assert not set(cut) & set(sources(OURS / ONE)) and not (OURS / TWO).exists()

    corrected = MODULE.replace("could fail", "might fail")
    (OURS / "our_exercises.py").write_text(corrected)
    assert f"Out of date: {ONE}, our_exercises.py" in command("my-lessons")
    command(CORRECT)
    assert (MINE / "our_exercises.py").read_text() == corrected
    note, *rest = sources(MINE / ONE)
    assert "run these checks again" in note and '`ours["A"]`' in note
    assert "\n".join(rest) == edition.replace(STARTER, ANSWER)
    assert "Out of date" not in command("my-lessons")

    shutil.copytree(MINE, "class/ada")
    Path("class/bo").mkdir()
    Path("class/ada/our_exercises.py").write_text("raise SystemExit('This must not run.')")
    report = command(REPORT)
    assert "ada,01,A,passed" in report and "bo,01,A,blank" in report and "bo,01,2,blank" in report
    assert ",01,1," not in report and ",02," not in report
    assert "ada,01,A,passed" in command("--report class")


def test_the_notebooks_the_py_files_and_the_data_folder_are_handed_out_and_named(command):
    edit(OURS / ONE, lambda cells: cells.append(cell('open("results.csv", "w")')))
    public = {"helpers.py", "data/a.csv", "data/pictures/die.png"}
    private = {"results.csv", "kept-work/a.txt", "keys/01.ipynb", "keys/a.py", "data/.DS_Store"}
    for name in public | private:
        write(OURS / name, {})
    said = command(HAND_OUT)
    given = {path.relative_to(MINE.absolute()).as_posix() for path in files(MINE.absolute())}
    assert given == {ONE, TWO, *public, copies.RECORD}
    assert all(name in said for name in [ONE, TWO, *public])


@pytest.mark.parametrize("content", ["", nbformat.writes(nbformat.v4.new_notebook())])
def test_an_empty_notebook_is_named_and_skipped(command, content):
    (OURS / "scratch.ipynb").write_text(content)
    assert "Skipped the edition's scratch.ipynb" in command(HAND_OUT)
    assert [path.name for path in editions.notebooks(MINE)] == [ONE, TWO]


def test_links_follow_a_renamed_lesson_and_none_leads_to_a_cut_one(command):
    links = (
        f"# See [one](./{ONE}#Summary), [two]({TWO}#Summary) and [more](https://example.org/{TWO})."
    )
    write(OURS / "sheet.ipynb", nbformat.v4.new_notebook(cells=[cell(links)]))
    (OURS / ONE).rename(OURS / "week 1.ipynb")
    (OURS / TWO).unlink()
    command(HAND_OUT)
    assert sources(MINE / "sheet.ipynb") == [
        "# See [one](week%201.ipynb#Summary), two (not in this edition) and "
        f"[more](https://example.org/{TWO})."
    ]
    assert ".ipynb)" not in "".join(sources(MINE / "week 1.ipynb"))


def test_a_corrected_py_file_does_not_date_a_lesson_that_only_has_its_name_in_a_word(command):
    (OURS / "our.py").write_text("fee = 1")
    command(HAND_OUT)
    (OURS / "our.py").write_text("fee = 2")
    assert "Out of date: our.py\n" in command("my-lessons")


@pytest.mark.parametrize("line", ["import our", "import os, our", "from our import fee"])
def test_a_corrected_py_file_dates_a_lesson_that_imports_it(command, line):
    (OURS / "our.py").write_text("fee = 1")
    write(OURS / "sheet.ipynb", nbformat.v4.new_notebook(cells=[cell(line)]))
    command(HAND_OUT)
    (OURS / "our.py").write_text("fee = 2")
    assert "Out of date: sheet.ipynb, our.py\n" in command("my-lessons")


def test_a_link_to_a_notebook_in_the_data_folder_stays(command):
    link = "# See [the example](./data/example.ipynb)."
    for name in "sheet.ipynb", "data/example.ipynb":
        write(OURS / name, nbformat.v4.new_notebook(cells=[cell(link)]))
    command(HAND_OUT)
    assert sources(MINE / "sheet.ipynb") == [link] and (MINE / "data/example.ipynb").exists()


def test_a_students_copy_in_the_teachers_folder_does_not_make_it_follow_itself(command):
    command(HAND_OUT)
    shutil.copy(MINE / ONE, OURS / "ada.ipynb")
    assert "They follow" not in command(MAKE)


def test_a_change_of_edition_is_said(command):
    command(HAND_OUT)
    write(Path("other/sums.ipynb"), nbformat.v4.new_notebook(cells=[cell("1 + 1")]))
    said = command("my-lessons --from other")
    assert "Newly copied: sums.ipynb" in said
    assert f"Until now they followed the one in {OURS.absolute()}" in said


def test_a_record_from_the_last_release_tells_which_checks_to_run_again(command):
    """0.3.0 kept the checksums of the .py files in the record, and none in a copy."""
    edit(OURS / ONE, lambda cells: cells.append(cell(STARTER)))
    (OURS / "our_exercises.py").write_text(MODULE)
    command(HAND_OUT)
    copy = editions.read(MINE / ONE)
    del copy.metadata.quasar_lessons["files"]
    write(MINE / ONE, copy)
    assert "Out of date" not in command("my-lessons")
    (OURS / "our_exercises.py").write_text(MODULE.replace("could", "might"))
    command(CORRECT)
    assert 'ours["A"]' in sources(MINE / ONE)[0]


def test_a_students_own_report_follows_the_teachers_edition_while_it_can(command):
    (OURS / TWO).unlink()
    command(HAND_OUT)
    assert ",02," not in command("--report my-lessons")
    OURS.rename("moved")
    assert "my-lessons,02,1,blank" in command("--report my-lessons")


def test_a_students_change_to_the_teachers_file_is_kept(command):
    (OURS / "helpers.py").write_text("fee = 1")
    command(HAND_OUT)
    (MINE / "helpers.py").write_text("fee = 'mine'")
    assert "nothing to update" in command(CORRECT)
    (OURS / "helpers.py").write_text("fee = 2")
    command(CORRECT)
    assert (MINE / "helpers.py").read_text() == "fee = 2"
    assert (MINE / "earlier-versions/helpers.py").read_text() == "fee = 'mine'"


@pytest.mark.parametrize("lost", ["the originals", "the record"])
def test_copies_remember_whose_edition_they_are(command, lost):
    command(HAND_OUT)
    if lost == "the record":
        (MINE / copies.RECORD).unlink()
    else:
        for name in ONE, TWO:
            put_through(through_jupytext, MINE / name)
    edit(OURS / ONE, lambda cells: cells[0].update(source="# The teacher's title"))
    command(CORRECT)
    assert sources(MINE / ONE) == handed_out(ONE)


def test_a_student_can_join_an_edition_late_and_follow_a_renamed_lesson(command):
    command("my-lessons")
    edit(MINE / ONE, lambda cells: cells.append(cell("mine = 1")))
    edit(OURS / ONE, lambda cells: cells.pop(1))
    (OURS / ONE).rename(OURS / "week 1.ipynb")
    assert f"Out of date: {ONE}" in command(HAND_OUT)
    command(CORRECT)
    assert sources(MINE / ONE) == [*handed_out("week 1.ipynb"), "mine = 1"]
    assert not (MINE / "week 1.ipynb").exists()


def test_an_update_does_not_bring_back_a_lesson_that_was_deleted(command):
    (OURS / TWO).unlink()
    command(TAKE_OURS)
    assert not (OURS / TWO).exists()
    command("our-course --restore")
    assert (OURS / TWO).exists()


def test_without_the_teachers_folder_the_lessons_open_and_are_not_made_ours(command):
    (OURS / TWO).unlink()
    command(HAND_OUT)
    before = files(MINE)
    OURS.rename("moved")
    assert "cannot be found" in command("my-lessons")
    with pytest.raises(SystemExit, match="--from"):
        command(CORRECT)
    assert files(MINE) == before
    command(f"{CORRECT} --from moved")
    assert "moved" in command("my-lessons")


def test_lessons_from_a_teachers_site_say_where_their_corrections_are(command):
    write(MINE / ONE, editions.Edition(OURS).copy_of(ONE, editions.WEBSITE))
    assert "came from the course's website, and their corrections" in command("my-lessons")
    assert editions.notebooks(MINE) == [MINE / ONE]


@pytest.mark.parametrize(
    "words, cause",
    [
        ("new --from nowhere", "cannot be found"),
        (f"new --from our-course/{ONE}", "is a file. Name a folder, and unzip"),
        ("new --from package", "no lessons"),
        ("our-course --from our-course", "teacher's own folder"),
    ],
)
def test_a_folder_that_is_no_edition_is_refused(command, words, cause):
    with pytest.raises(SystemExit, match=cause):
        command(words)
    assert not Path("new").exists()

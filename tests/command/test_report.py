"""The class report, on copies of the released lessons and on verdicts from today's checks."""

import csv
import io
import json
import os
import subprocess
import sys
import zipfile

import classroom
import pytest
from classroom import verdict, write
from nbformat import v4
from paths import DATA, LESSONS

from quasar_lessons import editions, handed_in, report
from quasar_lib import quasar
from quasar_lib.exercises import lesson02

RELEASED = DATA / "released/0.1.0/notebooks"
RIGHT = "✓ Right on all 5 cases."
SUM = "That is the sum of the landings. Divide by the number of rolls."


def shown(text):
    """A verdict as version 0.1.0 saved it."""
    return {"output_type": "execute_result", "data": {"text/plain": [text]}, "metadata": {}}


def recorded(lesson, number, feedback):
    """A verdict of today's checks, as it is saved."""
    return verdict(lesson, number, status=feedback.kind, mistake=feedback.verdict)


def save(path, lesson="01", outputs=None, added=()):
    """A copy of a released lesson, with {exercise: outputs}, and (code, outputs) in new cells."""
    notebook = json.loads(next(RELEASED.glob(f"{lesson}_*")).read_bytes())
    for cell in notebook["cells"]:
        cell.pop("id")
        for number, saved in (outputs or {}).items():
            if f"exercise[{number}].check" in "".join(cell["source"]):
                cell |= {"source": ["answer = 1\n", *cell["source"]], "outputs": saved}
    for code, saved in added:
        notebook["cells"].append(
            {"cell_type": "code", "source": code, "outputs": saved, "metadata": {}}
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook), encoding="utf-8")


@pytest.fixture
def run(tmp_path, capsys):
    def run(folder=tmp_path, teacher=None):
        capsys.readouterr()
        assert report.main(folder, teacher) == 0
        out, run.said = capsys.readouterr()
        header, *rows = csv.reader(io.StringIO(out))
        assert header == ["student", "lesson", "exercise", "status", "mistake", "note"]
        assert len({tuple(row[:3]) for row in rows}) == len(rows)
        run.students = list(dict.fromkeys(row[0] for row in rows))
        return {" ".join(row[:3]): " ".join(row[3:]).strip() for row in rows if row[3] != "blank"}

    return run


@pytest.fixture
def marks(tmp_path, capsys):
    def marks(folder=tmp_path, teacher=None):
        capsys.readouterr()
        assert report.main(folder, teacher, by_student=True) == 0
        marks.text = capsys.readouterr().out
        rows = csv.DictReader(io.StringIO(marks.text.removeprefix("\ufeff")))
        return {row["student"]: row for row in rows}

    return marks


def test_untouched_lessons_and_empty_folders_are_blank(tmp_path, run):
    (tmp_path / "bo").mkdir()
    for name, paths in {"new": LESSONS.glob("*.ipynb"), "old": RELEASED.iterdir()}.items():
        (tmp_path / name).mkdir()
        for path in paths:
            (tmp_path / name / path.name).write_bytes(path.read_bytes())
    assert run() == {} and run.students == ["bo", "new", "old"] and "Skipped" not in run.said


def test_a_tick_that_was_shipped_is_not_the_students(tmp_path, run):
    for folder in "shipped", "class/ada":
        save(tmp_path / folder / "01.ipynb", outputs={1: [shown(RIGHT)]})
    assert run(tmp_path / "class", tmp_path / "shipped") == {}


def test_a_tick_that_a_teacher_left_counts_only_once_the_student_has_earned_it(tmp_path, run):
    check = "exercise[3].check(mine)"

    def tick():
        task = lesson02.exercise[3]
        return verdict("02", 3, check, time=task.check(task.answer()).record["time"])

    left = tick()
    copies = {"edition": (check, left), "class/ada": (check, left)}
    copies |= {"class/bo": (f"mine = 1\n{check}", left), "class/cy": (check, tick())}
    for folder, (code, output) in copies.items():
        save(tmp_path / folder / "02.ipynb", "02", added=[(code, [output])])
    assert run(tmp_path / "class", tmp_path / "edition") == {"cy 02 3": "passed"}


def test_a_named_section_needs_only_one_personal_name(tmp_path, run):
    for name in "ada", ONE:
        save(tmp_path / f"Section A/{name}.ipynb", outputs={1: [shown(RIGHT)]})
    (tmp_path / "bo").mkdir()
    assert set(run()) == {"Section A/ada 01 1", f"Section A/{ONE} 01 1"}


def test_old_and_new_checks_name_a_mistake_in_the_same_words(tmp_path, run):
    def paying(*prizes):
        return quasar.Game(dict(zip(range(15, 21), prizes)))

    edge = "✗ Against best play the house edge is"
    pairs = [
        (
            3,
            quasar.Game(),
            f"{edge} -1.2%. That is too low: pay less, until it is from 1.9% to 2.1%.",
        ),
        (3, paying(1, 1, 1, 1, 1, 9), "✗ The jackpot is 2.5, and it must be at least 400."),
        (
            3,
            paying(50, 100, 100, 184, 250, 400),
            f"{edge} 1.1%. It is 2.0% against the old strategy, but players adapt.",
        ),
        (
            4,
            quasar.Game(),
            "✗ Best play wins 9.10% of its games, and the house edge is -3.00%. "
            "Too few wins: 80% of games must pay more than the fee.",
        ),
    ]
    for number, design, text in pairs:
        save(
            tmp_path / "new/a.ipynb",
            "02",
            {number: [recorded("02", number, lesson02.exercise[number].check(design))]},
        )
        save(tmp_path / "old/a.ipynb", "02", {number: [shown(text)]})
        new, old = run().values()
        assert new == old and f"2 x {new.removeprefix('failed ')}" in run.said

    wanted = "must be a Game, such as quasar.Game(payouts={19: 300, 20: 400})"
    save(tmp_path / "old/a.ipynb", "02", {4: [shown(f"✗ my_game {wanted}, not 7.")]})
    assert f"failed Your answer {wanted}." in run().values()


def test_errors_hints_and_added_cells(tmp_path, run):
    error = {"output_type": "error", "ename": "SyntaxError"}
    printed = {"output_type": "stream", "text": ["hello\n", f"✗ {SUM}\n", "move_value(1)\n"]}
    added = [
        ("print(exercise[1].check(move_value))", [printed]),
        ("# exercise[4].check(best_profits)\nhealth.check()", [shown("✓ Python")]),
    ]
    outputs = {1: [], 2: [verdict("01", 2)], 3: [error], 4: [shown("? Hint 1 of 2: look.")]}
    save(tmp_path / "ada/lessons/week 1/mine.ipynb", outputs=outputs, added=added)
    assert run() == {
        "ada 01 1": f"failed {SUM}",
        "ada 01 2": "passed",
        "ada 01 3": "failed The cell stopped with SyntaxError, before its check could answer.",
    }


def test_which_copy_wins(tmp_path, run):
    right, wrong = [shown(RIGHT)], [shown(f"✗ {SUM}")]
    save(tmp_path / "ada/first.ipynb", outputs={1: right, 2: [shown("✗ Older.")]})
    os.utime(tmp_path / "ada/first.ipynb", (0, 0))
    save(tmp_path / "ada/05 copy.ipynb", outputs={1: wrong, 2: wrong})
    save(tmp_path / "ada/earlier-versions/01.ipynb", outputs={2: right, 3: right})
    save(tmp_path / "ada/.ipynb_checkpoints/01.ipynb", outputs={4: right})
    expected = {"ada 01 1": "passed", "ada 01 2": f"failed {SUM}", "ada 01 3": "passed"}
    assert run() == expected
    (tmp_path / "ada/pictures").mkdir()
    assert run(tmp_path / "ada") == expected and run.students == ["ada"]


def test_a_teachers_own_copy_does_not_hide_the_class(tmp_path, run):
    for path in "01.ipynb", "ada/01.ipynb", "bo/01.ipynb":
        save(tmp_path / path)
    run()
    assert run.students == ["ada", "bo"]


def test_a_shared_machine_and_another_course_word_are_remarked_on(tmp_path, run, marks):
    code = 'exercise["homework"].check(me, answers)'
    typed = {"ada": ("Ada", "spring"), "bo": (" ada", "Spring"), "cy": ("Cy", "")}
    typed |= {"di": (1001, "spring"), "eve": (1001.0, "spring"), "flo": ("Flo", "spring")}
    for name, (student, course) in typed.items():
        [answers] = quasar.answer_key([student], course)
        del answers["student"]
        record = lesson02.exercise["homework"].check(student, answers, course).record
        tick = verdict("02", "homework", note=record["note"], status=record["status"])
        save(tmp_path / name / "02.ipynb", "02", added=[(code, [tick])])
    rows = run()
    assert rows["ada 02 homework"] == "passed  machine of Ada, course spring; same machine as bo"
    assert "    bo: same machine as ada\n    cy: course word (none), not spring\n" in run.said
    assert {name: row["homework"] for name, row in marks().items()} == {
        "ada": "passed; same machine as bo",
        "bo": "passed; same machine as ada",
        "cy": "passed; course word (none), not spring",
        "di": "passed; same machine as eve",
        "eve": "passed; same machine as di",
        "flo": "passed",
    }


@pytest.mark.parametrize(
    ("old", "new", "notes"),
    [
        ("nothing", "nothing", ["", "", ""]),
        ("# first try", "\n\n# tidied ", ["", "", ""]),
        ("    print(landings)\n", "", ["edited since", "", ""]),
        ("return {}", "return None", ["", "edited since", ""]),
        ("def chances(", "def chances( ", ["", "", ""]),  # not the check's own cell
    ],
)
def test_what_0_3_0_saved_counts_and_says_if_its_cell_was_edited(tmp_path, run, old, new, notes):
    notebook = editions.read(DATA / "released/0.3.0/checked.ipynb")
    assert old == "nothing" or any(old in cell.source for cell in notebook.cells)
    for cell in notebook.cells:
        cell.source = cell.source.replace(old, new)
    write(tmp_path / "ada/01.ipynb", notebook)
    rows = [run()[f"ada 01 {number}"] for number in "123"]
    assert [row.split()[0] for row in rows] == ["passed", "failed", "passed"]
    assert ["edited since" if row.endswith("edited since") else "" for row in rows] == notes


def test_a_row_for_each_student(tmp_path, marks):
    def lesson(number, *cells):
        first = f"from quasar_lib.exercises.lesson{number} import exercise"
        return v4.new_notebook(cells=[classroom.cell(text) for text in (first, *cells)])

    checks = [f"exercise[{number}].check(f)" for number in (1, 2, 3)]
    ours = 'from ours import ours\nours["A"].check(f)'  # which the teacher never ran
    write(
        tmp_path / "edition/a.ipynb", lesson("01", *checks[:2], ours, "# A\n## Summary", checks[2])
    )
    write(tmp_path / "edition/b.ipynb", lesson("03", checks[0]))
    outputs = {1: [verdict("01", 1, solution=True)], 3: [verdict("01", 3)]}
    outputs[2] = [verdict("01", 2, status="failed")]
    save(tmp_path / "class/ada/01.ipynb", "01", outputs, [(ours, [verdict("01", "A")])])
    save(tmp_path / "class/ada/03.ipynb", "03", {1: [verdict("03", 1)]})
    (tmp_path / "class/bo").mkdir()
    rows = marks(tmp_path / "class", tmp_path / "edition")
    assert ",".join(rows["ada"]) == (
        "student,required_passed,required,optional_passed,solutions_seen,homework,01,03"
    )
    assert [",".join(row.values()) for row in rows.values()] == [
        "ada,3,4,1,1,,2,1",
        "bo,0,4,0,0,,0,0",
    ]


def test_names_stay_text_in_a_spreadsheet(tmp_path, marks):
    changed = ["007", "=1+1", "1-8", "1e5", "1.50", "202612345678", "@bo"]
    for name in [*changed, "1001", "Zoe\u0308", "e101"]:
        save(tmp_path / name / "01.ipynb")
    assert set(marks()) == {"1001", "Zoë", "e101", *(f"'{name}" for name in changed)}
    assert marks.text.startswith("\ufeff")  # by which Excel knows UTF-8


def test_the_summary_plans_the_next_lecture(tmp_path, run):
    looked = {"output_type": "display_data", "data": {}}
    looked["metadata"] = {"quasar": {"lesson": "01", "exercise": "2", "solution": True}}
    save(tmp_path / "ada/01.ipynb", outputs={1: [shown(RIGHT)], 2: [looked]})
    older = [("exercise[2].solution()", [shown("? One way to do it:")])]
    save(tmp_path / "bo/01.ipynb", outputs={1: [shown(f"✗ {SUM}")]}, added=older)
    save(tmp_path / "cy/01.ipynb")
    (tmp_path / "di").mkdir()
    run()
    assert run.said.splitlines()[1:10] == [
        "Handed in nothing: di",
        "Answered nothing: cy",
        "",
        "Lesson 01: begun by 2 of 4",
        "  Not begun: cy, di",
        "  Exercise 1: 1 passed, 1 failed, 2 blank",
        f"    1 x {SUM}",
        "  Exercise 2: 0 passed, 0 failed, 4 blank",
        "    Looked at the solution: ada, bo",
    ]
    assert "Lesson 02" not in run.said


ONE, TWO = "01_quasar_dp", "02_quasar_casino"
# Each is where a student's file goes. A name in braces is filled in for each student and lesson.
LAYOUTS = {
    "folders": "{name}/{lesson}.ipynb",
    "folders within": "{name}/my-lessons/week {n}/{lesson}.ipynb",
    "a folder a lesson": "{name}/{lesson}/{lesson}.ipynb",
    "flat": "{name}_{lesson}-{n}.ipynb",
    "name last": "{lesson} - {name}.ipynb",
    "Canvas": "{name}_10{id}_99{id}{n}_{lesson}-1.ipynb",
    "Canvas, late and renamed": "{name}_LATE_10{id}_99{id}{n}_homework {n}.ipynb",
    "Canvas, zips": "submissions.zip/{name}_10{id}_990{id}_work.zip/my-lessons/{lesson}.ipynb",
    "Canvas, a number like a year": "{name}_202{id}_99{id}{n}_{lesson}.ipynb",
    "Canvas, a small number": "{name}_{id}_99{id}{n}_any {n}.ipynb",
    "Canvas, anonymous": "LATE_anon_{name}X_99{id}{n}_{lesson}.ipynb",
    "Google Forms": "{lesson} (1) - {name} X.ipynb",
    "Google Forms, renamed": "Copy of homework {n} - {name} X.ipynb",
    "Moodle": "{name} X_{id}_assignsubmission_file_/{lesson}.ipynb",
    "Moodle, flat": "{name} X_{id}_assignsubmission_file_hw{n}.ipynb",
    "Blackboard": "Week 1_{name}_x_attempt_2026-01-0{n}-12-00-00_{lesson}.ipynb",
    "Brightspace": "1{id}-222 - {name} - Jan {n}, 2026 1230 PM/{lesson}.ipynb",
    "Classroom": "Week 1/{name} - {lesson}.ipynb",
    "Teams": "Submitted files/{name}/Assignment/Version {n}/{lesson}.ipynb",
    "a course's name first": "math_2026_100{id}_{name}_{lesson}.ipynb",
    "a course's code first": "CS101_2026_100{id}_{name}_{lesson}.ipynb",
    "sections": "{section}/{name}/{lesson}.ipynb",
    "flat sections": "section {section}/{name}_{lesson}.ipynb",
    "terms": "spring/{section}/{name}/lessons/{lesson}.ipynb",
    "by week, then student": "week 1/{name}/{lesson}.ipynb",
    "a zip each": "{name}.zip/my-lessons/{lesson}.ipynb",
    "a zip in each folder": "{name}/my-lessons.zip/{lesson}.ipynb",
    "one zip": "class.zip/class/{name}/{lesson}.ipynb",
    "json": "{name}/{lesson}.ipynb.json",
    "txt": "{name}_{lesson}.ipynb.txt",
}


def zip_up(folder):
    """Turn each folder whose name ends in .zip into that zip, the innermost first."""
    for path in sorted(folder.rglob("*.zip"), reverse=True):
        source = path.rename(folder.parent / f"zipped {len(list(folder.parent.iterdir()))}")
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for file in source.rglob("*"):
                archive.write(file, file.relative_to(source))


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_each_student_gets_their_own_passes_in_any_layout(tmp_path, run, layout):
    folder = tmp_path / "class"
    sections = {"ada": "morning", "bo": "morning", "zoë": "evening"}
    for id, (name, section) in enumerate(sections.items(), 1):
        for n, lesson in enumerate([ONE, TWO], 1):
            path = layout.format(name=name, id=id, section=section, lesson=lesson, n=n)
            save(folder / path, lesson[:2], {id: [shown(RIGHT)]})
    zip_up(folder)
    passes = run(folder)
    assert len(run.students) == 3 and len(passes) == 6 and "Skipped" not in run.said
    for id, name in enumerate(sections, 1):
        [student] = [student for student in run.students if name in student]
        assert passes[f"{student} 01 {id}"] == passes[f"{student} 02 {id}"] == "passed"


@pytest.mark.parametrize("inside", ["", "Section A/", "morning/", "week 1/"])
@pytest.mark.parametrize(
    "names",
    [
        ["ada.ipynb", "bo.ipynb", "cy.ipynb"],
        ["ada.ipynb", "bo.ipynb"],
        ["ada.ipynb", "bo/01.ipynb"],
        [f"1_{ONE}.ipynb", f"2_{ONE}.ipynb"],
        [f"{ONE}_student-1.ipynb", f"{ONE}_student-2.ipynb"],
        ["math_101_001_ada.ipynb", "math_101_001_bo.ipynb"],
        [f"{number}-222 - Ada - Jan 1, 2026 1230 PM/01.ipynb" for number in (11, 12)],
        [f"{ONE}.ipynb", f"{ONE}(1).ipynb", f"{ONE} (2).ipynb", f"{ONE}-3.ipynb"],
        [f"{ONE}-1001.ipynb", f"{ONE}-1002.ipynb"],
        ["1/01.ipynb", "2/01.ipynb"],
        ["submission_1/01.ipynb", "submission_2/01.ipynb"],
        ["my-lessons.zip/01.ipynb", "my-lessons (1).zip/01.ipynb", "my-lessons (2).zip/01.ipynb"],
    ],
)
def test_files_with_no_telling_names_are_not_merged(tmp_path, run, inside, names):
    for number, name in enumerate(names, 1):
        save(tmp_path / "class" / inside / name, outputs={number: [shown(RIGHT)]})
    zip_up(tmp_path / "class")
    passes = run(tmp_path / "class")
    assert len({row.rsplit(" ", 2)[0] for row in passes}) == len(passes) == len(names)


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["my-lessons - Ada L.zip/01.ipynb", f"{TWO} - Ada L.ipynb"], ["Ada L"]),
        (["my-lessons (1) - Ada L.zip/01.ipynb", "Ada L - week 2.ipynb"], ["Ada L"]),
        (["ada_2026_9001_a.ipynb", "ada_2026_9002_b.ipynb"], ["ada_2026"]),
        (["anon_x7Kp2_9001_a.ipynb", "anon_12345_9002_b.ipynb"], ["anon_12345", "anon_x7Kp2"]),
    ],
)
def test_a_student_may_hand_in_work_in_several_forms(tmp_path, run, names, students):
    for name, lesson in zip(names, ["01", "02"]):
        save(tmp_path / "class" / name, lesson, {1: [shown(RIGHT)]})
    zip_up(tmp_path / "class")
    assert len(run(tmp_path / "class")) == 2 and run.students == students


def test_small_sections_are_not_taken_for_students(tmp_path, run):
    lessons = {"morning/ada": "01", "morning/bo": "02", "noon/cy": "01"}
    lessons |= {f"evening/di_{ONE}": "01", f"evening/{ONE}": "01"}
    for name, lesson in lessons.items():
        save(tmp_path / f"{name}.ipynb", lesson, {1: [shown(RIGHT)]})
    assert len(run()) == 5
    assert run.students == [f"evening/{ONE}", "evening/di", "morning/ada", "morning/bo", "noon/cy"]


def test_lessons_renamed_for_their_subjects_are_one_students(tmp_path, run):
    save(tmp_path / "ada/Quasar DP.ipynb")
    save(tmp_path / "ada/casino.ipynb", "02")
    save(tmp_path / "ada/tuesday.ipynb", "03")
    (tmp_path / "ada/essay.pdf").touch()
    run()
    assert run.students == ["ada"] and "essay.pdf: it is not a notebook" in run.said


@pytest.mark.parametrize("name", ['ours["A"]', "exercise[1]", "task"])
@pytest.mark.parametrize("placed_by", ["edition", "class/bo"])
def test_a_teachers_exercise_that_stops_with_an_error_has_failed(tmp_path, run, name, placed_by):
    code = f"from our_exercises import ours, exercise, task\n{name}.check(f)"
    error = {"output_type": "error", "ename": "SyntaxError"}
    save(tmp_path / "class/ada/01.ipynb", added=[(f"def f(:\n{code}", [error])])
    unanswered = verdict("week 1", "A", status="blank")
    save(tmp_path / placed_by / "01.ipynb", added=[(code, [unanswered])])
    teacher = tmp_path / "edition" if placed_by == "edition" else None
    assert run(tmp_path / "class", teacher) == {
        "ada week 1 A": "failed The cell stopped with SyntaxError, before its check could answer."
    }


def test_a_students_untidy_folder_is_still_one_student(tmp_path, run):
    names = [f"ada_{ONE}", f"{ONE} fixed", f"{ONE}-Copy1", f"practice/{ONE}", f"week 2/{ONE} (1)"]
    for number, name in enumerate(names, 1):
        save(tmp_path / f"ada/{name}.ipynb", outputs={number % 4 + 1: [shown(RIGHT)]})
    for empty in "ada/pictures", "ada/data", "bo":
        (tmp_path / empty).mkdir()
    assert len(run()) == 4 and run.students == ["ada", "bo"]
    assert "ada has answers to lesson 01 in 5 files" in run.said


def test_namesakes_in_two_sections_stay_apart(tmp_path, run):
    for path in "a/ada", "a/bo", "b/ada", "b/cy":
        save(tmp_path / path / "01.ipynb")
    (tmp_path / "b/di").mkdir()
    run()
    assert run.students == ["a/ada", "a/bo", "b/ada", "b/cy", "b/di"]


def test_a_student_whose_work_cannot_be_read_is_listed_and_the_file_is_named(tmp_path, run):
    save(tmp_path / "ada_101_9001_hw.ipynb")
    (tmp_path / "eve").mkdir()
    unread = ["bo_102_9002_hw.pdf", "cy.zip", "di.rar", "eve/essay.docx", "flo.ipynb"]
    for name in unread:
        (tmp_path / name).write_text("not a notebook")
    run()
    assert run.students == ["ada_101", "bo_102", "cy", "di", "eve", "flo"]
    assert all(f"{name}: " in run.said for name in unread)


def test_one_students_zip_is_a_report_and_a_huge_one_is_refused(tmp_path, run, monkeypatch):
    save(tmp_path / f"class/ada.zip/my-lessons/{ONE}.ipynb", outputs={1: [shown(RIGHT)]})
    zip_up(tmp_path / "class")
    assert run(tmp_path / "class/ada.zip") == {"ada 01 1": "passed"}
    monkeypatch.setattr(handed_in, "LARGEST_ZIP", (tmp_path / "class/ada.zip").stat().st_size)
    assert run(tmp_path / "class") == {} and "Skipped" in run.said


def test_bad_files_are_named_and_skipped(tmp_path, run):
    save(tmp_path / "ada/good.ipynb", outputs={1: [shown(RIGHT)]})
    save(tmp_path / "ada/odd.ipynb", outputs={2: [7]})
    bad = {"cut": b'{"cells": [', "list": b"[]", "deep": b"[" * 10**5, "bytes": b"\xff\xfe\x00"}
    for name, content in (bad | {"foreign": b'{"cells": []}', "huge": b""}).items():
        (tmp_path / f"ada/{name}.ipynb").write_bytes(content)
    os.truncate(tmp_path / "ada/huge.ipynb", handed_in.LARGEST + 1)
    assert run() == {"ada 01 1": "passed"}
    assert all(f"{name}.ipynb: it " in run.said for name in [*bad, "odd", "foreign", "huge"])


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_links_and_pipes_are_not_opened(tmp_path, run):
    save(tmp_path / "ada/01.ipynb", outputs={1: [shown(RIGHT)]})
    (tmp_path / "bo").mkdir()
    (tmp_path / "bo/file.ipynb").symlink_to(tmp_path / "ada/01.ipynb")
    (tmp_path / "bo/folder").symlink_to(tmp_path / "ada")
    os.mkfifo(tmp_path / "bo/pipe.ipynb")
    assert run() == {"ada 01 1": "passed"} and run.said.count("Skipped") == 3


def test_text_stays_text_on_any_console_and_numba_is_not_needed(tmp_path):
    save(tmp_path / "=Zoë 李/01.ipynb", outputs={1: [shown("✗ @SUM(A1);=2\x1b[2J")]})
    code = (
        "import sys, pathlib; from quasar_lessons import report;"
        "report.main(pathlib.Path(sys.argv[1])); assert 'numba' not in sys.modules"
    )
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-c", code, tmp_path]
    done = subprocess.run(command, env=environment, capture_output=True, check=True)
    assert "'=Zoë 李,01,1,failed,'@SUM(A1);'=2 [2J," in done.stdout.decode()
    assert b"\x1b" not in done.stderr


def test_a_folder_with_nothing_to_report(tmp_path, capsys):
    assert report.main(tmp_path) == report.main(tmp_path / "missing") == 1
    assert not capsys.readouterr().out

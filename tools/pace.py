"""Print the table of lessons' lengths that docs/teaching.md holds:  python tools/pace.py"""

import re
from importlib import import_module
from pathlib import Path

import nbformat

from quasar_lib.exercises import Answers, Simulation

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
LESSONS = sorted(NOTEBOOKS.glob("[0-9]*.ipynb"))[1:]  # 00 is a tour of Jupyter, not a lesson
WORDS_A_MINUTE = 120
LINES_A_MINUTE = 8
PANEL = r"quasar_lib\.panels|interactive\("  # a slider counts as one
PANEL_MINUTES = 3
EXERCISE_MINUTES = 5
STORY_MINUTES = 25
# An Answers or a Simulation exercise is a story, and any other kind is not, apart from these.
OTHER_STORIES = {"01.5", "02.7", "02.homework", "04.5", "05.6"}
SMALL_PROBLEMS = {"01.serves", "03.birthday", "05.bus"}


def count(cells: list[nbformat.NotebookNode], lesson: str) -> tuple[int, int, float]:
    """The words, the lines of code, and the minutes."""
    tasks = import_module(f"quasar_lib.exercises.lesson{lesson}").exercise
    words = 0
    lines = 0
    minutes = 0.0
    for cell in cells:
        if cell.cell_type == "markdown":
            words += len(cell.source.split())
            continue
        lines += sum(1 for line in cell.source.splitlines() if line.strip())
        if re.search(PANEL, cell.source):
            minutes += PANEL_MINUTES
        for number, task in tasks.items():
            if re.search(rf'exercise\["?{number}"?\]\.check', cell.source):
                name = f"{lesson}.{number}"
                is_story = isinstance(task, Answers | Simulation) and name not in SMALL_PROBLEMS
                minutes += STORY_MINUTES if is_story or name in OTHER_STORIES else EXERCISE_MINUTES
    return words, lines, minutes + words / WORDS_A_MINUTE + lines / LINES_A_MINUTE


def table() -> str:
    rows = [
        "| Lesson | Words | Lines of code | Minutes | Going further, minutes |",
        "|---|--:|--:|--:|--:|",
    ]
    for path in LESSONS:
        lesson = path.name[:2]
        cells = nbformat.read(path, as_version=4).cells
        headings = [cell.source.partition("\n")[0] for cell in cells]
        words, lines, minutes = count(cells[: headings.index("## Summary")], lesson)
        _, _, further = count(cells[headings.index("## Going further") :], lesson)
        size = f"{round(words, -2):,} | {round(lines, -1)}"
        rows.append(f"| {lesson} | {size} | {5 * round(minutes / 5)} | {5 * round(further / 5)} |")
    return "\n".join(rows)


if __name__ == "__main__":
    print(table())

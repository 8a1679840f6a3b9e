"""Print the table of lessons' lengths that docs/teaching.md holds:  python tools/pace.py"""

import re
from pathlib import Path

import nbformat

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
LESSONS = sorted(NOTEBOOKS.glob("[0-9]*.ipynb"))[1:]  # 00 is a tour of Jupyter, not a lesson
WORDS_A_MINUTE = 120
LINES_A_MINUTE = 8
PANEL = r"quasar_lib\.panels|interactive\("  # a slider counts as one
PANEL_MINUTES = 3
EXERCISE_MINUTES = 5
STORY_MINUTES = 25
STORIES = {  # the exercises in which the student starts from a story
    "01.5", "02.7", "02.homework", "03.5", "04.5", "05.6", "06.6", "07.5",
    "09.1", "09.2", "09.3", "09.4", "09.5", "09.6", "10.4", "10.5", "11.4", "11.queue",
}  # fmt: skip


def count(cells: list[nbformat.NotebookNode], lesson: str) -> tuple[int, int, float]:
    """The words, the lines of code, and the minutes."""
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
        for number in re.findall(r'exercise\["?(\w+)"?\]\.check', cell.source):
            minutes += STORY_MINUTES if f"{lesson}.{number}" in STORIES else EXERCISE_MINUTES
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

"""The quasar-lessons command: copy the lessons into a folder, and open them there."""

import argparse
import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from . import editions, report
from .copies import Folder

USAGE = """%(prog)s [DIR] [--from FOLDER] [--update] [--restore] [--copy-only] [options]
       %(prog)s [DIR] --present [NOTEBOOK] [options]
       %(prog)s --report DIR [--by-student] [--from FOLDER]"""
SETTING = r"--(\w+\.[\w.]+)"  # any of Jupyter's can be given as --Class.name
DEMO = "classroom_demo.ipynb"
NOTICE = "out-of-date.txt"
STARTUP = Path(__file__).with_name("startup.py")
OUT_OF_DATE = "Out of date: "
HOW_TO_UPDATE = """
To get the corrections and keep your work, save your lessons, stop JupyterLab,
and run the same command again with --update at the end.
Until then, your lessons stay as they are."""
UPDATED = """\
Search each of these for "Update note", to see if anything needs you.
If one is open in JupyterLab, choose File > Reload Notebook from Disk. If it has unsaved work,
first use File > Save Notebook As.
Anything that you deleted stays deleted. To get it back, use --restore."""


def main(argv: list[str] | None = None) -> None:
    parser = _parser()
    chosen, rest = parser.parse_known_args(argv)
    if chosen.report is not None:
        if rest or chosen.update or chosen.restore or chosen.copy_only or chosen.present:
            parser.error("--report takes one folder. Put quotes round a name with spaces.")
        sys.exit(report.main(chosen.report, chosen.teacher, by_student=chosen.by_student))
    if chosen.by_student:
        parser.error("--by-student goes with --report DIR.")

    names, options = _sort_out(rest, chosen.present)
    notebook = None
    if names and names[-1].lower().endswith(".ipynb"):
        if not chosen.present:
            parser.error("name a folder of lessons. To project a notebook, add --present.")
        notebook = _path(names.pop())
        if not notebook.is_file():
            parser.error(f"there is no notebook {notebook}.")
    if len(names) > 1:
        parser.error(f"name one folder, not {len(names)}. Put quotes round a name with spaces.")

    folder = _path(names[0] if names else "my-lessons")
    notice = ""
    if names or not notebook:  # a teacher's own talk needs no lessons
        notice = _prepare(folder, chosen)

    if chosen.copy_only:
        return
    if chosen.present:
        notebook = notebook or folder / DEMO
        if not notebook.is_file():
            sys.exit(f"There is no {DEMO} in {folder}. Name the notebook to present.")
        os.environ["JPY_SESSION_NAME"] = str(notebook)  # as in JupyterLab, so designs are shared
        _server(present=True).launch_instance([str(notebook), *options])
    else:
        _open_jupyterlab(folder, notice, options)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="quasar-lessons",
        usage=USAGE,
        description="Copy the lessons that DIR (default: my-lessons) lacks, and open JupyterLab "
        "there. Without --update or --restore, no file of yours is changed.",
        epilog="Other options, such as --port 9999 or --no-browser, go to JupyterLab or Voila.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--from", dest="teacher", metavar="FOLDER", type=_path, help="follow a teacher's edition")
    add("--update", action="store_true", help="bring in corrected lessons, and keep your work")
    add("--restore", action="store_true", help="update, and bring back cells that you deleted")
    add("--copy-only", action="store_true", help="stop before opening anything")
    add("--present", action="store_true", help="show the classroom demo, or NOTEBOOK, in Voila")
    add("--report", metavar="DIR", type=_path, help="print the progress of the students in DIR")
    add("--by-student", action="store_true", help="with --report: one row for each student")
    return parser


def _path(name: str) -> Path:
    return Path(name).expanduser().absolute()


def _prepare(path: Path, chosen: argparse.Namespace) -> str:
    """Fill the folder, and update it if that was asked for. Gives any notice for the student."""
    updating = chosen.update or chosen.restore
    try:
        folder = Folder(path, chosen.teacher)
        followed = folder.record.teacher
        copied = folder.fill(deleted_too=chosen.restore or not chosen.update)
        behind = folder.out_of_date()
    except editions.NoTeacher as error:
        if chosen.teacher or updating:
            sys.exit(f"{error} To follow a folder, name it with --from.")
        _say(f"{error} Your lessons in {path} stay as they are.")
        return ""
    except OSError as error:
        sys.exit(f"Could not copy the lessons into {path}: {editions.cause(error)}")

    _say(f"Your lessons are in {path}. Newly copied: {', '.join(copied) or 'nothing'}.")
    if folder.edition.teacher:
        _say(f"They follow the edition in {folder.edition.teacher}.")
    if followed and followed != folder.record.teacher:
        _say(f"Until now they followed the one in {followed}.")
    for name, reason in folder.edition.skipped.items():
        _say(f"Skipped the edition's {name}: {reason}.")
    for file, reason in folder.left_alone.items():
        _say(f"Left {file.name} as it is: {reason}. To get the lesson afresh, rename the file.")

    if chosen.restore:
        behind = sorted({*behind, *(copy.name for copy in folder.copies)})
    if updating:
        _update(folder, behind, chosen.restore)
    elif behind:
        notice = f"{OUT_OF_DATE}{', '.join(behind)}\n{HOW_TO_UPDATE}"
        _say(notice)
        return notice
    return ""


def _update(folder: Folder, names: list[str], restore: bool) -> None:
    outcome = "There was nothing to update. --restore brings back deleted cells."
    complete = True
    for name in names:
        try:
            kept = folder.update(name, restore)
        except (ValueError, OSError) as error:
            _say(f"Left {name} as it is: {editions.cause(error)}.")
            complete = False
            continue
        if kept:
            _say(f"Updated {name}. The old file is {kept}.")
            outcome = UPDATED
    if not complete:
        sys.exit(
            "The update is not complete. Nothing was lost. Fix the cause, and update again.\n"
            'Search any lesson that was updated for "Update note", to see if anything needs you.'
        )
    _say(outcome)


def _say(message: str) -> None:
    # Beside Jupyter's own messages, on the stream that can print any folder's name.
    print(message, file=sys.stderr)


def _sort_out(words: list[str], present: bool) -> tuple[list[str], list[str]]:
    """Names, and Jupyter's options. Jupyter itself would only warn of one that is misspelt."""
    if not any(word.startswith("-") for word in words):  # then Jupyter need not be loaded
        return words, []
    from jupyter_server.serverapp import aliases

    server = _server(present)
    settings = {*aliases, *server.aliases, *re.findall(SETTING, " ".join(words))}
    switches = {*server.flags, "version", "help-all"} - settings

    parser = argparse.ArgumentParser("quasar-lessons", USAGE, allow_abbrev=False)
    parser.add_argument("names", nargs="*")
    # Each option that is met is added to one list, written as Jupyter takes it.
    for name in settings:
        flag = f"--{name}"
        parser.add_argument(flag, dest="options", action="append", type=(flag + "={}").format)
    for name in switches:
        flag = f"--{name}"
        parser.add_argument(flag, f"-{name}", dest="options", action="append_const", const=flag)
    parsed = parser.parse_intermixed_args(words)
    return parsed.names, parsed.options or []


def _server(present: bool) -> Any:
    if not present:
        from jupyterlab.labapp import LabApp

        return LabApp
    try:
        from .presenting import Presenter
    except ModuleNotFoundError:
        sys.exit("--present needs Voila. Use `python run.py present`, or `pip install voila`.")
    return Presenter


def _open_jupyterlab(folder: Path, notice: str, options: list[str]) -> None:
    first = first_lesson(folder)
    # In the terminal, the notice scrolls away under Jupyter's log. So JupyterLab opens on it.
    with suppress(OSError):  # a student with a full disk must still get in
        (folder / NOTICE).unlink(missing_ok=True)
        if notice:
            (folder / NOTICE).write_text(notice, encoding="utf-8")
            first = NOTICE
    if not any("default_url" in option for option in options):
        options = [f"--LabApp.default_url=/lab/tree/{quote(first)}", *options]
    os.environ["PYTHONSTARTUP"] = str(STARTUP)
    _server(present=False).initialize_server([str(folder), *options]).start()


def first_lesson(folder: Path) -> str:
    """By its name, so it is lesson 00 unless that was cut."""
    return min((path.name for path in editions.notebooks(folder)), default="")


if __name__ == "__main__":
    main()

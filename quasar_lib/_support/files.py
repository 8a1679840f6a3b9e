"""Writing a file so that a failure leaves the old one whole."""

import os
import reprlib
import shutil
import uuid
from pathlib import Path


def named(path: str | os.PathLike[str]) -> Path:
    """The file that a student named, as in "mine.csv" or "~/mine.csv"."""
    if not isinstance(path, str | os.PathLike):
        given = reprlib.repr(path)
        raise TypeError(f'path must be the name of a file, such as "mine.csv", not {given}.')
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own refuses "~draft.csv")


def write_whole(path: str | os.PathLike[str], content: bytes) -> None:
    """Write a draft beside the file, and then let the draft replace it.

    This asks the disk as little as it can, since in a browser each question takes 10 ms.
    """
    target = Path(path)
    if target.is_symlink():  # write to the file, and leave the link
        target = target.resolve()
    exists = target.exists()
    if exists and not os.access(target, os.W_OK):
        raise PermissionError(f"{target.absolute()} is read-only. Save under another name.")
    draft = target.with_name(f".{uuid.uuid4().hex}.draft")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if exists:
            shutil.copymode(target, draft)
        draft.replace(target)  # one step: readers see the old file or the new one
    except BaseException as error:  # an Interrupt too must leave no draft behind
        if not target.parent.is_dir():
            folder = target.parent.absolute()
            raise FileNotFoundError(f"There is no folder {folder} to save into.") from None
        draft.unlink(missing_ok=True)
        if isinstance(error, OSError):  # name the file that was asked for, not the draft
            raise OSError(error.errno, error.strerror, str(target.absolute())) from None
        raise

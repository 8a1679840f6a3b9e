"""Cut off a cell that prints without end, before its output freezes the page."""

import sys
from typing import Any

MOST_PIECES = 4_000  # print() writes two: its text, and the end of the line
A_DISPLAY = 10  # a picture or a table counts as so many pieces
MOST_CHARACTERS = 200_000
NOTICE = (
    "\nThe rest of this cell's output is cut off, because so much would freeze the page.\n"
    "If the cell does not finish, it may hold a loop that never ends. {}\n"
)


def load_ipython_extension(shell: Any) -> None:
    cut_off_long_output(shell, "To stop it, choose Kernel > Interrupt Kernel.")


def cut_off_long_output(shell: Any, advice: str) -> None:
    """`advice` tells the student how to stop the cell."""
    allowance = Allowance(NOTICE.format(advice))
    shell.events.register("pre_run_cell", allowance.start)
    shell.events.register("post_run_cell", allowance.stop)
    allowance.limit(sys.stdout, "write", 1)
    allowance.limit(sys.stderr, "write", 1)
    allowance.limit(shell.display_pub, "clear_output", 1)
    allowance.limit(shell.display_pub, "publish", A_DISPLAY)


class Allowance:
    """How much the running cell has shown. What a slider prints later does not count."""

    def __init__(self, notice: str) -> None:
        self.notice = notice
        self.write = sys.stdout.write
        self.stop(None)

    def start(self, _cell: object) -> None:
        self.counting = True

    def stop(self, _result: object) -> None:
        self.counting = False
        self.pieces = 0
        self.characters = 0

    def is_spent(self) -> bool:
        return self.pieces > MOST_PIECES or self.characters > MOST_CHARACTERS

    def limit(self, stream: object, method: str, pieces: int) -> None:
        show = getattr(stream, method)

        def limited(*arguments: Any, **options: Any) -> Any:
            text = arguments[0] if method == "write" else ""
            if self.is_spent():
                # IPython 9 wraps this to keep a copy of all output, which would fill the memory.
                setattr(stream, method, limited)
                return len(text)
            if self.counting and not options.get("update"):  # an update adds no output
                self.pieces += pieces
                self.characters += len(text)
            if self.is_spent():
                self.write(text[:MOST_CHARACTERS] + self.notice)
                return len(text)
            return show(*arguments, **options)

        setattr(stream, method, limited)

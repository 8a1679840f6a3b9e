"""Cut off a cell that prints without end, before its output freezes the page."""

import math
import sys
from typing import Any

MOST_CHARACTERS = 200_000
A_WRITE = 50  # the fewest that a write counts as. print() makes two: its text, and the line's end
A_DISPLAY = 500  # what a picture or a table counts as
NOTICE = (
    "\nThe rest of this cell's output is cut off, because so much would freeze the page.\n"
    "If the cell does not finish, it may hold a loop that never ends. {}\n"
)


def load_ipython_extension(shell: Any) -> None:
    cut_off_long_output(shell, "To stop it, choose Kernel > Interrupt Kernel.")


def cut_off_long_output(shell: Any, advice: str) -> None:
    """`advice` tells the student how to stop the cell."""
    write = sys.stdout.write
    left = math.inf  # how much more may be shown. What a slider prints later does not count

    def allow(amount: float) -> None:
        nonlocal left
        left = amount

    def limit(stream: object, method: str, least: int) -> None:
        show = getattr(stream, method)

        def limited(*arguments: Any, **options: Any) -> Any:
            text = arguments[0] if method == "write" else ""
            if left < 0:
                # IPython 9 wraps this to keep a copy of all output, which would fill the memory.
                setattr(stream, method, limited)
                return len(text)
            if not options.get("update"):  # an update adds no output
                allow(left - max(len(text), least))
            if left < 0:
                write(text[:MOST_CHARACTERS] + NOTICE.format(advice))
                return len(text)
            return show(*arguments, **options)

        setattr(stream, method, limited)

    shell.events.register("pre_run_cell", lambda _cell: allow(MOST_CHARACTERS))
    shell.events.register("post_run_cell", lambda _result: allow(math.inf))
    limit(sys.stdout, "write", A_WRITE)
    limit(sys.stderr, "write", A_WRITE)
    limit(shell.display_pub, "clear_output", A_WRITE)
    limit(shell.display_pub, "publish", A_DISPLAY)

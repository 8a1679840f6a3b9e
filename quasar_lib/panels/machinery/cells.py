"""What can be learned about the notebook cell that is running."""

import inspect
import linecache
import os
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython


def shell() -> Any:
    """IPython, if it serves a notebook."""
    ipython = get_ipython()
    return ipython if hasattr(ipython, "kernel") else None


def cell_id() -> str:
    """Empty under Voilà, and wherever else the front end sends none."""
    request = shell().kernel.get_parent() if shell() else {}
    return request.get("metadata", {}).get("cellId", "")


def notebook_name() -> str:
    """The name that the notebook had when its kernel started. Not every Jupyter tells it."""
    return Path(os.environ.get("JPY_SESSION_NAME", "notebook")).stem


def running_line() -> str:
    """The line of the cell that is being run. Empty outside a notebook."""
    frame = inspect.currentframe()
    while shell() and frame:
        if frame.f_locals is shell().user_ns:  # the cell itself, and no function that it called
            return linecache.getline(frame.f_code.co_filename, frame.f_lineno) or "unknown"
        frame = frame.f_back
    return ""


def is_this_kernel(kernel_id: str) -> bool:
    """Jupyter's server names each kernel's connection file after its id."""
    from ipykernel import get_connection_file  # not at the top, since the browser has none

    return kernel_id in get_connection_file()

"""Settings that nbval needs, for the notebooks' sake."""

import os

import nbval.kernel

os.environ["QUASAR_PROGRESS"] = "0"  # a progress bar would appear only on a slow day
start_kernel = nbval.kernel.start_new_kernel


def start_kernel_or_try_again(**options):
    """Jupyter picks a kernel's ports before it starts, and a test beside this one may take one."""
    try:
        return start_kernel(**options)
    except RuntimeError:
        return start_kernel(**options)


nbval.kernel.start_new_kernel = start_kernel_or_try_again


def pytest_collectstart(collector):
    # A panel's HTML holds its picture. Its plain text holds its numbers, and that is compared.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)

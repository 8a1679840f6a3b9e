"""A real kernel, started as the command starts one, cuts off a cell that shows too much."""

import os

import pytest
from jupyter_client.manager import run_kernel

from quasar_lessons import launch, long_output


@pytest.fixture(scope="module")
def run():
    with run_kernel(env=os.environ | {"PYTHONSTARTUP": str(launch.STARTUP)}) as kernel:

        def run(code):
            messages = []
            kernel.execute_interactive(code, timeout=300, output_hook=messages.append)
            shown = [message["content"] for message in messages]
            return "".join(each.get("text", "") for each in shown), shown

        yield run


@pytest.mark.parametrize(
    "flood",
    [
        "for n in range(100_000): print(n)",
        "for n in range(100_000): print(n, end=' ', file=sys.stderr)",
        "print('long ' * 10**6)",
        "for n in range(1_000): display(n)",
    ],
)
def test_a_flood_is_cut_off_once_and_the_cell_goes_on(run, flood):
    text, shown = run(f"import sys\nended = False\n{flood}\nended = True")
    assert text.count("is cut off") == 1 and "Interrupt Kernel" in text
    assert len(text) < long_output.MOST_CHARACTERS + 500 and len(shown) < 1_000
    assert run("print(ended)")[0] == "True\n"


def test_a_long_table_is_shown_whole(run):
    text, _ = run("for n in range(1_000): print(f'{n:>80}')")
    assert text.split() == [str(n) for n in range(1_000)]


def test_an_error_after_a_flood_is_still_shown(run):
    _, shown = run("for n in range(10_000): print(n)\n1 / 0")
    assert "ZeroDivisionError" in [each.get("ename") for each in shown]

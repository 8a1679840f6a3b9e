"""Imports run one way: panels, then plots, then models. Exercises use the models alone."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import quasar_lib

PACKAGE = Path(quasar_lib.__file__).parent
SOURCES = sorted(path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.py"))
PANELS = {"quasar_lib.panels", "ipywidgets", "anywidget"}
PLOTS = {"quasar_lib.plots", "matplotlib"}
EXERCISES = {"quasar_lib.exercises"}
ABOVE_MODELS = PANELS | PLOTS | EXERCISES | {"quasar_lessons"}
GAMES = {"quasar_lib.quasar", "quasar_lib.duel", "quasar_lib.blackjack"}
FORBIDDEN = {  # the first of these that a file lies in
    "panels/": {"matplotlib", "quasar_lessons"} | EXERCISES,
    "plots/": PANELS | EXERCISES | {"matplotlib.pyplot", "quasar_lessons"},
    "exercises/": PANELS | PLOTS | {"quasar_lessons"},
    "_support/": ABOVE_MODELS | GAMES,
    "blackjack/exact/": ABOVE_MODELS
    | {"quasar_lib.blackjack.simulated", "quasar_lib.blackjack.round"},
    "blackjack/simulated/": ABOVE_MODELS | {"quasar_lib.blackjack.exact"},
    "": ABOVE_MODELS,
}


def imports(source):
    """Every dotted name that a file imports, inside functions too."""
    package = ".".join(["quasar_lib", *source.parent.parts])
    for node in ast.walk(ast.parse((PACKAGE / source).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def test_relative_imports_are_seen():
    assert "quasar_lib._support.arguments" in imports(Path("quasar/game.py"))


def test_imports_run_toward_the_models():
    wrong = [
        (source.as_posix(), name)
        for source in SOURCES
        for name in imports(source)
        for banned in next(no for at, no in FORBIDDEN.items() if source.as_posix().startswith(at))
        if f"{name}.".startswith(f"{banned}.")
    ]
    assert wrong == []


def test_no_imports_go_round_in_a_circle():
    """Not even those inside a function, or for type checking alone."""
    modules = {".".join(["quasar_lib", *path.with_suffix("").parts]): path for path in SOURCES}
    needs = {}
    for module, source in modules.items():
        names = set(imports(source))
        needs[module] = (names | {name.rpartition(".")[0] for name in names}) & set(modules)
    assert "quasar_lib.quasar.game" in needs["quasar_lib.quasar.solver"]
    assert len(list(TopologicalSorter(needs).static_order())) == len(modules)


def test_plots_neither_solve_nor_simulate():
    """But for `save_card`, whose released arguments are a chart and rules."""
    sources = (path for path in SOURCES if path.parts[0] == "plots" and path.name != "card.py")
    text = "".join((PACKAGE / path).read_text(encoding="utf-8") for path in sources)
    assert not re.findall(r"(?<![\w.\"])(?:\w+\.)?(?:solve|simulate|evaluate)\(", text)


def test_the_reading_order_names_files_that_exist():
    named = re.findall(r"^\d\. (\S+)", quasar_lib.__doc__, re.MULTILINE)
    assert len(named) == 8 and {Path(name) for name in named} <= set(SOURCES)


@pytest.mark.parametrize(
    "modules, unwanted",
    [
        (["quasar", "plots", "panels.quasar"], {"numba", "matplotlib"}),
        (["quasar", "duel", "blackjack"], {"matplotlib"}),
    ],
)
def test_heavy_libraries_load_only_where_they_are_used(modules, unwanted):
    code = "".join(f"import quasar_lib.{module}; " for module in modules)
    command = [sys.executable, "-c", code + "import sys; print(*sys.modules)"]
    loaded = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.split()
    assert "quasar_lib.quasar" in loaded and not unwanted & set(loaded)

"""The names that a cell's code defines and needs. The code is parsed, and never run."""

import ast
import re
import symtable
import warnings
from functools import lru_cache
from typing import NamedTuple

from nbformat import NotebookNode

MAGIC = re.compile(r"^([ \t]*)(%{1,2}[a-z]|![^=]).*", re.MULTILINE)  # IPython's, as in %time
FILLING_METHODS = {"append", "extend", "add", "update"}


class Statement(NamedTuple):
    code: str
    is_plain: bool  # an import, a function, a class or a plain assignment
    defines: set[str]  # with the lists and dicts that it adds to, as in value[20] = 400
    needs: set[str]


def statements(*cells: NotebookNode) -> list[Statement]:
    """The cells' outermost statements. Text has none, and nor has code that Python refuses."""
    found = []
    for cell in cells:
        if cell.cell_type == "code":
            found += _statements(cell.source)
    return found


def defined(*cells: NotebookNode) -> set[str]:
    return {name for statement in statements(*cells) for name in statement.defines}


def needs(*cells: NotebookNode) -> set[str]:
    """The names that cells expect from the cells above them, or from Python itself."""
    needed: set[str] = set()
    for statement in reversed(statements(*cells)):
        needed = (needed - statement.defines) | statement.needs
    return needed


def making(wanted: set[str], above: list[NotebookNode], known: set[str]) -> list[Statement]:
    """The statements in the cells above that made these names, with what they need in turn."""
    found: list[Statement] = []
    for statement in reversed(statements(*above)):
        if wanted & statement.defines:
            found.insert(0, statement)
            wanted = (wanted - statement.defines) | (statement.needs - known)
    return found


@lru_cache(maxsize=1000)
def _statements(source: str) -> list[Statement]:
    source = MAGIC.sub(r"\1pass", source)
    try:
        with warnings.catch_warnings(action="ignore"):  # they are for whoever runs the cell
            return [_statement(node) for node in ast.parse(source).body]
    except (SyntaxError, ValueError, RecursionError):
        return []


def _statement(node: ast.stmt) -> Statement:
    code = ast.unparse(node)
    table = symtable.symtable(code, "cell", "exec")
    defines = {symbol.get_name() for symbol in table.get_symbols() if symbol.is_local()}
    needed = _globals_read(table)
    if isinstance(node, ast.AugAssign):  # total += 1 needs the old total
        needed |= defines
    elif not isinstance(node, ast.Assign):  # a loop or a function may read a name of its own
        needed -= defines

    if isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef):
        return Statement(code, True, defines, needed)
    filled = _filled(node) & needed
    is_plain = isinstance(node, ast.Assign | ast.AnnAssign) and not filled
    return Statement(code, is_plain, defines | filled, needed)


def _globals_read(table: symtable.SymbolTable) -> set[str]:
    names = set()
    for symbol in table.get_symbols():
        if symbol.is_referenced() and symbol.is_global():
            names.add(symbol.get_name())
    for inner in table.get_children():
        names |= _globals_read(inner)
    return names


def _filled(node: ast.stmt) -> set[str]:
    names = set()
    for part in ast.walk(node):
        match part:
            case ast.Subscript(value=ast.Name(id=name), ctx=ast.Store()):
                names.add(name)
            case ast.Attribute(value=ast.Name(id=name), attr=method) if method in FILLING_METHODS:
                names.add(name)
    return names

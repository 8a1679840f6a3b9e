"""A model answer as text that a student can paste into a cell."""

import ast
import inspect
from typing import Any

from .source import Function, names_in, untyped


def standalone(answer: Function) -> str:
    """A function's source, with the imports, constants and helpers that it needs to run."""
    imports = set()
    constants = set()
    functions = [answer]
    for function in functions:  # the list grows as helpers are found
        for name, value in _globals_used(function).items():
            if inspect.ismodule(value):
                package, _, module = value.__name__.rpartition(".")
                imports.add(_import_line(package, module, name))
            elif _reads_back(value):
                constants.add(f"{name} = {value!r}")
            elif not callable(value):  # such as an array
                imports.add(_import_line(function.__module__, name, name))
            elif not _is_helper(value, answer):
                imports.add(_import_line(_home(value), getattr(value, "__name__", name), name))
            elif value not in functions:
                functions.append(value)

    heading = "\n".join(sorted(imports)) + "\n\n" + "\n".join(sorted(constants))
    blocks = [heading, *map(untyped, functions)]
    return "\n\n\n".join(block.strip() for block in blocks).strip()


def _globals_used(function: Function) -> dict[str, Any]:
    """The globals that a function's source names, with their values."""
    tree = ast.parse(untyped(function))
    variables = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    not_local = names_in(compile(tree, "solution", "exec"))
    space = inspect.unwrap(function).__globals__
    return {name: space[name] for name in sorted(variables & not_local) if name in space}


def _reads_back(value: object) -> bool:
    """Does it print as code that needs no import?"""
    try:
        eval(repr(value), {})
    except (NameError, SyntaxError):
        return False
    return True


def _is_helper(function: Function, answer: Function) -> bool:
    """Was it written for the exercises? Then a student gets its source, and not an import."""
    module = _home(function)
    return module == answer.__module__ or module.startswith("quasar_lib.exercises")


def _home(function: Function) -> str:
    """The module that a function comes from. `random.random` itself names none."""
    return function.__module__ or function.__self__.__module__  # type: ignore[attr-defined]


def _import_line(package: str, real_name: str, name: str) -> str:
    line = f"import {real_name}"
    if package:
        line = f"from {package} {line}"
    if name != real_name:
        line += f" as {name}"
    return line

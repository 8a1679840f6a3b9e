"""Reading functions: what does one use, and what would a small edit make of it?"""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Mapping
from types import CodeType
from typing import Any

Function = Callable[..., Any]
Version = Function | Mapping[str, str]  # a function, or edits {"old": "new"} of the model answer
TYPED_HEADING = re.compile(r"def \w+\([^()]*\) -> [^:]+:")  # def total(cards: list[int]) -> int:
TYPED_VARIABLE = re.compile(r"(?m)^( +(?!else|try)\w+): [\w\[\], .|]+ = ")  # hand: list[int] = []


def code_of(work: Any) -> CodeType | None:
    """A function's compiled code, from under any decorator. Other things have none."""
    work = inspect.unwrap(work)
    return work.__code__ if inspect.isfunction(work) else None


def text_of(function: Function) -> str:
    return textwrap.dedent(inspect.getsource(function))


def untyped(function: Function) -> str:
    """Its source without type annotations, which the lessons do not use. Comments stay."""
    text = TYPED_HEADING.sub(_plain_heading, text_of(function))
    return TYPED_VARIABLE.sub(r"\1 = ", text)


def _plain_heading(heading: re.Match[str]) -> str:
    definition: Any = ast.parse(f"{heading[0]} pass").body[0]
    for argument in definition.args.args:
        argument.annotation = None
    return f"def {definition.name}({ast.unparse(definition.args)}):"


def names(work: Function) -> set[str]:
    """The globals and attributes that a function mentions, in its inner functions too."""
    code = code_of(work)
    return names_in(code) if code else set()


def names_in(code: CodeType) -> set[str]:
    found = set(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):  # an inner function
            found |= names_in(constant)
    return found


def _body(function: Function) -> str:
    """A function's statements, with no docstring, comments or types. Its source may be unknown."""
    try:
        definition = ast.parse(untyped(function)).body[0]
    except (OSError, TypeError, SyntaxError):
        return ""
    if not isinstance(definition, ast.FunctionDef):
        return ast.unparse(definition)  # the statement that holds a lambda
    steps = definition.body[1:] if ast.get_docstring(definition) else definition.body
    return "\n".join(map(ast.unparse, steps))


def differ(one: Function, other: Function) -> bool:
    """Are these known to be different code?"""
    first, second = _body(one), _body(other)
    return bool(first and second) and first != second


def unused_arguments(work: Function) -> list[str]:
    """The arguments that a function never looks at."""
    body = _body(work)
    if not body:
        return []
    used = {node.id for node in ast.walk(ast.parse(body)) if isinstance(node, ast.Name)}
    return [name for name in inspect.signature(work).parameters if name not in used]


def kept_between_calls(work: Function) -> int:
    """How many items are in the dicts, lists and sets that outlive a call of this function."""
    if code_of(work) is None:
        return 0
    function = inspect.unwrap(work)
    outside = [function.__globals__.get(name) for name in names(work)]
    outside += function.__defaults__ or ()
    return sum(len(value) for value in outside if isinstance(value, dict | list | set))


def version(answer: Function, change: Version) -> Function:
    """The model answer with each `{"old": "new"}` edit made. A function stands for itself."""
    if callable(change):
        return change
    text = text_of(answer)
    for old, new in change.items():
        if old not in text:
            raise ValueError(f"{answer.__name__} has no {old!r} to change.")
        text = text.replace(old, new)
    # It gets a copy of the same globals, in which it calls itself and not `answer`.
    space = dict(inspect.unwrap(answer).__globals__)
    exec(text, space)
    return space[answer.__name__]

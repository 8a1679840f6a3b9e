"""A panel's settings as a line of Python, and back again. Reading one calls only MAKERS."""

import ast
import math
import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from fractions import Fraction
from pkgutil import resolve_name
from typing import Any

import numpy as np

from ...quasar import Game

# All that a line may call as it is read. The dataclasses in a panel's settings and in its module
# are added as they are met.
COURSE_CLASSES = ("quasar.Game", "duel.Stakes", "blackjack.Rules", "blackjack.Chart")
MAKERS: dict[str, Callable[..., Any]] = {
    "range": range,
    "float": float,
    "np.array": np.array,
    "Fraction": Fraction,
}
LEFT_OUT = "..."  # in place of a value that cannot be written
LONGEST_ARRAY = 1000
UNREADABLE = (SyntaxError, ValueError, TypeError, LookupError, AttributeError)


def same(one: Any, other: Any) -> bool:
    """Whether two settings are equal. Unlike ==, this also gives one answer for two arrays."""
    if isinstance(one, np.ndarray) or isinstance(other, np.ndarray):
        return np.array_equal(one, other)
    try:
        return one is other or bool(one == other)
    except ValueError:  # they hold arrays, and not the very same ones
        return False


# Writing


def call(kind: type, settings: Mapping[str, Any]) -> str:
    """The call that makes a dataclass. Settings at their defaults are left out."""
    given = []
    for name, default in _defaults(kind).items():
        text = written(settings[name])  # a default too, since its class may have to be read
        if not same(settings[name], default):
            given.append(f"{name}={text}")
    return f"{kind.__name__}({', '.join(given)})"


def written(value: Any) -> str:
    """One setting, as Python."""
    if type(value) in (str, int):  # a chart has hundreds, so take the quick way
        return repr(value)
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float) and not math.isfinite(value):
        return f'float("{value}")'
    if isinstance(value, np.ndarray):
        return f"np.array({written(value.tolist())})" if value.size <= LONGEST_ARRAY else LEFT_OUT
    if type(value) in (list, tuple, dict):
        return _collection(value)
    if isinstance(value, Game):
        return f"quasar.{value!r}"
    if is_dataclass(value) and not isinstance(value, type):
        settings = {field.name: getattr(value, field.name) for field in fields(value)}
        MAKERS[type(value).__name__] = type(value)
        return _home(type(value)) + call(type(value), settings)

    text = getattr(value, "__name__", "") if callable(value) else repr(value)
    try:
        ast.parse(text, mode="eval")
    except SyntaxError:  # such as <Deck object at 0x7f00>
        return LEFT_OUT
    return LEFT_OUT if "\n" in text else text


def _collection(values: Any) -> str:
    """A list, a tuple or a dict, whose items may be any settings too."""
    if type(values) is dict:
        pairs = [f"{written(key)}: {written(item)}" for key, item in values.items()]
        return "{" + ", ".join(pairs) + "}"
    items = ", ".join(map(written, values))
    if type(values) is list:
        return f"[{items}]"
    return f"({items},)" if len(values) == 1 else f"({items})"


def with_imports(line: str, kind: type) -> str:
    """The line, under what it needs from the course."""
    imports = []
    games = sorted(set(re.findall(r"\b(blackjack|duel|quasar)\.", line)))
    if games:
        imports.append(f"from quasar_lib import {', '.join(games)}")
    if kind.__module__ != "__main__":
        imports.append(f"from {kind.__module__} import {kind.__name__}")
    return "\n".join([*imports, line])


def _home(kind: type) -> str:
    """What a lesson writes before the name of a class, such as "blackjack." before Rules."""
    package, *inside = kind.__module__.split(".")
    return inside[0] + "." if package == "quasar_lib" else ""


def _defaults(kind: type) -> dict[str, Any]:
    return {
        field.name: field.default if field.default_factory is MISSING else field.default_factory()
        for field in fields(kind)
        if field.init
    }


# Reading


def settings_in(line: str, kind: Any, start: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that a line gives to a panel of this kind, which was opened with `start`."""
    for name, value in vars(sys.modules[kind.__module__]).items():
        if is_dataclass(value) and isinstance(value, type):  # as for a list that starts empty
            MAKERS[name] = value
    settings = _defaults(kind)
    try:
        panel: Any = ast.parse(line, mode="eval").body
        for keyword in panel.keywords:
            try:
                settings[keyword.arg] = _value(keyword.value)
            except UNREADABLE:
                # A value that was left out, or a function's name, must not cost the work.
                if keyword.arg in kind.WORK and LEFT_OUT not in ast.unparse(keyword.value):
                    raise
                settings[keyword.arg] = start[keyword.arg]
    except UNREADABLE as error:
        raise ValueError(f"A kept line does not make a {kind.__name__}.") from error
    return settings


def _value(node: Any) -> Any:
    """What a piece of the line stands for."""
    if isinstance(node, ast.Dict):
        pairs = zip(node.keys, node.values)
        return {_value(key): _value(value) for key, value in pairs}
    if isinstance(node, ast.List):
        return [_value(item) for item in node.elts]
    if isinstance(node, ast.Tuple):
        return tuple(_value(item) for item in node.elts)
    if getattr(node, "value", None) is ...:
        raise ValueError("This value was left out.")
    if not isinstance(node, ast.Call):
        return ast.literal_eval(node)
    name = ast.unparse(node.func)
    make = resolve_name(f"quasar_lib.{name}") if name in COURSE_CLASSES else MAKERS[name]
    arguments = [_value(argument) for argument in node.args]
    keywords: Any = {keyword.arg: _value(keyword.value) for keyword in node.keywords}
    return make(*arguments, **keywords)

"""The controls. Each is drawn from the value in use, so it cannot show any other."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ..._support import arguments
from ...plots.machinery import numerals
from ...plots.machinery.html import Html, join, tag
from .code import same

Act = Callable[[Any], object]
SEEDS = range(1, 51)  # the stops of a seed's slider

WITH_THOUSANDS = r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?"  # 1,000 or 12,500.5
DECIMAL = r"[+-]?(?:\d{1,15}\.?|\d{0,15}\.\d{1,20})(?:e[+-]?\d\d?)?"  # 12 or -.5 or 1e3
DIVISOR = r"[1-9]\d{0,14}"


@dataclass
class Control:
    label: str  # different for each control in a panel
    kind: str
    html: Html
    act: Act  # gets what the browser sends
    setting: str = ""  # its value in words, to go under a saved picture
    note: str = ""  # in small type, under it


def steps(low: float, high: float, step: float = 1) -> list[float]:
    """Evenly spaced stops for a slider, up to and including `high`."""
    count = int(round((high - low) / step, 6))  # 0.3 / 0.1 falls just short of 3
    return [_tidy(low + step * n) for n in range(count + 1)]


def with_own(choices: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """The usual choices, and then each of your own that is not among them yet."""
    every = dict(choices)
    for name, value in own.items():
        if value not in every.values():
            every[name] = value
    return every


def slider(
    label: str, value: float, stops: Iterable[float], act: Act, free: bool = False
) -> Control:
    """A track with these stops, and a box for a number between its ends.

    If every stop is whole, the number must be too. The box of a `free` slider takes any number.
    """
    stops = sorted({*stops, value})
    check: Any = arguments.whole if all(stop % 1 == 0 for stop in stops) else arguments.number

    def choose(typed: object) -> object:
        chosen = number(label, typed)
        return act(chosen if free else check(label, chosen, stops[0], stops[-1]))

    text = numerals.plain(value)
    track = tag(
        "input",
        type="range",
        max=len(stops) - 1,
        value=stops.index(value),
        data_stops=" ".join(map(str, stops)),
        aria_label=label,
        aria_valuetext=text,
    )
    return Control(label, "slider", join(_box(label, text), track), choose, text)


def text_box(label: str, value: str, act: Act) -> Control:
    return Control(label, "text", _box(label, value), act, value)


def tile(label: str, value: float, act: Act) -> Control:
    """A small box for a number. Several fit in a row."""
    text = numerals.plain(value)
    return Control(label, "tile", _box(label, text), lambda typed: act(number(label, typed)), text)


def menu(label: str, value: object, choices: Mapping[str, Any], act: Act) -> Control:
    """`choices` has each value under its name. With the value "", it is a menu of commands."""
    names = [name for name, choice in choices.items() if same(choice, value)]
    chosen = names[0] if names else str(value)
    choices = {**choices, chosen: value}
    options = [tag("option", name, value=name, selected=_flag(name == chosen)) for name in choices]
    has_commands = same(value, "")
    select = tag("select", *options, aria_label=label, data_commands=_flag(has_commands))

    def choose(name: object) -> object:
        return act(choices[arguments.choice(label, str(name), list(choices))])

    html = join(tag("span", label), select)
    return Control(label, "menu", html, choose, "" if has_commands else chosen)


def switch(label: str, value: bool, act: Act) -> Control:
    html = tag("label", tag("input", type="checkbox", checked=_flag(value)), label)
    return Control(
        label, "switch", html, lambda ticked: act(bool(ticked)), "on" if value else "off"
    )


def button(
    label: str,
    act: Callable[[], object],
    enabled: bool = True,
    colour: str = "",
    pressed: bool | None = None,
    once: bool = True,
) -> Control:
    """A double click counts as one press, unless `once` is False."""
    html = tag(
        "button",
        label,
        style=f"background-color:{colour};color:#1a1a1a" if colour else "",
        aria_disabled=None if enabled else "true",  # `disabled` would drop the keyboard's focus
        aria_pressed=None if pressed is None else str(pressed).lower(),
        data_once=_flag(once),
    )

    def press(_value: object) -> None:
        if enabled:
            act()

    return Control(label, "button", html, press)


def upload(label: str, most: int, act: Callable[[str, bytes], object]) -> Control:
    """Hands over a file's name and its first `most` bytes: a huge one would stall the kernel."""
    chooser = tag("input", type="file", hidden="", data_most=most)
    html = join(tag("button", label, data_once=""), chooser)
    return Control(label, "button", html, lambda name_and_content: act(*name_and_content))


def number(label: str, typed: object) -> float:
    """A number as people type it: 1,000 or 0,5 or 3:2."""
    text = "".join(str(typed).split()).replace("−", "-").replace(":", "/")
    if text.endswith("%") and "%" not in label:
        raise ValueError(f"{label} is not a percentage. Type a plain number, such as 0.5.")
    text = text.removesuffix("%")
    if re.fullmatch(WITH_THOUSANDS, text):
        text = text.replace(",", "")
    match = re.fullmatch(f"({DECIMAL})(?:/({DIVISOR}))?", text.replace(",", "."))
    if not match:
        raise ValueError(f"{label}: {arguments.shown(typed)} is not a number.")
    return _tidy(float(match[1]) / int(match[2] or 1))


def _tidy(value: float) -> float:
    """Without rounding noise, and as an int if it is whole."""
    value = float(f"{value:.14g}")
    return int(value) if value.is_integer() else value


def _box(label: str, value: str) -> Html:
    wide = f"min-width:min({len(value) + 1}ch,100%)"  # a number that is cut off reads as another
    box = tag("input", type="text", value=value, aria_label=label, spellcheck="false", style=wide)
    return join(tag("span", label), box)


def _flag(present: bool) -> str | None:
    """The value for an attribute that is either there or not, such as `checked`."""
    return "" if present else None

"""Every panel, worked at random: no fault, nothing undefined on screen, nothing left behind."""

import gc
import importlib
import pkgutil
import random
import re
import threading

import ipywidgets as widgets
import pytest
from ipywidgets.widgets.widget import _instances

import quasar_lib.panels
from quasar_lib.panels.controls import Grid, Picture, Upload, View
from quasar_lib.panels.panel import Panel

for module in pkgutil.iter_modules(quasar_lib.panels.__path__):
    importlib.import_module(f"quasar_lib.panels.{module.name}")
PANELS = Panel.__subclasses__()
TYPED = [
    "",
    "0",
    "1-8",
    "2,2,9",
    "8-1",
    "A 7",
    "8 8",
    "k q 5",
    "1-99",
    "x" * 300,
    "<b>",
    "٣",
    "../a",
]
MAY_REFUSE = {"Casino", "HandCalculator", "ChartEditor", "Removal"}


@pytest.fixture(params=PANELS, ids=lambda kind: kind.__name__)
def panel(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    panel = request.param()
    yield panel
    panel.close()


def workable(panel):
    return panel.controls() + [part for part in panel.parts() if isinstance(part, Grid | Upload)]


def work(control, rng):
    if isinstance(control, Grid):
        control._clicked(None, rng.choice(re.findall('data-cell="(.*?)"', control.value)), [])
    elif isinstance(control, widgets.Button):
        if not control.disabled:
            control.click()
    elif isinstance(control, Upload):
        control.receive("a.csv", rng.randbytes(40))
    elif isinstance(control, widgets.Checkbox):
        control.value = not control.value
    elif isinstance(control, widgets.Text):
        control.value = rng.choice(TYPED + TYPED[2:4] * 5)
    elif control.has_trait("options"):
        control.index = rng.randrange(len(control.options))
    else:
        steps = round((control.max - control.min) / control.step)
        step = rng.choice([0, steps, rng.randint(0, steps), rng.randint(0, steps)])
        control.value = control.min + control.step * step


def screen(panel):
    return [part.value for part in panel.parts() if isinstance(part, View)]


def held(panel):
    gc.collect()
    plots = [part.plot for part in panel.parts() if isinstance(part, Picture)]
    data = sum(len(axes.get_children()) for plot in plots for axes in plot.axes)
    return len(_instances), data, len(gc.get_objects())


def test_hundreds_of_random_settings(panel):
    rng, controls = random.Random(1), workable(panel)
    for step in range(200):
        work(controls[step] if step < len(controls) else rng.choice(controls), rng)
        assert not panel.faults
        assert not panel.message or type(panel).__name__ in MAY_REFUSE
        words = f"{panel.still()!r} {panel.message}"
        assert not re.search(r"\b(nan|inf)\b", words, re.IGNORECASE), words
        if step == 99:
            before = held(panel)
    after = held(panel)
    assert after[0] == before[0]
    assert after[1] <= before[1] + 4  # intervals come and go
    assert after[2] < before[2] + 20_000  # bounded caches fill; a leaked frame is 1,000s a step


def test_two_copies_do_not_interfere(panel):
    other, rng = type(panel)(), random.Random(2)
    before = screen(other)
    for control in workable(panel):
        work(control, rng)
    other.update()
    assert screen(other) == before
    other.close()


def test_closing_frees_every_widget_and_thread(panel):
    widgets_before = len(_instances)
    other, rng = type(panel)(), random.Random(3)
    for control in reversed(workable(other)):
        work(control, rng)
    other.close()
    assert len(_instances) == widgets_before
    for thread in threading.enumerate():
        if thread.name == "quasar-panel":
            thread.join(60)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("quasar")]


def test_a_still_picture_comes_with_the_widget(panel):
    bundle = panel._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert re.search(r"\d", bundle["text/plain"]) and "VBox" not in bundle["text/plain"]
    assert ("image/png" in bundle) == any(isinstance(part, Picture) for part in panel.parts())

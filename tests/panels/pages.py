"""Working a panel in the browser, as a person would."""

from benchmarks import browser

CUT_OFF = """panel =>
  [panel, ...panel.querySelectorAll('button, .q-main, .q-controls, .q-scroll, .q-wide')]
  .filter(part => part.scrollWidth > part.clientWidth + 2)
  .map(part => part.className + ': ' + part.innerText.slice(0, 40))"""
THUMB = 16  # pixels


def run_cells(page, lab, folder, name, *sources):
    """Gives the first panel."""
    browser.write_notebook(folder / name, sources)
    browser.open_notebook(page, lab, name)
    return page.locator(".q-panel").first


def box(panel, label):
    return panel.get_by_role("textbox", name=label, exact=True)


def press(panel, label):
    panel.get_by_role("button", name=label, exact=True).click()
    browser.settle(panel)


def drag(track, start, end):
    """From one share of a slider's length to another."""
    track.scroll_into_view_if_needed()
    edges, mouse = track.bounding_box(), track.page.mouse
    left, length = edges["x"] + THUMB / 2, edges["width"] - THUMB
    middle = edges["y"] + edges["height"] / 2
    mouse.move(left + start * length, middle)
    mouse.down()
    mouse.move(left + end * length, middle, steps=8)
    mouse.up()


def tap(page, x, y):
    """With a fingertip, which covers more than one cell of a chart."""
    screen = page.context.new_cdp_session(page)
    finger = {"x": x, "y": y, "radiusX": 20, "radiusY": 20}
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def slow_kernel(page, seconds):
    """From the page's next load, hold back the kernel's list of its widgets for so long."""
    page.add_init_script(
        """{
          const real = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage").set;
          Object.defineProperty(WebSocket.prototype, "onmessage", { set(hear) {
            let queue = Promise.resolve();
            real.call(this, (event) => {
              const { data } = event;
              const text = data.byteLength ? new TextDecoder().decode(data) : data;
              const delay = text.includes('"update_states"') ? SECONDS * 1000 : 0;
              queue = queue.then(() => new Promise((go) => delay ? setTimeout(go, delay) : go()));
              queue = queue.then(() => hear(event));
            });
          }});
        }""".replace("SECONDS", str(seconds))
    )


def slow_computer(page, times):
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": times})


def oversleep(page):
    """Have ipywidgets, which looks for a widget ten times a second, give up as it arrives."""
    slow_kernel(page, 1)
    page.add_init_script(
        """{
          const real = setTimeout;
          window.setTimeout = (act, ms, ...more) => real(act, ms === 100 ? 3000 : ms, ...more);
        }"""
    )

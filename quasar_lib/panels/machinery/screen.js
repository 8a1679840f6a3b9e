// Python draws every frame as HTML. This shows it, and sends back what the person does.
// Panel._hear, in panel.py, answers each event but "rest" with a frame.

const CALM = 200; // ms after a touch before long work goes on, so that a moving slider comes first
const REST = 400; // ms of quiet before a slider has come to rest, or a still picture is made
const PATIENCE = 2000; // ms to wait for an answer, before sending the next event anyway
const FOCUSABLE = "button, select, input:not([hidden])";
const WIDGET = "application/vnd.jupyter.widget-view+json";

const labelOf = (element) => element.closest("[data-key]")?.dataset.key;

// Put a new picture in the notebook's output above the widget with this id, unless it is there.
function replaceStill(notebook, widgetId, picture) {
  for (const { outputs } of notebook.cells) {
    for (let n = 1; n < (outputs?.length ?? 0); n++) {
      const isWidget = outputs.get(n).data[WIDGET]?.model_id === widgetId;
      if (isWidget && outputs.get(n - 1).data["text/html"] !== picture["text/html"]) {
        outputs.set(n - 1, { output_type: "display_data", data: picture, metadata: {} });
      }
    }
  }
}

// The line to the kernel. One event is out at a time, so a dragged slider skips what it has passed.
class Line {
  name = Math.random().toString(36); // each event's id begins with it
  count = 0;
  waiting = []; // events that have not been sent yet
  out = null; // the event that has been sent, and not answered
  touchedAt = 0;
  timer = null;

  constructor(model, panel) {
    this.model = model;
    this.panel = panel;
  }

  // `kind` is "touch", "slide", "rest", "look" or "interrupt".
  send(kind, { label, value, buffers } = {}) {
    const last = this.waiting.at(-1);
    if (kind === "slide" && last?.kind === "slide" && last.label === label) this.waiting.pop();
    this.waiting.push({ kind, label, value, buffers });
    if (label !== undefined) this.touchedAt = performance.now();
    this.next();
  }

  // Whether the kernel has yet to answer for the control with this label.
  owes(label) {
    return [this.out, ...this.waiting].some((event) => event?.label === label);
  }

  answered(id) {
    if (id === this.out?.id) this.out = null;
  }

  // Send the next event. If there is none, ask for another slice of long work.
  // A touch or a slide must be answered first. Any other event that is out, such as a slice of
  // work, may be overtaken by one that is waiting.
  next() {
    const touchIsOut = this.out?.label !== undefined;
    if (touchIsOut) return;
    if (this.out && this.waiting.length === 0) return;
    clearTimeout(this.timer);
    if (this.waiting.length > 0) {
      this.post(this.waiting.shift());
    } else if (!this.panel.isConnected) {
      this.timer = setTimeout(() => this.next(), PATIENCE / 4); // it may come back on the page
    } else if (this.model.get("frame").working) {
      const wait = this.touchedAt + CALM - performance.now();
      this.timer = setTimeout(() => this.post({ kind: "work" }), wait);
    }
  }

  post({ buffers, ...event }) {
    this.count += 1;
    this.out = { ...event, id: `${this.name} ${this.count}` };
    try {
      this.model.send(this.out, undefined, buffers);
    } catch {
      // The kernel has been shut down. By this class, stills.py brings back the still picture.
      return this.panel.closest(".q-live").classList.add("jupyter-widgets-disconnected");
    }
    this.showWaiting();
    if (event.kind === "rest") this.goOn();
    else this.timer = setTimeout(() => this.goOn(), PATIENCE);
  }

  // Without an answer to the event that is out.
  goOn() {
    this.out = null;
    this.next();
  }

  showWaiting() {
    const hasTouch = [this.out, ...this.waiting].some((event) => event?.label !== undefined);
    this.panel.toggleAttribute("data-waiting", hasTouch);
  }
}

// One panel on the page.
class Screen {
  dragged = null; // the slider that the mouse is holding
  clicking = false; // whether the mouse is down on a button, which must not move until it is let go
  restTimer = null;

  constructor(model, element, signal) {
    this.model = model;
    this.panel = element.appendChild(document.createElement("div"));
    this.voice = element.appendChild(document.createElement("div"));
    this.voice.className = "q-voice";
    this.voice.setAttribute("role", "status");
    this.line = new Line(model, this.panel);

    for (const type of ["input", "change", "click", "keydown", "pointerdown", "focusout"]) {
      this.panel.addEventListener(type, (event) => this[type](event.target, event));
    }
    for (const type of ["pointerover", "focusin"]) {
      this.panel.addEventListener(type, (event) => this.approach(event.target));
    }
    for (const type of ["pointerup", "pointercancel"]) {
      // After a moment, so that the click comes first.
      window.addEventListener(type, () => setTimeout(() => this.letGo()), { signal, capture: true });
    }
  }

  // What Python sends

  show() {
    const frame = this.model.get("frame");
    this.line.answered(frame.answering);
    if (!this.clicking) this.draw(frame.html);
    this.line.showWaiting();
    this.line.next();
  }

  draw(html) {
    const controls = [...this.panel.querySelectorAll(FOCUSABLE)];
    const focused = controls.indexOf(document.activeElement);
    const fresh = document.createRange().createContextualFragment(html);
    morph(this.panel, fresh.firstChild, (control) => this.isHeld(control));

    // If the control with the focus has gone, the nearest one before it takes over.
    if (focused >= 0 && !controls[focused].isConnected) {
      const nearestFirst = [...controls.slice(0, focused).reverse(), ...controls.slice(focused)];
      nearestFirst.find((control) => control.isConnected)?.focus();
    }
    // Tab stops at one cell of a chart. The arrow keys reach the others.
    if (!this.panel.querySelector("[data-cell][tabindex]")) {
      this.panel.querySelector("td[data-cell]")?.setAttribute("tabindex", 0);
    }
  }

  isHeld(control) {
    const typing = "typing" in control.dataset;
    return control === this.dragged || typing || this.line.owes(labelOf(control));
  }

  receive(message, buffers) {
    if (message.kind === "announce") {
      this.voice.replaceChildren(message.sentence);
      this.restSoon();
    } else if (message.kind === "still") {
      const { context } = this.model.widget_manager; // only a notebook has one, and not the demo
      if (context) replaceStill(context.model, message.above, message.picture);
    } else if (message.kind === "download" && message.answering.startsWith(this.line.name)) {
      // A panel can be on the page twice. Only the one that was touched takes the file.
      const link = document.createElement("a");
      link.href = URL.createObjectURL(new Blob(buffers));
      link.download = message.name;
      link.click();
    }
  }

  restSoon() {
    clearTimeout(this.restTimer);
    if (!this.dragged) this.restTimer = setTimeout(() => this.line.send("rest"), REST);
  }

  // What the person does. These methods are named after the browser's events.

  input(control) {
    if (control.type === "text") control.dataset.typing = "";
    if (control.type !== "range") return;
    const value = control.dataset.stops.split(" ")[control.value];
    this.line.send("slide", { label: labelOf(control), value });
    this.restSoon();
  }

  async change(control) {
    const label = labelOf(control);
    delete control.dataset.typing;
    if (control.type === "file") {
      const file = control.files[0];
      const content = await file.slice(0, Number(control.dataset.most)).arrayBuffer();
      this.line.send("touch", { label, value: file.name, buffers: [content] });
      control.value = ""; // so that the same file can come again
    } else if (control.type === "checkbox") {
      this.line.send("touch", { label, value: control.checked });
    } else if (control.type !== "range") {
      this.line.send("touch", { label, value: control.value });
    }
  }

  click(target, event) {
    const isRepeat = event.detail > 1; // the second click of a double click
    const cell = target.closest("[data-cell]");
    if (cell) {
      if (!(isRepeat && cell.tabIndex === 0)) this.choose(cell);
    } else if (target.matches("button") && !(isRepeat && "once" in target.dataset)) {
      if (target.nextSibling?.type === "file") target.nextSibling.click();
      else this.line.send("touch", { label: labelOf(target) });
    }
  }

  keydown(target, event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") return this.escape(target, event);
    if (event.shiftKey && event.key === "Enter") return; // JupyterLab runs the cell
    event.stopPropagation(); // or JupyterLab would take the key for one of its shortcuts
    if (event.key === "Tab") return;
    if ("cell" in target.dataset) this.keyInChart(target, event);
    if ("once" in target.dataset && event.repeat) event.preventDefault();
    if ("commands" in target.dataset && !["Enter", " "].includes(event.key)) {
      event.preventDefault(); // on a closed menu, an arrow or a letter would choose unseen
      if (event.key.startsWith("Arrow")) target.showPicker?.();
    }
  }

  // Esc takes back what was typed. With nothing typed, it leaves the panel for the notebook.
  escape(target, event) {
    event.stopPropagation();
    if ("typing" in target.dataset) {
      target.value = target.defaultValue;
      delete target.dataset.typing;
      this.show();
    } else {
      target.blur();
      this.panel.closest("[tabindex]")?.focus(); // its cell, which the demo does not have
    }
  }

  keyInChart(cell, event) {
    const cells = [...this.panel.querySelectorAll("[data-cell]")];
    const row = cell.closest("tr").querySelectorAll("[data-cell]").length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[event.key];
    if (step) this.visit(cells[cells.indexOf(cell) + step] ?? cell);
    else if (event.key === "Enter" || event.key === " ") this.choose(cell);
    else return;
    event.preventDefault();
  }

  choose(cell) {
    this.visit(cell);
    this.line.send("touch", { label: "cell", value: cell.dataset.cell });
  }

  visit(cell) {
    this.panel.querySelector("[data-cell][tabindex]")?.removeAttribute("tabindex");
    cell.tabIndex = 0;
    cell.focus();
  }

  pointerdown(target) {
    this.dragged = target.type === "range" ? target : null;
    this.clicking = target.closest("button, label, [data-cell]") !== null;
  }

  letGo() {
    if (!this.dragged && !this.clicking) return;
    if (this.dragged) this.line.send("rest");
    this.dragged = null;
    this.clicking = false;
    this.show();
  }

  focusout(control) {
    delete control.dataset.typing;
  }

  // A menu of commands may list files, so look again before it opens.
  approach(target) {
    if (target.matches("select[data-commands]") && !this.line.out) this.line.send("look");
  }
}

// Between two slices of long work, an idle kernel ignores Interrupt. But the page can see the
// request go to Jupyter's server, and pass it on. Python checks that it names this panel's kernel.
function watchForInterrupt(line) {
  const observer = new PerformanceObserver((requests) => {
    for (const { name } of requests.getEntries()) {
      const asked = name.match(/\/kernels\/(.+)\/interrupt/);
      if (asked && line.model.get("frame").working) line.send("interrupt", { value: asked[1] });
    }
  });
  observer.observe({ type: "resource" });
  return observer;
}

// anywidget calls this to show a panel, and calls what it returns when the panel leaves the page.
async function render({ model: script, el, host, signal }) {
  const model = await host.getModel(script.get("screen")); // screen.py says why there are two
  const screen = new Screen(model, el, signal);
  const observer = watchForInterrupt(screen.line);
  model.on("change:frame", () => screen.show());
  model.on("msg:custom", (message, buffers) => screen.receive(message, buffers));
  screen.show();
  return () => {
    observer.disconnect();
    clearTimeout(screen.line.timer);
  };
}

export default { render };

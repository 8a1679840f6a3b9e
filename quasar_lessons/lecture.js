// Looks after the page that --present shows. As a module, this runs once every cell has been run.

const WIDGET = "application/vnd.jupyter.widget-view+json";
const EVERY = 2000; // ms between looks at the page and the connection
const MISSES = 3; // so many looks in a row that find no kernel mean that it is gone

const notice = document.createElement("div");
notice.className = "q-notice";
notice.setAttribute("role", "alert");

function tell(sentence) {
  if (notice.textContent !== sentence) notice.textContent = sentence;
  if (!notice.isConnected) document.body.append(notice);
}

// Where each widget belongs, and its id. Voilà removes these scripts as it shows them.
const widgets = new Map();
for (const script of document.querySelectorAll("script[type$='cell-output+json']")) {
  const widget = JSON.parse(script.textContent).data?.[WIDGET];
  if (widget) widgets.set(script.parentElement, widget.model_id);
}

// ipywidgets gives up on a widget whose state takes two seconds to arrive. Show it after all.
async function showLateWidgets() {
  const manager = window.jupyterapp?.widgetManager;
  for (const [output, id] of widgets) {
    const failure = output.querySelector(".jp-OutputArea-output.jupyter-widgets");
    if (!failure || !manager?.has_model(id)) continue;
    widgets.delete(output);
    const view = await manager.create_view(await manager.get_model(id));
    failure.replaceChildren();
    view.luminoWidget.constructor.attach(view.luminoWidget, failure);
  }
}

async function isConnected() {
  const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").text);
  try {
    const signal = AbortSignal.timeout(2 * EVERY);
    const answer = await fetch(`${baseUrl}api/kernels/${kernelId}`, { signal });
    const kernel = await answer.json();
    // The page opens its connection when it starts, which can take a while.
    const starting = !document.querySelector(".q-live");
    return answer.ok && (kernel.connections > 0 || starting);
  } catch {
    return false;
  }
}

async function watch() {
  let misses = 0;
  while (true) {
    await new Promise((wake) => setTimeout(wake, EVERY));
    await showLateWidgets();
    misses = (await isConnected()) ? 0 : misses + 1;
    const restarted = document.querySelector(".jupyter-widgets-disconnected");
    if (misses >= MISSES || restarted) tell("The connection has been lost. Reload this page.");
    else notice.remove();
  }
}

// A cell that fails is the last to be run, and its message may be many screens down.
const error = [...document.querySelectorAll(".jp-Cell")].at(-1).querySelector("pre:has(.ansi-red-fg)");
if (error) tell(`${error.textContent.trim()}\n\nMend the notebook, save it, and reload this page.`);
else watch();

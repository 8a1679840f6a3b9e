// The bar under a lesson: what Python is doing, where the work lives, and a few buttons.
const NOTICEABLE = 1000; // milliseconds of work, before the bar says so and offers to stop it

const HTML = `<aside class="q-bar" aria-label="Your work">
  <p class="news" hidden><span role="status"></span> <button></button></p>
  <p class="python"><i></i>
    <span role="status"></span>
    <button class="stop">Stop and restart Python</button>
    <button class="run">Run all cells</button></p>
  <p><a href="../../docs/your-work.html" target="_blank">Your work is saved in this browser only.</a>
    <button class="download">Download my work</button></p>
</aside>`;
// Run All clears every output as it begins, so those below an endless cell are gone too.
const STOPPED = "Stopped. Mend the cell, and press Run all cells to get back every output and tick.";

export function showBar({ shell, commands }, session, download) {
  document.body.insertAdjacentHTML("beforeend", HTML);
  const bar = document.body.lastElementChild;

  part(".run").onclick = () => commands.execute("notebook:run-all-cells");
  part(".download").onclick = () => attempt(download);
  part(".stop").onclick = () => {
    session.restartKernel();
    tell(STOPPED);
  };

  let timer;
  showPython("starting");
  session.statusChanged.connect((_, status) => {
    clearTimeout(timer);
    if (status === "busy") timer = setTimeout(showPython, NOTICEABLE, "working");
    else showPython(status === "idle" ? "ready" : "starting");
  });

  // The bar has more lines on a narrow screen. The lesson gets the rest of the window.
  new ResizeObserver(() => {
    shell.node.style.bottom = `${bar.offsetHeight}px`;
    shell.fit();
  }).observe(bar);
}

// A message above the rest of the bar, with one button, which closes it.
export function tell(words, label = "Close", action = () => {}) {
  part(".news").hidden = false;
  part(".news span").textContent = words;
  part(".news button").textContent = label;
  part(".news button").onclick = () => {
    part(".news").hidden = true;
    attempt(action);
  };
}

function showPython(state) {
  const python = part(".python");
  if (python.dataset.state === state) return; // or it is read aloud again
  python.dataset.state = state;
  part(".python span").textContent = `Python is ${state}.`;
}

async function attempt(action) {
  try {
    await action();
  } catch (error) {
    tell(`That did not work: ${error.message}`);
  }
}

function part(selector) {
  return document.querySelector(`.q-bar ${selector}`);
}

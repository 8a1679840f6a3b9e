// A lesson is saved in the browser's own storage whenever it changes.
const PAUSE = 500; // milliseconds from a change to its save
const WIDGET = "application/vnd.jupyter.widget-view+json";
// A host has one localStorage, and may have several courses.
const UNSAVED = new URL("../notebooks/unsaved/", location.href).href;

export function keepSaved(context) {
  let timer = null;
  context.model.contentChanged.connect(() => {
    context.model.dirty = true; // until a save has ended
    timer ??= setTimeout(() => {
      timer = null;
      save(context); // if that fails, Jupyter tells the student why
    }, PAUSE);
  });

  // A page that is closing has no time for a save. localStorage is small, but writes at once.
  window.addEventListener("pagehide", () => {
    if (!context.model.dirty) return;
    const unsaved = { time: new Date().toISOString(), notebook: context.model.toJSON() };
    localStorage.setItem(UNSAVED + encodeURI(context.path), JSON.stringify(unsaved));
  });
  navigator.storage?.persist(); // asks the browser not to clear our storage when space is short
}

export function save(context) {
  // No other tab holds this lesson, so Jupyter need never ask whose version to keep.
  context.lastModifiedCheckMargin = Infinity;
  return context.save();
}

// Finish the saves that closing pages had no time for, unless the file has since been replaced.
export async function finishSaves(files) {
  for (const [key, text] of Object.entries(localStorage)) {
    if (!key.startsWith(UNSAVED)) continue;
    const path = decodeURI(key.replace(UNSAVED, ""));
    const { time, notebook } = JSON.parse(text);
    const stored = await find(files, path);
    if (time >= stored?.last_modified) await saveNotebook(files, path, notebook);
    localStorage.removeItem(key);
  }
}

// What is known about a file, or null if there is none.
export function find(files, path) {
  return files.get(path).catch(() => null);
}

export function saveNotebook(files, path, content) {
  return files.save(path, { type: "notebook", format: "json", content });
}

// A kernel ends with its page, so no saved widget can come back. Each has a still picture, which
// Jupyter shows only in a cell that it trusts. Trust guards nothing here: with no server to sign
// a file, the file has only to say that it is trusted.
export function showStills(notebook) {
  for (const cell of notebook.cells) {
    if (cell.type !== "code") continue;
    const outputs = cell.outputs.toJSON();
    const others = outputs.filter((output) => !output.data?.[WIDGET]);
    if (others.length < outputs.length) cell.outputs.fromJSON(others);
    cell.trusted = true;
  }
}

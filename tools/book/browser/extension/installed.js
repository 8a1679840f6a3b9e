// A cell with the tag "installed" needs a package that the browser lacks. It is not run here.
// Its note is added to the page, not to the notebook, so a downloaded lesson runs whole.
const NOTE = `<p class="q-installed">This cell needs
  <a href="../../docs/installed.html" target="_blank">the installed course</a>,
  so here it shows its saved output.</p>`;

export function needsInstalledCourse({ model }) {
  return model.type === "code" && model.getMetadata("tags")?.includes("installed");
}

export function noteInstalledCells(notebook) {
  async function note(cell) {
    await cell.ready;
    if (cell.isDisposed || !needsInstalledCourse(cell)) return;
    if (!cell.node.querySelector(".q-installed")) cell.node.insertAdjacentHTML("afterbegin", NOTE);
  }

  notebook.widgets.forEach(note);
  notebook.model.cells.changed.connect(() => notebook.widgets.forEach(note));
}

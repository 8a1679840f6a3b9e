// What we add to JupyterLite. Each lesson opens in a tab of its own, with its own kernel.
import { showBar, tell } from "./bar.js";
import { offerCorrections, useNewestSite } from "./corrections.js";
import { downloadWork } from "./download.js";
import { needsInstalledCourse, noteInstalledCells } from "./installed.js";
import { find, finishSaves, keepSaved, showStills } from "./saving.js";
import { announceChanges, hold, leaveFor } from "./tabs.js";

const KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel";
const NO_FILES =
  "Your answers are saved, but Python cannot use files or keep your designs. " +
  "That needs an https address, and an ordinary window.";

// `library` gives one of JupyterLite's own libraries, by its name.
export async function makePlugins(library) {
  const notebooks = await library("@jupyterlab/notebook");
  const { IServiceWorkerManager } = await library("@jupyterlite/apputils");
  const { PageConfig } = await library("@jupyterlab/coreutils");
  await useNewestSite(PageConfig.getOption("quasarBuild"));

  // As Jupyter's server does, tell Python its notebook's name. Designs are kept under it.
  const path = new URLSearchParams(location.search).get("path") ?? "";
  const settings = JSON.parse(PageConfig.getOption("litePluginSettings"));
  settings[KERNEL].loadPyodideOptions.env.JPY_SESSION_NAME = path;
  PageConfig.setOption("litePluginSettings", JSON.stringify(settings));

  async function runCell(options) {
    if (needsInstalledCourse(options.cell)) {
      options.onCellExecuted({ cell: options.cell, success: true }); // it keeps its saved output
      return true;
    }
    await options.sessionContext.ready; // any sooner, and Jupyter asks which kernel to use
    return notebooks.runCell(options);
  }

  // JupyterLite opens the lesson once this has ended.
  async function activate(app, serviceWorker) {
    const files = app.serviceManager.contents;
    if (PageConfig.getOption("notebookPage") === "notebooks") {
      if ((await find(files, path))?.type !== "notebook") leaveFor("missing.html", path);
      await hold(path, app.shell);
    } else {
      announceChanges(files);
    }
    await finishSaves(files);
    // Python reaches the student's files through the service worker, so that must start first.
    if (navigator.serviceWorker) await serviceWorker.ready.catch(console.warn);

    app.shell.currentChanged.connect(async (shell) => {
      if (!(shell.currentWidget instanceof notebooks.NotebookPanel)) return;
      const { context, content } = shell.currentWidget;
      await context.ready;
      keepSaved(context);
      // A page holds one name, so a lesson that is renamed opens afresh.
      context.pathChanged.connect(() => leaveFor("../../notebooks/index.html", context.path, context));
      showStills(context.model);
      noteInstalledCells(content);
      showBar(app, context.sessionContext, () => downloadWork(files, context));
      if (!serviceWorker.enabled) tell(NO_FILES);
      await offerCorrections(app, context);
    });
  }

  return [
    { id: "quasar:run", provides: notebooks.INotebookCellExecutor, activate: () => ({ runCell }) },
    { id: "quasar:lessons", autoStart: true, requires: [IServiceWorkerManager], activate },
  ];
}

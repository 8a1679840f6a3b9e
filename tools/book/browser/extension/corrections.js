// When the teacher publishes a newer site, a student's saved copy of a lesson stays as it is,
// until they take the corrections. That is the same merge as `quasar-lessons --update`.
import { tell } from "./bar.js";
import { save, saveNotebook, showStills } from "./saving.js";

const ROOT = new URL("../../", import.meta.url);
const ORIGINAL = "quasar_lessons"; // in a notebook's metadata: the lesson as it was when copied
const EARLIER = "earlier-versions";

// A browser may keep the site's files for days, and would then mix old ones with new. So from
// now on the page asks the host first, and uses the browser's copy only if there is no network.
export async function useNewestSite(runningBuild) {
  const plain = window.fetch;
  window.fetch = (url, options) =>
    plain(url, { ...options, cache: "no-cache" }).catch(() => plain(url, options));

  const response = await fetch(new URL("jupyter-lite.json", ROOT));
  const newest = (await response.json())["jupyter-config-data"];
  if (newest.quasarBuild !== runningBuild) location.reload();
}

export async function offerCorrections({ shell, serviceManager }, context) {
  const { model, path } = context;
  const files = serviceManager.contents;
  const response = await published(path);
  if (!response.ok) return; // a notebook of the student's own
  const lesson = await response.json();
  const original = model.getMetadata(ORIGINAL);
  const today = lesson.metadata[ORIGINAL];
  if (original?.edition > today.edition) return; // the copy is from a later release
  // The teacher's .py files that this lesson uses, if they have changed.
  const corrected = Object.keys(today.files).filter(
    (name) => today.files[name] !== original?.files?.[name],
  );
  if (today.began === original?.began && !corrected.length) return;

  tell("This lesson has been corrected.", "Update it, and keep my work", async () => {
    tell("The lesson is locked while it is updated.");
    shell.node.inert = true;
    try {
      const copy = model.toJSON();
      await files.save(EARLIER, { type: "directory" });
      await saveNotebook(files, earlier(path), copy);
      for (const name of corrected) {
        // A file that the student has edited hides the site's own.
        const { content } = await files.get(name, { content: true });
        const newest = await published(name);
        if (content !== (await newest.text())) await files.rename(name, earlier(name));
      }
      model.fromJSON(await merge(serviceManager.kernels, copy, lesson));
      showStills(model);
      await save(context);
    } finally {
      shell.node.inert = false;
    }
    tell(`The lesson is up to date. Press Run all cells. Your old copy is in ${EARLIER}.`);
  });
}

// This has a Python of its own, since the lesson's may be in a cell that never ends.
async function merge(kernels, copy, lesson) {
  const texts = [JSON.stringify(copy), JSON.stringify(lesson)];
  const quoted = texts.map((text) => JSON.stringify(text)); // Python reads these as strings
  const code = `__import__("quasar_browser").print_updated(${quoted})`;

  const kernel = await kernels.startNew({ name: "python" });
  const request = kernel.requestExecute({ code });
  let printed = "";
  request.onIOPub = ({ content }) => {
    if (content.name === "stdout") printed += content.text;
  };
  const { content } = await request.done;
  kernel.shutdown();
  if (content.status !== "ok") throw new Error(content.evalue);
  return JSON.parse(printed);
}

function published(name) {
  return fetch(new URL(`files/${encodeURIComponent(name)}`, ROOT));
}

function earlier(name) {
  return `${EARLIER}/${new Date().toISOString().replaceAll(":", "-")} ${name}`;
}

// All of a student's files in one zip: a lessons folder, as the installed course has it.
import { finishSaves } from "./saving.js";

const INSTALLED_KERNEL = { name: "python3", display_name: "Python 3", language: "python" };

export async function downloadWork(files, open) {
  // A file's bytes. For a folder, an object with the same for each name in it.
  async function read(path) {
    if (path === open.path) return asBytes(open.model.toJSON()); // as on the screen, saved or not
    const { type, format, content } = await files.get(path, { content: true });
    if (type === "directory") {
      const folder = {};
      for (const entry of content) folder[entry.name] = await read(entry.path);
      return folder;
    }
    if (format === "base64") return Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0));
    return format === "text" ? strToU8(content) : asBytes(content);
  }

  function asBytes(json) {
    if (json.metadata?.kernelspec) json.metadata.kernelspec = INSTALLED_KERNEL;
    return strToU8(JSON.stringify(json, null, 1));
  }

  const { strToU8, zipSync } = await import("./fflate.js");
  await finishSaves(files);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([zipSync({ "my-lessons": await read("") })]));
  link.download = "my-lessons.zip";
  link.click();
}

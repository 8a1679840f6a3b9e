// Run precompile.py in the browser's Python, under Node:  node precompile.mjs PYODIDE PACKAGES
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, packages] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/runtime", runtime);
pyodide.mountNodeFS(pyodide.runPython("import site; site.getsitepackages()[0]"), packages);
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf-8"));

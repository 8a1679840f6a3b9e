"""Import all that a lesson might, and keep its bytecode. precompile.mjs runs this in Pyodide.

Bytecode for every module would double the download, so the others are left as source.
"""

import importlib
import pkgutil
import py_compile
import sys
import zipfile

import quasar_lib

STANDARD_LIBRARY = "/runtime/python_stdlib.zip"
# Unpacking changes a file's date, by which Python would otherwise judge its bytecode stale.
ALWAYS_FRESH = py_compile.PycInvalidationMode.UNCHECKED_HASH


def import_everything() -> None:
    for name in ("quasar_browser", "numpy.random", "statistics"):
        importlib.import_module(name)
    sys.excepthook = sys.__excepthook__  # which the kernel took over

    for module in pkgutil.walk_packages(quasar_lib.__path__, "quasar_lib."):
        if ".machinery." not in module.name:  # which the rest imports, where the browser can
            importlib.import_module(module.name)


def compile_what_was_imported() -> None:
    files = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    sources = sorted(file for file in files if file and file.endswith(".py"))
    with zipfile.ZipFile(STANDARD_LIBRARY, "a", zipfile.ZIP_DEFLATED) as library:
        for source in sources:
            _, zipped, name = source.partition(".zip/")
            if zipped:
                copy = library.extract(name, "/tmp")
                compiled = py_compile.compile(copy, dfile=source, invalidation_mode=ALWAYS_FRESH)
                library.write(compiled, name + "c")
            else:
                py_compile.compile(source, invalidation_mode=ALWAYS_FRESH)


import_everything()
compile_what_was_imported()

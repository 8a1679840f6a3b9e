"""Build the students' site in the folder site/:  python run.py book [--from FOLDER]"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from quasar_lessons.editions import Edition

from . import fetching, layout, lite

SITE = fetching.PROJECT / "site"


def build(edition: Edition, site: Path, scratch: Path) -> None:
    layout.write(edition, site)  # first, so that a fault in a notebook shows at once
    print("Building the site. This takes a minute or two.", flush=True)
    add_mathjax(site / "mathjax", scratch)
    lite.build(edition, site / "run", scratch)
    # Without this file, GitHub Pages leaves out the files whose names begin with "_".
    (site / ".nojekyll").touch()


def add_mathjax(folder: Path, scratch: Path) -> None:
    """It draws the formulas, as it does in JupyterLab. Its main font comes with it."""
    # The pages need none of its speech, SVG or sources.
    unused = shutil.ignore_patterns("sre", "svg*", "*mml-*", "tex-svg*", "?js", "examples", "def")
    shutil.copytree(fetching.from_npm("mathjax", "4.x", scratch), folder, ignore=unused)
    fonts = fetching.from_npm("@mathjax/mathjax-mhchem-font-extension", "4.x", scratch).parent
    shutil.copytree(fonts, folder / "fonts", ignore=unused)


def publish(folder: Path | None) -> None:
    edition = Edition(folder)
    if edition.folder.resolve().is_relative_to(SITE.resolve()):
        raise ValueError(f"The build replaces {SITE}. Move your lessons out of it.")
    for name, reason in edition.skipped.items():
        print(f"Left out {name}: {reason}.")

    # The old site stays until the new one is whole.
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary).resolve()
        build(edition, scratch / "site", scratch)
        if SITE.exists():
            shutil.rmtree(SITE)
        shutil.move(scratch / "site", SITE)

    print("The site has these files of yours, for anybody who has its address:")
    for name in [*edition.lessons, *edition.files]:
        print(f"    {name}")
    print(f"It is in {SITE}. To try it, open http://127.0.0.1:8000 after running:")
    print(f'    python -m http.server --bind 127.0.0.1 --directory "{SITE}"')


def main() -> None:
    parser = argparse.ArgumentParser("python run.py book", description=__doc__, allow_abbrev=False)
    parser.add_argument("--from", dest="folder", type=Path, help="a teacher's own edition")
    folder = parser.parse_args().folder
    try:
        publish(folder and folder.expanduser().absolute())
    except (OSError, ValueError) as error:
        sys.exit(f"{error}\nThe site was not built.")


if __name__ == "__main__":
    main()

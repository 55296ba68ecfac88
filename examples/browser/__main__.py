"""Gathers the page, Pyodide and the engine in a folder for any static server: `python -m examples.browser [FOLDER]`."""

import argparse
import shutil
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PYODIDE = ROOT / "node_modules" / "pyodide"


def gather(folder: Path) -> None:
    shutil.copytree(PYODIDE, folder / "pyodide", dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.html", "*.map"))
    for name in ("index.html", "page.css", "page.js", "heads_up.py"):
        shutil.copy(HERE / name, folder)
    with zipfile.ZipFile(folder / "engine.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted((ROOT / "engine").rglob("*.py")):
            archive.write(path, path.relative_to(ROOT))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m examples.browser", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("build/browser"))
    target = parser.parse_args().folder
    if not PYODIDE.is_dir():
        parser.error("Pyodide is missing. Run: npm ci")
    gather(target)
    print(f"Now run: python -m http.server --bind 127.0.0.1 --directory {target}")

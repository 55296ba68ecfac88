"""Record a release's stored data and public surface: `python -m tests.releases.record NAME GIT_REF`."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.releases.record", description=__doc__)
    parser.add_argument("name", help="the release's name, which becomes a folder in tests/releases/recorded")
    parser.add_argument("ref", help="the release's commit or tag")
    options = parser.parse_args()
    destination = HERE / "recorded" / options.name
    if destination.exists():
        parser.error(f"{options.name} is recorded already, and a release is never recorded twice")
    archive = subprocess.run(["git", "archive", options.ref], cwd=HERE.parents[1], stdout=subprocess.PIPE)
    if archive.returncode:
        parser.error(f"git cannot read {options.ref}")

    # Today's recorder runs inside a copy of the release, so every other import finds the release's code.
    with tempfile.TemporaryDirectory() as checkout:
        subprocess.run(["tar", "-x"], input=archive.stdout, cwd=checkout, check=True)
        shutil.copytree(HERE, Path(checkout, "tests/releases"), dirs_exist_ok=True)
        draft = Path(checkout, "draft")
        draft.mkdir()
        environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings", "PYTHONPATH": checkout}
        if subprocess.call([sys.executable, "-m", "tests.releases.recorder", draft], cwd=checkout, env=environment):
            sys.exit("Nothing was recorded.")
        shutil.copytree(draft, destination)
    print(f"Recorded {destination}.")


if __name__ == "__main__":
    main()

import json
import subprocess
import sys

from tests.stack import ROOT


def save_and_verify(page, button):
    """Gives the exit status of `python -m engine verify`, and its verdict together with the receipt's witness."""
    with page.expect_download() as download:
        button.click()
    path = download.value.path()
    command = [sys.executable, "-m", "engine", "verify", "--json", path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    return done.returncode, json.loads(done.stdout) | {"witness": json.loads(path.read_text()).get("witness")}

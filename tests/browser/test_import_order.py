"""ESLint holds the order of the features in static/js."""

import json
import subprocess

import pytest

from tests.programs import find_node
from tests.stack import ROOT

FORBIDDEN = "play may not import tournaments."


@pytest.mark.parametrize(
    ("file", "text", "complaints"),
    [
        ("tournaments/new.js", 'import "../play/page.js";', []),
        ("play/new.js", 'import "../tournaments/page.js";', [FORBIDDEN]),
        ("play/dock/new.js", 'await import("../../tournaments/page.js");', [FORBIDDEN]),
        ("play/new.js", '/** @import {Stage} from "../tournaments/types.js" */', [FORBIDDEN]),
        ("play/checker/new.js", 'export * from "../words.js";', ["play/checker may not import play."]),
        ("misc/new.js", "export {};", ["This file is in no feature's folder."]),
    ],
)
@pytest.mark.slow
def test_a_feature_imports_only_those_below_it(file, text, complaints):
    eslint = [find_node() / "node", ROOT / "node_modules/eslint/bin/eslint.js", "--format", "json"]
    command = [*eslint, "--stdin", "--stdin-filename", f"static/js/{file}"]
    [report] = json.loads(
        subprocess.run(command, input=text, cwd=ROOT, capture_output=True, text=True, check=False).stdout
    )

    assert [message["message"] for message in report["messages"]] == complaints

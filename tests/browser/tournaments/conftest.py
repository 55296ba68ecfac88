import json
import subprocess

import pytest

from tests.browser.tournaments.people import Entrant

SERVE = "from tests.browser.tournaments import server_side; server_side.serve()"


@pytest.fixture(scope="session")
def on_server(site):
    """Calls a function of server_side.py, in a process of the started site."""
    with site.spawn("shell", "--no-imports", "--command", SERVE, stdin=subprocess.PIPE, stderr=None) as process:

        def call(name, *arguments, **options):
            print(json.dumps([name, arguments, options]), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield call


@pytest.fixture
def entrant(visitor):
    return lambda *size, **options: Entrant(visitor(*size, **options).page)

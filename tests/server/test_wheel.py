import re
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import distributions

import pytest

from tests.server.test_crashes import start_a_hand
from tests.stack import ROOT

PAGES = ["/", "/rules/", "/odds/?hand=AsAh&hand=KsKh", "/admin/login/", "/api/v1/docs/"]
FILES = ["/static/js/play/page.js", "/static/css/shared/base.css", "/static/admin/css/base.css"]
PLAY = "from engine import *; table = Table(players=['Ann', 'Bob']); table.deal(); table.fold(); print(table.winners)"


def install_wheel(project, folder):
    """Builds the project's wheel, and installs it alone in a new environment, whose folder is returned."""
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=project, check=True)
    home = folder / "environment"
    venv.create(home, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python", "install", "--no-deps", "--no-index"]
    subprocess.run([*pip, *folder.glob("*.whl")], check=True)
    return home


def test_the_engines_wheel_plays_a_hand_with_nothing_else_installed(tmp_path):
    home = install_wheel(ROOT / "engine", tmp_path)
    played = subprocess.check_output([home / "bin/python", "-I", "-c", PLAY], cwd=tmp_path, text=True)
    assert played == "{'Bob': 10}\n"

    (package,) = distributions(path=list(map(str, home.glob("lib/*/site-packages"))))
    sources = {path.relative_to(ROOT).as_posix() for path in (ROOT / "engine").rglob("*.py")}
    installed = {str(file) for file in package.files if file.suffix in (".py", ".typed", ".toml")}
    assert installed == {
        *sources,
        "engine/py.typed",
    }
    site = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert (package.name, package.version) == ("pokersite-engine", site["version"])
    assert not re.search("django|celery|psycopg|redis", " ".join(package.requires))
    assert any(re.match("pettingzoo.*extra == 'rl'", needed) for needed in package.requires)


@pytest.mark.slowest
def test_the_wheel_runs_the_whole_site_outside_the_checkout(stack, tmp_path, monkeypatch):
    """It borrows its dependencies from the tests' environment. `.ci/run` shows that requirements.txt has them all."""
    monkeypatch.chdir(tmp_path)
    home = install_wheel(ROOT, tmp_path)
    (next(home.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    stack.program = [home / "bin/pokersite"]
    for variable in ("DJANGO_SETTINGS_MODULE", "PYTHONPATH"):
        stack.environment.pop(variable, None)
    stack.start()
    assert stack.python("import engine; print(engine.__file__)").startswith(str(home))
    assert {path: stack.get(path).status for path in PAGES + FILES} == dict.fromkeys(PAGES + FILES, 200)
    linked = re.findall(r'"(/assets/[^"]+)"', stack.get("/").text)
    assert {stack.request("HEAD", path).status for path in linked} == {200}
    (ann, bob), _ = start_a_hand(stack, action_seconds=3600)
    ann.act("raise", amount=500)
    bob.act("call")
    assert sum(award["amount"] for award in bob.until(lambda view: view["hand"]["awards"])["hand"]["awards"]) == 1_000
    assert stack.manage("audit").stdout.startswith("No differences")

import re
import subprocess
import sys
import sysconfig
import venv

from tests.server.test_crashes import start_a_hand
from tests.stack import ROOT

PAGES = ["/", "/rules/", "/odds/?hand=AsAh&hand=KsKh", "/admin/login/", "/api/v1/docs/"]
FILES = ["/static/js/play/page.js", "/static/css/shared/base.css", "/static/admin/css/base.css"]


def test_the_wheel_runs_the_whole_site_outside_the_checkout(stack, tmp_path, monkeypatch):
    """It borrows its dependencies from the tests' environment. `.ci/run` shows that requirements.txt has them all."""
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    monkeypatch.chdir(tmp_path)
    home = tmp_path / "environment"
    venv.create(home, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python", "install", "--no-deps", "--no-index"]
    subprocess.run([*pip, *tmp_path.glob("*.whl")], check=True)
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

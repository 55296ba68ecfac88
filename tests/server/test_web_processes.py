"""How many web processes `serve` runs."""

from functools import partial
from unittest.mock import Mock

import pytest
from django.core.management import CommandError, call_command

from pokersite.server import supervisor
from pokersite.server.folder import DataFolder
from pokersite.server.web_load import BUSY_SECONDS, QUIET_SECONDS, WebLoad
from tests.stack import PATIENCE, eventually


class Site:
    """A supervisor whose web processes are stand-ins, on a machine with four cores."""

    def __init__(self, tmp_path, monkeypatch, web_processes=None):
        self.now, self.started, self.has_visitors = 0, [], False
        monkeypatch.setattr("os.sched_getaffinity", lambda _: range(4), raising=False)
        monkeypatch.setattr(supervisor, "has_visitors", lambda *_: self.has_visitors)
        listener = Mock(getsockname=lambda: ("127.0.0.1", 8000))
        folder = DataFolder(tmp_path)
        folder.create()
        servers = Mock(folder=folder, private=[])
        self.supervisor = supervisor.Supervisor(Mock(start=self.launch), listener, servers, None, web_processes)
        self.supervisor._start_web(self.supervisor._new_web())
        self.load = WebLoad(0)

    def launch(self, service, _listener, url, occasion):
        self.started.append((service.name, url, occasion))
        process = Mock(used=0)
        process.cpu_times = lambda: (process.used, 0)
        service.process, service.ask_to_stop = lambda: process, Mock()

    def run(self, seconds, cores):
        """Returns the web processes' names, after they have shared this load for so long."""
        webs = self.supervisor.webs
        for _ in range(seconds):
            self.now += 1
            for web in webs:
                web.process().used += min(cores / len(webs), 1)
            self.load.read(webs, self.now)
            self.supervisor.follow_load(self.load)
        return [web.name for web in webs]


@pytest.fixture
def new_site(tmp_path, monkeypatch):
    return partial(Site, tmp_path, monkeypatch)


def test_web_processes_come_with_a_lasting_load_and_go_when_nobody_uses_them(new_site):
    site = new_site()
    site.run(BUSY_SECONDS - 1, cores=1)
    assert site.run(60, cores=0.5) == ["web"]
    assert site.run(60, cores=1.2) == ["web", "web-2"]
    assert site.run(60, cores=9) == ["web", "web-2", "web-3"]
    assert [occasion for *_, occasion in site.started] == ["started", "added", "added"]

    site.has_visitors = True
    assert len(site.run(QUIET_SECONDS + 1, cores=0)) == 3
    site.has_visitors = False
    assert len(site.run(2, cores=0)) == 2
    assert site.run(3 * QUIET_SECONDS, cores=0) == ["web"]
    assert [each.service.name for each in site.supervisor.restarters] == ["worker", "web"]


def test_a_number_that_is_given_is_kept_under_any_load(new_site):
    assert new_site(1).run(60, cores=9) == ["web"]


def test_every_web_process_follows_the_tunnel(new_site):
    site = new_site()
    site.run(60, cores=1)
    site.supervisor._follow(Mock(problem=None, url="https://new.example"))
    assert site.started[2:] == [(name, "https://new.example", "started") for name in ("web", "web-2")]


@pytest.mark.parametrize("count", ["0", "65", "two"])
def test_a_bad_number_is_refused(count):
    with pytest.raises(CommandError, match="not a number from 1 to 64"):
        call_command("serve", "--web-processes", count)


def test_a_second_process_answers_and_is_restarted_and_stopped_like_the_first(migrated_stack):
    site = migrated_stack.start("--web-processes", 2)
    site.kill_service("web-2")
    site.process("web").suspend()
    try:
        assert site.get("/admin/login/").status == 200
    finally:
        site.process("web").resume()

    # Without the process that they are forked from, as on macOS, roles start as programs of their own.
    for name in ("web-2", "worker"):
        if (parent := site.process(name).parent()).ppid() == site.supervisor.pid:
            parent.kill()
        site.kill_service(name)
        assert site.process(name).ppid() == site.supervisor.pid
    site.kill_service("web")
    site.await_health()

    site.supervisor.kill()
    site.supervisor.wait(PATIENCE)
    eventually(lambda: site.running().keys() == {"postgres", "redis"})

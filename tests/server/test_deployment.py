"""Two web processes behind the real proxy, with deploy/Caddyfile and TLS."""

import json
import re
import ssl
from contextlib import closing, suppress
from http.client import HTTPSConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

import pytest
import yaml
from django.core.management import get_commands
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.cluster import Cluster
from tests.proxy import caddy
from tests.server.test_crashes import OPEN_A_TABLE
from tests.sockets import Socket
from tests.stack import ROOT, Stack, eventually, free_port

DEPLOY = ROOT / "deploy"
METRICS_TOKEN = "m" * 32


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("cluster"), free_port()
    url = f"https://localhost:{port}"
    with (
        Cluster(folder, POKERSITE_URL=url, POKERSITE_METRICS_TOKEN=METRICS_TOKEN) as cluster,
        caddy(folder, url, cluster.ports.values()),
    ):
        cluster.url, cluster.port = url, port
        eventually(lambda: answers(cluster))
        yield cluster


def trust(cluster):
    return ssl.create_default_context(cafile=next(cluster.path.glob("**/authorities/local/root.crt")))


def answers(cluster):
    with suppress(OSError, StopIteration):
        return Visitor(cluster).ask("/healthz").status == 200


class Visitor:
    def __init__(self, cluster):
        self.cluster, self.jar = cluster, SimpleCookie()

    @property
    def cookies(self):
        return "; ".join(f"{name}={cookie.value}" for name, cookie in self.jar.items())

    def ask(self, path, form=None, **headers):
        headers = {"Cookie": self.cookies, "Origin": self.cluster.url, **headers}
        if form is not None:
            form = urlencode(form | {"csrfmiddlewaretoken": self.jar["csrftoken"].value})
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        with closing(HTTPSConnection("localhost", self.cluster.port, context=trust(self.cluster), timeout=60)) as line:
            line.request("POST" if form else "GET", path, form, headers)
            response = line.getresponse()
            response.text = response.read().decode()
        for cookie in response.headers.get_all("Set-Cookie", ()):
            self.jar.load(cookie)
        return response

    def socket(self, key, origin=None):
        tls = {"ssl": trust(self.cluster), "origin": origin or self.cluster.url}
        return Socket(self.cluster.url, key, self.cookies, **tls).greeted()


def log_entries(cluster, event):
    lines = (json.loads(line) for line in cluster.output.splitlines() if line.startswith("{"))
    return [entry for entry in lines if entry.get("event") == event]


def test_friends_play_through_the_proxy_with_secure_cookies_and_their_own_addresses(cluster):
    ann, bob = Visitor(cluster), Visitor(cluster)
    front = ann.ask("/")
    opened = ann.ask("/new/", {"name": "Ann", "game": "holdem", "small_blind": 5, "big_blind": 10})
    key = re.search(r"/t/(\w+)/", opened.headers["Location"])[1]
    assert front.headers["Strict-Transport-Security"]
    assert {bool(cookie["secure"]) for cookie in ann.jar.values()} == {True}
    assert f"{cluster.url}/t/{key}/" in ann.ask(f"/t/{key}/invite/sheet/").text

    bob.ask("/")
    assert bob.ask(f"/t/{key}/join/", {"name": "Bob"}, Origin="https://localhost:1").status == 403
    bob.ask(f"/t/{key}/join/", {"name": "Bob"}, **{"X-Forwarded-For": "203.0.113.9"})
    assert {entry["address"] for entry in log_entries(cluster, "login")} == {"127.0.0.1"}
    with pytest.raises(InvalidStatus, match="403"):
        bob.socket(key, origin=cluster.url.replace("https", "http"))

    host, friend = ann.socket(key), bob.socket(key)
    friend.do("sit", amount=500)
    host.act("fold")
    assert friend.until(lambda view: view["hand"] and view["hand"]["awards"])
    assert key not in cluster.output


def test_a_hand_goes_on_across_two_web_processes_while_one_restarts(cluster):
    key, cookies = json.loads(cluster.python(OPEN_A_TABLE % 3600))
    ann, bob = (Socket(url, key, cookie).greeted() for url, cookie in zip(cluster.urls.values(), cookies, strict=True))
    for seat, player in enumerate((ann, bob)):
        player.do("sit", amount=500, seat=seat)
    ann.act("raise", amount=30)
    bob.act("call")
    bob.act("bet", amount=45)
    cards = bob.view["me"]["cards"]

    cluster.kill("web-2")
    with pytest.raises(ConnectionClosed):
        bob.next("nothing")
    ann.act("call")
    assert all(Visitor(cluster).ask(f"/t/{key}/").status == 200 for _ in range(4))
    cluster.start("web-2")
    cluster.await_health()
    bob = Socket(cluster.urls["web-2"], key, cookies[1]).greeted()
    assert (bob.view["me"]["cards"], bob.view["hand"]["total"]) == (cards, 150)
    bob.act("bet", amount=50)
    ann.act("fold")
    assert bob.until(lambda view: view["hand"]["phase"] == "over")["seats"][1]["stack"] == 575
    assert cluster.manage("audit").stdout.startswith("No differences")
    assert not [secret for secret in (key, *cookies) if secret in cluster.output]


def test_metrics_need_their_token_and_cover_every_process(cluster):
    def metrics():
        text = Visitor(cluster).ask("/metrics", Authorization=f"Bearer {METRICS_TOKEN}").text
        return {name: float(value) for name, value in re.findall(r"^pokersite_(\S+) (\S+)$", text, re.MULTILINE)}

    assert Visitor(cluster).ask("/metrics", Authorization="Bearer guess").status == 401
    before = metrics()
    key, cookies = json.loads(cluster.python(OPEN_A_TABLE % 3600))
    sockets = [Socket(url, key, cookie).greeted() for url, cookie in zip(cluster.urls.values(), cookies, strict=True)]
    for socket in sockets:
        socket.do("sit", amount=500)
    sockets[0].until(lambda view: view["hand"])
    cluster.python("from tables.console.actions.tables import *; pause(Table.objects.latest('pk').pk)")
    counted = ("action_seconds_count", "timer_lag_seconds_count", "hands_dealt_total", "tables_paused")
    eventually(lambda: all(metrics()[name] > before[name] for name in counted) and metrics()["sockets"] >= 2)
    assert metrics()['processes{role="web"}'] >= 2
    assert "write_conflicts_total" in before


def test_with_an_https_url_django_finds_nothing_to_warn_of(cluster):
    assert "no issues" in cluster.manage("check", "--deploy", "--fail-level", "WARNING").stdout


def test_a_web_process_with_another_key_does_not_start(cluster):
    other = Stack(cluster.path / "other", **cluster.environment | {"POKERSITE_SECRET_KEY": "0123456789" * 6})
    assert "POKERSITE_SECRET_KEY must be the same" in other.manage("web", "--port", 0, check=False).stderr


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("POKERSITE_URL", "poker.example.com"),
        ("POKERSITE_URL", "https://example.com/poker"),
        ("POKERSITE_PROXIES", "0.0.0.0/0"),
        ("POKERSITE_SECRET_KEY", "short"),
        ("POKERSITE_CROWD", "many"),
        ("POKERSITE_LOG_FORMAT", "xml"),
    ],
)
@pytest.mark.slow
def test_a_bad_setting_stops_the_start_in_one_line_that_names_it(tmp_path, variable, value):
    refused = Stack(tmp_path, **{variable: value}).manage("serve", check=False)
    assert refused.returncode == 1
    assert re.fullmatch(f"{variable} must .*\n", refused.stderr)


def test_the_deployment_files_name_real_commands_settings_and_folders():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
    units = "".join(unit.read_text() for unit in (DEPLOY / "systemd").iterdir())
    commands = {service["command"][0] for service in services.values() if "build" in service}
    assert commands | {"serve"} == set(re.findall(r"bin/pokersite (\w+)", units)) <= set(get_commands())
    source = "".join(path.read_text() for path in (ROOT / "pokersite").rglob("*.py"))
    assert all(f'"{name}"' in source for name in services["web"]["environment"])
    copied = re.findall(r"^COPY (.*) \S+$", (DEPLOY / "Dockerfile").read_text(), re.MULTILINE)
    assert {(ROOT / name).exists() for name in " ".join(copied).split()} == {True}

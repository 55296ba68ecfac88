"""What the site makes of a request that a tunnel or a proxy has passed on."""

import asyncio

import pytest
import yaml
from django.test import Client

from pokersite.server import proxies
from tests.stack import ROOT

HOST = "poker.example.com"


def as_seen(peer, trusted=proxies.LOOPBACK, **headers):
    async def application(*_):
        pass

    lines = [(name.replace("_", "-").encode(), text.encode()) for name, text in ({"host": HOST} | headers).items()]
    scope = {"type": "http", "scheme": "http", "client": (peer, 1), "headers": lines}
    asyncio.run(proxies.BehindProxies(application, trusted)(scope, None, None))
    return scope


@pytest.mark.parametrize(
    ("public", "peer", "headers", "scheme"),
    [
        (None, "127.0.0.1", {}, "http"),
        (None, "127.0.0.1", {"referer": f"https://{HOST}/t/key/"}, "https"),
        (None, "172.17.0.1", {"origin": f"https://{HOST}"}, "https"),
        (None, "127.0.0.1", {"origin": f"https://{HOST}:444"}, "http"),
        (f"https://{HOST}", "127.0.0.1", {}, "https"),
        (f"https://{HOST}", "127.0.0.1", {"x_forwarded_proto": "http"}, "http"),
        (f"https://{HOST}", "203.0.113.9", {}, "http"),
    ],
)
def test_https_is_recognised_without_x_forwarded_proto(settings, public, peer, headers, scheme):
    settings.PUBLIC_URL = public
    assert as_seen(peer, **headers)["scheme"] == scheme


@pytest.mark.parametrize("path", ["/login/", "/api/v1/tables/join/"])
def test_behind_a_proxy_that_hides_the_host_name_the_refusal_says_what_to_set(ann, path):
    client = Client(enforce_csrf_checks=True)
    client.force_login(ann.player)
    refused = client.post(path, headers={"Origin": f"https://{HOST}"})
    assert refused.status_code == 403
    assert "set POKERSITE_URL" in refused.text


def test_under_compose_an_ipv6_visitor_keeps_their_own_address():
    compose = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())
    assert compose["networks"]["default"]["enable_ipv6"]
    trusted = compose["services"]["web"]["environment"]["POKERSITE_PROXIES"].split(",")
    for proxy in ("fd12:3456::2", "::ffff:172.18.0.2"):
        assert as_seen(proxy, trusted, x_forwarded_for="2001:db8::7")["client"][0] == "2001:db8::7"

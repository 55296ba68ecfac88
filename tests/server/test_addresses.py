import socket
from types import SimpleNamespace

import psutil
import pytest

from pokersite.server import addresses
from tables.management.commands.serve import Command


@pytest.mark.parametrize(
    ("interfaces", "url"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20"}, "http://192.168.1.20:8000"),
        ({"en0": "169.254.3.4", "en1": "10.0.0.7", "utun3": "10.8.0.2"}, "http://10.0.0.7:8000"),
        ({"lo": "127.0.0.1"}, None),
    ],
)
def test_the_lan_address_is_the_one_a_phone_can_reach(monkeypatch, interfaces, url):
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in interfaces.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(interfaces, SimpleNamespace(isup=True)))
    assert addresses.lan_url("0.0.0.0", 8000) == url
    assert addresses.lan_url("127.0.0.1", 8000) is None


def test_the_lan_address_is_printed_with_a_qr_code(capsys, db):
    Command().announce(SimpleNamespace(url="http://127.0.0.1:8000", lan_url="http://10.0.0.7:8000", tunnel=None))
    printed = capsys.readouterr().out
    assert "http://10.0.0.7:8000/" in printed
    assert "█ ▄▄▄▄▄ █" in printed

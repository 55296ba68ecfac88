"""`serve --share`, with stand-ins for the tunnel programs."""

import socket

import psutil
import pytest
from playwright.sync_api import expect

from pokersite.server.errors import SetupError
from pokersite.server.folder import DataFolder
from pokersite.server.sharing import opening, tailscale
from tests.browser.table_page import DESKTOP
from tests.server.tunnels.shared_site import install_stand_in
from tests.server.tunnels.stand_in import ENABLE_LINK, TAILSCALE_NAME, VISITOR
from tests.stack import eventually


@pytest.fixture
def share(tmp_path, monkeypatch):
    """`share(choice, tailscale=mood)` opens a tunnel on a machine that has only the programs that are named."""
    monkeypatch.setattr("pokersite.server.programs.search_path", lambda: [tmp_path])
    monkeypatch.setattr(tailscale, "MAC_APP", tmp_path / "nowhere")
    folder = DataFolder(tmp_path / "data")
    folder.create()

    def open_tunnel(choice, **moods):
        for program, mood in moods.items():
            install_stand_in(tmp_path, program, mood)
        return opening.opened(choice, folder, listener)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield open_tunnel
    assert opening.PROGRAMS["tailscale"](folder, tmp_path, 0).has_ended()


def test_nothing_is_published_without_the_flag(share, tmp_path):
    with share(None, tailscale="works", cloudflared="works") as tunnel:
        assert tunnel is None
    assert not (tmp_path / "calls").exists()


def test_tailscale_is_preferred_and_comes_back_at_the_same_address(share, tmp_path):
    with share("any", tailscale="works", cloudflared="works") as tunnel:
        assert tunnel.url == f"https://{TAILSCALE_NAME}"
        tunnel.kill()
        tunnel.launch()
        eventually(lambda: tunnel.url == f"https://{TAILSCALE_NAME}")
    assert "cloudflared" not in (tmp_path / "calls").read_text()


def test_cloudflared_steps_in_and_the_host_learns_why(share, capsys):
    with share("any", tailscale="logged out", cloudflared="works") as tunnel:
        assert tunnel.url.endswith(".trycloudflare.com")
    assert "Tailscale is logged out" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("choice", "moods", "step"),
    [
        ("any", {}, "install Tailscale .* install cloudflared"),
        ("tailscale", {"cloudflared": "works"}, "install Tailscale"),
        ("cloudflared", {"tailscale": "works"}, "install cloudflared"),
        ("any", {"tailscale": "no daemon"}, "is not running"),
        ("any", {"tailscale": "logged out"}, "is logged out"),
        ("any", {"tailscale": "stopped"}, "is not connected"),
        ("any", {"tailscale": "unapproved"}, "has not approved"),
        ("any", {"tailscale": "waits for funnel"}, ENABLE_LINK.replace("?", ".")),
        ("tailscale", {"tailscale": "no funnel", "cloudflared": "works"}, "allow Funnel"),
        ("any", {"tailscale": "no https"}, "HTTPS certificates"),
        ("any", {"tailscale": "not operator"}, "--operator"),
        ("any", {"tailscale": "port taken"}, "something else on port 443"),
        ("any", {"tailscale": "unforeseen"}, "said: something unforeseen"),
        ("any", {"cloudflared": "offline"}, "check the internet connection"),
    ],
)
def test_where_no_tunnel_opens_one_sentence_gives_the_next_step(share, choice, moods, step):
    with pytest.raises(SetupError, match=step) as refusal, share(choice, **moods):
        pass
    assert ". " not in str(refusal.value).replace("\n", ". ")


@pytest.mark.parametrize(("setting", "value"), [("DEBUG", True), ("PUBLIC_URL", "https://poker.example.com")])
def test_a_site_with_debug_pages_or_another_address_is_not_shared(share, settings, tmp_path, setting, value):
    setattr(settings, setting, value)
    with pytest.raises(SetupError, match=r"POKERSITE_\w+ must be"), share("any", tailscale="works"):
        pass
    assert not (tmp_path / "calls").exists()


def test_a_quick_tunnel_that_is_blocked_says_so_and_one_that_is_dropped_ends(share):
    with share("any", cloudflared="blocked") as tunnel:
        eventually(lambda: "port 7844" in (tunnel.problem or ""))
    with share("any", cloudflared="dropped") as tunnel:
        eventually(tunnel.has_ended)


def test_plain_http_to_the_shared_address_is_redirected_and_localhost_is_not(db, client, settings):
    settings.IS_SHARED, settings.PUBLIC_URL = True, f"https://{TAILSCALE_NAME}"
    settings.ALLOWED_HOSTS = ["localhost", TAILSCALE_NAME]
    assert (
        client.get("/rules/?a=1", headers={"Host": TAILSCALE_NAME})["Location"] == f"{settings.PUBLIC_URL}/rules/?a=1"
    )
    assert client.get("/rules/", headers={"Host": "localhost"}).status_code == 200


def invitation_of(host):
    link = host.page.get_by_label("Link to the table")
    expect(link).not_to_be_empty()
    return link.input_value()


def test_a_host_on_localhost_invites_a_friend_and_the_site_follows_the_tunnel(shared_site, faraway_visitor):
    site = shared_site.share("cloudflared")
    first_address = site.shared_url
    assert all(words in site.output for words in ("█ ▄▄▄▄▄ █", "changes at each start", "Set who may join"))
    assert site.setup_link.startswith(site.url)

    ann, bob = faraway_visitor(DESKTOP), faraway_visitor()
    ann.page.goto(f"{site.url}/new/")
    ann.page.get_by_label("Your name").fill("Ann")
    ann.press("Open the table")
    link = invitation_of(ann)
    assert link.startswith(f"{first_address}/t/")
    bob.page.set_extra_http_headers({"X-Forwarded-For": "198.51.100.1"})
    bob.visit(link).sit("Bob")
    expect(ann.seat("Bob")).to_be_attached()
    assert {cookie["secure"] for cookie in bob.page.context.cookies()} == {True}
    assert {cookie["secure"] for cookie in ann.page.context.cookies()} == {False}
    assert f'address="{VISITOR}"' in site.output
    assert "198.51.100.1" not in site.output
    assert site.through_tunnel("/metrics").status == 404
    assert "/setup/" not in site.through_tunnel("/").text

    site.process("tunnel").kill()
    eventually(lambda: site.shared_url != first_address)
    site.await_tunnel()
    ann.page.goto(link.replace(first_address, site.url) + "invite/sheet/")
    assert invitation_of(ann) == link.replace(first_address, site.shared_url)
    bob.visit(invitation_of(ann))
    assert site.get("/", Host=first_address.removeprefix("https://")).status == 400

    tunnel = site.process("tunnel")
    site.supervisor.kill()
    eventually(lambda: not tunnel.is_running() or tunnel.status() == psutil.STATUS_ZOMBIE)

    site.share()
    assert site.shared_url == f"https://{TAILSCALE_NAME}"
    assert "stays the same" in site.output
    eventually(lambda: list(site.folder.backups.glob("daily-*.zip")))
    site.supervisor.terminate()
    assert site.supervisor.wait() == 0
    assert site.processes() == []
    assert "Traceback" not in site.output

"""The started site, as its host and its visitors meet it."""

import signal
import socket
import stat

import psutil
import pytest

from tests.stack import PATIENCE, SERVICES, eventually

STYLESHEET = "/static/admin/css/base.css"
ADD_ANN = "from tables.models import Player; Player.objects.create_user('Ann')"
COUNT_ANNS = "from tables.models import Player; print(Player.objects.filter(username='Ann').count())"


def post_form(site, host, origin, **headers):
    token = "t" * 32
    headers |= {"Host": host, "Origin": origin, "Cookie": f"csrftoken={token}", "X_CSRFToken": token}
    return site.request("POST", "/admin/login/", **headers).status


def test_start_prints_the_address_once_the_site_is_healthy(site):
    assert f"{site.url}/\n" in site.output
    site.await_health()
    assert site.get("/healthz").status == 200


def test_only_the_web_server_listens_on_a_port_and_only_on_loopback(site):
    sockets = [each for name in SERVICES for each in site.process(name).net_connections()]
    assert {tuple(each.laddr) for each in sockets if each.status == psutil.CONN_LISTEN} == {("127.0.0.1", site.port)}


def test_other_users_can_reach_neither_sockets_nor_secrets(site):
    folder = site.folder
    for path in (folder.sockets, folder.postgres_sockets, folder.redis_socket, folder.path / "secret-key"):
        assert not path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO), path


def test_an_unknown_page_gives_nothing_away(site):
    response = site.get("/no/such/page/at/all")
    assert response.status == 404
    assert "URLconf" not in response.text


def test_a_browser_asks_before_it_reuses_a_static_file(site):
    first = site.get(STYLESHEET)
    assert first.getheader("Cache-Control") == "no-cache"
    assert site.get(STYLESHEET, If_None_Match=first.getheader("ETag")).status == 304
    assert site.get(STYLESHEET, If_None_Match='"an older release"').text == first.text


@pytest.mark.parametrize(
    ("host", "status"), [("localhost:8000", 200), ("calm-river.trycloudflare.com", 200), ("evil.example", 400)]
)
def test_on_loopback_only_local_and_tunnel_names_are_answered(site, host, status):
    assert site.get("/admin/login/", Host=host).status == status


def test_forms_work_through_a_tunnel_but_not_from_another_site(site):
    host = "calm-river.trycloudflare.com"
    assert post_form(site, host, f"https://{host}", X_Forwarded_Proto="https") == 200
    assert post_form(site, host, "https://other.trycloudflare.com", X_Forwarded_Proto="https") == 403
    # Some tunnels send no X-Forwarded-Proto.
    assert post_form(site, host, f"https://{host}") == 200
    assert post_form(site, host, f"https://{host}.example.com") == 403
    assert post_form(site, host, f"http://{host}", X_Forwarded_Proto="https") == 403


def test_the_printed_link_makes_the_first_admin(own_site, browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(own_site.setup_link)
        page.get_by_label("Your name").fill("Ann")
        page.get_by_label("Password").fill("river of dreams")
        page.get_by_role("button", name="Create admin").click()
        page.wait_for_url(f"{own_site.url}/")
        assert page.goto(f"{own_site.url}/admin/").url == f"{own_site.url}/admin/"
        assert page.goto(own_site.setup_link).status == 404


def test_a_second_start_on_one_data_folder_is_refused_and_harms_nothing(site):
    web = site.process("web")
    second = site.manage("serve", "--port", 0, check=False)
    assert second.returncode == 1
    assert f"already running (process {site.supervisor.pid})" in second.stderr
    assert site.process("web") == web


def test_a_command_uses_the_running_servers_and_leaves_them_running(site):
    postgres = site.process("postgres")
    assert site.python(COUNT_ANNS).isdecimal()
    assert site.process("postgres") == postgres


def test_a_port_in_use_is_named_before_anything_starts(stack):
    with socket.create_server(("127.0.0.1", stack.port)):
        refused = stack.manage("serve", "--port", stack.port, check=False)
    assert f"Port {stack.port} is in use" in refused.stderr
    assert not (stack.folder.path / "postgres").exists()


def test_open_to_the_network_it_answers_to_any_name_and_ctrl_c_stops_everything(migrated_stack):
    site = migrated_stack.start("--host", "0.0.0.0")
    for host in ("192.168.1.20:8000", "den.local:8000"):
        assert post_form(site, host, f"http://{host}") == 200

    site.supervisor.send_signal(signal.SIGINT)
    assert site.supervisor.wait(PATIENCE) == 0
    assert site.processes() == []
    assert "Traceback" not in site.output


def test_health_names_a_part_that_hangs_and_every_service_that_dies_is_restarted(own_site):
    for name, part in (("worker", "timers"), ("postgres", "database"), ("redis", "redis")):
        own_site.process(name).suspend()
        try:
            eventually(lambda part=part: part in own_site.down())
            assert own_site.get("/healthz").status == 503
        finally:
            own_site.process(name).resume()
        own_site.await_health()

    for name in SERVICES:
        own_site.kill_service(name)
        own_site.await_health()
    # No request fails on a pooled connection to the dead Postgres.
    cookie = f"{own_site.python('from django.conf import settings as s; print(s.SESSION_COOKIE_NAME)')}=unknown0"
    assert own_site.get("/admin/login/", Cookie=cookie).status == 200
    own_site.kill_service("postgres")
    own_site.await_health()
    assert own_site.get("/admin/login/", Cookie=cookie).status == 200


def test_a_start_after_kill_9_recovers_by_itself(own_site):
    own_site.python(ADD_ANN)

    own_site.supervisor.kill()
    own_site.start()
    assert own_site.python(COUNT_ANNS) == "1"

    own_site.kill()
    # As after a reboot, an unrelated process now has the pid in Postgres's lock file.
    pid_file = own_site.folder.path / "postgres" / "postmaster.pid"
    pid_file.write_text("1\n" + pid_file.read_text().partition("\n")[2])
    own_site.start()
    assert own_site.python(COUNT_ANNS) == "1"

    own_site.supervisor.terminate()
    assert own_site.supervisor.wait(PATIENCE) == 0
    assert own_site.processes() == []


def test_urls_replace_the_private_servers(stack, servers, settings):
    with servers.postgres.connect() as connection:
        connection.execute("CREATE DATABASE own")
    stack.environment["DATABASE_URL"] = f"postgres://pokersite@/own?host={settings.DATA_FOLDER.postgres_sockets}"
    stack.environment["REDIS_URL"] = f"{settings.REDIS_URL}?db=3"
    stack.start().await_health()
    assert [name for name in SERVICES if stack.process(name)] == ["web", "worker"]

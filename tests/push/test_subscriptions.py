"""Where notifications may go, and when a browser stops getting them."""

import json
import subprocess
import sys
from concurrent.futures import wait

import pytest
from django.utils.translation import gettext_lazy

from engine.errors import Malformed
from tables.accounts.actions import deletion, moderation
from tables.accounts.actions.players import create_guest
from tables.accounts.queries.personal_data import personal_data
from tables.models import PushKey, PushSubscription
from tables.push import sending
from tables.push.services import service_of
from tables.push.subscriptions import MAX_SUBSCRIPTIONS
from tables.shared import outgoing
from tests.push.mock_service import text_of
from tests.shared.visitors import browser_of


def notify(player, seconds=60):
    return sending.send([sending.Notification(player.pk, "Hello", "Friday", "/", "tag", seconds)])


def test_only_the_known_services_are_allowed():
    allowed = {
        "https://fcm.googleapis.com/fcm/send/a:b-c_d": "fcm.googleapis.com",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAA==": "updates.push.services.mozilla.com",
        "https://web.push.apple.com/QGx": "push.apple.com",
        "https://wns2-par02p.notify.windows.com/w/?token=BQ%2b": "notify.windows.com",
    }
    assert {endpoint: service_of(endpoint) for endpoint in allowed} == allowed
    for endpoint in [
        "",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.com/a",
        "https://fcm.googleapis.com@example.com/a",
        "https://example.com\\.push.apple.com/a",
        "https://example.com/.push.apple.com/a",
        "https://example.com#.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://storage.googleapis.com/a",
        "https://a.fcm.googleapis.com/a",
        "https://fcm.googleapis.com/a\n",
        "https://fcm.googleapis.com/a b",
        "https://localhost/a",
        "https://127.0.0.1/a",
        "https://fcm.googleapis.com/" + "a" * 2_000,
    ]:
        with pytest.raises(Malformed, match="push services"):
            service_of(endpoint)


def test_a_player_keeps_a_few_browsers_and_no_bad_keys(service, db):
    ann, bob = create_guest("Ann"), create_guest("Bob")
    devices = [service.subscribe(browser_of(ann)) for _ in range(MAX_SUBSCRIPTIONS + 1)]
    kept = {device.fields["endpoint"] for device in devices[1:]}
    assert set(ann.push_subscriptions.values_list("endpoint", flat=True)) == kept
    assert {device.site_key for device in devices} == {PushKey.objects.get().for_browsers}

    data, fields = personal_data(ann), devices[-1].fields
    assert [each["service"] for each in data["notifications"]] == ["fcm.googleapis.com"] * MAX_SUBSCRIPTIONS
    assert not [secret for secret in fields.values() if secret in json.dumps(data, default=str)]

    client = browser_of(bob)
    for name in fields:
        assert client.post("/notifications/on/", fields | {name: "é\0"}).status_code == 400
    assert not bob.push_subscriptions.exists()
    client.post("/notifications/on/", fields)  # Bob now uses Ann's browser.
    assert PushSubscription.objects.get(endpoint=fields["endpoint"]).player == bob


def test_a_subscription_ends_with_its_login(service, db):
    ann = create_guest("Ann")
    laptop, tablet, phone = (browser_of(ann) for _ in range(3))
    last = [service.subscribe(client) for client in (laptop, tablet, phone)][-1]
    laptop.post("/logout/")
    tablet.post("/notifications/off/")
    assert ann.push_subscriptions.get().endpoint == last.fields["endpoint"]
    ann.set_password("a new password")
    ann.save()
    assert notify(ann) == []
    for end in (moderation.ban, deletion.erase):
        player = create_guest(end.__name__)
        service.subscribe(browser_of(player))
        end(player)
        assert not player.push_subscriptions.exists()


def test_what_the_service_answers_decides_whether_a_subscription_stays(service, transactional_db, caplog):
    ann = create_guest("Ann")
    devices = {status: service.subscribe(browser_of(ann)) for status in (404, 410, 307, 500, "off the curve")}
    for status, device in devices.items():
        device.status = status
    off_the_curve = ann.push_subscriptions.filter(endpoint=devices["off the curve"].fields["endpoint"])
    off_the_curve.update(p256dh=text_of(b"\4" + b"\1" * 64))
    wait(notify(ann, seconds=0))
    assert service.paths == []
    wait(notify(ann))
    kept = set(ann.push_subscriptions.values_list("endpoint", flat=True))
    assert kept == {devices[status].fields["endpoint"] for status in (307, 500)}
    assert (len(service.paths), "/elsewhere" in service.paths) == (4, False)
    assert ("did not take a notification: 500" in caplog.text, "secret" in caplog.text) == (True, False)


def test_a_slow_service_holds_up_neither_the_caller_nor_another_service(service, transactional_db):
    ann, bob = create_guest("Ann"), create_guest("Bob")
    slow, quick = service.subscribe(browser_of(ann)), service.subscribe(browser_of(bob), "web.push.apple.com")
    slow.may_answer.clear()
    stuck = [sent for _ in range(outgoing.THREADS_FOR_A_SERVICE + 1) for sent in notify(ann)]
    wait(notify(bob))
    assert (quick.titles, any(sent.done() for sent in stuck)) == (["Hello"], False)
    slow.may_answer.set()
    wait(stuck)


@pytest.mark.slow
def test_no_process_loads_the_library_as_it_starts():
    code = "import sys, pokersite.asgi, pokersite.urls, tables.tasks; print('webpush' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_each_browser_is_notified_in_its_own_language(service, db):
    ann = create_guest("Ann")
    laptop, phone = browser_of(ann), browser_of(ann)
    phone.post("/language/", {"language": "de"})
    devices = [service.subscribe(client) for client in (laptop, phone)]
    laptop.post("/language/", {"language": "fr"})
    wait(sending.send([sending.Notification(ann.pk, gettext_lazy("Friday"), "Poker", "/", "tag", 60)]))
    assert [device.titles for device in devices] == [["vendredi"], ["Freitag"]]

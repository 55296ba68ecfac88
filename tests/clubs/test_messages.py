"""Reminders and results. Whatever host the site asks for, it reaches only a mock on loopback."""

import json
import re
import threading
from concurrent.futures import wait
from contextlib import contextmanager
from datetime import timedelta
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.db import OperationalError

from engine.errors import Malformed
from tables import tasks
from tables.clubs.actions import answers, delivery, schedules, webhooks
from tables.clubs.chat_services import payload_for, service_of
from tables.clubs.queries.personal_data import clubs_of
from tables.models import ClubMessage, ClubWebhook
from tables.shared import outgoing
from tests.clubs.calendars import schedule
from tests.clubs.harness import club_of
from tests.ledger.nights import words
from tests.push.mock_service import MockService
from tests.shared.games import at_once
from tests.shared.waiting_work import has_work

DISCORD = "https://discord.com/api/webhooks/123456789012345678/hush-hush_token"
SLACK = "https://hooks.slack.com/services/T0001/B0001/hushhush"


class ChatHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.server.may_answer.wait(60)
        status, headers = self.server.replies.pop(0) if self.server.replies else (204, {})
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def mocks(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), ChatHandler) as chat, MockService() as push:
        chat.posts, chat.replies, chat.may_answer = [], [], threading.Event()
        chat.may_answer.set()

        def connect(host):
            return HTTPConnection(*(chat if host == "discord.com" else push).server_address, timeout=60)

        monkeypatch.setattr(outgoing, "connect", connect)
        for server in (chat, push):
            threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield chat, push
        chat.may_answer.set()
        for server in (chat, push):
            server.shutdown()


def deliver():
    assert not wait(delivery.send_waiting_messages(), 60).not_done


def test_only_the_services_own_addresses_are_accepted():
    good = [DISCORD, DISCORD.replace("discord.", "ptb.discordapp."), f"{DISCORD}?thread_id=1", SLACK]
    assert [service_of(address) for address in good] == ["discord", "discord", "discord", "slack"]
    for address in [
        "",
        DISCORD.replace("https", "http"),
        DISCORD.replace(".com", ".com.example.test"),
        DISCORD.replace(".com", ".com@example.test"),
        DISCORD.replace(".com", ".com:8443"),
        DISCORD.replace("discord", "notdiscord"),
        DISCORD.replace("webhooks", "channels"),
        DISCORD.replace("123", "١٢٣"),
        f"{DISCORD}/../../users",
        f"{DISCORD}\n",
        SLACK.replace("hooks.", "files."),
        SLACK.replace("services", "workflows"),
    ]:
        with pytest.raises(Malformed) as refusal:
            service_of(address)
        assert "hush" not in refusal.value.message


def test_names_stay_text_and_long_posts_are_cut_at_a_line():
    name = "@everyone <@1> <!channel> **a** `b` [c](https://d.test) & 🂡"
    text, link = "\n".join([name] * 200), "https://poker.test/c/key/"
    discord, slack = payload_for("discord", text, link), payload_for("slack", text, link)
    *lines, cut, ending = discord["content"].splitlines()
    assert (cut, ending, discord["allowed_mentions"]) == ("…", f"<{link}>", {"parse": []})
    assert 1_800 < len(discord["content"].encode("utf-16-le")) // 2 <= 2_000
    assert {re.sub(r"\\(.)|\u200b", r"\1", line) for line in lines} == {name}
    assert not re.search(r"(?<!\\)[@<*`\[:]|@everyone", lines[0])
    section = slack["blocks"][0]["text"]
    assert (section["type"], slack["mrkdwn"]) == ("plain_text", False)
    assert 2_800 < len(section["text"]) <= 3_000
    assert not re.search("<|@everyone", section["text"] + slack["text"])


def test_a_reminder_and_the_results_go_out_once(transactional_db, mocks, calendar_clock):
    chat, push = mocks
    club = club_of("Ann", "Bob", time_zone="Europe/Paris")
    ann, bob = (push.subscribe(club.browser(name)) for name in ("Ann", "Bob"))
    webhooks.connect_chat(club.owner, f" {DISCORD}/\n")
    deliver()
    [night] = schedule(club, "2030-01-04")
    answers.answer(club["Bob"], night, club["Bob"], "no")
    for moment in ("2030-01-03 18:59", "2030-01-03 19:00", "2030-01-03 19:01"):
        calendar_clock.run_at(moment)
        at_once(deliver, deliver)
    schedules.skip_date(club.owner, night)
    club.night("2029-06-01", Ann=1, Bob=-1)
    club.night("2030-01-03", Bob=5, Cy=-5)
    for moment in ("2030-01-03 19:02", "2030-01-03 19:03", "2030-01-03 19:04"):
        calendar_clock.run_at(moment)
        deliver()
    reminder, called_off = (each["text"] for each in ann.received)
    assert reminder == "Poker night is on Friday 4 January at 20:00 CET."
    assert called_off.endswith("is called off.")
    assert [each["text"] for each in bob.received] == ["The results of Cash game are in."]
    _greeting, first, second, results = (post["content"].replace("\\", "") for post in chat.posts)
    assert (first, second) == (f"{reminder}\nAnn's kitchen\nComing so far: 0", called_off)
    assert "Bob: +5.00" in results
    assert not ClubMessage.objects.exists()


def test_a_webhook_is_kept_secret_and_its_limits_are_respected(transactional_db, mocks, calendar_clock, caplog):
    chat, _push = mocks
    club = club_of("Ann")
    pages = [club.post("reminders/chat/", {"secret": address}) for address in (f"{DISCORD}/x", DISCORD, DISCORD)]
    assert "not a webhook" in words(pages[0])

    def posts_after(seconds):
        calendar_clock.now += timedelta(seconds=seconds)
        deliver()
        return len(chat.posts)

    chat.replies += [(429, {"Retry-After": "30"}), (307, {"Location": "/elsewhere"}), (404, {})]
    chat.may_answer.clear()
    assert has_work(tasks.run_club_calendars)
    [slow] = delivery.send_waiting_messages()
    assert not slow.done()
    chat.may_answer.set()
    slow.result(60)
    assert [posts_after(29), posts_after(1), posts_after(60)] == [1, 2, 2]
    assert chat.posts[0] == chat.posts[1]
    pages.append(club.get("reminders/"))
    assert "did not take the last message" in words(pages[-1])
    assert "webhook_failed" in [getattr(record, "event", None) for record in caplog.records]
    assert "hush" not in "".join(page.text for page in pages) + caplog.text + str(clubs_of(club.owner.player))

    for _ in range(2):
        club.night("2030-01-01", Ann=1, Bob=-1)
    assert [posts_after(60), posts_after(60)] == [3, 3]
    assert ClubWebhook.objects.get().address == ""
    assert "no longer exists" in words(club.get("reminders/"))


def test_each_browser_and_the_chat_have_their_own_language(transactional_db, mocks, calendar_clock):
    chat, push = mocks
    club = club_of("Ann", "Bob")
    club.browser("Bob").cookies["django_language"] = "de"
    bob, ann = (push.subscribe(club.browser(name)) for name in ("Bob", "Ann"))
    club.post("reminders/chat/", {"secret": DISCORD})
    assert "site's languages" in words(club.post("reminders/chat/", {"language": "xx"}))
    assert club.post("reminders/chat/", {"secret": "", "language": "fr"}).context["chat_language"] == "fr"
    deliver()
    schedule(club, "2030-01-04")
    calendar_clock.run_at("2030-01-03 20:00")
    deliver()
    assert "Friday" in ann.received[0]["text"]
    assert "Freitag" in bob.received[0]["text"]
    assert "vendredi" in chat.posts[-1]["content"]


@pytest.mark.parametrize("is_committed", [True, False])
def test_a_commit_without_a_reply_neither_loses_nor_doubles_a_post(transactional_db, mocks, monkeypatch, is_committed):
    locked = webhooks.locked

    @contextmanager
    def without_reply(club):
        monkeypatch.setattr(webhooks, "locked", locked)
        with locked(club):
            yield
            if not is_committed:
                raise OperationalError
        raise OperationalError

    webhooks.connect_chat(club_of("Ann").owner, DISCORD)
    monkeypatch.setattr(webhooks, "locked", without_reply)
    deliver()
    assert (len(mocks[0].posts), ClubMessage.objects.count()) == ((1, 0) if is_committed else (0, 1))

"""What a chat app finds when an invitation is pasted into it."""

import re
import struct
from pathlib import Path
from urllib.robotparser import RobotFileParser

from django.contrib.staticfiles import finders
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.shared.games import home_game
from tests.tournaments.harness import Tourney


def test_a_preview_has_a_picture_and_nothing_private_and_changes_nothing(client, db, time, settings):
    settings.PUBLIC_URL = "https://poker.example.com"
    for game, kind in ((home_game(500, 500).table, "game"), (Tourney(2, start=False).row, "tournament")):
        with CaptureQueriesContext(connection) as queries:
            page = client.get(game.get_absolute_url()).text
        assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
        tags = dict(re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)">', page))
        assert tags.pop("url") == f"https://poker.example.com{game.get_absolute_url()}"
        assert re.fullmatch(r"https://poker\.example\.com/\S+/icons/invitation\.png", tags.pop("image"))
        assert tags["title"] == f"You are invited to a poker {kind}"
        assert not re.search("Ann|Bob|Friday|Club|Host|P0|500", str(tags))
    size = struct.unpack(">II", Path(finders.find("icons/invitation.png")).read_bytes()[16:24])
    assert size == (int(tags["image:width"]), int(tags["image:height"]))


def test_robots_txt_lets_chat_apps_in_and_keeps_search_engines_out(client, db):
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    for app in ("WhatsApp", "TelegramBot", "Twitterbot", "Discordbot", "facebookexternalhit", "Slackbot-LinkExpanding"):
        assert all(robots.can_fetch(app, path) for path in ("/t/a/", "/tournaments/a/", "/static/icons/invitation.png"))
    assert not robots.can_fetch("Googlebot", "/t/a/")

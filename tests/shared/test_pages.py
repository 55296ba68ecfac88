import json
import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.utils.html import escape
from pytest_django.asserts import assertContains

from engine.catalog import GAMES
from tables.home_games.views import lobby
from tests.shared.visitors import guest

pytestmark = pytest.mark.django_db


def test_the_rules_page_teaches_every_game(client):
    page = client.get("/rules/")
    for game in GAMES.values():
        assertContains(page, escape(game.how_to_play))


def test_refusals_have_pages_of_their_own(client):
    assertContains(client.get("/t/nosuchtable/"), "Nothing at this link", status_code=404)
    assertContains(client.get("/", headers={"host": "not a host"}), "made no sense", status_code=400)
    assertContains(Client(enforce_csrf_checks=True).post("/"), "gone stale", status_code=403)


@pytest.mark.parametrize(("fault", "status", "text"), [(PermissionDenied, 403, "Not open"), (OSError, 500, "Misdeal")])
def test_so_do_faults(monkeypatch, fault, status, text):
    def fail(_):
        raise fault

    monkeypatch.setattr(lobby, "public_tables", fail)
    assertContains(Client(raise_request_exception=False).get("/"), text, status_code=status)


def test_a_table_link_is_kept_from_search_engines_and_other_sites(client):
    page = client.get(client.post("/", {"name": "Sam"}).url)
    assertContains(page, '<meta name="robots" content="noindex">')
    assertContains(page, '<meta name="referrer" content="same-origin">')
    assertContains(client.get("/robots.txt"), "Disallow: /t/")


@pytest.mark.parametrize("path", ["/", "/odds/", "/rules/", "/login/", "/signup/", "/logout/", "/account/"])
def test_pages_hold_no_inline_code_and_load_nothing_from_elsewhere(path):
    page = guest().get(path).text
    assert not re.findall(r"<style|\sstyle=|\son[a-z]+=|(?:src|href)=\"(?:https?:)?//", page)
    assert all("src=" in tag or "application/json" in tag for tag in re.findall("<script[^>]*>", page))


def test_the_manifest_has_the_icons_that_it_names():
    manifest = Path(finders.find("icons/manifest.json"))
    icons = json.loads(manifest.read_text())["icons"]
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in icons if (manifest.parent / icon["src"]).exists()}

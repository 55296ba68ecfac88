"""A hand is played, replayed, shared and counted."""

import json
import re
import secrets

from playwright.sync_api import expect

from tests.browser.conftest import WITH_MOTION
from tests.browser.shared.test_pages import check
from tests.browser.table_page import DESKTOP, SIDEWAYS, SIZES_ON_SCREEN, SMALL_PHONE
from tests.stack import eventually

OTHER_GAMES = """
import json, random
from engine.table import Settings, commands
from tables.accounts.actions import players
from tables.home_games.actions import simulation
from tables.home_games.actions.opening import open_home_game
from tables.play.write_path import perform
from tables.models import Share
games = ("stud8", "27-triple", "crazy-pineapple")
table, bots = open_home_game(None, "Mix", Settings(games=games, hands_per_game=1, manual=True)), players.bots()[:3]
for _ in bots:
    perform(table.pk, commands.AddBot(None, bots))
for _ in games:
    perform(table.pk, commands.Deal())
    simulation.play_out(table.pk, random.Random())
perform(table.pk, commands.EndGame(None))
links = [Share.objects.create(hand=hand, player_id=bots[0].id) for hand in table.hands.all()]
print(json.dumps([link.get_absolute_url() for link in links]))
"""


def test_a_hand_is_replayed_shared_revoked_and_counted(open_table, visitor, site):
    url, tag = open_table(), secrets.token_hex(2)
    ann = visitor(SMALL_PHONE).visit(url).sit(f"<i>Ann {tag}", 1000)
    bob = visitor().visit(url).sit(f"Bob {tag}", 1000)
    expect(ann.my_cards).to_have_count(2)
    cards = ann.cards()
    ann.press("Call")
    bob.press("Check")
    bob.bet(20)
    ann.press("Fold")
    expect(ann.log).to_contain_text("wins 20")
    ann.press("Last hand")
    with ann.page.context.expect_page() as opened:
        ann.page.get_by_role("link", name="Replay this hand").click()

    replay = type(ann)(opened.value)
    page, said = replay.page, replay.page.locator("#said > span")
    expect(replay.my_cards).to_have_count(2)
    assert replay.cards() == cards
    replay.press("Step forward")
    expect(said).to_have_text(f"<i>Ann {tag} calls 5")
    page.get_by_role("group", name="Streets").get_by_role("button", name="Flop", exact=True).click()
    expect(replay.board).to_have_count(3)
    expect(page.locator("#chances")).to_contain_text(re.compile(r"\d%vs 1 random"))
    check(page, "No-Limit Hold'em")
    page.keyboard.press("ArrowLeft")
    expect(replay.board).to_have_count(0)
    page.get_by_role("slider").fill("4")
    expect(said).to_have_text(f"Bob {tag} bets 20")
    replay.press("Play")
    expect(replay.result).to_contain_text(f"Bob {tag} wins 20")
    expect(replay.button("Play")).to_be_visible()

    replay.press("Share")
    replay.press("Create link")
    link = page.get_by_label("Link", exact=True).input_value()
    check(page, "Share this hand")
    friend = visitor(DESKTOP)
    friend.page.goto(link)
    expect(friend.page.locator("#said > span")).to_contain_text(f"<i>Ann {tag} is dealt")
    assert friend.cards() == cards
    check(friend.page, "saw it")
    page.get_by_role("link", name="All my links").click()
    check(page, "My links")
    replay.press("Revoke")
    expect(page.get_by_text("The link is revoked")).to_be_visible()
    assert friend.page.reload().status == 404
    expect(friend.page.get_by_role("main")).to_contain_text("Whoever shared the hand may have revoked the link.")

    page.get_by_label("Your history").get_by_role("link", name="Hands").click()
    page.get_by_text("Filter").click()
    page.get_by_label("Result").select_option("Lost")
    page.get_by_label("From").fill("2024-01-01")
    replay.press("Show hands")
    page.wait_for_url(re.compile(r"/hands/\?result=lost&since=2024-01-01&zone=\w"))
    expect(page.locator(".hand-row .card")).to_have_count(5)
    check(page, "My hands")
    filtered = page.url
    page.locator(".hand-row").click()
    expect(replay.my_cards).to_have_count(2)
    replay.press("Share")
    replay.press("Create link")
    page.wait_for_function("() => document.getElementById('link') && document.querySelector('dialog[open]')")
    replay.press("Close")
    page.get_by_role("link", name="My hands").click()
    page.wait_for_url(filtered)
    page.get_by_role("link", name="Download").click()
    check(page, "Download 1 hand")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download PokerStars text").click()
    assert f"[{' '.join(cards)}]" in download.value.path().read_text()

    page.get_by_role("link", name="Statistics").click()
    expect(page.get_by_role("img", name="Over 1 hand, \N{MINUS SIGN}1.0 big blinds")).to_be_visible()
    check(page, f"Ann {tag}")
    eventually(lambda: "still being worked out" not in page.request.get(page.url).text())


def test_stud_and_games_with_discards_are_stepped_through_to_their_result(site, site_shell, visitor):
    onlooker = visitor(SIDEWAYS, **WITH_MOTION)
    page = onlooker.page
    for link in json.loads(site_shell(OTHER_GAMES)):
        page.goto(site.url + link)
        expect(onlooker.my_cards.first).to_be_visible()
        onlooker.button("Step forward").evaluate("next => { while (next.ariaDisabled !== 'true') next.click(); }")
        expect(onlooker.result).to_contain_text(" wins ")
        expect(onlooker.button("Step forward")).to_be_in_viewport(ratio=1)
        page.set_viewport_size({"width": 320, "height": 568})
        page.reload()
        onlooker.press("Result")
        expect(onlooker.button("Result")).to_be_in_viewport(ratio=1)
        assert page.locator("#said > span").evaluate("said => said.scrollHeight <= said.clientHeight + 1")
        assert min(page.locator(".seat:not(.empty) .name").evaluate_all(SIZES_ON_SCREEN)) > 11.5
        page.set_viewport_size(dict(zip(("width", "height"), SIDEWAYS, strict=True)))
    check(page, "saw it")

import json
import re

import pytest
from django.db import transaction

from engine.history.export import FORMATS
from engine.table import commands
from tables.models import Review, Tournament
from tables.tournaments.commands import Start
from tests.shared.api_callers import Caller, fold_round, refusal, table_of, walk
from tests.shared.visitors import browser_of, guest
from tests.study.test_reviews import reviewed
from tests.tournaments.harness import Tourney


def test_a_public_hand_is_listed_for_all_once_it_has_ended(ann, bob, stranger):
    game = table_of(ann, bob, public=True)
    game.do(commands.Deal())
    assert ann.ids() == []
    assert refusal(ann.get(f"hands/{game.table.hands.get().pk}/")) == (404, "not_found")
    hand = fold_round(game)
    assert ann.ids() == stranger.ids() == [hand]


@pytest.mark.usefixtures("_every_way_of_paging")
def test_a_private_table_answers_a_stranger_as_if_it_did_not_exist(ann, bob, stranger):
    game = table_of(ann, bob)
    hand = walk(game)
    routes = ["tables/{table}/", "tables/{table}/view/", "hands/{hand}/", "hands/{hand}/?format=phh"]
    for route in [*routes, "statistics/?player=ann&table={table}"]:
        real, absent = route.format(table=game.id, hand=hand), route.format(table=game.id + 9, hand=hand + 9)
        assert stranger.get(real).content == stranger.get(absent).content != ann.get(real).content
    for verb in ("join", "leave", "act", "commands"):
        assert refusal(stranger.post(f"tables/{game.id}/{verb}/")) == (404, "not_found")
    for query in ({}, {"table": game.id}, {"table": game.table.key}, {"player": "Ann"}):
        assert stranger.ids(**query) == stranger.exported_ids(watched=True, **query) == []
    assert stranger.ids("tables/") == []


def test_a_host_who_only_watches_sees_the_hands_and_exports_them_on_request(ann, bob):
    host = Caller("Host")
    game = table_of(host, ann, bob)
    game.do(commands.Leave(host.player.person))
    hand = walk(game)
    assert (host.ids(), host.exported_ids(), host.exported_ids(watched=True)) == ([hand], [], [hand])


@pytest.mark.usefixtures("_every_way_of_paging")
def test_a_replaced_link_parts_those_who_left_from_those_who_come(ann, bob):
    gone, late = Caller("Gone"), Caller("Late")
    game = table_of(ann, bob, gone)
    together = walk(game)
    game.do(commands.Leave(gone.player.person))
    watched = walk(game)
    assert gone.ids("tables/") == [game.id]
    game.do(commands.ReplaceLink(ann.player.person))
    game.do(commands.Sit(late.player.person, 1_000))
    afterwards = walk(game)
    assert (gone.ids(), late.ids()) == ([watched, together], [afterwards])
    assert ann.ids() == [afterwards, watched, together]
    assert gone.ids("tables/") == []
    for name in (game.id, game.table.key):
        assert refusal(gone.get(f"tables/{name}/view/")) == (404, "not_found")


@pytest.mark.parametrize("public", [False, True])
def test_a_tournament_is_for_its_entrants_and_its_host_unless_it_is_public(stranger, public):
    event = Tourney(4, seats=2, start=False)
    Tournament.objects.update(is_public=public)
    from_any_table = [Caller(event.host), *map(Caller, event.players)]
    event.do(Start(event.host))
    event.visit()
    hands = sorted((fold_round(game) for game in event.games), reverse=True)
    for caller in from_any_table:
        assert caller.ids(tournament=event.id) == hands
    assert len(from_any_table[1].read(f"tournaments/{event.id}/")["standings"]) == 4
    assert stranger.ids() == (hands if public else [])
    assert (len(stranger.ids("tables/")), len(stranger.ids("tournaments/"))) == ((2, 1) if public else (0, 0))
    assert stranger.get(f"tournaments/{event.id}/").status_code == (200 if public else 404)


def test_hole_cards_reach_their_owner_alone_until_they_are_shown(ann, bob, stranger):
    game = table_of(ann, bob, public=True)
    hand = walk(game)
    held = game.view(ann.player)["me"]["cards"]

    def sees_them(caller):
        texts = [caller.get(f"hands/{hand}/", format=format).text for format in ("json", *FORMATS)]
        texts += [caller.export(format=format, watched=True) for format in FORMATS]
        return {all(card in text for card in held) for text in texts}

    assert (sees_them(ann), sees_them(bob), sees_them(stranger)) == ({True}, {False}, {False})
    game.do(commands.Act(ann.player.person, 1, "show"))
    players = stranger.read(f"hands/{hand}/")["players"]
    assert {player["name"]: tuple(player["cards"]) for player in players} == {"Ann": held, "Bob": ("??", "??")}


def test_a_review_shows_only_its_own_players_cards_even_to_those_who_saw_the_hand(game):
    for _ in range(5):
        game.do(commands.Deal(0))
        game.act("fold")
    hand, outsider = game.table.hands.latest("pk"), guest("Gus")
    for path in (f"/hands/sessions/{hand.pk}/review/", "/hands/leaks/"):
        pages = [reviewed(browser, path).text for browser in (game.ann, game.bob, outsider)]
        assert [re.findall('data-cards="(.*?)"', page)[:1] for page in pages] == [["Ks Kd"], [], []]
        assert not any("As Ad" in page for page in pages)
    assert {outsider.get(f"/hands/sessions/{pk}/review/").status_code for pk in (hand.pk, hand.pk + 9)} == {404}
    assert not re.search('"A[sd]"', json.dumps([row.judged for row in Review.objects.all()]))


def test_the_ledger_holds_only_the_callers_own_chips(ann, bob, stranger):
    game = table_of(ann, bob)
    game.do(commands.Leave(ann.player.person))
    entries = ann.read("ledger/")["results"]
    assert [(entry["reason"], entry["amount"]) for entry in entries] == [("cash_out", 1_000), ("buy_in", -1_000)]
    assert stranger.ids("ledger/") == []


def test_playing_on_depends_only_on_what_the_player_had_seen(game, deck):
    """Two hands that look the same to Ann up to the flop. Bob's cards, the later cards and the later play differ."""

    def played_on(cards, moves):
        with transaction.atomic():
            deck(cards)
            hand = game.play(moves)
            page = game.ann.get(f"/hands/{hand.pk}/play/", {"step": 3}).context["page"]
            asked = [{"step": 3, "seed": seed, "moves": '[{"action": "fold"}]'} for seed in "abc"]
            answers = [game.ann.get(f"/hands/{hand.pk}/play/frames/", each).json()["frames"] for each in asked]
            transaction.set_rollback(True)
        return json.dumps([page, answers])

    shown_down = played_on("AsAd KsKd 2c7d9hJs3c", "call, check" + ", check, check" * 3)
    assert shown_down == played_on("QhQd KsKd 2c7d9h4s4c", "call, check, bet 50, fold")
    assert "9h" in shown_down


def test_only_a_player_of_a_hand_plays_on_from_it(ann, bob, stranger):
    hand = walk(table_of(ann, bob, public=True))
    for route in (f"/hands/{hand}/play/", f"/hands/{hand}/play/frames/?seed=a"):
        assert [browser_of(each.player).get(route).status_code for each in (ann, stranger)] == [200, 404]
    offered = ["Play on" in browser_of(each.player).get(f"/hands/{hand}/").text for each in (ann, stranger)]
    assert offered == [True, False]

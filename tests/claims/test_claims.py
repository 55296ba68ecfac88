"""Hana loses her cookie, and comes back on a new phone."""

import pytest
from django.test import Client

from engine.errors import Illegal
from engine.events import seen_by
from engine.table import commands
from tables.access.hands import visible_hands
from tables.accounts.actions.accounts import sign_up
from tables.claims import actions
from tables.console.queries.audit import differences
from tables.live.messages import Request, carry_out
from tables.models import Claim, Hand, Table
from tables.play.snapshots import load
from tables.play.updates import recent_events
from tables.tournaments import commands as tournament_commands
from tests.ledger.nights import browser_of, due, end, id_of, link, lose, pay, person, settlement, table_of, words
from tests.shared.visitors import PASSWORD, who
from tests.tournaments.harness import Tourney

pytestmark = pytest.mark.usefixtures("db_and_clock")


def page_of(game):
    return game.row.get_absolute_url() if isinstance(game, Tourney) else link(game)


def ask(game, name="Hana", phone=None):
    phone = phone or Client()
    phone.page = words(phone.post(f"{page_of(game)}claim/", {"name": name, "answer": "yes"}, follow=True))
    return phone


def answer(game, by="Ann", act="confirm"):
    """Answers the latest request, and returns the code of the refusal, if there is one."""
    response = browser_of(by).post(f"/claims/{id_of(game)}/{Claim.objects.latest('pk').pk}/{act}/")
    return None if response.status_code == 204 else response.json()["code"]


def notice(game, reader):
    return words(browser_of(reader).get(f"/claims/{id_of(game)}/"))


def lines(game):
    return {
        line.name: (line.bought_in + line.corrections, line.cashed_out, line.net)
        for line in settlement(game).nights[0].lines
    }


def seat_of(game, player):
    number = game.state.seat_of(player.person.id)
    return None if number is None else game.state.seat(number)


def test_the_page_is_asked_is_that_you_and_a_program_is_not():
    game = table_of("Ann", "Hana", "Bob")
    game.do(commands.Leave(person("Bob").person))
    person("Zed")
    for name, is_asked in {"hana": True, "B0B": True, "Zed": False, "Yu": False}.items():
        assert ("is_that_you" in Client().post(f"{link(game)}join/", {"name": name, "ask": ""}).json()) == is_asked
    assert Client().post(f"{link(game)}join/", {"name": "Hana"}).json()["name"] == "Hana 2"
    other = Client()
    assert other.post(f"{link(game)}claim/", {"name": "Hana", "answer": "no"}).url == link(game)
    assert who(other).username == "Hana 3"


def test_the_seat_moves_when_the_hand_ends_and_no_card_goes_with_it():
    game = table_of("Ann", "Hana", stack=100)
    lose(game, "Ann", "Hana", 30)
    pay(game, "Ann", "Hana", "10")
    game.do(commands.Deal())
    phone, old = ask(game), person("Hana")
    new = who(phone)
    assert "Waiting for the host" in phone.page
    assert "Hana 2 says they are Hana" in notice(game, "Ann")
    assert "130 chips" in notice(game, "Ann")
    assert (answer(game, by="Hana 2"), answer(game, by="Hana"), answer(game)) == ("not_host", "not_host", None)

    assert game.view(new)["me"] is None
    assert "You get it when that hand ends" in words(phone.get(f"{link(game)}claim/"))
    with pytest.raises(Illegal, match="get your seat back"):
        game.do(commands.Sit(new.person, 100))
    game.act("fold")
    stack = seat_of(game, new).stack
    assert (seat_of(game, old), seat_of(game, new).name, game.view(new)["me"]["cards"]) == (None, "Hana", ())
    (events,) = recent_events([load(game.id)])
    assert seen_by(new.person.id, events) == seen_by(None, events) != seen_by(old.person.id, events)
    assert not visible_hands(new).filter(participants__player=new).exists()

    won = (stack - 100) * 100
    assert lines(game) == {"Hana": (10_000, 0, won), "Ann": (10_000, 0, -won)}
    assert due(game) == [("Ann", "Hana", won - 1000)]
    assert "Ann gave Hana their place back" in words(phone.get(f"{link(game)}ledger/"))
    lose(game, "Hana 2", "Ann", 20)
    assert list(differences()) == []

    # Split again, each id has only what it won or lost itself.
    browser_of("Ann").post(f"/games/{game.id}/merges/{settlement(game).merges.rows[0].pk}/undo/")
    assert {name: line[2] for name, line in lines(game).items()} == {"Hana": won, "Hana 2": -2000, "Ann": 2000 - won}


def test_the_real_hana_can_refuse_and_can_ask_for_her_place_back():
    game = table_of("Ann", "Hana", "Bob")
    phone = ask(game)
    assert "says they are you" in notice(game, "Hana")
    assert notice(game, "Bob") == ""
    assert (answer(game, "Bob", "refuse"), answer(game, "Hana", "refuse"), answer(game)) == ("not_host", None, "stale")
    assert "was refused" in words(phone.get(f"{link(game)}claim/"))

    ask(game, phone=phone)
    answer(game)
    sign_up("Hana 2", PASSWORD, who(phone))
    assert "Ask for it back" in notice(game, "Hana")
    ask(game, phone=browser_of("Hana"))
    assert answer(game) is None
    assert seat_of(game, person("Hana")).stack == 10_000
    assert {line.player for line in settlement(game).nights[0].lines} == {person(n).pk for n in ("Ann", "Hana", "Bob")}
    assert list(differences()) == []


def test_a_second_lost_phone_still_leaves_one_line_after_the_game_has_ended():
    game = table_of("Ann", "Hana")
    lose(game, "Hana", "Ann", 30)
    ask(game)
    answer(game)
    end(game)
    phone = ask(game)
    assert answer(game) is None
    assert due(game) == [("Hana", "Ann", 3000)]
    assert "Friday" in words(phone.get("/games/"))
    assert pay(game, who(phone).username, "Ann", "30", by=who(phone)).status_code == 204
    assert due(game) == []


def test_what_bound_the_old_id_binds_the_new_one():
    game = table_of("Ann", "Hana", same_stack_minutes=60)
    ann, hana = person("Ann").person, person("Hana").person
    game.do(commands.Mute(ann, hana.id))
    game.do(commands.Leave(hana))
    game.do(commands.Configure(ann, {"approve_buy_ins": True}))
    new = who(ask(game))
    answer(game)
    assert new.person.id in game.state.muted
    with pytest.raises(Illegal, match="as much as you cashed out"):
        game.do(commands.Sit(new.person, 5_000))
    carry_out(Request("1", "sit", {"amount": 10_000}), game.table, new)
    assert seat_of(game, new).name == "Hana"
    newer = who(ask(game))
    answer(game)
    assert (seat_of(game, newer).stack, seat_of(game, newer).requested) == (0, 10_000)

    ask(game)
    game.do(commands.Remove(ann, newer.person.id))
    assert answer(game) == "removed"
    assert "has removed that player" in ask(game).page


def test_accounts_wallets_and_hosting_are_never_handed_over():
    game = table_of("Ann", "Hana", "Bob")
    assert "only host" in ask(game, "Ann").page
    game.do(commands.SetHost(person("Ann").person, person("Bob").person.id))
    new = who(ask(game, "Ann"))
    assert answer(game, by="Bob") is None
    assert new.person.id not in game.state.hosts

    ask(game)
    sign_up("Hana", PASSWORD, person("Hana"))
    assert answer(game) == "has_account"
    assert "Yes, log in" in (phone := ask(game)).page
    assert who(phone) is None
    Table.objects.update(kind=Table.Kind.HOUSE)
    assert "from wallets" in ask(game, "Bob").page


def test_a_refusal_changes_nothing_and_requests_are_limited_and_expire(time, monkeypatch):
    game = table_of("Ann", "Hana", "Bob")
    ask(game, phone=browser_of("Bob"))
    assert answer(game) == "already_seated"
    assert (len(lines(game)), Claim.objects.get().status) == (3, "asked")
    monkeypatch.setattr(actions, "MAX_OPEN_CLAIMS", 1)
    assert "Too many requests" in ask(game).page
    time.skip(actions.CLAIM_MINUTES * 60)
    assert (answer(game), notice(game, "Ann")) == ("stale", "")
    assert "Waiting for the host" in ask(game).page


def test_a_tournament_entry_moves_between_hands_with_the_bounty_that_it_has_just_won():
    event = Tourney(3, buy_in=10, bounty=5)
    (game,), (old, _, last) = event.games, event.players
    assert "claim/" in Client().post(f"{page_of(event)}register/", {"name": "p0", "ask": ""}).url
    new = who(ask(event, "P0"))
    assert answer(event, by="Host") is None
    assert game.view(new)["me"] is None
    event.play(game, old, last)
    event.visit()
    assert (seat_of(game, old), seat_of(game, new).name) == (None, "P0")
    assert event.row.entries.filter(player=old).count() == 0
    assert event.entry(new).bounties == 5
    assert Hand.objects.earliest("pk") in visible_hands(old)
    assert lines(event)["P0"] == (1500, 0, -1500)
    assert len(lines(event)) == 3
    assert list(differences()) == []


def test_a_registration_moves_at_once_and_a_removed_entrant_stays_out():
    event = Tourney(2, start=False, buy_in=10)
    new = who(ask(event, "P0"))
    answer(event, by="Host")
    event.do(tournament_commands.Unregister(new))
    assert lines(event)["P0"] == (1000, 0, 0)
    ask(event, "P1")
    event.do(tournament_commands.Remove(event.host, event.players[1].pk))
    assert answer(event, by="Host") == "removed"
    assert list(differences()) == []

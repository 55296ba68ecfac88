"""Every route and every socket command, tried by each of five people against a table of who may.

All five know the private game's link. The seated player and the host play in it, and the staff member is a superuser.
"""

import re
from contextlib import suppress
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import Group
from django.db import transaction
from django.test import Client
from django.urls import get_resolver
from websockets.exceptions import ConnectionClosed

from engine.table import Settings
from engine.tournament import Format
from tables import admin, socket_urls
from tables.accounts.actions import accounts, password_reset, tokens
from tables.accounts.actions.moderation import FOR_EVER
from tables.accounts.actions.players import create_guest
from tables.clubs.actions.in_person import open_in_person
from tables.clubs.actions.seasons import start_this_year
from tables.clubs.actions.setups import save_setup
from tables.console.actions import notices
from tables.histories.actions import counting, shares
from tables.models import (
    AdminAct,
    AuditRun,
    CalendarFeed,
    ClubWebhook,
    Hand,
    Invitation,
    Payment,
    Player,
    SavedStructure,
    SetupToken,
)
from tables.shared.protocol import CLIENT_MESSAGES
from tables.tournaments.actions import opening
from tables.tournaments.actions.write_path import perform_in_tournament
from tables.tournaments.commands import Register
from tests.clubs.calendars import schedule
from tests.clubs.harness import club_of
from tests.shared.api_callers import fold_round
from tests.shared.games import home_game
from tests.tournaments.harness import LEVELS

PEOPLE = ("stranger", "guest", "seated", "host", "staff")
ANYONE, NAMED, IN_GAME = set(PEOPLE), set(PEOPLE[1:]), {"seated", "host"}
SEATED, HOST, STAFF, NOBODY = {"seated"}, {"host"}, {"staff"}, set()

# Each route, as its method and path with {the things it names}, and who gets past its guard.
ROUTES = {
    "GET /": ANYONE,
    "POST /": ANYONE,
    "GET /lobby/": ANYONE,
    "GET /lobby/tables/": ANYONE,
    "GET /rules/": ANYONE,
    "GET /odds/": ANYONE,
    "POST /language/": ANYONE,
    "GET /language/de.js": ANYONE,
    "GET /robots.txt": ANYONE,
    "GET /favicon.ico": ANYONE,
    "GET /healthz": ANYONE,
    "GET /metrics": STAFF,
    "GET /setup/{setup}/": NOBODY,  # The site has an admin.
    # Accounts
    "GET /signup/": ANYONE,
    "GET /login/": ANYONE,
    "POST /login/code/": NOBODY,  # Nobody has given a password.
    "POST /login/passkey/": ANYONE,
    "POST /logout/": ANYONE,
    "GET /reset/{reset}/": ANYONE,
    "GET /device/{device}/": ANYONE,
    "GET /account/": NAMED,
    "GET /account/avatar/": NAMED,
    "GET /notifications/worker.js": ANYONE,
    "GET /notifications/key/": NAMED,
    "POST /notifications/on/": NAMED,
    "POST /notifications/off/": NAMED,
    "GET /account/password/": NAMED,
    "GET /account/two-step/": NAMED,
    "GET /account/passkeys/": NAMED,
    "POST /account/passkeys/add/": NAMED,
    "POST /account/passkeys/1/remove/": NAMED,  # It finds only the player's own.
    "GET /account/data/": NAMED,
    "POST /account/delete/": NAMED,
    "POST /account/device/": NAMED,
    "POST /account/tokens/": NAMED,
    "POST /account/tokens/{token}/revoke/": NAMED,  # Only its owner's does anything: see below.
    # A home game
    "GET /new/": ANYONE,
    "POST /practice/": ANYONE,
    "GET /tables/": NAMED,
    "GET /tables/seats/": NAMED,
    "GET /t/{table}/": ANYONE,
    "POST /t/{table}/join/": ANYONE,
    "POST /t/{table}/sit/": NOBODY,  # It is private.
    "GET /t/{table}/invite/sheet/": ANYONE,
    "GET /t/{table}/settings/sheet/": HOST,
    "POST /t/{table}/settings/sheet/": HOST,
    "GET /t/{table}/call/": ANYONE,  # Only some are told the link: see tests/play/test_voice_calls.py.
    "POST /t/{table}/call/": HOST,
    "GET /t/{table}/hosts/": HOST,
    "GET /t/{table}/names/": HOST,
    "GET /t/{table}/ledger/": ANYONE,
    "GET /t/{table}/ledger/sheet/": ANYONE,
    "GET /t/{table}/ledger/ledger.csv": ANYONE,
    "GET /t/{table}/ledger/payments.csv": ANYONE,
    "GET /games/": ANYONE,
    "POST /games/combine/": ANYONE,
    "GET /games/{table_id}/": IN_GAME,
    "GET /games/{table_id}/sheet/": IN_GAME,
    "GET /games/{table_id}/ledger.csv": IN_GAME,
    "GET /games/{table_id}/payments.csv": IN_GAME,
    "POST /games/{table_id}/separate/": HOST,
    "POST /games/{table_id}/payments/": IN_GAME,
    "POST /games/{table_id}/payments/{payment}/undo/": IN_GAME,
    "POST /games/{table_id}/merges/": HOST,
    "POST /games/{table_id}/merges/1/undo/": HOST,
    # Asking for a place
    "GET /t/{table}/claim/": ANYONE,
    "GET /tournaments/{event}/claim/": ANYONE,
    "GET /claims/{table_id}/": ANYONE,  # It is empty for anyone whom no request concerns.
    "POST /claims/{table_id}/{claim}/confirm/": HOST,
    "POST /claims/{table_id}/{claim}/refuse/": IN_GAME | {"guest"},  # The guest asks for the seated player's place.
    # A tournament
    "GET /tournaments/new/": ANYONE,
    "POST /tournaments/structure/": ANYONE,
    "GET /tournaments/{event}/": ANYONE,
    "GET /tournaments/{event}/live/": ANYONE,
    "GET /tournaments/{event}/pulse/": ANYONE,
    "GET /tournaments/{event}/me/": ANYONE,
    "GET /tournaments/{event}/seat/": ANYONE,
    "GET /tournaments/{event}/call/": ANYONE,
    "POST /tournaments/{event}/call/": HOST,
    "GET /tournaments/{event}/clock/": ANYONE,
    "POST /tournaments/{event}/register/": ANYONE,
    "POST /tournaments/{event}/act/ register": NAMED,
    "POST /tournaments/{event}/act/ unregister": SEATED,
    **{f"POST /tournaments/{{event}}/act/ {act}": HOST for act in ("start", "pause", "resume", "add_bot", "cancel")},
    "POST /tournaments/{event}/act/ set_level:2": HOST,
    "POST /tournaments/{event}/act/ add_co_host:{seated}": HOST,
    "POST /tournaments/{event}/act/ remove_co_host:{seated}": HOST,
    **{f"POST /tournaments/{{event}}/act/ {act}:{{seated}}": HOST for act in ("mute", "unmute", "let_back")},
    **{
        f"POST /tournaments/{{event}}/act/ {act}": HOST
        for act in ("bar_spectators", "allow_spectators", "hide_figures", "show_figures", "replace_link")
    },
    "GET /tournaments/{event}/edit/": HOST,
    "POST /tournaments/{event}/act/ remove:{seated}": HOST,
    "GET /tournaments/{event}/ledger/": ANYONE,
    "GET /tournaments/{event}/ledger/sheet/": ANYONE,
    "GET /tournaments/{event}/ledger/ledger.csv": ANYONE,
    "GET /tournaments/{event}/ledger/payments.csv": ANYONE,
    # Histories
    "GET /hands/": NAMED,
    "GET /hands/download/": NAMED,
    "GET /hands/links/": NAMED,
    "POST /hands/links/{share}/revoke/": NAMED,  # Likewise.
    "GET /hands/table/{table_id}/1/": IN_GAME,
    "GET /hands/{hand}/": IN_GAME,
    "GET /hands/{hand}/equity/0/": IN_GAME,
    "GET /hands/{hand}/play/": IN_GAME,
    "GET /hands/{hand}/play/frames/": IN_GAME,
    "POST /hands/{hand}/share/": IN_GAME,
    "GET /s/{share}/": ANYONE,
    "GET /s/{share}/equity/0/": ANYONE,
    "GET /players/{seated}/": IN_GAME,
    # Study
    **dict.fromkeys(("GET /hands/sessions/", "GET /hands/bookmarks/"), NAMED),
    "GET /hands/leaks/": NAMED,
    "GET /hands/sessions/{hand}/review/": IN_GAME,
    **dict.fromkeys(("GET /hands/sessions/{hand}/", "POST /hands/{hand}/bookmark/"), IN_GAME),
    **dict.fromkeys(("GET /t/{table}/players/{seated}/", "POST /t/{table}/players/{seated}/"), NAMED),
    # A club. The host owns it, and the seated player is a member.
    "GET /clubs/": ANYONE,
    "GET /clubs/new/": ANYONE,
    "POST /clubs/join/{join_key}/": ANYONE,
    "POST /clubs/join/{club}/": NOBODY,
    "GET /games/{table_id}/keep/": IN_GAME,
    **{
        f"GET /c/{{club}}/{page}": IN_GAME
        for page in ("", "standings/", "nights/", "nights/{night}/", "members/", "record/", "balance/", "payments/")
    },
    "GET /c/{club}/members/{member}/manage/": IN_GAME,
    "POST /c/{club}/leave/": IN_GAME,
    "POST /c/{club}/payments/": IN_GAME,
    "POST /c/{club}/payments/{row_clubpayment}/undo/": IN_GAME,
    **{f"GET /c/{{club}}/{page}/": HOST for page in ("settings", "invite", "setups", "setups/table")},
    "GET /c/{club}/setups/tournament/": HOST,
    "GET /c/{club}/setups/{row_clubsetup}/": HOST,
    **{f"POST /c/{{club}}/{page}/": HOST for page in ("settings", "delete", "invite", "members/add")},
    **{f"GET /c/{{club}}/{page}/": HOST for page in ("in-person", "in-person/tournament", "nights/new")},
    **{f"POST /c/{{club}}/nights/{{night}}/{page}/": HOST for page in ("correct", "delete")},
    "GET /c/{club}/nights/{row_inpersongame}/play/": IN_GAME,
    **{f"POST /c/{{club}}/nights/{{row_inpersongame}}/play/{page}/": HOST for page in ("act", "deal")},
    **dict.fromkeys(("GET /clock/{clock_key}/", "GET /clock/{clock_key}/pulse/"), ANYONE),
    "GET /clock/{club}/": NOBODY,
    **{f"POST /c/{{club}}/setups/{{row_clubsetup}}/{act}/": HOST for act in ("open", "delete")},
    **{
        f"GET /c/{{club}}/{page}": IN_GAME
        for page in ("standings/all/", "standings.csv", "nights.csv", "members/{member}/", "seasons/")
    },
    **{
        f"GET /c/{{club}}/seasons/{{row_season}}/{page}": IN_GAME
        for page in ("", "members/{member}/", "standings.csv", "nights.csv")
    },
    **{f"GET /c/{{club}}/seasons/{page}/": HOST for page in ("new", "example", "{row_season}/edit")},
    "POST /c/{club}/seasons/this-year/": HOST,
    **{f"POST /c/{{club}}/seasons/{{row_season}}/{act}/": HOST for act in ("edit", "end", "reopen", "delete")},
    **{f"GET /c/{{club}}/{page}/": IN_GAME for page in ("calendar", "calendar/{row_schedulednight}", "reminders")},
    "GET /c/{club}/calendar/{row_schedulednight}/night.ics": IN_GAME,
    "POST /c/{club}/calendar/{row_schedulednight}/answer/": IN_GAME,
    **{
        f"POST /c/{{club}}/calendar/{{row_schedulednight}}/{act}/": HOST
        for act in ("answer-for", "change", "skip", "restore", "open")
    },
    **{
        f"POST /c/{{club}}/calendar/{act}/": HOST
        for act in ("new", "series/{row_schedule}", "series/{row_schedule}/end")
    },
    **{f"POST /c/{{club}}/reminders/{act}/": IN_GAME for act in ("feed", "feed/revoke")},
    **{f"POST /c/{{club}}/reminders/{act}/": HOST for act in ("chat", "chat/disconnect")},
    "GET /c/{club}/nights/{night}/hands/": IN_GAME,
    **{f"GET /c/{{club}}/{page}/": HOST for page in ("imports", "imports/{row_import}", "export")},
    **{f"POST /c/{{club}}/{page}/": HOST for page in ("imports", "imports/{row_import}", "imports/{row_import}/undo")},
    "GET /clubs/feeds/{feed}.ics": ANYONE,
    "GET /clubs/feeds/{club}.ics": NOBODY,
    # The API
    "GET /api/v1/clubs/": NAMED,
    "POST /api/v1/clubs/": NAMED,
    **{f"GET /api/v1/clubs/{{club}}/{part}": IN_GAME for part in ("", "members/", "nights/", "seasons/", "standings/")},
    "POST /api/v1/clubs/{club}/nights/": HOST,
    "GET /api/nowhere/": NOBODY,
    "GET /api/v1/": ANYONE,
    "GET /api/v1/schema/": ANYONE,
    "GET /api/v1/docs/": ANYONE,
    "GET /api/v1/me/": NAMED,
    "GET /api/v1/ledger/": NAMED,
    "GET /api/v1/statistics/": NAMED,
    "GET /api/v1/statistics/starting-hands/": NAMED,
    "GET /api/v1/players/": NAMED,
    "GET /api/v1/players/{seated}/": NAMED,
    "GET /api/v1/hands/": NAMED,
    "GET /api/v1/hands/export/": NAMED,
    "GET /api/v1/hands/{hand}/": IN_GAME,
    "GET /api/v1/hands/{hand}/receipt/": IN_GAME,
    "GET /api/v1/tournaments/": NAMED,
    "GET /api/v1/tournaments/{event}/": NAMED,
    "GET /api/v1/tournaments/{event_id}/": IN_GAME,
    "POST /api/v1/tournaments/": NAMED,
    "POST /api/v1/tournaments/{event}/commands/": HOST,
    "POST /api/v1/tournaments/{event_id}/commands/": HOST,
    "GET /api/v1/tables/": NAMED,
    "POST /api/v1/tables/": NAMED,
    "POST /api/v1/tables/join/": NAMED,
    "GET /api/v1/tables/{table}/": NAMED,
    "GET /api/v1/tables/{table_id}/": IN_GAME,
    "GET /api/v1/tables/{table}/view/": NAMED,
    "GET /api/v1/tables/{table_id}/view/": IN_GAME,
    "POST /api/v1/tables/{table}/join/": NAMED,
    "POST /api/v1/tables/{table_id}/join/": IN_GAME,
    "POST /api/v1/tables/{table}/act/": IN_GAME,
    "POST /api/v1/tables/{table}/leave/": IN_GAME,
    "POST /api/v1/tables/{table}/commands/": HOST,
    # The admin
    "GET /admin/login/": ANYONE,
    "GET /admin/": STAFF,
    "GET /admin/tables/": STAFF,
    "GET /admin/jsi18n/": STAFF,
    "GET /admin/password_change/": STAFF,
    "POST /admin/logout/": STAFF,
    "GET /admin/nowhere/": NOBODY,
    **{
        f"POST /admin/do/{act}/": STAFF
        for act in (
            "open_table",
            "open_tournament",
            "send_notice",
            "withdraw_notice",
            "registration",
            "invite",
            "audit",
        )
    },
    **{
        f"POST /admin/tables/{model}/{{row_{model}}}/{act}/": STAFF
        for model, acts in {
            "player": ("chips", "mute", "unmute", "reset_password", "two_step_off", "ban", "unban"),
            "table": ("pause", "resume", "void", "end_game"),
            "tournament": ("start", "pause", "resume", "cancel"),
            "invitation": ("revoke",),
        }.items()
        for act in acts
    },
}
# Who may add a row, save its form, and delete it. Only staff see the list, a row and its history.
READ_ONLY = (NOBODY, NOBODY, NOBODY)
MODELS = {
    "auth/group": (STAFF, STAFF, STAFF),
    "tables/savedstructure": (STAFF, STAFF, STAFF),
    "tables/player": (NOBODY, STAFF, NOBODY),
    **{f"tables/{model}": READ_ONLY for model in ("table", "tournament", "entry", "announcement", "hand", "actionlog")},
    **{
        f"tables/{model}": READ_ONLY
        for model in ("account", "transfer", "adminact", "auditrun", "invitation", "notice")
    },
    **{f"tables/{model}": READ_ONLY for model in ("schedule", "schedulednight", "clubwebhook", "import")},
    **{
        f"tables/{model}": READ_ONLY
        for model in ("club", "member", "clubnight", "clubpayment", "clubsetup", "clubchange", "inpersongame", "season")
    },
}
for model, (add, change, delete) in MODELS.items():
    row = f"/admin/{model}/{{row_{model.partition('/')[2]}}}/"
    ROUTES |= dict.fromkeys((f"GET /admin/{model}/", f"GET {row}", f"GET {row}change/", f"GET {row}history/"), STAFF)
    ROUTES |= {f"POST /admin/{model}/add/": add, f"POST {row}change/": change, f"POST {row}delete/": delete}

BODIES = {
    "/nights/": {"date": "2026-01-31", "results": [{"name": "Ann", "net": "0"}]},
    "/act/": {"hand": 1, "action": "show"},
    "/commands/": {"type": "pause"},
}

# Each socket, and who is let in.
SOCKETS = {
    "/ws/v1/tables/{table}/": ANYONE,
    "/ws/v2/tables/{table}/": ANYONE,
    "/ws/changes/lobby/": ANYONE,
    "/ws/changes/tournaments/{event}/": ANYONE,
    "/ws/changes/tournaments/{table}/": NOBODY,
    "/ws/changes/t/{table}/ledger/": ANYONE,
    "/ws/changes/tournaments/{event}/ledger/": ANYONE,
    "/ws/changes/c/{club}/nights/{row_inpersongame}/play/": IN_GAME,
    "/ws/changes/clock/{clock_key}/": ANYONE,
    "/ws/changes/claims/{table_id}/": IN_GAME | {"guest"},
    "/ws/changes/claims/t{event_id}/": HOST,
    "/ws/changes/games/{table_id}/": IN_GAME,
    "/ws/changes/games/t{event_id}/": IN_GAME,
}

# Each socket message, with its fields and who may send it.
COMMANDS = {
    "act": ({"hand": 1, "action": "fold", "turn": 0}, IN_GAME),
    "choose_game": ({"game": "holdem"}, IN_GAME),
    "seed": ({"pledge": "a" * 64}, IN_GAME),
    "top_up": ({"to": 900}, IN_GAME),
    **dict.fromkeys(("sit_out", "sit_in", "leave", "prefer"), ({}, IN_GAME)),
    **dict.fromkeys(("reserve", "wait", "wallet", "refill"), ({}, NAMED)),
    "sit": ({"amount": 500}, NAMED),
    "react": ({"reaction": "laugh"}, IN_GAME),
    "present": ({"occasion": "turn 1"}, NAMED),
    "chat": ({"text": "Hello"}, NAMED),
    **dict.fromkeys(("pause", "resume", "add_bot", "call_bomb_pot", "replace_link", "end_game"), ({}, HOST)),
    **dict.fromkeys(
        ("decline", "remove", "let_back", "mute", "force_sit_out", "set_host"), ({"player": "{seated}"}, HOST)
    ),
    "approve": ({"player": "{seated}", "amount": 1}, HOST),
    "correct_stack": ({"player": "{seated}", "change": 1}, HOST),
    "configure": ({"settings": {"ante": 1}}, HOST),
}
NOT_FOR_YOU = {"not_signed_in", "not_host", "not_seated", "not_in_hand", "not_registered", "not_party"}


def five_people(game):
    staff = Player.objects.create_superuser("Operator", "a long password")
    return dict(zip(PEOPLE, (None, create_guest("Gus"), game.players[1], game.players[0], staff), strict=True))


@pytest.fixture
def world(db, time, monkeypatch):
    monkeypatch.setattr("pokersite.health.parts_down", list)
    monkeypatch.setattr("tables.reference.odds._calculate", lambda _: {"code": "spared", "message": "Not worked out."})
    return one_of_everything()


def one_of_everything():
    game = home_game(500, 500)
    fold_round(game)
    people, hand = five_people(game), Hand.objects.get()
    host, seated, staff = people["host"], people["seated"], people["staff"]
    event = opening.open_tournament(host, "Club night", Format(LEVELS, 1_000))
    perform_in_tournament(event.pk, Register(seated))
    event.announcements.create(kind="pause", at=hand.ended_at)
    tokens.issue(seated, "Tracker", can_play=False)
    shares.share(hand, seated)
    member = Player.objects.create_user("Mia", "a long password")
    Group.objects.create(name="Floor")
    AdminAct.objects.create(key="k", by=staff, act="Nothing")
    AuditRun.objects.create()
    Invitation.objects.create(label="Club", places=1, expires_at=hand.ended_at)
    SavedStructure.objects.create(
        name="Slow", starting_stack=1, stored_levels=[{"small_blind": 1, "big_blind": 2, "ante": 0, "seconds": 60}]
    )
    notices.send("Hello")
    payment = Payment.objects.create(
        table=game.table, is_joint=False, payer=host, payee=seated, cents=1, marked_by=host
    )
    club = club_of(host.username, seated.username)
    night = club.night(**{host.username: 5, seated.username: -5})
    club.row.payments.create(payer=club[seated.username], payee=club.owner, cents=1)
    start_this_year(club.owner)
    club.row.imports.create(by=club.owner)
    save_setup(club.owner, "Usual", Settings())
    in_person = open_in_person(club.owner, Format(LEVELS), "", "once").in_person
    schedule(club, club.row.today() + timedelta(days=7), repeat="weekly")
    ClubWebhook.objects.create(club=club.row, service="slack", free_at=hand.ended_at)
    names = {f"row_{model._meta.model_name}": model.objects.first().pk for model in admin.site._registry}
    names |= {
        "row_player": member.pk,
        "table": game.table.key,
        "table_id": game.id,
        "event": event.key,
        "event_id": event.pk,
        "hand": hand.pk,
        "club": club.row.key,
        "clock_key": in_person.clock_key,
        "feed": CalendarFeed.objects.create(member=club.owner).key,
        "join_key": club.row.join_key,
        "night": night.pk,
        "member": club[seated.username].pk,
        "seated": seated.pk,
        "payment": payment.pk,
        "claim": game.table.claims.create(holder=seated, claimant=people["guest"], expires_at=FOR_EVER).pk,
        "token": seated.tokens.get().pk,
        "share": seated.shares.get().key,
        "reset": password_reset.reset_password(member),
        "device": accounts.issue_device_token(people["guest"]),
        "setup": SetupToken.objects.create(secret="s" * 52).secret,
    }
    counting.count_hands()
    return SimpleNamespace(people=people, names=names)


def attempt(row, player, names):
    method, path, *act = row.format(**names).split()
    client = Client(headers={"Accept": "application/json"})
    if player:
        client.force_login(player)
    if method == "GET":
        return client.get(path)
    if path.startswith("/api/"):
        return client.post(path, BODIES.get(path[path.rindex("/", 0, -1) :], {}), "application/json")
    return client.post(path, {"act": act, "source": 0, "target": 0})


def gets_past(response):
    assert response.status_code < 500
    if response.get("Content-Type") == "application/json" and not response.streaming and response.status_code >= 400:
        return response.json()["code"] not in {*NOT_FOR_YOU, "not_found"}
    is_sent_away = re.match(r"(/admin)?/login/", response.get("Location", ""))
    is_turned_back = response.wsgi_request.path == "/admin/logout/" and response.get("Location") == "/admin/"
    return response.status_code not in (401, 403, 404, 405) and not is_sent_away and not is_turned_back


def every_route(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        yield from every_route(pattern.url_patterns, route) if hasattr(pattern, "url_patterns") else [route]


def test_every_route_has_a_row(world):
    tried = {get_resolver().resolve(row.format(**world.names).split()[1]).route for row in ROUTES}
    assert set(every_route(get_resolver().url_patterns)) == tried


@pytest.mark.parametrize("person", PEOPLE)
@pytest.mark.slow
def test_each_route_lets_in_whom_the_table_says(person, world):
    surprises = {}
    for row, allowed in ROUTES.items():
        with transaction.atomic():
            response = attempt(row, world.people[person], world.names)
            if gets_past(response) != (person in allowed):
                surprises[row] = response.status_code
            transaction.set_rollback(True)
    assert surprises == {}


def test_only_its_owner_revokes_a_token_or_a_link(world):
    owner = world.people["seated"]
    for person in ("guest", "host", "staff", "seated"):
        assert (owner.tokens.count(), owner.shares.count()) == (1, 1)
        for row in ("POST /account/tokens/{token}/revoke/", "POST /hands/links/{share}/revoke/"):
            attempt(row, world.people[person], world.names)
    assert (owner.tokens.count(), owner.shares.count()) == (0, 0)


def test_every_write_needs_the_csrf_token(world):
    client = Client(enforce_csrf_checks=True)
    client.force_login(world.people["staff"])
    paths = {row.format(**world.names).split()[1] for row in ROUTES if row.startswith("POST")}
    assert {path for path in paths if client.post(path).status_code != 403} == set()


def test_every_socket_has_a_row(world):
    paths = [row.format(**world.names).removeprefix("/") for row in SOCKETS]
    assert [route for route in socket_urls.routes if not any(map(route.pattern.match, paths))] == []


def test_each_socket_lets_in_whom_the_table_says(connect, world):
    let_in = {row: set() for row in SOCKETS}
    for row in SOCKETS:
        for person in PEOPLE:
            socket = connect(None, world.people[person], path=row.format(**world.names), greeted=False)
            with suppress(ConnectionClosed):
                socket.read()
                let_in[row].add(person)
    assert let_in == SOCKETS


def test_every_socket_message_has_a_row():
    assert set(COMMANDS) == set(CLIENT_MESSAGES)


@pytest.mark.slow
def test_each_socket_message_is_taken_from_whom_the_table_says(connect):
    surprises, people = {}, None
    for kind, (fields, allowed) in COMMANDS.items():
        game = home_game(500, 500)
        people = (people or five_people(game)) | {"host": game.players[0], "seated": game.players[1]}
        fields = {name: str(people["seated"].pk) if value == "{seated}" else value for name, value in fields.items()}
        for person in sorted(PEOPLE, key=lambda person: person == "host"):  # A host's act changes what others may do.
            socket = connect(game, people[person])
            answer = socket.send(kind, **fields)
            assert not answer.get("code", "").startswith(("bad_", "unknown_")), answer
            if (answer.get("code") not in NOT_FOR_YOU) != (person in allowed):
                surprises[kind, person] = answer
            socket.close()
    assert surprises == {}

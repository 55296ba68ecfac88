"""A site with something on every page, and all that it answers to a GET.

The addresses come from the table in test_who_may.py, which fails if a URL pattern has no row.
"""

import random
from typing import NamedTuple

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from engine import table as engine
from engine.table import Settings, commands
from tables import tasks
from tables.clubs.actions import answers, in_person
from tables.clubs.actions.imports import uploads
from tables.clubs.in_person.commands import Command
from tables.home_games.actions.opening import open_home_game
from tables.models import Club, Hand, Review, ScheduledNight, UncountedHand
from tables.study.actions.reviews import ask_for_reviews
from tables.tournaments.actions import seating
from tables.tournaments.commands import Register, Start
from tests.clubs.harness import ClubUnderTest
from tests.clubs.imports.harness import bring
from tests.clubs.imports.logs import TWO_HANDS, log_of
from tests.ledger import nights
from tests.test_who_may import ROUTES, one_of_everything
from tests.tournaments.harness import Tourney, stacked

# The people who try an address, in this order, until one of them is answered.
VISITORS = ("host", "seated", "guest", "stranger", "staff")
# Other states of the pages that the routes give, and who looks at each.
OTHER_STATES = {
    "host": (
        *(f"/tournaments/{{running}}/?tab={tab}" for tab in ("players", "tables", "prizes", "structure", "log")),
        "/tournaments/{event}/?tab=hosting",
        "/tournaments/{running}/clock/",
        "/tournaments/{finished}/",
        "/tournaments/{finished}/ledger/",
        "/t/{tournament_table}/",
        "/games/{ended}/",
        "/games/{ended}/keep/",
        "/hands/{showdown}/play/frames/?seed=1",
        "/hands/{showdown}/",
        "/players/{host}/",
        "/players/{host}/?show=positions",
        "/players/{host}/?show=cards",
        "/odds/?hand=AsKd&hand=7h7c&board=2c3d4h",
        "/c/{club}/nights/{cash_night}/play/",
        "/c/{club}/nights/{imported_night}/hands/",
        "/c/{club}/imports/{under_review}/",
        "/c/{club}/imports/{imported}/",
    ),
    "guest": ("/account/",),
    "stranger": ("/", "/t/{table}/", "/tournaments/{event}/", "/clubs/join/{join_key}/"),
}
# These only lead elsewhere, or are among the states above.
NOT_ASKED = {
    *("/favicon.ico", "/tournaments/{event}/seat/", "/hands/table/{table_id}/1/", "/api/v1/"),
    *("/games/{table_id}/keep/", "/hands/{hand}/play/frames/"),
}
# All that the people of this site have typed.
USERS_TEXT = (
    *("Ann", "Bob", "Cy", "Gus", "Mia", "Host", "Operator", "Friday", "Club night", "Thursday Club", "Tracker"),
    *("Slow", "Usual", "Hello", "Ann's kitchen", "file-0.csv", "april.csv", "photo.png", "bobby"),
)


class Answer(NamedTuple):
    row: str
    path: str
    client: Client
    response: object

    @property
    def is_html(self):
        return self.response.get("Content-Type", "").startswith("text/html")

    @property
    def is_whole_page(self):
        return self.is_html and "<html" in self.response.text


def busy_site(monkeypatch):
    """Ann hosts, and wins every showdown. It needs the fixtures `transactional_db` and `time`."""
    world, apply = one_of_everything(), engine.apply
    monkeypatch.setattr(engine, "apply", lambda *given, **_: apply(*given, stacked(apply, *given)))
    monkeypatch.setattr(seating, "rng", random.Random(0))
    monkeypatch.setattr("pokersite.health.parts_down", list)
    host = world.people["host"]
    host.set_password("a long password")
    host.save()
    world.names |= {"host": host.pk} | _cash_games(host) | _tournaments(host) | _club_nights()
    while UncountedHand.objects.exists():
        tasks.count_hands()
    ask_for_reviews(host, list(Hand.objects.values_list("pk", flat=True)))
    while Review.objects.filter(judged__isnull=True).exists():
        tasks.count_hands()
    return world


def _cash_games(host):
    open_home_game(host, "Friday", Settings(), is_public=True)
    game = nights.table_of("Ann", "Bob", "Cy")
    nights.lose(game, "Cy", "Bob", 1_250)
    nights.lose(game, "Ann", "Bob", 750)
    game.do(commands.Deal())
    while game.state.live_hand:
        game.act("call" if game.view(game.to_act)["me"]["legal"]["call"] else "check")
    assert nights.pay(nights.end(game), "Ann", "Bob", "1").status_code < 400
    return {"ended": game.id, "showdown": game.table.hands.latest("pk").pk}


def _tournaments(host):
    running, finished = Tourney(3, start=False, buy_in=100), Tourney(0, start=False, buy_in=100)
    finished.players = running.players[:1]
    finished.do(Register(finished.players[0]))
    for each in (running, finished):
        each.players.insert(0, host)
        each.do(Register(host))
        each.do(Start(each.host))
        each.visit()
        each.bust()
    return {"running": running.row.key, "finished": finished.row.key, "tournament_table": running.games[0].table.key}


def _club_nights():
    club = ClubUnderTest(Club.objects.get().members.get(name="Ann"))
    host, tournament = club.owner, club.row.nights.get(in_person__isnull=False)
    club.night(str(club.row.today()), Ann="-12.50", Bob="10", Cy="2.50")
    answers.answer(host, ScheduledNight.objects.first(), host, "yes")
    cash = in_person.open_in_person(host, 2_000, "", "cash")
    steps = [
        *((cash, "buy_in", {"name": name}) for name in ("Ann", "Bob")),
        (cash, "cash_out", {"name": "Bob", "cents": 1_250}),
        *((tournament, "enter", {"name": name}) for name in ("Ann", "Bob", "Cy")),
        (tournament, "start", {}),
        (tournament, "knock_out", {"name": "Cy"}),
    ]
    for number, (night, act, fields) in enumerate(steps):
        in_person.record_step(host, night.pk, Command(act, str(number), 10**9, **fields))
    bring(club, log_of(TWO_HANDS))
    imported = club.row.imports.latest("pk")
    files = {"april.csv": log_of(TWO_HANDS, Bob="bobby @ phone"), "photo.png": bytes(100)}
    under_review = uploads.upload(host, [SimpleUploadedFile(*file) for file in files.items()])
    tasks.run_imports()
    return {
        "cash_night": cash.pk,
        "imported": imported.pk,
        "imported_night": club.row.nights.get(sources__isnull=False).pk,
        "under_review": under_review.pk,
        "row_import": club.row.imports.create(by=host).pk,
    }


def is_of_a_club(row):
    return row.startswith(("/c/", "/clubs/", "/clock/"))


def is_always_english(row):
    return row.startswith(("/admin/", "/api/"))


def answers_of(world, wanted=lambda row: True):
    """A row for a POST counts too, since its address often gives the form."""
    clients = {person: Client() for person in VISITORS}
    for person, client in clients.items():
        if world.people[person]:
            client.force_login(world.people[person])
    rows = dict.fromkeys(row.split()[1] for row in ROUTES)
    for row in (row for row in rows if wanted(row) and row not in NOT_ASKED):
        path = row.format(**world.names)
        for person in ("staff", "stranger") if row.startswith("/admin/") else VISITORS:
            response = clients[person].get(path)
            if response.status_code in (200, 405):
                break
        if response.status_code == 200:
            yield Answer(row, path, clients[person], response)
        else:
            assert not ROUTES.get(f"GET {row}"), f"Nobody is answered at {row}"
    for person, rows in OTHER_STATES.items():
        for row in filter(wanted, rows):
            response = clients[person].get(path := row.format(**world.names))
            assert response.status_code == 200, row
            yield Answer(f"{row} for the {person}", path, clients[person], response)

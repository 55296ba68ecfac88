"""Moving a club between sites, by its export."""

import gzip
import json
import re
from datetime import date, timedelta

import pytest

from engine.table import Settings, commands
from tables import tasks
from tables.clubs.actions import membership, merging, payments, schedules, seasons, setups
from tables.clubs.actions.imports import undoing
from tables.clubs.queries.audit import club_differences
from tables.clubs.queries.balance import balance_of
from tables.ledger.settle_up import Debt
from tables.models import Hand
from tests.clubs.calendars import schedule
from tests.clubs.harness import club_of
from tests.clubs.imports.harness import bring
from tests.clubs.imports.logs import TWO_HANDS, log_of
from tests.clubs.imports.test_hands import streamed
from tests.clubs.imports.test_saving import LEDGER
from tests.ledger import nights
from tests.ledger.nights import person
from tests.shared.games import Game

LOG = log_of(TWO_HANDS.replace("<Bob> collected", "<Cy> collected"))


@pytest.fixture
def old(db_and_clock):
    club = club_of("Ann", "Bob", time_zone="Europe/Lisbon")
    usual = setups.save_setup(club.owner, "Usual", Settings(free_entry=True))
    game = Game(setups.open_game(club.owner, usual).table)
    for name in ("Ann", "Bob"):
        game.do(commands.Sit(person(name).person, 1_000))
    nights.lose(game, "Bob", "Ann", 300)
    nights.end(game)
    tasks.record_club_nights()
    bring(club, LOG, LEDGER)
    club.night("2025-05-05", Ann=-5, Bobby=2, Di=3)
    merging.merge(club.owner, club["Bobby"], club["Bob"])
    membership.set_payment_note(club.owner, club["Di"], "Cash, please")
    payments.mark_paid(club.owner, Debt(club["Bob"].pk, club.owner.pk, 1_000), 0)
    rules = seasons.SeasonRules(date(2023, 1, 1), date(2025, 12, 31), formula="players - place")
    seasons.end_season(club.owner, seasons.save_season(club.owner, "Early days", rules).pk)
    schedule(club, club.row.today() + timedelta(days=7), repeat="weekly")
    schedules.skip_date(club.owner, club.row.scheduled_nights.order_by("date")[1])
    return club


def contents(club):
    row = club.row
    row.refresh_from_db()
    names = dict(row.members.values_list("pk", "name"))
    return {
        "zone": row.time_zone,
        "members": set(row.members.values_list("name", "status", "payment_note", "merged_into__name")),
        "standings": club.standings(),
        "due": [(payer.name, payee.name, cents) for payer, payee, cents in balance_of(row).due],
        "nights": set(row.nights.values_list("date", "name", "in_balance")),
        "seasons": [
            (season.name, season.formula, [names[pk] for pk in season.winners]) for season in row.seasons.all()
        ],
        "setups": [(setup.name, setup.rules) for setup in row.setups.all()],
        "calendar": set(row.scheduled_nights.values_list("starts_at", "status", "place")),
        "not replayed": list(row.imported_hands.filter(hand=None).values_list("text", "nets")),
    }


def documents(club, **filters):
    hands = [
        club.browser().get(f"/api/v1/hands/{hand.pk}/").json()
        for hand in Hand.objects.filter(**filters).order_by("started_at")
    ]
    return [(hand["streets"], hand["pots"], [(p["name"], p["cards"]) for p in hand["players"]]) for hand in hands]


def test_a_club_arrives_whole_once_and_can_be_taken_out_again(old):
    before, export = documents(old), streamed(old.get("export/"))
    new = club_of("Ann", name="Elsewhere")
    empty = contents(new)
    (entry,) = bring(new, export)
    assert (entry["kind"], entry["nights"], entry["hands"] - entry["replayed"]) == ("club-export", 3, 1)
    assert contents(new) == contents(old)
    assert documents(new, audience=f"c{new.row.pk}") == before
    assert list(club_differences()) == []

    again = [*bring(new, export, LOG, LEDGER), *bring(old, export, streamed(new.get("export/")))]
    assert [(entry["nights"], entry["hands"]) for entry in again] == [(0, 0)] * 5
    assert contents(new) == contents(old)
    for batch in new.row.imports.order_by("-pk"):
        undoing.undo(new.owner, batch.pk)
    assert contents(new) == empty | {"zone": "Europe/Lisbon"}


def test_it_holds_no_secret_and_no_card_that_its_exporter_did_not_see(old):
    membership.set_role(old.owner, old["Bob"], "host")
    text = gzip.decompress(streamed(old.get("export/", "Bob"))).decode()
    assert not any(secret in text for secret in (old.row.key, old.row.join_key, old.row.nights.first().table.key))
    hands = [hand for line in text.splitlines()[1:] for hand in json.loads(line)["hands"]]
    assert all(hand["record"]["opening"]["deck"] is None for hand in hands if hand["record"])
    online = [old.browser("Bob").get(f"/api/v1/hands/{hand.pk}/").json() for hand in Hand.objects.filter(imported=None)]
    bobs = [[player["cards"]] for hand in online for player in hand["players"] if player["name"] == "Bob"]
    assert [hand["own_cards"] for hand in hands if hand["own_cards"]] == bobs


def test_a_damaged_export_changes_nothing(old):
    export = streamed(old.get("export/"))
    text, new = gzip.decompress(export), club_of("Ann", name="Elsewhere")
    changes = [
        (b'"payer":1', b'"payer":99'),
        (b'"pokersite_club":1', b'"pokersite_club":2'),
        (b"players - place", b"import"),
    ]
    files = [export[:-20], *(gzip.compress(text.replace(*change)) for change in changes)]
    files.append(gzip.compress(re.sub(rb'(?<="nets":\[)-?\d+', b"%d" % 2**63, text)))
    assert [(entry["nights"], len(entry["problems"])) for entry in bring(new, *files)] == [(0, 1)] * 5
    assert (new.standings(), new.row.members.count()) == ([], 1)

"""A large club with something on each of its pages. Nights are written in bulk, and the rest by the site's actions."""

import random
from dataclasses import replace
from datetime import time, timedelta
from itertools import count
from typing import Any, NamedTuple

from django.db import connection
from django.utils import timezone

from benchmarks.people import guests
from engine.table import Settings
from engine.tournament import Format, Level
from tables.clubs.actions import feeds, in_person, roster, schedules, seasons
from tables.clubs.actions.clubs import found_club
from tables.clubs.actions.imports.saving import Choices, save_file
from tables.clubs.actions.imports.uploads import add_file
from tables.clubs.actions.setups import save_setup
from tables.clubs.formulas import checked_formula
from tables.clubs.imports.files import read_file
from tables.clubs.imports.findings import Answers
from tables.clubs.in_person.commands import Command
from tables.models import (
    Answer,
    CalendarFeed,
    ClubChange,
    ClubNight,
    ClubPayment,
    ClubResult,
    ClubSetup,
    Import,
    ImportFile,
    Member,
    Schedule,
    Season,
)
from tests.clubs.imports import logs

PLAYERS_A_NIGHT = 9
PLAYERS_IN_PERSON = 8  # One table, so that the page for a deal opens.
HANDS_A_NIGHT = 200
BUY_IN = 2_000
PRIZES = (9_000, 5_400, 3_600)
FORMULA = "10 * sqrt(players / place) + ln(1 + winnings / buy_in) + if(net > 0, 2, 1) + knockouts / 2"
FORMAT = Format((Level(25, 50, 0, 1_200), Level(50, 100, 0, 1_200)), 10_000, buy_in=20)


class LargeClub(NamedTuple):
    cookie: str  # The owner's, who has played every night.
    # By the name of a part of an address: what can stand there, under a label for the report.
    values: dict[str, dict[str, object]]


def large_club(members: int, nights: int) -> LargeClub:
    people = guests(members)
    owner = found_club(people[0].player, "Large Club", "Europe/London")
    club = owner.club
    roster.members_of_players(club, [guest.player.pk for guest in people[1:]], Member.Status.CURRENT)
    others = list(club.members.exclude(pk=owner.pk).order_by("pk"))
    played = _play(owner, others, nights)
    table, tournament = save_setup(owner, "Cash", Settings()), save_setup(owner, "Freezeout", FORMAT)
    cash_now, tournament_now = (_in_person(owner, others, rules) for rules in (BUY_IN, FORMAT))
    by_net, by_formula = _seasons(owner, played)
    calendar = _calendar(owner, others, table)
    imported = _import_a_log(owner)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    nights_by_kind = {"finished": played[-1], "cash in person": cash_now, "tournament in person": tournament_now}
    nights_by_kind["imported"] = imported.sources.get().night
    values: dict[str, dict[str, object]] = {
        "import_id": {"": imported.batch_id},
        "key": {"": club.key},
        "club": {"": club.key},
        "join_key": {"": club.join_key},
        "member_id": {"": owner.pk},
        "night_id": {label: night.pk for label, night in nights_by_kind.items()},
        "payment_id": {"": club.payments.earliest("pk").pk},
        "setup_id": {"table": table.pk, "tournament": tournament.pk},
        "season_id": {"by net": by_net.pk, "by formula": by_formula.pk},
        "clock_key": {"": tournament_now.in_person.clock_key},
    }
    return LargeClub(people[0].cookie, values | calendar)


def _import_a_log(owner: Member) -> ImportFile:
    untyped: Any = logs
    data = untyped.as_csv(untyped.rows_of(untyped.played_log(HANDS_A_NIGHT)[0]))
    file = add_file(owner.club.imports.create(by=owner, stage=Import.Stage.DONE), "log.csv", None)
    save_file(owner, file, read_file(file.name, data, Answers()), Choices())
    return file


def _play(owner: Member, others: list[Member], nights: int) -> list[ClubNight]:
    """There is a night a day until today, and every third one is a tournament. Each has a payment and a record."""
    club, chance, today = owner.club, random.Random(1), owner.club.today()
    played = ClubNight.objects.bulk_create(
        ClubNight(
            club=club,
            kind=ClubNight.Kind.ENTERED,
            date=today - timedelta(days=ago),
            is_tournament=ago % 3 == 0,
            is_final=True,
            recorded_at=timezone.now() - timedelta(days=ago),
        )
        for ago in reversed(range(nights))
    )
    results, payments, changes = [], [], []
    for night in played:
        players = [owner, *chance.sample(others, PLAYERS_A_NIGHT - 1)]
        chance.shuffle(players)
        results += _results(night, players, chance)
        paid_at = timezone.now() - (today - night.date)
        payments.append(ClubPayment(club=club, payer=players[-1], payee=players[0], cents=BUY_IN, marked_at=paid_at))
        facts = {"date": night.date.isoformat()}
        changes.append(ClubChange(club=club, kind="night_entered", by=owner, night=night, facts=facts))
    ClubResult.objects.bulk_create(results)
    ClubPayment.objects.bulk_create(payments)
    ClubChange.objects.bulk_create(changes)
    return played


def _results(night: ClubNight, players: list[Member], chance: random.Random) -> list[ClubResult]:
    if night.is_tournament:
        taken = [*PRIZES, *[0] * (len(players) - len(PRIZES))]
    else:
        cuts = sorted(chance.randrange(BUY_IN * len(players)) for _ in players[1:])
        taken = [high - low for low, high in zip([0, *cuts], [*cuts, BUY_IN * len(players)], strict=True)]
    return [
        ClubResult(
            night=night,
            member=member,
            net=cents - BUY_IN,
            bought_in=BUY_IN,
            place=place if night.is_tournament else None,
            knockouts=max(6 - 2 * place, 0) if night.is_tournament else 0,
        )
        for place, member, cents in zip(count(1), players, taken)
    ]


def _seasons(owner: Member, played: list[ClubNight]) -> tuple[Season, Season]:
    """Both hold every night. The one by net has ended, so the one by formula is on the club's page."""
    rules = seasons.SeasonRules(played[0].date, played[-1].date + timedelta(days=7))
    by_net = seasons.save_season(owner, "By net", rules)
    seasons.end_season(owner, by_net.pk)
    rules = replace(rules, formula=checked_formula(FORMULA), best_nights=50, minimum_nights=5)
    return by_net, seasons.save_season(owner, "By formula", rules)


def _in_person(owner: Member, others: list[Member], rules: Format | int) -> ClubNight:
    act = "enter" if isinstance(rules, Format) else "buy_in"
    night = in_person.open_in_person(owner, rules, "", act)
    for seen, member in enumerate(others[:PLAYERS_IN_PERSON]):
        in_person.record_step(owner, night.pk, Command(act, str(seen), seen, member=member.pk))
    if night.is_tournament:
        in_person.record_step(owner, night.pk, Command("start", "start", PLAYERS_IN_PERSON))
    return night


def _calendar(owner: Member, others: list[Member], setup: ClubSetup) -> dict[str, dict[str, object]]:
    """Every member has said yes to each date of a weekly night, so most of them are on its waiting list."""
    first = owner.club.today() + timedelta(days=2)
    plan = schedules.Plan(first, time(20), setup=setup, limit=PLAYERS_A_NIGHT, repeat=Schedule.Repeat.WEEKLY)
    schedule = schedules.schedule_nights(owner, plan)
    dates = list(schedule.dates.order_by("date"))
    Answer.objects.bulk_create(
        Answer(scheduled=each, member=member, choice=Answer.Choice.YES) for each in dates for member in (owner, *others)
    )
    feeds.start_feed(owner)
    feed = CalendarFeed.objects.get(member=owner)
    return {"schedule_id": {"": schedule.pk}, "date_id": {"": dates[0].pk}, "feed_key": {"": feed.key}}

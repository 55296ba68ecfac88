"""Saving a club's export. Whatever the club has already is left as it is."""

from dataclasses import replace
from datetime import time

from django.utils import timezone

from engine import codec
from engine.table import Settings
from engine.tournament import Format
from tables.access.clubs import owns_club
from tables.clubs import limits
from tables.clubs.actions import schedules
from tables.clubs.actions.clubs import change_settings
from tables.clubs.actions.imports.file_import import FileImport
from tables.clubs.actions.imports.hands import HandWriter, require_room, unknown_hands
from tables.clubs.actions.imports.nights import add_imported_night
from tables.clubs.actions.membership import set_payment_note
from tables.clubs.actions.seasons import SeasonRules, save_season
from tables.clubs.actions.setups import save_setup
from tables.clubs.imports.club_export import (
    ExportedPlan,
    ExportedSchedule,
    ExportedSeason,
    ExportFindings,
    damaged,
    date_of,
    moment_of,
)
from tables.clubs.names import member_key
from tables.clubs.queries.imports import own_key, sources_in
from tables.clubs.recurrence import dates_of
from tables.clubs.recurrence import moment_of as start_of
from tables.models import ClubPayment, ClubSetup, Member, Schedule, Season


def save_export(saving: FileImport, export: ExportFindings) -> None:
    club = saving.club
    if owns_club(saving.by) and not (club.nights.exists() or club.schedules.exists()):
        change_settings(saving.by, club.name, export.club.time_zone)
        club.time_zone = export.club.time_zone
    members = [saving.members[export.person(place)] for place in range(len(export.club.members))]
    _describe_members(saving, export, members)
    _add_nights(saving, export)
    _add_payments(saving, export)
    for season in export.club.seasons:
        _add_season(saving, export, season)
    _add_setups(saving, export)
    for schedule in export.club.schedules:
        _add_schedule(saving, schedule)


def _describe_members(saving: FileImport, export: ExportFindings, members: list[int]) -> None:
    new = saving.club.members.in_bulk(saving.file.added["members"])
    for pk, exported in zip(members, export.club.members, strict=True):
        if member := new.pop(pk, None):
            if exported.status not in Member.Status.values:
                raise damaged()
            member.status = exported.status
            if (place := exported.merged_into) is not None:
                holder = saving.members[export.person(place)]
                holder = saving.merges.get(holder, holder)
                is_final = export.club.members[place].merged_into is None and holder != pk
                member.merged_into_id = holder if is_final and not member.merged.exists() else None
                saving.merges.update({pk: holder} if member.merged_into_id else {})
            member.save()
            if exported.payment_note:
                set_payment_note(saving.by, member, exported.payment_note)
    pairs = zip(members, export.club.members, strict=True)
    saving.remember({alias[:32]: pk for pk, exported in pairs for alias in exported.aliases})


def _add_nights(saving: FileImport, export: ExportFindings) -> None:
    club = saving.club
    known = {key for keys in sources_in(club).values_list("keys", flat=True) for key in keys}
    known |= {own_key(club, "night", pk) for pk in club.nights.values_list("pk", flat=True)}
    sources = {
        place: add_imported_night(saving, found, exported.in_balance)
        for place, (found, exported) in enumerate(zip(export.nights, export.club.nights, strict=True))
        if known.isdisjoint(found.keys)
    }
    writer = None
    for place, decimals, hands in export.batches():
        if source := sources.get(place):
            if writer is None or (writer.source, writer.decimals) != (source, decimals):
                writer = HandWriter(saving, source, decimals)
            new = unknown_hands(saving, hands)
            require_room(saving, len(new))
            writer.add(new)


def _add_payments(saving: FileImport, export: ExportFindings) -> None:
    club = saving.club
    known = set(club.payments.values_list("cents", "marked_at"))
    payments: list[ClubPayment] = []
    for exported in export.club.payments:
        payer, payee = (saving.members[export.person(party)] for party in (exported.payer, exported.payee))
        cents, marked_at = exported.cents, moment_of(exported.marked_at)
        if not 0 < cents <= limits.MAX_CENTS or len(known) + len(payments) >= limits.MAX_PAYMENTS:
            raise damaged()
        if payer != payee and (cents, marked_at) not in known:
            payments.append(ClubPayment(club=club, payer_id=payer, payee_id=payee, cents=cents, marked_at=marked_at))
    saving.note_added("payments", [each.pk for each in ClubPayment.objects.bulk_create(payments, batch_size=1_000)])


def _add_season(saving: FileImport, export: ExportFindings, exported: ExportedSeason) -> None:
    from tables.clubs.formulas import checked_formula  # It loads NumPy.

    if saving.club.seasons.filter(name_key=member_key(exported.name)).exists():
        return
    counts = (exported.best_nights or 0, exported.minimum_nights)
    if exported.counts not in Season.Counts.values or not all(0 <= count <= limits.MAX_NIGHTS for count in counts):
        raise damaged()
    rules = SeasonRules(
        date_of(exported.first_date),
        date_of(exported.last_date),
        exported.counts,
        exported.formula and checked_formula(exported.formula),
        exported.best_nights or None,
        exported.minimum_nights,
        {name: str(answer) for name, answer in exported.answers.items()},
    )
    season = save_season(saving.by, exported.name, rules)
    if exported.ended_on and exported.winners:
        season.ended_on = date_of(exported.ended_on)
        season.winners = sorted({saving.members[export.person(winner)] for winner in exported.winners})
        season.save()
    saving.note_added("seasons", [season.pk])


def _add_setups(saving: FileImport, export: ExportFindings) -> None:
    for exported in export.club.setups:
        if not saving.club.setups.filter(name__iexact=exported.name).exists():
            is_table = exported.kind == ClubSetup.Kind.TABLE
            rules = codec.load(Settings, exported.rules) if is_table else codec.load(Format, exported.rules)
            if isinstance(rules, Settings):  # No form offers these, and a table with them would never deal.
                rules = replace(rules, manual=False, tournament=False)
            answers = {name: [*map(str, typed)] for name, typed in exported.answers.items() if isinstance(typed, list)}
            saving.note_added("setups", [save_setup(saving.by, exported.name, rules, answers).pk])


def _add_schedule(saving: FileImport, exported: ExportedSchedule) -> None:
    """It starts from its next date, because the export may be some weeks old."""
    club, plan = saving.club, _plan(saving, exported.plan)
    if exported.repeat not in Schedule.Repeat.values:
        raise damaged()
    last_date = date_of(exported.last_date) if exported.last_date else None
    rule = Schedule(repeat=exported.repeat, first_date=plan.day, last_date=last_date)
    day = next((day for day in dates_of(rule) if start_of(day, plan.time, club.zone) > timezone.now()), None)
    alike = club.scheduled_nights.filter(schedule__time=plan.time, schedule__is_ended=False)
    if day is None or alike.filter(original_date=day).exists():
        return
    schedule = schedules.schedule_nights(saving.by, replace(plan, day=day, repeat=exported.repeat, last_date=last_date))
    saving.note_added("schedules", [schedule.pk])
    for changed in exported.dates:
        own = _plan(saving, changed.plan)
        if scheduled := schedule.dates.filter(original_date=date_of(changed.original_date)).first():
            if changed.is_skipped:
                schedules.skip_date(saving.by, scheduled)
            elif start_of(own.day, own.time, club.zone) > timezone.now():
                schedules.change_date(saving.by, scheduled, own)


def _plan(saving: FileImport, exported: ExportedPlan) -> schedules.Plan:
    try:
        at = time.fromisoformat(exported.time).replace(tzinfo=None)
    except ValueError:
        raise damaged() from None
    setup = saving.club.setups.filter(name__iexact=exported.setup).first() if exported.setup else None
    return schedules.Plan(date_of(exported.date), at, exported.name, setup, exported.place, exported.limit)

"""Results that a host types: entering a past night, and correcting or deleting any night."""

import hashlib
from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.errors import Illegal
from tables.clubs.actions import nights
from tables.clubs.actions.changes import note_change
from tables.clubs.actions.in_person import SHARED, without_difference
from tables.clubs.actions.locking import as_host
from tables.clubs.actions.roster import members_named
from tables.clubs.names import clean_name
from tables.clubs.queries.in_person import subject_of
from tables.clubs.queries.members import merges_in
from tables.models import ClubNight, Member, ResultLine
from tables.models.tables import MAX_TABLE_NAME_LENGTH
from tables.shared import topics


class TypedLine(NamedTuple):
    name: str
    net: int
    bought_in: int | None = None
    place: int | None = None
    knockouts: int = 0


class TypedNight(NamedTuple):
    day: date
    name: str
    in_balance: bool
    lines: Sequence[TypedLine]


def enter(by: Member, typed: TypedNight, source_key: str, *, is_tournament: bool, shares_difference: bool) -> ClubNight:
    """A form that is sent twice enters one night."""
    with as_host(by):
        if earlier := by.club.nights.filter(source_key=source_key).first():
            return earlier
        lines = _lines(by, typed)
        fields = {"is_tournament": is_tournament, "in_balance": typed.in_balance, "source_key": source_key}
        night = nights.add_night(by.club, ClubNight.Kind.ENTERED, typed.day, name=typed.name, **fields)
        note_change(by.club, "night_entered", by, night=night)
        nights.record_results(night, without_difference(by, night, lines, SHARED) if shares_difference else lines)
    return night


def correct(by: Member, night_id: int, typed: TypedNight, shown: Collection[int], seen: str) -> None:
    """The typed lines replace those of the members who were `shown`. `seen` is the night's `fingerprint` back then."""
    with as_host(by):
        night = by.club.nights.filter(pk=night_id, is_final=True).first()
        if night is None:
            raise Illegal("not_final", _("This night has no results to correct."))
        is_stale = fingerprint(night) != seen
        old, merges = {row.member_id: row.line for row in night.results.all()}, merges_in(by.club)
        new = {merges.get(line.member, line.member): line for line in _lines(by, typed)}
        for member, line in new.items():
            if line.bought_in is None and member in old:  # The form asked only for nets.
                new[member] = line._replace(bought_in=old[member].bought_in)
        kept = [line for member, line in old.items() if member not in shown and member not in new]
        details_differ = _correct_details(by, night, typed)
        results_differ = nights.replace_results(night, [*kept, *new.values()], by)
        # A form that is sent twice is stale as well, but it changes nothing.
        if is_stale and (details_differ or results_differ):
            raise Illegal("stale", _("This night was changed while you were typing. Open it again to see how."))


def delete(by: Member, night: ClubNight) -> None:
    with as_host(by):
        if by.club.nights.filter(pk=night.pk, is_final=False, in_person__version__gt=0).exists():
            note_change(by.club, "night_abandoned", by, night=night)
        nights.delete_night(night, by)
        topics.changed(subject_of(night.pk))


def fingerprint(night: ClubNight) -> str:
    lines = [tuple(row.line) for row in night.results.order_by("member")]
    return hashlib.sha256(repr((night.date, night.name, night.in_balance, lines)).encode()).hexdigest()


def _lines(by: Member, typed: TypedNight) -> list[ResultLine]:
    members = members_named(by.club, [line.name for line in typed.lines])
    lines = [ResultLine(member.pk, *line[1:]) for member, line in zip(members, typed.lines, strict=True)]
    nights.require_each_member_once(by.club, lines)
    return lines


def _correct_details(by: Member, night: ClubNight, typed: TypedNight) -> bool:
    """Returns whether anything changed. An online night stays in the balance, because its ledger depends on that."""
    nights.require_sensible_date(typed.day)
    former = night.date, night.name, night.in_balance
    if typed.day != night.date:
        former_date, night.date = night.date.isoformat(), typed.day
        note_change(by.club, "night_moved", by, night=night, former_date=former_date)
    if typed.name != night.name:
        night.name = clean_name(typed.name, MAX_TABLE_NAME_LENGTH) if typed.name else ""
        note_change(by.club, "night_renamed", by, night=night)
    if typed.in_balance != night.in_balance and night.kind != ClubNight.Kind.ONLINE:
        night.in_balance = typed.in_balance
        note_change(by.club, "night_into_balance" if night.in_balance else "night_out_of_balance", by, night=night)
    night.save(update_fields=["date", "name", "in_balance"])
    return former != (night.date, night.name, night.in_balance)

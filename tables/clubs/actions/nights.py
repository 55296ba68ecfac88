"""Adding nights, and recording and correcting their results. The caller has checked who may do so."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any

from django.utils import timezone

from engine.errors import Illegal, Malformed
from tables.clubs import limits
from tables.clubs.actions.changes import note_change
from tables.clubs.actions.locking import as_host, locked
from tables.clubs.actions.outbox import announce_results
from tables.clubs.actions.roster import members_named
from tables.clubs.amounts import money, signed
from tables.clubs.names import clean_name
from tables.clubs.problems import storable_gettext as _
from tables.clubs.queries.imports import hands_of
from tables.clubs.queries.members import member_names, merges_in
from tables.histories.actions.imported import delete_hands
from tables.models import Club, ClubNight, ClubResult, Member, ResultLine
from tables.models.settling import combined_with
from tables.models.tables import MAX_TABLE_NAME_LENGTH


def add_night(club: Club, kind: str, day: date, *, name: str = "", **fields: Any) -> ClubNight:
    """Adds a night that has no results yet. `fields` are further fields of `ClubNight`."""
    require_sensible_date(day)
    name = clean_name(name, MAX_TABLE_NAME_LENGTH) if name.strip() else ""
    with locked(club):
        if (source := fields.get("source_key")) and (earlier := club.nights.filter(source_key=source).first()):
            raise Illegal("already_added", _("That night has been added already."), night=earlier.pk)
        if club.nights.count() >= limits.MAX_NIGHTS:
            message = _("A club holds at most %(most)d nights.") % {"most": limits.MAX_NIGHTS}
            raise Illegal("too_many_nights", message, maximum=limits.MAX_NIGHTS)
        return club.nights.create(kind=kind, date=day, name=name, **fields)


def enter_night(by: Member, day: date, nets: Sequence[tuple[str, int]], **fields: Any) -> ClubNight:
    """A host enters a night as names and nets. Unknown names become members."""
    _require_sensible_count(len(nets))
    with as_host(by):
        members = members_named(by.club, [name for name, _net in nets])
        lines = [ResultLine(member.pk, net) for member, (_name, net) in zip(members, nets, strict=True)]
        require_each_member_once(by.club, lines)
        night = add_night(by.club, ClubNight.Kind.ENTERED, day, **fields)
        record_results(night, lines)
        note_change(by.club, "night_entered", by, night=night)
    return night


def record_results(night: ClubNight, lines: Sequence[ResultLine]) -> None:
    """Gives a night its results and makes it final. Lines for one member, or for merged members, are added up."""
    with locked(night.club):
        _require_valid(night, lines)
        night.is_final, night.recorded_at = True, timezone.now()
        unfinished = ClubNight.objects.filter(pk=night.pk, is_final=False)
        if not unfinished.update(is_final=True, recorded_at=night.recorded_at):
            raise Illegal("already_final", _("This night has its results already."))
        ClubResult.objects.bulk_create(result_rows(night.pk, lines, merges_in(night.club)))
        announce_results(night)


def replace_results(night: ClubNight, lines: Sequence[ResultLine], by: Member | None) -> bool:
    """Corrects a final night, and records the rows that differ. Returns whether any did."""
    with locked(night.club):
        if not ClubNight.objects.filter(pk=night.pk, is_final=True).exists():
            raise Illegal("not_final", _("This night has no results to correct."))
        _require_valid(night, lines)
        old = {row.line: row for row in night.results.all()}
        new = {row.line: row for row in result_rows(night.pk, lines, merges_in(night.club))}
        before, after = [line for line in old if line not in new], [line for line in new if line not in old]
        if not (before or after):
            return False
        night.results.filter(member__in=[line.member for line in before]).delete()
        ClubResult.objects.bulk_create(new[line] for line in after)
        note_change(night.club, "night_corrected", by, night=night, before=_as_facts(before), after=_as_facts(after))
        return True


def delete_night(night: ClubNight, by: Member | None) -> None:
    """A final night leaves its results in the record. An online night goes back to being settled on its own ledger."""
    with locked(night.club):
        if night.ledger_id and len(combined_with([night.ledger_id])) > 1:
            raise Illegal(
                "combined", _("This game is settled together with others. Separate them on its ledger first.")
            )
        if lines := [row.line for row in ClubResult.objects.filter(night=night.pk)]:
            note_change(night.club, "night_deleted", by, night=night, before=_as_facts(lines), after=[])
        delete_hands(hands_of(night))
        ClubNight.objects.filter(pk=night.pk).delete()


def result_rows(night_id: int, lines: Iterable[ResultLine], merges: Mapping[int, int]) -> list[ClubResult]:
    """Returns one unsaved row for each member. Several lines add up, and take the best of their places."""
    by_member = defaultdict(list)
    for line in lines:
        by_member[merges.get(line.member, line.member)].append(line)
    rows = []
    for member, own in by_member.items():
        buy_ins = [line.bought_in for line in own if line.bought_in is not None]
        row = ClubResult(
            night_id=night_id,
            member_id=member,
            net=sum(line.net for line in own),
            bought_in=sum(buy_ins) if len(buy_ins) == len(own) else None,
            place=min((line.place for line in own if line.place), default=None),
            knockouts=sum(line.knockouts for line in own),
            merged_lines=_as_facts(own) if any(line.member != member for line in own) else [],
        )
        rows.append(row)
    return rows


def require_each_member_once(club: Club, lines: Iterable[ResultLine]) -> None:
    """For results that a person typed, where a name given twice is more likely a slip than two sittings."""
    merges, seen = merges_in(club), set()
    for line in lines:
        if (member := merges.get(line.member, line.member)) in seen:
            message = _("%(name)s is in these results twice.") % {"name": member_names(club)[member]}
            raise Malformed("repeated_member", message)
        seen.add(member)


def require_sensible_date(day: date) -> None:
    if not limits.FIRST_DATE <= day <= limits.LAST_DATE:
        years = {"first": limits.FIRST_DATE.year, "last": limits.LAST_DATE.year}
        raise Malformed("bad_date", _("A night's date is in the years from %(first)d to %(last)d.") % years)


def _require_valid(night: ClubNight, lines: Sequence[ResultLine]) -> None:
    if night.kind != ClubNight.Kind.ONLINE:  # A game that was played here has kept to limits of its own.
        _require_sensible_count(len(lines))
        if any(max(abs(line.net), line.bought_in or 0) > limits.MAX_CENTS for line in lines):
            raise Malformed("bad_amount", _("An amount is at most %(most)s.") % {"most": money(limits.MAX_CENTS)})
    members = {line.member for line in lines}
    if night.club.members.filter(pk__in=members).count() != len(members):
        raise Malformed("no_such_member", _("These results name someone who is not a member of this club."))
    # Another program's file may not add up. It is kept as it was recorded, provided that nobody has to settle it.
    is_exempt = night.kind == ClubNight.Kind.IMPORTED and not night.in_balance
    if (total := sum(line.net for line in lines)) and not is_exempt:
        message = _("The nets add up to %(total)s. They must add up to zero.") % {"total": signed(total)}
        raise Malformed("unbalanced", message)


def _require_sensible_count(results: int) -> None:
    if not 1 <= results <= limits.MAX_RESULTS_A_NIGHT:
        message = _("A night has from 1 to %(most)d results.") % {"most": limits.MAX_RESULTS_A_NIGHT}
        raise Malformed("bad_results", message, minimum=1, maximum=limits.MAX_RESULTS_A_NIGHT)


def _as_facts(lines: Iterable[ResultLine]) -> list[dict[str, Any]]:
    return [line._asdict() for line in lines]

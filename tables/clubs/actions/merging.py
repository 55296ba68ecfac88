"""Merging two members who are one person, and undoing it. Results and debts move. A login never does."""

from collections import defaultdict
from collections.abc import Collection
from uuid import uuid4

from django.utils.translation import gettext as _

from engine.errors import Illegal
from tables.access.clubs import hosts_club, may_manage_member
from tables.clubs.actions.answers import follow_waiting_lists
from tables.clubs.actions.changes import note_change
from tables.clubs.actions.locking import as_host, as_member
from tables.clubs.actions.nights import result_rows
from tables.clubs.queries.members import logins_in, merges_in
from tables.histories.actions.imported import follow_logins
from tables.models import Club, ClubResult, Member, ResultLine


def merge(by: Member, member: Member, into: Member) -> None:
    """Afterwards there is one member, who has the name of `into`.

    If only `member` has a login, their row is the one that is kept, and the two rows exchange names. If both have one,
    the login of `member` stops opening the club until the merge is undone.
    """
    with as_host(by):
        member.refresh_from_db()
        into.refresh_from_db()
        if member == into or member.club_id != by.club_id or into.club_id != by.club_id:
            raise Illegal("bad_merge", _("Choose two different members of this club."))
        if member.merged_into_id or into.merged_into_id:
            raise Illegal("already_merged", _("One of those members has been merged already."))
        if not may_manage_member(by, member):
            raise Illegal("not_host", _("Only an owner of the club can do that."))
        if member.player_id and not into.player_id:
            lend_name(into, member)
            member, into = into, member
        elif hosts_club(member):
            message = _("%(name)s is a host. Make them a plain member first.") % {"name": member.name}
            raise Illegal("is_host", message)
        member.merged_into, member.claims = into, None
        member.save(update_fields=["merged_into", "claims"])
        member.claimants.update(claims=None)
        _regroup_results(by.club, [member.pk, into.pk])
        _regroup_hands(member)
        follow_waiting_lists(by.club)
        note_change(by.club, "merged", by, member=member.pk, other=into.pk)


def undo_merge(by: Member, member: Member) -> None:
    """`member` gets back their name, and the results and payments that were recorded for them."""
    with as_host(by):
        member.refresh_from_db()
        merges = merges_in(by.club)
        if (holder := merges.get(member.pk)) is None:
            raise Illegal("not_merged", _("That merge has been undone already."))
        family = [holder, *(merged for merged, last in merges.items() if last == holder)]
        others = by.club.members.filter(pk__in=family).exclude(pk=member.pk)
        if borrower := others.filter(name_key=member.lent_name_key).first():
            _exchange_names(member, borrower)
        member.merged_into, member.lent_name_key = None, ""
        member.save(update_fields=["merged_into", "lent_name_key"])
        _regroup_results(by.club, [holder])
        _regroup_hands(member)
        follow_waiting_lists(by.club)
        note_change(by.club, "unmerged", by, member=member.pk, other=holder)


def claim(me: Member, member: Member) -> None:
    """A member says that a name without a login is theirs. Nothing moves until a host confirms it."""
    with as_member(me):
        if not me.club.members.claimable().filter(pk=member.pk).exists():
            raise Illegal("not_claimable", _("Only a member who has no login can be claimed."))
        me.claims = member
        me.save(update_fields=["claims"])


def confirm_claim(by: Member, claimant: Member, claimed: Member) -> None:
    """`claimed` is the member whom the host was shown, since the claimant may have chosen another since."""
    with as_host(by):
        claimant.refresh_from_db()
        if claimant.claims_id != claimed.pk:
            raise Illegal("stale", _("That claim has been answered or withdrawn."))
        drop_claim(by, claimant)
        merge(by, claimant, claimed)


def drop_claim(by: Member, claimant: Member) -> None:
    """A host declines a claim, or its maker withdraws it."""
    with as_member(by) if by == claimant else as_host(by):
        by.club.members.filter(pk=claimant.pk).update(claims=None)


def lend_name(merged: Member, kept: Member) -> None:
    """Gives the kept member the name of the merged one, who gets it back if the merge is undone."""
    merged.lent_name_key = merged.lent_name_key or merged.name_key
    merged.save(update_fields=["lent_name_key"])
    _exchange_names(merged, kept)


def _exchange_names(first: Member, second: Member) -> None:
    first.name, second.name = second.name, first.name
    first.name_key, second.name_key = second.name_key, first.name_key
    # Postgres checks that names are unique after each row, so one of them steps aside first.
    Member.objects.filter(pk=second.pk).update(name_key=uuid4().hex)
    for member in (first, second):
        member.save(update_fields=["name", "name_key"])


def _regroup_results(club: Club, members: Collection[int]) -> None:
    """Builds these members' rows again from the lines as they were recorded, following the merges that now hold."""
    rows = ClubResult.objects.filter(member__in=members)
    lines: defaultdict[int, list[ResultLine]] = defaultdict(list)
    for row in rows:
        lines[row.night_id] += row.recorded_lines
    rows.delete()
    merges = merges_in(club)
    regrouped = [row for night, own in lines.items() for row in result_rows(night, own, merges)]
    ClubResult.objects.bulk_create(regrouped, batch_size=1_000)


def _regroup_hands(member: Member) -> None:
    """The imported hands of this member, and of those merged into them, go to the login that now has their results."""
    family = [member.pk]
    for pk in family:
        family += member.club.members.filter(merged_into=pk).values_list("pk", flat=True)
    follow_logins(member.club.imported_hands.filter(members__overlap=family), logins_in(member.club))

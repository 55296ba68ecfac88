"""Joining and leaving a club, roles, names and payment notes."""

from django.db import transaction
from django.utils.translation import gettext as _

from engine.errors import Illegal, Malformed
from tables.access.clubs import may_manage_member, may_write_payment_note
from tables.clubs.actions import roster
from tables.clubs.actions.answers import leave_calendar
from tables.clubs.actions.changes import note_change
from tables.clubs.actions.locking import as_host, as_member, as_owner, lock_player, locked
from tables.clubs.actions.merging import lend_name
from tables.clubs.names import clean_name, member_key
from tables.models import Club, Member, Player
from tables.models.clubs import MAX_PAYMENT_NOTE_LENGTH

Role, Status = Member.Role, Member.Status


@transaction.atomic
def join(club: Club, player: Player, name: str = "") -> Member:
    """Lets in someone who has the join link. `name` is what they typed, which the whole site may not have had free."""
    lock_player(player)
    with locked(club):
        if not Club.objects.filter(pk=club.pk, join_key=club.join_key).exists():
            raise Illegal("link_replaced", _("This link has been replaced. Ask a host for the new one."))
        member = club.members.filter(player=player).first()
        if member is None:
            roster.require_room(club)
            member = roster.add_player(club, player, Status.CURRENT, name)
        elif member.status == Status.REMOVED:
            raise Illegal("removed", _("A host has removed you from this club. Only a host can let you back in."))
        elif member.merged_into_id:
            raise Illegal("merged", _("A host has merged you with another member. Ask them to undo that."))
        elif member.status == Status.CURRENT:
            return member
        else:
            _set_status(member, Status.CURRENT)
        note_change(club, "joined", member)
    return member


def add_member(by: Member, name: str) -> Member:
    """Adds a member who has no login."""
    with as_host(by):
        _require_free_name(by.club, clean_name(name))
        member = roster.member_named(by.club, name)
        note_change(by.club, "added", by, member=member.pk)
    return member


def leave(me: Member) -> None:
    with as_member(me):
        _require_another_owner(me)
        _set_status(me, Status.LEFT)
        note_change(me.club, "left", me)


def remove(by: Member, member: Member) -> None:
    """The member's results and debts stay in the books."""
    with as_host(by):
        _reread_managed(by, member)
        if member.status != Status.REMOVED:
            _require_another_owner(member)
            _set_status(member, Status.REMOVED)
            note_change(by.club, "removed", by, member=member.pk)


def let_in(by: Member, member: Member) -> None:
    """Someone who left by their own choice is not put back by others. They use the join link."""
    with as_host(by):
        _reread_managed(by, member)
        if member.status == Status.LEFT:
            raise Illegal("left", _("%(name)s chose to leave. Send them the join link.") % {"name": member.name})
        if member.status != Status.CURRENT:
            _set_status(member, Status.CURRENT)
            note_change(by.club, "let_in", by, member=member.pk)


def set_role(by: Member, member: Member, role: str) -> None:
    if role not in Role.values:
        raise Malformed("bad_role", _("A role is owner, host or member."))
    with as_owner(by):
        member.refresh_from_db()
        if member.role == role:
            return
        if role != Role.MEMBER and not by.club.members.with_access().filter(pk=member.pk).exists():
            raise Illegal("no_login", _("Only a member who is in the club and has a login can be a host or an owner."))
        _require_another_owner(member)
        member.role = role
        member.save(update_fields=["role"])
        note_change(by.club, f"made_{role}", by, member=member.pk)


def rename(by: Member, member: Member, name: str) -> None:
    """Members rename themselves, and hosts rename others."""
    name = clean_name(name)
    with as_member(by):
        if member == by:
            member.refresh_from_db()
        else:
            _reread_managed(by, member)
        if name == member.name:
            return
        if alias := member.merged.filter(name_key=member_key(name)).first():
            lend_name(alias, member)
        if member_key(name) != member.name_key:
            _require_free_name(by.club, name)
        member.name, member.name_key = name, member_key(name)
        member.save(update_fields=["name", "name_key"])
        note_change(by.club, "renamed", by, member=member.pk)


def set_payment_note(by: Member, member: Member, note: str) -> None:
    note = " ".join(note.split())
    if len(note) > MAX_PAYMENT_NOTE_LENGTH or not note.replace("\N{ZERO WIDTH JOINER}", "").isprintable():
        message = _("A note has at most %(most)d characters, all of them visible.") % {"most": MAX_PAYMENT_NOTE_LENGTH}
        raise Malformed("bad_note", message)
    with as_member(by):
        member.refresh_from_db()
        if not may_write_payment_note(by, member):
            raise Illegal("not_host", _("Only %(name)s can say how to pay them.") % {"name": member.name})
        member.payment_note = note
        member.save(update_fields=["payment_note"])


def _set_status(member: Member, status: str) -> None:
    member.status, member.role = status, Role.MEMBER
    if status != Status.CURRENT:
        member.claims = None
    member.save(update_fields=["status", "role", "claims"])
    if status != Status.CURRENT:
        leave_calendar(member)


def _reread_managed(by: Member, member: Member) -> None:
    member.refresh_from_db()
    if not may_manage_member(by, member):
        raise Illegal("not_host", _("That takes a host of the club, or an owner if the member is a host."))


def _require_another_owner(member: Member) -> None:
    owners = member.club.members.with_access().filter(role=Role.OWNER)
    if member.role == Role.OWNER and not owners.exclude(pk=member.pk).exists():
        raise Illegal("last_owner", _("A club always has an owner. Make someone else an owner first."))


def _require_free_name(club: Club, name: str) -> None:
    if namesake := club.members.filter(name_key=member_key(name)).first():
        raise Illegal("name_taken", _("The club's books already have the name %(name)s.") % {"name": namesake.name})

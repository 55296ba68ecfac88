"""Every change to a club is made in one transaction, with the club's row locked."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from engine.errors import Illegal
from tables.access.clubs import hosts_club, owns_club
from tables.models import Club, Member, Player


@contextmanager
def locked(club: Club) -> Iterator[None]:
    """For what the site does by itself. It may be nested."""
    with transaction.atomic():
        if not Club.objects.select_for_update(no_key=True).filter(pk=club.pk).values_list("pk"):
            raise Illegal("no_such_club", _("This club has been deleted."))
        yield


@contextmanager
def as_member(by: Member) -> Iterator[None]:
    """Locks the club and reads `by` again, because a parallel request may have removed or demoted them."""
    with locked(by.club):
        role = Member.objects.with_access().filter(pk=by.pk).values_list("role", flat=True).first()
        if role is None:
            raise Illegal("not_member", _("You are no longer in this club."))
        by.role = role
        yield


@contextmanager
def as_host(by: Member) -> Iterator[None]:
    with as_member(by):
        if not hosts_club(by):
            raise Illegal("not_host", _("Only a host of the club can do that."))
        yield


@contextmanager
def as_owner(by: Member) -> Iterator[None]:
    with as_member(by):
        if not owns_club(by):
            raise Illegal("not_host", _("Only an owner of the club can do that."))
        yield


def lock_player(player: Player) -> None:
    """Call it before a player gains a club, and before locking that club, so that no ban or deletion misses it."""
    if not Player.objects.select_for_update(no_key=True).filter(pk=player.pk, is_active=True).values_list("pk"):
        raise Illegal("not_signed_in", _("This account can no longer be used."))

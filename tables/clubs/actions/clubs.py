"""Founding a club, changing its settings, and deleting it."""

from datetime import timedelta
from functools import cache
from zoneinfo import available_timezones

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.errors import Illegal, Malformed
from tables.access.site import hosting_refusal, site_rules
from tables.clubs.actions.changes import note_change
from tables.clubs.actions.dates import follow_time_zone
from tables.clubs.actions.locking import as_host, as_owner, lock_player
from tables.clubs.limits import MAX_CLUBS_AN_OWNER
from tables.clubs.names import clean_name, member_key
from tables.histories.actions.imported import delete_hands
from tables.models import Club, Member, Player
from tables.models.clubs import MAX_CLUB_NAME_LENGTH
from tables.models.tables import new_key

DOUBLE_TAP = timedelta(seconds=30)


@transaction.atomic
def found_club(player: Player, name: str, time_zone: str = "UTC") -> Member:
    """Returns the new club's owner. Whoever may host a game on this site may found a club."""
    if refusal := hosting_refusal(site_rules(), player):
        raise refusal
    club = Club(name=clean_name(name, MAX_CLUB_NAME_LENGTH), time_zone=_known_zone(time_zone))
    lock_player(player)
    if player.memberships.filter(role=Member.Role.OWNER).count() >= MAX_CLUBS_AN_OWNER:
        message = _("You own %(most)d clubs. Leave or delete one first.") % {"most": MAX_CLUBS_AN_OWNER}
        raise Illegal("too_many_clubs", message, maximum=MAX_CLUBS_AN_OWNER)
    club.save()
    owner = club.members.create(
        name=player.username, name_key=member_key(player.username), player=player, role=Member.Role.OWNER
    )
    note_change(club, "founded", owner)
    return owner


@transaction.atomic
def found_club_once(player: Player, name: str, time_zone: str) -> Member:
    """For a form, which may be sent twice."""
    lock_player(player)
    just_founded = player.memberships.filter(role=Member.Role.OWNER, club__founded_at__gt=timezone.now() - DOUBLE_TAP)
    same = just_founded.filter(club__name=clean_name(name, MAX_CLUB_NAME_LENGTH)).first()
    return same or found_club(player, name, time_zone)


def change_settings(by: Member, name: str, time_zone: str) -> None:
    name, time_zone = clean_name(name, MAX_CLUB_NAME_LENGTH), _known_zone(time_zone)
    with as_owner(by):
        club = Club.objects.filter(pk=by.club_id)
        if club.exclude(name=name).update(name=name):
            note_change(by.club, "club_renamed", by)
        if club.exclude(time_zone=time_zone).update(time_zone=time_zone):
            follow_time_zone(club.get())
            note_change(by.club, "time_zone_changed", by, zone=time_zone)


def replace_join_link(by: Member, old_key: str) -> None:
    """`old_key` is the one that the host saw, so that a form sent twice does not void the new link."""
    with as_host(by):
        if old_key.isalnum() and Club.objects.filter(pk=by.club_id, join_key=old_key).update(join_key=new_key()):
            note_change(by.club, "link_replaced", by)


def delete_club(by: Member, typed_name: str) -> None:
    """The club's online games keep their own ledgers, and are settled on those again."""
    if member_key(typed_name) != member_key(by.club.name):
        raise Malformed("bad_name", _("To delete the club, type its name."))
    with as_owner(by):
        delete_hands(by.club.imported_hands.all())
        Club.objects.filter(pk=by.club_id).delete()


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"} | {"UTC"})


def _known_zone(name: str) -> str:
    if name != "UTC" and name not in time_zones():
        raise Malformed("bad_time_zone", _("That is not a time zone. Write it like Europe/London."))
    return name

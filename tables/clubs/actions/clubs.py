"""Founding a club, changing its settings, and deleting it."""

from functools import cache
from zoneinfo import available_timezones

from django.db import transaction
from django.utils.translation import gettext as _

from engine.errors import Illegal, Malformed
from tables.clubs.actions.changes import note_change
from tables.clubs.limits import MAX_CLUBS_AN_OWNER
from tables.clubs.names import clean_name, member_key
from tables.models import Club, Member, Player
from tables.models.clubs import MAX_CLUB_NAME_LENGTH
from tables.shared.transactions import advisory_lock


@transaction.atomic
def found_club(player: Player, name: str, time_zone: str = "UTC") -> Member:
    """Returns the new club's owner."""
    club = Club(name=clean_name(name, MAX_CLUB_NAME_LENGTH), time_zone=_known_zone(time_zone))
    advisory_lock(f"clubs of {player.pk}")
    if player.memberships.filter(role=Member.Role.OWNER).count() >= MAX_CLUBS_AN_OWNER:
        message = _("You own %(most)d clubs. Leave or delete one first.") % {"most": MAX_CLUBS_AN_OWNER}
        raise Illegal("too_many_clubs", message, maximum=MAX_CLUBS_AN_OWNER)
    club.save()
    owner = club.members.create(
        name=player.username, name_key=member_key(player.username), player=player, role=Member.Role.OWNER
    )
    note_change(club, "founded", owner)
    return owner


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"} | {"UTC"})


def _known_zone(name: str) -> str:
    if name != "UTC" and name not in time_zones():
        raise Malformed("bad_time_zone", _("That is not a time zone. Write it like Europe/London."))
    return name

"""Finding members by name or by login, and adding those who are new. The caller has checked who may do so."""

from collections.abc import Collection, Iterable

from engine.errors import Illegal
from tables.clubs.actions.locking import locked
from tables.clubs.limits import MAX_MEMBERS
from tables.clubs.names import clean_name, free_name, member_key
from tables.clubs.problems import storable_gettext as _
from tables.models import Club, Member, Player


def members_named(club: Club, names: Iterable[str]) -> list[Member]:
    """Returns a member for each name, in order, and adds unknown names as members without a login.

    The name of a member who was merged gives that same member, so that undoing the merge returns their results too.
    """
    cleaned = [clean_name(name) for name in names]
    keys = [member_key(name) for name in cleaned]
    with locked(club):
        found = {member.name_key: member for member in club.members.filter(name_key__in=keys)}
        for name, key in zip(cleaned, keys, strict=True):
            found.setdefault(key, Member(club=club, name=name, name_key=key))
        if new := [member for member in found.values() if member.pk is None]:
            require_room(club, len(new))
            Member.objects.bulk_create(new)
    return [found[key] for key in keys]


def member_named(club: Club, name: str) -> Member:
    return members_named(club, [name])[0]


def members_of_players(club: Club, players: Collection[int], status: str) -> dict[int, Member]:
    """Returns each player's member, and adds with this status those who have none.

    The limit on members does not apply here, because a night that has been played must be recorded.
    """
    with locked(club):
        found = {member.player_id or 0: member for member in club.members.filter(player__in=players)}
        for player in Player.objects.filter(pk__in=set(players) - found.keys()).order_by("pk"):
            found[player.pk] = add_player(club, player, status)
    return found


def add_player(club: Club, player: Player, status: str, name: str = "") -> Member:
    """Anyone can type any name, so a namesake without a login is only claimed, for a host to confirm or decline."""
    wanted = name or player.username
    alike = club.members.filter(name_key__startswith=member_key(wanted))
    name = free_name(wanted, set(alike.values_list("name_key", flat=True)))
    namesake = alike.claimable().filter(name_key=member_key(wanted)).first()
    return club.members.create(name=name, name_key=member_key(name), player=player, status=status, claims=namesake)


def require_room(club: Club, newcomers: int = 1) -> None:
    if club.members.count() + newcomers > MAX_MEMBERS:
        message = _("A club holds at most %(most)d members.") % {"most": MAX_MEMBERS}
        raise Illegal("too_many_members", message, maximum=MAX_MEMBERS)

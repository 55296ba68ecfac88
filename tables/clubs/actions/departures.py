"""What a ban or a deleted account does to a player's clubs. `hooks.py` calls these inside its caller's transaction."""

from django.db.models import Case, When

from tables.clubs.actions.answers import leave_calendar
from tables.clubs.actions.changes import note_change
from tables.clubs.actions.locking import locked
from tables.clubs.names import free_name, member_key
from tables.clubs.queries.members import merges_in
from tables.histories.actions.imported import delete_hands
from tables.models import Club, Member, Player
from tables.shared.usual_names import replace_host_name

Role = Member.Role


def keep_clubs_owned(player: Player) -> None:
    """After a ban, or its end. A banned owner keeps their role, and shares it with a successor."""
    for club in _clubs_of(player):
        with locked(club):
            _ensure_owner(club)


def forget_player(player: Player, former_name: str) -> None:
    """The results stay, under the player's new name. A club that nobody can open any more is deleted."""
    for club in _clubs_of(player):
        with locked(club):
            member = club.members.get(player=player)
            member.role, member.status, member.claims = Role.MEMBER, Member.Status.LEFT, None
            member.save()
            leave_calendar(member)
            _forget_names(member, player.username)
            for named_after_a_game in (Club.objects.filter(pk=club.pk), club.nights.all()):
                replace_host_name(named_after_a_game, former_name, player.username)
            if not _ensure_owner(club):
                delete_hands(club.imported_hands.all())
                club.delete()


def _clubs_of(player: Player) -> list[Club]:
    return list(Club.objects.filter(members__player=player).order_by("pk"))


def _ensure_owner(club: Club) -> bool:
    """Promotes the host, or else the member, who joined first. A banned member is chosen only if there is no other."""
    by_role = Case(When(role=Role.OWNER, then=0), When(role=Role.HOST, then=1), default=2)
    candidates = club.members.current().filter(player__isnull=False, player__erased_at=None)
    first = candidates.order_by("-player__is_active", by_role, "joined_at", "pk").first()
    if first and first.role != Role.OWNER:
        first.role = Role.OWNER
        first.save(update_fields=["role"])
        note_change(club, "succeeded", None, member=first.pk)
    return first is not None


def _forget_names(member: Member, new_name: str) -> None:
    """The names that were merged into the member are that person's too."""
    club = member.club
    aliases = [merged for merged, last in merges_in(club).items() if last == member.pk]
    taken = set(club.members.values_list("name_key", flat=True))
    for each in (member, *club.members.filter(pk__in=aliases, player=None)):
        each.name = free_name(new_name, taken)
        each.name_key, each.lent_name_key, each.payment_note = member_key(each.name), "", ""
        each.save()
        each.aliases.all().delete()
        taken.add(each.name_key)

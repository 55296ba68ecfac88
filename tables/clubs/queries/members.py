"""Reading a club's members."""

from django.db.models import QuerySet

from tables.access.clubs import hosts_club
from tables.models import Club, Member

CLAIMS_AT_ONCE = 10


def member_names(club: Club) -> dict[int, str]:
    return dict(club.members.values_list("pk", "name"))


def merges_in(club: Club) -> dict[int, int]:
    """Maps the id of each merged member to the member who now has their results, through any chain of merges."""
    merged_into = dict(club.members.exclude(merged_into=None).values_list("pk", "merged_into"))

    def last(member: int) -> int:
        while member in merged_into:
            member = merged_into[member]
        return member

    return {member: last(member) for member in merged_into}


def logins_in(club: Club) -> dict[int, int]:
    """Maps the id of each member to the player who has their results, if there is one."""
    logins = dict(club.members.unmerged().filter(player__isnull=False).values_list("pk", "player"))
    return logins | {member: logins[last] for member, last in merges_in(club).items() if last in logins}


def open_claims(me: Member) -> QuerySet[Member]:
    """Returns the members whose claims await an answer: all of them for a host, and otherwise only the viewer."""
    claimants = me.club.members.exclude(claims=None).select_related("claims").order_by("pk")
    return (claimants if hosts_club(me) else claimants.filter(pk=me.pk))[:CLAIMS_AT_ONCE]

"""Reading a club's members."""

from tables.models import Club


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

"""Members ranked by net."""

from typing import NamedTuple

from django.db.models import Count, QuerySet, Sum

from tables.models import ClubNight, ClubResult, Member


class Standing(NamedTuple):
    rank: int | None  # None for a member with fewer nights than the season asks for.
    member: int
    name: str
    nights: int
    net: int
    points: int | None = None  # In hundredths, if the season has points.

    @property
    def total(self) -> int:
        return self.net if self.points is None else self.points


def standings(nights: QuerySet[ClubNight]) -> list[Standing]:
    """Ranks everyone who has a result in these nights. Equal nets share a rank, and are listed by name."""
    results = ClubResult.objects.filter(night__in=nights.values("pk"))
    totals = list(results.values_list("member").annotate(nights=Count("*"), total=Sum("net")))
    names = dict(Member.objects.filter(pk__in=[member for member, _, _ in totals]).values_list("pk", "name"))
    totals.sort(key=lambda total: (-total[2], names[total[0]].casefold()))
    ranks: dict[int, int] = {}
    return [
        Standing(ranks.setdefault(net, position), member, names[member], count, net)
        for position, (member, count, net) in enumerate(totals, 1)
    ]

"""Finding a club's seasons, their nights and their winners."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from engine.errors import Malformed
from tables.clubs.names import member_key
from tables.clubs.queries.members import merges_in
from tables.clubs.queries.nights import final_nights
from tables.models import Club, ClubNight, Member, Season
from tables.models.identifiers import as_id


def all_seasons(club: Club) -> QuerySet[Season]:
    """The one that starts latest comes first."""
    return club.seasons.order_by("-first_date", "-pk")


def current_season(club: Club) -> Season | None:
    """Returns the season that began last, of those that are running, or else of those that still await their end."""
    today = club.today()
    begun = list(all_seasons(club).filter(ended_on=None, first_date__lte=today))
    return min(begun, key=lambda season: season.last_date < today, default=None)


def last_ended_season(club: Club) -> Season | None:
    ended = club.seasons.exclude(ended_on=None)
    return max(ended, key=lambda season: (season.last_counted_date, season.pk), default=None)


def season_called(club: Club, text: str) -> Season:
    """Finds a season by its id, or by its name in any case and spacing."""
    key, pk = member_key(text), as_id(text)
    found = [season for season in club.seasons.all() if season.name_key == key or season.pk == pk]
    if not found:
        message = _("This club has no season with the id or name “%(text)s”.") % {"text": text}
        raise Malformed("no_such_season", message, field="season")
    if len(found) > 1:
        message = _("“%(text)s” is the id of one season and the name of another.") % {"text": text}
        raise Malformed("ambiguous_season", message, field="season")
    return found[0]


def counted_nights(club: Club, season: Season | None) -> QuerySet[ClubNight]:
    """Without a season, all the club's nights count."""
    nights = final_nights(club)
    if season is None:
        return nights
    if season.counts != Season.Counts.ALL:
        nights = nights.filter(is_tournament=season.counts == Season.Counts.TOURNAMENTS)
    return nights.filter(date__range=(season.first_date, season.last_counted_date))


def with_winners(club: Club, seasons: Iterable[Season]) -> list[tuple[Season, list[Member]]]:
    """A title follows a merge, as results do."""
    seasons = list(seasons)
    merges = merges_in(club) if any(season.winners for season in seasons) else {}
    ids = [dict.fromkeys(merges.get(member, member) for member in season.winners) for season in seasons]
    members = club.members.in_bulk({member for own in ids for member in own})
    return [(season, [members[member] for member in own]) for season, own in zip(seasons, ids, strict=True)]

"""Whether a host has removed a player from a game."""

from collections.abc import Collection

from django.http import Http404
from django.utils.translation import gettext as _

from tables.models import NightId, Player, Table, Tournament


class ShutOut(Http404):
    """The viewer would have been let in, had a host not removed them. A page may tell them so."""

    def __init__(self, night: NightId) -> None:
        super().__init__(_("A host has removed you from this game."))
        self.night = night


def is_shut_out(shut_out: Collection[str], viewer: Player | None, seated: Collection[str]) -> bool:
    """For an open socket. A removed player stays until the hand that they are in has ended."""
    return viewer is not None and viewer.person.id in shut_out and viewer.person.id not in seated


def is_shut_out_of(nights: Collection[NightId], viewer: Player | None) -> bool:
    tables = Table.objects.filter(pk__in=[night.table for night in nights if night.table])
    tournaments = Tournament.objects.filter(pk__in=[night.tournament for night in nights if night.tournament])
    return viewer is not None and any(
        games.filter(shut_out__contains=[viewer.pk]).exists() for games in (tables, tournaments)
    )

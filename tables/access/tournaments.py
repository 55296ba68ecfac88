"""Who may open and host a tournament."""

from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.http import Http404

from tables.access.removal import ShutOut
from tables.models import (
    Entry,
    NightId,
    Player,
    Tournament,
)
from tables.models.identifiers import as_id, as_key


def access_tournament(key: str, viewer: Player | None) -> Tournament:
    """Anyone with a tournament's link may open it. A replaced link still works for its entrants and hosts."""
    tournaments, key = Tournament.objects.select_related("owner"), key.lower()
    tournament = tournaments.filter(key=key).first()
    if tournament is None and viewer is not None:
        is_known = Q(pk__in=viewer.entries.values("tournament")) | hosted_by(viewer) | Q(shut_out__contains=[viewer.pk])
        tournament = tournaments.filter(is_known, former_keys__contains=[key]).first()
    if tournament is None:
        raise Http404("There is no tournament at this link.")
    if viewer and viewer.pk in tournament.shut_out:
        raise ShutOut(NightId(tournament=tournament.pk))
    return tournament


def tournament_open_to_anyone(key: str) -> Tournament | None:
    """The tournament at this link if it has shut nobody out, so that the caller need not find out who is asking."""
    return Tournament.objects.filter(key=key.lower(), shut_out=[]).first()


def access_hosted_tournament(key: str, viewer: Player | None) -> Tournament:
    tournament = access_tournament(key, viewer)
    if not hosts_tournament(tournament, viewer):
        raise Http404("You host no tournament at this link.")
    return tournament


def access_tournament_by_key_or_id(name: str, viewer: Player) -> Tournament:
    try:
        if (pk := as_id(name)) is None:
            return access_tournament(as_key(name), viewer)
        return visible_tournaments(viewer).get(pk=pk)
    except (Http404, Tournament.DoesNotExist):
        raise Http404("There is no such tournament.") from None


def visible_tournaments(viewer: Player | None) -> QuerySet[Tournament]:
    """The public tournaments, and those that the viewer hosts or has entered, unless they were removed."""
    if viewer is None:
        return Tournament.objects.filter(is_public=True)
    entered = Entry.objects.filter(player=viewer).values("tournament")
    tournaments = Tournament.objects.filter(Q(is_public=True) | hosted_by(viewer) | Q(pk__in=entered))
    return tournaments.exclude(shut_out__contains=[viewer.pk])


def hosted_by(player: Player) -> Q:
    """A filter for the tournaments that the player hosts or co-hosts."""
    return Q(owner=player) | Q(co_hosts__contains=[player.pk])


def may_know_tournament_link(tournament: Tournament, viewer: Player | None, players: Collection[int], key: str) -> bool:
    """`players` are all who entered, including those who withdrew. `key` is the key in the viewer's request."""
    if viewer is not None and viewer.pk in tournament.shut_out:
        return False
    took_part = viewer is not None and viewer.pk in players
    if took_part and tournament.former_keys:  # Someone who withdrew is not told a new link.
        took_part = tournament.entries.filter(player=viewer).exists()
    return key.lower() == tournament.key or took_part or hosts_tournament(tournament, viewer)


def hosts_tournament(tournament: Tournament, viewer: Player | None) -> bool:
    return viewer is not None and viewer.pk in tournament.host_ids

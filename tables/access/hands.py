"""Who may read a finished hand."""

import hashlib
from collections.abc import Collection

from django.db.models import CharField, Q, QuerySet, Value
from django.db.models.functions import Concat
from django.http import Http404

from engine import table as engine
from tables.access.clubs import memberships
from tables.access.tables import (
    watchers,
)
from tables.access.tournaments import (
    hosted_by,
)
from tables.models import (
    Admission,
    Claim,
    Hand,
    Player,
    Share,
    Tournament,
)
from tables.models.hands import CLUB, EVERYONE


def audiences(viewer: Player | None) -> list[str]:
    """A hand's audience is fixed when it is dealt, and always includes its players. An imported hand's is its club."""
    if viewer is None:
        return [EVERYONE]
    links = Admission.objects.filter(player=viewer).values_list("audience", flat=True)
    gave_up_entry = Q(claims__holder=viewer, claims__status=Claim.Status.GRANTED)
    entered, *others = (
        Tournament.objects.filter(own).values_list("pk", "removals", "shut_out")
        for own in (Q(entries__player=viewer), hosted_by(viewer), gave_up_entry)
    )
    tournaments = (name for row in entered.union(*others) for name in _tournament_audiences(viewer, *row))
    clubs = memberships(viewer).values_list(Concat(Value(CLUB), "club", output_field=CharField()))
    return [EVERYONE, *links.union(clubs, all=True), *tournaments]


def _tournament_audiences(viewer: Player, pk: int, removals: list[int], shut_out: list[int]) -> list[str]:
    """Each removal starts a new audience, such as `e7.2`. A removed player belongs only to those before theirs."""
    is_out = viewer.pk in shut_out and viewer.pk in removals
    last = len(removals) - 1 - removals[::-1].index(viewer.pk) if is_out else len(removals)
    return [f"e{pk}", *(f"e{pk}.{count}" for count in range(1, last + 1))]


def restriction(state: engine.TableState, dealt_in: Collection[int]) -> str:
    """The end of a hand's audience, which names who is kept out of it. It is empty if nobody is.

    So a removed player, who belongs to the audiences of earlier hands, belongs to none that is dealt without them.
    """
    kept_out = sorted(player for player in state.shut_out if int(player) not in dealt_in)
    kept_out += [] if watchers(state) is None else ["spectators"]
    return "-" + hashlib.sha256(" ".join(kept_out).encode()).hexdigest()[:12] if kept_out else ""


def visible_hands(viewer: Player | None) -> QuerySet[Hand]:
    """The finished hands that the viewer played or could have watched. To page through them, use `hand_pages`."""
    return Hand.objects.filter(audience__in=audiences(viewer), serial__isnull=False)


def access_hand(id: int, viewer: Player | None) -> Hand:
    hand = visible_hands(viewer).select_related("table", "tournament").defer("table__snapshot").filter(pk=id).first()
    if hand is None:
        raise Http404("There is no such hand.")
    return hand


def access_share(key: str) -> Share:
    """Anyone with a shared hand's link may open it. It shows only the sharer's view of that one hand."""
    shares = Share.objects.select_related("player", "hand__table").defer("hand__table__snapshot")
    share = shares.filter(key=key.lower(), player__is_active=True).first()
    if share is None:
        raise Http404("There is no hand at this link.")
    return share

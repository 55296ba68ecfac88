"""Finding tables, tournaments and players by what a caller calls them. Ids can be guessed, so an id opens no door."""

import re

from django.db.models import CharField, Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Cast, Concat
from django.http import Http404

from tables.models import Admission, Entry, Player, Table, Tournament, Transfer
from tables.models.names import name_key
from tables.queries.access import access_table

NO_TABLE = "There is no such table."


def as_id(text: str) -> int | None:
    """A key has 16 characters, so it is never taken for one."""
    return int(text) if re.fullmatch("[0-9]{1,15}", text) else None


def as_key(text: str) -> str:
    """From a key or a whole link. Empty if it could be neither."""
    found = re.search(r"(?:^|/)([a-z0-9]{16})(?:[/?#]|$)", text.strip().lower())
    return found[1] if found else ""


def visible_tournaments(viewer: Player) -> QuerySet[Tournament]:
    entered = Entry.objects.filter(player=viewer).values("tournament")
    return Tournament.objects.filter(Q(is_public=True) | Q(owner=viewer) | Q(pk__in=entered))


def visible_tables(viewer: Player) -> QuerySet[Table]:
    """Those whose present link the viewer has had, and so may be told."""
    link = Concat(Value("."), Cast(OuterRef("former_keys__len"), CharField()))
    admitted = Exists(Admission.objects.filter(player=viewer, table=OuterRef("pk"), audience__endswith=link))
    inside = Q(insiders__contains=[viewer.pk]) | Q(tournament__in=visible_tournaments(viewer))
    return Table.objects.filter(Q(is_public=True) | inside | admitted)


def find_table(name: str, viewer: Player) -> Table:
    """By its key, or by its id if it is among the viewer's."""
    try:
        if (pk := as_id(name)) is None:
            return access_table(as_key(name), viewer)
        return visible_tables(viewer).get(pk=pk)
    except (Http404, Table.DoesNotExist):
        raise Http404(NO_TABLE) from None


def find_tournament(name: str, viewer: Player) -> Tournament:
    pk = as_id(name)
    found = Tournament.objects.filter(key=as_key(name)) if pk is None else visible_tournaments(viewer).filter(pk=pk)
    if event := found.first():
        return event
    raise Http404("There is no such tournament.")


def player_called(name: str) -> Player | None:
    key = name_key(name)
    return Player.objects.filter(name_key=key).first() if key.isprintable() else None


def find_player(name: str, viewer: Player) -> Player | None:
    """`me`, an id, or else a name."""
    if name.lower() == "me":
        return viewer
    pk = as_id(name)
    return (Player.objects.filter(pk=pk).first() if pk else None) or player_called(name)


def transfers_of(player: Player) -> QuerySet[Transfer]:
    """Into and out of their wallet and their results in home games."""
    accounts = list(player.accounts.values_list("pk", flat=True))
    transfers = Transfer.objects.filter(Q(source__in=accounts) | Q(destination__in=accounts))
    return transfers.select_related("source", "destination", "table", "tournament").defer("table__snapshot")

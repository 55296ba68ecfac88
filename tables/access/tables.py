"""Who may open, watch, chat at and host a table."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import CharField, Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Cast, Concat
from django.http import Http404
from django.utils.translation import gettext as _

from engine import table as engine
from engine.errors import Illegal
from tables.access.removal import ShutOut, is_shut_out_of
from tables.access.tournaments import visible_tournaments
from tables.models import Admission, NightId, Player, Table
from tables.models.identifiers import as_id, as_key


def access_table(key: str, viewer: Player | None, current: Table | None = None) -> Table:
    """Anyone with a table's link may open it. A replaced link still works for its seated and waiting players and hosts.

    A caller that has already read the table with this key passes it as `current`.
    """
    key = key.lower()
    table = current or Table.objects.filter(key=key).first()
    if table is None and viewer is not None:
        is_known = Q(insiders__contains=[viewer.pk]) | Q(shut_out__contains=[viewer.pk])
        table = Table.objects.filter(is_known, former_keys__contains=[key]).first()
    if table is None:
        raise Http404("There is no table at this link.")
    if viewer and viewer.pk in table.shut_out and (key != table.key or table.state().seat_of(viewer.person.id) is None):
        raise ShutOut(NightId.of(table))
    # A table that takes no more commands has not been told whom its tournament has removed since.
    if table.tournament_id and (table.is_closed or table.is_halted) and is_shut_out_of([NightId.of(table)], viewer):
        raise ShutOut(NightId.of(table))
    return table


def access_home_game(key: str, viewer: Player | None) -> Table:
    table = access_table(key, viewer)
    if table.kind != Table.Kind.HOME:
        raise Http404("This is not a home game.")
    return table


def access_table_by_key_or_id(name: str, viewer: Player) -> Table:
    """Ids can be guessed, so an id finds only a table that the viewer may list."""
    try:
        if (pk := as_id(name)) is None:
            return access_table(as_key(name), viewer)
        return visible_tables(viewer).get(pk=pk)
    except (Http404, Table.DoesNotExist):
        raise Http404("There is no such table.") from None


def visible_tables(viewer: Player) -> QuerySet[Table]:
    """Returns the public tables, and the private ones whose current link the viewer has been given."""
    link = Concat(Value("."), Cast(OuterRef("former_keys__len"), CharField()))
    by_this_link = Q(audience__endswith=link) | Q(audience__contains=Concat(link, Value("-")))
    admitted = Exists(Admission.objects.filter(by_this_link, player=viewer, table=OuterRef("pk")))
    inside = Q(insiders__contains=[viewer.pk]) | Q(tournament__in=visible_tournaments(viewer))
    return Table.objects.filter(Q(is_public=True) | inside | admitted).exclude(shut_out__contains=[viewer.pk])


def insiders(state: engine.TableState) -> list[int]:
    """Returns the players who are sent a table's new link: its hosts, and anyone seated or waiting who is not being
    removed.
    """
    seated = [seat.player for seat in state.seats if seat and not seat.bot and not seat.removed]
    return sorted(map(int, {*seated, *state.hosts, *[waiter.player for waiter in state.waiting]}))


def watchers(state: engine.TableState) -> list[int] | None:
    """The hosts and the players who have bought in, if the table allows no spectators. Otherwise None."""
    if not (state.next_settings or state.settings).no_spectators:
        return None
    playing = [seat.player for seat in state.seats if seat and not seat.bot and not seat.reserved]
    return sorted(map(int, {*playing, *state.hosts}))


def may_watch(watchers: Collection[int] | None, viewer: Player | None) -> bool:
    return watchers is None or (viewer is not None and viewer.pk in watchers)


def shows_figures(table: Table, state: engine.TableState) -> bool:
    """Whether a tap on a seat shows its player's statistics. A host's change counts at once."""
    return not (table.tournament or state.next_settings or state.settings).no_figures


def chat_refusal(table_id: int, player: Player, now: datetime) -> Illegal | None:
    """It reads the database again, because `player` is as old as their socket."""
    table = Table.objects.only("shut_out", "muted", "watchers", "tournament").get(pk=table_id)
    game = table.tournament or table  # A tournament's closed tables do not follow its lists.
    if Player.objects.filter(pk=player.pk, muted_until__gt=now).exists():
        return Illegal("muted", _("Whoever runs this site has muted you. You can still play."))
    if player.pk in game.shut_out:
        return Illegal("removed", _("A host has removed you from this game."))
    if player.pk in game.muted:
        return Illegal("muted", _("A host has muted you. You can still play."))
    if not may_watch(table.watchers, player):
        return Illegal("no_spectators", _("Only seated players can chat at this table."))
    return None


def may_know_table_link(table: Table, viewer: Player | None, key: str = "") -> bool:
    """`key` is the one that the viewer came by. Whoever once bought in may know the link until it is replaced."""
    if viewer is not None and viewer.pk in table.shut_out:
        return False
    if key.lower() == table.key or viewer is None:
        return key.lower() == table.key
    return viewer.pk in table.insiders or (not table.former_keys and table.accounts.filter(player=viewer).exists())


def hosts_table(state: engine.TableState, viewer: Player | None) -> bool:
    return viewer is not None and viewer.person.id in state.hosts

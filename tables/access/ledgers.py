"""Who may read a ledger and mark its payments. A game's link opens its own ledger."""

from collections.abc import Collection

from django.db.models import Exists, F, Func, OuterRef, Q, Value
from django.http import Http404

from tables.access.removal import is_shut_out_of
from tables.access.tables import access_home_game, may_know_table_link, may_watch
from tables.access.tournaments import (
    access_tournament,
    hosted_by,
    may_know_tournament_link,
)
from tables.models import (
    Account,
    Entry,
    Merge,
    NightId,
    Player,
    Table,
    Tournament,
)
from tables.models.settling import combined_with
from tables.models.tournaments import TOURNAMENT_DATE


def access_home_tournament(key: str, viewer: Player | None) -> Tournament:
    """For its ledger. Without spectators, the link alone is not enough."""
    tournament = access_tournament(key, viewer)
    if tournament.kind != Tournament.Kind.HOME:
        raise Http404("There is no home tournament at this link.")
    if tournament.no_spectators:
        access_ledger(NightId(tournament=tournament.pk), viewer)
    return tournament


def nights_of(player: Player) -> list[NightId]:
    """The nights that the player hosts, is in, ever bought into or was merged in. Open ones come first, and then the
    latest.
    """
    merged = Merge.objects.filter(Q(source=player) | Q(target=player))
    bought_in = Account.objects.filter(player=player, kind=Account.Kind.RESULT)
    tables = Table.objects.filter(
        Q(insiders__contains=[player.pk])
        | Exists(bought_in.filter(table=OuterRef("pk")))
        | Q(pk__in=merged.values_list(Func("table_ids", function="unnest"))),
        kind=Table.Kind.HOME,
    )
    tournaments = Tournament.objects.filter(
        hosted_by(player)
        | Exists(Entry.objects.filter(player=player, tournament=OuterRef("pk")))
        | Exists(bought_in.filter(tournament=OuterRef("pk")))
        | Q(pk__in=merged.values_list(Func("tournament_ids", function="unnest"))),
        kind=Tournament.Kind.HOME,
    )
    rows = [
        *tables.values_list(~F("is_closed"), "opened_at", "pk", Value(0)),
        *tournaments.annotate(is_open=Q(ended_at=None)).values_list("is_open", TOURNAMENT_DATE, Value(0), "pk"),
    ]
    return [NightId(table, tournament) for _, _, table, tournament in sorted(rows, reverse=True)]


def access_ledger(night: NightId, viewer: Player | None) -> NightId:
    """By its id, a ledger opens only for someone with a part in that night or in one that is settled with it.

    What they then see of it is for `may_read_results` and `may_read_settle_up` to say.
    """
    own = set(nights_of(viewer)) if viewer else set()
    if night not in own and not (own and may_read_settle_up(combined_with([night]), viewer, by_link=False)):
        raise Http404("There is no such game among yours.")
    return night


def access_ledger_by_table_link(key: str, viewer: Player | None) -> NightId:
    """Without spectators, the link alone is not enough."""
    table = access_home_game(key, viewer)
    night = NightId(table=table.pk)
    return night if may_watch(table.watchers, viewer) else access_ledger(night, viewer)


def may_read_results(night: NightId, viewer: Player | None) -> bool:
    """A removed player reads only their own line."""
    return not is_shut_out_of([night], viewer)


def may_read_settle_up(nights: Collection[NightId], viewer: Player | None, *, by_link: bool = True) -> bool:
    """`nights` are settled together. One night's link does not open the books of the others.

    Someone who was removed from any of them reads only what they owe or are owed, and records no payment.
    """
    has_part = (by_link and len(nights) == 1) or (viewer is not None and not set(nights).isdisjoint(nights_of(viewer)))
    return has_part and not is_shut_out_of(nights, viewer)


def may_mark_payment(hosts: Collection[int], viewer: Player | None, payer: int, payee: int) -> bool:
    return viewer is not None and (viewer.pk in hosts or viewer.pk in (payer, payee))


def hosts_of(game: Table | Tournament) -> list[int]:
    return game.host_ids if isinstance(game, Tournament) else list(map(int, game.state().hosts))


def may_know_link(game: Table | Tournament, player: Player) -> bool:
    """For a player who has taken part in the game."""
    if isinstance(game, Table):
        return may_know_table_link(game, player)
    return may_know_tournament_link(game, player, [player.pk], "")

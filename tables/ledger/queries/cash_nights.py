"""A cash table as a night."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import Case, F, OuterRef, Sum, When
from django.db.models.functions import JSONObject

from tables.access.tables import may_know_table_link
from tables.ledger.queries.night import Line, Night, cents_a_chip
from tables.models import Account, NightId, Player, Table, Transfer


@dataclass(frozen=True, kw_only=True)
class CashNight(Night):
    table: Table

    def link_for(self, viewer: Player | None, key: str = "") -> str | None:
        has_link = may_know_table_link(self.table, viewer, key)
        return self.table.get_absolute_url() if has_link and self.is_open else None


def read(pks: Collection[int]) -> list[Night]:
    """Reads stacks and transfers in one statement, so that they agree even while hands are being played."""
    inward = Case(When(destination__kind=Account.Kind.TABLE, then=F("amount")), default=-F("amount"))
    flows = (
        Transfer.objects.filter(table=OuterRef("pk"))
        .values("player", "player__username", "player__is_bot", "reason")
        .annotate(chips=Sum(inward))
        .values_list(
            JSONObject(player="player", name="player__username", bot="player__is_bot", reason="reason", chips="chips")
        )
    )
    tables = Table.objects.filter(pk__in=pks).select_related("owner").annotate(flows=ArraySubquery(flows))
    return [_night(table, table.flows) for table in tables]


def _night(table: Table, flows: list[dict[str, Any]]) -> Night:
    state = table.state()
    settings = state.settings
    unit = cents_a_chip(settings.decimals)
    inward = Counter({(flow["player"], flow["reason"]): flow["chips"] * unit for flow in flows})
    stacks = Counter({int(seat.player): seat.stack * unit for _, seat in state.occupied()})
    pending = Counter({int(seat.player): seat.top_up * unit for _, seat in state.occupied()})
    pending.update({int(waiter.player): waiter.chips * unit for waiter in state.waiting})
    lines = [
        Line(
            player,
            name,
            is_bot,
            bought_in=inward[player, Transfer.Reason.BUY_IN],
            corrections=inward[player, Transfer.Reason.CORRECTION],
            cashed_out=-inward[player, Transfer.Reason.CASH_OUT],
            on_table=stacks[player] + pending[player],
            pending=pending[player],
        )
        for player, name, is_bot in {(flow["player"], flow["name"], flow["bot"]) for flow in flows if flow["player"]}
    ]
    return CashNight(
        id=NightId(table=table.pk),
        name=table.name,
        date=table.opened_at,
        owner=table.owner,
        hosts=frozenset(map(int, state.hosts)),
        games=settings.games,
        dealers_choice=settings.dealers_choice,
        stakes=(settings.small_blind * unit, settings.big_blind * unit),
        decimals=settings.decimals,
        status="ended" if state.closed else "open",
        hands=state.hand_number,
        is_mid_hand=state.live_hand is not None,
        lines=sorted(lines, key=Night.rank_of),
        rake=-inward[None, Transfer.Reason.RAKE],
        table=table,
    )

"""A home tournament as a night."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import OuterRef, Sum
from django.db.models.functions import JSONObject

from tables.access.tournaments import may_know_tournament_link
from tables.ledger.queries.night import EntryResult, Line, Night, cents_a_chip
from tables.models import Entry, NightId, Player, Tournament, Transfer
from tables.models.tournaments import TOURNAMENT_DATE

_STATUSES: dict[str, str] = {
    Tournament.Status.REGISTERING: "registering",
    Tournament.Status.RUNNING: "open",
    Tournament.Status.FINISHED: "ended",
    Tournament.Status.CANCELLED: "cancelled",
}


@dataclass(frozen=True, kw_only=True)
class TournamentNight(Night):
    tournament: Tournament

    def link_for(self, viewer: Player | None, key: str = "") -> str | None:
        has_link = may_know_tournament_link(self.tournament, viewer, {line.player for line in self.lines}, key)
        return self.tournament.get_absolute_url() if has_link else None


def read(pks: Collection[int]) -> list[Night]:
    """Reads the status, entries and transfers in one statement, so that all are from before the payout or all from
    after it.
    """
    who = {"player": "player", "name": "player__username", "bot": "player__is_bot"}
    flows = (
        Transfer.objects.filter(tournament=OuterRef("pk"))
        .values(*who.values(), "reason")
        .annotate(chips=Sum("amount"))
        .values_list(JSONObject(**who, reason="reason", chips="chips"))
    )
    columns = {name: name for name in (*EntryResult._fields, "bounties")}
    runs = Entry.objects.filter(tournament=OuterRef("pk")).values_list(JSONObject(**who, **columns))
    tournaments = Tournament.objects.filter(pk__in=pks).select_related("owner")
    read_together = tournaments.annotate(date=TOURNAMENT_DATE, flows=ArraySubquery(flows), runs=ArraySubquery(runs))
    return [_night(tournament, tournament.date, tournament.flows, tournament.runs) for tournament in read_together]


def _night(tournament: Tournament, date: datetime, flows: list[dict[str, Any]], runs: list[dict[str, Any]]) -> Night:
    """A player who withdrew has transfers but no entry. A player in a freeroll may have an entry but no transfers."""
    rules = tournament.format
    unit = cents_a_chip(rules.decimals)
    moved = Counter({(flow["player"], flow["reason"]): flow["chips"] * unit for flow in flows})
    entries = {run["player"]: run for run in runs}

    def line(player: int, name: str, is_bot: bool) -> Line:
        entry, won = entries.get(player), moved[player, Transfer.Reason.PRIZE]
        # Bounties are paid in the same transfer as the prize.
        bounties = entry["bounties"] * unit if entry and won else 0
        return Line(
            player,
            name,
            is_bot,
            bought_in=moved[player, Transfer.Reason.BUY_IN],
            refunded=moved[player, Transfer.Reason.REFUND],
            prize=won - bounties,
            bounties=bounties,
            run=EntryResult._make(entry[field] for field in EntryResult._fields) if entry else None,
        )

    lines = [line(*who) for who in {(row["player"], row["name"], row["bot"]) for row in (*flows, *runs)}]
    lines.sort(key=Night.rank_of)
    return TournamentNight(
        id=NightId(tournament=tournament.pk),
        name=tournament.name,
        date=date,
        owner=tournament.owner,
        hosts=frozenset(tournament.host_ids),
        games=rules.games,
        stakes=(rules.entry_price * unit,),
        decimals=rules.decimals,
        status=_STATUSES[tournament.status],
        lines=lines,
        pool=sum(cents if reason == Transfer.Reason.BUY_IN else -cents for (_, reason), cents in moved.items()),
        tournament=tournament,
    )

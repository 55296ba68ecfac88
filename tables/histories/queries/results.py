"""Finding a player's rows of statistics, and making them from hands."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from django.db.models import Q, QuerySet

from engine.events import Event
from engine.history.luck import all_in_luck
from engine.history.statistics import tally
from tables.access.hands import audiences
from tables.histories.queries.filters import KINDS, Filters
from tables.histories.queries.hands import all_events
from tables.models import Hand, Player, Result, UncountedHand
from tables.models.statistics import count_columns

# Up to this many hands that no worker has counted yet are counted during the request, without the all-in adjustment.
MAX_FRESH = 50


class Results(NamedTuple):
    """One player's stored rows, and those counted during the request. No hand is in both."""

    player: Player
    stored: QuerySet[Result]
    fresh: list[Result] = []
    pending: int = 0

    def narrowed(self, games: Collection[str], *, tournaments: bool) -> "Results":
        kinds = KINDS["tournaments" if tournaments else "cash"]
        fresh = [row for row in self.fresh if row.kind in kinds and row.game in games]
        return self._replace(stored=self.stored.filter(kind__in=kinds, game__in=games), fresh=fresh)


def results(player: Player, viewer: Player | None, filters: Filters) -> Results:
    """Returns the player's results in the hands that match, and that the viewer may see."""
    seen = None if player == viewer else audiences(viewer)
    uncounted = UncountedHand.objects.filter(
        filters.of_hand("hand__", apart_from=player.pk),
        Q() if seen is None else Q(hand__audience__in=seen),
        hand__participants__player=player,
    )
    waiting = list(uncounted.order_by("pk").values_list("pk", flat=True))
    fresh = [] if filters.play else waiting[-MAX_FRESH:]  # Only the database can test how a hand was played.
    stored = Result.objects.filter(filters.of_result(player.pk, seen)).exclude(hand__in=fresh)
    rows = (row for hand, events in with_events(fresh) for row in results_of(hand, events))
    return Results(player, stored, [row for row in rows if row.player_id == player.pk], len(waiting))


def with_events(hand_ids: list[int]) -> Iterator[tuple[Hand, list[Event]]]:
    """Returns the hands with their events, oldest first. The events hold every card."""
    hands = list(Hand.objects.filter(pk__in=hand_ids).select_related("table").defer("table__snapshot").order_by("pk"))
    return zip(hands, all_events(hands) if hands else [], strict=True)


def results_of(hand: Hand, events: list[Event], *, with_luck: bool = False) -> list[Result]:
    """Returns unsaved rows. The all-in adjustment needs NumPy, so only a worker asks for it."""
    luck = all_in_luck(events) if with_luck else {}
    return [
        Result(
            player_id=int(player),
            hand=hand,
            game=f"{hand.game}:{hand.limit}",
            at=hand.ended_at,
            serial=hand.serial or 0,
            audience=hand.audience,
            pot=hand.pot,
            street=counted.street,
            all_in=counted.all_in,
            position=counted.position,
            starting_hand=counted.starting_hand,
            net=counted.net,
            luck=luck.get(player, 0.0),
            kind=hand.table.kind,
            decimals=hand.table.summary["decimals"],
            big_blind=hand.big_blind,
            **count_columns(counted.counts),
        )
        for player, counted in tally(events).items()
        if player.isdecimal()  # An imported hand also has members without a login.
    ]

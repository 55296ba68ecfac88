"""A player's statistics, added up from one stored row a hand. docs/histories.md defines each figure."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Annotated, Literal, NamedTuple, TypedDict

from django.db import connection
from django.db.models import Count, Q, QuerySet, Sum

from engine.events import Event
from engine.history.statistics import COUNTS, all_in_luck, tally
from tables.histories.queries.hands import all_events
from tables.models import Hand, Player, Result, Table, UncountedHand

# Up to this many hands that no worker has counted yet are counted during the request, without the all-in adjustment.
MAX_FRESH = 50

CURVE_POINTS = 240

_STRETCHES = f"""
    SELECT count(*), sum(net::float / big_blind), sum((net - luck) / big_blind)
    FROM (SELECT *, ntile({CURVE_POINTS}) OVER (ORDER BY hand) stretch FROM ({{}}) r (hand, net, luck, big_blind)) r
    GROUP BY stretch ORDER BY stretch
"""

_SUMMED = ("net", "luck", *COUNTS)


class Frequency(TypedDict):
    count: int
    opportunities: int
    percent: float | None


class Winnings(TypedDict):
    """Winnings in big blinds, the only unit that tables with different stakes share."""

    hands: int
    big_blinds: float
    bb_per_100: float | None
    adjusted_big_blinds: float
    adjusted_bb_per_100: float | None


class StakeWinnings(Winnings):
    """Winnings at one stake, in whole chips as well as big blinds. `kind` is `house` or `home`."""

    kind: Annotated[str, Literal["house", "home"]]
    decimals: int
    big_blind: int
    net: int
    adjusted_net: int


class Statistics(TypedDict):
    hands: int
    pending: int
    cash: Winnings
    stakes: list[StakeWinnings]
    tournaments: Winnings
    vpip: Frequency
    pfr: Frequency
    three_bet: Frequency
    aggression: Frequency
    aggression_factor: float | None
    went_to_showdown: Frequency
    won_at_showdown: Frequency


class Stake(NamedTuple):
    kind: str
    decimals: int
    big_blind: int


class Results(NamedTuple):
    """One player's stored rows, and those counted during the request. No hand is in both."""

    stored: QuerySet[Result]
    fresh: list[Result]
    pending: int

    def games(self) -> set[tuple[str, bool]]:
        """Returns each game that was played, and whether it was played in tournaments."""
        played = {*self.stored.values_list("game", "kind").distinct(), *((row.game, row.kind) for row in self.fresh)}
        return {(game, kind == Table.Kind.TOURNAMENT) for game, kind in played}

    def narrowed(self, games: Collection[str], *, tournaments: bool) -> "Results":
        kinds = [kind for kind in Table.Kind if (kind == Table.Kind.TOURNAMENT) == tournaments]
        fresh = [row for row in self.fresh if row.kind in kinds and row.game in games]
        return self._replace(stored=self.stored.filter(kind__in=kinds, game__in=games), fresh=fresh)


class Point(NamedTuple):
    """Running totals, in big blinds."""

    hands: int
    actual: float
    adjusted: float


def statistics(player: Player, hands: QuerySet[Hand]) -> Statistics:
    """Returns the statistics of those `hands` that the player was dealt into. `pending` says how many a worker has yet
    to count.
    """
    return summarise(results(player, hands))


def results(player: Player, hands: QuerySet[Hand] | None) -> Results:
    """Returns the player's results in `hands`, or in all their hands if none are given."""
    among = Q() if hands is None else Q(hand__in=hands.order_by().values("pk"))
    uncounted = UncountedHand.objects.filter(among, hand__participants__player=player)
    waiting = list(uncounted.order_by("pk").values_list("pk", flat=True))
    fresh = waiting[-MAX_FRESH:]
    stored = Result.objects.filter(among, player=player).exclude(hand__in=fresh)
    rows = (row for hand, events in with_events(fresh) for row in results_of(hand, events))
    return Results(stored, [row for row in rows if row.player_id == player.pk], len(waiting))


def with_events(hand_ids: list[int]) -> Iterator[tuple[Hand, list[Event]]]:
    """Returns the hands with their events, oldest first. The events hold every card."""
    hands = list(Hand.objects.filter(pk__in=hand_ids).select_related("table").defer("table__snapshot").order_by("pk"))
    return zip(hands, all_events(hands) if hands else [], strict=True)


def results_of(hand: Hand, events: list[Event], *, with_luck: bool = False) -> list[Result]:
    """Returns unsaved rows. The all-in adjustment needs NumPy, so only a worker asks for it."""
    luck = all_in_luck(events) if with_luck else {}
    stake = Stake(hand.table.kind, hand.table.summary["decimals"], hand.big_blind)
    return [
        Result(
            player_id=int(player),
            hand=hand,
            game=f"{hand.game}:{hand.limit}",
            net=counted.net,
            luck=luck.get(player, 0.0),
            **stake._asdict(),
            **{name: counted.counts[name] for name in COUNTS},
        )
        for player, counted in tally(events).items()
        if player.isdecimal()  # An imported hand also has members without a login.
    ]


def summarise(rows: Results) -> Statistics:
    by_stake = _sums(rows)
    cash = {stake: sums for stake, sums in by_stake.items() if stake.kind != Table.Kind.TOURNAMENT}
    total = {name: sum(sums[name] for sums in by_stake.values()) for name in ("hands", *COUNTS)}
    return {
        "hands": total["hands"],
        "pending": rows.pending,
        "cash": _winnings(cash.items()),
        "stakes": [_at_stake(stake, cash[stake]) for stake in sorted(cash, key=lambda s: (-cash[s]["hands"], s))],
        "tournaments": _winnings(item for item in by_stake.items() if item[0] not in cash),
        "vpip": _frequency(total["vpip"], total["vpip_chances"]),
        "pfr": _frequency(total["pfr"], total["pfr_chances"]),
        "three_bet": _frequency(total["three_bet"], total["three_bet_chances"]),
        "aggression": _frequency(total["bets"], total["bets"] + total["calls"] + total["folds"]),
        "aggression_factor": round(total["bets"] / total["calls"], 2) if total["calls"] else None,
        "went_to_showdown": _frequency(total["showdown"], total["saw_flop"]),
        "won_at_showdown": _frequency(total["won_showdown"], total["showdown"]),
    }


def curve(rows: Results) -> list[Point]:
    """Returns running totals from zero to the final result, in at most about `CURVE_POINTS` even steps."""
    sql, values = rows.stored.values_list("hand", "net", "luck", "big_blind").query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(_STRETCHES.format(sql), values)
        stretches = cursor.fetchall()
    stretches += [(1, row.net / row.big_blind, row.net / row.big_blind) for row in rows.fresh]
    points = [Point(0, 0.0, 0.0)]
    for hands, actual, adjusted in stretches:
        points.append(Point(points[-1].hands + hands, points[-1].actual + actual, points[-1].adjusted + adjusted))
    return points


def _sums(rows: Results) -> dict[Stake, Counter[str]]:
    by_stake: dict[Stake, Counter[str]] = defaultdict(Counter)
    for row in rows.stored.values_list(*Stake._fields).annotate(Count("hand"), *(Sum(name) for name in _SUMMED)):
        by_stake[Stake(*row[:3])].update(dict(zip(("hands", *_SUMMED), row[3:], strict=True)))
    for fresh in rows.fresh:
        stake = Stake(fresh.kind, fresh.decimals, fresh.big_blind)
        by_stake[stake].update({name: getattr(fresh, name) for name in _SUMMED}, hands=1)
    return by_stake


def _winnings(stakes: Iterable[tuple[Stake, Counter[str]]]) -> Winnings:
    hands, actual, adjusted = 0, 0.0, 0.0
    for stake, sums in stakes:
        hands += sums["hands"]
        actual += sums["net"] / stake.big_blind
        adjusted += (sums["net"] - sums["luck"]) / stake.big_blind
    return {
        "hands": hands,
        "big_blinds": round(actual, 2),
        "bb_per_100": _per_100(actual, hands),
        "adjusted_big_blinds": round(adjusted, 2),
        "adjusted_bb_per_100": _per_100(adjusted, hands),
    }


def _at_stake(stake: Stake, sums: Counter[str]) -> StakeWinnings:
    return {
        "kind": stake.kind,
        "decimals": stake.decimals,
        "big_blind": stake.big_blind,
        "net": sums["net"],
        "adjusted_net": round(sums["net"] - sums["luck"]),
        **_winnings([(stake, sums)]),
    }


def _frequency(count: int, opportunities: int) -> Frequency:
    return {"count": count, "opportunities": opportunities, "percent": _per_100(count, opportunities)}


def _per_100(part: float, whole: int) -> float | None:
    return round(100 * part / whole, 2) if whole else None

"""A player's statistics, added up from one stored row a hand. docs/statistics.md defines each figure."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple, cast

from django.db import connection
from django.db.models import Count, F, FloatField, Q, QuerySet, Sum
from django.db.models.functions import Cast

from engine.events import Event
from engine.history.luck import all_in_luck
from engine.history.statistics import COUNTS, FREQUENCIES, POSITIONS, tally
from tables.access.hands import visible_hands
from tables.histories.queries.figures import Figures, Frequency, StakeWinnings, StartingHand, Statistics, Winnings
from tables.histories.queries.filters import Filters
from tables.histories.queries.hands import all_events
from tables.models import Hand, Player, Result, Table, UncountedHand

# Up to this many hands that no worker has counted yet are counted during the request, without the all-in adjustment.
MAX_FRESH = 50

CURVE_POINTS = 240

_STRETCHES = f"""
    SELECT count(*), sum(won), sum(won - luck), sum(won * showdown) FROM (
        SELECT net::float / big_blind AS won, luck / big_blind AS luck, showdown,
            ntile({CURVE_POINTS}) OVER (ORDER BY at NULLS FIRST, hand) AS stretch
        FROM ({{}}) r (hand, at, net, luck, big_blind, showdown)
    ) r GROUP BY stretch ORDER BY stretch
"""

_SUMMED = ("net", "luck", *COUNTS)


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
    showdown: float = 0


def statistics(player: Player, hands: QuerySet[Hand]) -> Statistics:
    """Returns the statistics of those `hands` that the player was dealt into. `pending` says how many a worker has yet
    to count.
    """
    return summarise(results(player, hands))


def filtered_results(player: Player, viewer: Player | None, filters: Filters) -> Results:
    """Returns the player's results in the hands that match, and that the viewer may see."""
    hands = None if player == viewer else visible_hands(viewer)
    if of_hand := filters.of_hand(apart_from=player.pk):
        hands = (Hand.objects.all() if hands is None else hands).filter(of_hand)
    rows = results(player, hands)
    # Only a stored row can be tested by the database.
    return (
        rows._replace(stored=rows.stored.filter(of_play), fresh=[]) if (of_play := filters.play.of_result()) else rows
    )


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
            at=hand.ended_at,
            serial=hand.serial,
            pot=hand.pot,
            street=counted.street,
            all_in=counted.all_in,
            position=counted.position,
            starting_hand=counted.starting_hand,
            net=counted.net,
            luck=luck.get(player, 0.0),
            **stake._asdict(),
            **{name: counted.counts[name] for name in COUNTS},
        )
        for player, counted in tally(events).items()
        if player.isdecimal()  # An imported hand also has members without a login.
    ]


def summarise(rows: Results) -> Statistics:
    by_position = _sums(rows)
    by_stake: dict[Stake, Counter[str]] = defaultdict(Counter)
    for stakes in by_position.values():
        for stake, sums in stakes.items():
            by_stake[stake].update(sums)
    cash = [stake for stake in by_stake if stake.kind != Table.Kind.TOURNAMENT]
    return {
        **_figures(by_stake),
        "pending": rows.pending,
        "recounting": sum(sums["hands"] - sums["dated"] for sums in by_stake.values()),
        "stakes": [_at_stake(s, by_stake[s]) for s in sorted(cash, key=lambda s: (-by_stake[s]["hands"], s))],
        "positions": [{"position": name, **_figures(by_position[name])} for name in POSITIONS if name in by_position],
    }


def starting_hands(rows: Results) -> list[StartingHand]:
    """Call it only for the viewer's own results."""
    won = Sum(Cast("net", FloatField()) / F("big_blind"))
    stored = rows.stored.exclude(starting_hand="").values_list("starting_hand")
    sums = {cards: totals for cards, *totals in stored.annotate(Count("hand"), Sum("vpip"), Sum("pfr"), won=won)}
    for row in rows.fresh:
        if row.starting_hand:
            before, one = sums.get(row.starting_hand, (0,) * 4), (1, row.vpip, row.pfr, row.net / row.big_blind)
            sums[row.starting_hand] = [total + part for total, part in zip(before, one, strict=True)]
    return [
        StartingHand(cards=cards, hands=hands, played=played, raised=raised, big_blinds=round(blinds, 2))
        for cards, (hands, played, raised, blinds) in sorted(sums.items())
    ]


def curve(rows: Results) -> list[Point]:
    """Returns running totals from zero to the final result, in at most about `CURVE_POINTS` even steps."""
    sql, values = rows.stored.values_list("hand", "at", "net", "luck", "big_blind", "showdown").query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(_STRETCHES.format(sql), values)
        stretches = cursor.fetchall()
    stretches += [(1, won, won, won * row.showdown) for row in rows.fresh for won in [row.net / row.big_blind]]
    points = [Point(0, 0.0, 0.0)]
    for stretch in stretches:
        points.append(Point(*(total + part for total, part in zip(points[-1], stretch, strict=True))))
    return points


def _sums(rows: Results) -> dict[str, dict[Stake, Counter[str]]]:
    """By position, and then by stake."""
    sums: dict[str, dict[Stake, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    at_showdown = Sum("net", filter=Q(showdown__gt=0), default=0)
    groups = rows.stored.values_list("position", *Stake._fields)
    totals = groups.annotate(Count("hand"), Count("at"), *(Sum(name) for name in _SUMMED), showdown_net=at_showdown)
    for position, *row in totals:
        sums[position][Stake(*row[:3])].update(
            dict(zip(("hands", "dated", *_SUMMED, "showdown_net"), row[3:], strict=True))
        )
    for fresh in rows.fresh:
        own = sums[fresh.position][Stake(fresh.kind, fresh.decimals, fresh.big_blind)]
        own.update(
            {name: getattr(fresh, name) for name in _SUMMED}, hands=1, dated=1, showdown_net=fresh.net * fresh.showdown
        )
    return sums


def _figures(by_stake: dict[Stake, Counter[str]]) -> Figures:
    total = {name: sum(sums[name] for sums in by_stake.values()) for name in ("hands", *COUNTS)}
    figures = {
        "hands": total["hands"],
        "cash": _winnings(item for item in by_stake.items() if item[0].kind != Table.Kind.TOURNAMENT),
        "tournaments": _winnings(item for item in by_stake.items() if item[0].kind == Table.Kind.TOURNAMENT),
        **{name: _frequency(total[name], total[f"{name}_chances"]) for name in FREQUENCIES},
        "aggression": _frequency(total["bets"], total["bets"] + total["calls"] + total["folds"]),
        "aggression_factor": round(total["bets"] / total["calls"], 2) if total["calls"] else None,
        "went_to_showdown": _frequency(total["showdown"], total["saw_flop"]),
        "won_at_showdown": _frequency(total["won_showdown"], total["showdown"]),
    }
    return cast(Figures, figures)


def _winnings(stakes: Iterable[tuple[Stake, Counter[str]]]) -> Winnings:
    hands, actual, adjusted, showdown = 0, 0.0, 0.0, 0.0
    for stake, sums in stakes:
        hands += sums["hands"]
        actual += sums["net"] / stake.big_blind
        adjusted += (sums["net"] - sums["luck"]) / stake.big_blind
        showdown += sums["showdown_net"] / stake.big_blind
    return {
        "hands": hands,
        "big_blinds": round(actual, 2),
        "bb_per_100": _per_100(actual, hands),
        "adjusted_big_blinds": round(adjusted, 2),
        "adjusted_bb_per_100": _per_100(adjusted, hands),
        "showdown_big_blinds": round(showdown, 2),
        "non_showdown_big_blinds": round(actual - showdown, 2),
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

"""What narrows down a list of hands or a player's statistics. The pages and the API share it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q

from engine.catalog import LIMIT_NAMES
from engine.equity.ranges import parse_range
from engine.history.statistics import COUNTS, starting_hand
from tables.models import ClubNight, Hand, Participant, Result, Table
from tables.models.hands import CLUB
from tables.models.statistics import has_count

MAX_POT = 100_000  # Big blinds.
# In any game, "the flop" is the second round.
STREETS = {"flop": Q(street__gte=1), "turn": Q(street__gte=2), "river": Q(street__gte=3)} | {
    "showdown": has_count("showdown")
}
KINDS = {"cash": (Table.Kind.HOUSE, Table.Kind.HOME), "tournaments": (Table.Kind.TOURNAMENT,)}
FIGURES = {name: has_count(name) for name in COUNTS} | {
    "later_decisions": has_count("bets") | has_count("calls") | has_count("folds"),
    "no_showdown": ~has_count("showdown"),
}


class Play(NamedTuple):
    """Filters on one player's part in a hand, which only their row of statistics records."""

    position: str = ""
    cards: tuple[str, ...] = ()  # Starting hands. Only the player themself may filter by them.
    big_blind: int | None = None
    min_pot: int | None = None
    max_pot: int | None = None
    street: str = ""
    all_in: bool | None = None
    figure: str = ""
    kind: str = ""  # `cash` or `tournaments`.
    variant: str = ""  # A game and its limit, as `omaha:pot-limit`.

    def __bool__(self) -> bool:
        return self != Play()

    def of_result(self) -> Q:
        lookups = {
            "position": self.position or None,
            "starting_hand__in": self.cards or None,
            "big_blind": self.big_blind,
            "pot__gte": None if self.min_pot is None else self.min_pot * F("big_blind"),
            "pot__lte": None if self.max_pot is None else self.max_pot * F("big_blind"),
            "all_in": self.all_in,
            "kind__in": KINDS.get(self.kind),
            "game": self.variant or None,
        }
        given = {lookup: value for lookup, value in lookups.items() if value is not None}
        return Q(**given) & STREETS.get(self.street, Q()) & FIGURES.get(self.figure, Q())


@dataclass(frozen=True)
class Filters:
    """Places and players are ids. A hand must include all the `players`, and `play` is about the first of them."""

    table: int | None = None
    tournament: int | None = None
    players: tuple[int, ...] = ()
    game: str | None = None
    since: datetime | None = None  # A hand matches if it ended at or after this, and before `until`.
    until: datetime | None = None
    club: int | None = None
    play: Play = field(default_factory=Play)

    def of_hand(self, path: str = "", *, apart_from: int | None = None) -> Q:
        """The conditions on the hand that the ORM lookup `path` leads to. One player may be known to be in it."""
        lookups = {
            "table": self.table,
            "tournament": self.tournament,
            "game": self.game or None,
            "ended_at__gte": self.since,
            "ended_at__lt": self.until,
        }
        conditions = Q(**{path + lookup: value for lookup, value in lookups.items() if value is not None})
        for player in set(self.players) - {apart_from}:
            conditions &= Q(Exists(Participant.objects.filter(hand=OuterRef(f"{path}pk"), player=player)))
        return conditions if self.club is None else conditions & self._of_club(self.club, path)

    def of_result(self, player: int, audiences: Collection[str] | None = None) -> Q:
        """The conditions on this player's rows of statistics. Their own columns are used, since a join costs much."""
        limits = {"at__gte": self.since, "at__lt": self.until}
        conditions = Q(**{lookup: value for lookup, value in limits.items() if value is not None})
        # A row that has yet to be counted again lacks its time.
        if conditions and Result.objects.filter(player=player, at=None).exists():
            old = Hand.objects.filter(Filters(since=self.since, until=self.until).of_hand(), pk=OuterRef("hand"))
            conditions |= Q(at=None) & Q(Exists(old))
        if audiences is not None:
            conditions &= Q(audience__in=audiences)
        if self.game:
            conditions &= Q(game__in=[f"{self.game}:{limit}" for limit in LIMIT_NAMES])
        if places := Filters(self.table, self.tournament, club=self.club).of_hand():
            conditions &= Q(hand__in=Hand.objects.filter(places).values("pk"))
        for other in set(self.players) - {player}:
            conditions &= Q(serial__in=Result.objects.filter(player=other).values("serial"))
        return conditions & self.play.of_result() & Q(player=player)

    def _of_club(self, club: int, path: str) -> Q:
        games = list(ClubNight.objects.filter(club=club, kind=ClubNight.Kind.ONLINE).values_list("table", "tournament"))
        return (
            Q(**{f"{path}audience": f"{CLUB}{club}"})
            | Q(**{f"{path}table__in": [table for table, _tournament in games if table]})
            | Q(**{f"{path}tournament__in": [tournament for _table, tournament in games if tournament]})
        )


def hands_in_range(text: str) -> tuple[str, ...]:
    """Suits count only as suited or not, so `AsKs` finds every suited ace-king. Raises `Malformed`."""
    return tuple(sorted({starting_hand(cards) or "?" for cards in parse_range(text)})) or ("?",)

"""A player's own hands, and single hands as somebody saw them."""

from typing import Any, Literal

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from engine.equity import Equity
from engine.history.frames import Step, steps_of
from engine.history.known_cards import Street
from tables.access.hands import visible_hands
from tables.histories.queries.filters import Filters
from tables.histories.queries.hand_pages import Selection
from tables.histories.queries.hands import hand_events
from tables.models import Admission, Hand, Participant, Player, Result, Table, Tournament, UncountedSeat
from tables.models.hands import EVERYONE
from tables.reference.odds import odds

Outcome = Literal["won", "lost", ""]

MAX_CHOICES = 100
RECENT_PUBLIC_HANDS = 1_000


class OwnHands(Selection):
    """`filters.players` must start with the player."""

    def __init__(self, player: Player, filters: Filters, outcome: Outcome) -> None:
        lookup = {"won": "finishing_stack__gt", "lost": "finishing_stack__lt"}.get(outcome)
        self.ending = Q(player=player, **{lookup: F("starting_stack")} if lookup else {})
        self.net = {"won": Q(net__gt=0), "lost": Q(net__lt=0)}.get(outcome, Q())
        super().__init__(player, filters)

    def _results(self) -> QuerySet[Result]:
        return super()._results().filter(self.net)

    def _rows(self) -> list[QuerySet[Any]]:
        uncounted, counted = super()._rows()
        return [uncounted.filter(self.ending), counted.filter(self.net)]

    def _matching(self, hands: QuerySet[Hand]) -> QuerySet[Hand]:
        return super()._matching(hands).filter(Exists(Participant.objects.filter(self.ending, hand=OuterRef("pk"))))


def recent_tables(player: Player) -> QuerySet[Table]:
    """Returns the player's private tables, and the public tables of their latest hands."""
    public: list[int] = []
    for seats in (UncountedSeat.objects, Result.objects):  # Read apart, so that each uses the order of its index.
        latest = seats.filter(player=player, audience=EVERYONE, serial__isnull=False).order_by("-serial")
        public += latest.values_list("hand__table", flat=True)[:RECENT_PUBLIC_HANDS]
    private = Admission.objects.filter(player=player).values_list("table", flat=True)
    tables = Table.objects.filter(pk__in={*public, *private}, tournament=None)
    return tables.only("name", "opened_at").order_by("-pk")[:MAX_CHOICES]


def recent_tournaments(player: Player) -> QuerySet[Tournament]:
    entered = Tournament.objects.filter(entries__player=player, started_at__isnull=False)
    return entered.only("name", "opened_at").order_by("-pk")[:MAX_CHOICES]


def recent_stakes(player: Player) -> list[tuple[int, int]]:
    """Returns the big blind and the decimals of each cash stake among the player's latest hands."""
    latest = Result.objects.filter(player=player, at__isnull=False).order_by("-at")[:RECENT_PUBLIC_HANDS]
    stakes = latest.values_list("big_blind", "decimals", "kind")
    return sorted({(chips, decimals) for chips, decimals, kind in stakes if kind != Table.Kind.TOURNAMENT})


def hands_by_game(player: Player, filters: Filters) -> dict[tuple[str, str], int]:
    """Counts the player's matching hands for each game and limit, the largest count first."""
    hands = visible_hands(player).filter(filters.of_hand(apart_from=player.pk), participants__player=player)
    if filters.play:
        hands = hands.filter(pk__in=Result.objects.filter(filters.play.of_result(), player=player).values("hand"))
    counts = hands.values_list("game", "limit").annotate(hands=Count("pk")).order_by("-hands", "game")
    return {(game, limit): count for game, limit, count in counts}


def steps_seen(hand: Hand, viewer: Player | None) -> list[Step]:
    return steps_of(hand_events(hand, viewer), viewer.person.id if viewer else None)


def street_equity(hand: Hand, street: Street) -> Equity:
    """Asks the odds calculator, so the work runs in its own process, under the calculator's limits and with
    its cache.
    """
    hands = [" ".join(cards) for cards in street.hands.values()]
    return odds({"game": hand.game, "hands": hands, "board": " ".join(street.board), "dead": " ".join(street.dead)})

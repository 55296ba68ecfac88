"""Reading finished hands, with the cards that each viewer saw. Staff see no more than anyone else."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from engine.events import Event, seen_by
from engine.fairness import proofs
from engine.history.played import PlayedHand, TournamentFacts
from tables.histories.queries.imported import imported_events
from tables.models import Hand, Player, Table, Tournament
from tables.play import log

IMPORTED_TOURNAMENTS = 10**9


class Outline(NamedTuple):
    """A finished hand's row, with where it was played. It is a tuple because three model instances for each hand would
    be half of a page's work.
    """

    id: int
    serial: int
    number: int
    game: str
    limit: str
    big_blind: int
    started_at: datetime
    ended_at: datetime
    pot: int
    rake: int
    table_id: int
    tournament_id: int | None
    table_name: str
    tournament_name: str
    decimals: int
    is_imported: bool
    table_kind: str

    @property
    def imported_tournament(self) -> TournamentFacts | None:
        """Trackers tell tournaments apart by their numbers, so each gets one that no tournament on this site has."""
        if not self.is_imported or self.table_kind != Table.Kind.TOURNAMENT:
            return None
        return TournamentFacts(IMPORTED_TOURNAMENTS + self.table_id, self.table_name, 0, 0, 0, self.started_at)


def outlines(hands: QuerySet[Hand]) -> list[Outline]:
    joined = ("table__name", "tournament__name", "table__summary__decimals", "table__is_imported", "table__kind")
    return [Outline(*row) for row in hands.values_list(*Outline._fields[: -len(joined)], *joined)]


def hand_events(hand: Hand, viewer: Player | str | None) -> list[Event]:
    """Returns the events from the deal until the next deal, so cards shown after the hand are included. A viewer may be
    given by id.
    """
    return seen_by(viewer.person.id if isinstance(viewer, Player) else viewer, all_events([hand])[0])


def all_events(hands: Sequence[Hand]) -> list[list[Event]]:
    """Returns the events unfiltered, so they hold every card."""
    return list(_events(hands))


def receipt(hand: Hand, viewer: Player | None) -> dict[str, object]:
    if hand.is_imported:
        raise Http404(_("This hand has no receipt: it was dealt elsewhere, and imported."))
    found = proofs.receipt(all_events([hand])[0], viewer.person.id if viewer else None)
    if found is None:
        raise Http404(_("This hand has no receipt: it was dealt before this site sealed its decks."))
    return found


def played(hand: Hand, viewer: Player | None) -> PlayedHand:
    return all_played([hand], viewer)[0]


def all_played(hands: Sequence[Hand], viewer: Player | None) -> list[PlayedHand]:
    """Reads all these hands in a few queries."""
    rows = {row.id: row for row in outlines(Hand.objects.filter(pk__in=[hand.pk for hand in hands]))}
    return filled_in([rows[hand.pk] for hand in hands], viewer)


def filled_in(hands: Sequence[Outline], viewer: Player | None) -> list[PlayedHand]:
    wanted = {hand.tournament_id for hand in hands if hand.tournament_id}
    tournaments = {each.pk: _facts(each) for each in Tournament.objects.filter(pk__in=wanted)}
    return [
        PlayedHand(
            id=hand.id,
            table_id=hand.table_id,
            table_name=hand.table_name,
            decimals=hand.decimals,
            started_at=hand.started_at,
            ended_at=hand.ended_at,
            events=events,
            viewer=viewer.person.id if viewer else None,
            tournament=tournaments.get(hand.tournament_id or 0) or hand.imported_tournament,
            is_imported=hand.is_imported,
        )
        for hand, events in zip(hands, _events(hands), strict=True)
    ]


def _facts(tournament: Tournament) -> TournamentFacts:
    rules = tournament.format
    return TournamentFacts(
        id=tournament.pk,
        name=tournament.name,
        buy_in=rules.buy_in,
        bounty=rules.bounty,
        decimals=rules.decimals,
        started_at=tournament.started_at or tournament.opened_at,
        starting_stack=rules.starting_stack,
        sit_and_go=rules.sit_and_go,
        single_table=rules.max_entrants <= rules.seats,
        level_seconds=rules.levels[0].seconds,
    )


def _events(hands: Sequence[Hand | Outline]) -> Iterator[list[Event]]:
    imported = imported_events([hand.id for hand in hands if hand.is_imported])
    dealt_here = log.of_hands([(hand.table_id, hand.number) for hand in hands if not hand.is_imported])
    return (imported.get(hand.id, []) if hand.is_imported else next(dealt_here) for hand in hands)

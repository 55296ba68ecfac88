"""Playing a file's hands through the engine, and storing them."""

from collections.abc import Iterable, Sequence

import orjson
from django.db.models import Exists, OuterRef

from engine import codec
from engine.errors import Illegal, PokerError
from engine.events import Event
from engine.history.imported import events_of
from engine.history.own_cards import fit
from engine.history.played import start_of
from engine.wording import without_words
from tables.clubs import limits
from tables.clubs.actions.imports.file_import import FileImport
from tables.clubs.imports.findings import FoundHand
from tables.clubs.imports.wording import why_not_replayed
from tables.clubs.problems import storable_gettext as _
from tables.clubs.queries.members import logins_in
from tables.histories.actions.imported import follow_logins, open_table
from tables.histories.queries.imported import stored_events
from tables.models import Hand, ImportedCards, ImportedHand, NightSource, Table
from tables.models.hands import CLUB
from tables.shared.copying import copy_rows

BATCH = 250  # A hand's events take far more memory than its record.


class HandWriter:
    """Adds hands to one night. They go on at `table` if it is given, and if their numbers are free there."""

    def __init__(self, saving: FileImport, source: NightSource, decimals: int, table: Table | None = None) -> None:
        self.saving, self.source, self.decimals = saving, source, decimals
        self._table = table if table and table.summary["decimals"] == decimals else None
        self._numbers = set(self._table.hands.values_list("number", flat=True)) if self._table else set()

    def add(self, hands: Sequence[FoundHand]) -> None:
        for start in range(0, len(hands), BATCH):
            self._add_batch(hands[start : start + BATCH])

    def _add_batch(self, hands: Sequence[FoundHand]) -> None:
        saving, rows, played = self.saving, [], []
        for found in hands:
            row = ImportedHand(
                club_id=saving.club.pk,
                source_id=self.source.pk,
                key=found.key,
                number=found.number,
                started_at=found.started_at,
                members=[saving.members[person] for person in found.people],
                nets=list(found.nets),
                decimals=self.decimals,
                format=codec.FORMAT,
            )
            rows.append(row)
            if events := self._play(found, row):
                played.append((found, row, events))
        outlines = [self._outline(found, events) for found, _row, events in played]
        copy_rows(outlines)
        for (_found, row, _events), hand in zip(played, outlines, strict=True):
            row.hand_id = hand.pk
        copy_rows(rows)
        _keep_cards(saving, ((found, row.hand_id or 0, events) for found, row, events in played))
        saving.hand_ids += [hand.pk for hand in outlines]
        saving.file.hands += len(rows)
        saving.file.replayed += len(played)

    def _play(self, found: FoundHand, row: ImportedHand) -> list[Event]:
        """Fills in the row. A hand that does not replay has no events, and keeps its text instead."""
        record, events = found.record, []
        try:
            events = events_of(record) if record else []
        except PokerError as refusal:
            row.problem = refusal.code
        if record is None or not events:
            row.problem, row.text = row.problem or found.problem, found.text
            facts = {"number": found.number, "reason": why_not_replayed(row.problem)}
            # Translators: The reason is a whole sentence.
            self.saving.problems.append(_("Hand %(number)d is kept, but does not replay. %(reason)s") % facts)
            return []
        players = record.opening.players
        row.events, row.seats = orjson.dumps(without_words(events)).decode(), [player.seat for player in players]
        row.starting_stacks = [player.stack for player in players]
        row.nets = [end - start for start, end in zip(row.starting_stacks, record.finishing_stacks, strict=True)]
        return events

    def _outline(self, found: FoundHand, events: list[Event]) -> Hand:
        start = start_of(events)
        rake = sum([event["amount"] for event in events if event["type"] == "rake"])
        return Hand(
            table_id=self._table_for(start["hand"]).pk,
            number=start["hand"],
            game=start["game"],
            limit=start["limit"],
            big_blind=start["big_blind"],
            started_at=found.started_at,
            ended_at=found.ended_at,
            pot=rake + sum([event["amount"] for event in events if event["type"] == "award"]),
            rake=rake,
            audience=f"{CLUB}{self.saving.club.pk}",
        )

    def _table_for(self, number: int) -> Table:
        if self._table is None or number in self._numbers:
            night = self.source.night
            self._table = open_table(night.name or "PokerNow", self.decimals, night.is_tournament)
            self._numbers = set()
        self._numbers.add(number)
        return self._table


def unknown_hands(saving: FileImport, hands: Sequence[FoundHand]) -> list[FoundHand]:
    """Returns those that the club does not have, each once."""
    stored = saving.club.imported_hands
    known = set(stored.filter(key__in=[hand.key for hand in hands]).values_list("key", flat=True))
    return list({hand.key: hand for hand in hands if hand.key not in known}.values())


def require_room(saving: FileImport, hands: int) -> None:
    if hands and saving.club.imported_hands.count() + hands > limits.MAX_IMPORTED_HANDS:
        message = _("A club holds at most %(most)d imported hands.") % {"most": limits.MAX_IMPORTED_HANDS}
        raise Illegal("too_many_hands", message, maximum=limits.MAX_IMPORTED_HANDS)


def add_own_cards(saving: FileImport, hands: Sequence[FoundHand]) -> None:
    """Adds the holder's cards to hands that the club has already, as from another player's copy of a log."""
    if saving.holder is None:
        return
    by_key = {hand.key: hand for hand in hands if hand.own_cards}
    stored = saving.club.imported_hands.filter(key__in=by_key).exclude(hand=None)
    without_cards = stored.exclude(Exists(ImportedCards.objects.filter(hand=OuterRef("hand"), player=saving.holder[1])))
    rows = without_cards.values_list("key", "hand", "format", "events").iterator(BATCH)
    added = _keep_cards(saving, ((by_key[key], hand, stored_events(format, text)) for key, hand, format, text in rows))
    follow_logins(stored.filter(hand__in=added), logins_in(saving.club))  # Statistics record the cards too.


def _keep_cards(saving: FileImport, hands: Iterable[tuple[FoundHand, int, list[Event]]]) -> list[int]:
    """Returns the ids of the hands that gained cards."""
    if saving.holder is None:
        return []
    person, login = saving.holder
    rows = []
    for found, hand, events in hands:
        # The holder may have had two ids.
        places = [place for place, each in enumerate(found.people) if saving.members[each] == saving.members[person]]
        if found.own_cards and found.record and len(places) == 1:
            seat = found.record.opening.players[places[0]].seat
            if fit(events, seat, found.own_cards):
                cards = orjson.dumps(found.own_cards).decode()
                rows.append(
                    ImportedCards(file_id=saving.file.pk, hand_id=hand, seat=seat, player_id=login, cards=cards)
                )
    copy_rows(rows)
    return [row.hand_id for row in rows]

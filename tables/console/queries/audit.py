"""Checking that the ledger, the snapshots and the log agree. No finding names a card."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Case, F, Q, Subquery, Sum, When

from engine import table as engine
from engine.errors import BrokenInvariant, PokerError
from engine.events import Event
from engine.history.stored import play_again
from tables.clubs.queries.audit import club_differences
from tables.models import Account, Hand, Participant, Table, Transfer
from tables.play import log
from tables.tournaments.queries.audit import tournament_differences


def differences() -> Iterator[str]:
    """Run it in one repeatable-read transaction, or play that goes on meanwhile will look like a difference."""
    yield from _accounts()
    yield from tournament_differences()
    yield from club_differences()
    for table in Table.objects.filter(is_imported=False).order_by("pk").iterator():
        try:
            state = table.state()
            engine.audit(state, state, [])
        except (PokerError, BrokenInvariant) as fault:
            yield f"Table {table.pk}: {fault}"
            continue
        chips = () if table.tournament_id else _chips(table, state)
        for difference in (*chips, *_log(table, state), *_serials_and_audiences(table)):
            yield f"Table {table.pk}: {difference}"


def _accounts() -> Iterator[str]:
    credits = dict(Transfer.objects.values_list("destination").annotate(Sum("amount")))
    debits = dict(Transfer.objects.values_list("source").annotate(Sum("amount")))
    for account in Account.objects.iterator():
        expected = credits.get(account.pk, 0) - debits.get(account.pk, 0)
        if account.balance != expected:
            yield f"Account {account.key} holds {account.balance}, and its transfers come to {expected}."


def _chips(table: Table, state: engine.TableState) -> Iterator[str]:
    account = table.accounts.filter(kind=Account.Kind.TABLE).first()
    if (balance := account.balance if account else 0) != state.chips:
        yield f"It holds {state.chips} chips, and its account {balance}."

    # The total could be right while chips are in the wrong stack, so each player's stack is checked too.
    expected: Counter[int] = Counter()
    transfers = table.transfers.filter(player__isnull=False)
    expected.update(dict(transfers.filter(destination=account).values_list("player").annotate(Sum("amount"))))
    expected.subtract(dict(transfers.filter(source=account).values_list("player").annotate(Sum("amount"))))
    finished = Participant.objects.filter(hand__table=table, finishing_stack__isnull=False)
    expected.update(dict(finished.values_list("player").annotate(net=Sum(F("finishing_stack") - F("starting_stack")))))
    held = {int(seat.player): seat.stack + seat.top_up for _, seat in state.occupied()}
    held |= {int(waiter.player): waiter.chips for waiter in state.waiting}
    for player in sorted({*expected, *held}):
        if held.get(player, 0) != expected[player]:
            yield f"Player {player} has {held.get(player, 0)} chips, and transfers and results say {expected[player]}."


def _log(table: Table, state: engine.TableState) -> Iterator[str]:
    versions, last_hand = [], state.hand_number
    for number, stored in enumerate(log.of_table(table.pk, last_hand)):
        try:
            entries = stored.entries()
            versions += [entry.version for entry in entries]
            if number:
                yield from _hand(table, state, number, log.read((entry.format, entry.events) for entry in entries))
        except (PokerError, BrokenInvariant) as fault:
            yield f"Hand {number} does not replay. {fault}"
    if versions != list(range(1, table.version + 1)) or table.log.filter(hand_number__gt=last_hand).exists():
        yield f"It is at version {table.version}, and its log has {len(versions)} entries up to hand {last_hand}."
    if (hands := table.hands.count()) != state.hand_number:
        yield f"It has dealt {state.hand_number} hands, and {hands} are on record."


def _hand(table: Table, state: engine.TableState, number: int, events: list[Event]) -> Iterator[str]:
    hand = play_again(events)
    if number == state.hand_number and state.hand not in (hand, None):
        yield f"Hand {number} on the table is not the one in the log."
    over = hand.phase == "over"
    replayed = sorted((p.seat, int(p.id), p.stack if over else None) for p in hand.players)
    pot = sum(award.amount for award in hand.awards) + hand.rake
    record = Hand.objects.filter(table=table, number=number, pot=pot, rake=hand.rake)
    stored = Participant.objects.filter(hand=Subquery(record.values("pk"))).order_by("seat")
    if list(stored.values_list("seat", "player", "finishing_stack")) != replayed:
        yield f"Hand {number} replays to another result than its record gives."


def _serials_and_audiences(table: Table) -> Iterator[str]:
    """Checks each hand's serial and audience, and their copies in its players' rows. Lists find hands by
    these columns.
    """
    is_live = Q(serial=None, hand__serial=None, finishing_stack=None)
    is_filed = Q(is_live | Q(serial=F("hand__serial")), audience=F("hand__audience"))
    seats = Participant.objects.filter(hand__table=table).annotate(is_filed=Case(When(is_filed, then=1), default=0))
    for number in sorted(set(seats.filter(is_filed=0).values_list("hand__number", flat=True))):
        yield f"Hand {number} is filed differently from its players' rows."

"""Filing imported hands beside those dealt here, and taking them out again. The caller has locked the club."""

from collections.abc import Mapping, Sequence

from django.db import connection
from django.db.models import QuerySet

from engine.table import Settings, TableState
from tables.models import Hand, ImportedHand, Result, Review, Table, UncountedHand, UncountedSeat
from tables.models.hands import SERIALS
from tables.play.hand_records import HOLD_SERIALS
from tables.play.snapshots import store_table

_GIVE_SERIALS = f"""
    {HOLD_SERIALS};
    UPDATE tables_hand hand SET serial = placed.serial FROM (
        SELECT id, nextval('{SERIALS}') AS serial FROM unnest(%s::bigint[]) id
    ) placed WHERE hand.id = placed.id
"""
# A login has one seat in a hand, even if a host has merged two members who both played it.
_SEAT_LOGINS = """
    WITH seated AS (
        INSERT INTO tables_uncountedseat (hand_id, audience, serial, player_id, seat, starting_stack, finishing_stack)
        SELECT DISTINCT ON (hand.id, player) hand.id, audience, serial, player, seat, stack, stack + net
        FROM tables_hand hand JOIN tables_importedhand imported ON imported.hand_id = hand.id,
            unnest(members, seats, starting_stacks, nets) dealt (member, seat, stack, net)
            JOIN unnest(%s::bigint[], %s::bigint[]) login (member, player) USING (member)
        WHERE hand.id = ANY(%s::bigint[]) ORDER BY hand.id, player, seat
        RETURNING hand_id
    )
    INSERT INTO tables_uncountedhand SELECT DISTINCT hand_id FROM seated
"""


def open_table(name: str, decimals: int, is_tournament: bool) -> Table:
    """Every hand has a table. This one is closed from the start, and nobody is told its link."""
    settings = Settings(decimals=decimals)
    state = TableState(settings, (None,) * settings.seats, settings.games[0], closed=True)
    kind = Table.Kind.TOURNAMENT if is_tournament else Table.Kind.HOME
    return store_table(state, name=name, kind=kind, is_imported=True, is_closed=True)


def publish(hand_ids: Sequence[int], logins: Mapping[int, int]) -> None:
    """Puts new hands in the lists, in this order. Call it last, because later hands are not listed until the commit."""
    with connection.cursor() as cursor:
        cursor.execute(_GIVE_SERIALS, [list(hand_ids)])
    _seat(hand_ids, logins)


def follow_logins(hands: QuerySet[ImportedHand], logins: Mapping[int, int]) -> None:
    """After a merge or its undoing, gives these hands and their statistics to each member's login."""
    if hand_ids := _ids(hands):
        _unseat(hand_ids)
        _seat(hand_ids, logins)


def delete_hands(hands: QuerySet[ImportedHand]) -> None:
    hand_ids = _ids(hands)
    tables = list(Hand.objects.filter(pk__in=hand_ids).values_list("table", flat=True).distinct())
    _unseat(hand_ids)
    hands.delete()
    Hand.objects.filter(pk__in=hand_ids).only("pk").delete()
    Table.objects.filter(pk__in=tables, hands=None).only("pk").delete()


def _ids(hands: QuerySet[ImportedHand]) -> list[int]:
    return list(hands.exclude(hand=None).values_list("hand", flat=True))


def _seat(hand_ids: Sequence[int], logins: Mapping[int, int]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(_SEAT_LOGINS, [list(logins), list(logins.values()), list(hand_ids)])


def _unseat(hand_ids: Sequence[int]) -> None:
    # The queue goes first. Deleting from it waits for a worker that is counting, whose results can then be seen.
    for model in (UncountedHand, Result, Review, UncountedSeat):
        model._default_manager.filter(hand__in=hand_ids).delete()

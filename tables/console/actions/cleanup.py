"""Clearing away what nobody uses any more. No hand, log entry or transfer is ever deleted."""

from collections import Counter
from contextlib import suppress
from datetime import datetime, timedelta

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q, QuerySet

from engine.errors import Illegal
from tables.accounts.actions import deletion
from tables.clubs.actions.imports.worker import discard_abandoned
from tables.console.actions import tables
from tables.home_games.queries import last_used
from tables.models import ChatMessage, Entry, Member, Merge, Participant, Player, Table, Token, Tournament, Transfer
from tables.models.players import GUESTS
from tables.shared import clock
from tables.tournaments.actions.idleness import close_idle_tournaments

IDLE_GAME = timedelta(days=60)  # This is long enough for friends who play once a month to keep their link.
IDLE_HOUSE_TABLE = timedelta(hours=1)
STALE_GUEST = timedelta(days=90)
OLD_CHAT = timedelta(days=30)
AT_ONCE = 1_000


def clean_up() -> Counter[str]:
    """Clears what is no longer used, and returns a count for each kind. It is safe to run while people play."""
    now, done = clock.as_datetime(clock.now()), Counter[str]()
    for table_id in _idle_tables(now):
        with suppress(Illegal):
            tables.end_game(table_id)
            done["tables"] += 1
    done["tournaments"] = close_idle_tournaments()
    for guest in _stale_guests(now - STALE_GUEST)[:AT_ONCE]:
        deletion.erase(guest)
        done["guests"] += 1
    done["chat messages"] = ChatMessage.objects.filter(at__lt=now - OLD_CHAT).delete()[0]
    done["imports"] = discard_abandoned()
    done["sessions"] = Session.objects.filter(expire_date__lt=now).delete()[0]
    return done


def _idle_tables(now: datetime) -> list[int]:
    """Tables that an admin opened are never idle, and one house table is always kept for Play now."""
    tables = Table.objects.filter(is_closed=False, is_halted=False, due_at=None)
    tables = tables.alias(used_at=last_used()).order_by("pk")
    home = tables.filter(kind=Table.Kind.HOME, used_at__lt=now - IDLE_GAME)
    empty = tables.filter(kind=Table.Kind.HOUSE, insiders=[], used_at__lt=now - IDLE_HOUSE_TABLE)
    spare, practice = empty.filter(is_walk_in=True)[1:AT_ONCE], empty.exclude(owner=None)[:AT_ONCE]
    return [pk for idle in (home[:AT_ONCE], spare, practice) for pk in idle.values_list("pk", flat=True)]


def _stale_guests(cutoff: datetime) -> QuerySet[Player]:
    """Only guests who never played or joined a club are stale, because the others appear in people's ledgers."""
    guests = Player.objects.filter(GUESTS, is_active=True, is_staff=False)
    traces = (
        Participant.objects.filter(player=OuterRef("pk")),
        Entry.objects.filter(player=OuterRef("pk")),
        Transfer.objects.filter(player=OuterRef("pk")).exclude(reason=Transfer.Reason.GRANT),
        Table.objects.filter(owner=OuterRef("pk")),
        Tournament.objects.filter(owner=OuterRef("pk")),
        Tournament.objects.filter(co_hosts__contains=[OuterRef("pk")]),
        Member.objects.filter(player=OuterRef("pk")),
        Merge.objects.filter(Q(source=OuterRef("pk")) | Q(target=OuterRef("pk"))),
        Token.objects.filter(player=OuterRef("pk")),
        ChatMessage.objects.filter(player=OuterRef("pk")),
    )
    unseen = Q(last_login=None) | Q(last_login__lt=cutoff)
    return guests.filter(unseen, *(~Exists(trace) for trace in traces), joined_at__lt=cutoff).order_by("pk")

"""What whoever runs the site can do to a player."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from engine.errors import Illegal
from engine.table import commands
from tables.actions import broadcast, ledger, wallets
from tables.actions.ledger import BANK, Holder, Move
from tables.actions.tournaments import hosting
from tables.actions.write_path import perform
from tables.models import Account, Player, Table, Transfer
from tables.queries.standing import cash_tables_of, live_entries

FOR_EVER = datetime(9999, 1, 1, tzinfo=UTC)


def ban(player: Player) -> None:
    """Their sessions and tokens stop working, and their sockets close. Once that has committed, `unseat` them."""
    Player.objects.filter(pk=player.pk).update(is_active=False, banned_at=player.banned_at or timezone.now())
    transaction.on_commit(lambda: broadcast.to_site({"type": "bulletin", "player": player.pk}))


def unban(player: Player) -> None:
    Player.objects.filter(pk=player.pk, erased_at=None).update(is_active=True, banned_at=None)


def unseat(player: Player) -> list[str]:
    """From every game, each in a transaction of its own. Returns what stood in the way. Harmless to repeat."""
    obstacles: list[str] = []

    @contextmanager
    def noting(game: object) -> Iterator[None]:
        try:
            yield
        except Illegal as refusal:
            if refusal.code not in ("not_seated", "not_registered", "eliminated", "closed"):
                obstacles.append(f"{player} is still in {game}. {refusal.message}")

    for table in cash_tables_of(player):
        with noting(table):
            with suppress(Illegal):  # One who only waits has no seat to be removed from.
                perform(table.pk, commands.Remove(None, player.person.id))
            perform(table.pk, commands.Leave(player.person))  # Now the dealer folds for them, with no wait.
    for entry in live_entries().filter(player=player).select_related("tournament"):
        with noting(entry.tournament):
            hosting.remove(entry.tournament_id, None, player.pk)
    return obstacles


def unseat_the_banned(table: Table) -> list[str]:
    """Those who were banned while this table was halted."""
    banned = Player.objects.filter(pk__in=table.insiders, banned_at__isnull=False)
    return [obstacle for player in banned for obstacle in unseat(player)]


def mute(player: Player, span: timedelta | None) -> None:
    Player.objects.filter(pk=player.pk).update(muted_until=timezone.now() + span if span else FOR_EVER)


def unmute(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(muted_until=None)


def move_chips(player: Player, change: int, key: str) -> int:
    """From the bank to their wallet, or back if `change` is negative. Returns the balance."""
    wallets.balance(player)  # A wallet that was opened here would never get its starting chips.
    wallet = Holder(Account.Kind.WALLET, player=player.pk)
    source, destination = (BANK, wallet) if change > 0 else (wallet, BANK)
    with transaction.atomic():
        accounts = ledger.lock({BANK, wallet})
        if (held := accounts[wallet].balance) < -change:
            raise Illegal("wallet_too_low", f"The wallet holds only {held:,} chips.", maximum=held)
        move = Move(f"admin:{key}", Transfer.Reason.CORRECTION, source, destination, abs(change), player=player.pk)
        ledger.transfer(accounts, [move], timezone.now())
    return accounts[wallet].balance

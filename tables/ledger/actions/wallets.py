"""Play chips for house tables. They are free."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from engine.errors import Illegal
from tables.ledger.actions.transfers import BANK, Holder, Move, lock, transfer
from tables.models import Account, Player, Table, Tournament, Transfer

STARTING_CHIPS = 10_000
REFILL_BELOW = 1_000
REFILL_TO = 2_000


def balance(player: Player) -> int:
    """Returns the wallet's balance. The first call creates the wallet with its starting chips."""
    held = Account.objects.filter(key=_wallet(player).key).values_list("balance", flat=True).first()
    return refill(player) if held is None else held


def refill(player: Player) -> int:
    """Tops up a wallet that is too low to play with, and returns the balance."""
    wallet = _wallet(player)
    with transaction.atomic():
        accounts = lock({BANK, wallet})
        grants = Transfer.objects.filter(destination=accounts[wallet], reason=Transfer.Reason.GRANT).count()
        held = accounts[wallet].balance
        if grants and held < REFILL_BELOW:
            held += _at_house_tables(player) + _in_tournaments(player)
        if not grants or held < REFILL_BELOW:
            amount = REFILL_TO - held if grants else STARTING_CHIPS
            grant = Move(f"p{player.pk}:grant:{grants}", Transfer.Reason.GRANT, BANK, wallet, amount, player=player.pk)
            transfer(accounts, [grant], timezone.now())
        return accounts[wallet].balance


def refills_in_a_day(player: Player) -> int:
    """How often the wallet was refilled in the last 24 hours. Its starting chips do not count."""
    grants = Transfer.objects.filter(player=player, reason=Transfer.Reason.GRANT)
    return grants.filter(at__gt=timezone.now() - timedelta(days=1), amount__lte=REFILL_TO).count()


def _at_house_tables(player: Player) -> int:
    """Chips at a table count as held, or a player could sit down, refill and leave for ever."""
    tables = Table.objects.filter(kind=Table.Kind.HOUSE, is_closed=False, insiders__contains=[player.pk])
    chips = 0
    for state in (table.state() for table in tables):
        chips += sum(seat.stack + seat.top_up for _, seat in state.occupied() if seat.player == player.person.id)
        chips += sum(waiting.chips for waiting in state.waiting if waiting.player == player.person.id)
    return chips


def _in_tournaments(player: Player) -> int:
    """Entries that can be taken back count as held, or a player could register, refill and unregister for ever."""
    entries = player.entries.filter(tournament__kind=Tournament.Kind.HOUSE, tournament__ended_at=None, place=None)
    return entries.aggregate(paid=Sum("paid"))["paid"] or 0


def _wallet(player: Player) -> Holder:
    return Holder(Account.Kind.WALLET, player=player.pk)


def move_chips(player: Player, change: int, key: str) -> int:
    """Moves chips from the bank to the player's wallet, or back if `change` is negative. Returns the balance."""
    # This creates the wallet with its starting chips. The transfer below would create it empty.
    balance(player)
    wallet = Holder(Account.Kind.WALLET, player=player.pk)
    source, destination = (BANK, wallet) if change > 0 else (wallet, BANK)
    with transaction.atomic():
        accounts = lock({BANK, wallet})
        if (held := accounts[wallet].balance) < -change:
            message = f"The wallet holds only {held:,} chips."  # English: only the admin moves chips.
            raise Illegal("wallet_too_low", message, maximum=held)
        move = Move(f"admin:{key}", Transfer.Reason.CORRECTION, source, destination, abs(change), player=player.pk)
        transfer(accounts, [move], timezone.now())
    return accounts[wallet].balance

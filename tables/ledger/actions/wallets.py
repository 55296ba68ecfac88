"""Play chips for house tables. They are free."""

from django.db import transaction
from django.utils import timezone

from engine.errors import Illegal
from tables.ledger.actions import transfers, wallets
from tables.ledger.actions.transfers import BANK, Holder, Move, lock, transfer
from tables.models import Account, Player, Transfer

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
        if not grants or held < REFILL_BELOW:
            amount = REFILL_TO - held if grants else STARTING_CHIPS
            grant = Move(f"p{player.pk}:grant:{grants}", Transfer.Reason.GRANT, BANK, wallet, amount, player=player.pk)
            transfer(accounts, [grant], timezone.now())
        return accounts[wallet].balance


def _wallet(player: Player) -> Holder:
    return Holder(Account.Kind.WALLET, player=player.pk)


def move_chips(player: Player, change: int, key: str) -> int:
    """Moves chips from the bank to the player's wallet, or back if `change` is negative. Returns the balance."""
    # This creates the wallet with its starting chips. The transfer below would create it empty.
    wallets.balance(player)
    wallet = Holder(Account.Kind.WALLET, player=player.pk)
    source, destination = (BANK, wallet) if change > 0 else (wallet, BANK)
    with transaction.atomic():
        accounts = transfers.lock({BANK, wallet})
        if (held := accounts[wallet].balance) < -change:
            raise Illegal("wallet_too_low", f"The wallet holds only {held:,} chips.", maximum=held)
        move = Move(f"admin:{key}", Transfer.Reason.CORRECTION, source, destination, abs(change), player=player.pk)
        transfers.transfer(accounts, [move], timezone.now())
    return accounts[wallet].balance

"""What keeps a host from turning the bank's chips into wallet chips. Each refusal is None if there is no objection."""

from django.utils.translation import gettext as _

from engine.errors import Illegal
from tables.ledger.actions import wallets
from tables.models import Player, Tournament

MAX_REFILLS_A_DAY = 1


def bot_refusal(tournament: Tournament) -> Illegal | None:
    """The bank would pay for the bot, and a host has many ways to make a bot lose, or to cancel if it wins."""
    if _is_hosted_for_wallets(tournament) and tournament.format.entry_price:
        message = _("Bots have no wallets, so they cannot play in a tournament that costs wallet chips.")
        return Illegal("no_bots", message)
    return None


def bank_chips_refusal(tournament: Tournament) -> Illegal | None:
    """For acts that decide who gets the pool. Bots are in it if an admin opened it, or an earlier release did."""
    is_for_wallets = tournament.kind == Tournament.Kind.HOUSE
    if is_for_wallets and tournament.entries.filter(player__is_bot=True, paid__gt=0, place=None).exists():
        message = _("Bots are playing for wallet chips, so this tournament has to be played out.")
        return Illegal("bots_for_wallet_chips", message)
    return None


def refill_refusal(tournament: Tournament, player: Player) -> Illegal | None:
    """Otherwise a player could lose one free refill after another to a friend who hosts."""
    if _is_hosted_for_wallets(tournament) and wallets.refills_in_a_day(player) > MAX_REFILLS_A_DAY:
        message = _("Your wallet was refilled more than once in the last day, so it cannot pay for this tournament.")
        return Illegal("refilled_too_often", message)
    return None


def _is_hosted_for_wallets(tournament: Tournament) -> bool:
    return tournament.kind == Tournament.Kind.HOUSE and tournament.owner_id is not None

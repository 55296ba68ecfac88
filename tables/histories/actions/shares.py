"""Links to single hands."""

from django.utils.translation import gettext as _

from engine.amounts import format_chips
from engine.errors import Illegal
from tables.models import Hand, Player, Share

MAX_LINKS = 1_000


def share(hand: Hand, player: Player) -> Share:
    """Returns the player's link to a hand that they may see. A player has at most one link to each hand."""
    if player.shares.exclude(hand=hand).count() >= MAX_LINKS:
        message = _("You have %(count)s links already. Revoke one first.") % {"count": format_chips(MAX_LINKS)}
        raise Illegal("too_many_links", message, limit=MAX_LINKS)
    return Share.objects.get_or_create(player=player, hand=hand)[0]


def revoke(key: str, player: Player) -> bool:
    """Deletes the player's link, and returns whether there was one. Sharing the hand again makes a different link."""
    return bool(player.shares.filter(key=key).delete()[0])

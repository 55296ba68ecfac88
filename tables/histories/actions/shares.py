"""Links to single hands."""

from engine.errors import Illegal
from tables.models import Hand, Player, Share

MAX_LINKS = 1_000


def share(hand: Hand, player: Player) -> Share:
    """The player's one link to a hand that they may see."""
    if player.shares.exclude(hand=hand).count() >= MAX_LINKS:
        raise Illegal("too_many_links", f"You have {MAX_LINKS:,} links already. Revoke one first.", limit=MAX_LINKS)
    return Share.objects.get_or_create(player=player, hand=hand)[0]


def revoke(key: str, player: Player) -> bool:
    """Whether they had such a link. To share the hand again makes another."""
    return bool(player.shares.filter(key=key).delete()[0])

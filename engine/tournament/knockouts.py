"""Who knocked a player out."""

from engine.hand import Hand


def knocked_out_by(hand: Hand, player: str) -> list[str]:
    """The winners of the last pot that the player was in. In a split game, only its first share counts."""
    contested = [
        number for number, pot in enumerate(hand.settled) if player in (hand.players[i].id for i in pot.contenders)
    ]
    awards = [award for award in hand.awards if award.pot == (contested or [0])[-1]]
    winners = [hand.players[award.player].id for award in awards if award.share == awards[0].share]
    return [winner for winner in winners if winner != player]

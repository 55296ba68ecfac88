"""Says what decided a pot between hands of the same name."""

from engine.cards import UNKNOWN
from engine.hand import Hand, Player
from engine.hand.showdown import is_tabled
from engine.hand.state import Award
from engine.ranking.names import HIGHER_HOLE_CARD, KICKER, word
from engine.ranking.scores import unpack


def kickers(hand: Hand, viewer: Player | None = None) -> list[str | None]:
    """For each award, words such as "Ace kicker", or None if the names of the hands tell enough.

    Only hands that the viewer can see are compared, since the words would give away something of a mucked hand.
    """
    if not hand.awards:
        return []
    live = [(index, player) for index, player in enumerate(hand.players) if not player.folded]
    seen = {index: p for index, p in live if (is_tabled(p) or p is viewer) and UNKNOWN not in p.cards}
    return [_kicker(hand, award, seen) for award in hand.awards]


def _kicker(hand: Hand, award: Award, seen: dict[int, Player]) -> str | None:
    share = next((share for share in hand.rules.game.shares if share.name == award.share), None)
    if share is None or award.player not in seen:
        return None
    ranked = {index: share.best(player.cards, hand.boards[award.run], player.up) for index, player in seen.items()}
    best = ranked[award.player]
    winners = {other.player for other in hand.awards if (other.run, other.share) == (award.run, award.share)}
    if best is None:
        return None
    namesakes = {index: each.score for index, each in ranked.items() if each and each.description == best.description}
    if hand.rules.hole_card_tiebreak and any(score == best.score for i, score in namesakes.items() if i not in winners):
        return HIGHER_HOLE_CARD
    beaten = max((score for score in namesakes.values() if score < best.score), default=None)
    if beaten is None or share.name != "high":  # A low hand's name lists its cards.
        return None
    ranks = zip(unpack(best.score)[1], unpack(beaten)[1], strict=False)
    return next((KICKER % {"rank": word(won)} for won, lost in ranks if won != lost), None)

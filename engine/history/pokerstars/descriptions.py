"""What PokerStars calls a hand."""

from engine.cards import rank_of
from engine.history.played import Participant, PlayedHand
from engine.ranking import Share
from engine.ranking.badugi import BADUGI_SIZE, Badugi
from engine.ranking.low import AceToFive, DeuceToSeven
from engine.ranking.names import Category, plural, word
from engine.ranking.scores import RankedHand


def describe(hand: PlayedHand, player: Participant, run: int, board: list[str]) -> str:
    """Names the hand of a player who has shown every card."""
    shares = hand.rules.game.shares
    # An award names the cards that play, which spares a search of Omaha's sixty combinations.
    won = {
        a["share"]: a["cards"] for pot in hand.pots for a in pot.awards if (a["seat"], a["run"]) == (player.seat, run)
    }
    parts = []
    for share in shares:
        best = share.ranking.best(won[share.name]) if share.name in won else share.best(player.cards, board, player.up)
        if best:
            parts.append(_name(share, best, is_split=len(shares) > 1))
    return "; ".join(parts)


def _name(share: Share, best: RankedHand, *, is_split: bool) -> str:
    figures = ",".join([card[0] for card in best.cards])
    match share.ranking:
        case Badugi():
            return f"Badugi: {figures}" if len(best.cards) == BADUGI_SIZE else f"{len(best.cards)}-card: {figures}"
        case AceToFive():
            return f"LO: {figures}" if is_split else f"Lo: {figures}"
        case DeuceToSeven():
            return f"Lo: {figures if best.category == Category.HIGH_CARD else _high(best)}"
    return f"HI: {_high(best)}" if is_split else _high(best)


def _high(best: RankedHand) -> str:
    ranks = [rank_of(card) for card in best.cards]
    match best.category:
        case Category.HIGH_CARD:
            name = f"high card {word(ranks[0])}"
        case Category.PAIR:
            name = f"a pair of {plural(ranks[0])}"
        case Category.TWO_PAIR:
            name = f"two pair, {plural(ranks[0])} and {plural(ranks[2])}"
        case Category.FLUSH:
            name = f"a flush, {word(ranks[0])} high"
        case Category.FULL_HOUSE:
            name = f"a full house, {plural(ranks[0])} full of {plural(ranks[3])}"
        case Category.STRAIGHT_FLUSH if best.cards[0][0] == "A":
            name = "a Royal Flush"
        case Category.STRAIGHT | Category.STRAIGHT_FLUSH:
            name = f"a {best.category.lower()}, {word(ranks[-1])} to {word(ranks[0])}"
        case _:
            name = f"{best.category.lower()}, {plural(ranks[0])}"
    return name.replace("Two", "Deuce")

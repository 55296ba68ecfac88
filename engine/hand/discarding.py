"""Throwing cards away, to draw new ones or because the game demands it."""

from engine.errors import Illegal
from engine.events import Event
from engine.hand.legal import legal
from engine.hand.recorded import identify
from engine.hand.state import Action, Hand
from engine.language import gettext as _
from engine.records import replace


def discard(hand: Hand, index: int, action: Action, events: list[Event]) -> Hand:
    cards = action.cards or ()
    allowed = legal(hand)
    least, most = allowed.min_discards, allowed.max_discards
    if not least <= len(cards) <= most:
        exactly = _("The player must discard exactly %(most)s.")
        at_most = _("The player must discard at most %(most)s.")
        message = (exactly if least == most else at_most) % {"most": most}
        raise Illegal("wrong_discard_count", message, minimum=least, maximum=most)
    hand = identify(hand, index, cards)
    player = hand.players[index]
    kept = list(player.cards)
    for card in cards:
        if card not in kept:
            raise Illegal("not_your_cards", _("The player does not hold those cards."))
        kept.remove(card)

    draws = hand.rules.game.streets[hand.street].draw
    events.append({"type": "draw" if draws else "discard", "audience": None, "seat": player.seat, "count": len(cards)})
    if cards:
        events.append({"type": "discarded", "audience": player.id, "seat": player.seat, "cards": cards})
    player = replace(player, cards=tuple(kept), shown=tuple(card for card in player.shown if card in kept))
    if draws:
        player = replace(player, discarded=cards, drew=(*player.drew, len(cards)))
    discards = hand.discards if draws else hand.discards + cards
    return replace(hand, players=hand.players_with(index, player), queue=hand.queue[1:], discards=discards)

"""Cards in a recorded hand, which come from its record and may be unknown."""

from engine.cards import UNKNOWN, Cards
from engine.errors import Illegal
from engine.events import Event
from engine.hand import dealing
from engine.hand.state import Hand
from engine.language import gettext as _
from engine.language import ngettext
from engine.records import replace


def deal(hand: Hand, index: int | None, cards: Cards, events: list[Event]) -> Hand:
    if index is None:
        owed = dealing.owed_to_board(hand) or int(_may_deal_common_card(hand))
    else:
        player = hand.players[index]
        owed = 0 if player.folded or index in hand.mucked else dealing.owed_to(hand, player)
    if not 0 < len(cards) <= owed:
        message = ngettext(
            "%(count)s card was dealt instead of %(due)s.", "%(count)s cards were dealt instead of %(due)s.", len(cards)
        )
        raise Illegal("wrong_card_count", message % {"count": len(cards), "due": owed}, due=owed)
    after, game = hand.draft(), hand.rules.game
    if index is None:
        _require_unseen(hand, cards, None)
        after.board = dealing.spread(hand, cards, events)
        return after.freeze()
    if not game.has_blinds and _cards_out(hand) + len(_waiting(hand)) > len(game.pack):
        raise Illegal("common_card_due", _("The deck cannot serve everyone, so one common card is dealt."))
    _require_unseen(hand, cards, index)
    dealt = dealing.give(hand, player, cards, events)
    if player.shown and player.shown == player.cards and UNKNOWN not in cards:
        # A hand that was tabled before the run-out need not be shown again.
        dealt = replace(dealt, shown=dealt.cards)
    after.players, after.discards = hand.players_with(index, dealt), hand.discards + player.discarded
    return after.freeze()


def run_twice(hand: Hand) -> Hand:
    """A record has no vote. It says, before the next street is dealt, that the rest of the board comes twice."""
    game = hand.rules.game
    between_streets = hand.phase == "deal" and hand.street and len(hand.board) == game.board_on[hand.street - 1]
    if not between_streets or not dealing.owed_to_board(hand) or len(hand.can_bet()) > 1 or hand.rerun_from:
        message = _("A board is run twice once only, between streets, when the betting is over.")
        raise Illegal("cannot_run_twice", message)
    return replace(hand, rerun_from=hand.street)


def identify(hand: Hand, index: int, named: Cards) -> Hand:
    """Check that the player holds these cards, taking unknown ones to be those that were not dealt by name."""
    player = hand.players[index]
    new = [card for card in named if card != UNKNOWN and card not in player.cards]
    if len(new) + named.count(UNKNOWN) > player.cards.count(UNKNOWN) and (new or len(named) > len(player.cards)):
        raise Illegal("not_your_cards", _("The player does not hold those cards."))
    if not new:
        return hand
    _require_unseen(hand, tuple(new), index)
    cards = tuple(new.pop(0) if card == UNKNOWN and new else card for card in player.cards)
    return hand.with_player(index, replace(player, cards=cards))


def _cards_out(hand: Hand) -> int:
    held = sum(len(player.cards) + len(player.discarded) for player in hand.players)
    return held + len(hand.board) + len(hand.discards)


def _waiting(hand: Hand) -> list[int]:
    return [index for index in hand.live() if dealing.owed_to(hand, hand.players[index])]


def _may_run_out(hand: Hand, needed: int) -> bool:
    """A record may come from a dealer who burns a card before each later street, and never deals the bottom one."""
    return _cards_out(hand) + hand.street + needed >= len(hand.rules.game.pack)


def _may_deal_common_card(hand: Hand) -> bool:
    game, live = hand.rules.game, hand.live()
    is_last = hand.street == len(game.streets) - 1
    return not game.has_blinds and is_last and _waiting(hand) == live and _may_run_out(hand, len(live))


def _require_unseen(hand: Hand, cards: Cards, receiver: int | None) -> None:
    """Refuses a card that is already in play. After a reshuffle, any dead card but the player's own may return."""
    game = hand.rules.game
    reshuffled = game.has_draws and _may_run_out(hand, len(cards))
    seen = [*hand.board, *hand.first_board]
    if reshuffled:
        seen += hand.players[receiver].discarded if receiver is not None else ()
        seen += [card for player in hand.players if not player.folded for card in player.cards]
    else:
        seen += hand.discards
        for player in hand.players:
            seen += player.cards + player.discarded
    for card in cards:
        if card == UNKNOWN:
            continue
        if card not in game.in_pack:
            message = _("%(game)s is not played with the %(card)s.") % {"game": _(game.name), "card": card}
            raise Illegal("card_not_in_pack", message)
        if card in seen:
            raise Illegal("duplicate_card", _("The %(card)s has been dealt already.") % {"card": card})
        seen.append(card)

"""Showing and mucking."""

from engine.cards import UNKNOWN, Cards, rank_of
from engine.errors import Illegal
from engine.events import Event
from engine.hand.recorded import identify
from engine.hand.state import Action, Hand, Player, starting_at
from engine.language import gettext as _
from engine.ranking import Share
from engine.records import replace


def is_tabled(player: Player) -> bool:
    return len(player.shown) == len(player.cards)


def betting_is_over(hand: Hand) -> bool:
    return hand.phase in ("show", "over") or (hand.phase != "bet" and not hand.price and not hand.two_can_bet())


def strength(hand: Hand, player: Player, share: Share, board: Cards) -> tuple[int, ...]:
    """A key by which the greatest hand wins the share. It starts with 0 if the player does not qualify."""
    score = share.score(player.cards, board, player.up)
    if hand.rules.hole_card_tiebreak:
        return score, *sorted((rank_of(card) for card in player.cards if card not in player.up), reverse=True)
    return (score,)


def show(hand: Hand, index: int, action: Action, events: list[Event]) -> Hand:
    """Turn up the named cards, or all of them."""
    # At a live table an early show could only serve to sway somebody's decision.
    in_turn = hand.phase == "show" and hand.turn == index
    if not (betting_is_over(hand) if hand.deck is None else in_turn or hand.phase == "over"):
        raise Illegal("cannot_show", _("Cards cannot be shown yet."))
    if action.cards is not None:
        hand = identify(hand, index, action.cards)
    hand = turn_up(hand, index, action.cards, events)
    if hand.phase == "show" and is_tabled(hand.players[index]):
        return replace(hand, queue=hand.out_of_queue(index))
    # To show part of a beaten hand is to muck the rest. Otherwise its owner could hold up the table for ever.
    return muck(hand, index, action, events) if in_turn and hand.deck is not None else hand


def muck(hand: Hand, index: int, action: Action, events: list[Event]) -> Hand:
    if hand.deck is not None and hand.phase != "over" and (hand.phase, hand.turn) != ("show", index):
        raise Illegal("cannot_muck", _("Only a beaten hand may be mucked, in turn."))
    if not betting_is_over(hand):
        raise Illegal("cannot_muck", _("The betting is not over."))
    if hand.phase == "over" or index not in hand.live():
        return hand
    events.append({"type": "muck", "audience": None, "seat": hand.players[index].seat})
    after = hand.draft()
    after.mucked, after.queue = (*hand.mucked, index), hand.out_of_queue(index)
    return after.freeze()


def turn_up(hand: Hand, index: int, cards: Cards | None, events: list[Event]) -> Hand:
    player = hand.players[index]
    wanted = player.cards if cards is None else player.shown + player.up + cards
    shown = tuple([card for card in player.cards if card in wanted and card != UNKNOWN])
    return hand if shown == player.shown else hand.with_player(index, _showing(player, shown, events))


def table_all(hand: Hand, events: list[Event]) -> Hand:
    """Turn up every live hand. The hand has a deck, so all the cards are known."""
    players = list(hand.players)
    for index in starting_at(hand.aggressor, hand.live()):
        if (player := players[index]).shown != player.cards:
            players[index] = _showing(player, player.cards, events)
    after = hand.draft()
    after.players = tuple(players)
    return after.freeze()


def table_unbeaten(hand: Hand, events: list[Event]) -> Hand:
    """Show hands in turn, stopping at a beaten one: its owner may choose to muck.

    Nobody is all-in, or every hand would be face up already. So there is one pot and one board.
    """
    players, queue = list(hand.players), hand.queue
    while queue and _may_win(hand, players[queue[0]], players):
        player = players[queue[0]]
        players[queue[0]], queue = _showing(player, player.cards, events), queue[1:]
    if queue is hand.queue:
        return hand
    after = hand.draft()
    after.players, after.queue = tuple(players), queue
    return after.freeze()


def _may_win(hand: Hand, player: Player, players: list[Player]) -> bool:
    """Whether the player ties or beats every tabled hand, for some share of the pot."""
    for share in hand.rules.game.shares:
        own = strength(hand, player, share, hand.board)
        for rival in players:
            if rival.shown and is_tabled(rival) and strength(hand, rival, share, hand.board) > own:
                break
        else:
            if own[0]:
                return True
    return False


def _showing(player: Player, shown: Cards, events: list[Event]) -> Player:
    events.append({"type": "show", "audience": None, "seat": player.seat, "cards": shown})
    after = player.draft()
    after.shown = shown
    return after.freeze()

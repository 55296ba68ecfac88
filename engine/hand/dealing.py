"""Dealing from the deck. Nothing is burned, and each player gets all their cards for a street together."""

from engine.cards import UNKNOWN, Cards
from engine.deck import Deck, reshuffle
from engine.events import Event
from engine.hand.state import Hand, Player
from engine.records import replace


def owed_to(hand: Hand, player: Player) -> int:
    game = hand.rules.game
    common_card = 0 if game.has_blinds else len(hand.board)
    return game.held_on[hand.street] - len(player.cards) - common_card


def owed_to_board(hand: Hand) -> int:
    return max(hand.rules.game.board_on[hand.street] - len(hand.board), 0)


def is_dealt(hand: Hand) -> bool:
    return not owed_to_board(hand) and not any(owed_to(hand, hand.players[index]) for index in hand.live())


def deal_street(hand: Hand, deck: Deck, events: list[Event]) -> Hand:
    street = hand.rules.game.streets[hand.street]
    if street.draw:
        return _replace_discards(hand, deck, events)
    stub, players = deck.cards, list(hand.players)
    each, to_board = street.down + street.up, street.board
    live = hand.live() if each else []
    if len(live) * each > len(stub):
        live, to_board = [], 1
    for index in live:
        players[index] = give(hand, players[index], stub[:each], events)
        stub = stub[each:]
    board = spread(hand, stub[:to_board], events) if to_board else hand.board
    return replace(hand, players=tuple(players), board=board, deck=Deck(stub[to_board:], deck.secret))


def _replace_discards(hand: Hand, deck: Deck, events: list[Event]) -> Hand:
    """A player's discards join the pile only once that player is served, so nobody draws their own."""
    stub, secret, discards, players = deck.cards, deck.secret, hand.discards, list(hand.players)
    for index, player in enumerate(hand.players):
        count = len(player.discarded)
        if count > len(stub):
            fresh = reshuffle(discards, secret)
            stub, secret, discards = stub + fresh.cards, fresh.secret, ()
            events.append({"type": "reshuffle", "audience": None})
        if count:
            players[index] = give(hand, player, stub[:count], events)
            stub, discards = stub[count:], discards + player.discarded
    return replace(hand, players=tuple(players), deck=Deck(stub, secret), discards=discards)


def give(hand: Hand, player: Player, cards: Cards, events: list[Event]) -> Player:
    game, held = hand.rules.game, player.cards + cards
    first_up = game.held_on[hand.street] - game.streets[hand.street].up
    up = held[first_up:][-len(cards) :]
    events.append(
        {"type": "deal", "audience": None, "seat": player.seat, "cards": (UNKNOWN,) * (len(cards) - len(up)) + up}
    )
    if up != cards:
        events.append({"type": "hole", "audience": player.id, "seat": player.seat, "cards": cards})
    return replace(player, cards=held, up=player.up + up, discarded=())


def spread(hand: Hand, cards: Cards, events: list[Event]) -> Cards:
    """The board with these cards added."""
    events.append({"type": "board", "audience": None, "cards": cards, "run": 1 if hand.first_board else 0})
    return hand.board + cards

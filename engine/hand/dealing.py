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
    for index in reversed(range(len(hand.players))):  # The last player is the likeliest to be waiting.
        if not (player := hand.players[index]).folded and owed_to(hand, player) and index not in hand.mucked:
            return False
    return not owed_to_board(hand)


def deal_street(hand: Hand, deck: Deck, events: list[Event]) -> Hand:
    street = hand.rules.game.streets[hand.street]
    if street.draw:
        return _replace_discards(hand, deck, events)
    stub, after = deck.cards, hand.draft()
    each, to_board = street.down + street.up, street.board
    live = hand.live() if each else []
    if len(live) * each > len(stub):
        live, to_board = [], 1
    dealt = 0
    if live:
        players = list(hand.players)
        for index in live:
            players[index] = give(hand, players[index], stub[dealt : dealt + each], events)
            dealt += each
        after.players = tuple(players)
    if to_board:
        after.board = spread(hand, stub[dealt : dealt + to_board], events)
    after.deck = Deck(stub[dealt + to_board :], deck.secret)
    return after.freeze()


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
    game, after = hand.rules.game, player.draft()
    after.cards += cards
    after.discarded = ()
    seen = (UNKNOWN,) * len(cards)
    up: Cards = ()
    if upcards := game.streets[hand.street].up:
        up = after.cards[game.held_on[hand.street] - upcards :][-len(cards) :]
        seen = seen[len(up) :] + up
        after.up += up
    events.append({"type": "deal", "audience": None, "seat": player.seat, "cards": seen})
    if up != cards:
        events.append({"type": "hole", "audience": player.id, "seat": player.seat, "cards": cards})
    return after.freeze()


def spread(hand: Hand, cards: Cards, events: list[Event]) -> Cards:
    """The board with these cards added."""
    events.append({"type": "board", "audience": None, "cards": cards, "run": 1 if hand.first_board else 0})
    return hand.board + cards

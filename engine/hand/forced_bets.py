"""Starting a hand: antes, blinds and straddles."""

from typing import NamedTuple

from engine.deck import Deck
from engine.errors import Illegal
from engine.events import Event, PostKind
from engine.hand.pots import collect_bets
from engine.hand.state import Hand, Player, Rules
from engine.records import replace

DEAD_POSTS = ("dead_blind", "big_blind_ante")


class Post(NamedTuple):
    """A forced bet at its full size. A short stack posts what it can."""

    kind: PostKind
    player: int
    amount: int


class Opening(NamedTuple):
    """Everything that a hand starts from. Together with the hand's events, it is enough to play the hand again."""

    rules: Rules
    players: tuple[Player, ...]
    posts: tuple[Post, ...]
    deck: Deck | None


def start(opening: Opening) -> tuple[Hand, list[Event]]:
    """Take the forced bets. The dealer acts next."""
    rules, players, posts, deck = opening
    most = rules.game.max_players
    if not 2 <= len(players) <= most:
        raise Illegal("player_count", f"{rules.game.name} is for 2 to {most} players.", minimum=2, maximum=most)
    events: list[Event] = []
    hand = Hand(rules, players, deck, chips=sum([player.stack for player in players]))

    # A short stack pays an ordinary ante first, then its blind, and dead money last.
    if antes := [post for post in posts if post.kind == "ante"]:
        hand = collect_bets(_post(hand, antes, events), events)
    if blinds := [post for post in posts if post.kind != "ante" and post.kind not in DEAD_POSTS]:
        hand = _set_price(_post(hand, blinds, events), blinds)
    if dead := [post for post in posts if post.kind in DEAD_POSTS]:
        hand = _post(hand, dead, events)
    return hand, events


def _post(hand: Hand, posts: list[Post], events: list[Event]) -> Hand:
    players = list(hand.players)
    dead_money = hand.dead_money
    for kind, index, due in posts:
        player = players[index]
        amount = min(due, player.stack)
        if not amount:
            continue
        dead = amount if kind in DEAD_POSTS else 0
        dead_money += dead
        players[index] = replace(player, stack=player.stack - amount, bet=player.bet + amount - dead)
        events.append(
            {
                "type": "post",
                "audience": None,
                "seat": player.seat,
                "kind": kind,
                "amount": amount,
                "all_in": amount == player.stack,
            }
        )
    return replace(hand, players=tuple(players), dead_money=dead_money)


def _set_price(hand: Hand, blinds: list[Post]) -> Hand:
    """The blinds count at their full size, whatever was posted. Action starts behind the biggest."""
    price = biggest = last = full_bets = 0
    short_blinds = hand.rules.small_blind
    for kind, index, amount in blinds:
        price = max(price, amount)
        if kind == "small_blind":
            short_blinds -= hand.players[index].bet
        elif kind == "big_blind":
            short_blinds += amount - hand.players[index].bet
        full_bets += kind in ("big_blind", "straddle")
        if kind != "entry_blind" and amount >= biggest:
            biggest, last = amount, index
    return replace(
        hand,
        price=price,
        level=price,
        raise_size=biggest,
        full_bets=full_bets,
        short_blinds=max(short_blinds, 0),
        aggressor=last + 1,
    )

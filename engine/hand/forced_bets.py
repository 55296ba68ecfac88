"""Starting a hand: antes, blinds and straddles."""

from typing import NamedTuple

from engine.deck import Deck
from engine.errors import Illegal
from engine.events import Event, PostKind
from engine.hand.pots import collect_bets
from engine.hand.state import Hand, Player, Rules
from engine.language import gettext as _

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
        message = _("%(game)s is for 2 to %(most)s players.") % {"game": _(rules.game.name), "most": most}
        raise Illegal("player_count", message, minimum=2, maximum=most)
    events: list[Event] = []
    hand = Hand(rules, players, deck, sum([player.stack for player in players]))

    # A short stack pays an ordinary ante first, then its blind, and dead money last.
    antes: list[Post] = []
    blinds: list[Post] = []
    dead: list[Post] = []
    for post in posts:
        (antes if post.kind == "ante" else dead if post.kind in DEAD_POSTS else blinds).append(post)
    if antes:
        hand = collect_bets(_post(hand, antes, events), events)
    if blinds:
        hand = _set_price(_post(hand, blinds, events), blinds)
    if dead:
        hand = _post(hand, dead, events)
    return hand, events


def _post(hand: Hand, posts: list[Post], events: list[Event]) -> Hand:
    players, after = list(hand.players), hand.draft()
    for kind, index, due in posts:
        player = players[index].draft()
        amount = due if due < player.stack else player.stack
        if not amount:
            continue
        player.stack -= amount
        if kind in DEAD_POSTS:
            after.dead_money += amount
        else:
            player.bet += amount
        players[index] = player.freeze()
        events.append(
            {
                "type": "post",
                "audience": None,
                "seat": player.seat,
                "kind": kind,
                "amount": amount,
                "all_in": not player.stack,
            }
        )
    after.players = tuple(players)
    return after.freeze()


def _set_price(hand: Hand, blinds: list[Post]) -> Hand:
    """The blinds count at their full size, whatever was posted. Action starts behind the biggest."""
    price = biggest = last = full_bets = 0
    short_blinds = hand.rules.small_blind
    for kind, index, amount in blinds:
        if amount > price:
            price = amount
        if kind == "small_blind":
            short_blinds -= hand.players[index].bet
        elif kind == "big_blind":
            short_blinds += amount - hand.players[index].bet
        full_bets += kind in ("big_blind", "straddle")
        if kind != "entry_blind" and amount >= biggest:
            biggest, last = amount, index
    after = hand.draft()
    after.price = after.level = price
    after.raise_size, after.full_bets, after.aggressor = biggest, full_bets, last + 1
    after.short_blinds = max(short_blinds, 0)
    return after.freeze()

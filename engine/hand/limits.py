"""What a player must pay, and may bet, under each limit."""

from engine.cards import UNKNOWN
from engine.hand.opener import opener
from engine.hand.state import Hand, Player


def callable_part(hand: Hand, player: Player, to: int) -> int:
    """How much of a bet of `to` some opponent could match."""
    most = 0
    for other in hand.players:
        if not other.folded and other is not player:
            all_in = other.stack + other.bet
            if all_in >= to:
                return to
            if all_in > most:
                most = all_in
    return most


def covers_everyone(hand: Hand, player: Player) -> bool:
    """Whether no opponent could put in more than the player has bet already."""
    return callable_part(hand, player, player.bet + 1) <= player.bet


def to_call(hand: Hand, player: Player) -> int:
    owed = hand.price - player.bet
    if not owed or callable_part(hand, player, hand.price) <= player.bet:
        return 0
    return owed if owed < player.stack else player.stack


def must_bring_in(hand: Hand) -> bool:
    """Whether the bring-in is still due. It is not once folds have left only one player with chips."""
    return not hand.price and not hand.street and hand.rules.bring_in > 0 and hand.two_can_bet()


def may_fold_to_bring_in(hand: Hand) -> bool:
    """Only the low card is forced to bring in. If that player is all-in for the ante, the others may fold instead."""
    # In a record, an unknown upcard may be the low one.
    return not hand.players[opener(hand)].stack or any(UNKNOWN in p.up and not p.stack for p in hand.players)


def largest_fixed_raise(hand: Hand) -> int:
    """The round's bet, or the big bet if the table allows it on an open pair. The pair counts even after it folds."""
    rules = hand.rules
    if rules.big_bet_on_open_pair and rules.game.streets[hand.street].open_pair:
        boards = [player.up for player in hand.players if len(player.up) == 2]
        if any(UNKNOWN in up or up[0][0] == up[1][0] for up in boards):
            return rules.big_bet
    return hand.raise_size


def is_capped(hand: Hand) -> bool:
    rules = hand.rules
    return rules.limit == "fixed-limit" and rules.bet_cap is not None and hand.full_bets >= rules.bet_cap


def full_raise(hand: Hand) -> int:
    return hand.rules.min_bet if hand.rules.raise_by_big_blind else hand.raise_size


def is_full(hand: Hand, increase: int) -> bool:
    """Whether an increase counts as a whole bet or raise. In fixed limit, half of one does."""
    return increase * (2 if hand.rules.limit == "fixed-limit" else 1) >= full_raise(hand)


def is_reopened(hand: Hand, player: Player) -> bool:
    """Whether a player who has acted may raise again. One who paid only the bring-in may raise a completion."""
    paid_bring_in = not hand.street and player.bet <= hand.rules.bring_in < hand.rules.min_bet
    return is_full(hand, hand.price if paid_bring_in else hand.price - player.bet)


def raise_range(hand: Hand, player: Player) -> tuple[int, int] | None:
    """The least and the most that the player may bet or raise to, if they may at all."""
    all_in = player.stack + player.bet
    full = hand.level + full_raise(hand)
    least = callable_part(hand, player, full if full < all_in else all_in)
    if least <= hand.price or not (hand.first_turns or is_reopened(hand, player)):
        return None
    match hand.rules.limit:
        case "no-limit":
            return least, all_in
        case "pot-limit":
            pot_after_call = hand.pot_total + hand.short_blinds + hand.price - player.bet
            return least, min(all_in, max(full, hand.price + pot_after_call))
        case "fixed-limit":
            return None if is_capped(hand) else (least, min(all_in, hand.level + largest_fixed_raise(hand)))

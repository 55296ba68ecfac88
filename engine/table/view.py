"""What can be seen of a table. A view is built up from what may be seen, and never by deleting secrets.

The public view is the same for everyone, and a player with a seat also gets their own view. Events reach viewers
separately, through `seen_by`. The settings are the one part that is copied whole, so no setting may hold a secret.
"""

from functools import lru_cache

from engine import hand as hands
from engine.cards import UNKNOWN, Cards
from engine.catalog import full_name
from engine.fairness.proofs import seal_view
from engine.hand import Hand, Player, Rules
from engine.hand.payout import award_view
from engine.hand.runout import can_hunt_rabbit
from engine.records import replace
from engine.table import buy_ins, clocks
from engine.table.kickers import kickers
from engine.table.new_hand import is_bomb_pot_next
from engine.table.state import Seat, TableState
from engine.table.view_types import (
    GameChoice,
    GameView,
    HandView,
    LegalView,
    OwnView,
    PublicView,
    SeatHandView,
    SeatView,
    TurnView,
    View,
)
from engine.variants import Game
from engine.wording import game_title


def view_for(table: TableState, viewer: str | None) -> View:
    return {**public_view(table), "me": None if viewer is None else own_view(table, viewer)}


def public_view(table: TableState) -> PublicView:
    rules = table.hand.rules if table.hand else table.settings.rules(table.game)
    return {
        "settings": table.settings.as_json(),
        "next_settings": table.next_settings.as_json() if table.next_settings else None,
        "game": _game(table, rules),
        "next_game": None if table.live_hand or table.must_choose else game_title(table.game),
        "paused": table.paused,
        "paused_by_operator": table.paused_by_operator,
        "closing": table.closing,
        "closed": table.closed,
        "bomb_pot_next": table.bomb_pot_next,
        "next_is_bomb_pot": not table.live_hand and is_bomb_pot_next(table),
        "level": table.level or None,
        "hold": table.hold,
        "hosts": table.hosts,
        "shut_out": table.shut_out,
        "muted": table.muted,
        "cash_outs": [{"player": player, "chips": chips, "until": until} for player, chips, until in table.cash_outs],
        "waiting": [{"player": waiter.player, "name": waiter.name} for waiter in table.waiting],
        "button": table.positions.button if table.positions and rules.game.has_blinds else None,
        "seats": [_seat(table, seat) if seat else None for seat in table.seats],
        "hand": _hand(table, table.hand) if table.hand else None,
        "turn": _turn(table),
        "deal_at": table.deal_at,
        "seal": seal_view(table.seal.manifest) if table.seal else None,
    }


def moved_seats(before: TableState, after: TableState) -> set[int] | None:
    """If all that has happened is a move within a betting round, the seats that it concerns. Any other seat looks as
    it did, in the public view and in its player's own.
    """
    was, hand = before.live_hand, after.live_hand
    if not (was and hand and before.clock and after.clock) or after.odds or hand.board != was.board:
        return None
    table, round_ = after.draft(), hand.draft()
    round_.players, round_.queue, round_.price, round_.level = was.players, was.queue, was.price, was.level
    round_.raise_size, round_.full_bets = was.raise_size, was.full_bets
    round_.first_turns, round_.aggressor = was.first_turns, was.aggressor
    table.hand, table.seats, table.turn, table.clock = round_.freeze(), before.seats, before.turn, before.clock
    if table.freeze() != before:
        return None
    moved = {before.clock.seat, after.clock.seat}
    moved.update(
        [new.seat for old, new in zip(was.players, hand.players, strict=True) if old is not new and old != new]
    )
    return moved if _are_same_but_for(moved, before.seats, after.seats) else None


def _are_same_but_for(numbers: set[int], before: tuple[Seat | None, ...], after: tuple[Seat | None, ...]) -> bool:
    seats = list(after)
    for number in numbers:
        seats[number] = before[number]
    return tuple(seats) == before


def public_view_after_move(earlier: PublicView, table: TableState, moved: set[int]) -> PublicView:
    """The same as `public_view`, with less work. `moved` comes from `moved_seats`."""
    assert table.hand is not None
    view = earlier.copy()
    view["seats"] = seats = earlier["seats"].copy()
    for number in moved:
        seats[number] = _seat(table, table.seat(number))
    view["hand"], view["turn"] = _hand(table, table.hand), _turn(table)
    return view


def view_without_play(table: TableState) -> PublicView:
    """For someone who may not watch. It has what they need to take a seat, and nothing of any hand."""
    seats = tuple(seat and replace(seat, last_action=None) for seat in table.seats)
    return public_view(replace(table, seats=seats, hand=None, odds=None, clock=None, seal=None, deal_at=None))


def own_view(table: TableState, viewer: str) -> OwnView | None:
    """What only this viewer may see. It is None for someone with no seat."""
    number, index, hand = table.seat_of(viewer), table.index_in_hand(viewer), table.hand
    if number is None:
        return None
    seat = table.seat(number)
    player = hand.players[index] if hand and index is not None else None
    my_turn = table.clock is not None and table.clock.seat == number
    is_over = hand is not None and player is not None and hand.phase == "over"
    return {
        "seat": number,
        "cards": player.cards if player else (),
        "hand_names": hand_names(hand, player) if hand and player and not player.folded else [],
        "first_board_names": _first_board_names(hand, player) if hand and hand.first_board and player else [],
        "kickers": kickers(hand, player) if hand else [],
        "legal": legal_view(hand) if my_turn and hand and table.live_hand else None,
        "choices": _choices(table) if my_turn and not table.live_hand else None,
        "can_show": bool(is_over and player and len(player.shown) < len(player.cards)),
        "can_rabbit": bool(is_over and hand and can_hunt_rabbit(hand)),
        "holding": buy_ins.holding(table, seat),
        "top_up": seat.top_up,
        "expires": seat.expires,
        "absent": seat.absent,
        "owes_big_blind": seat.owes_big_blind,
        "owes_small_blind": seat.owes_small_blind,
        "auto_muck": seat.auto_muck,
        "straddle": seat.straddle,
        "wait_for_big_blind": seat.wait_for_big_blind,
    }


def legal_view(hand: Hand) -> LegalView:
    legal = hands.legal(hand)
    return {
        "actions": legal.actions,
        "call": legal.call,
        "min_to": legal.min_to,
        "max_to": legal.max_to,
        "min_discards": legal.min_discards,
        "max_discards": legal.max_discards,
    }


def _game(table: TableState, rules: Rules) -> GameView:
    game = rules.game
    return {
        "key": game.key,
        "limit": rules.limit,
        "title": full_name(game, rules.limit),
        "has_blinds": game.has_blinds,
        "cards": max(game.held_on),
        "board": game.board_size,
        "shares": [share.name for share in game.shares],
        "ante": table.settings.ante_for(rules),
        "bring_in": rules.bring_in,
    }


def _seat(table: TableState, seat: Seat) -> SeatView:
    hand, index = table.hand, table.index_in_hand(seat.player)
    return {
        "player": seat.player,
        "name": seat.name,
        "bot": seat.bot or seat.program,
        "house_bot": seat.bot,
        "bot_level": seat.bot_level if seat.bot else None,
        "stack": table.stack_of(seat),
        "reserved": seat.reserved,
        "requested": seat.requested,
        "sitting_out": seat.sitting_out or (table.settings.tournament and seat.absent),
        "leaving": seat.leaving,
        "time_bank": seat.time_bank,
        "hand": _dealt_in(table, hand, index, seat) if hand and index is not None else None,
    }


def _dealt_in(table: TableState, hand: Hand, index: int, seat: Seat) -> SeatHandView:
    player = hand.players[index]
    is_out = player.folded or index in hand.mucked
    cards = public_cards(player, not is_out)
    odds = table.odds if table.odds and table.odds.cards_dealt == clocks.cards_dealt(hand) else None
    return {
        "bet": player.bet,
        "cards": cards,
        "up": () if is_out else player.up,
        "folded": player.folded,
        "mucked": index in hand.mucked,
        "all_in": not player.stack and not is_out and hand.phase != "over",
        "last_action": seat.last_action,
        "drew": player.drew,
        "hand_names": hand_names(hand, player) if player.shown and UNKNOWN not in cards and not player.folded else [],
        "equity": odds.equity[index] if odds and not is_out else None,
    }


def public_cards(player: Player, is_in: bool) -> Cards:
    """The player's cards as others see them. One who has folded or mucked has none, unless they have shown some."""
    face_up = player.up + player.shown if is_in else player.shown
    if not face_up:
        return (UNKNOWN,) * len(player.cards) if is_in else ()
    return tuple([card if card in face_up else UNKNOWN for card in player.cards])


def hand_names(hand: Hand, player: Player) -> list[str]:
    """Describes the player's best hand for each share of the pot. It is empty while they wait for drawn cards."""
    if player.discarded or not player.cards or UNKNOWN in player.cards:
        return []
    return list(_names(hand.rules.game, player.cards, hand.board, player.up))


@lru_cache(maxsize=512)  # A miss costs microseconds, and each entry holds 500 bytes.
def _names(game: Game, cards: Cards, board: Cards, up: Cards) -> tuple[str, ...]:
    """Cached, because every action needs each player's descriptions and they change only with the street."""
    return tuple([share.ranking.describe(score) for share in game.shares if (score := share.score(cards, board, up))])


def _first_board_names(hand: Hand, player: Player) -> list[str]:
    return hand_names(replace(hand, board=hand.first_board), player) if not player.folded else []


def _hand(table: TableState, hand: Hand) -> HandView:
    over = hand.phase == "over"
    pots = [] if over else hands.pots(hand)
    return {
        "number": table.hand_number,
        "phase": hand.phase,
        "street": hand.rules.game.streets[hand.street].name,
        "street_number": hand.street,
        "bomb_pot": hand.rules.bomb_pot,
        "boards": hand.boards,
        "runs": 1 if hand.rerun_from is None else 2,
        "price": hand.price,
        "pots": [{"amount": pot.amount, "seats": [hand.players[i].seat for i in pot.contenders]} for pot in pots],
        "total": hand.pot_total,
        "awards": [award_view(hand, award) for award in hand.awards],
        "kickers": kickers(hand),
        "rake": hand.rake,
        "rabbit": hand.rabbit,
    }


def _turn(table: TableState) -> TurnView | None:
    clock = table.clock
    if clock is None:
        return None
    return {
        "id": table.turn,
        "seat": clock.seat,
        "started": clock.started,
        "bank_from": clock.bank_from,
        "ends": clock.ends,
    }


def _choices(table: TableState) -> list[GameChoice]:
    return [{"game": game, "title": game_title(game)} for game in table.settings.games]

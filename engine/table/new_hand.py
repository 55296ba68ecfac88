"""Starting a hand: who is dealt in, and what each must post."""

from engine import codec
from engine import hand as hands
from engine.catalog import find_game_and_limit, full_name
from engine.deck import Deck
from engine.errors import Illegal, Malformed
from engine.events import NOBODY, Event, StartingStack
from engine.hand import Opening, Player, Post, Rules
from engine.language import gettext as _
from engine.records import replace
from engine.table.button import move_button
from engine.table.state import Context, Lineup, Positions, TableState, clockwise_from

TIME_BANK_GAIN_MS = 1_000


def can_deal(table: TableState, ready: list[int]) -> bool:
    """A hand needs two ready players. At a cash table with clocks, one of them must be a person."""
    has_person = table.settings.manual or table.settings.tournament or not all(table.seat(n).bot for n in ready)
    return len(ready) > 1 and has_person and not table.paused and not table.closed


def _is_bomb_pot_due(table: TableState) -> bool:
    every = table.settings.bomb_pot_every
    return table.bomb_pot_next or (every > 0 and (table.hand_number + 1) % every == 0)


def is_bomb_pot_next(table: TableState) -> bool:
    """Between hands, whether the next is known to be a bomb pot. One that is due waits out stud and a sealed hand."""
    if table.seal:
        return table.seal.lineup.bomb_pot
    if table.must_choose or not _is_bomb_pot_due(table):
        return False
    return table.settings.rules(table.game, bomb_pot=True).bomb_pot


def line_up(table: TableState, button: int | None) -> tuple[TableState, Lineup]:
    """Decides who is dealt into the next hand. The table that is returned has missed blinds noted."""
    settings, order, positions = table.settings, table.ready_seats(), table.positions
    _check(table, order, button)
    game, _limit = find_game_and_limit(table.game)
    bomb_pot = game.has_blinds and _is_bomb_pot_due(table)

    # A hand without blinds leaves the button where it is, so that nobody skips or repeats one.
    no_blinds_to_skip = positions is None or button is not None or settings.bomb_pot_every == 1
    if game.has_blinds and (no_blinds_to_skip or not bomb_pot):
        table, positions, order = move_button(table, order, button, afresh=bomb_pot)
    if game.has_blinds and positions is not None:
        order = clockwise_from(positions.button, order)
    return table, Lineup(tuple(order), positions, bomb_pot)


def button_of(lineup: Lineup, rules: Rules) -> int | None:
    return lineup.positions.button if lineup.positions and rules.game.has_blinds else None


def start_hand(table: TableState, lineup: Lineup, deck: Deck, context: Context, *notes: Event) -> TableState:
    """`notes` are events to log after `hand_start` and before any card is dealt."""
    settings, number = table.settings, table.hand_number + 1
    order, positions = list(lineup.seats), lineup.positions
    rules = settings.rules(table.game, bomb_pot=lineup.bomb_pot)
    has_blinds = rules.game.has_blinds and not rules.bomb_pot
    posts = _antes(table, rules, order, positions)
    if has_blinds and positions is not None:
        posts += _blinds(table, order, positions)

    players: list[Player] = []
    stacks: list[StartingStack] = []
    seats, full_bank = list(table.seats), settings.time_bank_seconds * 1000
    for place in order:
        seat = table.seat(place)
        players.append(Player(seat.player, place, seat.stack))
        stacks.append({"seat": place, "player": seat.player, "name": seat.name, "stack": seat.stack})
        if seat.time_bank != full_bank:
            seat = seats[place] = replace(seat, time_bank=min(seat.time_bank + TIME_BANK_GAIN_MS, full_bank))
        if has_blinds and (seat.owes_big_blind or seat.owes_small_blind):
            seats[place] = replace(seat, owes_big_blind=False, owes_small_blind=False)
    opening = Opening(rules, tuple(players), tuple(posts), deck)
    hand, events = hands.start(opening)
    context.announce(
        {
            "type": "hand_start",
            "audience": None,
            "hand": number,
            "game": rules.game.key,
            "limit": rules.limit,
            "title": full_name(rules.game, rules.limit),
            "small_blind": settings.small_blind,
            "big_blind": settings.big_blind,
            "bomb_pot": rules.bomb_pot,
            "seats": len(table.seats),
            "level": table.level or None,
            "button": button_of(lineup, rules),
            "players": stacks,
        }
    )
    context.events += notes
    if context.logs_opening:
        context.announce({"type": "opening", "audience": NOBODY, "opening": codec.encode(opening)})
    context.events += events

    after = table.draft()
    after.hand, after.hand_number, after.seats, after.positions = hand, number, tuple(seats), positions
    after.odds = after.deal_at = after.proof = None
    after.bomb_pot_next = table.bomb_pot_next and not rules.bomb_pot
    return after.freeze()


def _check(table: TableState, ready: list[int], button: int | None) -> None:
    if table.live_hand:
        raise Illegal("hand_in_progress", _("A hand is being played."))
    if table.paused:
        raise Illegal("paused", _("The game is paused."))
    if not can_deal(table, ready):
        raise Illegal("too_few_players", _("A hand needs two players with chips."))
    if table.must_choose:
        raise Illegal("game_not_chosen", _("The next game has yet to be chosen."))
    if button is not None and not 0 <= button < len(table.seats):
        raise Malformed("no_such_seat", _("The seats are numbered 0 to %(last)s.") % {"last": len(table.seats) - 1})


def _antes(table: TableState, rules: Rules, order: list[int], positions: Positions | None) -> list[Post]:
    ante = table.settings.ante_for(rules)
    if not ante:
        return []
    if table.settings.big_blind_ante and rules.game.has_blinds and not rules.bomb_pot and positions:
        return [Post("big_blind_ante", order.index(positions.big_blind), ante)]
    return [Post("ante", index, ante) for index in range(len(order))]


def _blinds(table: TableState, order: list[int], positions: Positions) -> list[Post]:
    small, big = table.settings.small_blind, table.settings.big_blind
    posts = []
    if positions.small_blind in order:
        posts.append(Post("small_blind", order.index(positions.small_blind), small))
    posts.append(Post("big_blind", order.index(positions.big_blind), big))
    under_the_gun = order[(posts[-1].player + 1) % len(order)]
    blinds = (positions.small_blind, positions.big_blind)
    for index, number in enumerate(order):
        if number in blinds:
            continue
        seat = table.seat(number)
        if number == under_the_gun and seat.straddle and table.settings.straddle and seat.stack > 2 * big:
            posts.append(Post("straddle", index, 2 * big))
        elif seat.owes_big_blind:
            posts.append(Post("entry_blind", index, big))
        if seat.owes_small_blind:
            posts.append(Post("dead_blind", index, small))
    return posts

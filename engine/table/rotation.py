"""Which game comes next, in a mix or by dealer's choice."""

from engine.catalog import find_game_and_limit
from engine.errors import Illegal
from engine.language import gettext as _
from engine.records import replace
from engine.table import clocks
from engine.table.commands import Choose
from engine.table.state import Context, TableState, clockwise_from
from engine.wording import game_title


def count_hand(table: TableState, players: int, context: Context) -> TableState:
    settings = table.settings
    if len(settings.games) == 1:
        return table
    if table.hands_of_game + 1 < (settings.hands_per_game or players):
        return replace(table, hands_of_game=table.hands_of_game + 1)
    if settings.dealers_choice:
        return replace(table, hands_of_game=0, must_choose=True)
    game = settings.games[(settings.games.index(table.game) + 1) % len(settings.games)]
    context.announce({"type": "next_game", "audience": None, "game": game, "title": game_title(game), "name": None})
    return replace(table, hands_of_game=0, game=game)


def ask_for_game(table: TableState, context: Context) -> TableState:
    """The choice goes round the table. A bot takes the games in turn."""
    if table.clock is not None:
        return table
    chooser = clockwise_from(table.last_chooser, table.ready_seats())[0]
    if table.seat(chooser).bot:
        return set_game(table, chooser, table.settings.games[table.turn % len(table.settings.games)], context)
    return clocks.start_clock(table, chooser, context)


def choose(table: TableState, command: Choose, context: Context) -> TableState:
    number, _seat = table.require_seat(command.by.id)
    if table.live_hand or table.clock is None or table.clock.seat != number:
        raise Illegal("out_of_turn", _("It is not your turn to choose the game."))
    wanted = find_game_and_limit(command.game)
    for spec in table.settings.games:
        if find_game_and_limit(spec) == wanted:
            return set_game(table, number, spec, context)
    raise Illegal("game_not_offered", _("That game is not played at this table."), games=table.settings.games)


def set_game(table: TableState, chooser: int, game: str, context: Context) -> TableState:
    context.announce(
        {
            "type": "next_game",
            "audience": None,
            "game": game,
            "title": game_title(game),
            "name": table.seat(chooser).name,
        }
    )
    return replace(table, game=game, must_choose=False, last_chooser=chooser, clock=None)

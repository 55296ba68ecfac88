"""Bots playing through the write path without pauses."""

import random
from collections.abc import Callable

from engine.table import Settings, commands
from tables.accounts.actions import players
from tables.home_games.actions.opening import open_home_game
from tables.play.bot_turns import bot_move
from tables.play.snapshots import load
from tables.play.write_path import perform

BOTS = 6


def simulate(games: tuple[str, ...], hands: int, after_hand: Callable[[int], None]) -> list[str]:
    """Has bots play at a new private table, which is closed afterwards. Returns the bots' names."""
    settings = Settings(games=games, seats=BOTS, manual=True)
    bots = players.bots()[:BOTS]
    table = open_home_game(None, "Simulation", settings)
    rng = random.Random()
    try:
        for _ in bots:
            perform(table.pk, commands.AddBot(None, bots))
        for number in range(1, hands + 1):
            perform(table.pk, commands.Deal())
            play_out(table.pk, rng)
            after_hand(number)
    finally:
        perform(table.pk, commands.EndGame(None))
        play_out(table.pk, rng)
    return [bot.name for bot in bots]


def play_out(table_id: int, rng: random.Random) -> None:
    """Finish the hand, if there is one."""
    table = load(table_id)
    while table.state.live_hand:
        table = perform(table_id, bot_move(table, rng)).stored

"""Bots playing a whole tournament through the write path and the director, as fast as those go."""

import random
from collections.abc import Callable

from engine.catalog import find_game_and_limit
from engine.tournament import Format
from engine.tournament.presets import PRESETS
from tables.accounts.actions import players
from tables.home_games.actions.simulation import play_out
from tables.models import Player, Tournament
from tables.tournaments.actions import director, hosting, seating
from tables.tournaments.actions.locking import directing, set_clock
from tables.tournaments.actions.registration import enter, open_tournament

HAND_MS = 45_000  # What a round of hands puts on the tournament's clock.


def simulate_tournament(games: tuple[str, ...], entrants: int, after_round: Callable[[Tournament], None]) -> Tournament:
    preset = PRESETS["hyper"]
    seats = min(9, *(find_game_and_limit(game)[0].max_players for game in games))
    rules = Format(preset.levels, preset.starting_stack, games=games, seats=seats, max_entrants=entrants, manual=True)
    event = open_tournament(None, "Simulation", rules)
    try:
        bots = Player.objects.filter(pk__in=[bot.id for bot in players.bots(entrants)])
        with directing(event.pk) as registering:
            for bot in bots:
                enter(registering, bot)
        hosting.start(event.pk, None)
        rng = random.Random()
        while not (event := play_round(event.pk, rng)).ended_at:
            after_round(event)
    finally:
        if not event.ended_at:
            hosting.cancel(event.pk, None)
    return event


def play_round(tournament_id: int, rng: random.Random) -> Tournament:
    """Each table ends its hand in turn while the others are in the middle of theirs, as at a real event."""
    with directing(tournament_id) as event:
        set_clock(event, event.played + HAND_MS)
    for table_id in seating.open_tables(event).order_by("pk").values_list("pk", flat=True):
        play_out(table_id, rng)
        director.visit(tournament_id, table_id)
    return Tournament.objects.get(pk=tournament_id)

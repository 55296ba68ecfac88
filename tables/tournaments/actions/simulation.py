"""Bots playing a whole tournament through the write path and the director, without pauses."""

import random
from collections.abc import Callable

from engine.catalog import find_game_and_limit
from engine.tournament import Format
from engine.tournament.presets import PRESETS
from tables.accounts.actions import players
from tables.home_games.actions.simulation import play_out
from tables.models import Player, Tournament
from tables.tournaments.actions import director, seating
from tables.tournaments.actions.locking import locked, set_clock
from tables.tournaments.actions.opening import open_tournament
from tables.tournaments.actions.registration import enter
from tables.tournaments.actions.write_path import perform_in_tournament
from tables.tournaments.commands import Cancel, Start

HAND_MS = 45_000  # Each round of hands adds this much to the tournament's clock.


def simulate_tournament(games: tuple[str, ...], entrants: int, after_round: Callable[[Tournament], None]) -> Tournament:
    preset = PRESETS["hyper"]
    seats = min(9, *(find_game_and_limit(game)[0].max_players for game in games))
    rules = Format(preset.levels, preset.starting_stack, games=games, seats=seats, max_entrants=entrants, manual=True)
    tournament = open_tournament(None, "Simulation", rules)
    try:
        bots = Player.objects.filter(pk__in=[bot.id for bot in players.bots(entrants)])
        with locked(tournament.pk) as registering:
            for bot in bots:
                enter(registering, bot)
        perform_in_tournament(tournament.pk, Start(None))
        rng = random.Random()
        while not (tournament := play_round(tournament.pk, rng)).ended_at:
            after_round(tournament)
    finally:
        if not tournament.ended_at:
            perform_in_tournament(tournament.pk, Cancel(None))
    return tournament


def play_round(tournament_id: int, rng: random.Random) -> Tournament:
    """Each table ends its hand in turn while the others are in the middle of theirs, as at a real tournament."""
    with locked(tournament_id) as tournament:
        set_clock(tournament, tournament.played + HAND_MS)
    for table_id in seating.open_tables(tournament).order_by("pk").values_list("pk", flat=True):
        play_out(table_id, rng)
        director.visit(tournament_id, table_id)
    return Tournament.objects.get(pk=tournament_id)

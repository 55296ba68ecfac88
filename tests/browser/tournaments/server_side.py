"""What a test arranges behind the pages. It runs in a process of the started site."""

import json
import sys
from dataclasses import replace

from django.db import transaction

from engine import codec
from engine.table import commands, pace
from engine.tournament import Format, Level
from tables.accounts.actions.players import create_guest
from tables.models import Entry, Table, Tournament
from tables.play.write_path import perform
from tables.tournaments.actions import director, opening, seating
from tables.tournaments.actions.write_path import perform_in_tournament
from tables.tournaments.commands import DeclineRebuy, Pause, Register, SetLevel, Start
from tests.shared.games import Game
from tests.stack import eventually
from tests.tournaments.harness import DRY_BOARD, PAIRS


def serve():
    seating.FIND_YOUR_SEAT_MS = pace.RUN_OUT_PAUSE_MS = pace.LONGEST_PAUSE_MS = 0  # Only in this process.
    for line in sys.stdin:
        name, arguments, options = json.loads(line)
        print(json.dumps(globals()[name](*arguments, **options)), flush=True)


def open_tournament(**choices):
    """Opens a tournament with no host and with clocks an hour long, and returns its key."""
    usual = {"levels": (Level(5, 10, 0, 3600),), "starting_stack": 1_000, "action_seconds": 3600}
    return opening.open_tournament(None, "Club night", Format(**usual | choices)).key


def enter(key, *names):
    for name in names:
        perform_in_tournament(Tournament.objects.get(key=key).pk, Register(create_guest(name)))


def host(key, act, *arguments):
    command = {"start": Start, "set_level": SetLevel, "pause": Pause}[act]
    perform_in_tournament(Tournament.objects.get(key=key).pk, command(None, *arguments))
    _direct(key)


def give_up(key, name):
    entry = Entry.objects.get(tournament__key=key, player__username=name)
    perform_in_tournament(entry.tournament_id, DeclineRebuy(entry.player))


def sit_out(key, *names):
    for entry in Entry.objects.filter(tournament__key=key, player__username__in=names):
        perform(entry.table_id, commands.SitOut(entry.player.person))


def level(key):
    return Tournament.objects.get(key=key).stage.number


def tables(key):
    """Returns the players' names at each open table."""
    rows = Table.objects.filter(tournament__key=key, is_closed=False).order_by("pk")
    return [[seat.name for _, seat in table.state().occupied()] for table in rows]


def _stack_the_deck(key, winner):
    """Waits for a hand at their table, and swaps its cards so that they would win a showdown."""
    eventually(lambda: _game_of(key, winner).state.live_hand)
    game = _game_of(key, winner)
    with transaction.atomic():
        state = Table.objects.select_for_update().get(pk=game.id).state()
        hand, losing = state.hand, iter(PAIRS[1:])
        players = [
            replace(p, cards=PAIRS[0] if state.seat(p.seat).name == winner else next(losing)) for p in hand.players
        ]
        taken = {*DRY_BOARD, *(card for player in players for card in player.cards)}
        deck = replace(hand.deck, cards=(*DRY_BOARD, *(card for card in hand.rules.game.pack if card not in taken)))
        stacked = replace(state, hand=replace(hand, players=tuple(players), deck=deck))
        Table.objects.filter(pk=game.id).update(snapshot=codec.dump(stacked))


def play(key, winner, *losers):
    """These players get all their chips in, and the others fold. Without losers, the hand is just folded out."""
    _stack_the_deck(key, winner)
    game = _game_of(key, winner)
    number = game.state.hand_number
    while (state := game.state).live_hand and state.hand_number == number and state.clock:
        player = game.to_act
        legal = game.view(player)["me"]["legal"]
        move = ("raise", legal["max_to"]) if legal["max_to"] else ("call" if legal["call"] else "check", None)
        action, amount = move if losers and player.username in (winner, *losers) else ("fold", None)
        perform(game.id, commands.Act(player.person, number, action, state.turn, amount))

    def is_over():
        state = perform(game.id, commands.Tick()).stored.state
        return not state.live_hand or state.hand_number > number

    eventually(is_over)
    _direct(key)


def _direct(key):
    """Runs the director for a manual tournament, which Celery leaves alone."""
    tournament = Tournament.objects.get(key=key)
    if tournament.format.manual:
        for table in seating.open_tables(tournament).order_by("pk"):
            director.visit(tournament.pk, table.pk)


def _game_of(key, name):
    return Game(Entry.objects.get(tournament__key=key, player__username=name).table)

"""Setting up tables in a line or two, through the real write path."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from django.db import connection

from engine import table as engine
from engine.errors import PokerError
from engine.table import Settings, commands
from tables.accounts.actions.players import create_guest
from tables.home_games.actions.opening import open_home_game
from tables.models import Account, ActionLog, Player, Table, Transfer
from tables.play import log, timers
from tables.play.snapshots import load
from tables.play.write_path import perform
from tables.tournaments.actions import director


@dataclass
class Clock:
    now: int

    def run(self, seconds):
        """With the timers running, as beat and a worker would run them."""
        for _ in range(round(seconds * 4) + 1):
            for table_id in timers.wake_together(timers.claim_due_tables()):
                timers.wake(table_id)
            for tournament_id in timers.claim_due_tournaments():
                director.run_due(tournament_id)
            self.now += 250
        self.now -= 250

    def run_until(self, condition):
        for _ in range(2_000):
            if condition():
                return
            self.run(0.25)
        raise AssertionError("it never happened")

    def skip(self, seconds):
        """With the timers stopped."""
        self.now += round(seconds * 1000)


class Game:
    def __init__(self, table):
        self.table = table
        self.id = table.pk

    @property
    def state(self):
        return load(self.id).state

    @property
    def to_act(self):
        state = self.state
        return Player.objects.get(pk=state.seat(state.clock.seat).player)

    def do(self, command, command_id=""):
        return perform(self.id, command, command_id)

    def move(self, action, amount=None):
        """The command for this action by whoever is to act."""
        state = self.state
        return commands.Act(self.to_act.person, state.hand_number, action, state.turn, amount)

    def act(self, action, amount=None):
        return self.do(self.move(action, amount))

    def view(self, player):
        return engine.view_for(self.state, player and player.person.id)

    def events(self, kind):
        rows = ActionLog.objects.filter(table=self.id).order_by("version").values_list("format", "events")
        return [event for event in log.read(rows) if event["type"] == kind]


def home_game(*stacks, deal=True, **settings):
    """Players sit from seat 0, and the first of them hosts."""
    players = [create_guest(name) for name in ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")[: len(stacks) or 1]]
    game = Game(open_home_game(players[0], "Friday", Settings(**settings)))
    game.players = players
    for seat, (player, stack) in enumerate(zip(players, stacks, strict=False)):
        game.do(commands.Sit(player.person, stack, seat))
    if deal and len(stacks) > 1:
        game.do(commands.Deal())
    return game


def everything():
    """All that a command could change."""
    rows = (Table.objects.values("version", "snapshot"), Account.objects.values(), Transfer.objects.values())
    return [list(values.order_by("pk")) for values in rows], ActionLog.objects.count()


def at_once(*jobs):
    """Each on its own connection. Gives each one's result, or the code of its refusal."""
    start = threading.Barrier(len(jobs))

    def run(job):
        try:
            connection.ensure_connection()
            start.wait()
            return job()
        except PokerError as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))

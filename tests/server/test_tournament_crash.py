"""kill -9 in the middle of a table move."""

import signal

import pytest

from tests.stack import eventually

# Two tables of two that fit on one, and a director who hangs after taking players from the first.
START_AND_HANG = """
import pathlib, time
from engine.table import commands
from engine.tournament import Format, Level
from tables.tournaments.actions import director, opening
from tables.tournaments.actions.write_path import perform_in_tournament
from tables.tournaments.commands import AddBot, Remove, Start

rules = Format((Level(100, 200, 0, 5),), starting_stack=300, seats=3, action_seconds=3)
event = opening.open_tournament(None, "Club night", rules)
for _ in range(4):
    perform_in_tournament(event.pk, AddBot(None))
perform_in_tournament(event.pk, Start(None))
entry = event.entries.first()
perform_in_tournament(event.pk, Remove(None, entry.player_id))
perform = director.perform

def hang_before_seating(table, command):
    if isinstance(command, commands.Arrive):
        pathlib.Path(%r).touch()
        time.sleep(600)
    return perform(table, command)

director.perform, director.wants_director = hang_before_seating, lambda *_: True
director.visit(event.pk, entry.table_id)
"""

AWAIT_THE_MOVE = """
import time
from tables.models import Tournament
while not Tournament.objects.filter(announcements__kind="final_table").exists():
    time.sleep(0.2)
"""


@pytest.mark.slowest
def test_a_move_that_is_killed_halfway_is_undone_and_made_again(migrated_stack, tmp_path):
    halfway = tmp_path / "halfway"
    with migrated_stack.spawn("shell", "--no-imports", "--command", START_AND_HANG % str(halfway)) as director:
        eventually(halfway.exists)
        migrated_stack.start()
        director.send_signal(signal.SIGSTOP)
        migrated_stack.kill()
        director.kill()
    assert migrated_stack.manage("audit").stdout.startswith("No differences")
    migrated_stack.start()
    migrated_stack.python(AWAIT_THE_MOVE)
    assert migrated_stack.manage("audit").stdout.startswith("No differences")

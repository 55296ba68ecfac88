from random import Random

import pytest

from engine.table import commands
from tables.accounts.actions.players import bots
from tables.play import bot_turns
from tables.play.snapshots import load
from tables.shared import redis_client
from tests.shared.games import home_game

pytestmark = pytest.mark.django_db


def against_a_shover(level, hands):
    """Ann moves all-in at every turn, and is topped up. It stops at the bot's first turn after so many hands."""
    game = home_game(10**6, manual=True, free_entry=True)
    game.do(commands.AddBot(None, bots(), level))
    ann, rng = game.players[0], Random(0)
    while True:
        if not game.state.live_hand:
            game.do(commands.Deal())
        elif game.to_act == ann:
            most = game.view(ann)["me"]["legal"]["max_to"]
            game.act("raise", most) if most else game.act("call")
        elif game.state.hand_number > hands:
            return game
        else:
            game.do(bot_turns.bot_move(load(game.id), rng))


def chances(memory, player):
    return memory.tallies[player.person.id]["raises"][0]


def test_a_strong_bot_counts_each_hand_once_and_reads_the_log_again_if_redis_forgets(monkeypatch):
    game = against_a_shover("strong", hands=6)
    table, bot, ann = load(game.id), game.to_act.person.id, game.players[0]
    raises = [event for event in game.events("raise") if event["seat"] == 0]
    memory, events = bot_turns.recollect(table, bot)
    finished = len(raises) - sum(event["type"] == "raise" for event in events)
    assert list(memory.tallies) == [ann.person.id]
    assert chances(memory, ann) == chances(bot_turns.recollect(table, bot)[0], ann) == finished > 2
    assert [event["player"] for event in events if event["type"] == "hole"] == [bot]
    assert not {"opening", "sealed"} & {event["type"] for event in events}

    assert redis_client.forget(f"bot_memory:{game.id}:{bot}")
    assert chances(bot_turns.recollect(table, bot)[0], ann) == finished
    redis_client.forget(f"bot_memory:{game.id}:{bot}")
    monkeypatch.setattr(bot_turns, "HANDS_READ", 0)
    assert bot_turns.recollect(table, bot)[0].tallies == {}


@pytest.mark.parametrize(("level", "remembers"), [("strong", True), ("normal", False)])
def test_only_a_strong_bot_remembers(level, remembers):
    game = against_a_shover(level, hands=2)
    bot = game.to_act.person.id
    game.do(bot_turns.bot_move(load(game.id), Random(0)))
    assert bool(redis_client.recall(f"bot_memory:{game.id}:{bot}")) == remembers


def test_a_strong_bot_plays_on_through_a_change_of_game(time):
    game = home_game(500, games=("holdem", "razz"), hands_per_game=1, skip_pauses=True, free_entry=True)
    game.do(commands.AddBot(None, bots(), "strong"))
    while game.state.hand_number < 4:
        if game.state.clock and game.to_act == game.players[0]:
            actions = game.view(game.players[0])["me"]["legal"]["actions"]
            game.act("fold" if "fold" in actions else actions[0])
        time.run(0.25)
    assert game.events("timeout") == []

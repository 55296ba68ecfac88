"""A reaction reaches whoever hears the chat, from whoever may chat and has a seat."""

import json

from engine.table import commands
from tables.accounts.actions import moderation, tokens
from tables.accounts.actions.players import create_guest
from tests.shared.games import home_game


def code(socket, reaction="laugh"):
    return socket.send("react", reaction=reaction).get("code")


def test_a_reaction_is_one_of_a_few_and_is_limited(connect):
    game = home_game(500, 500, deal=False)
    ann, onlooker = connect(game, game.players[0]), connect(game)
    message = json.dumps({"type": "react", "id": "once", "reaction": "wow"})
    assert [ann.send_raw(message).get("code") for _ in range(2)] == [None, "duplicate"]
    assert onlooker.next("reaction") == {"type": "reaction", "player": game.players[0].person.id, "reaction": "wow"}
    assert [code(ann, wrong) for wrong in ("<b>", 3, None)] == ["bad_field"] * 3
    assert [code(ann) for _ in range(4)] == [None, None, None, "rate_limited"]


def test_it_obeys_the_rules_of_chat(connect):
    game = home_game(500, 500, 500, deal=False, no_spectators=True)
    ann, bob, cat = game.players
    game.do(commands.Mute(ann.person, bob.person.id))
    moderation.mute(cat, None)
    host, outsider = connect(game, ann), connect(game, create_guest("Gus"))
    reader = connect(game, token=tokens.issue(ann, "Tracker", can_play=False))
    senders = (connect(game, bob), connect(game, cat), outsider, reader, host)
    assert [code(socket) for socket in senders] == ["muted", "muted", "no_spectators", "read_only", None]
    reader.next("reaction")
    game.do(commands.Pause(ann.person))
    outsider.until(lambda view: view["paused"])
    assert "reaction" not in {message["type"] for message in outsider.received}

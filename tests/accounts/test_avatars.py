import json

from engine.table import commands
from tables.accounts.actions.players import create_guest
from tables.models.avatars import avatar_of
from tests.shared.games import home_game
from tests.shared.visitors import browser_of


def test_friends_who_join_together_look_different():
    assert len({avatar_of(player, "", "").face for player in range(500, 510)}) == 10


def test_a_table_is_told_of_avatars_apart_from_its_frames(connect):
    game, cat = home_game(500, 500, deal=False), create_guest("Cat")
    socket, client = connect(game), browser_of(cat)
    assert socket.hello["avatars"] == {
        player.person.id: {"emoji": player.avatar.emoji, "colour": player.avatar.colour} for player in game.players
    }
    game.do(commands.Sit(cat.person, 500))
    assert list(socket.next("avatars")["avatars"]) == [cat.person.id]

    assert client.post("/account/avatar/", {"face": "<b>", "colour": "red"}).status_code == 400
    saved = client.post("/account/avatar/?next=//example.com/", {"face": "shark", "colour": "red"})
    assert socket.next("avatars")["avatars"] == {cat.person.id: {"emoji": "🦈", "colour": "red"}}
    assert (saved.url, client.get(saved.url).text.count('data-emoji="🦈" data-colour="red"')) == ("/account/", 2)
    assert "emoji" not in json.dumps([message for message in socket.received if message["type"] == "frame"])

"""The sockets' own check of sessions must give the same answer as Django's."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from tables.live.handshake import ConnectionRequest, admit_together
from tables.models import Player
from tests.shared.games import home_game
from tests.shared.visitors import browser_of, who

CHANGES = {
    "valid": lambda session, player: None,
    "expired": lambda session, player: session.update(expire_date=timezone.now() - timedelta(days=1)),
    "unknown session": lambda session, player: session.delete(),
    "changed password": lambda session, player: player.update(password="another hash"),
    "two-step turned on": lambda session, player: player.update(code_secret="A" * 32),
    "inactive": lambda session, player: player.update(is_active=False),
}


@pytest.mark.parametrize("case", CHANGES)
def test_a_socket_finds_the_same_player_as_django(db, case):
    game = home_game(500, 500)
    browsers = [browser_of(player) for player in game.players]
    keys = [browser.session.session_key for browser in browsers]
    CHANGES[case](Session.objects.filter(pk=keys[0]), Player.objects.filter(pk=game.players[0].pk))
    arrivals = admit_together([ConnectionRequest(game.table.key, None, key) for key in keys])
    expected = [game.players[0] if case == "valid" else None, game.players[1]]
    assert [arrival.player for arrival in arrivals] == [who(browser) for browser in browsers] == expected

import re
from pathlib import Path

import pytest

from engine.catalog import GAMES, LIMIT_NAMES, MIXES, find_game_and_limit
from engine.errors import Malformed
from engine.table import Settings
from tests.engine.hand.dealer import Dealt, refused


def test_the_manual_lists_every_game_with_its_limit_and_seats():
    manual = (Path(__file__).parents[2] / "docs/games.md").read_text()
    rows = re.findall(r"^\| `([\w-]+)` \| (.+?) \| (.+?) \| (\d+) \|", manual, re.MULTILINE)
    assert rows == [(key, game.name, LIMIT_NAMES[game.limit], str(game.max_players)) for key, game in GAMES.items()]
    assert len(rows) == 27


@pytest.mark.parametrize("key", GAMES)
def test_the_pack_serves_a_full_table_to_the_showdown(key):
    game = GAMES[key]
    hand = Dealt(game.max_players, game=key).call_down().hand
    assert {len(player.cards) + len(hand.board) for player in hand.players} == {game.cards_held + game.board_size}


def test_a_game_has_its_usual_limit_unless_another_is_named():
    assert find_game_and_limit("omaha") == (GAMES["omaha"], "pot-limit")
    assert find_game_and_limit(" Omaha : No-Limit ") == (GAMES["omaha"], "no-limit")


@pytest.mark.parametrize(("spec", "code"), [("snap", "unknown_game"), ("", "unknown_game"), ("razz:", "unknown_limit")])
def test_unknown_names_are_refused(spec, code):
    with refused(code):
        find_game_and_limit(spec)


@pytest.mark.parametrize(("mix", "count"), [("horse", 5), ("8-game", 8)])
def test_each_mix_can_be_played_eight_handed(mix, count):
    assert len(Settings(games=MIXES[mix], seats=8).games) == count


@pytest.mark.parametrize("spec", ["x" * 9_000, "holdem:" + "x" * 9_000], ids=["game", "limit"])
def test_a_refusal_quotes_only_the_start_of_a_long_name(spec):
    with pytest.raises(Malformed) as refusal:
        find_game_and_limit(spec)
    assert len(refusal.value.message) < 1_000

import json
import tomllib
from random import Random

import pytest

from engine import GAMES, PokerError, Table
from engine.history.replay import replay
from tests.engine.library.tables import check_down, dealt, random_move

OPTIONS = [
    {},
    {"ante": 3},
    {"ante": 10, "big_blind_ante": True},
    {"bomb_pot_every": 2, "run_it_twice": True, "rake_basis_points": 500},
]


@pytest.mark.parametrize("game", GAMES)
def test_phh_replays_to_the_same_stacks_after_the_blinds_have_changed(game):
    random = Random(game)
    for options in OPTIONS:
        table = Table(game, seed=random.randrange(999), **options)
        for name in "ABCD"[: random.randint(2, 4)]:
            table.sit(name, random.choice([2, 7, 60, 400]), straddle=random.random() < 0.5)
        stacks = []
        while len(stacks) < 3 and sum(map(bool, table.stacks.values())) > 1:
            table.deal()
            while table.turn:
                random_move(table, random)
            stacks.append(table.stacks)
        table.next_level((50, 100, 25))
        for number, after in enumerate(stacks, 1):
            fields = tomllib.loads(table.history("A", "phh", hand=number))
            result = replay(fields)
            assert result.status == "finished"
            assert [player.stack for player in result.hand.players] == [after[name] for name in fields["players"]]


@pytest.mark.parametrize("format", ["text", "phh", "pokerstars", "json"])
def test_a_folded_hand_is_in_its_holders_history_alone(format):
    table = dealt(cards={"Ann": "Qs Qh"})
    table.fold()
    check_down(table)
    assert ["Qs" in table.history(viewer, format=format) for viewer in ("Ann", "Bob", None)] == [True, False, False]
    assert Table.restore(table.snapshot()).history("Ann", format) == table.history("Ann", format)


def test_json_and_pokerstars_are_the_sites_exports():
    table = check_down(dealt(ante=1))
    document = json.loads(table.history("Bob", "json"))
    assert {player["name"]: player["finishing_stack"] for player in document["players"]} == table.stacks
    assert (document["viewer_seat"], document["stakes"]["ante"]) == (1, 1)
    assert table.history("Bob", "pokerstars").startswith("PokerStars Hand #1:  Hold'em No Limit ($5/$10 USD)")


@pytest.mark.parametrize(
    ("table", "format", "code"),
    [
        (Table(), "phh", "no_hand"),
        (dealt(), "json", "hand_in_progress"),
        (dealt(), "xml", "unknown_format"),
        (dealt(), ["phh"], "unknown_format"),
        (check_down(dealt("chicago")), "pokerstars", "inexpressible"),
    ],
)
def test_refusals(table, format, code):
    with pytest.raises(PokerError) as refusal:
        table.history(format=format)
    assert refusal.value.code == code

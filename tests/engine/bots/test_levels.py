import json
import pickle
from collections import Counter
from random import Random

import pytest

import engine
from engine import GAMES, Table, bot
from engine.bots.levels import LEVELS
from engine.bots.player import choose, decide
from engine.bots.situation import read_with_events
from engine.bots.style import style_of
from engine.events import NOBODY, seen_by
from engine.table import view_for
from tests.engine.library.tables import dealt


def odd_table(game, rng):
    limit = rng.choice(["", ":no-limit", ":pot-limit", ":fixed-limit"])
    table = Table(
        game + limit, seed=rng.random().hex(), ante=rng.choice([0, 3]), run_it_twice=True, big_bet_on_open_pair=True
    )
    for seat in range(rng.randint(2, min(GAMES[game].max_players, 5))):
        table.sit(f"P{seat}", rng.randint(1, rng.choice([30, 400, 400])), auto_muck=False, straddle=rng.random() < 0.2)
    table.deal()
    return table


def move_of(player, table):
    return player(table.view(table.turn), table.events(table.turn))


@pytest.mark.parametrize("game", GAMES)
def test_every_level_has_a_legal_move_at_every_turn(game):
    rng, players, streets = Random(game), [bot(level, seed=1) for level in LEVELS], set()
    while len(streets) < 2 or rng.random() < 0.5:
        table = odd_table(game, rng)
        while table.turn:
            streets.add(table.street)
            moves = [json.loads(json.dumps(move_of(player, table))) for player in players]
            for move in moves:
                table.validate(**move)
            table.act(**rng.choice([move for move in moves if move["action"] != "fold"]))


def test_the_baselines_do_as_they_are_named():
    table = dealt()
    assert move_of(bot("call"), table) == {"action": "call"}
    assert move_of(bot("raise"), table) == {"action": "raise", "amount": 20}
    assert move_of(bot("fold"), table) == {"action": "fold"}
    player = bot("random", seed=0)
    counts = Counter(move_of(player, table)["action"] for _ in range(300))
    assert all(70 < counts[action] < 130 for action in ("fold", "call", "raise"))


def test_easy_plays_more_hands_and_raises_fewer():
    counts = {level: Counter() for level in ("easy", "normal")}
    for seed in range(150):
        table = Table("holdem", list("ABCDEF"), seed=seed)
        table.deal()
        for level, actions in counts.items():
            actions[move_of(bot(level, seed), table)["action"]] += 1
    assert counts["easy"]["fold"] < counts["normal"]["fold"] - 20
    assert counts["easy"]["call"] > 2 * counts["easy"]["raise"]


@pytest.mark.parametrize("spelling", ["call", "always call", "Always-Call", "always_call", " caller ", "check/call"])
def test_spellings(spelling):
    assert bot(spelling).level == "call"


@pytest.mark.parametrize("level", ["hard", "", None, 3])
def test_an_unknown_level_is_told_the_choices(level):
    with pytest.raises(engine.Malformed, match="easy, normal, strong, random, call, raise"):
        bot(level)


def test_a_seed_repeats_and_survives_pickling():
    table, player = dealt(), bot("random", seed="x")
    runs = [
        [move_of(each, table) for _ in range(9)]
        for each in (pickle.loads(pickle.dumps(player)), player, bot("random", "y"))
    ]
    assert runs[0] == runs[1] != runs[2]


def test_a_bot_needs_the_view_of_the_player_to_act():
    with pytest.raises(engine.Illegal, match="player to act"):
        bot()(dealt().view("Bob"), [])


@pytest.mark.parametrize("game", ["holdem", "stud8", "badugi", "pineapple"])
def test_a_sites_frames_give_the_librarys_view_and_events_and_the_same_decisions(game):
    rng, caller = Random(game), bot("call")
    for _ in range(4):
        table = odd_table(game, rng)
        while True:
            name, position = table.turn or "P0", table._position
            sent = [event for event in position.hands[-1] if event["audience"] != NOBODY]
            frame, events = json.loads(json.dumps([view_for(position.table, name), seen_by(name, sent)]))
            assert engine.from_frame(frame, events) == (table.view(name), table.events(name))
            if not table.turn:
                break
            spot = read_with_events(table.view(name), table.events(name))
            decision = choose(spot, style_of(name), Random(0))
            assert decide(frame, Random(0)) == decision
            table.act(**(move_of(caller, table) if decision.action == "fold" else decision.as_arguments()))


def test_namesakes_at_a_site_are_told_apart():
    frame = json.loads(json.dumps(view_for(dealt()._position.table, "Ann")))
    frame["seats"][0]["name"] = frame["seats"][1]["name"] = "Sam"
    view, _ = engine.from_frame(frame, [])
    assert (list(view["players"]), view["turn"]) == (["Sam (Ann)", "Sam (Bob)", "Cy"], "Sam (Ann)")

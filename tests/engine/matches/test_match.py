import json
import math
import os
import random
import subprocess
import sys
import threading
import tomllib
from pathlib import Path

import pytest

import engine
from engine.__main__ import main
from engine.matches import hand_files
from engine.matches.batches import Batch, Terms, play_batch
from engine.matches.copies import pack
from engine.matches.results import students_t, win_rate
from engine.matches.turns import take_turn
from tests.engine.library.tables import dealt

ROOT = Path(engine.__file__).parents[1]

MY_BOTS = """
import random
import engine

print("loading")
rng, seen, caller = random.Random(), [], engine.bot("call")


def moody(view, events):
    seen.append(view["hand"])
    print("thinking")
    is_fed_up = rng.random() < 0.2 or random.random() < 0.2 or len(seen) % 7 == 0
    return {"action": "fold"} if is_fed_up else caller(view, events)


class Clumsy:
    def __call__(self, view, events):
        return {"action": "raise", "amount": 1}
"""


def batch_here(game, players, deals, rotation=0, **options):
    """One batch in this process, which is far cheaper than a match."""
    terms = Terms((game,), tuple(players), (5, 10), None, options, "1", None, writes_hands=True)
    packed = {name: pack(name, player) for name, player in players.items()}
    state = random.getstate()
    try:
        return play_batch(terms, packed, Batch(range(deals), rotation, 1))
    finally:
        random.setstate(state)


def replayed(path, capsys):
    capsys.readouterr()
    assert main(["replay", str(path), "--json"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_the_luck_of_the_cards_cancels_between_equal_players(capsys):
    caller = engine.bot("call")
    result = engine.match("horse", ["call", lambda *seen: caller(*seen), caller], hands=29, processes=1, progress=True)
    assert (result.hands, result.deals, list(result.players)) == (30, 10, ["call", "lambda", "call 2"])
    assert {(rate.bb_per_100, rate.margin) for rate in result.players.values()} == {(0, 0)}
    assert "30/30" in capsys.readouterr().err


def test_the_rates_are_those_of_the_hands_that_are_written(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(hand_files, "MAX_FILE_BYTES", 20_000)
    result = engine.match("holdem", ["raise", "random"], hands=60, seed=3, blinds=(1, 2), phh=tmp_path / "m.phhs")
    by_deal, numbers = {}, []
    assert {"m.phhs", "m-2.phhs"} <= {path.name for path in tmp_path.iterdir()}
    for path in sorted(tmp_path.iterdir(), key=lambda path: (len(path.name), path.name)):
        hands = tomllib.loads(path.read_text())
        numbers += map(int, hands)
        for hand, line in zip(hands.values(), replayed(path, capsys), strict=True):
            cards = tuple(hand["actions"][:2])
            by_deal.setdefault(cards, []).append(line["stacks"][hand["players"].index("raise")] - 200)
    assert numbers == list(range(1, 61))
    assert {len(nets) for nets in by_deal.values()} == {2}
    assert result.players["raise"] == win_rate([sum(nets) for nets in by_deal.values()], 2, 2, 0)
    assert result.players["raise"].chips == -result.players["random"].chips != 0


def test_the_interval_is_students_over_deals():
    rate = win_rate([40, -20, 100, 0], hands_a_deal=2, big_blind=10, forfeits=0)
    assert rate.interval == pytest.approx((150 - 421.0, 150 + 421.0), abs=1)  # 3.182 × 264.6 / 2
    assert [students_t(each) for each in (1, 2, 5, 30, 10**6)] == pytest.approx(
        [12.706, 4.303, 2.571, 2.042, 1.96], rel=1e-3
    )
    assert win_rate([5], 2, 10, 0).margin == math.inf


@pytest.mark.parametrize("game", engine.GAMES)
def test_every_games_hands_replay_with_every_card(game, tmp_path, capsys):
    players = {"A": engine.bot("random"), "B": engine.bot("call"), "C": engine.bot("call")}
    outcome = batch_here(game, players, 4, run_it_twice=True)
    (path := tmp_path / "hands.phhs").write_text("".join(outcome.hands))
    assert "??" not in path.read_text()
    for deal, (hand, line) in enumerate(
        zip(tomllib.loads(path.read_text()).values(), replayed(path, capsys), strict=True)
    ):
        assert line["stacks"] == [1_000 + outcome.nets[name][deal] for name in hand["players"]]


def test_everyone_sits_in_every_seat_and_behind_every_opponent():
    terms = Terms(("holdem",), tuple("ABCD"), (5, 10), None, {}, "1", None, False)
    orders = [[terms.seating(deal, rotation) for rotation in range(4)] for deal in range(30)]
    assert all({order.index("A") for order in deal} == {0, 1, 2, 3} for deal in orders)
    assert {order[1] for deal in orders for order in deal if order[0] == "A"} == {"B", "C", "D"}


@pytest.mark.parametrize(
    ("player", "reason"),
    [
        (lambda view, events: 1 / 0, "It raised ZeroDivisionError: division by zero (test_match.py, line"),
        (lambda view, events: sys.exit(3), "It raised SystemExit: 3"),
        (lambda view: None, "It raised TypeError"),
        (lambda view, events: "call", "It returned 'call', which is not a move"),
        (lambda view, events: {"action": "call", "why": 1}, "which is not a move"),
        (lambda view, events: {"action": "raise", "amount": 11}, "below the minimum"),
        (lambda view, events: {"action": "raise", "amount": 20.5}, "must be a whole number"),
        (lambda view, events: {"action": "discard", "cards": 7}, "was refused"),
        (lambda view, events: {"action": "fold", "player": "Bob"}, "was refused"),
    ],
)
def test_a_fault_is_explained_and_changes_nothing(player, reason):
    table = dealt()
    before = table.snapshot()
    assert reason in take_turn(table, "Ann", player, None)
    assert table.snapshot() == before


@pytest.mark.parametrize("game", ["holdem", "razz", "pineapple", "badugi"])
def test_a_player_that_fails_loses_the_hand_even_where_it_cannot_fold_at_once(game):
    caller = engine.bot("call")

    def fussy(view, events):
        assert "fold" in view["legal"]["actions"]
        assert view["street"] in ("preflop", "predraw", "third street")
        return caller(view, events)

    outcome = batch_here(game, {"fussy": fussy, "call": caller}, 6)
    assert [(forfeit.hand, forfeit.player) for forfeit in outcome.forfeits] == [(n, "fussy") for n in range(1, 7)]
    assert max(outcome.nets["fussy"]) < 0
    assert "(test_match.py, line" in outcome.forfeits[0].reason


def test_a_player_is_handed_only_plain_copies_of_what_it_may_see():
    caller = engine.bot("call")

    def spoil(value):
        assert type(value) in (dict, list, str, int, bool, type(None))
        if isinstance(value, dict | list):
            for each in list(value.values() if isinstance(value, dict) else value):
                spoil(each)
            value.clear()

    def nosy(view, events):
        assert view["players"]["call"]["cards"] == ["??"] * 5
        assert {event["player"] for event in events if event["type"] in ("hole", "discarded")} == {"nosy"}
        move = caller(view, events)
        spoil([view, events])
        return move

    assert batch_here("a5-triple", {"nosy": nosy, "call": caller}, 3) == batch_here(
        "a5-triple", {"nosy": caller, "call": caller}, 3
    )


def test_a_player_cannot_remember_a_deal_from_another_seat_and_has_only_so_long():
    memory, caller = set(), engine.bot("call")

    def cheat(view, events):
        while view["hand"] == 3:
            pass
        if view["street"] == "river":
            board = tuple(view["boards"][0])
            assert board not in memory
            memory.add(board)
        return caller(view, events)

    result = engine.match("holdem", [cheat, "call"], hands=8, seconds=1, processes=1)
    assert [(forfeit.hand, forfeit.reason) for forfeit in result.forfeits] == [(3, "It took more than 1 s.")]
    assert "cheat first forfeited hand 3." in str(result)


def test_a_crash_is_reported_without_noise(capfd):
    with pytest.raises(engine.PokerError, match="process of the match died"):
        engine.match("holdem", [lambda view, events: os._exit(1), "call"], hands=200, processes=1)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"players": ["call"]}, "two players or more"),
        ({"players": "call"}, "come as a list"),
        ({"players": ["call", 3]}, "3 is neither"),
        ({"players": ["call", "hard"]}, "no bot called 'hard'"),
        ({"players": ["call"] * 9, "game": "stud"}, "for 2 to 8 players"),
        ({"players": ["call", (lambda lock: lambda view, events: lock)(threading.Lock())]}, "cannot be copied"),
        ({"game": "rummy"}, "no game called"),
        ({"hands": 0}, "from 1 to"),
        ({"hands": 1.5}, "whole number"),
        ({"processes": 0}, "from 1 to"),
        ({"seconds": math.nan}, "more than 0"),
        ({"stack": -1}, "buy-in|more than zero"),
        ({"bomb_pot_every": 3}, "starts afresh"),
        ({"phh": "no/such/folder.phhs"}, "cannot be written"),
    ],
)
def test_bad_terms_are_refused_before_any_play(changes, cause):
    with pytest.raises(engine.PokerError, match=cause):
        engine.match(**{"game": "holdem", "players": ["call", "raise"]} | changes)


def test_the_command_plays_a_users_module_alike_on_any_number_of_processes(tmp_path):
    (tmp_path / "my_bots.py").write_text(MY_BOTS)

    def run(*arguments):
        command = [sys.executable, "-m", "engine", "match", *arguments, "--hands=180", "--seed=1", "--json"]
        done = subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(ROOT)}, capture_output=True)
        return done.returncode, json.loads(done.stdout)

    players = ("my_bots:moody", "my_bots.py:Clumsy", "random")
    status, result = run(*players, "--processes=1")
    assert (status, result) == run(*players, "--processes=2")
    assert (status, result["players"]["my_bots:moody"]["forfeits"], len(result["forfeits"])) == (1, 0, 100)
    assert result["players"]["my_bots.py:Clumsy"]["forfeits"] > 100


def test_the_command_names_what_it_cannot_load(capsys):
    assert main(["match", "no_such_module:player", "call"]) == 2
    assert "No module named 'no_such_module'" in capsys.readouterr().err

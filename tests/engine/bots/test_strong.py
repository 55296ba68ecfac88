import subprocess
import sys
from random import Random

import pytest

from benchmarks.strong.scripts import TUNED_ON
from engine import Table, bot
from engine.bots.strong.betting import read_betting
from engine.bots.strong.combos import COMBOS
from engine.bots.strong.memory import MAX_PLAYERS, Memory
from engine.bots.strong.preflop_equities import EQUITIES
from engine.bots.strong.strengths import board_tiers, outs
from engine.equity import equity
from scripts import preflop_equities


def move_of(player, table):
    return player(table.view(table.turn), table.events(table.turn))


def heads_up(cards, board="", button="Rival"):
    table = Table("holdem", ["Me", "Rival"], seed=0)
    table.deal({"Me": cards}, board=board, button=button)
    return table


def play(strong, rival, hands, *, one_table=True):
    table, moves = Table("holdem", {"Me": 1000, "Rival": 1000}), []
    for hand in range(hands):
        if not one_table:
            table = Table("holdem", ["Me", "Rival"])
        for name, stack in table.stacks.items():
            if stack < 1000:
                table.add_chips(name, 1000 - stack)
        table.deal(seed=hand, button=("Me", "Rival")[hand % 2])
        while table.turn:
            moves.append(move_of(strong if table.turn == "Me" else rival, table))
            table.act(**moves[-1])
    return moves


@pytest.mark.parametrize("seats", range(2, 11))
def test_it_follows_the_chips_and_moves_legally_with_any_stacks_antes_and_straddles(seats):
    rng, strong, wild = Random(seats), bot("strong", seats), bot("random", seats)
    for hand in range(6):
        options = rng.choice([{}, {"ante": 3}, {"ante": 10, "big_blind_ante": True}, {"bomb_pot_every": 1}])
        table = Table("holdem", seats=seats, seed=hand, blinds=rng.choice([(5, 10), (0, 1)]), **options)
        for seat in range(seats):
            table.sit(f"P{seat}", rng.randint(1, rng.choice([12, 300, 10**7])), straddle=rng.random() < 0.5)
        table.deal()
        while table.turn:
            if "fold" in table.legal.actions:
                betting = read_betting(table.events(table.turn))
                assert betting.pot == table.pot
                assert {name: stake.stack for name, stake in betting.stakes.items()} == table.stacks
            move = move_of(strong, table)
            table.validate(**move)
            table.act(**rng.choice([move, move_of(wild, table), move_of(bot("call"), table)]))


def test_a_seed_repeats_its_play():
    first, second, other = (play(bot("strong", seed), bot("normal", 0), 12) for seed in (1, 1, 2))
    assert first == second != other


@pytest.mark.parametrize("one_table", [True, False])
@pytest.mark.parametrize(("rival", "answer"), [("shover", "call"), ("premiums", "fold")])
def test_it_learns_whose_all_in_to_call(rival, answer, one_table):
    """Most of the tight player's folds come in hands where the bot has no turn."""
    strong = bot("strong", 0)
    play(strong, TUNED_ON[rival], 30, one_table=one_table)
    table = heads_up("Kh Jd")
    table.raise_to(1000)
    assert move_of(strong, table) == {"action": answer}
    assert move_of(bot("strong", 0), table) == {"action": "fold"}


@pytest.mark.parametrize(("rival", "action"), [(bot("call"), "check"), (TUNED_ON["barreller"], "bet")])
def test_it_learns_whom_to_bluff(rival, action):
    strong = bot("strong", 0)
    play(strong, rival, 30)
    table = heads_up("3h 2d", "Ks Qd 8c 7s Jh", button="Me")
    while table.street != "river" or table.turn != "Me":
        table.call()
    assert move_of(strong, table)["action"] == action


@pytest.mark.parametrize(
    ("cards", "actions"), [("As Th", {"raise"}), ("Kd Qc", {"call", "raise"}), ("4d 3d", {"fold", "raise"})]
)
def test_against_a_strangers_river_bet(cards, actions):
    table = heads_up(cards, "Ks Qd 8c 7s Jh", button="Me")
    while table.street != "river":
        table.call()
    table.bet(15)
    assert {move_of(bot("strong", seed), table)["action"] for seed in range(5)} <= actions


@pytest.mark.parametrize("game", ["holdem:fixed-limit", "holdem:pot-limit", "omaha:no-limit", "short-deck", "draw"])
def test_in_other_games_it_is_the_normal_bot(game):
    table, strong, normal = Table(game, ["A", "B", "C"], seed=1), bot("strong", 3), bot("normal", 3)
    table.deal()
    while table.turn:
        assert move_of(strong, table) == move_of(normal, table)
        table.act(**move_of(bot("call"), table))


def test_its_memory_is_bounded_and_keeps_the_latest():
    table = heads_up("As Ah")
    table.fold()
    (fold,), memory = read_betting(table.events("Me")).moves, Memory()
    memory.count(fold._replace(player=str(number)) for number in range(MAX_PLAYERS + 5))
    assert list(memory.tallies) == [str(number) for number in range(5, MAX_PLAYERS + 5)]
    memory.count([fold] * 2_000)
    assert memory.tallies["Rival"]["folds"][0] < 1_000


def test_a_board_orders_made_hands_and_draws():
    board = ("Ks", "9s", "4d")
    tiers = board_tiers(board)
    hands = [("Kh", "Kd"), ("Ah", "Kd"), ("7s", "6s"), ("Ah", "7d"), ("3h", "2d")]
    places = [tiers.of_combo[COMBOS.index(hand)] for hand in hands]
    assert places == sorted(set(places))
    assert sum(map(len, tiers.members)) == 49 * 48 // 2
    assert [outs(hand, board) for hand in [("Qs", "Js"), ("Qh", "Jh"), ("Ah", "2h")]] == [12, 4, 0]


def test_the_table_of_starting_hands_is_what_its_script_and_the_odds_calculator_give():
    order = list(EQUITIES)
    stored = bytes.fromhex(EQUITIES["QQ"])[order.index("AKo")] / 255
    assert stored == pytest.approx(equity(["Qs Qh", "As Kd"]).equity[0], abs=0.015)
    names, fresh = preflop_equities.NAMES, preflop_equities.equities(boards=150)
    gaps = [
        abs(byte / 255 - fresh[names.index(hand), names.index(other)])
        for hand in order[::12]
        for other, byte in zip(order, bytes.fromhex(EQUITIES[hand]), strict=True)
    ]
    assert sum(gaps) / len(gaps) < 0.05


def test_it_needs_no_numpy():
    code = (
        "import sys, engine; table = engine.Table('holdem', ['A', 'B']); table.deal(); table.call(); table.check();"
        "engine.bot('strong')(table.view(table.turn), table.events(table.turn)); sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)

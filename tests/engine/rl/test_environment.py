import copy
import pickle
import sys
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import engine
from engine import GAMES
from engine.cards import STANDARD

# PettingZoo exempts its own card games from these by name.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent probably)")

FOLD, CALL, LEAST, HALF_POT, POT, MOST = range(6)


def started(game="holdem", players=2, *actions, deck="", **options):
    """Cards go to player_1 first, or in stud to player_0."""
    env = engine.env(game, players, **options)
    env.reset(seed=0, options={"deck": deck, "button": "player_0"})
    for action in actions:
        env.step(action)
    return env


def allowed(env):
    return env.last()[0]["action_mask"].nonzero()[0].tolist()


def part(env, name, agent=None):
    return env.observe(agent or env.agent_selection)["observation"][env.observation_parts[name]].tolist()


def cards_in(plane):
    return [STANDARD[number] for number in np.nonzero(plane)[0]]


@pytest.mark.parametrize("game", GAMES)
def test_pettingzoos_own_tests(game):
    for players in (2, GAMES[game].max_players):
        api_test(engine.env(game, players=players), num_cycles=10)
    seed_test(lambda: engine.env(game, players=3), num_cycles=10)


@pytest.mark.parametrize("game", GAMES)
def test_an_observation_follows_from_the_agents_own_view_and_the_mask_is_the_rules(game):
    """A policy that is given only a view and events gets the same observation, so that can hold no secret."""
    rng, given, wanted = Random(game), [], []
    for limit in ("", ":no-limit", ":pot-limit"):
        stacks = {"player_0": rng.randint(1, 600), "player_1": 400, "player_2": 600}
        env = engine.env(game + limit, 3, stacks=stacks, ante=rng.choice([0, 1]))
        env.reset(seed=rng.getrandbits(32))
        player = env.as_player(lambda seen: given.append(seen) or wanted.pop())
        while not env.terminations[agent := env.agent_selection]:
            seen, table = env.observe(agent), env.table
            assert env.observation_space(agent).contains(seen)
            view = table.view(agent)
            assert part(env, "pot") == pytest.approx([table.pot / 10])
            assert part(env, "stacks")[0] == pytest.approx(table.stacks[agent] / 10)
            assert sum(part(env, "cards")) == len(table.cards(agent))
            for action in allowed(env):
                wanted.append(action)
                table.validate(**player(view, table.events(agent)))
            assert {key: value.tolist() for key, value in given[-1].items()} == {k: v.tolist() for k, v in seen.items()}
            action = CALL if CALL in allowed(env) and rng.random() < 0.8 else rng.choice(allowed(env))
            wanted.append(action)
            table.act(**player(view, table.events(agent)))
            env.step(action)
            assert env.table.events() == table.events()
        assert env.rewards == {name: (stack - stacks[name]) / 10 for name, stack in env.table.stacks.items()}


@pytest.mark.parametrize("game", ["holdem", "stud", "draw"])
def test_an_opponents_cards_change_nobody_elses_observation(game):
    deck = {"holdem": "{} As Ks", "stud": "As Ks Qs {} 9c", "draw": "{} 9c 9d 9h As Ks Qs Js Ts"}[game]
    first, second = (started(game, deck=deck.format(hole)) for hole in ("2c 2d", "3c 3d"))
    assert np.array_equal(first.observe("player_0")["observation"], second.observe("player_0")["observation"])
    assert part(first, "cards", "player_1") != part(second, "cards", "player_1")


def test_the_parts_of_an_observation_start_at_the_agents_seat():
    env = started("holdem", 3, POT, FOLD, CALL, deck="4c 4d  As 2c  5c 5d  Kd 7c 3h")
    assert env.agent_selection == "player_2"
    assert (cards_in(part(env, "cards")), cards_in(part(env, "board"))) == (["2c", "As"], ["3h", "7c", "Kd"])
    assert (part(env, "street"), part(env, "pot"), part(env, "call")) == ([0, 1, 0, 0], [7.5], [0])
    assert (part(env, "stacks"), part(env, "folded"), part(env, "button")) == ([96.5, 96.5, 99.5], [0, 0, 1], [0, 1, 0])
    assert (part(env, "bets")[::4], part(env, "raises")[::4]) == ([3.5, 3.5, 0.5], [0, 1, 0])
    assert not env.observe("player_0")["action_mask"].any()


@pytest.mark.parametrize(("action", "to"), [(LEAST, 60), (HALF_POT, 72), (POT, 110), (MOST, 1_000)])
def test_sizes(action, to):
    env = started("holdem", 3, POT, FOLD, action)
    assert env.table.view()["players"]["player_2"]["bet"] == to


def test_a_size_that_cannot_be_bet_is_masked():
    assert allowed(started("holdem", stacks=25)) == [FOLD, CALL, LEAST, HALF_POT, MOST]
    assert allowed(started("holdem", 2, MOST)) == [FOLD, CALL]
    assert allowed(started("holdem:fixed-limit", 3)) == [FOLD, CALL, LEAST, MOST]
    assert allowed(started("omaha")) == [FOLD, CALL, LEAST, HALF_POT, POT, MOST]
    assert allowed(started("stud")) == [CALL, LEAST, MOST]


def test_discards_go_by_the_order_of_the_pack():
    env = started("draw", 2, CALL, CALL, deck="Kd 2c 7s 3d 4h  As Ks Qs Js Ts  5c 6c")
    assert allowed(env) == list(range(6, 38))
    env.step(6 + 0b10001)
    env.step(6)
    assert (cards_in(part(env, "discards")), cards_in(part(env, "cards"))) == (
        ["2c", "Kd"],
        ["3d", "4h", "5c", "6c", "7s"],
    )
    assert part(env, "drawn") == [0, 2, 0, 0]
    assert allowed(started("pineapple", 2, CALL, CALL)) == [6, 7, 8]
    assert engine.env("omaha").action_space("player_0").n == 6


def test_rewards_with_side_pots_reach_everyone_once():
    deck = "Ks Kh  Qs Qh  4s 5h  As Ah  2c 7d 9h Jc 3d"
    env = started("holdem", 4, FOLD, MOST, MOST, CALL, deck=deck, stacks=[100, 300, 900, 50])
    rewards = {}
    for agent in env.agent_iter():
        rewards[agent] = env.last()[1]
        env.step(None)
    assert rewards == {"player_0": 20, "player_1": 10, "player_2": -30, "player_3": 0}


def test_a_hand_with_no_decision_ends_at_once():
    env = started("holdem", stacks=5, deck="7s 2h  As Ah  3c 8d 9h Kc Kd")
    assert env.last()[1:3] == (0.5, True)


def test_a_seed_repeats_the_deal_and_the_button_and_keeps_the_options():
    env = engine.env("omaha", 5, blinds=(1, 2), stacks=77, ante=1)

    def hand(**seed):
        env.reset(**seed)
        return env.table.view("player_0")

    first, second = hand(seed=np.int64(7)), hand()
    env.step(MOST)
    assert (hand(seed=7), hand()) == (first, second)
    assert second["button"] == (first["button"] + 1) % 5
    assert (first["blinds"], first["pot"], len(first["players"])) == ([1, 2], 8, 5)
    assert len({hand(seed=seed)["button"] for seed in range(30)}) == 5


def test_a_player_can_step_and_a_copy_plays_on_alone():
    env = started(render_mode="ansi")
    other = pickle.loads(pickle.dumps(copy.deepcopy(env)))
    env.step(engine.bot("raise")(env.table.view("player_0"), env.table.events("player_0")))
    other.step(CALL)
    assert (part(env, "pot"), part(other, "pot")) == ([3], [2])
    assert env.render().endswith("player_0 raises to 20")


@pytest.mark.parametrize(
    ("action", "cause"), [(POT, "is masked. Choose from 0, 1"), *[(bad, "from 0 to 5") for bad in (6, -1, None, 1.0)]]
)
def test_a_bad_action_changes_nothing(action, cause):
    env = started("holdem", 2, MOST)
    before = env.table.snapshot()
    with pytest.raises(engine.PokerError, match=cause):
        env.step(action)
    assert env.table.snapshot() == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"game": "horse"}, "one game"),
        ({"game": "stud", "players": 9}, "2 to 8 players"),
        ({"players": 10**12}, "2 to 10 players"),
        ({"players": 1}, "2 to 10 players"),
        ({"stacks": [100]}, "one for each player"),
        ({"run_it_twice": True}, "once"),
        ({"anti": 1}, "no option called"),
        ({"render_mode": "rgb_array"}, "ansi"),
    ],
)
def test_bad_arguments(arguments, cause):
    with pytest.raises(engine.Malformed, match=cause):
        engine.env(**arguments)


def test_nothing_comes_before_a_reset():
    env = engine.env()
    for call in (env.last, lambda: env.step(CALL), lambda: env.observe("player_0")):
        with pytest.raises(engine.Illegal, match="reset"):
            call()


def test_without_pettingzoo_the_error_says_what_to_install(monkeypatch):
    monkeypatch.delitem(sys.modules, "engine.rl.environment", raising=False)
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(ImportError, match="pip install pettingzoo"):
        engine.env()

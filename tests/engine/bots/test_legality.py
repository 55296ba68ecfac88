import json
from random import Random

import pytest

from engine import bots, table
from engine.bots.estimates.omaha import omaha_scorer
from engine.cards import STANDARD
from engine.catalog import GAMES, LIMIT_NAMES
from engine.deck import seeded_shuffle
from engine.ranking import OMAHA_HIGH, OMAHA_LOW
from engine.table import Person, Settings, commands

pytestmark = pytest.mark.slow


def odd_table(game, limit, rng):
    """Any number of players, with stacks from one chip up, and every option that changes a decision."""
    big_blind = rng.choice([1, 2, 10, 25])
    settings = Settings(
        games=(f"{game}:{limit}",),
        seats=rng.randint(2, GAMES[game].max_players),
        small_blind=big_blind // 2,
        big_blind=big_blind,
        ante=rng.choice([0, 0, 3]),
        manual=True,
        straddle=True,
        run_it_twice=True,
        bomb_pot_every=rng.choice([0, 0, 1]),
    )
    state = table.open_table(settings)
    for seat in range(settings.seats):
        person = Person(f"bot-{seat}", "Bot")
        state, _ = table.apply(state, commands.Sit(person, rng.randint(1, rng.choice([3, 20, 200]) * big_blind)), 0)
        state, _ = table.apply(state, commands.Prefer(person, auto_muck=False, straddle=rng.random() < 0.3), 0)
    return state


@pytest.mark.parametrize("game", GAMES)
def test_every_decision_is_legal_under_every_limit(game):
    """Each bot's answer is put to the reducer, and a caller's is often played instead, so that hands go deep."""
    rng, phases = Random(game), set()
    for limit in [*LIMIT_NAMES] * 4:
        state, _ = table.apply(odd_table(game, limit, rng), commands.Deal(), 0, seeded_shuffle(rng.getrandbits(32)))
        while state.live_hand:
            person = Person(state.seat(state.clock.seat).player, "Bot")
            view = json.loads(json.dumps(table.view_for(state, person.id)))
            action, amount, cards = bots.decide(view, rng)
            assert action in view["me"]["legal"]["actions"]
            assert action != "fold" or view["me"]["legal"]["call"]
            phases.add((view["hand"]["phase"], view["hand"]["street_number"]))
            after, _ = table.apply(state, commands.Act(person, 1, action, state.turn, amount, cards), 0)
            if action == "fold" and rng.random() < 0.7:
                stay_in = "bring_in" if "bring_in" in view["me"]["legal"]["actions"] else "call"
                after, _ = table.apply(state, commands.Act(person, 1, stay_in, state.turn), 0)
            state = after
    assert ("bet", len(GAMES[game].streets) - 1) in phases


@pytest.mark.parametrize("share", [OMAHA_HIGH, OMAHA_LOW], ids=["high", "low"])
def test_the_omaha_shortcut_scores_as_the_rules_do(share):
    rng = Random(1)
    for _ in range(400):
        cards = tuple(rng.sample(STANDARD, rng.randint(8, 10)))
        hole, board = cards[:5], cards[5:]
        assert omaha_scorer(share, board)(hole) == share.score(hole, board)

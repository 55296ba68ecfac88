import json
from random import Random

import pytest

from benchmarks import policy
from engine import bots
from engine import hand as hands
from engine.bots import Decision
from engine.bots.playing_on import play_on, point_in
from engine.cards import UNKNOWN
from engine.catalog import GAMES
from engine.deck import seeded_shuffle
from engine.errors import PokerError
from engine.events import seen_by
from engine.history import imported
from engine.history.frames import steps_of
from engine.history.played import start_of
from engine.library.resampling import deal_afresh
from engine.table.commands import Act
from tests.engine.table.driver import TableDriver, person

SEEDS = (0, 1)  # An even seed plays heads-up, and an odd one fills the table.


def played(moves, cards="AsAd KsKd 2c7d9hJs3c"):
    """A has the button and kings, and B has aces."""
    return TableDriver("AB").deal(cards).play(moves).call_down().events


def played_at_random(game, seed):
    rng, seats = Random(seed), min(GAMES[game].max_players, 6 if seed % 2 else 2)
    driver = TableDriver(games=(game,), seats=seats, run_it_twice=True, ante=seed % 3)
    for name in "ABCDEF"[:seats]:
        driver.sit(name, rng.choice((12, 45, 1_000, 1_000)))
    driver.shuffle, driver.events = seeded_shuffle(seed), []
    driver.wait(2_000)
    while driver.table.live_hand:
        if driver.table.clock is None:
            driver.wait(2_000)
            continue
        move = policy.act(driver.view(driver.turn), rng)
        cards = tuple(move["cards"]) if "cards" in move else None
        driver.do(Act(person(driver.turn), 1, move["action"], move["turn"], move.get("amount"), cards))
    return json.loads(json.dumps(driver.events))


def as_imported(events):
    recorded = imported.events_of(imported.record_of(events))
    start_of(recorded)["players"] = start_of(events)["players"]
    return recorded


def finish(point, seed):
    moves, frames = [], play_on(point, seed, [], level="strong")
    while (view := frames[-1].view)["me"]["legal"]:
        moves.append(bots.decide(view, Random(len(moves))))
        frames += play_on(point, seed, moves, level="strong")
    return frames


@pytest.mark.parametrize("game", GAMES)
def test_every_step_of_every_game_is_the_replays_and_holds_a_whole_pack(game):
    for seed in SEEDS:
        live = played_at_random(game, seed)
        for events in (live, as_imported(live)):
            steps = steps_of(events, "A")
            for number in range(len(steps)):
                point = point_in(events, "A", number)
                known = steps[point.step].hand
                assert point.step <= number
                hand, _ = deal_afresh(point.hand, point.log, "A", Random(seed))
                hands.audit(hand)
                assert set(known.board) <= {*hand.board, *hand.first_board}
                for fresh, seen in zip(hand.players, known.players, strict=True):
                    assert set(seen.cards) - {UNKNOWN} <= set(fresh.cards)
                    assert fresh.folded == seen.folded
                    assert fresh.stack == seen.stack or not hand.two_can_bet()  # An uncalled bet has gone back.
                if number == len(steps) // 2:
                    last = finish(point, "seed")[-1]
                    assert (last.view["hand"]["phase"], last.events[-1]["type"]) == ("over", "hand_end")


def test_nothing_depends_on_cards_that_the_player_had_not_seen_or_on_what_came_later():
    one = played("call, check, check, bet 20, call")
    other = played("call, check, check, fold", "QhQd KsKd 2c7d9h4s4c")
    assert finish(point_in(one, "A", 4), "seed") == finish(point_in(other, "A", 4), "seed")


def test_each_seed_deals_afresh_what_was_hidden():
    point = point_in(played("raise 1000"), "B", 1)
    ends = [play_on(point, str(seed), [Decision("call")], level="strong")[-1].view for seed in range(5)]
    assert {end["me"]["cards"] for end in ends} == {("As", "Ad")}
    assert len({end["seats"][0]["hand"]["cards"] for end in ends}) == len({end["hand"]["boards"] for end in ends}) == 5


def test_the_frames_hold_no_card_of_a_bot_that_has_not_shown():
    frames = play_on(point_in(played_at_random("27-triple", 1), "A", 0), "seed", [], level="strong")
    assert all(seen_by("A", frame.events) == frame.events for frame in frames)
    held = [seat["hand"]["cards"] for frame in frames for seat in frame.view["seats"] if seat["player"] != "A"]
    assert {card for cards in held for card in cards} == {UNKNOWN}


def test_after_a_fold_or_at_the_showdown_it_goes_back_to_the_last_decision():
    for events, action in ((played("raise 30, fold"), "fold"), (played("call"), "check")):
        steps = steps_of(events, "B")
        point = point_in(events, "B", len(steps) - 1)
        assert steps[point.step + 1].events[0]["type"] == action
        assert action in play_on(point, "seed", [], level="strong")[0].view["me"]["legal"]["actions"]


def test_an_imported_hand_gives_the_player_the_cards_that_they_showed_or_else_new_ones():
    shown, folded = (point_in(as_imported(played(moves)), "B", 0) for moves in ("call", "raise 30, fold"))
    assert (shown.knows_own_cards, folded.knows_own_cards) == (True, False)
    assert play_on(shown, "seed", [], level="strong")[0].view["me"]["cards"] == ("As", "Ad")
    assert UNKNOWN not in play_on(folded, "seed", [], level="strong")[0].view["me"]["cards"]


@pytest.mark.parametrize(
    ("viewer", "step", "moves", "code"),
    [
        ("C", 0, [], "not_in_hand"),
        ("A", 99, [], "bad_field"),
        ("A", 0, [Decision("raise", 11)], "raise_too_small"),
        ("A", 0, [Decision("deal")], "out_of_turn"),
        ("A", 0, [Decision("fold"), Decision("fold")], "hand_over"),
    ],
)
def test_what_cannot_be_played_is_refused(viewer, step, moves, code):
    with pytest.raises(PokerError) as refusal:
        play_on(point_in(played("call"), viewer, step), "seed", moves, level="strong")
    assert refusal.value.code == code

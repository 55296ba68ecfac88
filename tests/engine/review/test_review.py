from random import Random

import pytest

from benchmarks.leaks.measuring import deal
from benchmarks.leaks.planting import LeakyBot
from engine import Table
from engine.bots.style import Style
from engine.history.frames import steps_of
from engine.history.played import seat_of
from engine.library.views import hand_events
from engine.review import find_leaks, review

SIX = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay"]
TO_THE_FLOP = "raise 30, call"
TO_THE_RIVER = f"{TO_THE_FLOP}, check, check, check, check"


def played(cards, board, moves, *, game="holdem", players=("Ann", "Bob"), others=None, **options):
    """Ann's events. Heads-up she has the button, and among six she is first to act. The rest is checked or folded."""
    table = Table(game, players, seed=1, **options)
    table.deal({"Ann": cards, **(others or {})}, board=board, button="Dan" if len(players) == 6 else "Ann")
    for move in moves.split(","):
        action, *amount = move.split()
        table.act(action, *map(int, amount))
    while table.turn:
        table.act(next(kind for kind in ("check", "fold", "show") if kind in table.legal.actions))
    return hand_events(table._position, "Ann", None)


def lapses(*given, **options):
    return review(played(*given, **options), "Ann")["lapses"]


@pytest.mark.parametrize(
    ("cards", "board", "moves", "kind", "sureness"),
    [
        ("9c8c", "Ah Kd 4s 2h Jd", f"{TO_THE_RIVER}, bet 60, call", "bad_call", "clear"),
        ("AcKc", "Ah Kd 4s 2h 9d", f"{TO_THE_FLOP}, bet 30, call, bet 30, call, bet 30, fold", "bad_fold", "clear"),
        ("AcAd", "Ah Kd 8s 2h 9d", f"{TO_THE_FLOP}, check, bet 30, call, check, bet 60, call", "missed_bet", "clear"),
        ("AcAd", "Ah 7d 2s 2h 9d", f"{TO_THE_FLOP}, bet 30, call, bet 60, call, bet 90, call", "missed_raise", "clear"),
        ("9c8c", "Ah Kd 4s 2h Jd", f"{TO_THE_FLOP}, check, fold", "free_fold", "clear"),
        ("9c8c", "Ah Kd 4s 2h Jd", f"{TO_THE_RIVER}, bet 60, raise 900", "bluff", "likely"),
        ("9c4d", "", "call, raise 1000, call", "bad_call", "clear"),
        ("AcAd", "", "raise 30, raise 1000, fold", "bad_fold", "clear"),
    ],
)
def test_a_mistake_is_named_at_its_decision(cards, board, moves, kind, sureness):
    events = played(cards, board, moves)
    (lapse,) = review(events, "Ann")["lapses"]
    assert (lapse["kind"], lapse["sureness"]) == (kind, sureness)
    assert lapse["cost"] > 10
    before, decision = steps_of(events, "Ann")[lapse["step"] :][:2]
    assert (before.hand.board, seat_of(decision.events[0])) == (tuple(lapse["board"]), 0)


@pytest.mark.parametrize(
    ("cards", "moves", "kind"),
    [
        ("7c2d", "raise 30", "weak_entry"),
        ("AcKc", "fold", "good_hand_folded"),
        ("AcQc", "call", "limp"),
        ("QcQd", "raise 30, raise 90, fold, fold, fold, fold, fold", "good_hand_folded_to_raise"),
        ("7c2d", "fold", None),
        ("AcKc", "raise 30", None),
    ],
)
def test_a_starting_hand_is_judged_by_its_seat(cards, moves, kind):
    assert [lapse["kind"] for lapse in lapses(cards, "", moves, players=SIX)] == ([kind] if kind else [])


def test_the_price_decides_whether_a_draw_may_call():
    def kinds(bet):
        return [
            each["kind"] for each in lapses("6h5h", "Ah Kh 9s Jd 2c", f"{TO_THE_FLOP}, check, check, bet {bet}, call")
        ]

    assert (kinds(10), kinds(200)) == ([], ["bad_call"])


def test_omaha_plays_exactly_two_cards():
    """One heart makes no flush."""
    moves = f"{TO_THE_RIVER}, bet 60, call"
    assert [each["kind"] for each in lapses("Ah Ks 7c 7d", "2h 9h Jh 4h Qd", moves, game="omaha")][-1:] == ["bad_call"]
    assert "bad_call" not in [each["kind"] for each in lapses("Ah Kh 7c 7d", "2h 9h Jh 4s Qd", moves, game="omaha")]


@pytest.mark.parametrize(
    ("game", "cards", "theirs"),
    [("holdem", "9c8c", ("AsAd", "3d2d")), ("omaha", "9c8c9d8d", ("AsAdKsKc", "3d2d3h2h"))],
)
def test_neither_the_run_out_nor_hidden_cards_change_a_judgement(game, cards, theirs):
    """Ann calls all-in on the flop, so every hand is shown. She wins some of these and loses others."""
    reviews, winners = [], set()
    for held in theirs:
        for run_out in ("9h 9s", "Tc Jc", "Qh 5d", "Ac 3c"):
            moves = f"{TO_THE_FLOP}, bet 60, call"
            options = {"game": game, "players": {"Ann": 90, "Bob": 90}, "others": {"Bob": held}}
            events = played(cards, f"Ah Kd 4s {run_out}", moves, **options)
            assert any(event["type"] == "show" and seat_of(event) == 1 for event in events)
            winners |= {event["seat"] for event in events if event["type"] == "award"}
            reviews.append(review(events, "Ann"))
    assert winners == {0, 1}
    assert [lapse["kind"] for lapse in reviews[0]["lapses"]] == ["bad_call"]
    assert all(each == reviews[0] for each in reviews)


def test_only_what_the_player_chose_with_known_cards_in_a_finished_hand_is_judged():
    events = played("AcKc", "", "fold", players=SIX)
    fold = next(place for place, event in enumerate(events) if event["type"] == "fold")
    timeout = {"type": "timeout", "audience": None, "seat": 0, "player": "Ann", "name": "Ann"}
    assert review(events, "Ann")["decisions"] == 1
    nothing = {"decisions": 0, "chances": [], "lapses": []}
    assert review([*events[:fold], timeout, *events[fold:]], "Ann") == nothing
    assert review(events, "Ann", acts=0) == nothing
    assert review([event for event in events if event["type"] != "hole"], "Ann") == nothing
    assert review(events[: fold + 1], "Ann") == nothing
    assert review(events, "Bob") == review(events, "Stranger") == nothing


@pytest.mark.parametrize("game", ["holdem", "holdem-jokers", "short-deck", "omaha", "omaha8"])
def test_any_play_can_be_reviewed(game):
    rng, decisions = Random(game), 0
    for limit, options in (("no-limit", {"ante": 2}), ("pot-limit", {"run_it_twice": True}), ("fixed-limit", {})):
        stacks = {name: rng.choice((7, 45, 300, 1000)) for name in SIX[: rng.randint(2, 5)]}
        table = Table(f"{game}:{limit}", stacks, seed=game, **options)
        table.deal()
        while table.turn:
            action, legal = rng.choice(table.legal.actions[len(table.legal.actions) > 2 :]), table.legal
            table.act(action, rng.randint(legal.min_to, legal.max_to) if action in ("bet", "raise") else None)
        for name in stacks:
            judged = review(hand_events(table._position, name, None), name)
            decisions += judged["decisions"]
            assert all(0 <= lapse["had"] <= 1 and 0 <= lapse["needed"] <= 1 for lapse in judged["lapses"])
    assert decisions > 3


def test_a_leak_needs_more_lapses_than_chance_explains():
    def found(lapsed, chances):
        hands = [{"chances": ["limps"], "lapses": [{"leak": "limps"}] * (each < lapsed)} for each in range(chances)]
        return [finding.sureness for finding in find_leaks(hands)]

    assert (found(3, 3), found(25, 100), found(30, 100), found(50, 100)) == ([], [], ["likely"], ["clear"])


@pytest.mark.slow
def test_a_planted_leak_is_named_and_a_sound_bot_has_none():
    style = Style(looseness=1.1, aggression=1.1)
    dealt = deal("holdem", [LeakyBot(style, {"calls_too_often": 3}), LeakyBot(style, {})], 100, seed=7)
    named = [[found.leak for found in find_leaks(review(hand.seen[name], name) for hand in dealt)] for name in "01"]
    assert named == [["calls_too_often"], []]

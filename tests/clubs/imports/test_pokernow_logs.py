"""Reading PokerNow's logs, and playing their hands through the engine."""

import random

import pytest

from engine.errors import Malformed, PokerError
from engine.history.imported import events_of, record_of
from tests.clubs.imports.harness import read
from tests.clubs.imports.logs import FIRST_HAND, TWO_HANDS, as_csv, entries_of, log_of, played_log, rows_of

HEADS_UP = """
    -- starting hand #1 (id: abc)  No Limit Texas Hold'em (dealer: <Ann>) --
    Player stacks: #1 <Ann> (100) | #2 <Bob> (100)
    <Ann> posts a small blind of 1
    <Bob> posts a big blind of 2
"""
THREE = """
    -- starting hand #1  (No Limit Texas Hold'em) (dealer: <Ann>) --
    Player stacks: #1 <Ann> (100) | #2 <Bob> (100) | #3 <Cy> (100)
"""
BLINDS = "<Bob> posts a small blind of 1\n<Cy> posts a big blind of 2\n"
END = "\n-- ending hand #1 --\n"
ALL_IN = "<Ann> raises to 100 and go all in\n<Bob> calls 100 and go all in\n"
BOARD = "Flop:  [{2c 7d 9h}]\nTurn: {2c 7d 9h} [{Js}]\nRiver: {2c 7d 9h Js} [{3c}]\n"
SHOWN = "<Ann> shows a {As Ad}.\n<Bob> shows a {Ks Kd}.\n"


def outcome(text):
    """The nets of the log's only hand, by name, and its events."""
    found = read(log_of(text))
    (hand,) = found.hands
    events = events_of(hand.record)
    assert events_of(record_of(events)) == events
    return {found.names[person]: net for person, net in zip(hand.people, hand.nets, strict=True) if net}, events


def test_hands_of_random_play_replay_to_the_stacks_that_were_dealt():
    entries, nets = played_log(300, seed=1)
    found = read(as_csv(rows_of(entries)))
    assert found.nets == {f"id-{name.lower()}": net for name, net in nets.items()}
    kinds = {event["type"] for hand in found.hands for event in events_of(hand.record)}
    assert len(found.hands) == 300
    assert kinds >= {"run_twice", "muck", "uncalled"}


@pytest.mark.parametrize(
    ("text", "nets"),
    {
        "no uncalled line, and the bet is among the winnings": (
            HEADS_UP + "<Ann> raises to 10\n<Bob> folds\n<Ann> collected 12 from pot" + END,
            {"Ann": 2, "Bob": -2},
        ),
        "no uncalled line, and the bet is not": (
            HEADS_UP + "<Ann> raises to 10\n<Bob> folds\n<Ann> collected 4 from pot" + END,
            {"Ann": 2, "Bob": -2},
        ),
        "a missed big blind is live and a missing small blind dead": (
            THREE + BLINDS + "<Ann> posts a missing small blind of 1\n<Ann> posts a missed big blind of 2\n"
            "<Ann> raises to 6\n<Bob> folds\n<Cy> folds\nUncalled bet of 4 returned to <Ann>\n"
            "<Ann> collected 6 from pot" + END,
            {"Ann": 3, "Bob": -1, "Cy": -2},
        ),
        "a raise of one big blind over a straddle": (
            THREE + BLINDS + "<Ann> posts a straddle of 4\n<Bob> raises to 6\n<Cy> folds\n<Ann> folds\n"
            "Uncalled bet of 2 returned to <Bob>\n<Bob> collected 10 from pot" + END,
            {"Ann": -4, "Bob": 6, "Cy": -2},
        ),
        "the small blind straddles": (
            HEADS_UP + "<Ann> posts a straddle of 4\n<Bob> folds\nUncalled bet of 2 returned to <Ann>\n"
            "<Ann> collected 4 from pot" + END,
            {"Ann": 2, "Bob": -2},
        ),
        "a dead button and a dead small blind": (
            THREE.replace("dealer: <Ann>", "dead button") + "Dead Small Blind\n<Cy> posts a big blind of 2\n"
            "<Ann> calls 2\n<Bob> folds\n<Cy> checks\nFlop:  [{2c 7d 9h}]\n<Cy> folds\n<Ann> collected 4 from pot"
            + END,
            {"Ann": 2, "Cy": -2},
        ),
        "a short big blind does not lower the price": (
            "The game's big blind was changed from 2 to 10.\n"
            + THREE.replace("<Cy> (100)", "<Cy> (3)")
            + "<Bob> posts a small blind of 1\n<Cy> posts a big blind of 3 and go all in \n<Ann> calls 10\n"
            "<Bob> folds\nUncalled bet of 7 returned to <Ann>\n<Ann> shows a {As Ad}.\n<Cy> shows a {Ks Kd}.\n"
            + BOARD
            + "<Ann> collected 7 from pot"
            + END,
            {"Ann": 4, "Bob": -1, "Cy": -3},
        ),
        "a call that is logged as a raise": (
            HEADS_UP + ALL_IN.replace("calls", "raises to") + SHOWN + BOARD + "<Ann> collected 200 from pot" + END,
            {"Ann": 100, "Bob": -100},
        ),
        "two runs, with cards shown one at a time": (
            HEADS_UP
            + ALL_IN
            + "<Ann> shows a {As}.\n<Ann> shows a {Ad}.\n<Bob> shows a {Ks Kd}.\n"
            + BOARD
            + "River (second run): {2c 7d 9h Js} [{Kc}]\n<Ann> collected 100 from pot\n"
            "<Bob> collected 100 from pot with Three of a Kind on the second run  (combination: {Ks Kd Kc})" + END,
            {},
        ),
        "the odd chip goes to the other player": (
            THREE + BLINDS + "<Ann> raises to 100 and go all in\n<Bob> folds\n<Cy> calls 100 and go all in\n"
            "<Ann> shows a {As Kd}.\n<Cy> shows a {Ad Ks}.\n" + BOARD + "<Ann> collected 101 from pot\n"
            "<Cy> collected 100 from pot" + END,
            {"Ann": 1, "Bob": -1},
        ),
        "a bomb pot": (
            THREE + "<Bob> posts a bet of 5 (bomb pot bet)\n<Cy> calls 5 (bomb pot bet)\n<Ann> calls 5 (bomb pot bet)\n"
            "Flop:  [{2c 7d 9h}]\n<Bob> bets 4\n<Cy> folds\n<Ann> folds\nUncalled bet of 4 returned to <Bob>\n"
            "<Bob> collected 15 from pot" + END,
            {"Ann": -5, "Bob": 10, "Cy": -5},
        ),
        "a seven-deuce bounty counts once": (
            HEADS_UP + "<Ann> folds\n<Bob> collected 3 from pot" + END + "<Bob> shows a {7s 2d}.\n"
            "<Ann> paid 5 for the 7-2 bounty to <Bob>\n<Bob> collected 5 from the 7-2 bounty",
            {"Ann": -6, "Bob": 6},
        ),
        "an id that changes in mid-hand": (
            HEADS_UP + 'The player "Ann @ new" changed the ID from id-ann to new because authenticated login.\n'
            '"Ann @ new" folds\n<Bob> collected 3 from pot' + END,
            {"Ann": -1, "Bob": 1},
        ),
        "a late show from the hand before": (
            HEADS_UP + "<Bob> shows a {2c 7d}.\n" + ALL_IN + SHOWN + BOARD + "<Ann> collected 200 from pot" + END,
            {"Ann": 100, "Bob": -100},
        ),
        "the oldest wording": (
            "-- starting hand #1 (dealer: <Ann>) --\nPlayers stacks: <Ann> (100) | <Bob> (100)\n"
            "<Ann> posts a small blind of 1\n<Bob> posts a big blind of 2\n<Ann> raises with 6\n<Bob> calls with 6\n"
            "flop: [{2c 7d 9h}]\n<Bob> folds\n<Ann> gained 12" + END,
            {"Ann": 6, "Bob": -6},
        ),
    }.values(),
)
def test_each_kind_of_hand_replays_with_the_money_of_the_log(text, nets):
    found, events = outcome(text)
    assert found == nets
    paid = sum(event["amount"] for event in events if event["type"] in ("post", "call", "bet", "raise"))
    assert paid == sum(event["amount"] for event in events if event["type"] in ("uncalled", "award"))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (HEADS_UP + ALL_IN + SHOWN + BOARD + "<Bob> collected 200 from pot" + END, "other_payout"),
        (HEADS_UP + ALL_IN + SHOWN + BOARD + "<Ann> collected 190 from pot" + END, "other_payout"),
        (HEADS_UP + "<Bob> folds\n<Ann> collected 3 from pot" + END, "out_of_turn"),
        (HEADS_UP + "<Ann> raises to 20\n<Bob> raises to 24\n<Ann> folds" + END, "raise_too_small"),
        (
            HEADS_UP + ALL_IN + SHOWN + BOARD.replace("Js", "As") + "<Ann> collected 200 from pot" + END,
            "duplicate_card",
        ),
        (HEADS_UP + ALL_IN + SHOWN + "<Ann> collected 200 from pot" + END, "unfinished_hand"),
    ],
)
def test_the_engine_refuses_a_hand_that_breaks_the_rules(text, code):
    with pytest.raises(PokerError) as refusal:
        outcome(text)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    "name", ["500", "all in", 'a" folds', "x @ y", "bets 5.", "=SUM(A1)", "| #2 (3)", "Flop: [A♠]"]
)
def test_a_name_may_be_anything(name):
    found = read(log_of(TWO_HANDS, Cy=f"{name} @ -c_y"))
    assert found.nets == {"id-ann": 100, "id-bob": 50, "-c_y": -150}
    assert name in found.names.values()
    assert all(events_of(hand.record) for hand in found.hands)


def test_an_admins_change_of_a_stack_is_no_winning():
    loss = HEADS_UP + "<Ann> raises to 98\n<Bob> raises to 100 and go all in\n<Ann> folds\n<Bob> collected 198 from pot"
    reset = """
        WARNING: the admin queued the stack change for the player <Ann> reseting to 200 chips in the next hand.
        The admin updated the player <Ann> stack from 2 to 200.
        The player <Ann> quits the game with a stack of 200.
    """
    assert read(log_of(loss + END + reset)).nets == {"id-ann": -9_800, "id-bob": 9_800}


def test_a_hand_that_the_log_starts_or_stops_in_is_left_out():
    entries = entries_of(TWO_HANDS)
    assert [hand.number for hand in read(as_csv(rows_of(entries[:-3]))).hands] == [1]
    assert [hand.number for hand in read(as_csv(rows_of(entries[3:]))).hands] == [2]


def test_whoever_shows_the_logs_own_cards_downloaded_it():
    found = read(log_of(TWO_HANDS))
    assert (found.is_holder_known, [found.names[person] for person in found.holders]) == (True, ["Ann"])
    unshown = read(log_of(TWO_HANDS.removeprefix(FIRST_HAND)))
    assert (unshown.is_holder_known, len(unshown.holders)) == (False, 3)


def test_a_tournaments_chips_are_no_money_and_its_last_table_gives_places():
    joined = "The player <Ann> is in the tournament with a stack of 100.\n"
    found = read(log_of(joined + HEADS_UP + ALL_IN + SHOWN + BOARD + "<Ann> collected 200 from pot" + END))
    (night,) = found.nights
    assert night.is_tournament
    assert {found.names[line.person]: (line.net, line.place) for line in night.lines} == {"Ann": (0, 1), "Bob": (0, 2)}


ENTRIES = played_log(12, seed=2)[0]
HEADING, *ROWS = rows_of([*ENTRIES[:5], "Game Config Changes\n* Rabbit Hunt: off » on", *ENTRIES[5:]])
ROUNDED = [[entry, at, f"{int(order):.5E}"] for entry, at, order in ROWS]


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + as_csv([HEADING, *ROWS], delimiter=";"),
        as_csv([HEADING, *ROWS], delimiter="\t").decode().encode("utf-16"),
        as_csv([["Friday"], [], ["Entry ", "AT", "Order"], *ROWS[:9], ["", "", ""], *ROWS[9:], ["The end"]]),
        as_csv([HEADING, *sorted(ROWS)]),
        as_csv([HEADING, *random.Random(0).sample(ROWS, len(ROWS)), *ROWS[:20]]),
        as_csv([HEADING, *([entry, "3/10/23 20:00", f"{int(order):,}"] for entry, _at, order in ROWS)]),
        as_csv([HEADING, *ROUNDED]),
        as_csv([HEADING, *reversed(ROUNDED)]),
        as_csv([HEADING, *sorted(ROUNDED, key=lambda row: row[1])]),
    ],
    ids=["semicolons", "utf-16", "title", "sorted", "shuffled", "dates", "rounded", "reversed", "sorted by time"],
)
def test_a_log_that_went_through_a_spreadsheet_gives_the_same_hands(data):
    assert read(data).hands == read(as_csv([HEADING, *ROWS])).hands


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (as_csv([HEADING, *sorted(ROUNDED)]), "“order” is missing or was rounded"),
        (as_csv([HEADING, *ROWS]).decode().encode("cp1252", "replace"), "lost their suits"),
        (as_csv([HEADING]), "no finished hand"),
    ],
    ids=["rounded and sorted", "suits", "empty"],
)
def test_a_log_that_has_lost_too_much_is_refused_with_the_cause(data, cause):
    with pytest.raises(Malformed, match=cause):
        read(data)

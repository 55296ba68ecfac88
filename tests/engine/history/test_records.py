"""Every form that a PHH reader meets."""

from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.history.files import read_file
from engine.history.replay import replay

RULE_CASES = [fields for _, fields in read_file(Path(__file__).with_name("rule-cases.phhs"))]
UNSEEN = "d dh p1 ????, d dh p2 ????, d dh p3 ????"
SEEN = "d dh p1 AsAd, d dh p2 KsKd, d dh p3 QsQd"
BOARD = "d db 2c7h9d, d db 3s, d db Jh"
ALL_IN = "p3 cbr 100, p1 cc, p2 f"
STUD = {"variant": "F7S", "bring_in": 1, "small_bet": 2, "big_bet": 4}


def played(actions, players=3, **fields):
    usual = {
        "variant": "NT",
        "antes": [0] * players,
        "blinds_or_straddles": [1, 2, *[0] * (players - 2)],
        "min_bet": 2,
        "starting_stacks": [100] * players,
        "actions": actions.split(", "),
    }
    return replay({name: value for name, value in (usual | fields).items() if value is not None})


def outcome(result):
    """The stacks if the hand finished, or else why it did not."""
    if result.status == "finished":
        return [player.stack for player in result.hand.players]
    return result.refusal.code if result.refusal else result.status


def to_each(players, action):
    return ", ".join(action.replace("pN", f"p{number}") for number in range(1, players + 1))


@pytest.mark.parametrize("case", RULE_CASES, ids=lambda case: case["_rule"])
def test_rule_case(case):
    result = replay(case)
    assert result.status == case.get("_expect", "finished")
    assert result.action == (len(case["actions"]) - 1 if result.status == "refused" else None)
    if result.status == "finished":
        assert outcome(result) == case["finishing_stacks"]


class TestForcedBets:
    @pytest.mark.parametrize(
        ("blinds", "folds", "stacks"),
        [
            pytest.param([1, 2, 4, 0], "p4 f, p1 f, p2 f", [99, 98, 103, 100], id="straddle"),
            pytest.param([1, 2, 0, 4], "p1 f, p2 f, p3 f", [99, 98, 100, 103], id="button straddle"),
            pytest.param([0, 0, 0, 2], "p1 f, p2 f, p3 cc, p4 f", [100, 100, 102, 98], id="button blind"),
            pytest.param([2, 0, 0, 0], "p2 cc, p3 f, p4 f, p1 f", [98, 102, 100, 100], id="dead small blind"),
            pytest.param([1, 2, 0, -2], "p3 f, p4 cc, p1 f, p2 f", [99, 98, 100, 103], id="extra posted blind"),
        ],
    )
    def test_blinds(self, blinds, folds, stacks):
        assert outcome(played(f"{to_each(4, 'd dh pN ????')}, {folds}", 4, blinds_or_straddles=blinds)) == stacks

    def test_heads_up_the_lists_are_reversed(self):
        assert outcome(played("d dh p1 ????, d dh p2 ????, p2 cbr 6, p1 f", 2, antes=[0, 3])) == [95, 105]

    def test_with_antes_alone_the_first_player_opens(self):
        result = played(f"{UNSEEN}, p1 cbr 2, p2 f, p3 f", antes=[1, 1, 1], blinds_or_straddles=[0, 0, 0])
        assert outcome(result) == [102, 99, 99]

    @pytest.mark.parametrize(("trimmed", "stacks"), [(None, [99, 96, 105]), (True, [99, 98, 103])])
    def test_an_uneven_ante_is_dead_money_unless_it_is_trimmed(self, trimmed, stacks):
        result = played(f"{UNSEEN}, p3 cbr 6, p1 f, p2 f", antes=[0, 2, 0], ante_trimming_status=trimmed)
        assert outcome(result) == stacks


class TestShowing:
    @pytest.mark.parametrize(
        ("actions", "expected"),
        [
            (f"{SEEN}, {ALL_IN}, p1 sm -, p3 sm -, {BOARD}", [202, 98, 0]),
            (f"{UNSEEN}, {ALL_IN}, {BOARD}, p1 sm AdAs, p3 sm QsQd", [202, 98, 0]),
            (f"{UNSEEN}, {ALL_IN}, p1 sm ????, p3 sm ??Qd, {BOARD}, p3 sm QsQd, p1 sm AsAd", [202, 98, 0]),
            (f"{SEEN}, {ALL_IN}, p3 sm -, p1 sm -, {BOARD}, p3 sm -, p1 sm AsAd", [202, 98, 0]),
            (f"{SEEN}, {ALL_IN}, {BOARD}, p1 sm", [0, 98, 202]),
            (f"{UNSEEN}, p3 f, p1 f, p2 sm 7c2d", [99, 101, 100]),
            (f"{SEEN}, {ALL_IN}, {BOARD}, p1 sm -, p3 sm ????", [202, 98, 0]),
            (f"{UNSEEN}, {ALL_IN}, p1 sm ????, p3 sm 4c5c, {BOARD}, # The end", [0, 98, 202]),
            (f"{UNSEEN}, {ALL_IN}, {BOARD}, p1 sm As??, p3 sm 4c5c", [0, 98, 202]),
            (f"{UNSEEN}, {ALL_IN}, {BOARD}, p1 sm -, p3 sm 4c5c", [0, 98, 202]),
            (f"{UNSEEN}, {ALL_IN}, {BOARD}, p3 sm 4c5c, p1 sm ????, p1 sm AsAd", [202, 98, 0]),
            (f"{UNSEEN}, {ALL_IN}, {BOARD}, p1 sm ????, p3 sm ????", "unfinished"),
            (f"{UNSEEN}, {ALL_IN}, {BOARD}, p1 sm AsAd", "unfinished"),
            (f"{SEEN}, {ALL_IN}, {BOARD}", "unfinished"),
            (f"{SEEN}, {ALL_IN}, p1 sm AsAh", "not_your_cards"),
            (f"{UNSEEN}, {ALL_IN}, p1 sm AsAd, p3 sm AsKd", "duplicate_card"),
            (f"{SEEN}, p3 sm -", "cannot_show"),
        ],
    )
    def test_forms(self, actions, expected):
        assert outcome(played(actions)) == expected

    def test_a_hand_shown_as_unknown_loses_to_one_that_is_shown(self):
        checks = ", ".join(f"{deal}, p1 cc, p2 cc" for deal in BOARD.split(", "))
        actions = f"d dh p1 ????, d dh p2 ????, p2 cbr 30, p1 cc, {checks}, p1 sm AsAd, p2 sm ????"
        assert outcome(played(actions, players=2, starting_stacks=[500, 500])) == [530, 470]

    @pytest.mark.parametrize(("third", "expected"), [("sm", [30, 180, 0]), ("sm ????", "unfinished")])
    def test_an_unknown_hand_takes_a_side_pot_only_if_nobody_else_claims_it(self, third, expected):
        actions = f"{UNSEEN}, {ALL_IN[:-2]} cc, {BOARD}, p1 sm AsAd, p2 sm ????, p3 {third}"
        assert outcome(played(actions, starting_stacks=[10, 100, 100])) == expected

    def test_a_side_pot_that_all_its_players_muck_goes_to_the_last_of_them(self):
        actions = f"{SEEN}, {ALL_IN[:-2]} cc, {BOARD}, p1 sm -, p2 sm, p3 sm"
        assert outcome(played(actions, starting_stacks=[10, 100, 100])) == [30, 0, 180]

    @pytest.mark.parametrize("check", ["", "p2 cc, "])
    def test_the_last_player_with_chips_may_check_or_not(self, check):
        actions = f"{SEEN}, p3 cc, p1 f, {check}p2 sm -, p3 sm -, {BOARD}"
        assert outcome(played(actions, starting_stacks=[100, 100, 2])) == [99, 103, 0]


class TestCards:
    @pytest.mark.parametrize(
        ("actions", "expected"),
        [
            ("d dh p1 As, d dh p2 Ks, d dh p3 ??, d dh p1 Ad, d dh p2 Kd, d dh p3 ??, p3 f, p1 f", [99, 101, 100]),
            (f"{UNSEEN}, p3 f, p1 cc, p2 cc, d db ??????, p1 cbr 2, p2 f", [102, 98, 100]),
            (f"{SEEN}, {ALL_IN}, p1 sm -, p3 sm -, d db 2c7h9d, d db 3s, d db ??", "unknown_board"),
            ("d dh p1 AsAdAh", "wrong_card_count"),
            ("d dh p1 AsAd, d db 2c7h9d", "wrong_card_count"),
            ("d dh p1 AsAd, d dh p2 AsKd", "duplicate_card"),
            ("d dh p1 AsZz", "unknown_card"),
            ("d dh p4 AsAd", "unknown_player"),
            ("d dh p1 AsAd, p3 f", "out_of_turn"),
            (f"{UNSEEN}, p3 f, p1 f, d db 2c7h9d", "hand_over"),
        ],
    )
    def test_forms(self, actions, expected):
        assert outcome(played(actions)) == expected

    def test_short_deck_has_no_deuce(self):
        assert outcome(played("d dh p1 As2d", variant="NS")) == "card_not_in_pack"

    def test_with_unknown_upcards_the_first_action_tells_who_brings_in(self):
        dealt = "d dh p1 ????2c, d dh p2 ????Kd, d dh p3 ??????"
        assert outcome(played(f"{dealt}, p3 pb, p1 f, p2 f", **STUD)) == [100, 100, 100]
        assert outcome(played(f"{dealt}, p2 pb", **STUD)) == "out_of_turn"

    def test_a_stud_hand_that_was_tabled_need_not_be_shown_again(self):
        run_out = ", ".join(f"d dh p1 {rank}c, d dh p2 {rank}d" for rank in "579J")
        actions = f"d dh p1 AsAh2c, d dh p2 KsKh3d, p1 cbr 2, p2 cc, p1 sm -, p2 sm -, {run_out}"
        assert outcome(played(actions, 2, starting_stacks=[2, 2], **STUD)) == [0, 4]

    @pytest.mark.parametrize(
        ("players", "card", "expected"),
        [(8, "d db As", "unfinished"), (8, "d dh p1 As", "common_card_due"), (6, "d db As", "wrong_card_count")],
    )
    def test_stud_has_a_common_card_only_when_the_deck_is_short(self, players, card, expected):
        actions = ", ".join([*(to_each(players, f"d dh pN {cards}") for cards in ("??????", "??", "??", "??")), card])
        assert outcome(played(actions, players, antes=[100] * players, **STUD)) == expected

    @pytest.mark.parametrize(
        ("draw", "expected"),
        [
            ("p1 sd, p2 sd, p1 cc", "unfinished"),
            ("p1 sd Kc, p2 sd Qd??, d dh p1 7c, d dh p2 ????, p1 cc", "unfinished"),
            ("p1 sd Kc, p2 sd, d dh p1 Kc", "duplicate_card"),
            ("p1 sd Qc", "not_your_cards"),
        ],
    )
    def test_draws(self, draw, expected):
        actions = f"d dh p1 2c3d4h5sKc, d dh p2 ??????????, p2 cc, p1 cc, {draw}"
        assert outcome(played(actions, 2, variant="N2L1D")) == expected

    @pytest.mark.parametrize(("owner", "expected"), [(1, "unfinished"), (2, "duplicate_card"), (3, "unfinished")])
    def test_when_the_deck_is_out_only_anothers_discard_can_be_drawn(self, owner, expected):
        dealt, discards = (to_each(9, action) for action in ("d dh pN ??????????", "pN sd ??????????"))
        discards = discards.replace(f"p{owner} sd ??", f"p{owner} sd Kc")
        actions = f"{dealt}, {discards}, d dh p1 ??????????, d dh p2 Kc????????"
        assert outcome(played(actions, 9, variant="N2L1D", antes=[100] * 9, blinds_or_straddles=[0] * 9)) == expected


class TestWriting:
    def test_comments_spaces_and_letter_case_do_not_matter(self):
        assert outcome(played(f"# Level 1, , {UNSEEN},   P3  F # cbr 0.5, p1 f#snap")) == [99, 101, 100]

    def test_a_fraction_anywhere_makes_it_a_game_of_cents(self):
        assert outcome(played(f"{UNSEEN}, p3 cbr $4.5, p1 cbr 10, p2 f, p3 f")) == [10650, 9800, 9550]

    def test_any_limit_goes_with_any_game(self):
        assert outcome(played(f"{UNSEEN}, p3 cbr 8", variant="PT")) == "raise_too_large"

    def test_a_record_has_no_cap_on_raises(self):
        raises = ", ".join(f"p{2 - count % 2} cbr {4 + 2 * count}" for count in range(8))
        result = played(f"d dh p1 ????, d dh p2 ????, {raises}", 2, variant="FT", small_bet=2, big_bet=4)
        assert outcome(result) == "unfinished"

    @pytest.mark.parametrize(
        ("fields", "code"),
        [
            ({"variant": "XT"}, "unknown_game"),
            ({"min_bet": None}, "missing_field"),
            ({"min_bet": 0}, "bad_field"),
            ({"min_bet": "2"}, "bad_field"),
            ({"antes": [0, 0]}, "bad_field"),
            ({"antes": [0, -1, 0]}, "bad_field"),
            ({"starting_stacks": [100, 0, 100]}, "bad_field"),
            ({"starting_stacks": [100, Decimal("nan"), 100]}, "bad_field"),
            ({"ante_trimming_status": "yes"}, "bad_field"),
        ],
    )
    def test_a_bad_field_is_refused_before_any_action(self, fields, code):
        result = played(UNSEEN, **fields)
        assert (outcome(result), result.action) == (code, None)


WORDS = ("d", "dh", "db", "p1", "p2", "p3", "p9", "pb", "f", "cc", "cbr", "sd", "sm", "-", "??", "As", "4", "0.1", "#")
ACTIONS = st.one_of(
    st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join),
    st.sampled_from(sorted({action for case in RULE_CASES for action in case["actions"]})),
    st.text(),
)
SCALARS = st.one_of(st.integers(), st.decimals(), st.booleans(), st.sampled_from(["NT", "F7S", "FB", "PO/8"]))


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(
    case=st.sampled_from(RULE_CASES),
    edits=st.lists(st.tuples(st.integers(0, 30), st.integers(0, 1), ACTIONS), max_size=3),
    changes=st.dictionaries(st.sampled_from(list(RULE_CASES[0])), SCALARS | st.lists(SCALARS, max_size=4), max_size=1),
)
def test_a_damaged_record_is_played_or_refused_with_a_reason(case, edits, changes):
    actions = list(case["actions"])
    for place, replaced, action in edits:
        actions[place : place + replaced] = [action]
    result = replay(case | {"actions": actions} | changes)
    assert result.refusal or result.hand
    if result.refusal:
        assert result.refusal.code
        assert result.refusal.message.endswith(".")
    if result.hand:
        assert sum(player.stack for player in result.hand.players) + result.hand.pot_total == result.hand.chips

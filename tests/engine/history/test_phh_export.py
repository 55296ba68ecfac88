"""An exported hand replays to the same stacks: always here, and in PokerKit wherever its rules are ours."""

import tomllib
from decimal import Decimal

import pokerkit
import pytest

from engine.history.export import FORMATS
from engine.history.files import read_file
from engine.history.replay import replay
from tests.engine.hand.dealer import DRY_BOARD
from tests.engine.hand.test_pokerkit import VARIANTS
from tests.engine.history.played import CUP, every_hand, expressed, renamed, seen, tournament_table, written
from tests.engine.history.situations import SITUATIONS, plain_hands
from tests.engine.history.test_records import ALL_IN, SEEN, outcome, played
from tests.engine.table.driver import TableDriver

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pokerkit")


def fields_of(text):
    return tomllib.loads(text, parse_float=Decimal)


def finishing_stacks(hand):
    return [player.finishing_stack for player in hand.players.values()]


def pokerkit_stacks(text):
    *_, state = pokerkit.HandHistory.loads(text)
    assert not state.status
    return state.stacks


def assert_replays(hand, text):
    fields = fields_of(text)
    assert outcome(replay(fields)) == finishing_stacks(hand), text
    assert [stack * 10**hand.decimals for stack in fields["finishing_stacks"]] == finishing_stacks(hand)
    rake = fields.get("_house_rules", {}).get("rake", 0)
    assert (sum(fields["winnings"]) + rake) * 10**hand.decimals == sum(p.paid for p in hand.players.values())


def test_every_random_hand_replays():
    for hand, text in expressed("phh", every_hand()):
        assert_replays(hand, text)


@pytest.mark.parametrize("viewer", ["A", "B", None])
@pytest.mark.parametrize("situation", SITUATIONS)
def test_every_situation_replays(situation, viewer):
    hand = seen(SITUATIONS[situation](), viewer, decimals=2)
    assert_replays(hand, FORMATS["phh"].write(hand))


@pytest.mark.parametrize("variant", VARIANTS)
def test_pokerkit_agrees_on_random_hands(variant):
    for hand, text in expressed("phh", plain_hands(VARIANTS[variant])):
        assert fields_of(text)["variant"] == variant
        assert [stack * 10**hand.decimals for stack in pokerkit_stacks(text)] == finishing_stacks(hand), text


@pytest.mark.parametrize(
    "situation", ["walk", "heads-up", "ante", "big-blind ante", "straddle", "dead blind", "dead button", "bomb pot"]
)
def test_pokerkit_agrees_on_forced_bets(situation):
    text = written("phh", SITUATIONS[situation](), decimals=2)
    assert pokerkit_stacks(text) == fields_of(text)["finishing_stacks"]


@pytest.mark.parametrize("situation", ["run twice", "bounty", "tiebreak", "jokers", "short ante beside a dead blind"])
def test_pokerkit_refuses_what_it_would_pay_wrongly(situation):
    with pytest.raises(KeyError, match="holdem"):
        pokerkit_stacks(written("phh", SITUATIONS[situation]()))


def test_heads_up_the_button_has_the_small_blind_and_is_p2():
    fields = fields_of(written("phh", SITUATIONS["heads-up"]()))
    assert (fields["players"], fields["blinds_or_straddles"], fields["actions"][2]) == (["B", "A"], [5, 10], "p2 cc")
    assert "_house_rules" not in fields


def test_a_file_of_tournament_hands_with_awkward_names(tmp_path):
    names = {"A": 'Big "C" (host)\\', "B": "é'''\n\x7f#"}
    events = renamed(tournament_table({"A": 100, "B": 300}, f"AsAd KsKd {DRY_BOARD}", level=4).call_down(), **names)
    text = "".join(FORMATS["phh"].entry(seen(events, id=n, tournament=CUP, table_name="]\n[")) for n in (1, 2))
    (tmp_path / "all.phhs").write_text(text, encoding="utf-8")
    assert [outcome(replay(fields)) for _, fields in read_file(tmp_path / "all.phhs")] == [[310, 90]] * 2
    _, second = pokerkit.HandHistory.loads_all(text)
    assert (second.hand, second.event, second.level, second.seats) == (2, "Friday Cup", 4, [2, 1])
    assert second.players == ["é'''  #", names["A"]]
    assert (second.day, str(second.time), second.time_zone) == (2, "17:04:05", "UTC")


def test_a_card_shown_after_the_hand_is_named_in_the_deal():
    driver = TableDriver("AB").deal("AsAd KsKd").finish().play("show Ad", by="B")
    assert fields_of(written("phh", driver))["actions"] == ["d dh p1 Ad??", "d dh p2 KsKd", "p2 f", "# p1 shows Ad"]


class TestReadingTheExtension:
    @pytest.mark.parametrize(
        "house",
        [
            3,
            {"wild_sevens": True},
            {"decimals": 9},
            {"decimals": True},
            {"rake": -1},
            {"rake": "1"},
            {"bomb_pot": 1},
            {"posts": [["p4", "ante", 1]]},
            {"posts": [["p1", "tip", 1]]},
            {"posts": [["p1", "ante", -1]]},
            {"posts": [["p1", "ante"]]},
        ],
    )
    def test_a_bad_house_rule_is_refused(self, house):
        assert outcome(played(SEEN, _house_rules=house)) == "bad_field"

    @pytest.mark.parametrize(
        ("actions", "code"),
        [
            ("d rt", "cannot_run_twice"),
            ("p3 cc, p1 cc, p2 cc, d rt", "cannot_run_twice"),
            (f"{ALL_IN}, d db 2c, d rt", "cannot_run_twice"),
            (f"{ALL_IN}, d rt, d rt", "cannot_run_twice"),
            (f"{ALL_IN}, d db 2c7h9d, d db 3s, d db Jh, d rt", "cannot_run_twice"),
            (f"{ALL_IN}, d db 2c7h9d, d db 3s, d rt, d db Jh, d db Jh", "duplicate_card"),
        ],
    )
    def test_a_second_run_out_of_place_is_refused(self, actions, code):
        assert outcome(played(f"{SEEN}, {actions}")) == code

    def test_unknown_cards_win_no_bounty(self):
        actions = "d dh p1 ????, d dh p2 7c??, d dh p3 ????, p3 f, p1 f"
        assert outcome(played(actions, _house_rules={"seven_deuce_bounty": 5})) == [99, 101, 100]

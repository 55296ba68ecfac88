"""What holds for every format."""

import json
import re
import tomllib

import pytest

from engine.cards import SHORT_DECK, WITH_JOKERS
from engine.catalog import GAMES, LIMIT_NAMES
from engine.errors import Malformed
from engine.events import seen_by
from engine.history.export import FORMATS, Inexpressible, can_express
from tests.engine.hand.dealer import DRY_BOARD
from tests.engine.history.played import every_hand, every_stored_hand, expressed, seen, written
from tests.engine.table.driver import TableDriver

TRACKER_FORMATS = ("pokerstars", "ohh")


def exports(hand):
    return [text for format in FORMATS for _, text in expressed(format, [hand], at_least=0)]


def test_the_random_hands_cover_every_game_limit_and_option():
    hands = every_hand()
    assert {(hand.rules.game.key, hand.rules.limit) for hand in hands} == {(g, x) for g in GAMES for x in LIMIT_NAMES}
    assert len({post.kind for hand in hands for post in hand.posts}) == 7
    assert any(hand.rake and len(hand.pots) > 1 for hand in hands)
    assert any(hand.rules.bomb_pot for hand in hands)
    assert any(len(hand.boards) > 1 for hand in hands)
    assert any(hand.button is not None and hand.button not in hand.players for hand in hands)
    assert any(move["type"] == "reshuffle" for hand in hands for street in hand.streets for move in street.moves)


def test_cards_that_the_viewer_never_saw_change_no_byte():
    changed = 0
    for events in every_stored_hand()[::2]:
        for viewer in (events[0]["players"][0]["player"], None):
            visible = {card for event in seen_by(viewer, events) for card in event.get("cards", ())}
            pack = SHORT_DECK if events[0]["game"] == "short-deck" else WITH_JOKERS
            hidden = [f'"{card}"' for card in pack if card not in visible]
            swaps = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
            other = json.loads(re.sub(r'"\w{2,3}"', lambda m, to=swaps: to.get(m[0], m[0]), json.dumps(events)))
            changed += other != events
            assert exports(seen(other, viewer)) == exports(seen(events, viewer))
    assert changed > 300


@pytest.mark.parametrize("viewer", ["A", "a stranger", "", None])
def test_a_mucked_hand_and_a_folded_one_stay_secret(viewer):
    def dealt(mucked, folded):
        driver = TableDriver("ABCD").deal(f"AsAd {mucked} {folded} KsKd {DRY_BOARD}").play("fold, fold")
        return seen(driver.call_down(), viewer)

    one, other = dealt("4c5d", "QhQc"), dealt("4h6s", "TsTc")
    assert any(player.mucked for player in one.players.values())
    assert exports(one) == exports(other)
    assert ("Ks" in "".join(exports(one))) == (viewer == "A")


def test_exporting_needs_no_deck_and_changes_no_event():
    events = json.loads(json.dumps(TableDriver("AB", games=("draw",)).deal().call_down().events))
    before = json.dumps(events)
    with_deck = exports(seen(events))
    assert json.dumps(events) == before
    del next(event for event in events if event["type"] == "opening")["opening"]["deck"]
    assert exports(seen(events)) == with_deck


def test_a_hand_in_play_is_refused():
    with pytest.raises(Malformed, match="no hand_end"):
        seen(TableDriver("AB").deal())


@pytest.mark.parametrize("format", FORMATS)
def test_can_express_foretells_which_games_are_written(format):
    games = {hand.rules.game.key for hand, _ in expressed(format, every_hand())}
    assert games == {game for game in GAMES if can_express(format, game)}


@pytest.mark.parametrize("format", TRACKER_FORMATS)
class TestWhatTrackersCannotRead:
    def test_a_game(self, format):
        with pytest.raises(Inexpressible, match="Pineapple"):
            written(format, TableDriver("AB", games=("pineapple",)).deal().finish())

    def test_a_bounty_only_when_it_is_paid(self, format):
        assert written(format, TableDriver("AB", seven_deuce_bounty=15).deal("7s3d KsKd").finish())
        with pytest.raises(Inexpressible, match="bounty"):
            written(format, TableDriver("AB", seven_deuce_bounty=15).deal("7s2d KsKd").finish())

    def test_the_tiebreak_only_when_it_breaks_a_tie(self, format):
        def all_in(cards):
            return TableDriver("AB", hole_card_tiebreak=True).deal(f"{cards} AcKcQdJdTh").play("raise 1000").call_down()

        assert written(format, all_in("4s2d 4h2c"))
        with pytest.raises(Inexpressible, match="tie"):
            written(format, all_in("4s2d 5h2c"))


def test_a_notice_names_the_hand_and_leaves_the_file_readable():
    hand = seen(TableDriver("AB").deal().finish())
    files = {name: f.notice(8, "Too odd.") + f.entry(hand) + f.notice(9, "Too odd.") for name, f in FORMATS.items()}
    notice = {"id": 9, "left_out": "Too odd."}
    assert list(tomllib.loads(files["phh"])) == ["123"]
    assert [json.loads(block) for block in files["ohh"].strip().split("\n\n")][2] == notice
    assert [json.loads(line) for line in files["ndjson"].splitlines()][2] == notice
    assert re.split("\n{3,}", files["pokerstars"])[2] == "# Hand 9 is left out. Too odd."

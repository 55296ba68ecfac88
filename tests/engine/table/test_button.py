from hypothesis import given, settings
from hypothesis import strategies as st

from engine.table.commands import CallBombPot, Configure, Deal, Leave, Prefer, SitIn, SitOut
from tests.engine.hand.dealer import DRY_BOARD, refused
from tests.engine.table.driver import TableDriver


def next_posts(driver):
    return driver.skip().posts


class TestMoving:
    def test_the_button_and_blinds_move_on_by_one(self):
        driver = TableDriver("AB.C")
        assert [next_posts(driver) for _ in range(3)] == [
            "B small_blind, C big_blind",
            "C small_blind, A big_blind",
            "A small_blind, B big_blind",
        ]

    def test_heads_up_the_button_posts_the_small_blind(self):
        driver = TableDriver("AB").deal()
        assert (driver.view()["button"], driver.posts, driver.turn) == (0, "A small_blind, B big_blind", "A")
        assert next_posts(driver.finish()) == "B small_blind, A big_blind"

    def test_when_the_big_blind_busts_the_next_player_does_not_skip_theirs(self):
        driver = TableDriver("AB.D").sit("C", 10, 2).deal(f"KsKd 4d5c QsQd AsAd {DRY_BOARD}").call_down()
        assert driver.stacks["C"] == 0
        assert next_posts(driver) == "D big_blind"
        assert (next_posts(driver), driver.view()["button"]) == ("D small_blind, A big_blind", 2)

    def test_when_the_small_blind_leaves_the_button_is_dead(self):
        driver = TableDriver("ABCD").skip().by("B", Leave).deal()
        assert (driver.view()["button"], driver.dealt_in, driver.posts) == (1, "CDA", "C small_blind, D big_blind")

    def test_nobody_posts_the_big_blind_twice_when_the_table_shrinks_to_two(self):
        assert next_posts(TableDriver("ABC").skip().by("A", Leave)) == "C small_blind, B big_blind"
        assert next_posts(TableDriver("ABC").skip().by("B", Leave)) == "C small_blind, A big_blind"
        assert next_posts(TableDriver("ABC").skip().by("C", Leave)) == "B small_blind, A big_blind"

    def test_the_button_can_be_put_anywhere(self):
        assert TableDriver("ABC", manual=True).do(Deal(button=2)).posts == "A small_blind, B big_blind"
        with refused("no_such_seat"):
            TableDriver("ABC", manual=True).do(Deal(button=3))


class TestNewcomers:
    def test_a_newcomer_posts_a_big_blind(self):
        assert next_posts(TableDriver("ABCD.").skip().sit("E")) == "C small_blind, D big_blind, E entry_blind"

    def test_or_waits_for_it(self):
        driver = TableDriver("ABCD.").skip().sit("E").by("E", Prefer, wait_for_big_blind=True)
        assert "E" not in driver.skip().dealt_in
        assert next_posts(driver) == "D small_blind, E big_blind"

    def test_or_is_dealt_in_free_where_the_table_allows(self):
        driver = TableDriver("ABCD.", free_entry=True).skip().sit("E").skip()
        assert (driver.dealt_in, driver.posts) == ("CDEAB", "C small_blind, D big_blind")

    def test_between_the_button_and_the_small_blind_they_wait_a_hand(self):
        driver = TableDriver("AB.CD").skip().sit("E")
        assert "E" not in driver.skip().dealt_in
        assert next_posts(driver) == "D small_blind, A big_blind, E entry_blind"

    def test_nobody_owes_anything_when_a_game_starts_again(self):
        driver = TableDriver("AB..").skip().by("A", Leave).sit("C", seat=2).sit("D", seat=3)
        assert next_posts(driver) == "B small_blind, C big_blind"


class TestMissedBlinds:
    def test_a_player_who_missed_none_owes_nothing(self):
        driver = TableDriver("ABCDE").skip().by("A", SitOut).skip().by("A", SitIn)
        assert next_posts(driver) == "D small_blind, E big_blind"

    def test_a_player_who_missed_only_the_small_blind_is_not_charged_both(self):
        driver = TableDriver("ABCDE").skip().by("C", SitOut).skip().by("C", SitIn)
        assert next_posts(driver) == "D small_blind, E big_blind, C dead_blind"
        assert next_posts(driver) == "E small_blind, A big_blind"

    def test_a_player_who_missed_both_posts_the_big_blind_live_and_the_small_dead(self):
        driver = TableDriver("ABCDE").skip().by("D", SitOut).skip(2).by("D", SitIn).deal()
        assert driver.posts == "A small_blind, B big_blind, D entry_blind, D dead_blind"
        assert (driver.stacks["D"], driver.view()["seats"][3]["hand"]["bet"]) == (985, 10)

    def test_coming_back_on_the_big_blind_settles_everything(self):
        driver = TableDriver("ABCDE").skip().by("D", SitOut).skip(4).by("D", SitIn)
        assert next_posts(driver) == "C small_blind, D big_blind"
        assert next_posts(driver) == "D small_blind, E big_blind"


class TestOtherForcedBets:
    def test_under_the_gun_may_straddle_where_the_table_allows(self):
        def wanting_to_straddle(**options):
            return TableDriver("ABCD", **options).by("A", Prefer, straddle=True).by("D", Prefer, straddle=True).deal()

        assert wanting_to_straddle(straddle=True).posts == "B small_blind, C big_blind, D straddle"
        assert wanting_to_straddle().posts == "B small_blind, C big_blind"

    def test_everyone_antes_or_the_big_blind_does(self):
        assert next_posts(TableDriver("AB", ante=1)) == "B ante, A ante, A small_blind, B big_blind"
        driver = TableDriver("ABC", ante=10, big_blind_ante=True)
        assert next_posts(driver) == "B small_blind, C big_blind, C big_blind_ante"

    def test_a_bomb_pot_takes_an_ante_from_all_and_nobodys_turn_in_the_blinds(self):
        driver = TableDriver("ABC").skip().host(CallBombPot).deal()
        assert (driver.events_of("post", "kind", "amount"), len(driver.table.hand.board)) == ([("ante", 20)] * 3, 3)
        assert next_posts(driver.finish()) == "C small_blind, A big_blind"

    def test_the_button_moves_where_every_hand_is_a_bomb_pot(self):
        driver = TableDriver("ABC", bomb_pot_every=1)
        assert [driver.skip().view()["button"] for _ in range(4)] == [0, 1, 2, 0]

    def test_stud_in_a_mix_takes_nobodys_turn_in_the_blinds(self):
        driver = TableDriver("ABC", games=("holdem", "stud"), hands_per_game=1).skip(2)
        assert (driver.posts, driver.view()["button"]) == ("A ante, B ante, C ante", None)
        assert next_posts(driver) == "C small_blind, A big_blind"

    def test_the_blinds_keep_their_order_when_seats_are_taken_away(self):
        driver = TableDriver("A.B.C.").skip().host(Configure, {"seats": 3})
        assert (driver.seating, next_posts(driver)) == ("ABC", "C small_blind, A big_blind")


def come_or_go(driver, seat, change):
    name = "ABCDEF"[seat]
    if driver.table.seats[seat] is None:
        driver.sit(name, 100_000, seat).by(name, Prefer, wait_for_big_blind=change == "rest")
    elif change == "leave":
        driver.by(name, Leave)
    else:
        driver.by(name, SitIn if driver.seat(name).sitting_out else SitOut)


@settings(max_examples=120, deadline=None, derandomize=True, database=None)
@given(
    games=st.sampled_from([("holdem",), ("holdem", "razz")]),
    free_entry=st.booleans(),
    bomb_pot_every=st.sampled_from([0, 0, 3]),
    evening=st.lists(
        st.lists(st.tuples(st.integers(0, 5), st.sampled_from(["leave", "rest"])), max_size=2), min_size=6, max_size=14
    ),
)
def test_whoever_comes_and_goes_nobody_skips_or_repeats_a_big_blind(evening, **options):
    driver, last = TableDriver("A.C.E.", hands_per_game=2, **options), None
    for changes in evening:
        for seat, change in changes:
            come_or_go(driver, seat, change)
        ready = driver.table.ready_seats()
        if len(ready) < 2:
            continue
        posts = {kind: seat for seat, kind in driver.skip().events_of("post", "seat", "kind")}
        if "big_blind" not in posts:
            continue
        if last is not None:
            assert posts["big_blind"] == next(seat % 6 for seat in range(last + 1, last + 6) if seat % 6 in ready)
        last = posts["big_blind"]

        order = [player.seat for player in driver.table.hand.players]
        blinds = [posts[kind] for kind in ("small_blind", "big_blind") if kind in posts]
        if len(order) == 2:
            assert order[::-1] == blinds == [driver.view()["button"], last]
        else:
            assert order[: len(blinds)] == blinds
            assert driver.view()["button"] not in blinds

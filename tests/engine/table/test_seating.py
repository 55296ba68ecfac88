import pytest

from engine.table.commands import AddBot, Leave, Prefer, Reserve, SitIn, SitOut, TopUp, Wait
from tests.engine.hand.dealer import DRY_BOARD, refused
from tests.engine.table.driver import BOTS, TableDriver

B_WINS = f"AsAd KsKd {DRY_BOARD}"


class TestSitting:
    def test_in_a_chosen_seat_or_in_the_roomiest(self):
        assert TableDriver(seats=6).sit("A", seat=1).sit("B").seating == ".A..B."

    @pytest.mark.parametrize(
        ("name", "chips", "seat", "code"),
        [
            ("B", 500, 0, "seat_taken"),
            ("A", 500, 1, "already_seated"),
            ("B", 500, 2, "no_such_seat"),
            ("B", 500, -1, "no_such_seat"),
            ("B", 199, 1, "buy_in_too_small"),
            ("B", 1001, 1, "buy_in_too_large"),
            ("B", -500, 1, "bad_amount"),
        ],
    )
    def test_refusals(self, name, chips, seat, code):
        with refused(code):
            TableDriver("A.", min_buy_in=200, max_buy_in=1000).sit(name, chips, seat)

    def test_a_reserved_seat_is_held_for_a_minute(self):
        driver = TableDriver("A.").by("B", Reserve).wait(59_999)
        with refused("table_full"):
            driver.sit("C")
        assert driver.wait(1).seating == "A."

    def test_buying_in_takes_up_the_reservation(self):
        assert TableDriver("A...").by("B", Reserve, 1).sit("B").wait(60_000).seating == "AB.."

    def test_a_player_who_sits_down_in_mid_hand_waits_for_the_next(self):
        driver = TableDriver("AB.").deal().sit("C")
        assert (driver.dealt_in, driver.finish().deal().dealt_in) == ("BA", "BCA")


class TestTopUps:
    def test_it_is_to_a_total_so_asking_twice_buys_once(self):
        driver = TableDriver("A.").by("A", TopUp, 1500)
        with refused("nothing_to_add"):
            driver.by("A", TopUp, 1500)
        assert driver.stacks == {"A": 1500}

    def test_in_mid_hand_the_chips_wait_for_its_end(self):
        driver = TableDriver("AB").deal().by("A", TopUp, 1500)
        assert driver.view("A")["me"]["legal"]["max_to"] == 1000
        assert driver.finish().stacks["A"] == 1495

    def test_a_bet_makes_no_room_under_the_maximum(self):
        with refused("nothing_to_add"):
            TableDriver("AB", max_buy_in=1000).deal().play("raise 500").by("A", TopUp, 1000)

    def test_what_no_longer_fits_after_a_win_goes_back(self):
        driver = TableDriver("AB", max_buy_in=1500).deal().by("B", TopUp, 1500).play("fold")
        assert (driver.stacks["B"], driver.events_of("cash_out", "amount")) == (1500, [5])
        assert driver.events_of("cash_out", "returned") == [True]

    def test_a_player_who_busts_sits_out_until_they_buy_in_again(self):
        driver = TableDriver("AB").deal(B_WINS).play("raise 1000").call_down()
        assert (driver.seat("A").sitting_out, driver.deadline) == (True, None)
        with refused("no_chips"):
            driver.by("A", SitIn)
        assert driver.by("A", TopUp, 300).deal().dealt_in == "AB"


class TestLeaving:
    def test_between_hands_the_stack_is_paid_out_at_once(self):
        driver = TableDriver("AB").by("A", Leave)
        assert (driver.seating, driver.events_of("cash_out", "amount"), driver.deadline) == (".B", [1000], None)

    def test_in_mid_hand_the_player_folds_in_turn_and_is_paid_at_its_end(self):
        driver = TableDriver("ABC").deal().by("C", Leave)
        assert driver.events_of("fold") == []
        assert driver.play("call, call").events_of("fold", "seat") == [2]
        assert (driver.finish().seating, driver.events_of("cash_out", "player", "amount")) == ("AB.", [("C", 990)])

    def test_a_player_who_is_all_in_keeps_what_they_win(self):
        driver = TableDriver("AB").deal(B_WINS).play("raise 1000, call").by("B", Leave).finish()
        assert driver.events_of("cash_out", "player", "amount") == [("B", 2000)]

    def test_they_may_think_better_of_it(self):
        assert TableDriver("ABC").deal().by("C", Leave).by("C", SitIn).finish().seating == "ABC"

    def test_sitting_out_starts_with_the_next_hand(self):
        driver = TableDriver("ABC").deal().by("A", SitOut)
        assert (driver.turn, driver.finish().deal().dealt_in) == ("A", "BC")

    @pytest.mark.parametrize(("minutes", "seating"), [(5, ".B"), (0, "AB")])
    def test_a_table_may_free_the_seat_of_someone_who_stays_away(self, minutes, seating):
        assert TableDriver("AB", sit_out_minutes=minutes).by("A", SitOut).wait(300_000).seating == seating


class TestShowing:
    def test_a_beaten_hand_is_mucked_unless_its_owner_wants_the_choice(self):
        assert TableDriver("AB").deal(B_WINS).call_down().events_of("muck", "seat") == [0]
        driver = TableDriver("AB").by("A", Prefer, auto_muck=False).deal(B_WINS).finish("check", "call", "show")
        assert driver.events_of("show", "seat") == [1, 0]

    def test_showing_after_the_hand_delays_the_next_only_so_long(self):
        driver = TableDriver("AB", games=("omaha",)).deal("AsAdAhAc").finish()
        due = driver.deadline
        for card in ("As", "Ad", "Ah", "Ac"):
            driver.wait(driver.deadline - driver.now - 1).play(f"show {card}", by="B")
        assert due < driver.deadline <= due + 5_000


class TestWaitingList:
    def test_a_free_seat_is_offered_to_the_first_and_then_to_the_next(self):
        driver = TableDriver("AB").by("C", Wait).by("D", Wait).by("A", Leave)
        with refused("table_full"):
            driver.sit("D")
        assert (driver.seating, driver.wait(60_000).seating) == ("CB", "DB")

    def test_nobody_waits_twice_or_from_a_seat(self):
        with refused("already_waiting"):
            TableDriver("AB").by("C", Wait).by("C", Wait)
        with refused("already_seated"):
            TableDriver("AB").by("A", Wait)

    def test_the_list_has_an_end(self):
        driver = TableDriver("AB")
        for number in range(50):
            driver.by(str(number), Wait)
        with refused("waiting_list_full"):
            driver.by("C", Wait)


class TestBots:
    def full_with_a_bot(self):
        return TableDriver("AB.").host(AddBot, BOTS).deal()

    def test_a_bot_gives_its_seat_to_a_person_when_the_hand_ends(self):
        driver = self.full_with_a_bot().sit("C", 700)
        assert driver.seating == "AB*"
        assert (driver.finish().seating, driver.stacks["C"]) == ("ABC", 700)

    def test_one_bot_makes_room_for_one_person(self):
        with refused("table_full"):
            self.full_with_a_bot().sit("C").sit("D")

    def test_a_bot_is_spare_if_a_person_who_is_leaving_makes_room_for_the_first_in_line(self):
        driver = self.full_with_a_bot().by("B", Leave).sit("C").sit("D")
        assert sorted(driver.finish().seating) == ["A", "C", "D"]

    def test_a_person_who_stops_waiting_gets_their_chips_back(self):
        assert self.full_with_a_bot().sit("C", 700).by("C", Leave).events_of("cash_out", "player", "amount") == [
            ("C", 700)
        ]

    def test_house_bots_fill_all_but_one_seat(self):
        driver = TableDriver(seats=6, house_bots=BOTS).sit("A")
        assert sorted(driver.seating) == sorted("A****.")
        assert sorted(driver.sit("B").seating) == sorted("AB***.")

    def test_at_a_table_for_two_one_bot_waits_for_a_person(self):
        driver = TableDriver(seats=2, house_bots=BOTS).wait(0)
        assert driver.seating == "*."
        assert driver.sit("A").deal().seating == "*A"

    def test_bots_idle_when_no_person_is_playing(self):
        assert TableDriver(seats=6, house_bots=BOTS).sit("A").skip().by("A", SitOut).deadline is None

    def test_a_bot_that_busts_buys_in_again(self):
        driver = TableDriver("A.").host(AddBot, BOTS).deal(f"KsKd AsAd {DRY_BOARD}").play("raise 1000").call_down()
        assert driver.stacks == {"A": 2000, "bot0": 1000}

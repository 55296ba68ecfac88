from engine.table import clocks
from engine.table.commands import AddBot, Deal, Leave, PostOdds, Reserve, SitIn, Tick
from tests.engine.hand.dealer import DRY_BOARD, refused
from tests.engine.table.driver import BOTS, TableDriver


class TestDealing:
    def test_hands_are_dealt_by_themselves_from_two_players(self):
        driver = TableDriver("A.")
        assert driver.deadline is None
        driver.sit("B")
        assert driver.wait(driver.table.deal_at - 1).table.hand is None
        assert driver.wait(1).table.hand_number == 1

    def test_a_showdown_stays_on_the_table_for_longer_than_a_walk(self):
        walk, showdown = TableDriver("AB").skip(), TableDriver("AB").deal().call_down()
        assert 0 < walk.deadline - walk.now < showdown.deadline - showdown.now

    def test_an_all_in_is_run_out_a_street_at_a_time_with_odds_for_each(self):
        driver = TableDriver("AB").deal().play("raise 1000, call")
        assert (driver.table.hand.board, clocks.wants_odds(driver.table)) == ((), True)
        odds = PostOdds(1, clocks.cards_dealt(driver.table.hand), (0.25, 0.75))
        assert [seat["hand"]["equity"] for seat in driver.do(odds).view()["seats"]] == [0.75, 0.25]
        assert len(driver.wait(driver.deadline - driver.now).table.hand.board) == 3
        assert driver.view()["seats"][0]["hand"]["equity"] is None
        with refused("stale"):
            driver.do(odds)

    def test_a_manual_table_has_no_timers(self):
        driver = TableDriver("AB", manual=True)
        assert (driver.deadline, driver.wait(10**9).table.hand) == (None, None)
        assert driver.do(Deal()).wait(10**9).turn == "A"
        with refused("hand_in_progress"):
            driver.do(Deal())
        assert driver.play("raise 1000, call").table.hand.phase == "over"

    def test_a_bot_is_due_well_before_its_clock_ends(self):
        driver = TableDriver("AB.").host(AddBot, BOTS).deal()
        assert clocks.bot_due_at(driver.table) is None
        assert driver.now < driver.play("call, call").deadline == clocks.bot_due_at(driver.table) < driver.now + 2_000


class TestTimeouts:
    def test_a_player_has_their_time_and_then_their_bank(self):
        driver = TableDriver("ABC", action_seconds=10, time_bank_seconds=20).deal()
        assert driver.wait(29_999).turn == "A"
        assert driver.wait(1).events_of("timeout", "player") == ["A"]

    def test_only_time_past_the_clock_comes_from_the_bank_and_it_grows_back(self):
        driver = TableDriver("ABC", action_seconds=10, time_bank_seconds=20).deal()
        driver.wait(14_000).play("fold").wait(9_000).play("fold")
        assert (driver.seat("A").time_bank, driver.seat("B").time_bank) == (16_000, 20_000)
        driver.deal()
        assert (driver.seat("A").time_bank, driver.seat("B").time_bank) == (17_000, 20_000)

    def test_a_timeout_checks_if_that_is_free_and_otherwise_folds(self):
        assert TableDriver("AB").deal().time_out().events_of("fold", "seat") == [0]
        assert TableDriver("AB").deal().play("call").time_out().events_of("check", "seat") == [1]

    def test_it_stands_pat_in_a_draw_and_discards_where_it_must(self):
        assert TableDriver("AB", games=("draw",)).deal().play("call, check").time_out().events_of("draw", "count") == [
            0
        ]
        driver = TableDriver("AB", games=("pineapple",)).deal("As2cAd").play("call, check").time_out()
        assert driver.events_of("discarded", "cards") == [("2c",)]

    def test_it_brings_in(self):
        assert TableDriver("AB", games=("stud",)).deal().time_out().events_of("bring_in", "amount") == [5]

    def test_it_runs_it_once_and_mucks_without_counting_against_the_player(self):
        driver = TableDriver("AB", run_it_twice=True).deal().play("raise 1000, call").time_out()
        assert (len(driver.events_of("run_once")), driver.events_of("timeout")) == (1, [])

    def test_after_two_in_a_row_the_player_sits_out_and_is_not_waited_for(self):
        driver = TableDriver("AB").deal().play("call").time_out().time_out()
        assert driver.seat("B").sitting_out
        assert (driver.play("check").turn, driver.table.hand.street) == ("A", 2)
        assert driver.by("B", SitIn).play("check").turn == "B"

    def test_acting_in_between_forgives_one(self):
        driver = TableDriver("AB").deal().play("call").time_out().play("check, check").time_out()
        assert not driver.seat("B").sitting_out

    def test_an_absent_player_still_wins_with_the_best_hand(self):
        driver = TableDriver("AB").deal(f"AsAd KsKd {DRY_BOARD}").play("call").time_out().time_out().call_down()
        assert driver.stacks == {"A": 990, "B": 1010}


class TestRaces:
    def test_a_timer_from_the_last_hand_does_nothing_in_the_next(self):
        driver = TableDriver("ABC").deal()
        old_deadline = driver.deadline
        before = driver.finish().deal().table
        assert driver.wait(old_deadline - driver.now).wait(0).table == before

    def test_a_timer_that_fires_twice_acts_once(self):
        assert TableDriver("ABC").deal().time_out().do(Tick()).events_of("fold", "seat") == [0]

    def test_a_click_that_loses_to_the_timeout_is_refused_even_if_it_is_that_players_turn_again(self):
        driver = TableDriver("AB").deal().play("call")
        click = driver.answer("check")
        assert driver.time_out().turn == "B"
        with refused("stale"):
            driver.do(click)

    def test_a_click_from_the_last_hand_is_refused(self):
        driver = TableDriver("AB").deal()
        click = driver.answer("fold")
        with refused("stale"):
            driver.do(click).do(click)
        with refused("stale"):
            driver.skip().deal().do(click)

    def test_a_neighbour_sitting_down_does_not_void_a_click(self):
        driver = TableDriver("AB.").deal()
        click, clock = driver.answer("call"), driver.table.clock
        assert driver.wait(500).sit("C").table.clock == clock
        assert driver.do(click).turn == "B"

    def test_a_player_who_returns_just_as_a_hand_starts_is_in_it_or_out_of_it_whole(self):
        def away():
            return TableDriver("ABC").deal().time_out().finish().deal().play("call, call").time_out().finish()

        early, late = away().by("A", SitIn).deal(), away().deal().by("A", SitIn)
        assert len(early.view("A")["me"]["cards"]) == 2
        assert (late.view("A")["me"]["cards"], late.dealt_in) == ((), "BC")
        with refused("not_in_hand"):
            late.play("fold", by="A")
        assert "A" in late.finish().skip(2).dealt_in

    def test_someone_who_has_left_cannot_show_cards_in_their_successors_seat(self):
        driver = TableDriver("AB").skip().by("A", Leave).sit("C")
        with refused("not_in_hand"):
            driver.play("show", by="A")


class TestWhatIsDue:
    def test_a_bot_moves_after_its_delay_and_times_out_when_its_clock_ends(self):
        table = TableDriver("AB.").host(AddBot, BOTS).deal().play("call, call").table
        times = (table.clock.started, clocks.bot_due_at(table), table.clock.ends)
        assert [clocks.due(table, now) for now in times] == [None, "bot", "timeout"]

    def test_nobody_times_out_at_a_manual_table(self):
        table = TableDriver("AB", manual=True).do(Deal()).table
        assert (clocks.due(table, table.clock.ends), clocks.is_overdue(table, table.clock.ends)) == (None, False)


class TestOutages:
    def test_a_deadline_that_passed_while_the_server_was_away_starts_again(self):
        driver = TableDriver("AB").deal().wait(3_600_000)
        assert (driver.turn, driver.deadline - driver.now, driver.events_of("timeout")) == ("A", 55_000, [])
        assert driver.play("call").seat("A").time_bank == 30_000

    def test_a_restart_gives_back_the_time_and_keeps_the_turn(self):
        driver = TableDriver("AB").deal()
        click, started, driver.now = driver.answer("call"), driver.now, driver.deadline
        assert driver.do(Tick(), was_up_since=lambda time: time > started).deadline == driver.now + 55_000
        assert driver.do(click).turn == "B"

    def test_a_reserved_seat_outlasts_it(self):
        assert TableDriver("AB.").deal().by("C", Reserve).wait(3_600_000).seating == "ABC"

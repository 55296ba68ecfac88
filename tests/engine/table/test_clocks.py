from engine.table import clocks
from engine.table.commands import AddBot, Deal, Leave, PostOdds, Reserve, SitIn, Tick
from tests.engine.hand.dealer import DRY_BOARD, refused
from tests.engine.table.room import BOTS, Room


class TestDealing:
    def test_hands_are_dealt_by_themselves_from_two_players(self):
        room = Room("A.")
        assert room.deadline is None
        room.sit("B")
        assert room.wait(room.table.deal_at - 1).table.hand is None
        assert room.wait(1).table.hand_number == 1

    def test_a_showdown_stays_on_the_table_for_longer_than_a_walk(self):
        walk, showdown = Room("AB").skip(), Room("AB").deal().call_down()
        assert 0 < walk.deadline - walk.now < showdown.deadline - showdown.now

    def test_an_all_in_is_run_out_a_street_at_a_time_with_odds_for_each(self):
        room = Room("AB").deal().play("raise 1000, call")
        assert (room.table.hand.board, clocks.wants_odds(room.table)) == ((), True)
        odds = PostOdds(1, clocks.cards_dealt(room.table.hand), (0.25, 0.75))
        assert [seat["hand"]["equity"] for seat in room.do(odds).view()["seats"]] == [0.75, 0.25]
        assert len(room.wait(room.deadline - room.now).table.hand.board) == 3
        assert room.view()["seats"][0]["hand"]["equity"] is None
        with refused("stale"):
            room.do(odds)

    def test_a_manual_table_has_no_timers(self):
        room = Room("AB", manual=True)
        assert (room.deadline, room.wait(10**9).table.hand) == (None, None)
        assert room.do(Deal()).wait(10**9).turn == "A"
        with refused("hand_in_progress"):
            room.do(Deal())
        assert room.play("raise 1000, call").table.hand.phase == "over"

    def test_a_bot_is_due_well_before_its_clock_ends(self):
        room = Room("A.").host(AddBot, BOTS).deal()
        assert clocks.bot_due_at(room.table) is None
        assert room.now < room.play("call").deadline == clocks.bot_due_at(room.table) < room.now + 2_000


class TestTimeouts:
    def test_a_player_has_their_time_and_then_their_bank(self):
        room = Room("ABC", action_seconds=10, time_bank_seconds=20).deal()
        assert room.wait(29_999).turn == "A"
        assert room.wait(1).told("timeout", "player") == ["A"]

    def test_only_time_past_the_clock_comes_from_the_bank_and_it_grows_back(self):
        room = Room("ABC", action_seconds=10, time_bank_seconds=20).deal()
        room.wait(14_000).play("fold").wait(9_000).play("fold")
        assert (room.seat("A").time_bank, room.seat("B").time_bank) == (16_000, 20_000)
        room.deal()
        assert (room.seat("A").time_bank, room.seat("B").time_bank) == (17_000, 20_000)

    def test_a_timeout_checks_if_that_is_free_and_otherwise_folds(self):
        assert Room("AB").deal().time_out().told("fold", "seat") == [0]
        assert Room("AB").deal().play("call").time_out().told("check", "seat") == [1]

    def test_it_stands_pat_in_a_draw_and_discards_where_it_must(self):
        assert Room("AB", games=("draw",)).deal().play("call, check").time_out().told("draw", "count") == [0]
        room = Room("AB", games=("pineapple",)).deal("As2cAd").play("call, check").time_out()
        assert room.told("discarded", "cards") == [("2c",)]

    def test_it_brings_in(self):
        assert Room("AB", games=("stud",)).deal().time_out().told("bring_in", "amount") == [5]

    def test_it_runs_it_once_and_mucks_without_counting_against_the_player(self):
        room = Room("AB", run_it_twice=True).deal().play("raise 1000, call").time_out()
        assert (len(room.told("run_once")), room.told("timeout")) == (1, [])

    def test_after_two_in_a_row_the_player_sits_out_and_is_not_waited_for(self):
        room = Room("AB").deal().play("call").time_out().time_out()
        assert room.seat("B").sitting_out
        assert (room.play("check").turn, room.table.hand.street) == ("A", 2)
        assert room.by("B", SitIn).play("check").turn == "B"

    def test_acting_in_between_forgives_one(self):
        room = Room("AB").deal().play("call").time_out().play("check, check").time_out()
        assert not room.seat("B").sitting_out

    def test_an_absent_player_still_wins_with_the_best_hand(self):
        room = Room("AB").deal(f"AsAd KsKd {DRY_BOARD}").play("call").time_out().time_out().call_down()
        assert room.stacks == {"A": 990, "B": 1010}


class TestRaces:
    def test_a_timer_from_the_last_hand_does_nothing_in_the_next(self):
        room = Room("ABC").deal()
        old_deadline = room.deadline
        before = room.finish().deal().table
        assert room.wait(old_deadline - room.now).wait(0).table == before

    def test_a_timer_that_fires_twice_acts_once(self):
        assert Room("ABC").deal().time_out().do(Tick()).told("fold", "seat") == [0]

    def test_a_click_that_loses_to_the_timeout_is_refused_even_if_it_is_that_players_turn_again(self):
        room = Room("AB").deal().play("call")
        click = room.answer("check")
        assert room.time_out().turn == "B"
        with refused("stale"):
            room.do(click)

    def test_a_click_from_the_last_hand_is_refused(self):
        room = Room("AB").deal()
        click = room.answer("fold")
        with refused("stale"):
            room.do(click).do(click)
        with refused("stale"):
            room.skip().deal().do(click)

    def test_a_neighbour_sitting_down_does_not_void_a_click(self):
        room = Room("AB.").deal()
        click, clock = room.answer("call"), room.table.clock
        assert room.wait(500).sit("C").table.clock == clock
        assert room.do(click).turn == "B"

    def test_a_player_who_returns_just_as_a_hand_starts_is_in_it_or_out_of_it_whole(self):
        def away():
            return Room("ABC").deal().time_out().finish().deal().play("call, call").time_out().finish()

        early, late = away().by("A", SitIn).deal(), away().deal().by("A", SitIn)
        assert len(early.view("A")["me"]["cards"]) == 2
        assert (late.view("A")["me"]["cards"], late.dealt_in) == ((), "BC")
        with refused("not_in_hand"):
            late.play("fold", by="A")
        assert "A" in late.finish().skip(2).dealt_in

    def test_someone_who_has_left_cannot_show_cards_in_their_successors_seat(self):
        room = Room("AB").skip().by("A", Leave).sit("C")
        with refused("not_in_hand"):
            room.play("show", by="A")


class TestWhatIsDue:
    def test_a_bot_moves_after_its_delay_and_times_out_when_its_clock_ends(self):
        table = Room("A.").host(AddBot, BOTS).deal().play("call").table
        times = (table.clock.started, clocks.bot_due_at(table), table.clock.ends)
        assert [clocks.due(table, now) for now in times] == [None, "bot", "timeout"]

    def test_nobody_times_out_at_a_manual_table(self):
        table = Room("AB", manual=True).do(Deal()).table
        assert (clocks.due(table, table.clock.ends), clocks.is_overdue(table, table.clock.ends)) == (None, False)


class TestOutages:
    def test_a_deadline_that_passed_while_the_server_was_away_starts_again(self):
        room = Room("AB").deal().wait(3_600_000)
        assert (room.turn, room.deadline - room.now, room.told("timeout")) == ("A", 55_000, [])
        assert room.play("call").seat("A").time_bank == 30_000

    def test_a_restart_gives_back_the_time_and_keeps_the_turn(self):
        room = Room("AB").deal()
        click, started, room.now = room.answer("call"), room.now, room.deadline
        assert room.do(Tick(), was_up_since=lambda time: time > started).deadline == room.now + 55_000
        assert room.do(click).turn == "B"

    def test_a_reserved_seat_outlasts_it(self):
        assert Room("AB.").deal().by("C", Reserve).wait(3_600_000).seating == "ABC"

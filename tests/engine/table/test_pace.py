from engine.table import clocks
from engine.table.commands import AddBot, SitOut
from tests.engine.table.driver import BOTS, TableDriver


def with_two_bots(seating):
    return TableDriver(seating, free_entry=True).host(AddBot, BOTS).host(AddBot, BOTS)


def until_a_bot_acts(driver):
    while not driver.seat(driver.turn).bot:
        driver.play("call")
    return clocks.bot_due_at(driver.table) - driver.now


def pause(driver):
    return driver.table.deal_at - driver.now


def all_in(driver, *, folding=""):
    while driver.table.clock:
        legal = driver.view(driver.turn)["me"]["legal"]
        driver.play("fold" if driver.turn in folding else f"raise {legal['max_to']}" if legal["max_to"] else "call")
    return driver


def test_one_person_waits_for_no_bot_and_little_between_hands():
    driver = with_two_bots("A..")
    assert pause(driver) == 2_000  # The page has yet to open.
    assert until_a_bot_acts(driver.deal()) == 0
    assert pause(driver.finish()) == 600
    assert pause(driver.deal().call_down()) >= 1_850


def test_two_people_keep_the_usual_pace_until_one_sits_out():
    driver = with_two_bots("AB..").deal()
    driver.by("B", SitOut)
    assert until_a_bot_acts(driver) >= 500
    assert pause(driver.finish()) == 2_500
    assert until_a_bot_acts(driver.deal()) == 0


def test_a_run_out_pauses_only_for_a_person_who_is_in_it():
    assert pause(all_in(with_two_bots("A..").deal())) == 1_000
    folded = all_in(with_two_bots("A..").deal(), folding="A")
    assert (folded.table.live_hand, pause(folded)) == (None, 600)
    watched = all_in(with_two_bots("AB..").deal(), folding="AB")
    assert (watched.table.hand.phase, pause(watched)) == ("deal", 2_000)

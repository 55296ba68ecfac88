from engine.catalog import MIXES
from engine.table.commands import AddBot, Choose, Leave
from tests.engine.hand.dealer import refused
from tests.engine.table.driver import BOTS, TableDriver


def next_games(driver, count, fact="game"):
    return [driver.skip().events_of("hand_start", fact)[0] for _ in range(count)]


def dealers_choice(seating="ABC"):
    return TableDriver(seating, games=("holdem", "omaha", "razz"), dealers_choice=True, hands_per_game=1)


def test_a_mix_changes_game_after_a_hand_for_each_player():
    assert next_games(TableDriver("AB", games=("holdem", "razz")), 5) == ["holdem", "holdem", "razz", "razz", "holdem"]


def test_horse_is_five_fixed_limit_games():
    assert next_games(TableDriver("AB", games=MIXES["horse"], hands_per_game=1), 5, "title") == [
        f"Fixed-Limit {name}" for name in ("Hold'em", "Omaha Hi-Lo", "Razz", "Seven-Card Stud", "Stud Hi-Lo")
    ]


def test_the_choice_goes_round_the_table_and_nothing_is_dealt_until_it_is_made():
    driver = dealers_choice()
    assert (driver.turn, driver.table.deal_at) == ("A", None)
    assert next_games(driver.by("A", Choose, "Razz"), 1) == ["razz"]
    assert driver.turn == "B"


def test_only_the_chooser_chooses_and_only_from_the_list():
    with refused("out_of_turn"):
        dealers_choice().by("B", Choose, "razz")
    with refused("game_not_offered"):
        dealers_choice().by("A", Choose, "badugi")


def test_a_chooser_who_runs_out_of_time_keeps_the_last_game():
    assert next_games(dealers_choice().by("A", Choose, "omaha").skip().time_out(), 1) == ["omaha"]


def test_a_chooser_who_leaves_passes_the_choice_on():
    assert dealers_choice().by("A", Leave).turn == "B"


def test_a_bot_chooses_at_once():
    driver = dealers_choice("A.").host(AddBot, BOTS).by("A", Choose, "omaha").skip()
    assert driver.events_of("next_game", "name") == ["bot0"]

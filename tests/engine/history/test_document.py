import json
from datetime import timedelta, timezone

from engine.history.export import HandDocument, document
from tests.engine.hand.dealer import DRY_BOARD
from tests.engine.history.played import CUP, NOON, every_hand, renamed, seen, tournament_table, written
from tests.engine.history.shapes import fits
from tests.engine.table.driver import TableDriver


def test_a_whole_hand():
    driver = (
        TableDriver("AB", rake_basis_points=500).deal(f"AsAd KsKd {DRY_BOARD}").play("raise 30, call, bet 40, fold")
    )
    hand = seen(driver, decimals=2, started_at=NOON.astimezone(timezone(timedelta(hours=9))))
    assert document(hand) == {
        "id": 123,
        "number": 1,
        "table": {"id": 4, "name": "Kitchen", "seats": 2},
        "tournament": None,
        "game": "holdem",
        "limit": "no-limit",
        "title": "No-Limit Hold'em",
        "decimals": 2,
        "stakes": {"small_blind": 5, "big_blind": 10, "big_bet": 0, "ante": 0, "big_blind_ante": 0, "bring_in": 0},
        "bomb_pot": False,
        "hole_card_tiebreak": False,
        "started_at": "2026-01-02T17:04:05Z",
        "ended_at": "2026-01-02T17:04:05Z",
        "button": 0,
        "viewer_seat": 0,
        "players": [
            {"seat": 1, "id": "B", "name": "B", "starting_stack": 1000, "finishing_stack": 1027}
            | {"paid": 30, "won": 57, "cards": ["??", "??"], "up": [], "shown": []},
            {"seat": 0, "id": "A", "name": "A", "starting_stack": 1000, "finishing_stack": 970}
            | {"paid": 30, "won": 0, "cards": ["Ks", "Kd"], "up": [], "shown": []},
        ],
        "streets": [
            {
                "name": "preflop",
                "run": 0,
                "board": [],
                "actions": [
                    {"type": "post", "seat": 0, "kind": "small_blind", "amount": 5, "all_in": False},
                    {"type": "post", "seat": 1, "kind": "big_blind", "amount": 10, "all_in": False},
                    {"type": "deal", "seat": 0, "cards": ["Ks", "Kd"]},
                    {"type": "raise", "seat": 0, "amount": 25, "to": 30, "all_in": False},
                    {"type": "call", "seat": 1, "amount": 20, "all_in": False},
                ],
            },
            {
                "name": "flop",
                "run": 0,
                "board": ["2c", "7h", "9d"],
                "actions": [
                    {"type": "bet", "seat": 1, "amount": 40, "to": 40, "all_in": False},
                    {"type": "fold", "seat": 0},
                    {"type": "uncalled", "seat": 1, "amount": 40},
                ],
            },
        ],
        "boards": [["2c", "7h", "9d"]],
        "pots": [
            {
                "amount": 60,
                "rake": 3,
                "winners": [{"seat": 1, "amount": 57, "run": 0, "share": None, "hand_name": None, "cards": []}],
            }
        ],
        "rake": 3,
        "bounties": [],
        "rabbit": [],
        "imported": False,
    }


def test_every_hand_has_the_declared_shape_and_adds_up():
    for hand in map(document, every_hand()):
        assert fits(hand, HandDocument)
        for pot in hand["pots"]:
            assert sum(winner["amount"] for winner in pot["winners"]) + pot["rake"] == pot["amount"]
        assert sum(pot["rake"] for pot in hand["pots"]) == hand["rake"]
        assert sum(pot["amount"] for pot in hand["pots"]) == sum(player["paid"] for player in hand["players"])
        for player in hand["players"]:
            bounties = [
                b["amount"] * ((b["seat"] == player["seat"]) - (b["payer"] == player["seat"])) for b in hand["bounties"]
            ]
            assert player["finishing_stack"] == player["starting_stack"] - player["paid"] + player["won"] + sum(
                bounties
            )


def test_a_tournament_hand_names_its_event_level_and_winning_hand():
    driver = tournament_table({"A": 100, "B": 100}, f"AsAd KsKd {DRY_BOARD}", level=3).call_down()
    hand = document(seen(driver, tournament=CUP))
    assert hand["tournament"] == {
        "id": 7,
        "name": "Friday Cup",
        "level": 3,
        "buy_in": 1000,
        "bounty": 250,
        "decimals": 2,
    }
    assert hand["pots"][0]["winners"][0]["hand_name"] == "Pair of Aces"


def test_cards_shown_after_the_hand_keep_their_places():
    deal = "AsAd2c KsKd3c  4d 5d  6h 7h  8s 9s  Tc Jc"
    driver = TableDriver("AB", games=("stud",)).deal(deal).play("bring_in, call" + ", check" * 6 + ", bet 20, fold")
    driver.play("show Jc", by="B").play("show Kd", by="B")
    assert document(seen(driver))["players"][1]["cards"] == ["Kd", "??", "3c", "5d", "7h", "9s", "Jc"]


def test_no_name_breaks_a_line():
    name = 'a\n"b\u2028\\'
    (line,) = written("ndjson", renamed(TableDriver("AB").deal().finish(), B=name)).splitlines()
    assert json.loads(line)["players"][0]["name"] == name

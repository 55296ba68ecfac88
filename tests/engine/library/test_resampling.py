from collections import Counter
from random import Random

import pytest

from engine import GAMES, Illegal, Malformed, Table
from tests.engine.library.tables import THREE, check_down, dealt, random_move


def all_that_is_seen(table, viewer):
    return table.view(viewer), [table.events(viewer, hand=n + 1) for n in range(table.view()["hand"])]


def cards_by_events(table, player):
    held = []
    for event in table.events(player):
        if event.get("player") == player and event["type"] in ("deal", "hole", "discarded"):
            kept = [card for card in held if card not in event["cards"] and card != "??"]
            held = kept if event["type"] == "discarded" else kept + event["cards"]
    return tuple(held)


def check_copy(table, viewer, seed):
    copy = table.resample(viewer, seed)
    assert all_that_is_seen(copy, viewer) == all_that_is_seen(table, viewer)
    assert all(cards_by_events(copy, player) == copy.cards(player) for player in table.stacks)
    # The copy has other hidden cards than the table, so this shows that the result does not depend on them.
    assert copy.resample(viewer, "again").snapshot() == table.resample(viewer, "again").snapshot()
    return Table.restore(copy.snapshot())  # Restoring checks that the cards in play are the pack.


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_looks_the_same_to_its_viewer_and_plays_on(game):
    random = Random(game)
    table = Table(game, seed=1, run_it_twice=True, rabbit_hunting=True)
    for number in range(min(GAMES[game].max_players, 8)):
        table.sit(f"P{number}", 300, auto_muck=number % 2)
    table.deal()
    while table.turn:
        if random.random() < 0.06:
            copy = check_copy(table, random.choice([None, *table.stacks]), random.random().hex())
            random_move(copy, random)
        random_move(table, random)
    table.show(table.cards("P1")[1:2], player="P1")
    check_copy(table, "P0", 1)


@pytest.mark.parametrize("seed", range(10))
def test_cards_that_come_round_again_after_many_reshuffles(seed):
    random, table = Random(seed), Table("27-triple", [f"P{n}" for n in range(9)], seed=seed)
    table.deal()
    while table.turn:
        if "discard" in table.legal.actions:
            table.discard(table.cards(table.turn)[: 5 if table.turn == "P0" else random.randint(1, 5)])
        else:
            table.call()
    assert sum(event["type"] == "reshuffle" for event in table.events()) > 2
    for player in table.stacks:
        table.show(player=player)
    held = Counter()
    for event in check_copy(table, "P0", seed)._position.latest:
        if event["type"] in ("hole", "discarded"):
            held.update(dict.fromkeys(event["cards"], 1 if event["type"] == "hole" else -1))
            assert set(held.values()) <= {0, 1}


def test_the_rabbit_stays_on_top_of_the_deck():
    table = dealt(rabbit_hunting=True)
    table.fold()
    table.fold()
    table.act("rabbit", player="Ann")
    assert check_copy(table, "Bob", 1)._position.table.hand.deck.cards[:5] == tuple(table.events()[-1]["cards"])


def test_no_earlier_hand_chosen_card_seed_or_undo_step_gives_anything_away():
    def copy_of(seed, bobs_cards, later):
        table = Table(players=["Ann", "Bob"], seed=seed)
        table.deal({"Ann": "As Ks", "Bob": bobs_cards})
        table.fold()
        table.deal({"Ann": "Ah Kh", "Bob": bobs_cards}, board=later)
        return table.resample("Ann", 7)

    one, other = copy_of(1, "2c 2d", "3c 4c 5c"), copy_of(2, "Qs Jd", "9d")
    assert one.snapshot() == other.snapshot()
    assert "????" in one.history("Bob", "phh", hand=1)
    with pytest.raises(Illegal, match="nothing to undo"):
        one.undo()


def test_each_unseen_card_is_about_as_likely():
    table = dealt(cards={"Ann": "As Ks", "Bob": "2c 2d"})
    counts = Counter(card for seed in range(1_000) for card in table.resample("Ann", seed).cards("Bob"))
    assert len(counts) == 50
    assert not {"As", "Ks"} & counts.keys()
    assert 20 < min(counts.values()) <= max(counts.values()) < 65


def test_without_a_seed_every_copy_and_its_next_deal_differ():
    table = check_down(dealt("omaha6"))
    copies = [table.resample("Ann"), table.resample("Ann"), table]
    for copy in copies:
        copy.deal()
    assert len({tuple(map(copy.cards, THREE)) for copy in copies}) == 3


def test_refusals():
    assert Table(players=THREE).resample("Ann").stacks == dict.fromkeys(THREE, 1_000)
    with pytest.raises(Illegal, match="no seat"):
        dealt().resample("Eve")
    with pytest.raises(Malformed, match="seed"):
        dealt().resample("Ann", 1.5)

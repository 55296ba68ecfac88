"""Honest deals and crooked ones, each with the verdict that it must get.

`python -m tests.engine.fairness.cheats` writes them to `vectors/`, for checkers in any language.
"""

import json
from pathlib import Path

from tests.engine.fairness.crook import PACK, Dealer, digest

VECTORS = Path(__file__).with_name("vectors")
CASES = {}


def case(status, reason=None, *, missing=0, abandoned=0):
    def register(play):
        CASES[play.__name__] = play, {"status": status, "reason": reason, "missing": missing, "abandoned": abandoned}

    return register


def showdown(dealer):
    return dealer.deal_all(2).fold(1).board(3).board(1).board(1).show(2).show(0)


def short_of_cards():
    """Nine players have had 45 cards and draw six, so the pack has one left for the second draw."""
    return Dealer("27-triple", 9).deal_all(5).draw(1, 5, *[0] * 7).deal(0, 1).deal(1, 5).draw(2, 1, *[0] * 7)


@case("verified")
def honest_holdem():
    return showdown(Dealer())


@case("verified")
def honest_run_twice():
    return Dealer().deal_all(2).board(3).board(1).board(1).board(1, run=1).board(1, run=1)


@case("verified")
def honest_rabbit():
    dealer = Dealer().deal_all(2).board(3).fold(0).fold(1)
    return dealer.tell("rabbit", seat=0, **dealer.showing(dealer.take(2)))


@case("verified")
def honest_stud_with_a_common_card():
    dealer = Dealer("stud", 8).deal_all(3, up=1)
    return dealer.deal_all(1, up=1).deal_all(1, up=1).deal_all(1, up=1).board(1).show(3)


@case("verified")
def honest_draw():
    return Dealer("draw").deal_all(5).draw(2, 0, 3).deal(0, 2).deal(2, 3).show(2)


@case("partly_covered")
def honest_reshuffle():
    dealer = short_of_cards().tell("reshuffle")
    return dealer.deal(0, 2, [51, dealer.card(5)]).deal(1, 1, [dealer.card(0)]).show(1)


@case("sealed_only", "not_dealt_in")
def honest_to_a_spectator():
    dealer = showdown(Dealer())
    dealer.receipt["events"].remove(dealer.last("hole"))
    dealer.receipt |= {"seat": None, "witness": None}
    return dealer


@case("sealed_only", "no_pledge")
def my_pledge_left_out():
    return showdown(Dealer(unpledged=[0]))


@case("sealed_only", "seed_missing", missing=1)
def my_seed_ignored():
    return showdown(Dealer(ignored=[0]))


@case("verified", missing=1)
def another_seed_ignored():
    return showdown(Dealer(ignored=[1], unpledged=[2]))


@case("failed", "wrong_position")
def seed_listed_but_not_used():
    dealer = Dealer()
    dealer.order = Dealer(ignored=[0]).order
    return showdown(dealer)


@case("failed", "bad_seed")
def seed_replaced():
    dealer = Dealer()
    dealer.receipt["seeds"][1] = digest("a luckier seed")
    return showdown(dealer.sign())


@case("sealed_only", "not_my_seed")
def pledge_made_in_my_name():
    dealer = Dealer()
    dealer.receipt["witness"]["seed"] = digest("what I really chose")
    return showdown(dealer)


@case("failed", "manifest_replaced")
def manifest_replaced_after_the_reveal():
    dealer = Dealer(deck=2)
    dealer.receipt["witness"] = Dealer().receipt["witness"]
    return showdown(dealer)


@case("sealed_only", "not_my_seed", abandoned=1)
def manifest_abandoned_and_my_seed_used_again():
    first = Dealer().receipt
    dealer = Dealer(deck=2, abandoned=[first["digest"]])
    dealer.receipt["witness"] = first["witness"]
    return showdown(dealer)


@case("verified", abandoned=1)
def manifest_abandoned_openly():
    return showdown(Dealer(abandoned=[digest("an earlier manifest")]))


@case("failed", "bad_lists")
def deck_changed_after_the_seal():
    dealer, other = Dealer(), Dealer(deck=2)
    dealer.slots, dealer.salts = other.slots, other.salts
    dealer.receipt |= {"slots": other.receipt["slots"], "cards": other.receipt["cards"]}
    return showdown(dealer)


@case("failed", "wrong_fingerprint")
def false_fingerprint():
    dealer = showdown(Dealer())
    dealer.receipt["fingerprint"] = Dealer(deck=2).receipt["fingerprint"]
    return dealer


@case("failed", "wrong_hand")
def button_changed_at_the_deal():
    dealer = Dealer()
    start = dealer.last("hand_start")
    start |= {"button": 0, "players": start["players"][1:] + start["players"][:1]}
    dealer.seats = [1, 2, 0]
    return showdown(dealer)


@case("failed", "bad_manifest")
def button_changed_in_the_manifest():
    dealer = showdown(Dealer())
    dealer.receipt["manifest"]["button"] = 0
    return dealer


@case("failed", "bad_opening")
def card_swapped():
    dealer = Dealer()
    one, other = dealer.order[0], dealer.order[40]
    dealer.slots[one], dealer.slots[other] = dealer.slots[other], dealer.slots[one]
    return showdown(dealer)


@case("failed", "bad_opening")
def card_sealed_in_two_slots():
    return showdown(Dealer(slots=["As"] * 52))


@case("failed", "wrong_position")
def card_dealt_twice():
    return Dealer().deal_all(2).board(3, [6, 7, 0])


@case("failed", "duplicate_card")
def card_shown_twice():
    return Dealer().deal_all(2).board(3).board(1).board(1).show(2, [4, 4])


@case("failed", "wrong_position")
def dealing_seconds():
    return Dealer().deal_all(2).board(3).board(1).board(1, [11])


@case("failed", "wrong_position")
def showing_a_folded_players_card():
    return Dealer().deal_all(2).fold(1).board(3).board(1).board(1).show(2, [4, 2])


@case("failed", "wrong_position")
def showing_a_discarded_card():
    return Dealer("draw").deal_all(5).draw(0, 2, 0).deal(1, 2).show(1, [5, 6, 7, 8, 15])


@case("failed", "wrong_deal")
def burning_a_card_by_dealing_it():
    return Dealer().deal_all(2).deal(1, 1).board(3)


@case("failed", "wrong_deal")
def dealing_out_of_turn():
    return Dealer().deal(1, 2).deal(0, 2).deal(2, 2)


@case("failed", "wrong_deal")
def discarding_before_everyone_is_dealt():
    return Dealer("pineapple").deal(0, 3).tell("discard", seat=0, count=1).deal(1, 3).deal(2, 3)


@case("failed", "wrong_deal")
def dealing_to_a_folded_seat():
    return Dealer("stud").deal_all(3, up=1).fold(1).deal(0, 1, up=1).deal(1, 1, up=1)


@case("failed", "wrong_deal")
def serving_more_than_was_drawn():
    return Dealer("draw").deal_all(5).draw(0, 2, 1).deal(1, 3).deal(2, 1)


@case("failed", "missing_opening")
def opening_missing():
    dealer = showdown(Dealer())
    dealer.last("board")["openings"] = []
    return dealer


@case("failed", "missing_opening")
def opening_missing_at_the_showdown():
    dealer = Dealer().deal_all(2).board(3).board(1).board(1)
    return dealer.show(2, [4, dealer.card(40)])


@case("failed", "missing_opening")
def my_own_cards_withheld():
    dealer = showdown(Dealer())
    dealer.receipt["events"].remove(dealer.last("hole"))
    return dealer


@case("failed", "missing_opening")
def board_card_withheld():
    return Dealer().deal_all(2).board(3, [6, 7, "??"])


@case("failed", "needless_reshuffle")
def reshuffle_with_cards_left():
    return Dealer("draw").deal_all(5).draw(1, 0, 0).tell("reshuffle").deal(0, 1, [PACK[0]])


@case("failed", "duplicate_card")
def my_own_discard_dealt_back():
    dealer = short_of_cards().tell("reshuffle")
    return dealer.deal(0, 2, [51, dealer.card(1)])


@case("failed", "duplicate_card")
def my_card_shown_by_a_drawer():
    dealer = short_of_cards().tell("reshuffle")
    return dealer.deal(0, 2, [51, dealer.card(5)]).deal(1, 1, [dealer.card(4)]).show(1)


def vector(name):
    play, verdict = CASES[name]
    return json.dumps({"verdict": verdict, "receipt": play().receipt}, separators=(",", ":")) + "\n"


if __name__ == "__main__":
    VECTORS.mkdir(exist_ok=True)
    for name in CASES:
        (VECTORS / f"{name}.json").write_text(vector(name))

import pytest

from engine.deck import Deck
from engine.errors import BrokenInvariant
from engine.hand import audit
from engine.records import replace
from tests.engine.hand.dealer import Dealt


def tampered(hand, index, **changes):
    return hand.with_player(index, replace(hand.players[index], **changes))


PLAYING, OVER = Dealt(3, "AsAd KsKd").hand, Dealt(2).play("fold").hand


@pytest.mark.parametrize(
    ("hand", "complaint"),
    [
        (tampered(PLAYING, 2, stack=1001), "began with 3000 chips and has 3001"),
        (tampered(PLAYING, 2, stack=1001, bet=-1), "negative"),
        (tampered(PLAYING, 0, cards=("As", "Ks")), "not the pack"),
        (replace(PLAYING, deck=Deck(PLAYING.deck.cards[1:], "")), "not the pack"),
        (tampered(PLAYING, 2, folded=True), "wrong players"),
        (replace(PLAYING, queue=()), "wrong players"),
        (tampered(OVER, 0, folded=True), "folded player was paid"),
        (tampered(OVER, 0, stack=1004, paid=1), "unpaid"),
    ],
)
def test_the_audit_notices(hand, complaint):
    with pytest.raises(BrokenInvariant, match=complaint):
        audit(hand)


def test_a_hand_in_a_log_or_a_traceback_gives_no_card_away():
    assert not [card for card in PLAYING.rules.game.pack if repr(str(card)) in repr(PLAYING)]

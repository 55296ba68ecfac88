"""The dealer's side of a seal. The slots and their salts all follow from one secret, which is never revealed."""

from functools import cached_property, lru_cache
from hashlib import shake_256

from engine.cards import Cards
from engine.deck import Deck, arrangement
from engine.events import CardOpening
from engine.fairness import scheme

SALT_DIGITS = 64
# More than twice the 238 bits that number the orders of 54 cards, so no order is measurably likelier.
SHUFFLE_BYTES = 64


class SealedDeck:
    def __init__(self, pack: Cards, secret: str) -> None:
        self.pack, self._secret = pack, secret
        self.slots = arrangement(pack, int.from_bytes(self._derive("slots", SHUFFLE_BYTES)))
        self._salts = self._derive("salts", len(pack) * SALT_DIGITS // 2).hex()

    @cached_property
    def lists(self) -> tuple[list[str], list[str]]:
        """The commitments by slot, and in the order of the pack."""
        filled = [(slot, card, self._salt(slot)) for slot, card in enumerate(self.slots)]
        by_card = {card: scheme.card_hash(slot, card, salt) for slot, card, salt in filled}
        return [scheme.slot_hash(*each) for each in filled], [by_card[card] for card in self.pack]

    def opening(self, card: str) -> CardOpening:
        slot = self.slots.index(card)
        return {"card": card, "slot": slot, "salt": self._salt(slot)}

    def in_order(self, key: str) -> Deck:
        cards = tuple([self.slots[slot] for slot in scheme.order_of(key, len(self.slots))])
        return Deck(cards, self._derive("discards", 32).hex())

    def _salt(self, slot: int) -> str:
        return self._salts[slot * SALT_DIGITS : (slot + 1) * SALT_DIGITS]

    def _derive(self, purpose: str, size: int) -> bytes:
        return shake_256(f"{purpose} {self._secret}".encode()).digest(size)


@lru_cache(maxsize=128)
def sealed_deck(pack: Cards, secret: str) -> SealedDeck:
    """A deck is hashed to seal a hand, and needed again within a second or two to deal it and to prove its cards."""
    return SealedDeck(pack, secret)

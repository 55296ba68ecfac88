"""Proofs are not stored. The log keeps a hand's secret and seeds, and the rest is worked out as events leave."""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from engine import codec
from engine.cards import UNKNOWN, Cards
from engine.catalog import find_game
from engine.events import (
    NOBODY,
    Event,
    HandStartEvent,
    ManifestView,
    SealedEvent,
    SealView,
    ShuffleEvent,
    seen_by,
)
from engine.fairness import scheme
from engine.fairness.scheme import Manifest, Pledged
from engine.fairness.sealed_deck import SealedDeck, sealed_deck


@codec.stored()
@dataclass(frozen=True)
class Proof:
    """What it takes to open the cards of one hand."""

    game: str
    secret: str = field(repr=False)
    # An opening of one of these would tell whoever discarded it who has it now.
    redealt: Cards = field(default=(), repr=False)

    def deck(self) -> SealedDeck:
        return sealed_deck(find_game(self.game).pack, self.secret)


def seal_view(manifest: Manifest) -> SealView:
    shown: ManifestView = {
        "table": manifest.table,
        "hand": manifest.hand,
        "game": manifest.game,
        "button": manifest.button,
        "deck": manifest.deck,
        "seats": [{"seat": seat, "player": player, "pledge": pledge} for seat, player, pledge in manifest.seats],
        "abandoned": list(manifest.abandoned),
    }
    return {"manifest": shown, "digest": manifest.digest()}


def sealed(manifest: Manifest, secret: str, seeds: Sequence[str | None]) -> Event:
    """The stored record of a shuffle. It keeps a pledge only if there is no seed to work the pledge out from."""
    pairs = list(zip(manifest.seats, seeds, strict=True))
    return {
        "type": "sealed",
        "audience": NOBODY,
        "table": manifest.table,
        "secret": _packed(secret),
        "seeds": [seed and _packed(seed) for seed in seeds],
        "unrevealed": {str(seat.seat): _packed(seat.pledge) for seat, seed in pairs if seat.pledge and not seed},
        "abandoned": manifest.abandoned,
    }


def redealt(cards: Cards) -> Event:
    """Records the discards that were shuffled back. It comes before the events that deal them again."""
    return {"type": "redealt", "audience": NOBODY, "cards": cards}


def with_proofs(events: Iterable[Event], proof: Proof | None = None, *, skip: int = 0) -> list[Event]:
    """Turns stored events into those that are sent: adds the proofs, and drops the events that are for nobody.

    `proof` belongs to the hand in which the events begin. The first `skip` events are not returned, and are read only
    for what later ones need.
    """
    told: list[Event] = []
    deck: SealedDeck | None = None
    start: HandStartEvent | None = None
    for place, event in enumerate(events):
        if event["type"] == "hand_start":
            start, proof, deck = event, None, None
        elif event["type"] == "sealed" and start:
            proof = Proof(start["game"], _unpacked(event["secret"]))
            if place >= skip:
                deck = proof.deck()
                event = _shuffle(start, event, deck)
        elif event["type"] == "redealt" and proof:
            proof = Proof(proof.game, proof.secret, (*proof.redealt, *event["cards"]))
        if place < skip:
            continue
        if proof and event["type"] in ("deal", "hole", "board", "show", "rabbit"):
            deck = deck or proof.deck()
            opened = [card for card in event["cards"] if card != UNKNOWN and card not in proof.redealt]
            event = event.copy()
            event["openings"] = [deck.opening(card) for card in opened]
        if event["audience"] != NOBODY:
            told.append(event)
    return told


def receipt(events: Iterable[Event], viewer: str | None) -> dict[str, object] | None:
    """The viewer's receipt, made from one hand's stored events. It is None if the hand was dealt without a seal."""
    seen = seen_by(viewer, with_proofs(events))
    shuffle = next((event for event in seen if event["type"] == "shuffle"), None)
    if shuffle is None:
        return None
    seat = next((each["seat"] for each in shuffle["manifest"]["seats"] if each["player"] == viewer), None)
    story = [event for event in seen if event is not shuffle]
    facts = {name: value for name, value in shuffle.items() if name not in ("type", "audience")}
    return facts | {"seat": seat, "events": story}


def sealed_order(start: HandStartEvent, stored: SealedEvent) -> Cards:
    """The deck that a hand must have been dealt from."""
    deck = Proof(start["game"], _unpacked(stored["secret"])).deck()
    shuffle = _shuffle(start, stored, deck)
    return deck.in_order(scheme.key_of(shuffle["digest"], shuffle["seeds"])).cards


def _shuffle(start: HandStartEvent, stored: SealedEvent, deck: SealedDeck) -> ShuffleEvent:
    slots, cards = deck.lists
    table, seeds = stored["table"], [seed and _unpacked(seed) for seed in stored["seeds"]]
    unrevealed = {int(seat): _unpacked(pledge) for seat, pledge in stored["unrevealed"].items()}
    dealt_in = sorted((each["seat"], each["player"]) for each in start["players"])
    seats = tuple(
        Pledged(seat, player, scheme.pledge_of(table, player, seed) if seed else unrevealed.get(seat))
        for (seat, player), seed in zip(dealt_in, seeds, strict=True)
    )
    heading = (table, start["hand"], start["game"], start["button"], scheme.deck_hash(slots, cards))
    manifest = Manifest(*heading, seats, tuple(stored["abandoned"]))
    seal = seal_view(manifest)
    return {
        "type": "shuffle",
        "audience": None,
        "format": scheme.FORMAT,
        **seal,
        "slots": [*slots],
        "cards": [*cards],
        "seeds": seeds,
        "fingerprint": scheme.fingerprint_of(scheme.key_of(seal["digest"], seeds)),
    }


def _packed(digits: str) -> str:
    """Turns hex into base 64, because hex would make a full table's `sealed` event larger than a kilobyte."""
    return b64encode(bytes.fromhex(digits)).decode()


def _unpacked(text: str) -> str:
    return b64decode(text).hex()

"""Proofs are not stored. The log keeps a hand's secret and seeds, and the rest is worked out as events leave."""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from engine import codec
from engine.cards import UNKNOWN, Cards
from engine.catalog import find_game
from engine.events import NOBODY, Event, private, public, seen_by
from engine.fairness import scheme
from engine.fairness.scheme import Manifest, Pledged
from engine.fairness.sealed_deck import SealedDeck

_SHOWING_CARDS = ("deal", "hole", "board", "show", "rabbit")
_SHUFFLE_FIELDS = ("format", "manifest", "digest", "slots", "cards", "seeds", "fingerprint")


@dataclass(frozen=True)
class Proof:
    """What it takes to open the cards of one hand."""

    game: str
    secret: str = field(repr=False)
    # An opening of one of these would tell whoever discarded it who has it now.
    redealt: Cards = field(default=(), repr=False)


def sealed(manifest: Manifest, secret: str, seeds: Sequence[str | None]) -> Event:
    """All that is stored, directly after `hand_start`. A pledge is kept only where there is no seed to give it."""
    pairs = list(zip(manifest.seats, seeds, strict=True))
    return private(
        NOBODY,
        "sealed",
        table=manifest.table,
        secret=_packed(secret),
        seeds=[seed and _packed(seed) for seed in seeds],
        unrevealed={str(seat.seat): _packed(seat.pledge) for seat, seed in pairs if seat.pledge and not seed},
        abandoned=manifest.abandoned,
    )


def redealt(cards: Cards) -> Event:
    """Comes before the events that deal them again."""
    return private(NOBODY, "redealt", cards=cards)


def with_proofs(events: Iterable[Event], proof: Proof | None = None, *, skip: int = 0) -> list[Event]:
    """Stored events as they are sent, each still for its own audience. `proof` is that of the hand they begin in.

    The first `skip` are read only for what later ones need.
    """
    told: list[Event] = []
    deck: SealedDeck | None = None
    start: Event = {}
    for place, event in enumerate(events):
        kind = event["type"]
        if kind == "hand_start":
            start, proof, deck = event, None, None
        elif kind == "sealed":
            proof = Proof(start["game"], _unpacked(event["secret"]))
        elif kind == "redealt" and proof:
            proof = Proof(proof.game, proof.secret, (*proof.redealt, *event["cards"]))
        if place < skip:
            continue
        if proof and (kind == "sealed" or kind in _SHOWING_CARDS):
            deck = deck or SealedDeck(find_game(proof.game).pack, proof.secret)
            if kind == "sealed":
                event = _shuffle(start, event, deck)
            else:
                opened = [card for card in event["cards"] if card != UNKNOWN and card not in proof.redealt]
                event = event | {"openings": [deck.opening(card) for card in opened]}
        if event["audience"] != NOBODY:
            told.append(event)
    return told


def receipt(events: Iterable[Event], viewer: str | None) -> dict[str, object] | None:
    """From one hand's stored events. None if it was dealt without a seal."""
    seen = seen_by(viewer, with_proofs(events))
    shuffle = next((event for event in seen if event["type"] == "shuffle"), None)
    if shuffle is None:
        return None
    seat = next((each["seat"] for each in shuffle["manifest"]["seats"] if each["player"] == viewer), None)
    story = [event for event in seen if event is not shuffle]
    return {name: shuffle[name] for name in _SHUFFLE_FIELDS} | {"seat": seat, "events": story}


def sealed_order(start: Event, stored: Event) -> Cards:
    """The deck that a hand must have been dealt from."""
    deck = SealedDeck(find_game(start["game"]).pack, _unpacked(stored["secret"]))
    shuffle = _shuffle(start, stored, deck)
    return deck.in_order(scheme.key_of(shuffle["digest"], shuffle["seeds"])).cards


def _shuffle(start: Event, stored: Event, deck: SealedDeck) -> Event:
    slots, cards = deck.lists()
    table, seeds = stored["table"], [seed and _unpacked(seed) for seed in stored["seeds"]]
    unrevealed = {int(seat): _unpacked(pledge) for seat, pledge in stored["unrevealed"].items()}
    dealt_in = sorted((each["seat"], each["player"]) for each in start["players"])
    seats = tuple(
        Pledged(seat, player, scheme.pledge_of(table, player, seed) if seed else unrevealed.get(seat))
        for (seat, player), seed in zip(dealt_in, seeds, strict=True)
    )
    heading = (table, start["hand"], start["game"], start["button"], scheme.deck_hash(slots, cards))
    manifest = Manifest(*heading, seats, tuple(stored["abandoned"]))
    digest = manifest.digest()
    return public(
        "shuffle",
        format=scheme.FORMAT,
        manifest=codec.encode(manifest),
        digest=digest,
        slots=slots,
        cards=cards,
        seeds=seeds,
        fingerprint=scheme.fingerprint_of(scheme.key_of(digest, seeds)),
    )


def _packed(digits: str) -> str:
    """Hex would put a full table's hand over a kilobyte."""
    return b64encode(bytes.fromhex(digits)).decode()


def _unpacked(text: str) -> str:
    return b64decode(text).hex()

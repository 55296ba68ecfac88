"""A dealer who will do anything that a test asks. It follows docs/fair-deal.md, and shares no code with the engine."""

import hashlib
import random

PACK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
TABLE, HAND, READER = 7, 12, 0


def digest(*fields):
    text = " ".join("-" if field is None else str(field) for field in ("fair-deal-1", *fields))
    return hashlib.sha256(text.encode()).hexdigest()


def shuffled(key):
    stream = iter(b"".join(bytes.fromhex(digest("draw", key, block)) for block in range(10)))
    order = list(range(52))
    for i in range(51, 0, -1):
        j = next(byte for byte in stream if byte < 256 - 256 % (i + 1)) % (i + 1)
        order[i], order[j] = order[j], order[i]
    return order


class Dealer:
    """The reader has seat 0, and is dealt to first."""

    def __init__(self, game="holdem", players=3, *, deck=1, slots=None, unpledged=(), ignored=(), abandoned=()):
        rng = random.Random(deck)
        self.slots = slots or rng.sample(PACK, 52)
        self.salts = [rng.randbytes(32).hex() for _ in PACK]
        self.seats = list(range(players))
        mine = {seat: digest("test seed", seat) for seat in self.seats}
        pledges = {
            seat: digest("pledge", TABLE, f"p{seat}", mine[seat]) for seat in self.seats if seat not in unpledged
        }
        homes = [self.slots.index(card) if card in self.slots else 0 for card in PACK]
        by_slot = [digest("slot", slot, card, self.salts[slot]) for slot, card in enumerate(self.slots)]
        by_card = [digest("card", card, slot, self.salts[slot]) for card, slot in zip(PACK, homes, strict=True)]
        heading = {"hand": HAND, "game": game, "button": None if game == "stud" else players - 1}
        manifest = {
            "table": TABLE,
            **heading,
            "deck": digest("deck", *by_slot, *by_card),
            "seats": [{"seat": seat, "player": f"p{seat}", "pledge": pledges.get(seat)} for seat in self.seats],
            "abandoned": list(abandoned),
        }
        seeds = [mine[seat] if seat in pledges and seat not in ignored else None for seat in self.seats]
        start = {"type": "hand_start", **heading, "players": [{"seat": s, "player": f"p{s}"} for s in self.seats]}
        self.receipt = {"format": "fair-deal-1", "manifest": manifest, "slots": by_slot, "cards": by_card}
        self.receipt |= {"seeds": seeds, "seat": READER, "events": [start]}
        self.sign()
        self.receipt["witness"] = {"digest": self.receipt["digest"], "seed": mine[READER]}
        self.next, self.hands = 0, {seat: [] for seat in self.seats}

    def sign(self):
        """Make the digest, the fingerprint and the order agree with whatever the manifest and the seeds now say."""
        receipt, manifest = self.receipt, self.receipt["manifest"]
        heading = [manifest[name] for name in ("table", "hand", "game", "button", "deck")]
        seats = [field for seat in manifest["seats"] for field in seat.values()]
        abandoned = manifest["abandoned"]
        receipt["digest"] = digest("manifest", *heading, len(manifest["seats"]), *seats, len(abandoned), *abandoned)
        key = digest("order", receipt["digest"], *receipt["seeds"])
        receipt["fingerprint"] = "-".join(digest("fingerprint", key)[at : at + 4] for at in (0, 4, 8, 12))
        self.order = shuffled(key)
        return self

    def card(self, position):
        return self.slots[self.order[position]]

    def showing(self, sources):
        """Each is a position in the order, or the name of a card that comes with no opening."""
        slots = [self.order[source] for source in sources if isinstance(source, int)]
        return {
            "cards": [self.card(source) if isinstance(source, int) else source for source in sources],
            "openings": [{"card": self.slots[slot], "slot": slot, "salt": self.salts[slot]} for slot in slots],
        }

    def take(self, count, sources=None):
        self.next += count
        return list(sources or range(self.next - count, self.next))

    def tell(self, kind, **facts):
        self.receipt["events"].append({"type": kind, **facts})
        return self

    def deal(self, seat, count, sources=None, *, up=0):
        sources = self.take(count, sources)
        self.hands[seat] += sources
        self.tell("deal", seat=seat, **self.showing(["??"] * (count - up) + sources[count - up :]))
        return self.tell("hole", seat=seat, **self.showing(sources)) if seat == READER and up < count else self

    def deal_all(self, count, *, up=0):
        for seat in self.seats:
            self.deal(seat, count, up=up)
        return self

    def board(self, count, sources=None, *, run=0):
        return self.tell("board", run=run, **self.showing(self.take(count, sources)))

    def show(self, seat, sources=None):
        return self.tell("show", seat=seat, **self.showing(sources or self.hands[seat]))

    def fold(self, seat):
        self.seats.remove(seat)
        return self.tell("fold", seat=seat)

    def draw(self, *counts):
        """Each throws away their oldest cards. Nobody is served yet."""
        for seat, count in zip(self.seats, counts, strict=True):
            thrown, self.hands[seat] = self.hands[seat][:count], self.hands[seat][count:]
            self.tell("draw", seat=seat, count=count)
            if seat == READER and count:
                self.tell("discarded", seat=seat, cards=self.showing(thrown)["cards"])
        return self

    def last(self, kind):
        return [event for event in self.receipt["events"] if event["type"] == kind][-1]

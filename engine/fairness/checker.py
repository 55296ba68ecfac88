"""Checking a receipt: first what the dealer committed to, and then every card that the reader saw."""

from itertools import pairwise
from typing import Literal, NamedTuple

from engine.cards import UNKNOWN
from engine.catalog import GAMES
from engine.fairness import scheme
from engine.fairness.positions import Failure, Positions, require
from engine.fairness.receipts import Opening, Receipt, Step

Status = Literal["failed", "sealed_only", "partly_covered", "verified"]


class Verdict(NamedTuple):
    status: Status
    reason: str | None
    missing: int
    abandoned: int


def check(receipt: Receipt, noted_fingerprint: str | None = None) -> Verdict:
    manifest = receipt.manifest
    missing = sum(bool(seat.pledge) and not seed for seat, seed in zip(manifest.seats, receipt.seeds, strict=False))
    counts = missing, len(manifest.abandoned)
    try:
        key = _check_commitments(receipt, noted_fingerprint)
        ran_out = _Cards(receipt, key, _check_start(receipt)).check()
    except Failure as failure:
        return Verdict("failed", failure.reason, *counts)
    if reason := _why_seed_was_not_used(receipt):
        return Verdict("sealed_only", reason, *counts)
    return Verdict("partly_covered" if ran_out else "verified", None, *counts)


def _check_commitments(receipt: Receipt, noted_fingerprint: str | None) -> str:
    """Checks the manifest and the seeds, and returns the key that orders the deck."""
    manifest, game = receipt.manifest, GAMES[receipt.manifest.game]
    require(len(receipt.slots) == len(receipt.cards) == len(game.pack), "bad_lists")
    require(scheme.deck_hash(receipt.slots, receipt.cards) == manifest.deck, "bad_lists")
    require(manifest.digest() == receipt.digest and len(manifest.seats) > 1, "bad_manifest")
    require(all(one.seat < other.seat for one, other in pairwise(manifest.seats)), "bad_manifest")
    require((manifest.button is not None) == game.has_blinds, "bad_manifest")
    seen = receipt.witness and receipt.witness.digest
    require(seen in (None, receipt.digest, *manifest.abandoned), "manifest_replaced")
    require(len(receipt.seeds) == len(manifest.seats), "bad_seed")
    for seat, seed in zip(manifest.seats, receipt.seeds, strict=True):
        require(seed is None or scheme.pledge_of(manifest.table, seat.player, seed) == seat.pledge, "bad_seed")
    key = scheme.key_of(receipt.digest, receipt.seeds)
    require(receipt.fingerprint == scheme.fingerprint_of(key), "wrong_fingerprint")
    require(noted_fingerprint in (None, receipt.fingerprint), "wrong_fingerprint")
    return key


def _check_start(receipt: Receipt) -> list[int]:
    """Checks that the hand is the one in the manifest, and returns its seats in dealing order."""
    manifest = receipt.manifest
    button = -1 if manifest.button is None else manifest.button
    dealt_in = sorted(((each.seat, each.player) for each in manifest.seats), key=lambda each: each[0] <= button)
    require(receipt.start == (manifest.hand, manifest.game, manifest.button, tuple(dealt_in)), "wrong_hand")
    seats = [seat for seat, _ in dealt_in]
    require(receipt.seat is None or receipt.seat in seats, "wrong_hand")
    return seats


def _why_seed_was_not_used(receipt: Receipt) -> str | None:
    if receipt.seat is None:
        return "not_dealt_in"
    place = [each.seat for each in receipt.manifest.seats].index(receipt.seat)
    seed, witness = receipt.seeds[place], receipt.witness
    if receipt.manifest.seats[place].pledge is None:
        return "no_pledge"
    if seed is None:
        return "seed_missing"
    if witness and (witness.seed != seed or witness.digest not in (None, receipt.digest)):
        return "not_my_seed"
    return None


class _Cards:
    def __init__(self, receipt: Receipt, key: str, seats: list[int]) -> None:
        self.receipt, game = receipt, GAMES[receipt.manifest.game]
        self.pack, self.positions = game.pack, Positions(game, seats)
        self.order = scheme.order_of(key, len(game.pack))
        self.held: dict[int, set[str]] = {seat: set() for seat in seats}  # The cards that the reader has seen.
        self.just_discarded: set[str] = set()
        self.unopened: set[str] = set()

    def check(self) -> bool:
        """Checks every card that the reader saw, and returns whether the pack ran out."""
        steps, reader = self.receipt.events, self.receipt.seat
        taken = range(0)
        for previous, step, following in zip((None, *steps), steps, (*steps[1:], None), strict=False):
            if step.type == "show":
                self._check_show(step)
            elif step.type == "discarded":
                require(step.seat == reader, "wrong_deal")
                self.held[step.seat] -= set(step.cards)
                self.just_discarded = set(step.cards)
            elif step.type == "hole":
                follows_deal = previous and (previous.type, previous.seat) == ("deal", step.seat)
                require(follows_deal and step.seat == reader and len(step.cards) == len(taken), "wrong_deal")
                require(UNKNOWN not in step.cards, "missing_opening")
                self._check_dealt(step, taken)
                self.held[step.seat] |= set(step.cards)
            else:
                taken = self.positions.follow(step)
                is_mine = step.type == "deal" and step.seat == reader
                if UNKNOWN in step.cards and (is_mine or step.type != "deal"):
                    require(is_mine and following and following.type == "hole", "missing_opening")
                self._check_dealt(step, taken)
        require(self.positions.has_dealt_everyone, "wrong_deal")
        return self.positions.next > len(self.pack)

    def _check_dealt(self, step: Step, taken: range) -> None:
        for place, (card, position) in enumerate(zip(step.cards, taken, strict=True)):
            if card == UNKNOWN:
                continue
            opening = self._opening(step, card)
            require(opening or position >= len(self.pack), "missing_opening")
            require(not opening or self.order[position : position + 1] == [opening.slot], "wrong_position")
            self._check_unique(step, place, opening)

    def _check_show(self, step: Step) -> None:
        require(step.seat in self.held, "wrong_deal")
        dealt, opened = self.positions.dealt[step.seat], []
        spare = sum(position >= len(self.pack) for position in dealt)
        for place, card in enumerate(step.cards):
            if card == UNKNOWN:
                continue
            if opening := self._opening(step, card):
                opened.append(self.order.index(opening.slot))
                require(opened[-1] in dealt, "wrong_position")
                for thrown_at, count in self.positions.throws[step.seat]:
                    kept = len({position for position in opened if position < thrown_at})
                    require(kept <= self.positions.first_cards - count, "wrong_position")
            else:
                spare -= 1
                require(spare >= 0, "missing_opening")
            self._check_unique(step, place, opening)
        self.held[step.seat] |= set(step.cards)

    def _opening(self, step: Step, card: str) -> Opening | None:
        """The card's opening, if it has one. A false opening fails the hand."""
        opening = next((each for each in step.openings if each.card == card), None)
        if opening:
            _, slot, salt = opening
            require(card in self.pack and 0 <= slot < len(self.pack), "bad_opening")
            require(scheme.slot_hash(slot, card, salt) == self.receipt.slots[slot], "bad_opening")
            require(scheme.card_hash(slot, card, salt) == self.receipt.cards[self.pack.index(card)], "bad_opening")
        return opening

    def _check_unique(self, step: Step, place: int, opening: Opening | None) -> None:
        card = step.cards[place]
        require(card not in step.cards[:place], "duplicate_card")
        if opening:
            require(card not in self.unopened, "duplicate_card")
            return
        require(card in self.pack, "duplicate_card")
        require(all(card not in held for seat, held in self.held.items() if seat != step.seat), "duplicate_card")
        if step.type == "hole":
            require(card not in self.held[step.seat] | self.just_discarded, "duplicate_card")
        self.unopened.add(card)

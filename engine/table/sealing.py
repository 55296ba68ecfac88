"""The verifiable shuffle at a table: seal the next hand during the pause, and deal it when the pause is over."""

from engine.errors import Illegal
from engine.fairness import proofs, scheme
from engine.fairness.proofs import Proof
from engine.fairness.scheme import Manifest, Pledged
from engine.fairness.sealed_deck import sealed_deck
from engine.hand import Hand
from engine.language import gettext as _
from engine.records import replace
from engine.table import clocks
from engine.table.new_hand import button_of, line_up, start_hand
from engine.table.state import Context, Offer, Offers, Seal, TableState

# A seal that comes late, as when a tournament's table is released, still leaves this long to reveal.
LEAST_REVEAL_MS = 500
NO_PAUSE_REVEAL_MS = 100
RECONNECT_MS = 2_000
MAX_ABANDONED = 20

_NO_OFFER = Offer()


def deal_now(table: TableState, context: Context, button: int | None = None) -> TableState:
    """A hand that is not sealed yet is sealed without pledges, since nobody would have time to reveal a seed."""
    if table.seal is None and context.offers is not None:
        table = _seal(table, context, Offers(context.offers.table, dict), button)
    if table.seal is not None:
        return _deal(table, table.seal, _seeds(table.seal.manifest, context), context)
    table, lineup = line_up(table, button)
    return start_hand(table, lineup, context.shuffle(table.pack), context)


def prepare(table: TableState, context: Context, button: int | None = None) -> TableState:
    """Seal the next hand. It is dealt when its time comes, which may be now."""
    if table.seal is not None:
        raise Illegal("hand_in_progress", _("The next hand is about to be dealt."))
    if context.offers is None or table.settings.manual:
        return deal_now(table, context, button)
    table = _seal(table, context, context.offers, button)
    assert table.seal is not None
    least = NO_PAUSE_REVEAL_MS if table.settings.skip_pauses else LEAST_REVEAL_MS
    has_pledges = any(seat.pledge for seat in table.seal.manifest.seats)
    deal_at = max(table.deal_at or 0, context.now + (least if has_pledges else 0))
    return deal_now(table, context) if deal_at == context.now else replace(table, deal_at=deal_at)


def tick(table: TableState, deal_at: int, context: Context) -> TableState:
    """Seals or deals the next hand, which is set for `deal_at`, if the time for either has come."""
    if table.seal is None:
        is_due = context.now >= (deal_at - clocks.SEAL_MS if context.offers else deal_at)
        return prepare(table, context) if is_due and not table.settings.tournament else table
    if context.now < deal_at:
        return table
    manifest = table.seal.manifest
    seeds = _seeds(manifest, context)
    is_short = any(seat.pledge and not seed for seat, seed in zip(manifest.seats, seeds, strict=True))
    if is_short and clocks.was_missed(deal_at, context.now):  # An outage lost the seeds, so wait for them again.
        return replace(table, deal_at=context.now + RECONNECT_MS)
    return _deal(table, table.seal, seeds, context)


def abandon(table: TableState, context: Context) -> TableState:
    """Drops the sealed hand. The next manifest lists it, or else a dealer could secretly try deck after deck."""
    if table.seal is None:
        return table
    seal = proofs.seal_view(table.seal.manifest)
    context.announce({"type": "abandoned", "audience": None, **seal})
    return replace(table, seal=None, deal_at=None, abandoned=(*table.abandoned, seal["digest"])[-MAX_ABANDONED:])


def note_reshuffle(table: TableState, before: Hand, after: Hand, context: Context) -> TableState:
    if table.proof is None:
        return table
    thrown = [*before.discards, *(card for player in before.players for card in player.discarded)]
    cards = tuple(card for card in thrown if card not in after.discards and card not in table.proof.redealt)
    context.announce(proofs.redealt(cards))
    return replace(table, proof=replace(table.proof, redealt=table.proof.redealt + cards))


def _seal(table: TableState, context: Context, offers: Offers, button: int | None) -> TableState:
    table, lineup = line_up(table, button)
    rules, offered = table.settings.rules(table.game), offers.read()
    secret = context.shuffle(rules.game.pack).secret
    players = {number: table.seat(number).player for number in sorted(lineup.seats)}
    manifest = Manifest(
        table=offers.table,
        hand=table.hand_number + 1,
        game=rules.game.key,
        button=button_of(lineup, rules),
        deck=scheme.deck_hash(*sealed_deck(rules.game.pack, secret).lists),
        seats=tuple(Pledged(seat, player, offered.get(player, _NO_OFFER).pledge) for seat, player in players.items()),
        abandoned=table.abandoned,
    )
    return replace(table, seal=Seal(lineup, manifest, secret))


def _seeds(manifest: Manifest, context: Context) -> list[str | None]:
    """Each seat's revealed seed. A seed that does not fit its pledge counts as missing."""
    offered = context.offers.read() if context.offers and any(seat.pledge for seat in manifest.seats) else {}
    seeds = [offered.get(seat.player, _NO_OFFER).seed for seat in manifest.seats]
    return [
        seed if seed and scheme.pledge_of(manifest.table, seat.player, seed) == seat.pledge else None
        for seat, seed in zip(manifest.seats, seeds, strict=True)
    ]


def _deal(table: TableState, seal: Seal, seeds: list[str | None], context: Context) -> TableState:
    manifest, pack = seal.manifest, table.pack
    deck = sealed_deck(pack, seal.secret).in_order(scheme.key_of(manifest.digest(), seeds))
    table = start_hand(table, seal.lineup, deck, context, proofs.sealed(manifest, seal.secret, seeds))
    return replace(table, seal=None, abandoned=(), proof=Proof(manifest.game, seal.secret))

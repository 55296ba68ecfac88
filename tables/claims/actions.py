"""Asking for a place, and answering.

Granting moves the seat or entry, and merges the two ledger lines. The claimant stays a player of their own, so the
holder's login, wallet, tokens, hosting and hole cards are never theirs.
"""

from contextlib import suppress
from datetime import timedelta

from django.utils.translation import gettext as _

from engine.errors import Illegal
from engine.table import Person, commands
from tables.access.claims import may_answer_claim
from tables.access.ledgers import hosts_of
from tables.accounts.queries.places import Place
from tables.claims.queries import Game, claim_refusal, game_of, open_claims, seat_of
from tables.ledger.actions import merging
from tables.ledger.actions.settling import settle_up_lock
from tables.ledger.queries.merges import merges_of
from tables.models import Claim, NightId, Player, Table
from tables.play.write_path import perform
from tables.shared import clock, throttles, topics
from tables.shared.transactions import atomic_keeping_records
from tables.tournaments.actions import handing_over
from tables.tournaments.actions.locking import locked

CLAIM_MINUTES = 15
MAX_OPEN_CLAIMS = 10


def ask(game: Game, place: Place, claimant: Player) -> None:
    """A player has one request at a time in a game, so a second one replaces their first."""
    night = NightId.of(game)
    if refusal := claim_refusal(game, place, claimant):
        raise refusal
    with settle_up_lock():
        if open_claims(night).filter(claimant=claimant, holder=place.holder).exists():
            return
        throttles.CLAIMS.spend(claimant.pk)
        open_claims(night).filter(claimant=claimant).update(status=Claim.Status.REFUSED, answered_by=claimant)
        if open_claims(night).count() >= MAX_OPEN_CLAIMS:
            message = _("Too many requests are waiting for the host. Try again once some are answered.")
            raise Illegal("too_many_claims", message, maximum=MAX_OPEN_CLAIMS)
        expires_at = clock.as_datetime(clock.now()) + timedelta(minutes=CLAIM_MINUTES)
        Claim.objects.create(**night.columns, holder=place.holder, claimant=claimant, expires_at=expires_at)
        topics.changed(topics.claims_of(night))
    seat = seat_of(game, place.holder)
    if table_id := night.table or (seat and seat.table_id):
        with suppress(Illegal):  # A table that is closed or halted takes no command, and the request stands.
            perform(table_id, commands.NoteClaim(Person(place.holder.person.id, place.name)))


def answer(night: NightId, claim_id: int, by: Player, *, confirms: bool) -> None:
    with atomic_keeping_records(), settle_up_lock():
        game, claim = game_of(night), open_claims(night).filter(pk=claim_id).first()
        if game is None or claim is None:
            raise Illegal("stale", _("That request has been answered, or has expired."))
        if not may_answer_claim(hosts_of(game), by, claim, confirms=confirms):
            raise Illegal("not_host", _("Only a host can do that, and not for themselves."))
        claim.status, claim.answered_by = Claim.Status.GRANTED if confirms else Claim.Status.REFUSED, by
        claim.save()
        if confirms:
            _grant(game, claim, by)
            open_claims(night).filter(holder=claim.holder).update(status=Claim.Status.REFUSED, answered_by=by)
        topics.changed(topics.claims_of(night))


def _grant(game: Game, claim: Claim, by: Player) -> None:
    holder, claimant = claim.holder, claim.claimant
    place = Place(holder, merges_of(claim.night).name_of(holder), None if holder.is_guest else holder)
    if refusal := claim_refusal(game, place, claimant):
        raise refusal
    merging.merge_for_claim(claim.night, by, holder.pk, claimant.pk)
    if not isinstance(game, Table):
        with locked(game.pk) as tournament:
            handing_over.accept(tournament, claim)
    elif not game.is_closed:
        perform(game.pk, commands.HandOver(by.person, holder.person.id, Person(claimant.person.id, place.name)))

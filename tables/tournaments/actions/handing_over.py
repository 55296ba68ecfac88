"""Moving an entry to a player who has come back under a new id, once a host has confirmed their claim."""

from django.db.models import Q
from django.utils.translation import gettext as _

from engine import table as engine
from engine.errors import Illegal
from engine.table import commands
from tables.ledger.queries.merges import merges_of
from tables.models import Claim, Tournament
from tables.play.write_path import perform
from tables.shared import topics
from tables.tournaments.actions.announcements import announce


def accept(tournament: Tournament, claim: Claim) -> None:
    """Leaves a seated player's claim for the director, who alone knows when a hand's knockouts have been counted."""
    pair = (claim.holder_id, claim.claimant_id)
    waiting = tournament.claims.filter(Q(holder__in=pair) | Q(claimant__in=pair), status=Claim.Status.CONFIRMED)
    entries = {entry.player_id: entry for entry in tournament.entries.filter(player__in=pair).select_related("table")}
    entry = entries.get(claim.holder_id)
    if (entry and entry.is_removed) or set(pair) & set(tournament.shut_out):
        raise Illegal("removed", _("A host has removed that player from this game."))
    if not tournament.ended_at and waiting.exists():
        raise Illegal("hand_in_progress", _("That seat is changing hands already. Wait for this hand to end."))
    if not tournament.ended_at and len(entries) == 2:
        raise Illegal("already_registered", _("Whoever asks has an entry of their own. Merge their lines instead."))
    announce(tournament, "hand_over", claim.answered_by, player=claim.holder_id)
    if claim.holder_id in tournament.muted and claim.claimant_id not in tournament.muted:
        tournament.muted.append(claim.claimant_id)
    claim.status = Claim.Status.CONFIRMED
    claim.save()
    if entry is None or entry.table is None:
        carry_out(tournament, {})
    elif entry.table.hold not in ("", "rebuy", "re_entry"):
        perform(entry.table.pk, commands.Hold(None))  # The director visits, and then holds the table again.


def carry_out(tournament: Tournament, tables: dict[int, engine.TableState]) -> None:
    """Moves the claimed entries that are at these tables, which are between hands, or at none. It updates `tables`."""
    for claim in tournament.claims.filter(status=Claim.Status.CONFIRMED).order_by("pk"):
        entry = tournament.entries.filter(player=claim.holder_id, is_removed=False).first()
        if entry and entry.table_id and entry.table_id not in tables:
            continue
        has_entry = tournament.entries.filter(player=claim.claimant_id).exists()
        if entry and not (tournament.ended_at or has_entry or claim.claimant_id in tournament.shut_out):
            if entry.table_id and claim.answered_by:
                returning = merges_of(claim.night).person(claim.claimant)
                command = commands.HandOver(claim.answered_by.person, claim.holder.person.id, returning)
                tables[entry.table_id] = perform(entry.table_id, command).stored.state
            tournament.entries.filter(pk=entry.pk).update(player=claim.claimant_id)
        claim.status = Claim.Status.GRANTED
        claim.save()
        topics.changed(topics.claims_of(claim.night), *map(topics.games_of, (claim.holder_id, claim.claimant_id)))

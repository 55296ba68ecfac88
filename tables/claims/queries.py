"""The requests for a place that are waiting, and what granting one would move."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from engine.amounts import format_chips
from engine.errors import Illegal
from tables.access.ledgers import hosts_of
from tables.accounts.queries.places import Place
from tables.ledger.queries.merges import Merges, merges_of
from tables.models import Claim, NightId, Player, Table, Tournament
from tables.shared import clock

Game = Table | Tournament


class Seated(NamedTuple):
    table_id: int
    stack: str
    is_away: bool


def game_of(night: NightId) -> Game | None:
    if night.is_tournament:
        return Tournament.objects.filter(pk=night.tournament).first()
    return Table.objects.filter(pk=night.table, tournament=None).first()


def claims_of(night: NightId) -> QuerySet[Claim]:
    return Claim.objects.filter(**night.columns).select_related("holder", "claimant").order_by("pk")


def open_claims(night: NightId) -> QuerySet[Claim]:
    return claims_of(night).filter(status=Claim.Status.ASKED, expires_at__gt=clock.as_datetime(clock.now()))


def seat_of(game: Game, player: Player) -> Seated | None:
    table = game if isinstance(game, Table) else game.tables.filter(entries__player=player).first()
    if table is None or (number := (state := table.state()).seat_of(player.person.id)) is None:
        return None
    seat = state.seat(number)
    return Seated(table.pk, format_chips(seat.stack, state.settings.decimals), seat.sitting_out or seat.absent)


def awaits_seat(game: Game, claim: Claim) -> bool:
    """Whether a host has agreed, and the seat is still in a hand."""
    if isinstance(game, Tournament):
        return claim.status == Claim.Status.CONFIRMED and not game.ended_at
    successors = [seat.successor.id for _, seat in game.state().occupied() if seat.successor]
    return str(claim.claimant_id) in successors


def lost_place(merges: Merges, player: Player | None) -> bool:
    """Whether a host has given this player's place to somebody who still has it."""
    if player is None or merges.holder_of(player.pk) == player.pk:
        return False
    return any(row.is_claim and row.source_id == player.pk and not row.undone_by_id for row in merges.rows)


def claim_refusal(game: Game, place: Place, claimant: Player | None) -> Illegal | None:
    """Returns why this place cannot be asked for, or granted, now."""
    holder, names, merges = place.holder, {"name": place.name}, merges_of(NightId.of(game))
    # Whoever took a place must not be able to keep it from its first holder by choosing a password.
    wants_it_back = claimant and lost_place(merges, claimant) and merges.holder_of(claimant.pk) == holder.pk
    if place.account and not wants_it_back:
        return Illegal("has_account", _("%(name)s has an account, so the way back is to log in.") % names)
    if game.kind != game.Kind.HOME:
        return Illegal("not_home_game", _("This game is played from wallets, so a place in it cannot be given back."))
    if _is_removed(game, holder) or (claimant and _is_removed(game, claimant)):
        return Illegal("removed", _("A host has removed that player from this game."))
    if holder.banned_at or (claimant and not claimant.is_active):
        return Illegal("removed", _("That player can no longer use this site."))
    if merges.holder_of(holder.pk) != holder.pk or claimant == holder:
        return Illegal("stale", _("That place has changed hands already."))
    if hosts_of(game) == [holder.pk]:
        message = _(
            "%(name)s is this game's only host, so nobody can confirm that it is you. If another device still knows "
            "you, use “Play on another device” on its account page. Otherwise ask whoever runs this site for a reset "
            "link, which brings back your hosting too."
        )
        return Illegal("only_host", message % names)
    return None


def _is_removed(game: Game, player: Player) -> bool:
    if player.pk in game.shut_out:
        return True
    return isinstance(game, Tournament) and game.entries.filter(player=player, is_removed=True).exists()

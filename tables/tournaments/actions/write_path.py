"""The one way for pages, the admin and scripts to change a tournament."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _

from engine.errors import Illegal
from tables.access.tournaments import hosts_tournament
from tables.ledger.actions import wallets
from tables.models import Tournament, UsedCommandId
from tables.tournaments import commands
from tables.tournaments.actions import co_hosts, deals, hosting, opening, rebuys, registration, removal
from tables.tournaments.actions.locking import locked

HANDLERS: dict[type[commands.Command], Callable[[Tournament, Any], None]] = {
    commands.Register: registration.register,
    commands.Unregister: registration.unregister,
    commands.DeclineReEntry: registration.decline_re_entry,
    commands.Rebuy: rebuys.rebuy,
    commands.DeclineRebuy: rebuys.decline_rebuy,
    commands.AddOn: rebuys.add_on,
    commands.ProposeDeal: deals.propose,
    commands.AgreeToDeal: deals.answer,
    commands.DeclineDeal: deals.answer,
    commands.Edit: opening.edit,
    commands.AddCoHost: co_hosts.add,
    commands.RemoveCoHost: co_hosts.remove,
    commands.Start: hosting.start,
    commands.Pause: hosting.pause,
    commands.Resume: hosting.resume,
    commands.SetLevel: hosting.set_level,
    commands.Remove: removal.remove,
    commands.LetBack: removal.let_back,
    commands.Mute: removal.mute,
    commands.Unmute: removal.unmute,
    commands.BarSpectators: removal.set_spectators,
    commands.AllowSpectators: removal.set_spectators,
    commands.HideFigures: removal.set_figures,
    commands.ShowFigures: removal.set_figures,
    commands.ReplaceLink: removal.replace_link,
    commands.AddBot: hosting.add_bot,
    commands.Cancel: hosting.cancel,
}
BY_NAME = {kind.name: kind for kind in HANDLERS if kind is not commands.Edit}  # An edit has a form of its own.


def perform_in_tournament(tournament_id: int, command: commands.Command, command_id: str = "") -> None:
    """Raises `PokerError` for a refusal, which has changed nothing. A player can use each id once in a tournament."""
    if isinstance(command, commands.Register) and not command.by.is_bot and _uses_wallets(tournament_id):
        # The refill has its own transaction, because accounts must not be locked before tables.
        wallets.refill(command.by)
    with locked(tournament_id) as tournament:
        if command_id and command.by:
            used = UsedCommandId.objects.filter(tournament=tournament, player=command.by, command_id=command_id)
            if used.exists():
                raise Illegal("duplicate", _("That command has been carried out already."))
            UsedCommandId.objects.create(tournament=tournament, player=command.by, command_id=command_id)
        if isinstance(command, commands.HostCommand):
            if command.by and not hosts_tournament(tournament, command.by):
                raise Illegal("not_host", _("Only the host can do that."))
            if tournament.ended_at and not isinstance(command, commands.LetBack):  # The ledger outlasts the play.
                raise Illegal("closed", _("This tournament has ended."))
        elif command.by.pk in tournament.shut_out:
            raise Illegal("removed", _("A host has removed you from this game."))
        HANDLERS[type(command)](tournament, command)


def _uses_wallets(tournament_id: int) -> bool:
    return Tournament.objects.filter(pk=tournament_id, kind=Tournament.Kind.HOUSE).exists()

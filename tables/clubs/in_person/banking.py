"""Checking a command in a cash game, and turning it into a step."""

from django.utils.translation import gettext as _

from engine.errors import Illegal, Malformed
from tables.clubs.in_person.cash import CashGame
from tables.clubs.in_person.commands import Command, NewStep


def decide(game: CashGame, command: Command, usual_buy_in: int) -> NewStep:
    if command.act not in ("buy_in", "cash_out"):
        raise Malformed("bad_act", _("That cannot be done in a cash game."))
    if command.member is None:
        raise Malformed("no_player", _("Choose a player, or type a name."))
    player = game.players.get(command.member)
    if command.act == "buy_in":
        cents = usual_buy_in if command.cents is None else command.cents
        if not cents:
            raise Malformed("bad_amount", _("A buy-in is more than zero."))
        return NewStep("earlier_buy_in" if command.is_forgotten else "buy_in", command.member, {"cents": cents})
    if player is None:
        raise Illegal("not_playing", _("That player has not bought in."))
    if command.cents is None:
        raise Malformed("bad_amount", _("Type what their chips are worth, or 0 if they have none."))
    facts = {"cents": command.cents, "sitting": player.sitting, "corrects": not player.is_playing}
    return NewStep("cash_out", command.member, facts)

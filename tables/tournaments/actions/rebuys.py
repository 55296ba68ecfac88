"""Selling rebuys and add-ons to seated players."""

from django.utils.translation import gettext as _

from engine.errors import Illegal
from engine.table import commands as table_commands
from engine.table.buy_ins import holding
from tables.models import Entry, Tournament
from tables.play.snapshots import load
from tables.play.write_path import perform
from tables.tournaments import commands
from tables.tournaments.actions import cashier
from tables.tournaments.actions.registration import seated_entry
from tables.tournaments.rebuy_rules import add_on_refusal, rebuy_refusal


def rebuy(tournament: Tournament, command: commands.Rebuy) -> None:
    rules, (entry, table_id) = tournament.format, seated_entry(tournament, command.by)
    if refusal := rebuy_refusal(tournament, entry, _chips_held(entry, table_id)):
        raise refusal
    entry.rebuys += 1
    chips = table_commands.AddChips(command.by.person.id, rules.starting_stack, "rebuy")
    _sell(tournament, entry, table_id, chips, rules.buy_in)


def decline_rebuy(tournament: Tournament, command: commands.DeclineRebuy) -> None:
    entry, table_id = seated_entry(tournament, command.by)
    if _chips_held(entry, table_id):
        raise Illegal("has_chips", _("You still have chips."))
    perform(table_id, table_commands.StopWaiting(command.by.person.id))


def add_on(tournament: Tournament, command: commands.AddOn) -> None:
    rules, (entry, table_id) = tournament.format, seated_entry(tournament, command.by)
    if refusal := add_on_refusal(tournament, entry):
        raise refusal
    entry.has_add_on = True
    chips = table_commands.AddChips(command.by.person.id, rules.add_on_chips, "add_on")
    _sell(tournament, entry, table_id, chips, rules.add_on_price)


def _chips_held(entry: Entry, table_id: int) -> int:
    state = load(table_id).state
    return holding(state, state.require_seat(entry.player.person.id)[1])


def _sell(tournament: Tournament, entry: Entry, table_id: int, chips: table_commands.AddChips, price: int) -> None:
    perform(table_id, chips)
    entry.stack += chips.amount
    tournament.chips_in_play += chips.amount
    tournament.prize_pool += price
    cashier.charge(tournament, entry, price)
    entry.save()

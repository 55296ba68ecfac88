"""Entering a tournament and withdrawing from it."""

from typing import cast

from django.db.models import F
from django.utils.translation import gettext as _

from engine.errors import Illegal
from engine.table.state import BotLevel
from tables.models import Entry, Player, Tournament
from tables.shared import topics
from tables.tournaments.actions import cashier, idleness, seating
from tables.tournaments.actions.locking import release_tables, require_running
from tables.tournaments.commands import DeclineReEntry, Register, Unregister
from tables.tournaments.rebuy_rules import re_entry_refusal, seat_refusal, undecided_on_re_entry
from tables.tournaments.wording import money


def register(tournament: Tournament, command: Register) -> None:
    price = money(tournament, tournament.format.entry_price)
    if command.price not in (None, price):
        message = _("The host has changed the price to %(price)s. Register again if you agree to it.")
        raise Illegal("price_changed", message % {"price": price})
    enter(tournament, command.by)


def decline_re_entry(tournament: Tournament, command: DeclineReEntry) -> None:
    entry = entry_of(tournament, command.by.pk)
    if refusal := re_entry_refusal(tournament, entry):
        raise refusal
    entry.has_declined_re_entry = True
    entry.save(update_fields=["has_declined_re_entry"])
    if tournament.awaits_re_entry and not undecided_on_re_entry(tournament).exists():
        release_tables(tournament)


def enter(tournament: Tournament, player: Player, bot_level: BotLevel = "normal") -> None:
    rules = tournament.format
    if not tournament.takes_entries:
        raise Illegal("registration_closed", _("Registration has closed."))
    entry = tournament.entries.filter(player=player).first()
    out = tournament.entries.filter(place__isnull=False)
    if entry is not None:
        if refusal := re_entry_refusal(tournament, entry):
            raise refusal
        out = out.filter(place__lte=entry.place)
        entry.re_entries += 1
    elif tournament.entrants >= rules.max_entrants:
        raise Illegal("tournament_full", _("The tournament is full."), maximum=rules.max_entrants)
    else:
        entry = Entry(tournament=tournament, player=player, bot_level=bot_level)
        tournament.entrants += 1
        topics.changed(topics.games_of(player.pk))
    if tournament.status == Tournament.Status.RUNNING:
        # The new entry will outlast the players who are already out, so each of them drops one place.
        out.update(place=F("place") + 1)
    entry.place, entry.stack = None, rules.starting_stack
    entry.is_absent = entry.has_declined_re_entry = False
    entry.save()
    was_waiting = tournament.awaits_re_entry
    tournament.remaining += 1
    tournament.prize_pool += rules.buy_in
    tournament.chips_in_play += rules.starting_stack
    if tournament.status == Tournament.Status.RUNNING:
        seating.seat_latecomer(tournament, entry)
        idleness.check_attendance(tournament)
        if was_waiting:
            release_tables(tournament)
    elif rules.sit_and_go and tournament.entrants == rules.max_entrants:
        seating.start(tournament)
    cashier.charge(tournament, entry, rules.entry_price)
    entry.save(update_fields=["paid"])


def unregister(tournament: Tournament, command: Unregister) -> None:
    if tournament.status != Tournament.Status.REGISTERING:
        raise Illegal("already_started", _("An entry cannot be taken back once the tournament has started."))
    withdraw(tournament, entry_of(tournament, command.by.pk))


def withdraw(tournament: Tournament, entry: Entry) -> None:
    cashier.refund(tournament, [entry])
    tournament.entrants -= 1
    tournament.remaining -= 1
    tournament.prize_pool -= tournament.format.buy_in
    tournament.chips_in_play -= entry.stack
    entry.delete()


def entry_of(tournament: Tournament, player_id: int) -> Entry:
    entry = tournament.entries.select_related("player").filter(player=player_id).first()
    if entry is None:
        raise Illegal("not_registered", _("That player is not in this tournament."))
    return entry


def seated_entry(tournament: Tournament, player: Player) -> tuple[Entry, int]:
    """The entry of a player who is still in, and the id of their table."""
    require_running(tournament)
    entry = entry_of(tournament, player.pk)
    if refusal := seat_refusal(entry):
        raise refusal
    return entry, cast(int, entry.table_id)

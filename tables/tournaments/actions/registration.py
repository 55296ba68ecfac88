"""What an entrant can buy: an entry, a re-entry, a rebuy, the add-on."""

from datetime import datetime

from django.db.models import F

from engine import codec
from engine.errors import Illegal
from engine.table import commands
from engine.table.buy_ins import holding
from engine.tournament import Format
from tables.ledger.actions import wallets
from tables.models import Entry, Player, Tournament
from tables.play.snapshots import load
from tables.play.write_path import perform
from tables.tournaments.actions import cashier, seating
from tables.tournaments.actions.locking import directing, require_running

MAX_OPEN_TOURNAMENTS_A_HOST = 20


def open_tournament(
    owner: Player | None,
    name: str,
    rules: Format,
    *,
    kind: str = Tournament.Kind.HOME,
    is_public: bool = False,
    starts_at: datetime | None = None,
) -> Tournament:
    if owner is not None and owner.own_tournaments.filter(ended_at=None).count() >= MAX_OPEN_TOURNAMENTS_A_HOST:
        message = f"You have {MAX_OPEN_TOURNAMENTS_A_HOST} tournaments under way. Finish or cancel one first."
        raise Illegal("too_many_tournaments", message, maximum=MAX_OPEN_TOURNAMENTS_A_HOST)
    if kind == Tournament.Kind.HOUSE and rules.decimals:
        raise Illegal("bad_setting", "Wallets hold whole chips only.", field="decimals")
    return Tournament.objects.create(
        owner=owner,
        name=name,
        kind=kind,
        is_public=is_public,
        stored_format=codec.dump(rules),
        starts_at=starts_at,
        due_at=round(starts_at.timestamp() * 1000) if starts_at else None,
    )


def register(tournament_id: int, player: Player) -> None:
    """Early, late, or again after going out."""
    if not player.is_bot and Tournament.objects.filter(pk=tournament_id, kind=Tournament.Kind.HOUSE).exists():
        wallets.refill(player)
    with directing(tournament_id) as event:
        enter(event, player)


def enter(event: Tournament, player: Player) -> None:
    rules = event.format
    if not event.takes_entries:
        raise Illegal("registration_closed", "Registration has closed.")
    entry = event.entries.filter(player=player).first()
    out = event.entries.filter(place__isnull=False)
    if entry is not None:
        _check_re_entry(event, entry)
        out = out.filter(place__lte=entry.place)
        entry.re_entries += 1
    elif event.entrants >= rules.max_entrants:
        raise Illegal("tournament_full", "The tournament is full.", maximum=rules.max_entrants)
    else:
        entry = Entry(tournament=event, player=player)
        event.entrants += 1
    if event.status == Tournament.Status.RUNNING:
        out.update(place=F("place") + 1)  # One more player will outlast them.
    entry.place, entry.stack = None, rules.starting_stack
    entry.save()
    event.remaining += 1
    event.prize_pool += rules.buy_in
    event.chips_in_play += rules.starting_stack
    if event.status == Tournament.Status.RUNNING:
        seating.seat_latecomer(event, entry)
    elif rules.sit_and_go and event.entrants == rules.max_entrants:
        seating.start(event)
    cashier.charge(event, entry, rules.entry_price)
    entry.save(update_fields=["paid"])


def unregister(tournament_id: int, player: Player) -> None:
    with directing(tournament_id) as event:
        if event.status != Tournament.Status.REGISTERING:
            raise Illegal("already_started", "An entry cannot be taken back once the tournament has started.")
        withdraw(event, entry_of(event, player.pk))


def withdraw(event: Tournament, entry: Entry) -> None:
    cashier.refund(event, [entry])
    event.entrants -= 1
    event.remaining -= 1
    event.prize_pool -= event.format.buy_in
    event.chips_in_play -= entry.stack
    entry.delete()


def rebuy(tournament_id: int, player: Player) -> None:
    """For a player who holds less than a starting stack, so that a double tap buys one."""
    with directing(tournament_id) as event:
        rules, (entry, table_id) = event.format, _seated(event, player)
        if not event.sells_rebuys or entry.rebuys >= rules.rebuys:
            raise Illegal("no_rebuy", "There is no rebuy to be had.")
        state = load(table_id).state
        if holding(state, state.require_seat(player.person.id)[1]) >= rules.starting_stack:
            raise Illegal("too_many_chips", "A rebuy is for those with less than a starting stack.")
        entry.rebuys += 1
        _sell(event, entry, table_id, commands.AddChips(player.person.id, rules.starting_stack, "rebuy"), rules.buy_in)


def decline_rebuy(tournament_id: int, player: Player) -> None:
    with directing(tournament_id) as event:
        _, table_id = _seated(event, player)
        state = load(table_id).state
        if holding(state, state.require_seat(player.person.id)[1]):
            raise Illegal("has_chips", "You still have chips.")
        perform(table_id, commands.StopWaiting(player.person.id))


def add_on(tournament_id: int, player: Player) -> None:
    with directing(tournament_id) as event:
        rules, (entry, table_id) = event.format, _seated(event, player)
        if not event.sells_add_ons or entry.has_add_on:
            raise Illegal("no_add_on", "There is no add-on to be had.")
        entry.has_add_on = True
        chips = commands.AddChips(player.person.id, rules.add_on_chips, "add_on")
        _sell(event, entry, table_id, chips, rules.add_on_price)


def entry_of(event: Tournament, player_id: int) -> Entry:
    entry = event.entries.select_related("player").filter(player=player_id).first()
    if entry is None:
        raise Illegal("not_registered", "That player is not in this tournament.")
    return entry


def _seated(event: Tournament, player: Player) -> tuple[Entry, int]:
    require_running(event)
    entry = entry_of(event, player.pk)
    if entry.table_id is None or entry.is_removed:
        raise Illegal("eliminated", "You are out of the tournament.")
    return entry, entry.table_id


def _sell(event: Tournament, entry: Entry, table_id: int, chips: commands.AddChips, price: int) -> None:
    perform(table_id, chips)
    entry.stack += chips.amount
    event.chips_in_play += chips.amount
    event.prize_pool += price
    cashier.charge(event, entry, price)
    entry.save()


def _check_re_entry(event: Tournament, entry: Entry) -> None:
    if entry.is_removed:
        raise Illegal("removed", "The host has removed you from this tournament.")
    if entry.place is None:
        raise Illegal("already_registered", "You are in this tournament already.")
    if entry.re_entries >= event.format.re_entries:
        raise Illegal("no_re_entry", "You have no re-entry left.", maximum=event.format.re_entries)

"""Opening a tournament, entering it and withdrawing from it."""

from datetime import datetime
from typing import cast

from django.db.models import F

from engine import codec
from engine.errors import Illegal
from engine.tournament import Format
from tables.models import Entry, Player, Tournament
from tables.shared import topics
from tables.tournaments.actions import cashier, seating
from tables.tournaments.actions.locking import require_running
from tables.tournaments.commands import Register, Unregister
from tables.tournaments.rebuy_rules import re_entry_refusal, seat_refusal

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
    tournament = Tournament.objects.create(
        owner=owner,
        name=name,
        kind=kind,
        is_public=is_public,
        stored_format=codec.dump(rules),
        starts_at=starts_at,
        due_at=round(starts_at.timestamp() * 1000) if starts_at else None,
    )
    if is_public:
        topics.changed(topics.PUBLIC_GAMES)
    elif owner:
        topics.changed(topics.games_of(owner.pk))
    return tournament


def register(tournament: Tournament, command: Register) -> None:
    enter(tournament, command.by)


def enter(tournament: Tournament, player: Player) -> None:
    rules = tournament.format
    if not tournament.takes_entries:
        raise Illegal("registration_closed", "Registration has closed.")
    entry = tournament.entries.filter(player=player).first()
    out = tournament.entries.filter(place__isnull=False)
    if entry is not None:
        if refusal := re_entry_refusal(tournament, entry):
            raise refusal
        out = out.filter(place__lte=entry.place)
        entry.re_entries += 1
    elif tournament.entrants >= rules.max_entrants:
        raise Illegal("tournament_full", "The tournament is full.", maximum=rules.max_entrants)
    else:
        entry = Entry(tournament=tournament, player=player)
        tournament.entrants += 1
        topics.changed(topics.games_of(player.pk))
    if tournament.status == Tournament.Status.RUNNING:
        # The new entry will outlast the players who are already out, so each of them drops one place.
        out.update(place=F("place") + 1)
    entry.place, entry.stack = None, rules.starting_stack
    entry.save()
    tournament.remaining += 1
    tournament.prize_pool += rules.buy_in
    tournament.chips_in_play += rules.starting_stack
    if tournament.status == Tournament.Status.RUNNING:
        seating.seat_latecomer(tournament, entry)
    elif rules.sit_and_go and tournament.entrants == rules.max_entrants:
        seating.start(tournament)
    cashier.charge(tournament, entry, rules.entry_price)
    entry.save(update_fields=["paid"])


def unregister(tournament: Tournament, command: Unregister) -> None:
    if tournament.status != Tournament.Status.REGISTERING:
        raise Illegal("already_started", "An entry cannot be taken back once the tournament has started.")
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
        raise Illegal("not_registered", "That player is not in this tournament.")
    return entry


def seated_entry(tournament: Tournament, player: Player) -> tuple[Entry, int]:
    """The entry of a player who is still in, and the id of their table."""
    require_running(tournament)
    entry = entry_of(tournament, player.pk)
    if refusal := seat_refusal(entry):
        raise refusal
    return entry, cast(int, entry.table_id)

"""Checking a command in a tournament, and turning it into a step. What is on sale follows the online rules."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from engine.errors import Illegal, Malformed
from tables.clubs.amounts import money
from tables.clubs.in_person import seating
from tables.clubs.in_person.clock import MOVES
from tables.clubs.in_person.commands import Command, NewStep
from tables.clubs.in_person.seating import Seat, Seats
from tables.clubs.in_person.tournament import Entrant, InPersonTournament
from tables.models import Entry, Tournament
from tables.tournaments.rebuy_rules import add_on_refusal, re_entry_refusal, rebuy_refusal

_REFUSALS: dict[str, Callable[[Tournament, Entry], Illegal | None]] = {
    "enter": re_entry_refusal,
    "rebuy": rebuy_refusal,
    "add_on": add_on_refusal,
}


def decide(game: InPersonTournament, command: Command, now: int) -> NewStep:
    if command.act not in _ACTS:
        raise Malformed("bad_act", _("That cannot be done in a tournament."))
    if game.deal:
        raise Illegal("deal_made", _("The players have made a deal. Undo it to play on."))
    return _ACTS[command.act](game, command, now)


def purchases_left(game: InPersonTournament, entrant: Entrant, online: Tournament) -> list[str]:
    """Returns the acts by which the player may still buy chips, whatever the level. It changes `online`."""
    acts = []
    for act, refusal in _REFUSALS.items():
        online.highest_level = game.rules.add_on_level if act == "add_on" else 0
        if not refusal(online, _as_entry(entrant)):
            acts.append(act)
    return acts


def require_deal_possible(game: InPersonTournament) -> None:
    if not game.has_started or game.is_decided or game.table_count != 1:
        raise Illegal("no_deal", _("A deal can be made at the last table, while two or more players are in."))


def _enter(game: InPersonTournament, command: Command, now: int) -> NewStep:
    if command.member is None:
        raise Malformed("no_player", _("Choose a player, or type a name."))
    entrant = game.players.get(command.member)
    if entrant and not entrant.is_out:
        raise Illegal("already_registered", _("That player is in the tournament already."))
    facts = _sale(game, entrant, command, now) if entrant else _exception(command, game.as_online(now).has_room)
    seats = seating.seat_latecomer(game.seats, command.member, game.rules.seats) if game.seats else {}
    return NewStep("re_enter" if entrant else "enter", command.member, facts | _seat_facts(seats))


def _buy_chips(game: InPersonTournament, command: Command, now: int) -> NewStep:
    _require_started(game)
    return NewStep(command.act, command.member, _sale(game, _still_in(game, command.member), command, now))


def _withdraw(game: InPersonTournament, command: Command, now: int) -> NewStep:
    _require_not_started(game)
    member = _still_in(game, command.member).member
    return NewStep("withdraw", member, _seat_facts(seating.after_leaving(game.seats, member, game.rules.seats)))


def _draw_or_start(game: InPersonTournament, command: Command, now: int) -> NewStep:
    _require_not_started(game)
    if len(game.players) < 2:
        raise Illegal("too_few_players", _("Enter at least two players first."))
    keeps_seats = command.act == "start" and game.seats
    return NewStep(
        command.act, None, _seat_facts({} if keeps_seats else seating.draw(game.remaining, game.rules.seats))
    )


def _knock_out(game: InPersonTournament, command: Command, now: int) -> NewStep:
    _require_in_play(game)
    member = _still_in(game, command.member).member
    if member in command.winners or not set(command.winners) <= set(game.remaining):
        raise Illegal("bad_winner", _("A player can be knocked out only by others who are still in."))
    if command.is_tied and not game.out:
        raise Illegal("no_tie", _("Nobody has gone out yet, so there is nobody to tie with."))
    moved = seating.after_leaving(game.seats, member, game.rules.seats)
    facts = {"winners": list(dict.fromkeys(command.winners)), "is_tied": command.is_tied}
    return NewStep("knock_out", member, facts | _seat_facts(moved))


def _balance(game: InPersonTournament, command: Command, now: int) -> NewStep:
    member = _still_in(game, command.member).member
    move = seating.next_move(game.seats, game.rules.seats, member) if game.seats else None
    if move is None or move.player != str(member):
        raise Illegal("no_move", _("Nobody has to move from that table now."))
    return NewStep("move", member, _seat_facts({member: Seat(move.destination, move.seat + 1)}))


def _pause_or_resume(game: InPersonTournament, command: Command, now: int) -> NewStep:
    _require_in_play(game)
    if game.is_paused == (command.act == "pause"):
        raise Illegal("duplicate", _("That has been done already."))
    return NewStep(command.act, None, {})


def _move_clock(game: InPersonTournament, command: Command, now: int) -> NewStep:
    _require_in_play(game)
    return NewStep("set_clock", None, {"played": game.clock.after_move(command.act, now)})


def _deal(game: InPersonTournament, command: Command, now: int) -> NewStep:
    require_deal_possible(game)
    if sorted(member for member, _stack, _share in command.shares) != sorted(game.remaining):
        raise Illegal("bad_deal", _("A deal has a share for each player who is still in."))
    left, shared = sum(game.prizes[: len(game.remaining)]), sum(share for *_player, share in command.shares)
    if shared != left:
        message = _("These shares add up to %(shared)s, but the prizes that are left add up to %(left)s.")
        raise Illegal("bad_deal", message % {"shared": money(game.cents(shared)), "left": money(game.cents(left))})
    return NewStep("deal", None, {"shares": command.shares})


def _sale(game: InPersonTournament, entrant: Entrant, command: Command, now: int) -> dict[str, object]:
    if command.act not in purchases_left(game, entrant, game.as_online(now)):
        reasons = {
            "enter": _("That player has no re-entry left."),
            "rebuy": _("That player has no rebuy left."),
            "add_on": _("There is no add-on left for that player."),
        }
        raise Illegal("sold_out", reasons[command.act])
    return _exception(command, not _REFUSALS[command.act](game.as_online(now), _as_entry(entrant)))


def _exception(command: Command, is_on_sale: bool) -> dict[str, object]:
    """A host often records a purchase a little after it was made, so they may overrule the clock. The log says so."""
    if is_on_sale:
        return {}
    if command.anyway:
        return {"is_exception": True}
    reasons = {
        "enter": _("Registration has closed."),
        "rebuy": _("Rebuys have closed."),
        "add_on": _("The add-on is not on sale in this level."),
    }
    raise Illegal("closed", reasons[command.act])


def _as_entry(entrant: Entrant) -> Entry:
    """The online rules ask only whether an entry has a table or a place, and not which."""
    where = {"place": 1} if entrant.is_out else {"table_id": 1}
    return Entry(re_entries=entrant.re_entries, rebuys=entrant.rebuys, has_add_on=entrant.has_add_on, **where)


def _seat_facts(seats: Seats) -> dict[str, object]:
    return {"seats": [[member, *seat] for member, seat in seats.items()]} if seats else {}


def _still_in(game: InPersonTournament, member: int | None) -> Entrant:
    entrant = game.players.get(member or 0)
    if entrant is None or entrant.is_out:
        raise Illegal("not_playing", _("That player is not in the tournament."))
    return entrant


def _require_not_started(game: InPersonTournament) -> None:
    if game.has_started:
        raise Illegal("already_started", _("The tournament has started already."))


def _require_started(game: InPersonTournament) -> None:
    if not game.has_started:
        raise Illegal("not_started", _("The tournament has not started."))


def _require_in_play(game: InPersonTournament) -> None:
    _require_started(game)
    if game.is_decided:
        raise Illegal("decided", _("The tournament has its winner."))


_ACTS: dict[str, Callable[[InPersonTournament, Command, int], NewStep]] = {
    "enter": _enter,
    "withdraw": _withdraw,
    "knock_out": _knock_out,
    "move": _balance,
    "deal": _deal,
    **dict.fromkeys(("rebuy", "add_on"), _buy_chips),
    **dict.fromkeys(("draw", "start"), _draw_or_start),
    **dict.fromkeys(("pause", "resume"), _pause_or_resume),
    **dict.fromkeys(MOVES, _move_clock),
}

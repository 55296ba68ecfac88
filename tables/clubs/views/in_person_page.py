"""What the page of a night in person shows."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from django.http import HttpRequest

from tables.access.clubs import hosts_club
from tables.clubs.forms.in_person import FinishingForm
from tables.clubs.in_person import differences, directing, seating, wording
from tables.clubs.in_person.cash import CashGame
from tables.clubs.in_person.tournament import CLOCK_STEPS, InPersonTournament
from tables.clubs.queries.in_person import absent_members, state_of, undoable
from tables.clubs.queries.members import member_names
from tables.clubs.views.pages import page_of
from tables.clubs.views.television import scoreboard_context
from tables.models import InPersonGame, InPersonStep, Member
from tables.shared import clock, links

Context = dict[str, Any]
Names = Mapping[int, str]

OFFERED_MEMBERS = 20  # The others are found by typing their names.


def page_context(request: HttpRequest, me: Member, game: InPersonGame) -> Context:
    names, steps = member_names(me.club), list(game.steps.order_by("pk"))
    standing = [step for step in steps if not step.is_undone]
    state, may_undo = state_of(game, standing), undoable(game, standing)
    absent = absent_members(me.club, state.players) if hosts_club(me) else []

    def worded(step: InPersonStep) -> Context:
        return {
            "id": step.pk,
            "sentence": wording.sentence(game, step, names),
            "seat_changes": wording.seat_changes(step, names),
            "at": clock.as_datetime(step.at),
            "by": names.get(step.by_id or 0),
            "undone_by": step.is_undone and names.get(step.undone_by_id or 0),
            "may_undo": step.pk in may_undo,
        }

    page = page_of(request, steps[::-1])
    latest = next((step for step in reversed(standing) if step.kind not in CLOCK_STEPS), None)
    context: Context = {
        "game": game,
        "night": game.night,
        "page": page,
        "steps": [worded(step) for step in page],
        "latest": latest and worded(latest),
        "offered": sorted(absent[:OFFERED_MEMBERS], key=lambda member: member.name.casefold()),
        "names": [member.name for member in absent],
        "finishing": FinishingForm(),
        "state": state,
    }
    if isinstance(state, CashGame):
        return context | _cash(state, names)
    context |= scoreboard_context(game, state)
    url = links.shareable(request, context["clock_path"])
    return context | _tournament(state, names) | {"clock_url": url, "reach": links.reach(url)}


def _cash(game: CashGame, names: Names) -> Context:
    players = [(names[member], player) for member, player in game.players.items()]
    amounts = [differences.Amounts(name, each.buy_ins, list(each.cash_outs.values())) for name, each in players]
    return {
        "players": players,
        "not_cashed_out": [name for name, player in players if player.is_playing],
        "difference": game.difference and differences.describe(game.difference),
        "hints": differences.hints(amounts, game.difference) if game.cashed_out else [],
    }


def _tournament(game: InPersonTournament, names: Names) -> Context:
    places, prizes, online = game.places(), game.winnings(), game.as_online(clock.now())
    rows = {
        member: {
            "entrant": entrant,
            "name": names[member],
            "seat": game.seats.get(member),
            "place": places.get(member),
            "won": game.cents(prizes.get(member, 0) + game.bounties_of(entrant)),
            "paid": game.cents(entrant.paid),
            "acts": _acts(game, entrant.is_out, directing.purchases_left(game, entrant, online)),
        }
        for member, entrant in game.players.items()
    }
    still_in = [rows[member] for member in sorted(game.players, key=lambda each: game.seats.get(each, (0, 0)))]
    still_in = [row for row in still_in if row["place"] is None]
    return {
        "tables": [(table, list(seated)) for table, seated in groupby(still_in, _table_of)],
        "placed": [rows[member] for member in sorted(places, key=places.__getitem__)],
        "last_out": ", ".join(names[member] for member in game.out[-1]) if game.out else "",
        "move": seating.next_move(game.seats, game.rules.seats),
        "prizes": [game.cents(prize) for prize in game.prizes if prize],
        "entry_price": game.cents(game.rules.entry_price),
    }


def _table_of(row: Context) -> int | None:
    return row["seat"].table if row["seat"] else None


def _acts(game: InPersonTournament, is_out: bool, purchases: Sequence[str]) -> str:
    """Returns the acts that the page offers once this player is chosen."""
    if not game.has_started:
        return "withdraw"
    if game.deal:
        return ""
    return " ".join(purchases if is_out or game.is_decided else [*purchases, "knock_out"])

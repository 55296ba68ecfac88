"""Opening a night in person, recording and undoing its steps, and finishing it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.utils.translation import gettext as _

from engine import codec
from engine.errors import Illegal, Malformed
from engine.tournament import Format
from tables.clubs import limits
from tables.clubs.actions.changes import note_change
from tables.clubs.actions.locking import as_host
from tables.clubs.actions.nights import add_night, record_results
from tables.clubs.actions.roster import member_named
from tables.clubs.in_person import banking, differences, directing, wording
from tables.clubs.in_person.cash import CashGame
from tables.clubs.in_person.commands import Command, NewStep
from tables.clubs.in_person.tournament import CLOCK_STEPS
from tables.clubs.queries.in_person import standing_steps, state_of, subject_of, undoable
from tables.clubs.queries.members import member_names, merges_in
from tables.models import ClubNight, InPersonGame, Member, ResultLine
from tables.shared import clock, topics

SHARED = "shared"  # As the taker of a difference, this stands for all the players.


def open_in_person(by: Member, rules: Format | int, name: str, source_key: str) -> ClubNight:
    """`rules` is a tournament's format, or a cash game's usual buy-in. A form that is sent twice opens one night."""
    club, is_tournament = by.club, isinstance(rules, Format)
    with as_host(by):
        if earlier := club.nights.filter(source_key=source_key).first():
            return earlier
        kind = ClubNight.Kind.IN_PERSON
        night = add_night(club, kind, club.today(), name=name, is_tournament=is_tournament, source_key=source_key)
        if isinstance(rules, Format):
            InPersonGame.objects.create(night=night, stored_format=codec.dump(rules))
        else:
            InPersonGame.objects.create(night=night, usual_buy_in=rules)
    return night


def record_step(by: Member, night_id: int, command: Command) -> None:
    with _changing(by, night_id) as game:
        if game.steps.filter(command_id=command.id).exists():
            raise Illegal("duplicate", _("That has been done already."))
        if game.steps.count() >= limits.MAX_STEPS:
            message = _("A night holds at most %(most)d steps. Finish it, and start another.")
            raise Illegal("too_many_steps", message % {"most": limits.MAX_STEPS})
        state, now = state_of(game), clock.now()
        command = replace(command, member=_player(by, command, state.players))
        if isinstance(state, CashGame):
            step = banking.decide(state, command, game.usual_buy_in)
        else:
            step = directing.decide(state, command, now)
        _require_seen(game, step, command.seen)
        game.steps.create(
            kind=step.kind,
            member_id=step.member,
            facts=step.facts,
            by=by,
            at=now,
            command_id=command.id,
            version=game.version,
        )


def undo_step(by: Member, night_id: int, step_id: int) -> None:
    with _changing(by, night_id) as game:
        if game.steps.filter(pk=step_id, is_undone=True).exists():
            raise Illegal("duplicate", _("That has been done already."))
        if step_id not in undoable(game, standing_steps(game)):
            raise Illegal("not_latest", _("Undo the later steps first."))
        game.steps.filter(pk=step_id).update(is_undone=True, undone_by=by, version=game.version)


def finish(by: Member, night_id: int, seen: int, *, in_balance: bool, taker: int | str | None = None) -> None:
    """`taker` takes a cash game's difference, if it has one: a player's id, or `SHARED`."""
    with _changing(by, night_id) as game:
        if game.steps.filter(version__gt=seen).exists():
            raise Illegal("stale", _("Something has just been recorded. Check the results, and finish again."))
        state, night = state_of(game), game.night
        if not state.players:
            raise Illegal("no_players", _("Nobody has played. Delete the night instead."))
        if not isinstance(state, CashGame) and not state.is_decided:
            raise Illegal("undecided", _("A tournament ends when one player is left, or with a deal."))
        lines = without_difference(by, night, state.lines(), taker)
        night.in_balance = in_balance
        night.save(update_fields=["in_balance"])
        record_results(night, lines)


def without_difference(
    by: Member, night: ClubNight, lines: list[ResultLine], taker: int | str | None
) -> list[ResultLine]:
    """Makes the nets add up to zero, and puts what was done in the record that every member can read."""
    difference = sum(line.net for line in lines)
    if not difference:
        return lines
    kind = "cash_over" if difference > 0 else "cash_short"
    if taker == SHARED:
        note_change(by.club, f"{kind}_shared", by, night=night, cents=abs(difference))
        return differences.shared_out(lines)
    if isinstance(taker, int) and any(line.member == taker for line in lines):
        note_change(by.club, f"{kind}_taken", by, night=night, cents=abs(difference), member=taker)
        return differences.taken_by(lines, taker)
    raise Illegal("unbalanced", " ".join([differences.describe(difference), _("Choose who takes the difference.")]))


@contextmanager
def _changing(by: Member, night_id: int) -> Iterator[InPersonGame]:
    """Yields the game at its next version, with the club locked, and tells its pages afterwards."""
    with as_host(by):
        game = InPersonGame.objects.select_related("night__club").filter(pk=night_id, night__club=by.club).first()
        if game is None or game.night.is_final:
            raise Illegal("already_final", _("This night has ended."))
        game.version += 1
        yield game
        game.save(update_fields=["version"])
        topics.changed(subject_of(night_id))


def _player(by: Member, command: Command, playing: Collection[int]) -> int | None:
    """Returns the id that the command's player has in this game, even if they have been merged with another member."""
    member = command.member
    if member is None and command.name:
        member = member_named(by.club, command.name).pk
    if member is None or member in playing:
        return member
    if not by.club.members.filter(pk=member).exists():
        raise Malformed("no_such_member", _("This club has no such member."))
    merges = merges_in(by.club)
    for other in playing:
        if merges.get(other, other) == merges.get(member, member):
            return other
    if len(playing) >= limits.MAX_PLAYERS_IN_PERSON:
        message = _("A night in person has at most %(most)d players.")
        raise Illegal("too_many_players", message % {"most": limits.MAX_PLAYERS_IN_PERSON})
    return member


def _require_seen(game: InPersonGame, step: NewStep, seen: int) -> None:
    """Two hosts may record the same thing at once. The second is refused, unless it is for another player."""
    unseen = game.steps.filter(version__gt=seen)
    if step.member is not None:
        unseen = unseen.filter(member=step.member)
    elif step.kind == "deal":
        unseen = unseen.exclude(kind__in=CLOCK_STEPS)
    else:
        unseen = unseen.filter(member=None)
    if other := unseen.order_by("version").last():
        message = (
            # Translators: The step is a whole sentence, with its full stop.
            _("Not recorded, because this has just been undone: %(step)s Try again if you still mean it.")
            if other.is_undone
            # Translators: The step is a whole sentence, with its full stop.
            else _("Not recorded, because this has just come in: %(step)s Try again if you still mean it.")
        )
        raise Illegal("stale", message % {"step": wording.sentence(game, other, member_names(game.night.club))})

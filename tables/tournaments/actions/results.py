"""Eliminating players, and finishing or cancelling a tournament."""

from collections.abc import Mapping

from django.db.models import F

from engine import table as engine
from engine.table import commands
from engine.tournament import payouts
from engine.tournament.knockouts import knocked_out_by
from tables.models import Deal, Entry, Participant, Tournament
from tables.play.write_path import perform
from tables.shared import clock
from tables.tournaments.actions import cashier, seating
from tables.tournaments.actions.announcements import announce


def eliminate(tournament: Tournament, tables: dict[int, engine.TableState]) -> None:
    """Records the stacks at these tables, which are between hands, and gives places to all who are out. It updates
    `tables`.
    """
    entries = list(tournament.entries.filter(table__in=tables).select_related("player").order_by("pk"))
    out: dict[Entry, int] = {}
    for entry in entries:
        assert entry.table_id is not None
        state = tables[entry.table_id]
        seat = state.require_seat(entry.player.person.id)[1]
        entry.stack, entry.is_absent = seat.stack, seat.absent
        if not entry.stack or entry.is_removed:
            out[entry] = 0 if entry.stack else _starting_stack(entry, state)
    Entry.objects.bulk_update(entries, ["stack", "is_absent"])
    # The host removed the winner of the last hand. One player is kept in, because somebody has to win.
    if len(out) == tournament.remaining:
        del out[max(out, key=lambda entry: (not entry.is_removed, out[entry]))]
    for entry, place in payouts.finishing_places(out, tournament.remaining).items():
        table_id = entry.table_id
        assert table_id is not None
        _award_bounty(tournament, entry, tables[table_id])
        tables[table_id] = perform(table_id, commands.Depart(entry.player.person.id, "eliminated", place)).stored.state
        Entry.objects.filter(pk=entry.pk).update(table=None, stack=0, place=place)
        tournament.remaining -= 1
        tournament.chips_in_play -= entry.stack
        announce(tournament, "eliminated", player=entry.player_id, place=place)


def finish(tournament: Tournament, deal: Mapping[str, int] | None = None) -> None:
    """Pays all the prizes and bounties. Nothing is paid earlier, so a cancellation never has to take anything back."""
    _end(tournament, Tournament.Status.FINISHED)
    entries = list(tournament.entries.select_related("player").order_by("pk"))
    standing = {entry: entry.stack for entry in entries if entry.place is None}
    for entry, place in payouts.finishing_places(standing, len(standing)).items():
        entry.place = place
        entry.bounties += tournament.format.bounty  # A player who was never knocked out gets their own bounty back.
    won = payouts.winnings({entry: entry.place or 0 for entry in entries}, tournament.prizes)
    for entry in entries:
        entry.prize = deal[entry.player.person.id] if deal and entry in standing else won[entry]
    Entry.objects.bulk_update(entries, ["place", "prize", "bounties"], batch_size=200)
    cashier.pay_prizes(tournament, entries)
    announce(tournament, "finish", players=[entry.player_id for entry in standing if entry.place == 1])


def cancel(tournament: Tournament) -> None:
    """Cancels the tournament, and refunds everything that each player paid."""
    _end(tournament, Tournament.Status.CANCELLED)
    tournament.entries.update(place=None, bounties=0)
    cashier.refund(tournament, tournament.entries.select_related("player"))


def _end(tournament: Tournament, status: str) -> None:
    for table_id in seating.open_tables(tournament).filter(is_halted=False).order_by("pk").values_list("pk", flat=True):
        perform(table_id, commands.CloseTable())
    Deal.objects.filter(tournament=tournament).delete()
    tournament.entries.update(table=None)
    tournament.status, tournament.ended_at = status, clock.as_datetime(clock.now())
    tournament.open_tables, tournament.is_hand_for_hand = 0, False
    tournament.is_paused = tournament.is_paused_by_admin = tournament.is_abandoned = False


def _starting_stack(entry: Entry, state: engine.TableState) -> int:
    dealt = Participant.objects.filter(hand__table=entry.table_id, hand__number=state.hand_number, player=entry.player)
    return dealt.values_list("starting_stack", flat=True).first() or 0


def _award_bounty(tournament: Tournament, entry: Entry, state: engine.TableState) -> None:
    """Nobody knocked out a player who was removed with chips, so their bounty goes back to them."""
    hunters = knocked_out_by(state.hand, entry.player.person.id) if state.hand and not entry.stack else []
    takers = list(dict.fromkeys(hunters)) or [entry.player.person.id]
    for taker, share in zip(takers, payouts.apportion(tournament.format.bounty, [1] * len(takers)), strict=True):
        won = {"bounties": F("bounties") + share, "knockouts": F("knockouts") + (1 if hunters else 0)}
        tournament.entries.filter(player=int(taker)).update(**won)

"""What an admin can do to a tournament."""

from typing import Any

from tables.models import Tournament
from tables.shared.admin.acts import Act
from tables.tournaments.actions.write_path import perform_in_tournament
from tables.tournaments.commands import Cancel, Pause, Resume, Start


class TournamentAct(Act):
    subject: Tournament
    permission = "change_tournament"


class StartTournament(TournamentAct):
    slug, label, about = "start", "Start now", "Seats are drawn for those who have registered."

    @classmethod
    def suits(cls, subject: Tournament) -> bool:
        return subject.status == Tournament.Status.REGISTERING

    def carry_out(self, chosen: dict[str, Any]) -> str:
        perform_in_tournament(self.subject.pk, Start(None))
        return f"Started: {self.subject}."


class PauseTournament(TournamentAct):
    slug, label, about = "pause", "Pause", "The clock stops now, and each table after its hand. Hosts cannot resume it."

    @classmethod
    def suits(cls, subject: Tournament) -> bool:
        return subject.status == Tournament.Status.RUNNING and not subject.is_paused_by_admin

    def carry_out(self, chosen: dict[str, Any]) -> str:
        perform_in_tournament(self.subject.pk, Pause(None))
        return f"Paused: {self.subject}."


class ResumeTournament(TournamentAct):
    slug, label, about = "resume", "Resume", "The clock runs, and the tables deal."

    @classmethod
    def suits(cls, subject: Tournament) -> bool:
        return subject.is_paused

    def carry_out(self, chosen: dict[str, Any]) -> str:
        perform_in_tournament(self.subject.pk, Resume(None))
        return f"Resumed: {self.subject}."


class CancelTournament(TournamentAct):
    slug, label, is_drastic = "cancel", "Cancel with refunds", True
    about = "It ends for good, and everyone gets back all that they paid."

    @classmethod
    def suits(cls, subject: Tournament) -> bool:
        return subject.ended_at is None

    def carry_out(self, chosen: dict[str, Any]) -> str:
        perform_in_tournament(self.subject.pk, Cancel(None))
        return f"Cancelled: {self.subject}."

"""What an admin can do to a table."""

from typing import Any

from django import forms

from tables.console.actions import tables
from tables.models import Table
from tables.shared.admin.acts import Act


def hand_to_void(table: Table) -> int | None:
    state = table.state()
    return state.seal.manifest.hand if state.seal else state.hand_number if state.live_hand else None


class TableAct(Act):
    subject: Table
    permission = "change_table"


class PauseTable(TableAct):
    slug, label, about = (
        "pause",
        "Pause",
        "The hand in play is finished, and no other is dealt. Its hosts cannot resume it.",
    )

    @classmethod
    def suits(cls, subject: Table) -> bool:
        return not (
            subject.tournament_id or subject.is_closed or subject.is_halted or subject.state().paused_by_operator
        )

    def carry_out(self, chosen: dict[str, Any]) -> str:
        tables.pause(self.subject.pk)
        return f"Paused: {self.subject}."


class ResumeTable(TableAct):
    slug, label, about = "resume", "Resume", "A paused table deals again. One that a fault has halted tries again."

    @classmethod
    def suits(cls, subject: Table) -> bool:
        return not subject.is_closed and (subject.is_halted or subject.summary["paused"])

    def carry_out(self, chosen: dict[str, Any]) -> str:
        tables.resume(self.subject.pk)
        return f"Resumed: {self.subject}."

    def follow_up(self) -> list[str]:
        return tables.unseat_the_banned(self.subject)


class EndGame(TableAct):
    slug, label, is_drastic = "end_game", "Close the table", True
    about = "The hand in play is finished, and then everyone is cashed out. It cannot be opened again."

    @classmethod
    def suits(cls, subject: Table) -> bool:
        return not (subject.tournament_id or subject.is_closed)

    def carry_out(self, chosen: dict[str, Any]) -> str:
        tables.end_game(self.subject.pk)
        return f"Ended: {self.subject}."


class VoidHand(TableAct):
    slug, label, permission, needs_reason, is_drastic = "void", "Void the hand", "void_hand", True, True
    about = "Every bet goes back, no card is shown, and the table deals afresh. The players are told your reason."

    # The form names the hand, so that a later hand is not voided by mistake.
    hand = forms.IntegerField(widget=forms.HiddenInput, error_messages={"required": "No hand is being played."})

    @classmethod
    def suits(cls, subject: Table) -> bool:
        return hand_to_void(subject) is not None

    def prepare(self) -> None:
        self.initial = {"hand": hand_to_void(self.subject)}

    def carry_out(self, chosen: dict[str, Any]) -> str:
        tables.void_hand(self.subject.pk, chosen["hand"], chosen["reason"])
        return f"Hand {chosen['hand']} at {self.subject} is void."

    def follow_up(self) -> list[str]:
        return tables.unseat_the_banned(self.subject)

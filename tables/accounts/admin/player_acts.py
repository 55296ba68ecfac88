"""Acts on one player."""

from typing import Any

from django import forms
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.access.admin import may_moderate
from tables.accounts.actions import moderation, password_reset, two_step
from tables.ledger.actions import wallets
from tables.models import Player
from tables.shared.admin.acts import Act
from tables.shared.admin.fields import ChipsField, span_field
from tables.shared.links import shareable

MUTES = {60: "An hour", 1440: "A day", 10080: "A week", 0: "Until unmuted"}


def is_muted(player: Player) -> bool:
    return player.muted_until is not None and player.muted_until > timezone.now()


class PlayerAct(Act):
    subject: Player
    needs_reason = True

    @classmethod
    def is_open_to(cls, by: Player, subject: Player) -> bool:
        return super().is_open_to(by, subject) and may_moderate(by, subject)


class Ban(PlayerAct):
    slug, label, permission, is_drastic = "ban", "Ban", "change_player", True
    about = "Their sockets close, and their logins and tokens stop working. They fold, and are cashed out everywhere."

    @classmethod
    def is_open_to(cls, by: Player, subject: Player) -> bool:
        return super().is_open_to(by, subject) and by != subject

    @classmethod
    def suits(cls, subject: Player) -> bool:
        return subject.is_active

    def carry_out(self, chosen: dict[str, Any]) -> str:
        moderation.ban(self.subject)
        return f"{self.subject} is banned."

    def follow_up(self) -> list[str]:
        return moderation.unseat(self.subject)


class Unban(PlayerAct):
    slug, label, permission, needs_reason = "unban", "Lift the ban", "change_player", False
    about = "They can log in again, with their wallet as it was."

    @classmethod
    def suits(cls, subject: Player) -> bool:
        return not subject.is_active

    def carry_out(self, chosen: dict[str, Any]) -> str:
        moderation.unban(self.subject)
        return f"{self.subject} is no longer banned."


class Mute(PlayerAct):
    slug, label, permission = "mute", "Mute", "mute_player"
    about = "They can play, and cannot chat."

    span = span_field("For", MUTES)

    def carry_out(self, chosen: dict[str, Any]) -> str:
        moderation.mute(self.subject, chosen["span"])
        return f"{self.subject} is muted: {MUTES[int(self.data['span'])].lower()}."


class Unmute(PlayerAct):
    slug, label, permission, needs_reason = "unmute", "Unmute", "mute_player", False
    about = "They can chat again."

    @classmethod
    def suits(cls, subject: Player) -> bool:
        return is_muted(subject)

    def carry_out(self, chosen: dict[str, Any]) -> str:
        moderation.unmute(self.subject)
        return f"{self.subject} is no longer muted."


class ResetPassword(PlayerAct):
    slug, label, permission, is_drastic = "reset_password", "Reset password", "reset_password", True
    about = (
        "Their password, passkeys, logins and tokens stop working. You get a link for them, with which they choose a "
        "new password. It works once, within three days, and for a guest too."
    )

    @classmethod
    def is_open_to(cls, by: Player, subject: Player) -> bool:
        return super().is_open_to(by, subject) and by != subject

    @classmethod
    def suits(cls, subject: Player) -> bool:
        return subject.is_active

    def carry_out(self, chosen: dict[str, Any]) -> str:
        self.link = shareable(
            self.request, reverse("reset_password", args=[password_reset.reset_password(self.subject)])
        )
        return f"The password of {self.subject} is reset."


class TurnOffTwoStep(PlayerAct):
    slug, label, permission, is_drastic = "two_step_off", "Turn off two-step login", "reset_password", True
    about = "For a player who has lost both their authenticator app and their recovery codes."

    @classmethod
    def is_open_to(cls, by: Player, subject: Player) -> bool:
        return super().is_open_to(by, subject) and by != subject

    @classmethod
    def suits(cls, subject: Player) -> bool:
        return bool(subject.code_secret)

    def carry_out(self, chosen: dict[str, Any]) -> str:
        two_step.turn_off(self.subject)
        return _("%(player)s now logs in with a password alone.") % {"player": self.subject}


class MoveChips(PlayerAct):
    slug, label, permission = "chips", "Grant or take chips", "move_chips"
    about = "Between the bank and their wallet. Chips on a table are not touched."

    way = forms.ChoiceField(label="Way", choices=[("grant", "Grant"), ("take", "Take")], widget=forms.RadioSelect)
    amount = ChipsField("Chips")

    def carry_out(self, chosen: dict[str, Any]) -> str:
        amount, grants = chosen["amount"], chosen["way"] == "grant"
        balance = wallets.move_chips(self.subject, amount if grants else -amount, chosen["key"])
        moved = f"Granted {amount:,} chips to" if grants else f"Took {amount:,} chips from"
        return f"{moved} {self.subject}, whose wallet now holds {balance:,}."

"""Acts on the site as a whole."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone

from engine.catalog import MIXES
from engine.errors import Malformed
from engine.table import Settings
from engine.variants import MAX_SEATS
from tables.access.site import site_rules
from tables.accounts.actions import registration
from tables.console.actions import auditing, notices, tables
from tables.home_games.actions.opening import HOUSE_SETTINGS
from tables.models import Invitation, SiteRules
from tables.models.console import MAX_NOTICE_LENGTH
from tables.models.tables import MAX_TABLE_NAME_LENGTH
from tables.shared.admin.acts import Act
from tables.shared.admin.fields import ChipsField, span_field
from tables.shared.fields import PercentField
from tables.shared.games import MIX_NAMES, spec_choices
from tables.shared.links import shareable
from tables.shared.notices import current_notice
from tables.tournaments.admin.opening import OpenTournament


class OpenHouseTable(Act):
    slug, label, permission = "open_table", "Open a house table", "add_table"
    about = "It is listed in the lobby, and players buy in from their wallets."
    is_link_secret = False

    name = forms.CharField(max_length=MAX_TABLE_NAME_LENGTH)
    game = forms.ChoiceField(choices=[*spec_choices(), ("Mixed games", list(MIX_NAMES.items()))])
    seats = forms.IntegerField(min_value=2, max_value=MAX_SEATS, initial=HOUSE_SETTINGS.seats)
    small_blind = ChipsField("Small blind", initial=HOUSE_SETTINGS.small_blind, least=0)
    big_blind = ChipsField("Big blind", initial=HOUSE_SETTINGS.big_blind)
    ante = ChipsField("Ante", initial=0, least=0)
    min_buy_in = ChipsField("Smallest buy-in", initial=HOUSE_SETTINGS.min_buy_in)
    max_buy_in = ChipsField("Largest buy-in", initial=HOUSE_SETTINGS.max_buy_in)
    rake = PercentField(label="Rake, percent", min_value=0, max_value=20, decimal_places=2, initial=0)
    rake_cap = ChipsField("Most rake a hand", initial=0, least=0, help_text="0 is no cap.")
    action_seconds = forms.IntegerField(label="Seconds to act", initial=HOUSE_SETTINGS.action_seconds)
    has_bots = forms.BooleanField(label="Bots fill the empty seats", required=False, initial=True)

    def clean(self) -> None:
        if self.errors:
            return
        chosen = self.cleaned_data
        changes = {name: value for name, value in chosen.items() if hasattr(Settings, name)}
        changes |= {
            "games": MIXES.get(chosen["game"], [chosen["game"]]),
            "rake_basis_points": int(chosen["rake"] * 100),
        }
        try:
            chosen["settings"] = HOUSE_SETTINGS.changed(changes)
        except Malformed as refusal:
            least, most = refusal.context["minimum"], refusal.context["maximum"]
            self.add_error(str(refusal.context["field"]), f"With these settings, choose from {least:,} to {most:,}.")

    def carry_out(self, chosen: dict[str, Any]) -> str:
        table = tables.open_house_table(chosen["name"], chosen["settings"], has_bots=chosen["has_bots"])
        self.link = shareable(self.request, table.get_absolute_url())
        return f"Opened {table}: {table.game_title}, {chosen['small_blind']:,}/{chosen['big_blind']:,}."


class SendNotice(Act):
    slug, label, permission = "send_notice", "Send a notice", "add_notice"
    about = "It appears at once at every table, and on every page. It takes the place of any other."

    text = forms.CharField(max_length=MAX_NOTICE_LENGTH, widget=forms.Textarea({"rows": 3}))
    span = span_field("Show it for", {60: "An hour", 10: "Ten minutes", 1440: "A day", 0: "Until it is withdrawn"})

    def carry_out(self, chosen: dict[str, Any]) -> str:
        return f"Sent to everyone: {notices.send(' '.join(chosen['text'].split()), chosen['span'])}"


class WithdrawNotice(Act):
    slug, label, permission = "withdraw_notice", "Withdraw the notice", "add_notice"
    about = "It disappears from every table and page."

    @classmethod
    def suits(cls, subject: None) -> bool:
        return current_notice() is not None

    def carry_out(self, chosen: dict[str, Any]) -> str:
        notices.withdraw()
        return "The notice is withdrawn."


class SetRules(Act):
    slug, label, permission = "registration", "Set who may join", "change_siterules"
    about = "Those who are players already can always log in."

    registration = forms.ChoiceField(choices=SiteRules.Registration.choices, widget=forms.RadioSelect)
    allows_guests = forms.BooleanField(
        label="Guests may play with only a name",
        required=False,
        help_text="While the site is invite-only, only by the link to a private game that an account hosts.",
    )
    hosting = forms.ChoiceField(
        label="Who may open tables and tournaments",
        choices=SiteRules.Hosting.choices,
        widget=forms.RadioSelect,
        required=False,
        help_text="While registration is open, any stranger can set a password.",
    )

    def prepare(self) -> None:
        self.initial = vars(site_rules())

    def carry_out(self, chosen: dict[str, Any]) -> str:
        hosting = chosen["hosting"] or site_rules().hosting
        rules = registration.set_rules(chosen["registration"], allows_guests=chosen["allows_guests"], hosting=hosting)
        return f"Registration: {rules}."


class Invite(Act):
    slug, label, permission = "invite", "Make an invitation", "add_invitation"
    about = "Its link lets people sign up while the site is invite-only."

    name = forms.CharField(label="Who is it for?", max_length=60)
    places = forms.IntegerField(label="How many accounts", min_value=1, max_value=10_000, initial=1)
    days = forms.IntegerField(label="Days until it expires", min_value=1, max_value=366, initial=14)

    def carry_out(self, chosen: dict[str, Any]) -> str:
        expiry = timezone.now() + timedelta(days=chosen["days"])
        invitation = Invitation.objects.create(label=chosen["name"], places=chosen["places"], expires_at=expiry)
        self.link = shareable(self.request, invitation.get_absolute_url())
        return f"Invited {invitation}, with {invitation.places:,} place{'s' * (invitation.places > 1)}."


class RunAudit(Act):
    slug, label, permission = "audit", "Run the audit", "add_auditrun"
    about = "It checks the ledger and plays every stored hand again, at low priority, while people play on."

    def carry_out(self, chosen: dict[str, Any]) -> str:
        return f"{auditing.start()} has begun."


SITE_ACTS = (OpenHouseTable, OpenTournament, SendNotice, WithdrawNotice, SetRules, Invite, RunAudit)

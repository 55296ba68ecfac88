"""Opening a tournament from the admin. It has no host, so admins run it."""

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.catalog import MIXES, find_game_and_limit
from engine.tournament import Format
from engine.tournament.format import MAX_ENTRANTS
from engine.tournament.pasting import read_payouts
from tables.accounts.actions.players import BOT_NAMES
from tables.models import Tournament
from tables.models.tables import MAX_TABLE_NAME_LENGTH
from tables.shared import links
from tables.shared.admin.acts import Act
from tables.shared.admin.fields import ChipsField
from tables.shared.games import MIX_NAMES, spec_choices
from tables.tournaments.actions.opening import open_tournament
from tables.tournaments.actions.write_path import perform_in_tournament
from tables.tournaments.commands import AddBot
from tables.tournaments.forms import USUAL_PRESET, USUAL_SEATS
from tables.tournaments.queries.structures import offered_structures


class OpenTournament(Act):
    slug, label, permission = "open_tournament", "Open a tournament", "add_tournament"
    about = "Players pay from their wallets. It has no host: it starts at its time or when full, and admins run it."

    name = forms.CharField(max_length=MAX_TABLE_NAME_LENGTH)
    game = forms.ChoiceField(choices=[*spec_choices(), (_("Mixed games"), list(MIX_NAMES.items()))])
    structure = forms.ChoiceField()
    buy_in = ChipsField("Buy-in", initial=Format.buy_in, least=0)
    starts_at = forms.DateTimeField(
        label=_("Start, in UTC"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
        help_text=_("Without a time, it starts when it is full."),
    )
    max_entrants = forms.IntegerField(
        label=_("Most entrants"), min_value=2, max_value=MAX_ENTRANTS, initial=USUAL_SEATS
    )
    bots = forms.IntegerField(min_value=0, max_value=len(BOT_NAMES), initial=0, help_text=_("The bank pays for them."))
    late_levels = forms.IntegerField(label=_("Late registration through level"), min_value=0, initial=0)
    re_entries = forms.IntegerField(label=_("Re-entries each"), min_value=0, initial=0)
    split = forms.CharField(label=_("Prize split"), required=False, max_length=2_000, help_text=_("Like 50, 30, 20."))
    is_public = forms.BooleanField(label=_("List it on the front page"), required=False, initial=True)

    def prepare(self) -> None:
        self.offers = offered_structures()
        names = [(key, offer.name) for key, offer in self.offers.items()]
        self.fields["structure"] = forms.ChoiceField(choices=names, initial=USUAL_PRESET)

    def clean(self) -> None:
        chosen = self.cleaned_data
        if self.errors:
            return
        if chosen["starts_at"] and chosen["starts_at"] <= timezone.now():
            self.add_error("starts_at", _("Choose a time that is still to come."))
        if chosen["bots"] >= chosen["max_entrants"]:
            self.add_error("bots", _("Leave room for at least one person."))
        if chosen["re_entries"] and not chosen["late_levels"]:
            self.add_error("late_levels", _("Re-entry needs late registration."))

    def carry_out(self, chosen: dict[str, Any]) -> str:
        offer, games = self.offers[chosen["structure"]], tuple(MIXES.get(chosen["game"], [chosen["game"]]))
        rules = Format(
            offer.levels,
            offer.starting_stack,
            offer.big_blind_ante,
            games=games,
            seats=min(USUAL_SEATS, *(find_game_and_limit(game)[0].max_players for game in games)),
            split=read_payouts(chosen["split"]),
            sit_and_go=chosen["starts_at"] is None,
            **{name: chosen[name] for name in ("buy_in", "max_entrants", "late_levels", "re_entries")},
        )
        where = {name: chosen[name] for name in ("is_public", "starts_at")}
        tournament = open_tournament(None, chosen["name"], rules, kind=Tournament.Kind.HOUSE, **where)
        for _bot in range(chosen["bots"]):
            perform_in_tournament(tournament.pk, AddBot(None))
        self.link = links.shareable(self.request, tournament.get_absolute_url())
        return f"Opened {tournament}."

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.http import HttpRequest

from tables.access.admin import may_set_powers
from tables.accounts.actions.moderation import FOR_EVER
from tables.accounts.admin import player_acts
from tables.accounts.queries.current_games import cash_tables_of, live_entries
from tables.models import Account, Player
from tables.models.identifiers import as_id
from tables.models.names import likeness, name_key
from tables.models.players import GUESTS
from tables.shared.admin.model_admins import GuardedAdmin, LoggedAdmin, as_lines, link_to, list_link
from tables.shared.metrics.processes import process_stats
from tables.shared.requests import logged_in

POWERS = ("is_staff", "is_superuser", "groups")
FACTS = ("username", "kind", "standing", "joined_at", "last_login", "wallet", "games", "records")


class Who(admin.SimpleListFilter):
    title = parameter_name = "who"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(who, who.capitalize()) for who in ("online", "accounts", "guests", "banned", "muted")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        if self.value() == "online":
            now = process_stats()
            return queryset.filter(pk__in=now.player_ids if now else ())
        conditions = {
            "accounts": ~GUESTS & Q(is_bot=False),
            "guests": GUESTS & Q(erased_at=None),
            "banned": Q(banned_at__isnull=False),
            "muted": Q(muted_until__gt=Now()),
        }
        return queryset.filter(conditions.get(self.value() or "", Q()))


class PlayerAdmin(GuardedAdmin):
    list_display = ("username", "id", "kind", "standing", "is_staff", "joined_at")
    list_filter = (Who, "is_bot", "is_staff", "is_active")
    search_fields = ("username",)
    search_help_text = "A part of a name, or an id."
    ordering = ("-pk",)
    fields = (*FACTS, *POWERS)
    filter_horizontal = ("groups",)
    acts = (
        player_acts.MoveChips,
        player_acts.Mute,
        player_acts.Unmute,
        player_acts.ResetPassword,
        player_acts.TurnOffTwoStep,
        player_acts.Ban,
        player_acts.Unban,
    )

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """The change form edits only a player's staff permissions."""
        return may_set_powers(logged_in(request), obj)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return FACTS

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        """Saves only the edited fields. Saving the whole row could undo a ban or a password change made during this
        request.
        """
        obj.save(update_fields=["is_staff", "is_superuser"])

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Player], search_term: str) -> Any:
        term = "".join(filter(str.isprintable, search_term)).strip()
        matches = Q(name_key__contains=name_key(term)) | Q(likeness=likeness(term)) | Q(pk=as_id(term) or 0)
        return queryset.filter(matches) if term else queryset, False

    def kind(self, player: Player) -> str:
        if player.erased_at:
            return "deleted"
        return "bot" if player.is_bot else "guest" if player.is_guest else "account"

    def standing(self, player: Player) -> str:
        if player.banned_at:
            return f"banned on {player.banned_at:%Y-%m-%d}"
        if player.muted_until and player_acts.is_muted(player):
            return "muted" if player.muted_until == FOR_EVER else f"muted until {player.muted_until:%Y-%m-%d %H:%M} UTC"
        return "good" if player.is_active else "-"

    def wallet(self, player: Player) -> str:
        wallet = player.accounts.filter(kind=Account.Kind.WALLET).first()
        return f"{wallet.balance:,} chips" if wallet else "not opened yet"

    @admin.display(description="Now in")
    def games(self, player: Player) -> str:
        tournaments = [entry.tournament for entry in live_entries().filter(player=player).select_related("tournament")]
        return as_lines([link_to(game) for game in (*cash_tables_of(player), *tournaments)]) or "no game"

    def records(self, player: Player) -> str:
        pages = {
            "account": "Accounts",
            "transfer": "Transfers",
            "entry": "Tournament entries",
            "adminact": "Admin acts",
        }
        return as_lines([list_link(model, f"player={player.pk}", label) for model, label in pages.items()])


class StaffGroupAdmin(LoggedAdmin, GroupAdmin):
    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Editing groups is restricted, because someone who could edit their own group could grant themselves any
        permission.
        """
        return request.user.is_superuser

"""The base classes of the admin's lists and pages."""

import secrets
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.contrib import admin, messages
from django.contrib.admin.utils import construct_change_message
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join

from engine.errors import PokerError
from tables.shared.admin.act_log import recording
from tables.shared.admin.acts import Act, act_page, offered
from tables.shared.requests import logged_in

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
    TabularInline = admin.TabularInline[Any, Any]
    AnyPaginator = Paginator[Any]
else:
    ModelAdmin = admin.ModelAdmin
    TabularInline = admin.TabularInline
    AnyPaginator = Paginator

MOST_LISTED = 10_000


class ShallowPaginator(AnyPaginator):
    """Pages through only the first rows, because counting or skipping millions would take seconds. Filters reach the
    older rows.
    """

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return int(rows.order_by().values("pk")[:MOST_LISTED].count())

    @property
    def is_cut_short(self) -> bool:
        return self.count == MOST_LISTED


class LoggedAdmin(ModelAdmin):
    """Records changes made through Django's own forms in the log of admin acts."""

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        self._log_change(request, "Add", obj, f"Added {obj}.")

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        self._log_change(request, "Change", obj, f"{obj}: {message}")

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        for obj in queryset:
            self._log_change(request, "Delete", obj, f"Deleted {obj}.")

    def construct_change_message(self, request: HttpRequest, form: Any, formsets: Any, add: bool = False) -> Any:
        if add:
            return construct_change_message(form, formsets, add)
        changes = [f"{form.fields[name].label} is now {_spelt(form.cleaned_data[name])}" for name in form.changed_data]
        return f"{'; '.join(changes) or 'no change'}."

    def _log_change(self, request: HttpRequest, verb: str, obj: Model, details: str) -> None:
        act = f"{verb} {self.opts.verbose_name}"
        with recording(logged_in(request), act, obj, "", secrets.token_hex(16)) as entry:
            entry.details = details


def _spelt(value: object) -> str:
    return ", ".join(map(str, value)) or "none" if isinstance(value, QuerySet) else " ".join(str(value).split())


class GuardedAdmin(LoggedAdmin):
    """Rows are never added or deleted here, and can be filtered only as the page offers."""

    acts: tuple[type[Act], ...] = ()
    linked_by: tuple[str, ...] = ()  # These are the filters that links from other pages use.
    change_form_template = "console/with_acts.html"
    paginator = ShallowPaginator
    list_max_show_all = 0
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    sortable_by = ()  # Only the default order has an index.
    view_on_site = False

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        """Ignores `?o=`, because Django obeys it even for a column that is not offered for sorting."""
        query: Any = request.GET.copy()
        query.pop("o", None)
        request.GET = query
        return super().get_changelist_instance(request)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django allows any of a model's own fields, so `?events__contains=As` would read out hidden cards."""
        offered_filters = [getattr(each, "parameter_name", each) for each in self.list_filter]
        return lookup in self.linked_by or lookup.removesuffix("__exact") in offered_filters

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        view, name = self.admin_site.admin_view(self.act_view), f"tables_{self.opts.model_name}"
        own = [path(f"<int:pk>/{act.slug}/", view, {"act": act}, name=f"{name}_{act.slug}") for act in self.acts]
        return own + super().get_urls()

    def act_view(self, request: HttpRequest, pk: int, act: type[Act]) -> HttpResponse:
        subject = self.get_object(request, str(pk))
        if subject is None:
            raise Http404
        return act_page(self.admin_site, request, act, subject, page_of(subject))

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **options: Any) -> HttpResponse:
        context["acts"] = offered(self.acts, request, context["original"])
        context["title"] = str(self.opts.verbose_name).capitalize()
        return super().render_change_form(request, context, *args, **options)


class ReadOnlyAdmin(GuardedAdmin):
    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class GameAdmin(ReadOnlyAdmin):
    """The admin for tables and tournaments. They change only through acts, which need the model's change permission."""

    def has_run_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(f"tables.change_{self.opts.model_name}")

    def run_each(self, request: HttpRequest, games: QuerySet[Any], kind: type[Act]) -> None:
        """Runs the same act for each game that is ticked in a list."""
        for game in games:
            act = kind(request, game)
            try:
                with recording(logged_in(request), kind.label, game, "", secrets.token_hex(16)) as entry:
                    entry.details = act.carry_out({})
            except PokerError as refusal:
                self.message_user(request, f"{game}: {refusal}", messages.ERROR)
                continue
            self.message_user(request, entry.details)
            for warning in act.follow_up():
                self.message_user(request, warning, messages.WARNING)


def in_bulk(kind: type[Act]) -> Callable[[GameAdmin, HttpRequest, QuerySet[Any]], None]:
    """Turns an act that has no fields into an action for a list."""

    @admin.action(description=kind.label, permissions=["run"])
    def action(self: GameAdmin, request: HttpRequest, games: QuerySet[Any]) -> None:
        self.run_each(request, games, kind)

    action.__name__ = kind.slug
    return action


class ReadOnlyInline(TabularInline):
    can_delete = False

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def as_lines(lines: list[str]) -> str:
    return format_html_join("", "<div>{}</div>", ((line,) for line in lines))


def list_link(model: str, query: str, label: str) -> str:
    return format_html('<a href="{}?{}">{}</a>', reverse(f"admin:tables_{model}_changelist"), query, label)


def page_of(row: Model) -> str:
    return reverse(f"admin:tables_{row._meta.model_name}_change", args=[row.pk])


def link_to(row: Model) -> str:
    return format_html('<a href="{}">{}</a>', page_of(row), row)

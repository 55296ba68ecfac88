import time
from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse

from tables.admin.acts import Act, act_page, offered
from tables.admin.site_acts import SITE_ACTS
from tables.queries.overview import overview
from tables.views.accounts import log_in

# A login lasts a year at the tables, which is too long for the console.
LOGIN_SECONDS = 12 * 60 * 60
LOGGED_IN_AT = "logged_in_at"


@receiver(user_logged_in)
def note_the_time(request: HttpRequest, **_: object) -> None:
    request.session[LOGGED_IN_AT] = int(time.time())


class RoomAdminSite(AdminSite):
    site_header = site_title = "Pokersite admin"
    index_title = "Your poker room"
    index_template = "admin/overview.html"
    enable_nav_sidebar = False  # The lists need the width.

    def has_permission(self, request: HttpRequest) -> bool:
        return super().has_permission(request) and time.time() < request.session.get(LOGGED_IN_AT, 0) + LOGIN_SECONDS

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """The site's own page. Django's would go round the throttles and two-step login."""
        return log_in(request, home=reverse("admin:index"))

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """Likewise, and that one closes other devices' sockets."""
        return redirect("change_password")

    def get_urls(self) -> list[URLPattern | URLResolver]:
        """Without "View on site", which leads to a game's secret link, or what nothing here uses."""
        unwanted = ("view_on_site", "autocomplete", "password_change_done")
        view = self.admin_view(self.act_view)
        acts = [path(f"do/{act.slug}/", view, {"act": act}, name=act.slug) for act in SITE_ACTS]
        return [*acts, *(url for url in super().get_urls() if getattr(url, "name", None) not in unwanted)]

    def act_view(self, request: HttpRequest, act: type[Act]) -> HttpResponse:
        return act_page(self, request, act, None, reverse("admin:index"))

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        may_look = request.user.has_perm("tables.view_table") or request.user.has_perm("tables.change_table")
        return super().index(request, {"room": may_look and overview(), "acts": offered(SITE_ACTS, request, None)})


site = RoomAdminSite()

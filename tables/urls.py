from django.conf import settings
from django.urls import include, path
from django.views.decorators.gzip import gzip_page
from django.views.generic import RedirectView, TemplateView

from tables.accounts.views.accounts import log_in
from tables.console.admin.site import site
from tables.push.views import set_language
from tables.shared.languages import ScriptCatalog

urlpatterns = [
    # This route comes before Django's own login page, which has no rate limits and no two-step login.
    path("admin/login/", log_in, {"home": "/admin/"}),
    path("admin/", site.urls),
    path("api/", include("tables.api_urls")),
    path("", include("tables.home_games.urls")),
    path("", include("tables.play.urls")),
    path("", include("tables.accounts.urls")),
    path("notifications/", include("tables.push.urls")),
    path("", include("tables.ledger.urls")),
    path("", include("tables.claims.urls")),
    path("tournaments/", include("tables.tournaments.urls")),
    path("", include("tables.reference.urls")),
    path("", include("tables.histories.urls")),
    path("", include("tables.clubs.urls")),
    path("", include("tables.study.urls")),
    path("language/", set_language, name="set_language"),
    path("language/<slug:language>.js", gzip_page(ScriptCatalog.as_view()), name="script_catalog"),
    path("robots.txt", TemplateView.as_view(template_name="shared/robots.txt", content_type="text/plain")),
    path("favicon.ico", RedirectView.as_view(url=f"{settings.STATIC_URL}icons/icon-192.png")),
]

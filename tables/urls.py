from django.conf import settings
from django.urls import include, path
from django.views.generic import RedirectView, TemplateView

from tables.views import accounts, devices, lobby, odds, privacy, rules, table, tokens, two_step

urlpatterns = [
    path("", lobby.front, name="front"),
    path("lobby/", lobby.front, name="lobby"),
    path("lobby/tables/", lobby.tables, name="lobby_tables"),
    path("t/<slug:key>/", table.table_page, name="table"),
    path("t/<slug:key>/join/", table.join, name="join"),
    path("t/<slug:key>/sit/", lobby.sit, name="sit"),
    path("signup/", accounts.sign_up, name="signup"),
    path("login/", accounts.log_in, name="login"),
    path("login/code/", accounts.log_in_with_code, name="login_code"),
    path("reset/<slug:secret>/", accounts.reset_password, name="reset_password"),
    path("logout/", accounts.log_out, name="logout"),
    path("account/", accounts.account, name="account"),
    path("account/password/", accounts.change_password, name="change_password"),
    path("account/two-step/", two_step.manage, name="two_step"),
    path("account/data/", privacy.download, name="my_data"),
    path("account/delete/", privacy.delete_account, name="delete_account"),
    path("account/tokens/", tokens.manage, name="tokens"),
    path("account/tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke_token"),
    path("account/device/", devices.offer, name="device_offer"),
    path("device/<slug:token>/", devices.accept, name="device_link"),
    path("odds/", odds.calculator, name="odds"),
    path("rules/", rules.rules, name="rules"),
    path("robots.txt", TemplateView.as_view(template_name="site/robots.txt", content_type="text/plain")),
    path("favicon.ico", RedirectView.as_view(url=f"{settings.STATIC_URL}icons/icon-192.png")),
    path("tournaments/", include("tables.views.tournaments.urls")),
    path("", include("tables.views.hosting.urls")),
    path("", include("tables.views.history.urls")),
]

from django.urls import path

from tables.home_games.views import lobby, new_table, sheets

urlpatterns = [
    path("", lobby.front, name="front"),
    path("lobby/", lobby.front, name="lobby"),
    path("lobby/tables/", lobby.tables, name="lobby_tables"),
    path("t/<slug:key>/sit/", lobby.sit, name="sit"),
    path("practice/", lobby.practice, name="practice"),
    path("new/", new_table.new_table, name="new_table"),
    path("t/<slug:key>/invite/sheet/", sheets.invite),
    path("t/<slug:key>/settings/sheet/", sheets.settings),
    path("t/<slug:key>/hosts/", sheets.hosts),
    path("t/<slug:key>/names/", sheets.hosts, {"with_restricted": True}),
]

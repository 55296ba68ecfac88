from django.urls import include, path, re_path

from tables.api import about, exports, hands, places, play, players

app_name = "api"

_v1 = [
    path("", about.Root.as_view()),
    path("schema/", about.Schema.as_view(), name="schema"),
    path("docs/", about.Docs.as_view(), name="docs"),
    path("hands/", hands.Hands.as_view(), name="hands"),
    path("hands/export/", exports.Export.as_view(), name="export"),
    path("hands/<str:id>/", hands.OneHand.as_view(), name="hand"),
    path("hands/<str:id>/receipt/", hands.HandReceipt.as_view(), name="receipt"),
    path("tables/", places.Tables.as_view()),
    path("tables/join/", play.JoinNext.as_view()),
    path("tables/<str:table>/", places.OneTable.as_view()),
    path("tables/<str:table>/join/", play.Join.as_view()),
    path("tables/<str:table>/view/", play.View.as_view()),
    path("tables/<str:table>/act/", play.Act.as_view()),
    path("tables/<str:table>/leave/", play.Leave.as_view()),
    path("tables/<str:table>/commands/", play.AnyCommand.as_view()),
    path("tournaments/", places.Tournaments.as_view()),
    path("tournaments/<str:tournament>/", places.OneTournament.as_view()),
    path("players/", players.Players.as_view()),
    path("players/<str:player>/", players.OnePlayer.as_view()),
    path("me/", players.Caller.as_view()),
    path("statistics/", players.PlayerStatistics.as_view()),
    path("ledger/", players.Ledger.as_view()),
]

urlpatterns = [path("v1/", include(_v1)), re_path("", about.nowhere)]

"""The routes of the REST API. docs/api.md describes them."""

from django.urls import include, path, re_path

from tables.accounts import api as accounts
from tables.clubs.api import clubs, nights, seasons, standings
from tables.histories.api import exports, hands, statistics
from tables.home_games.api import tables as home_games
from tables.ledger import api as ledger
from tables.live import api as live
from tables.shared.api import schema
from tables.tournaments.api import commands, tournaments

app_name = "api"

_v1 = [
    path("", schema.Root.as_view()),
    path("schema/", schema.Schema.as_view(), name="schema"),
    path("docs/", schema.Docs.as_view(), name="docs"),
    path("hands/", hands.Hands.as_view(), name="hands"),
    path("hands/export/", exports.Export.as_view(), name="export"),
    path("hands/<str:id>/", hands.OneHand.as_view(), name="hand"),
    path("hands/<str:id>/receipt/", hands.HandReceipt.as_view(), name="receipt"),
    path("tables/", home_games.Tables.as_view()),
    path("tables/join/", home_games.JoinNext.as_view()),
    path("tables/<str:table>/", home_games.OneTable.as_view()),
    path("tables/<str:table>/join/", home_games.Join.as_view()),
    path("tables/<str:table>/view/", live.View.as_view()),
    path("tables/<str:table>/act/", live.TakeAction.as_view()),
    path("tables/<str:table>/leave/", live.Leave.as_view()),
    path("tables/<str:table>/commands/", live.AnyCommand.as_view()),
    path("tournaments/", tournaments.Tournaments.as_view()),
    path("tournaments/<str:tournament>/", tournaments.OneTournament.as_view()),
    path("tournaments/<str:tournament>/commands/", commands.AnyCommand.as_view()),
    path("players/", accounts.Players.as_view()),
    path("players/<str:player>/", accounts.OnePlayer.as_view()),
    path("me/", accounts.Caller.as_view()),
    path("statistics/", statistics.PlayerStatistics.as_view()),
    path("statistics/starting-hands/", statistics.StartingHands.as_view()),
    path("ledger/", ledger.Ledger.as_view()),
    path("clubs/", clubs.Clubs.as_view()),
    path("clubs/<str:club>/", clubs.OneClub.as_view()),
    path("clubs/<str:club>/members/", clubs.Members.as_view()),
    path("clubs/<str:club>/nights/", nights.Nights.as_view()),
    path("clubs/<str:club>/seasons/", seasons.Seasons.as_view()),
    path("clubs/<str:club>/standings/", standings.Standings.as_view()),
]

urlpatterns = [path("v1/", include(_v1)), re_path("", schema.nowhere)]

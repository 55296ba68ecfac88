from django.urls import include, path

from tables.clubs.views import home, nights, standings

_in_a_club = [
    path("", home.home, name="club"),
    # Nights
    path("nights/", nights.nights, name="club_nights"),
    path("nights/<int:night_id>/", nights.night, name="club_night"),
    # Standings
    path("standings/", standings.all_standings, name="club_standings"),
]

urlpatterns = [path("c/<slug:key>/", include(_in_a_club))]

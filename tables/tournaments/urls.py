from django.urls import path

from tables.play import voice_call_views
from tables.tournaments.views import commands, new_tournament, pages

urlpatterns = [
    path("new/", new_tournament.new_tournament, name="new_tournament"),
    path("structure/", new_tournament.preview, name="structure_preview"),
    path("<slug:key>/", pages.main_page, name="tournament"),
    path("<slug:key>/edit/", new_tournament.edit_tournament, name="tournament_edit"),
    path("<slug:key>/live/", pages.live, name="tournament_live"),
    path("<slug:key>/pulse/", pages.public_status, name="tournament_pulse"),
    path("<slug:key>/me/", pages.own_status, name="tournament_me"),
    path("<slug:key>/seat/", pages.seat, name="tournament_seat"),
    path("<slug:key>/call/", voice_call_views.at_tournament),
    path("<slug:key>/clock/", pages.full_screen_clock, name="tournament_clock"),
    path("<slug:key>/register/", pages.register, name="tournament_register"),
    path("<slug:key>/act/", commands.act, name="tournament_act"),
]

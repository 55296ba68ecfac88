from django.urls import path

from tables.access.tournaments import access_tournament
from tables.claims import views

urlpatterns = [
    path("t/<slug:key>/claim/", views.is_that_you, {"find": views.by_table_link}, name="table_claim"),
    path("tournaments/<slug:key>/claim/", views.is_that_you, {"find": access_tournament}, name="tournament_claim"),
    path("claims/<night:night_id>/", views.notices, name="claims"),
    path("claims/<night:night_id>/<int:claim_id>/confirm/", views.answer, {"confirms": True}, name="confirm_claim"),
    path("claims/<night:night_id>/<int:claim_id>/refuse/", views.answer, {"confirms": False}, name="refuse_claim"),
]

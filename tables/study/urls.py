from django.urls import path

from tables.study.views import bookmarks, opponents, playing_on, reviews, sessions

urlpatterns = [
    path("hands/sessions/", sessions.sessions, name="sessions"),
    path("hands/sessions/<int:hand_id>/", sessions.session, name="session"),
    path("hands/sessions/<int:hand_id>/review/", reviews.session_review, name="session_review"),
    path("hands/leaks/", reviews.leaks, name="leaks"),
    path("hands/bookmarks/", bookmarks.bookmarks, name="bookmarks"),
    path("hands/<int:pk>/bookmark/", bookmarks.bookmark, name="bookmark"),
    path("hands/<int:pk>/play/", playing_on.page, name="play_on"),
    path("hands/<int:pk>/play/frames/", playing_on.frames),
    path("t/<slug:key>/players/<int:pk>/", opponents.at_table, name="player_at_table"),
]

from django.urls import path

from tables.play import views, voice_call_views

urlpatterns = [
    path("t/<slug:key>/", views.table_page, name="table"),
    path("t/<slug:key>/join/", views.join, name="join"),
    path("t/<slug:key>/call/", voice_call_views.at_table),
]

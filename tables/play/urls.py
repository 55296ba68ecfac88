from django.urls import path

from tables.play import several_tables, views, voice_call_views

urlpatterns = [
    path("tables/", several_tables.page, name="several_tables"),
    path("tables/seats/", several_tables.seats, name="my_seats"),
    path("t/<slug:key>/", views.table_page, name="table"),
    path("t/<slug:key>/join/", views.join, name="join"),
    path("t/<slug:key>/call/", voice_call_views.at_table),
]

from django.urls import path

from tables.play import views

urlpatterns = [
    path("t/<slug:key>/", views.table_page, name="table"),
    path("t/<slug:key>/join/", views.join, name="join"),
]

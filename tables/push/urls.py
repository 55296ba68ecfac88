from django.urls import path

from tables.push import views

urlpatterns = [
    path("worker.js", views.service_worker),
    path("key/", views.key),
    path("on/", views.subscribe),
    path("off/", views.unsubscribe),
]

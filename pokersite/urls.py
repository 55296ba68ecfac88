from django.urls import include, path

from pokersite import first_admin, health, metrics
from tables import admin

urlpatterns = [
    path("admin/", admin.site.urls),
    path("api/", include("tables.api.urls")),
    path("healthz", health.healthz, name="healthz"),
    path("metrics", metrics.metrics, name="metrics"),
    path("setup/<str:token>/", first_admin.setup, name="setup"),
    path("", include("tables.urls")),
]

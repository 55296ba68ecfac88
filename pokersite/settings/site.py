"""Applications, pages and the API."""

from pokersite import environment
from pokersite.settings.base import ASSETS, BASE_DIR, DATA_FOLDER

INSTALLED_APPS = [
    "tables",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
ROOT_URLCONF = "pokersite.urls"
ASGI_APPLICATION = "pokersite.asgi.application"
TIME_ZONE = "UTC"

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]
FORM_RENDERER = "tables.shared.form_renderer.FormRenderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STATIC_ROOT = DATA_FOLDER.path / "static"  # Only for a proxy that wants `collectstatic`.
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "pokersite.static.ReleaseStorage"},
}
RELEASE = environment.fingerprint(ASSETS / "static", ASSETS / "templates", BASE_DIR / "tables/locale")

# The API. Its other policies are on `tables.shared.api.route.Route`.

REST_FRAMEWORK = {"DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema"}
SPECTACULAR_SETTINGS = {
    "TITLE": "Pokersite API",
    "DESCRIPTION": "Hands, exports, play and clubs. Outside clubs, amounts are whole chips, written with `decimals`.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "POSTPROCESSING_HOOKS": [],
    "SERVE_AUTHENTICATION": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

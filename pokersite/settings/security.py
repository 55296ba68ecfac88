"""Who a visitor is, and what guards each request."""

import hashlib

from pokersite import environment
from pokersite.settings.base import SECRET_KEY

MIDDLEWARE = [
    "pokersite.middleware.HttpsWherePossible",
    "django.middleware.security.SecurityMiddleware",
    "pokersite.middleware.SecurityHeaders",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "tables.shared.languages.LanguageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "tables.accounts.middleware.ExplainingAuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "pokersite.middleware.DatabaseOutagePage",
]

CROWD = environment.count("POKERSITE_CROWD", 40, 1_000_000)  # How many people may share one address.
CSRF_FAILURE_VIEW = "pokersite.csrf.failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 1_000  # For a club's import.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 3_000  # An import's review may ask about each of its files.

AUTH_USER_MODEL = "tables.Player"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.Argon2PasswordHasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60  # A guest has no password, so an expired cookie locks them out.
# Browsers share cookies between ports, so two sites on one machine would log each other's players out.
SESSION_COOKIE_NAME = f"sessionid_{hashlib.sha256(f'cookie:{SECRET_KEY}'.encode()).hexdigest()[:8]}"

"""What the settings take from the environment and the disk."""

import hashlib
import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

import dj_database_url
from django.conf import settings
from redis import ConnectionPool, RedisError
from redis.connection import parse_url

from pokersite.server import postgres
from pokersite.server.errors import SetupError
from pokersite.server.folder import DataFolder

KEY_FILE = "secret-key"
ESCAPING = "In a password, write / as %2F, # as %23 and ? as %3F."
SHORTEST_KEY = 50  # `check --deploy` warns of a shorter key.


def flag(name: str) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value not in {"", "0", "false", "no", "off", "1", "true", "yes", "on"}:
        raise SetupError(f"{name} must be 1 or 0, not {value!r}.")
    return value in {"1", "true", "yes", "on"}


def count(name: str, usual: int, most: int, least: int = 1) -> int:
    value = os.environ.get(name, "").strip().replace(",", "") or str(usual)
    if not re.fullmatch("[0-9]{1,9}", value) or not least <= int(value) <= most:
        raise SetupError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}.")
    return int(value)


def secret_key(folder: DataFolder) -> str:
    key = os.environ.get("POKERSITE_SECRET_KEY", "").strip()
    if key and (len(key) < SHORTEST_KEY or len(set(key)) < 5 or key.startswith("django-insecure-")):
        raise SetupError(
            f"POKERSITE_SECRET_KEY must be {SHORTEST_KEY} or more random characters. `openssl rand -hex 32` makes one."
        )
    return key or folder.secret(KEY_FILE)


def external_url(variable: str) -> str:
    """The URL of the host's own server, or "" where the private one is wanted."""
    return os.environ.get(variable, "").strip()


def site_location() -> str:
    """Where the site's database is, in words that hold no password."""
    if not external_url("DATABASE_URL"):
        return str(settings.DATA_FOLDER.path)
    config = settings.DATABASES["default"]
    host = config["HOST"] or config["OPTIONS"].get("host") or "this machine"
    return f"the database {config['NAME']} on {host}"


def database(folder: DataFolder) -> dict[str, Any]:
    url = external_url("DATABASE_URL")
    if not url:
        return {"NAME": postgres.DATABASE, "USER": postgres.ROLE, "HOST": str(folder.postgres_sockets), "PORT": 5432}
    # The URL may hold a password, so no message repeats it.
    mistake = SetupError(f"DATABASE_URL must look like postgres://user:password@host:5432/name. {ESCAPING}")
    try:
        _check_password_is_escaped(url)
        config = dict(dj_database_url.parse(url))
    except ValueError:
        raise mistake from None
    if config["ENGINE"] != "django.db.backends.postgresql" or not config["NAME"]:
        raise mistake
    return config


def redis_url(folder: DataFolder) -> str:
    url = external_url("REDIS_URL") or f"unix://{folder.redis_socket}"
    mistake = SetupError(f"REDIS_URL must look like redis://host:6379/0, rediss://… or unix:///path. {ESCAPING}")
    try:
        ConnectionPool.from_url(url).make_connection()  # This checks the options without connecting.
        parts = urlsplit(url)
        _check_password_is_escaped(url)
    except (ValueError, TypeError, RedisError):
        raise mistake from None
    if not (parts.path if parts.scheme == "unix" else parts.hostname and re.fullmatch(r"/?\d*", parts.path)):
        raise mistake
    return url


def _check_password_is_escaped(url: str) -> None:
    """After an unescaped / or #, part of a password is read as a port or a name, which error messages would print."""
    parts = urlsplit(url)
    if parts.netloc and "@" not in parts.netloc and "@" in parts.path + parts.fragment + parts.query.partition("=")[0]:
        raise ValueError


def channel_prefix(redis_url: str) -> str:
    """Redis pub/sub ignores database numbers. Without a prefix, two sites on one server would share messages."""
    return f"asgi{parse_url(redis_url).get('db') or ''}"  # type: ignore[no-untyped-call]


def broker_url(redis_url: str) -> str:
    """The Redis URL for Celery, which writes Unix sockets differently and checks no certificate by default."""
    parts = urlsplit(redis_url)
    query = parse_qs(parts.query)
    if parts.scheme == "unix":
        return f"redis+socket://{parts.netloc}{parts.path}?virtual_host={query.get('db', ['0'])[0]}"
    if parts.scheme == "rediss" and "ssl_cert_reqs" not in query:
        return f"{redis_url}{'&' if query else '?'}ssl_cert_reqs=required"
    return redis_url


def fingerprint(*folders: Path) -> str:
    """A short digest of the names and contents of all files in the folders."""
    digest = hashlib.sha256()
    for folder in folders:
        for file in sorted(path for path in folder.rglob("*") if path.is_file()):
            digest.update(bytes(file.relative_to(folder)) + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:12]

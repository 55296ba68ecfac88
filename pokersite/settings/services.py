"""Postgres, Redis and Celery."""

import socket

from pokersite import environment
from pokersite.celery import STEADY_RETRIES, SWEEP
from pokersite.database import pool
from pokersite.settings.base import DATA_FOLDER

_database = environment.database(DATA_FOLDER)
_options = {**pool.CLIENT_TIMEOUTS, **_database.get("OPTIONS", {}), "pool": pool.OPTIONS}
DATABASES = {"default": {**_database, "ENGINE": "pokersite.database", "OPTIONS": _options}}
HAS_PRIVATE_DATABASE = not environment.external_url("DATABASE_URL")
DAILY_BACKUPS = environment.count("POKERSITE_BACKUPS", 7, 1_000, least=0)  # How many `serve` keeps.
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.redis_url(DATA_FOLDER)
BROADCAST_PREFIX = environment.channel_prefix(REDIS_URL)

# Timers. A task only prompts a look at deadlines in the database, so none is stored, retried or scheduled for later.

CELERY_BROKER_URL = environment.broker_url(REDIS_URL)
# Without keepalives, a worker would wait for ever for tasks from a Redis whose machine had lost power.
_timeouts = {"TCP_KEEPIDLE": 4, "TCP_KEEPINTVL": 1, "TCP_KEEPCNT": 6, "TCP_USER_TIMEOUT": 10_000}
_known = {getattr(socket, name): value for name, value in _timeouts.items() if hasattr(socket, name)}
_keepalives = {"socket_keepalive": True, "socket_keepalive_options": _known}
CELERY_BROKER_TRANSPORT_OPTIONS = {"ack_emulation": False, **_keepalives, **STEADY_RETRIES}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # Without it, every reconnection warns.
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 0  # No limit, because a thread pool that reaches its limit idles for seconds.
# CELERY_DB_REUSE_MAX stays unset. Threads return their connections to the pool, which discards broken ones.
# A task that is added here needs a condition in tables/waiting_work.py, or is sent even when it has no work.
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": SWEEP, "schedule": 0.25, "options": {"expires": 1}},
    "notifications": {"task": "tables.tasks.notify", "schedule": 1, "options": {"expires": 1}},
    "statistics": {"task": "tables.tasks.count_hands", "schedule": 2, "options": {"expires": 2}},
    "club nights": {"task": "tables.tasks.record_club_nights", "schedule": 3, "options": {"expires": 3}},
    "club calendars": {"task": "tables.tasks.run_club_calendars", "schedule": 3, "options": {"expires": 3}},
    "imports": {"task": "tables.tasks.run_imports", "schedule": 2, "options": {"expires": 2}},
    "cleanup": {"task": "tables.tasks.clean_up", "schedule": 3600, "options": {"expires": 600}},
}
CELERY_BEAT_SCHEDULER = "pokersite.beat.Scheduler"

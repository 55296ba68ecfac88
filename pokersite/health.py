"""Whether the database, its disk, Redis and the timers work."""

import psycopg
import redis
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.shared import disk, redis_client

HEARTBEAT = "pokersite:heartbeat"
HEARTBEAT_SECONDS = 6
TIMEOUT_SECONDS = 2


def record_heartbeat() -> None:
    redis_client.client().set(HEARTBEAT, 1, ex=HEARTBEAT_SECONDS)


def forget_heartbeat() -> None:
    redis_client.client().delete(HEARTBEAT)


def has_heartbeat() -> bool:
    try:
        return bool(redis_client.client().exists(HEARTBEAT))
    except redis.RedisError:
        return False


def database_fault() -> str | None:
    """Why the database cannot be reached, or None. It avoids the pool, which would wait for the database to return."""
    parameters = connection.get_connection_params()
    parameters.setdefault("connect_timeout", TIMEOUT_SECONDS)
    try:
        psycopg.connect(**parameters).close()
    except psycopg.Error as error:
        return " ".join(str(error).split())
    return None


def redis_fault() -> str | None:
    try:
        redis_client.client().ping()
    except redis.RedisError as error:
        return str(error)
    return None


def parts_down() -> list[str]:
    down = ["database"] if database_fault() else []
    if disk.is_full():
        down.append("disk")
    if redis_fault():
        return [*down, "redis", "timers"]
    return down if has_heartbeat() else [*down, "timers"]


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    down = parts_down()
    return JsonResponse({"ok": not down, "down": down}, status=503 if down else 200)

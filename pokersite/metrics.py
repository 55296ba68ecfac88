"""`/metrics`: the whole site in Prometheus's format, from whichever web process is asked."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from django.conf import settings
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric

from pokersite import health
from tables.console.admin.site import site
from tables.console.queries.counts import site_counts
from tables.shared.metrics import sharing
from tables.shared.metrics.processes import process_stats

PARTS = ("database", "disk", "redis", "timers")
ROLES = ("web", "worker")


class Site:
    """What cannot be read during an outage is left out, and `pokersite_up` says why."""

    def collect(self) -> Iterator[Metric]:
        down = health.parts_down()
        yield _gauges("up", "Whether each part of the site works.", "part", {part: part not in down for part in PARTS})
        if "redis" not in down:
            yield from sharing.totals()
            yield from _of_processes()
        if "database" not in down:
            with suppress(DatabaseError):
                yield from _of_tables()


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if _has_token(request) or site.has_permission(request):
        return HttpResponse(generate_latest(Site()), content_type=CONTENT_TYPE_PLAIN_0_0_4)
    if not settings.METRICS_TOKEN:
        raise Http404
    refusal = "Send the metrics token, as 'Authorization: Bearer TOKEN'.\n"
    return HttpResponse(refusal, "text/plain", 401, headers={"WWW-Authenticate": "Bearer"})


def _has_token(request: HttpRequest) -> bool:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    is_offered = bool(settings.METRICS_TOKEN) and scheme.lower() == "bearer"
    return is_offered and constant_time_compare(token.strip(), settings.METRICS_TOKEN)


def _of_processes() -> Iterator[Metric]:
    if now := process_stats():
        yield _gauge("sockets", "Open sockets.", now.sockets)
        yield _gauge("players_online", "Players who have a table open.", now.players_online)
        yield _gauges("processes", "Running processes.", "role", {role: now.processes[role] for role in ROLES})
        yield _gauges("memory_bytes", "Their resident memory.", "role", {role: now.memory[role] for role in ROLES})


def _of_tables() -> Iterator[Metric]:
    now = site_counts()
    yield _gauges("tables_open", "Tables that have not closed.", "kind", now.open_tables)
    yield _gauge("tables_paused", "Tables that a host or an admin has paused.", now.paused_tables)
    yield _gauge("tables_halted", "Tables that a fault has stopped.", now.halted_tables)
    yield _gauge("tournaments_running", "Tournaments under way.", now.running_tournaments)
    yield _gauge("tournaments_paused", "Those of them that are paused.", now.paused_tournaments)
    yield _gauge(
        "timer_overdue_seconds", "Age of the oldest deadline that no worker has taken up.", now.overdue_seconds
    )
    yield _gauge("hands_uncounted", "Finished hands that the statistics are yet to include.", now.uncounted_hands)


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"pokersite_{name}", meaning, value)


def _gauges(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Metric:
    family = GaugeMetricFamily(f"pokersite_{name}", meaning, labels=[label])
    for labelled, value in values.items():
        family.add_metric([labelled], value)
    return family

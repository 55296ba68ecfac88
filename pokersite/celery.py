"""The Celery application. Its settings are the CELERY_* names in settings/services.py."""

import os
from typing import Any

import kombu
from celery import Celery, beat, signals
from celery.app import amqp

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokersite.settings")

SWEEP = "tables.tasks.sweep"
# Celery's pauses between retries grow to half a minute by default. Tables would wait that long after Redis returned.
STEADY_RETRIES: dict[str, Any] = {"interval_start": 0.2, "interval_step": 0, "interval_max": 0.2}


class BrokerConnection(kombu.Connection):
    def ensure_connection(self, *arguments: Any, **options: Any) -> Any:
        """The worker and beat reconnect through this method, which ignores the transport's retry options."""
        return super().ensure_connection(*arguments, **STEADY_RETRIES | options)


class Broker(amqp.AMQP):
    Connection = BrokerConnection


app = Celery("pokersite", amqp=Broker)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


class Scheduler(beat.Scheduler):
    """Keeps the schedule in memory, because kill -9 can corrupt the default scheduler's file."""

    def tick(self, *arguments: Any, **options: Any) -> Any:
        """A clock may be set back when the machine wakes. Celery would send nothing until it had caught up."""
        now = self.app.now()
        if from_the_future := [entry for entry in self.schedule.values() if (entry.last_run_at or now) > now]:
            for entry in from_the_future:
                entry.last_run_at = now
            self.populate_heap()
        return super().tick(*arguments, **options)

    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery wakes 10 ms early and spins until it is time, which at four ticks a second is 4% of a core."""
        return n


@signals.setup_logging.connect
def keep_django_logging(**_: object) -> None:
    """Celery leaves logging alone when this signal has a receiver."""


@signals.task_success.connect
def note_sweep(sender: Any, **_: object) -> None:
    """A finished sweep proves that beat, the broker and a worker are all alive."""
    from pokersite import health  # It needs the settings, which import this module.

    if sender.name == SWEEP:
        health.record_heartbeat()

"""The Celery application. Its settings are the CELERY_* names in settings/services.py."""

import os
from typing import Any

import kombu
from celery import Celery, signals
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


@signals.setup_logging.connect
def keep_django_logging(**_: object) -> None:
    """Celery leaves logging alone when this signal has a receiver."""


@signals.task_success.connect
def note_sweep(sender: Any, **_: object) -> None:
    """A finished sweep proves that beat, the broker and a worker are all alive."""
    from pokersite import health  # It needs the settings, which import this module.

    if sender.name == SWEEP:
        health.record_heartbeat()

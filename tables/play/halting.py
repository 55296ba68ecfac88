"""Stopping one table after a fault, with what is needed to find it."""

import logging

from django.utils.translation import gettext as _

from engine import codec
from engine.errors import BrokenInvariant
from engine.table.commands import Command
from tables.models import Incident, Table
from tables.play.snapshots import StoredTable, load
from tables.play.updates import update_of
from tables.shared import broadcast, clock
from tables.shared.transactions import RefusalWithRecord

log = logging.getLogger(__name__)


class Halted(RefusalWithRecord):
    """The table is halted. `incident` is set if this command is the one that halted it."""

    def __init__(self, incident: Incident | None = None) -> None:
        super().__init__("halted", _("This table has stopped because of a fault. Its chips are safe."))
        self.incident = incident

    def record_again(self) -> None:
        if self.incident:
            record(self.incident)


def halt(stored: StoredTable, command: Command, fault: BrokenInvariant, now: int) -> Incident:
    log.error("Table %s is halted: %s", stored.id, fault, extra={"event": "table_halted", "table": stored.id})
    incident = Incident(
        table_id=stored.id,
        version=stored.version,
        reason=str(fault),
        command=command.name,
        arguments=codec.encode(command),
        at=clock.as_datetime(now),
    )
    record(incident)
    return incident


def record(incident: Incident) -> None:
    if Table.objects.filter(pk=incident.table_id).update(is_halted=True, due_at=None):
        incident.save()
        broadcast.to_table(incident.table_id, update_of(load(incident.table_id), []).as_broadcast())

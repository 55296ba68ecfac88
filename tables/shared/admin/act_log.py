"""The log of admin acts."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Model

from engine.errors import Illegal
from tables.models import AdminAct, Player, Table, Tournament
from tables.shared.transactions import advisory_lock, atomic_keeping_records


@contextmanager
def recording(by: Player, act: str, subject: Model | None, reason: str, key: str) -> Iterator[AdminAct]:
    """Commits an act and its log entry together, and only once for each key. The act may add details to the entry."""
    with atomic_keeping_records():
        advisory_lock(f"admin act {key}")
        if AdminAct.objects.filter(key=key).exists():
            raise Illegal("duplicate", "That was done already.")
        entry = AdminAct(key=key, by=by, act=act, reason=reason)
        if isinstance(subject, Player | Table | Tournament):
            setattr(entry, str(subject._meta.model_name), subject)
        yield entry
        entry.save()

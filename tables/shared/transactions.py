"""Locks and transactions that several features take."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from engine.errors import Illegal


def advisory_lock(name: str) -> None:
    """Until the transaction ends. For making a row that does not exist yet, and so cannot be locked."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [name])


class RefusalWithRecord(Illegal, ABC):
    """A refusal that wrote something which must outlast the rollback that the refusal causes."""

    @abstractmethod
    def record_again(self) -> None: ...


@contextmanager
def atomic_keeping_records() -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except RefusalWithRecord as refusal:
        refusal.record_again()
        raise


def return_connection() -> None:
    """Django would keep it until the slowest reader had read the last byte."""
    if not connection.in_atomic_block:
        connection.close()

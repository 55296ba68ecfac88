"""Locks and transactions that several features take."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from engine.errors import Illegal


def advisory_lock(name: str) -> None:
    """Takes a lock until the transaction ends. Use it to guard creating a row, which cannot be locked before
    it exists.
    """
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [name])


class RefusalWithRecord(Illegal, ABC):
    """A refusal that stores a record, which must be kept although the refusal rolls its transaction back."""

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
    """Returns the database connection to the pool. Django would otherwise hold it until the client had read the whole
    response.
    """
    if not connection.in_atomic_block:
        connection.close()

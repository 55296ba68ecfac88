"""Inserting many rows with Postgres's COPY, where the ORM would take longer to write them than it took to make them."""

from collections.abc import Sequence

from django.db import connection
from django.db.models import Model

from tables.models.narrow_columns import CodedField


def copy_rows(rows: Sequence[Model]) -> None:
    """Saves new rows of one model, and gives each its id. It takes no JSON column."""
    if not rows:
        return
    meta = rows[0]._meta
    fields = [field for field in meta.concrete_fields if field.column]
    columns = ", ".join(connection.ops.quote_name(field.column) for field in fields if field.column)
    coded = [(place, field) for place, field in enumerate(fields) if isinstance(field, CodedField)]
    with connection.cursor() as cursor:
        if meta.auto_field:
            next_ids = "SELECT nextval((SELECT pg_get_serial_sequence(%s, 'id')::regclass)) FROM generate_series(1, %s)"
            cursor.execute(next_ids, [meta.db_table, len(rows)])
            for row, (pk,) in zip(rows, cursor.fetchall(), strict=True):
                row.pk = pk
        with connection.wrap_database_errors, cursor.copy(f"COPY {meta.db_table} ({columns}) FROM STDIN") as copy:
            for row in rows:
                values = [getattr(row, field.attname) for field in fields]
                for place, field in coded:
                    values[place] = field.get_prep_value(values[place])
                copy.write_row(values)

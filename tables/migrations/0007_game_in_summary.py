from django.db import migrations


class Migration(migrations.Migration):
    """A table's summary names its game by key, where it had the English title."""

    dependencies = [("tables", "0006_plain_snapshots")]

    operations = [
        migrations.RunSQL(
            "UPDATE tables_table SET summary = summary - 'title' || jsonb_build_object('game', snapshot -> 'game')",
            migrations.RunSQL.noop,
        )
    ]

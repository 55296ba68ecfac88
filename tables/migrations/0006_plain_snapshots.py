from django.db import migrations


class Migration(migrations.Migration):
    """Postgres compresses any row over 2 KB. A table's row is a little over, and is written again at every action."""

    dependencies = [("tables", "0005_likeness_and_two_step")]

    operations = [
        migrations.RunSQL(
            "ALTER TABLE tables_table SET (toast_tuple_target = 8160)",
            "ALTER TABLE tables_table RESET (toast_tuple_target)",
        )
    ]

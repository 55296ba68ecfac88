"""Every action writes a table's row. Now Postgres need not parse the snapshot, and finds room for the row's next version
on the same page, where no index has to change.
"""

from django.db import migrations, models

from tables.models.tables import JSONTextField


class Migration(migrations.Migration):
    dependencies = [("tables", "0024_smaller_hands")]

    operations = [
        migrations.RunSQL(
            "ALTER TABLE tables_table SET (fillfactor = 50)", "ALTER TABLE tables_table RESET (fillfactor)"
        ),
        migrations.RemoveIndex("table", "table_due"),
        migrations.AlterField("table", "snapshot", JSONTextField(editable=False)),
        migrations.AddIndex("table", models.Index(fields=["id"], name="open_tables", condition=models.Q(is_closed=False))),
    ]

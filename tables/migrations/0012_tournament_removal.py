import django.contrib.postgres.fields
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0011_ids_in_tournament_logs"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="former_keys",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(max_length=32), default=list, editable=False, size=None
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="muted",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.BigIntegerField(),
                default=list,
                editable=False,
                help_text="Muted by a host.",
                size=None,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="no_spectators",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="removals",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.BigIntegerField(),
                default=list,
                editable=False,
                help_text="Since the start, in order.",
                size=None,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="shut_out",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.BigIntegerField(),
                default=list,
                editable=False,
                help_text="Removed by a host.",
                size=None,
            ),
        ),
    ]

import django.contrib.postgres.fields
import django.contrib.postgres.indexes
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0009_removal_and_recovery_codes"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="has_declined_re_entry",
            field=models.BooleanField(default=False, editable=False, help_text="Since they last went out."),
        ),
        migrations.AddField(
            model_name="entry",
            name="is_absent",
            field=models.BooleanField(default=False, help_text="As of their last hand.", verbose_name="away"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="co_hosts",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.BigIntegerField(),
                default=list,
                editable=False,
                help_text="Player ids, oldest first.",
                size=None,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="idle_since",
            field=models.DateTimeField(editable=False, help_text="When it last stopped, or was edited.", null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="is_abandoned",
            field=models.BooleanField(
                default=False, help_text="Every person who is still in is away.", verbose_name="abandoned"
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="is_paused_by_admin",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=django.contrib.postgres.indexes.GinIndex(fields=["co_hosts"], name="tournament_co_hosts"),
        ),
    ]

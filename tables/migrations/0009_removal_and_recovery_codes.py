import django.contrib.postgres.fields
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tables', '0008_used_command_ids'),
    ]

    operations = [
        migrations.AddField(
            model_name='chatmessage',
            name='command_id',
            field=models.CharField(default='', editable=False, max_length=64),
        ),
        migrations.AddField(
            model_name='player',
            name='recovery_codes',
            field=django.contrib.postgres.fields.ArrayField(base_field=models.CharField(max_length=64), default=list, editable=False, help_text='Their hashes.', size=None),
        ),
        migrations.AddField(
            model_name='table',
            name='muted',
            field=django.contrib.postgres.fields.ArrayField(base_field=models.BigIntegerField(), default=list, editable=False, help_text='Muted by a host.', size=None),
        ),
        migrations.AddField(
            model_name='table',
            name='shut_out',
            field=django.contrib.postgres.fields.ArrayField(base_field=models.BigIntegerField(), default=list, editable=False, help_text='Removed by a host.', size=None),
        ),
        migrations.AddField(
            model_name='table',
            name='watchers',
            field=django.contrib.postgres.fields.ArrayField(base_field=models.BigIntegerField(), editable=False, help_text='Null if anyone may watch.', null=True, size=None),
        ),
    ]

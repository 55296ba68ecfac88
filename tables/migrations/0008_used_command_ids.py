import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tables', '0007_game_in_summary'),
    ]

    operations = [
        migrations.CreateModel(
            name='UsedCommandId',
            fields=[
                ('pk', models.CompositePrimaryKey('tournament', 'player', 'command_id', blank=True, editable=False, primary_key=True, serialize=False)),
                ('command_id', models.CharField(max_length=64)),
                ('player', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('tournament', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tables.tournament')),
            ],
            options={
                'default_permissions': (),
            },
        ),
    ]

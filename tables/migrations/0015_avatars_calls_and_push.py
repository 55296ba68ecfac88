import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('sessions', '0001_initial'),
        ('tables', '0014_who_may_host'),
    ]

    operations = [
        migrations.CreateModel(
            name='PushKey',
            fields=[
                ('id', models.SmallIntegerField(default=1, primary_key=True, serialize=False)),
                ('private_pem', models.TextField(editable=False)),
                ('public_pem', models.TextField(editable=False)),
                ('for_browsers', models.TextField(editable=False, help_text='The public key, as a browser takes it.')),
            ],
        ),
        migrations.AddField(
            model_name='player',
            name='avatar_colour',
            field=models.CharField(db_default='', default='', editable=False, max_length=16),
        ),
        migrations.AddField(
            model_name='player',
            name='avatar_face',
            field=models.CharField(db_default='', default='', editable=False, max_length=16),
        ),
        migrations.CreateModel(
            name='PushSubscription',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('service', models.CharField(help_text="The push service's domain.", max_length=64)),
                ('endpoint', models.CharField(editable=False, max_length=2000, unique=True)),
                ('p256dh', models.CharField(editable=False, help_text="The browser's public key.", max_length=88)),
                ('auth', models.CharField(editable=False, help_text="The browser's secret.", max_length=24)),
                ('renewed_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='push_subscriptions', to=settings.AUTH_USER_MODEL)),
                ('session', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='sessions.session')),
            ],
        ),
        migrations.CreateModel(
            name='VoiceCall',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('link', models.CharField(max_length=500)),
                ('pinned_by', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='voice_calls', to=settings.AUTH_USER_MODEL)),
                ('table', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='tables.table')),
                ('tournament', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='tables.tournament')),
            ],
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tables', '0021_bot_level'),
    ]

    operations = [
        migrations.AddField(
            model_name='pushsubscription',
            name='language',
            field=models.CharField(db_default='en', default='en', editable=False, max_length=16),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tables', '0022_push_language'),
    ]

    operations = [
        migrations.AddField(
            model_name='clubwebhook',
            name='language',
            field=models.CharField(db_default='en', default='en', max_length=16),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tables', '0013_passkeys'),
    ]

    operations = [
        migrations.AddField(
            model_name='siterules',
            name='hosting',
            field=models.CharField(choices=[('anyone', 'Any player'), ('accounts', 'Players who have an account'), ('staff', 'Only admins and staff')], db_default='anyone', default='anyone', max_length=16),
        ),
    ]

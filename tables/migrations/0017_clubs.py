import django.contrib.postgres.fields
import django.db.models.deletion
import django.utils.timezone
import tables.models.tables
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tables', '0016_merges_and_claims'),
    ]

    operations = [
        migrations.CreateModel(
            name='Club',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('key', models.CharField(default=tables.models.tables.new_key, editable=False, max_length=32, unique=True)),
                ('join_key', models.CharField(default=tables.models.tables.new_key, editable=False, max_length=32, unique=True)),
                ('time_zone', models.CharField(default='UTC', max_length=64)),
                ('founded_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
            ],
        ),
        migrations.CreateModel(
            name='ClubNight',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('online', 'Online'), ('in_person', 'In person'), ('entered', 'Entered as results'), ('imported', 'Imported')], max_length=16)),
                ('is_tournament', models.BooleanField(default=False)),
                ('name', models.CharField(blank=True, max_length=40)),
                ('date', models.DateField(help_text="In the club's time zone.")),
                ('is_final', models.BooleanField(default=False, verbose_name='final')),
                ('in_balance', models.BooleanField(default=True, help_text='False for a night that was settled by itself.')),
                ('source_key', models.CharField(blank=True, help_text='Names the form or file that it came from, so that it is added once.', max_length=100)),
                ('recorded_at', models.DateTimeField(help_text='When it became final.', null=True)),
                ('club', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='nights', to='tables.club')),
                ('table', models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='club_night', to='tables.table')),
                ('tournament', models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='club_night', to='tables.tournament')),
            ],
        ),
        migrations.CreateModel(
            name='InPersonGame',
            fields=[
                ('night', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='in_person', serialize=False, to='tables.clubnight')),
                ('usual_buy_in', models.BigIntegerField(default=0, help_text='For a cash game, in cents.')),
                ('stored_format', models.JSONField(editable=False, help_text='For a tournament.', null=True)),
                ('clock_key', models.CharField(default=tables.models.tables.new_key, editable=False, max_length=32, unique=True)),
                ('version', models.PositiveIntegerField(default=0, help_text='Goes up with each step, and with each undo.')),
            ],
        ),
        migrations.CreateModel(
            name='ClubSetup',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=40)),
                ('kind', models.CharField(choices=[('table', 'Cash table'), ('tournament', 'Tournament')], max_length=16)),
                ('stored_rules', models.JSONField(editable=False)),
                ('answers', models.JSONField(default=dict, editable=False, help_text='What was typed, to fill the form in again.')),
                ('club', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='setups', to='tables.club')),
            ],
            options={
                'verbose_name': 'club set-up',
            },
        ),
        migrations.CreateModel(
            name='ClubWebhook',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('service', models.CharField(choices=[('discord', 'Discord'), ('slack', 'Slack')], max_length=16)),
                ('address', models.CharField(blank=True, help_text='Blank once it has been deleted.', max_length=300)),
                ('free_at', models.DateTimeField(help_text='Nothing is posted before this time.')),
                ('has_failed', models.BooleanField(default=False, verbose_name='last post failed')),
                ('club', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='tables.club')),
            ],
        ),
        migrations.CreateModel(
            name='Member',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('name_key', models.TextField(editable=False)),
                ('role', models.CharField(choices=[('owner', 'Owner'), ('host', 'Host'), ('member', 'Member')], default='member', max_length=16)),
                ('status', models.CharField(choices=[('current', 'In the club'), ('drop_in', 'Drop-in'), ('left', 'Left'), ('removed', 'Removed')], default='current', max_length=16)),
                ('payment_note', models.CharField(blank=True, max_length=200)),
                ('lent_name_key', models.TextField(blank=True, help_text='The name that a merge gave to the member who was kept.')),
                ('joined_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('claims', models.ForeignKey(help_text='Until a host confirms or declines.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='claimants', to='tables.member')),
                ('club', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='members', to='tables.club')),
                ('merged_into', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='merged', to='tables.member')),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='memberships', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='ClubResult',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('net', models.BigIntegerField()),
                ('bought_in', models.BigIntegerField(null=True)),
                ('place', models.PositiveIntegerField(null=True)),
                ('knockouts', models.PositiveIntegerField(default=0)),
                ('merged_lines', models.JSONField(default=list, editable=False, help_text='The lines as they were recorded, if a merge has moved any of them.')),
                ('night', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='results', to='tables.clubnight')),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='results', to='tables.member')),
            ],
        ),
        migrations.CreateModel(
            name='ClubPayment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('cents', models.BigIntegerField()),
                ('marked_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('is_undone', models.BooleanField(default=False, verbose_name='undone')),
                ('club', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='payments', to='tables.club')),
                ('night', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='payments', to='tables.clubnight')),
                ('original', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='tables.payment')),
                ('marked_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tables.member')),
                ('payee', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='tables.member')),
                ('payer', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='tables.member')),
                ('undone_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tables.member')),
            ],
        ),
        migrations.CreateModel(
            name='ClubChange',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(max_length=32)),
                ('facts', models.JSONField(default=dict)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('club', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='changes', to='tables.club')),
                ('night', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='changes', to='tables.clubnight')),
                ('by', models.ForeignKey(help_text='Null for the site itself.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tables.member')),
            ],
        ),
        migrations.CreateModel(
            name='CalendarFeed',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=tables.models.tables.new_key, editable=False, max_length=32, unique=True)),
                ('member', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='tables.member')),
            ],
        ),
        migrations.CreateModel(
            name='Schedule',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(blank=True, max_length=40)),
                ('time', models.TimeField(help_text="In the club's time zone.")),
                ('place', models.CharField(blank=True, max_length=200)),
                ('limit', models.PositiveIntegerField(help_text='Those who say yes after this many are put on a list.', null=True)),
                ('repeat', models.CharField(choices=[('never', 'Just once'), ('weekly', 'Every week'), ('every_other_week', 'Every other week'), ('nth_weekday', 'Monthly, such as every second Friday'), ('last_weekday', 'Monthly, such as every last Friday')], default='never', max_length=16)),
                ('first_date', models.DateField()),
                ('last_date', models.DateField(null=True)),
                ('is_ended', models.BooleanField(default=False, verbose_name='ended by a host')),
                ('form_key', models.CharField(blank=True, help_text='Lets a form that is sent twice act once.', max_length=32)),
                ('club', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='schedules', to='tables.club')),
                ('host', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tables.member')),
                ('setup', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tables.clubsetup')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='ScheduledNight',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(blank=True, max_length=40)),
                ('time', models.TimeField(help_text="In the club's time zone.")),
                ('place', models.CharField(blank=True, max_length=200)),
                ('limit', models.PositiveIntegerField(help_text='Those who say yes after this many are put on a list.', null=True)),
                ('original_date', models.DateField(help_text='The date that the schedule gave it, before any change.')),
                ('date', models.DateField()),
                ('starts_at', models.DateTimeField()),
                ('status', models.CharField(choices=[('planned', 'Planned'), ('skipped', 'Skipped'), ('dropped', 'Dropped')], default='planned', max_length=16)),
                ('outcome', models.CharField(choices=[('pending', 'Pending'), ('opened', 'Opened'), ('passed', 'Passed'), ('missed', 'Missed'), ('refused', 'Refused')], default='pending', max_length=16)),
                ('is_reminded', models.BooleanField(default=False)),
                ('due_at', models.DateTimeField(help_text='When the worker next has something to do for it.', null=True)),
                ('uid', models.UUIDField(default=uuid.uuid4, editable=False)),
                ('sequence', models.PositiveIntegerField(default=0)),
                ('revised_at', models.DateTimeField()),
                ('club', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='scheduled_nights', to='tables.club')),
                ('night', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='scheduled', to='tables.clubnight')),
                ('schedule', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='dates', to='tables.schedule')),
                ('setup', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tables.clubsetup')),
            ],
        ),
        migrations.CreateModel(
            name='ClubMessage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('reminder', 'Reminder'), ('opened', 'Opened'), ('called_off', 'Called Off'), ('moved_up', 'Moved Up'), ('results', 'Results'), ('connected', 'Connected')], max_length=16)),
                ('expires_at', models.DateTimeField()),
                ('club', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='messages', to='tables.club')),
                ('night', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='tables.clubnight')),
                ('webhook', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='messages', to='tables.clubwebhook')),
                ('member', models.ForeignKey(help_text='If it is for one only.', null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='tables.member')),
                ('scheduled', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='messages', to='tables.schedulednight')),
            ],
        ),
        migrations.CreateModel(
            name='Answer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('choice', models.CharField(choices=[('yes', 'Yes'), ('maybe', 'Maybe'), ('no', 'No')], max_length=8)),
                ('was_waiting', models.BooleanField(default=False, help_text='Used only to tell a member that they have moved up.')),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='answers', to='tables.member')),
                ('scheduled', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='answers', to='tables.schedulednight')),
            ],
        ),
        migrations.CreateModel(
            name='Season',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('name_key', models.TextField(editable=False)),
                ('first_date', models.DateField()),
                ('last_date', models.DateField()),
                ('counts', models.CharField(choices=[('all', 'All nights'), ('cash', 'Cash games only'), ('tournaments', 'Tournaments only')], default='all', max_length=16)),
                ('formula', models.TextField(blank=True, help_text='The points for one result. Without it, members rank by net.')),
                ('best_nights', models.PositiveIntegerField(help_text="How many of each member's nights count.", null=True)),
                ('minimum_nights', models.PositiveIntegerField(default=0, help_text='A member with fewer has no rank.')),
                ('answers', models.JSONField(default=dict, editable=False, help_text='What was typed to make the formula.')),
                ('ended_on', models.DateField(help_text='When a host ended it.', null=True)),
                ('winners', django.contrib.postgres.fields.ArrayField(base_field=models.BigIntegerField(), default=list, help_text='Member ids, as they were when it ended.', size=None)),
                ('club', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='seasons', to='tables.club')),
            ],
        ),
        migrations.CreateModel(
            name='InPersonStep',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(max_length=16)),
                ('facts', models.JSONField(default=dict)),
                ('at', models.BigIntegerField(help_text='Milliseconds since 1970.')),
                ('command_id', models.CharField(editable=False, max_length=64)),
                ('version', models.PositiveIntegerField(help_text="The game's version when this was recorded, or undone.")),
                ('is_undone', models.BooleanField(default=False, verbose_name='undone')),
                ('by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tables.member')),
                ('member', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='in_person_steps', to='tables.member')),
                ('undone_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tables.member')),
                ('game', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='steps', to='tables.inpersongame')),
            ],
        ),
        migrations.AddIndex(
            model_name='clubnight',
            index=models.Index(fields=['club', '-date', '-id'], name='latest_club_nights'),
        ),
        migrations.AddIndex(
            model_name='clubnight',
            index=models.Index(condition=models.Q(('is_final', False)), fields=['club'], name='unfinished_club_nights'),
        ),
        migrations.AddConstraint(
            model_name='clubnight',
            constraint=models.CheckConstraint(condition=models.Q(('table', None), ('tournament', None), _connector='OR'), name='club_night_is_one_game'),
        ),
        migrations.AddConstraint(
            model_name='clubnight',
            constraint=models.UniqueConstraint(condition=models.Q(('source_key', ''), _negated=True), fields=('club', 'source_key'), name='one_club_night_a_source'),
        ),
        migrations.AddConstraint(
            model_name='member',
            constraint=models.UniqueConstraint(fields=('club', 'name_key'), name='one_member_a_name'),
        ),
        migrations.AddConstraint(
            model_name='member',
            constraint=models.UniqueConstraint(fields=('club', 'player'), name='one_member_a_player'),
        ),
        migrations.AddConstraint(
            model_name='member',
            constraint=models.CheckConstraint(condition=models.Q(('merged_into', models.F('pk')), _negated=True), name='member_is_merged_into_another'),
        ),
        migrations.AddConstraint(
            model_name='member',
            constraint=models.CheckConstraint(condition=models.Q(('role', 'member'), models.Q(('merged_into', None), ('player__isnull', False), ('status', 'current')), _connector='OR'), name='hosts_are_in_the_club'),
        ),
        migrations.AddConstraint(
            model_name='clubresult',
            constraint=models.UniqueConstraint(fields=('night', 'member'), name='one_result_a_member'),
        ),
        migrations.AddConstraint(
            model_name='clubpayment',
            constraint=models.CheckConstraint(condition=models.Q(('cents__gt', 0)), name='club_payment_is_positive'),
        ),
        migrations.AddConstraint(
            model_name='clubpayment',
            constraint=models.CheckConstraint(condition=models.Q(('payer', models.F('payee')), _negated=True), name='club_payment_has_two_parties'),
        ),
        migrations.AddIndex(
            model_name='schedulednight',
            index=models.Index(fields=['club', 'starts_at'], name='club_calendar'),
        ),
        migrations.AddIndex(
            model_name='schedulednight',
            index=models.Index(condition=models.Q(('due_at__isnull', False)), fields=['due_at'], name='due_scheduled_nights'),
        ),
        migrations.AddConstraint(
            model_name='schedulednight',
            constraint=models.UniqueConstraint(fields=('schedule', 'original_date'), name='one_night_a_date'),
        ),
        migrations.AddConstraint(
            model_name='answer',
            constraint=models.UniqueConstraint(fields=('scheduled', 'member'), name='one_answer_a_member'),
        ),
        migrations.AddConstraint(
            model_name='season',
            constraint=models.UniqueConstraint(fields=('club', 'name_key'), name='one_season_a_name'),
        ),
        migrations.AddConstraint(
            model_name='season',
            constraint=models.CheckConstraint(condition=models.Q(('first_date__lte', models.F('last_date'))), name='season_dates_are_in_order'),
        ),
        migrations.AddConstraint(
            model_name='inpersonstep',
            constraint=models.UniqueConstraint(fields=('game', 'command_id'), name='one_step_a_command'),
        ),
    ]

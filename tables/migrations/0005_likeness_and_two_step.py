from django.apps.registry import Apps
from django.db import migrations, models

from tables.models.names import likeness


def fill_in(apps: Apps, schema_editor: object) -> None:
    """Players whose names look alike already all keep them. The first one's guards against any more."""
    apps.get_model("tables", "Table").objects.filter(kind="house").update(is_walk_in=True)
    players = apps.get_model("tables", "Player").objects
    first = {likeness(player.username): player for player in players.only("username").order_by("-pk")}
    for shape, player in first.items():
        player.likeness = shape
    players.bulk_update(first.values(), ["likeness"], batch_size=1_000)


class Migration(migrations.Migration):
    dependencies = [("tables", "0004_setup_token")]

    operations = [
        migrations.AddField(
            "player",
            "likeness",
            models.TextField(editable=False, help_text="Null for an old look-alike.", null=True, unique=True),
        ),
        migrations.AddField(
            "player",
            "erased_at",
            models.DateTimeField(editable=False, help_text="The row stays for the hands and the ledger.", null=True),
        ),
        migrations.AddField(
            "player",
            "code_secret",
            models.CharField(default="", editable=False, help_text="Of two-step login.", max_length=32),
        ),
        migrations.AddField(
            "player", "code_step", models.BigIntegerField(default=0, editable=False, help_text="Of the last code used.")
        ),
        migrations.AddField(
            "table",
            "is_walk_in",
            models.BooleanField(default=False, editable=False, help_text="A house table that Play now fills."),
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
    ]

"""A tournament's log named players, so a deleted player's name stayed in it. It now holds their ids."""

from typing import Any

from django.db import migrations
from django.utils import timezone


def replace_names(apps: Any, _: Any) -> None:
    announcements = apps.get_model("tables", "Announcement").objects
    for tournament in apps.get_model("tables", "Tournament").objects.iterator():
        rows = list(announcements.filter(tournament=tournament, facts__has_any_keys=["name", "names"]))
        ids = _ids_by_name(apps, tournament, {row.facts.get("name") for row in rows})
        for row in rows:
            if "name" in row.facts:
                row.facts["player"] = ids.get(row.facts.pop("name"))
            else:
                row.facts["players"] = [ids.get(name) for name in row.facts.pop("names")]
        announcements.bulk_update(rows, ["facts"], batch_size=500)


def _ids_by_name(apps: Any, tournament: Any, names: set[str]) -> dict[str, int]:
    """The tables' logs know whoever was seated, under the name that they had then. Others go by today's names."""
    ids = dict(apps.get_model("tables", "Player").objects.filter(username__in=names).values_list("username", "pk"))
    log = apps.get_model("tables", "ActionLog").objects
    arrivals = log.filter(table__tournament=tournament, command__iexact="arrive").values_list("events", flat=True)
    ids |= dict(tournament.entries.values_list("player__username", "player"))
    return ids | {
        event["name"]: int(event["player"]) for each in arrivals for event in each if event["type"] == "arrived"
    }


def note_who_paused(apps: Any, _: Any) -> None:
    """The time that a paused tournament may stand idle counts from the upgrade."""
    for tournament in apps.get_model("tables", "Tournament").objects.filter(is_paused=True):
        pause = tournament.announcements.filter(kind="pause").order_by("pk").last()
        tournament.is_paused_by_admin = pause is not None and pause.by_id is None
        tournament.idle_since = timezone.now()
        tournament.save(update_fields=["is_paused_by_admin", "idle_since"])


class Migration(migrations.Migration):
    dependencies = [("tables", "0010_tournament_hosting")]

    operations = [migrations.RunPython(replace_names), migrations.RunPython(note_who_paused)]

"""Writes one release's files into a folder. `record.py` runs this inside a copy of that release."""

import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

import tests.settings  # noqa: F401 - it takes any real site's database out of the environment.
from tests.releases import library, night, stored
from tests.releases.clients import Person
from tests.releases.facts import declared_facts
from tests.stack import Stack, eventually

# Postgres 14 and 15 write this version of pg_dump's archive. Later ones write versions that those two cannot read.
PORTABLE_ARCHIVE = b"PGDMP\x01\x0e"


def write_facts(file, facts):
    """A key's own line is left out where the line with its type says as much."""
    typed = {fact.rpartition(": ")[0] for fact in facts if fact.startswith(("socket ", "library "))}
    file.write_text("".join(f"{fact}\n" for fact in sorted(facts - typed)))


def record_site(site, folder):
    people = ann, bob, cat, _ = night.gather(site)
    night.play(people)
    write_facts(folder / "wire.txt", night.wire_facts(people))

    stored.pay_a_debt(ann)
    tokens = {"play": stored.issue_token(bob, can_play=True), "read": stored.issue_token(cat)}
    games = stored.leave_games_in_progress(people)
    hands = len(ann.api("hands/?page_size=200&player=me")["results"])
    eventually(lambda: ann.api("statistics/")["hands"] == hands)
    reads = [{path: person.get(path) for path in stored.addresses_to_read(person)} for person in (ann, cat)]
    callers = {secret: Person(site.url, token=secret).api("me/") for secret in tokens.values()}

    site.manage("backup", folder / "backup.zip")
    with ZipFile(folder / "backup.zip") as backup:
        if not backup.read("database.dump").startswith(PORTABLE_ARCHIVE):
            sys.exit("Record with Postgres 14 or 15, so that every supported version can restore the backup.")
    played_on = {key: stored.play_hand_on(key, people) for key in games["cash"] + games["tournament_tables"]}
    logins = [person.cookies for person in people]
    return {"logins": logins, "tokens": callers, "games": games, "reads": reads, "played_on": played_on}


def main(folder):
    write_facts(folder / "declared.txt", declared_facts())
    snapshots = map(library.snapshot_in_second_hand, stored.GAMES_IN_PROGRESS)
    answers = {"snapshots": {snapshot: library.play_on(snapshot) for snapshot in snapshots}}
    with tempfile.TemporaryDirectory() as data:
        site = Stack(Path(data))
        try:
            answers |= record_site(site.start(), folder)
        finally:
            site.stop()
    stored.write_answers(folder, answers)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

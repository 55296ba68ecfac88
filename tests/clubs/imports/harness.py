"""Importing in a line: `bring(club, log_of(TWO_HANDS))`."""

import json
import tempfile
from contextlib import suppress
from io import StringIO
from pathlib import Path

from django.core.management import CommandError, call_command

from tables.clubs.imports.files import read_file
from tables.clubs.imports.findings import Answers


def bring(club, *contents, flags=(), by=None):
    """Runs the command, and returns its entry for each file."""
    printed = StringIO()
    with tempfile.TemporaryDirectory() as folder, suppress(CommandError):
        paths = [Path(folder, f"file-{number}.csv") for number in range(len(contents))]
        for path, data in zip(paths, contents, strict=True):
            path.write_bytes(data.encode() if isinstance(data, str) else data)
        owner = by or club.owner.name
        call_command(
            "import_games", "--json", "--club", club.row.name, "--owner", owner, *flags, *paths, stdout=printed
        )
    return json.loads(printed.getvalue())["files"]


def read(data, **answers):
    return read_file("file.csv", data.encode() if isinstance(data, str) else data, Answers(**answers))


def nights_in(data, **answers):
    """As a list of (date, {name: net in cents})."""
    found = read(data, **answers)
    assert not found.questions
    return [(f"{n.when:%Y-%m-%d}", {found.names[line.person]: line.net for line in n.lines}) for n in found.nights]

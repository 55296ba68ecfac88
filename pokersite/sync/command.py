"""The command's arguments, and its loop."""

import getpass
import os
import re
import sys
import time
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path

from pokersite.server.errors import SetupError
from pokersite.server.programs import say
from pokersite.sync.folder import Folder, open_folder
from pokersite.sync.site import Site, StrangeAnswer, Unavailable, origin_of

HELP = "Keep a folder of your hands, in PokerStars' format, up to date for a tracker to import."
POLL_SECONDS = 3


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("url", metavar="URL", help="the site's address")
    parser.add_argument("folder", metavar="FOLDER", help="the folder that the tracker watches")
    parser.add_argument("--token", help="an API token; without this, it is read from POKERSITE_TOKEN or asked for")
    parser.add_argument("--once", action="store_true", help="fetch the hands played so far, and stop")


def main(arguments: list[str]) -> None:
    parser = ArgumentParser(prog="pokersite sync", description=HELP)
    add_arguments(parser)
    sync(**vars(parser.parse_args(arguments)))


def sync(url: str, folder: str, token: str | None, once: bool) -> None:
    if not folder:
        raise SetupError("FOLDER is empty. Name the folder that the tracker watches.")
    site = Site(origin_of(url), _read_token(token))
    with open_folder(Path(folder).expanduser()) as opened:
        if once:
            _begin(site, opened)
            _catch_up(site, opened, None)
            say("The folder is up to date.")
        else:
            _follow(site, opened)


def _follow(site: Site, folder: Folder) -> None:
    """Each start and each outage reads the list from its beginning. A kept cursor would pass over hands that joined the
    list out of turn: those of an import that is linked to the player later, or of a site restored from a backup.
    """
    cursor, has_answered, trouble = None, False, ""
    while True:
        try:
            if cursor is None:
                _begin(site, folder)
                has_answered, trouble = True, ""
            cursor = _catch_up(site, folder, cursor)
        except Unavailable as outage:
            if isinstance(outage, StrangeAnswer) and not has_answered:
                raise
            if str(outage) != trouble:
                say(f"{outage} Trying again every {POLL_SECONDS} seconds.")
            cursor, trouble = None, str(outage)
        time.sleep(POLL_SECONDS)


def _begin(site: Site, folder: Folder) -> None:
    player_id, name = site.player()
    folder.claim_for(player_id, name)
    say(f"Syncing the hands of {name} from {site.url} to {folder.path}.")


def _catch_up(site: Site, folder: Folder, cursor: str | None) -> str:
    """Adds the hands after the cursor that the folder lacks, and returns the cursor to go on from."""
    while True:
        hands, cursor, is_last = site.hands_after(cursor)
        if new := [hand for hand in hands if folder.lacks(hand)]:
            entries = site.entries(new)
            written = [entry for entry in entries if not entry.startswith("#")]
            folder.add(new, "".join(written))
            for notice in (entry for entry in entries if entry.startswith("#")):
                say(notice.strip("# \n"))
            if written:
                say(f"Added {len(written)} hand{'s' * (len(written) > 1)}.")
        if is_last:
            return cursor


def _read_token(given: str | None) -> str:
    """Other users of a computer can read its command lines, so the token need not be on this one."""
    token = os.environ.get("POKERSITE_TOKEN", "") if given is None else given
    if given is None and not token:
        with suppress(EOFError, ValueError):
            token = getpass.getpass("API token: ") if sys.stdin.isatty() else sys.stdin.readline(1_000)
    if not token.strip():
        raise SetupError("A token is needed. Make one under Account → API tokens, and set POKERSITE_TOKEN to it.")
    if not re.fullmatch("[!-~]{1,200}", token.strip()):
        raise SetupError("That is not an API token. Copy the whole token, and nothing else.")
    return token.strip()

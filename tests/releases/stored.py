"""A release's stored data: how it is made and read. The release and today's code are asked the same questions."""

import gzip
import json
import re
from pathlib import Path
from urllib.parse import urlencode

from tests.releases import night
from tests.releases.clients import Game, Person

FOLDER = Path(__file__).with_name("recorded")
RELEASES = sorted(folder.name for folder in FOLDER.glob("*/"))
GAMES_IN_PROGRESS = {"omaha8": 5, "stud8": 6, "27-triple": 5}  # With the number of moves made before the backup.
EXPORT_FORMATS = ("phh", "pokerstars", "ohh")


def read_answers(release):
    return json.loads(gzip.decompress((FOLDER / release / "answers.json.gz").read_bytes()))


def write_answers(folder, answers):
    (folder / "answers.json.gz").write_bytes(gzip.compress(json.dumps(answers).encode(), mtime=0))


def leave_games_in_progress(people):
    """Returns the keys of the cash tables, of the running tournament and of that tournament's tables."""
    cash = [
        Game.open(people, game).seat_everyone().deal().check_down(moves=moves)
        for game, moves in GAMES_IN_PROGRESS.items()
    ]
    night.open_tournament(people, title="Not started", structure="turbo", game="horse", split="70, 30")
    tournament, tables = night.start_tournament(people, title="In progress", buy_in="12.50")
    for table in tables:
        table.check_down(moves=2)
    for table in cash + tables:
        table.close()
    return {"cash": [t.key for t in cash], "tournament": tournament, "tournament_tables": [t.key for t in tables]}


def pay_a_debt(host):
    """Marks as paid the first debt of the game that was played for cents."""
    table = next(table for table in host.api("tables/")["results"] if table["decimals"] and not table["tournament"])
    inputs = re.findall(r'name="(payer|payee|amount|last_seen)" value="([^"]*)"', host.get(f"/games/{table['id']}/"))
    host.submit(f"/games/{table['id']}/payments/", **dict(inputs[:4]))


def issue_token(person, **fields):
    page = person.request("/account/tokens/", urlencode({"name": "My program", **fields}).encode())
    return re.search(r'id="secret" value="([^"]+)"', page.text)[1]


def addresses_to_read(person):
    """Every address under which this person reads what is stored."""
    api = ["me/", "ledger/?page_size=200", "statistics/", "players/", "tables/", "tournaments/"]
    api += [f"hands/export/?format={name}" for name in EXPORT_FORMATS]
    api += [f"tournaments/{tournament['key']}/" for tournament in person.api("tournaments/")["results"]]
    hands = [hand["id"] for hand in person.api("hands/?order=oldest&page_size=200")["results"]]
    api += [f"hands/{hand}/" for hand in hands] + [f"hands/{hands[0]}/receipt/"]
    ended = [table["id"] for table in person.api("tables/?closed=true")["results"] if table["kind"] == "home"]
    ledgers = [f"/games/{table}/{name}.csv" for table in ended for name in ("ledger", "payments")]
    return [f"/api/v1/{path}" for path in api] + ledgers


def people_of(site, logins):
    return [Person(site.url, dict(cookies)) for cookies in logins]


def play_hand_on(key, people):
    """What each player sees on coming back, and the rest of the hand as the host sees it."""
    table = Game(key, people)
    # The clock starts again after a restore, and a greeting has no other time in it.
    greetings = [{"log": socket.hello["log"], "view": socket.view | {"turn": None}} for socket in table.sockets]
    table.check_down().close()
    events = table.host.events()
    ending = next(index for index, event in enumerate(events) if event["type"] == "hand_end")
    return {"greetings": greetings, "events": events[: ending + 1]}

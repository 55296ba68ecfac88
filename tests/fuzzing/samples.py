"""Valid inputs, which the project's own code writes wherever it has a writer. They are the same in every run."""

import json
import re
import zipfile
from datetime import date
from pathlib import Path

from engine import codec
from engine.table import Settings
from engine.tournament import Format
from engine.tournament.pasting import write_structure
from engine.tournament.presets import PRESETS
from pokersite import environment
from pokersite.server import backups
from tables.clubs.imports import club_export as exported
from tables.clubs.scoring import FORMULAS
from tables.play import log_format
from tables.play.reactions import REACTIONS
from tables.shared.protocol import CLIENT_MESSAGES
from tests.clubs.imports import logs
from tests.clubs.imports.harness import read
from tests.clubs.imports.test_spreadsheets import long_sheet, workbook
from tests.engine.fairness.cheats import VECTORS
from tests.engine.fairness.players import played_hands
from tests.engine.library.tables import check_down, dealt
from tests.engine.tournament.test_pasted_sheets import BARE, CHAT, FULL, SPACED
from tests.fuzzing.mutation import files_in, gzipped, zipped

ENGINE_TESTS = Path(__file__).parents[1] / "engine"
GAMES = ("holdem", "stud8", "badugi")
WIDE = [["Player", date(2024, 1, 5), date(2024, 1, 19), "Total"], ["Ann", 12.5, -3, 9.5], ["Bob", -12.5, 3, -9.5]]
PLACES = [
    ["Date", "Player", "Buy-in", "Cash-out", "Place", "Knockouts"],
    ["19 Jan 2024", "Ann", "$20.00", "$40.00", "1st", 1],
    ["", "Bob", "$20.00", "$ -", "2nd", 0],
]


def phh():
    cases = re.split(r"^\[.*\]\n", (ENGINE_TESTS / "history/rule-cases.phhs").read_text(), flags=re.MULTILINE)[1:]
    return [*cases, *(check_down(dealt(game)).history("Ann", "phh") for game in GAMES)]


def structures():
    return [
        write_structure(PRESETS["hyper"].levels[:5]),
        *(sheet.format("10 minute break (color up 25s)") for sheet in (FULL, CHAT, BARE, SPACED)),
        "Level;SB;BB;Ante;Time\n1;25;50;-;15 min\nBreak 10 min\n2;1k;2k;2k;20",
        "All levels are 20 minutes\n25/50\n50/100\n100/200\n10 min break after level 1",
    ]


def german_structures():
    return [
        "Stufe;Kleiner Blind;Großer Blind;Ante;Dauer\n1;750;1.500;;20\nPause;;;;10\n2;1.500;3.000;3.000;20",
        "Stufe 1: 750/1.500, 20 Minuten\n10 Minuten Pause\nStufe 2: 1.500/3.000, Ante 3.000, 7,5 Minuten",
        "Alle Stufen dauern 20 Minuten\n750/1.500\nRebuys bis zur Pause\nPause 10 Min.\n1.500/3.000/3.000",
        "Uhrzeit;SB;BB;Ante\n19 Uhr;750;1.500;0\n19.20 Uhr;Pause;;\n19:30 Uhr;1,5k;3k;3k",
    ]


def formulas():
    return [
        *FORMULAS.values(),
        "if(place = 1, 10, table(place, 7, 5)) + min(knockouts, 3)^2",
        "round(net / 3, 1) if 1 <= place < 4 and not pool > 100 else -1.5e1",
    ]


def receipts():
    return [json.dumps(json.loads(path.read_text())["receipt"]) for path in sorted(VECTORS.glob("honest_*"))]


def library_snapshots():
    tables = [*(dealt(game, {"Ann": "As Ks"}) for game in GAMES), check_down(dealt())]
    return [*(table.snapshot() for table in tables), (ENGINE_TESTS / "library/snapshot-1.json").read_text()]


def table_snapshots():
    tables = [next(played_hands(game, 1)).table for game in GAMES]
    return [*(json.dumps(codec.dump(table)) for table in tables), *(_table_of(each) for each in library_snapshots())]


def _table_of(snapshot):
    fields = json.loads(snapshot)
    return json.dumps({"format": fields["format"], **fields["table"]})


def packed_hands():
    hands = [next(played_hands(game, 1)).events for game in GAMES]
    return [
        log_format.pack([log_format.Entry(n, 7, "act", f"id{n}", n, codec.FORMAT, [e]) for n, e in enumerate(events)])
        for events in hands
    ]


def messages(game):
    bob, turn = {"player": game.players[1].person.id}, {"hand": 1, "turn": game.state.turn}
    settings = Settings(games=("stud:no-limit", "badugi")).as_json()
    fields = [
        ("act", {**turn, "action": "raise", "amount": 30}),
        ("act", {**turn, "action": "call", "cards": None}),
        ("act", {**turn, "action": "show", "cards": ["As"]}),
        ("sit", {"amount": 500, "seat": 4}),
        ("reserve", {"seat": 4}),
        ("top_up", {"to": 900}),
        ("prefer", {"auto_muck": False, "straddle": True}),
        ("choose_game", {"game": "holdem"}),
        ("approve", {**bob, "amount": 500}),
        ("correct_stack", {**bob, "change": -5}),
        *((kind, bob) for kind in ("decline", "remove", "let_back", "mute", "force_sit_out", "set_host")),
        *[("configure", {"settings": settings})] * 6,  # It has most of the fields.
        ("add_bot", {"level": "normal"}),
        ("seed", {"pledge": "a" * 64, "seed": "b" * 64}),
        ("chat", {"text": "Nice hand"}),
        ("react", {"reaction": min(REACTIONS)}),
        ("present", {"occasion": "turn 1"}),
    ]
    fields += [(kind, {}) for kind in CLIENT_MESSAGES if kind not in dict(fields)]
    return [json.dumps({"type": kind, "id": "a", **rest}) for kind, rest in fields]


def pokernow_logs():
    between = """
        The game's big blind was changed from 0.20 to 0.50.
        The player <Bob> changed the ID from id-old to id-bob because authenticated login.
    """
    played = (logs.as_csv(logs.rows_of(logs.played_log(2, seed)[0])) for seed in range(3))
    return [logs.log_of(between + logs.TWO_HANDS), *played]


def pokernow_ledgers():
    return [logs.ledger_of(("Ann", 0, 90, 2000, 3550), ("Bob", 5, None, 2000, 450), ("Ann", 95, 99, 100, 100))]


def sheets():
    return [
        long_sheet("2023-12-22T21:00:00-05:00", "Jan 5"),
        long_sheet("22.12.2023", "45296", "1.250,50", "(1.250,50)", ";").encode("utf-16"),
        *map(logs.as_csv, (WIDE, PLACES)),
    ]


def workbooks():
    files = files_in(workbook(Season_2024=WIDE, Cup=PLACES))
    del files["docProps/core.xml"]  # It holds the time.
    return [zipped(files)]


def zips():
    files = {"night/ledger.csv": pokernow_ledgers()[0], "ñ.csv": sheets()[0]}
    return [zipped(files, method) for method in (zipfile.ZIP_DEFLATED, zipfile.ZIP_STORED)]


def club_exports():
    at, day = logs.START.isoformat(), f"{logs.START:%Y-%m-%d}"
    results = (exported.ExportedResult(0, 100, 2000, 1, 1), exported.ExportedResult(1, -100, None, None, 0))
    sitting = exported.ExportedSitting(at, at, ("a", "b"), "game")
    plan = exported.ExportedPlan(day, "19:30:00", "Friday", "Usual", "", 8)
    club = exported.ExportedClub(
        pokersite_club=exported.FORMAT,
        name="Club",
        time_zone="Europe/Lisbon",
        members=tuple(
            exported.ExportedMember(name, "current", "Cash", holder, (name.lower(),))
            for name, holder in (("Ann", None), ("Bob", None), ("Cy", None), ("Bobby", 1))
        ),
        nights=(exported.ExportedNight(day, "First", False, True, results, ("key",), sitting),),
        payments=(exported.ExportedPayment(1, 0, 100, at),),
        seasons=(exported.ExportedSeason("Early", day, day, "all", "players - place", 3, 1, {"a": "b"}, day, (0,)),),
        setups=(
            exported.ExportedSetup("Usual", "table", codec.dump(Settings(ante=1, seats=4)), {"ante": ["1"]}),
            exported.ExportedSetup("Cup", "tournament", codec.dump(Format(PRESETS["hyper"].levels[:2], 500)), {}),
        ),
        schedules=(exported.ExportedSchedule(plan, "weekly", "2099-01-01", (exported.ExportedDate(day, plan, True),)),),
        hands=2,
        exported_by=0,
    )
    hands = tuple(
        exported.ExportedHand(h.key, h.number, at, at, (1, 2, 0), h.nets, h.record, "", h.text, tuple(h.own_cards))
        for h in read(logs.log_of(logs.TWO_HANDS)).hands
    )
    lines = (json.dumps(codec.encode(record)) for record in (club, exported.ExportedHands(0, 2, hands)))
    return [gzipped("\n".join(lines).encode())]


def backup_files():
    about = {"format": backups.FORMAT, "made_at": "2026-01-31 20:00 UTC", "migrations": [["tables", "0001_initial"]]}
    return [zipped({backups.ABOUT: json.dumps(about), backups.DUMP: "PGDMP", environment.KEY_FILE: "key"})]

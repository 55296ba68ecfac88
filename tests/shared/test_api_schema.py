import io
import re
import subprocess
import sys
from urllib.request import urlopen

import jsonschema
import pytest
from django.core.management import call_command

from engine.table import commands
from tables.clubs.actions.seasons import start_this_year
from tables.ledger.actions import wallets
from tests.clubs.harness import club_of
from tests.shared.api_callers import Caller, fold_round, table_of, walk
from tests.stack import PATIENCE
from tests.tournaments.harness import Tourney

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_the_schema_is_valid_and_is_made_without_a_warning():
    schema = io.StringIO()
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=schema)
    assert "/api/v1/hands/export/" in schema.getvalue()


def club_key(caller):
    club = club_of(caller.player.username)
    club.night(Ann=5, Bob=-5)
    start_this_year(club.owner)
    return club.row.key


def strictly(schema):
    """As JSON Schema, in which a key that the schema does not list is a fault."""
    if isinstance(schema, list):
        return [strictly(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    strict = {keyword: strictly(part) for keyword, part in schema.items()}
    if strict.get("type") == "object" and "properties" in strict:
        strict["additionalProperties"] = False
    return {"anyOf": [strict, {"type": "null"}]} if strict.get("nullable") is True else strict


@pytest.mark.django_db(transaction=True)
def test_every_real_answer_fits_the_schema_with_no_key_left_undescribed(bob):
    event = Tourney(2)
    caller = Caller(event.players[0])
    wallets.balance(caller.player)
    fold_round(event.games[0])
    game = table_of(caller, bob)
    real = {"id": walk(game), "table": game.id, "tournament": event.id, "player": "me", "club": club_key(caller)}
    game.do(commands.Deal())
    schema, checked = caller.read("schema/"), set()
    for path, operations in schema["paths"].items():
        described = operations.get("get", {}).get("responses", {}).get("200", {}).get("content", {})
        if "application/json" in described:
            name = described["application/json"]["schema"]["$ref"].rpartition("/")[2]
            answer = caller.read(path.removeprefix("/api/v1/").format(**real), after=1)
            jsonschema.validate(answer, strictly(schema["components"]["schemas"][name]))
            assert answer.get("results", True), path
            checked.add(name)
    assert checked >= {"Me", "LedgerEntryPage", "Frame", "HandDocument", "TournamentDetail", "Statistics"}


def test_the_schema_gives_enums_and_bounds(db):
    schemas = Caller().read("schema/")["components"]["schemas"]

    def field(name, *path):
        schema = schemas[name]
        for step in path:
            schema = schema.get("items", schema)["properties"][step]
        return schema

    assert "cash_out" in field("LedgerEntryPage", "results", "reason")["enum"]
    assert "running" in field("TournamentDetail", "status")["enum"]
    assert "pot-limit" in field("HandPage", "results", "limit")["enum"]
    assert "top_up" in field("Command", "type")["enum"]
    assert field("BuyIn", "seat") == {"type": "integer", "minimum": 0, "maximum": 9}
    assert field("Frame", "view", "me", "first_board_names")["items"] == {"type": "string"}


def test_the_browsable_docs_come_from_this_site(web, transactional_db):
    with urlopen(f"{web}/api/v1/") as page:
        assets = re.findall(r'(?:src|href)="(.*?)"', page.read().decode())
    assert any("swagger-ui-bundle" in asset for asset in assets)
    for asset in assets:
        with urlopen(web + asset) as response:
            assert response.status == 200


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
@pytest.mark.parametrize("phase", ["fuzzing", pytest.param("coverage", marks=pytest.mark.slowest)])
def test_schemathesis_finds_no_server_error_and_no_schema_violation(web, bob, tmp_path, phase):
    event = Tourney(2)
    caller = Caller(event.players[0])
    fold_round(event.games[0])
    game = table_of(caller, bob)
    hand = walk(game)
    game.do(commands.Deal())
    # Most made-up ids would only ever meet a 404.
    real = {"id": hand, "table": f'"{game.id}"', "tournament": f'"{event.id}"', "club": f'"{club_key(caller)}"'}
    (tmp_path / "schemathesis.toml").write_text(
        "[parameters]\n" + "".join(f'"path.{k}" = {v}\n' for k, v in real.items())
    )
    options = ["--seed=1", "--max-examples=6", f"--phases={phase}", "--generation-database=none"]
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{web}/api/v1/schema/", f"--checks={CHECKS}", *options]
    header = f"--header=Authorization: Bearer {caller.secret}"
    run = subprocess.run([*command, header], cwd=tmp_path, capture_output=True, text=True, timeout=2 * PATIENCE)
    assert run.returncode == 0, run.stdout + run.stderr
    assert re.search(r"Tested: 31\b", run.stdout), run.stdout

"""Parsers that take more than one call, each with what the product does next with the result."""

import io
import tempfile
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path

import orjson
from django.core.exceptions import TooManyFieldsSent
from django.http import QueryDict

from engine import Table, codec
from engine import table as engine
from engine.__main__ import main
from engine.errors import BrokenInvariant, Illegal, Malformed, PokerError
from engine.history.imported import events_of
from engine.table import clocks, commands
from tables.accounts.actions.players import create_guest
from tables.clubs import formulas, scoring
from tables.clubs.actions.imports.from_disk import import_paths
from tables.clubs.actions.imports.saving import Choices
from tables.clubs.imports.club_export import ExportFindings
from tables.clubs.imports.files import is_zip_of_files, read_file, unzipped
from tables.clubs.imports.findings import Answers
from tables.histories.forms import HandFilter
from tables.live import messages
from tables.play import log, log_format
from tables.play.halting import Halted
from tests.engine.library.tables import passive_move
from tests.shared.games import home_game

DEADLINES_AFTER_A_MESSAGE = 8  # Enough to end the hand and deal the next.


def of_text(read):
    return lambda data: read(data.decode(errors="replace"))


def _in_a_file(data, read):
    with tempfile.NamedTemporaryFile() as file:
        file.write(data)
        file.flush()
        return read(Path(file.name))


def command(*arguments):
    """`python -m engine`, on a file. Its exit status is 2 for a file that it cannot read, and 1 for a bad hand."""

    def read(data):
        with redirect_stdout(io.StringIO()) as printed, redirect_stderr(printed):
            as_json = ["--json"] * (len(data) % 2)
            status = _in_a_file(data, lambda path: main([*arguments, str(path), *as_json]))
        assert printed.getvalue().encode()
        if status == 2:
            raise Malformed("refused", printed.getvalue())

    return read


def formula(text):
    checked = formulas.checked_formula(text)
    formulas.require_clear_numbers(checked)
    scoring.scores(checked, scoring.Columns.of(scoring.EXAMPLE))


def library_snapshot(data):
    table = Table.restore(data)
    if table.turn:
        passive_move(table)
    else:
        table.deal()
    table.snapshot()


def table_snapshot(data):
    """Postgres holds it as JSON, so other text never reaches the parser."""
    try:
        fields = orjson.loads(data)
    except orjson.JSONDecodeError:
        fields = None
    codec.load(engine.TableState, fields)


def packed_hand(data):
    log.Stored(None, log_format.FORMAT, data).events()


def game_with_a_watcher():
    game = home_game(500, 500, 500)
    game.senders = [game.players[0], create_guest("Dan")]
    return game


def message(game, data):
    """The host sends it, who is also to act. If the rules forbid that, somebody without a seat does.

    It counts as accepted if it reaches the rules. The table must then be able to go on.
    """
    request = messages.read(data.decode(errors="replace"))
    for sender in game.senders:
        with suppress(Illegal):
            _send(request, game, sender)
            break
    state = game.state
    for _ in range(DEADLINES_AFTER_A_MESSAGE):
        if (due := clocks.deadline(state)) is not None:
            after, events = engine.apply(state, commands.Tick(), due)
            engine.audit(state, after, events)
            state = after


def _send(request, game, sender):
    try:
        messages.carry_out(request, game.table, sender)
    except Halted as refusal:
        raise BrokenInvariant("The message halted the table.") from refusal
    except PokerError as refusal:
        orjson.dumps(refusal.context)  # The socket sends it.
        raise


def club_file(data):
    for name, contents in unzipped(data) if is_zip_of_files(data) else [("file", data)]:
        found = read_file(name, contents, Answers())
        batches = found.batches() if isinstance(found, ExportFindings) else []
        for hand in [*found.hands, *(hand for _, _, hands in batches for hand in hands)]:
            if hand.record:
                with suppress(PokerError):  # The import keeps a hand that does not replay.
                    events_of(hand.record)


def saved_import(club, data):
    answers, choices = Answers(day_first=True, year=2024), Choices(in_balance=True)
    (outcome,) = _in_a_file(data, lambda path: list(import_paths(club.owner, [path], answers, choices)))
    if outcome.refusals:
        raise Malformed(outcome.refusals.pop(), outcome.problems[0])


def hand_filter(player, data):
    try:
        form = HandFilter(QueryDict(data, encoding="utf-8"), player)
    except TooManyFieldsSent:  # Django answers 400 before any view runs.
        raise Malformed("too_large", "Too many fields.") from None
    if not form.is_valid():
        raise Malformed("bad_field", next(iter(form.errors)))
    form.export_query()

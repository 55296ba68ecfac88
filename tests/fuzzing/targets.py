"""Every parser, with its valid inputs, the way to damage them, and the number that the test suite tries."""

import io

from engine.amounts import read_amount, read_typed_amount, to_chips
from engine.cards import parse_cards
from engine.catalog import find_game_and_limit
from engine.equity import equity
from engine.tournament import Format
from engine.tournament.pasting import read_payouts, read_structure
from pokersite.server import backups
from pokersite.server.installation import read_settings
from pokersite.server.public_url import PublicUrl
from tables.accounts.actions.players import create_guest
from tables.clubs.names import clean_name, member_key
from tables.shared.api.paging import read_cursor
from tests.clubs.harness import club_of
from tests.fuzzing import mutation, readers, samples
from tests.fuzzing.mutation import archive, gzipped_lines, structure, text
from tests.fuzzing.readers import club_file, command, of_text
from tests.fuzzing.running import Target
from tests.typed_amounts import TYPED

FILTERS = [
    "game=holdem&cards=QQ%2B,AKs&min_pot=10&opponent=Ann&table=3&club=x&all_in=true&before=9",
    "since=2026-01-01&until=2026-02-01&zone=Europe/Lisbon&first=2026-01-05T20:00:00Z&last=2026-01-05T23:00:00-05:00",
]


def typed(read, *valid, quick=300, language="en"):
    return Target(of_text(read), lambda: valid, text, quick, language)


def _typed_amount(text):
    return to_chips(read_typed_amount(text), 2)


def _structure(text):
    return Format(read_structure(text).levels, 10_000)


def _range(text):
    return equity([text, "7h7c"], board="Ah Kc 2d 9s 3d")


def _csv_files(_club):
    return [*samples.pokernow_logs(), *samples.pokernow_ledgers() * 2, *samples.sheets()]


TARGETS = {
    "cards": typed(parse_cards, "As Kd", "10♥ A♠, jo1", "AsKdQh", "[ace_of_spades; 2c]"),
    "games": typed(find_game_and_limit, "holdem", "omaha8:pot-limit"),
    "ranges": typed(_range, "QQ+, AKs", "22-55, A2s-A5s, KJo+", "AsKs, KQ:0.5, T9s:25%", quick=150),
    "written-amounts": typed(read_amount, "1,000", "$0.25", "1 000.5"),
    "typed-amounts": typed(_typed_amount, *TYPED["en"]),
    "typed-amounts-de": typed(_typed_amount, *TYPED["de"], language="de"),
    "structures": Target(of_text(_structure), samples.structures, text, 150),
    "structures-de": Target(of_text(_structure), samples.german_structures, text, 100, "de"),
    "payouts": typed(read_payouts, "50/30/20", "1st 70%, 2nd 30%", "1\t70%\n2\t30%\nTotal\t100%", "0.7 0.3"),
    "payouts-de": typed(read_payouts, "1. Platz 62,5 %, 2. Platz 37,5 %", "70 und 30 Prozent", language="de"),
    "formulas": Target(of_text(readers.formula), samples.formulas, text, 300),
    "formulas-de": Target(of_text(readers.formula), samples.formulas, text, 100, "de"),
    "names": typed(lambda name: member_key(clean_name(name)), "Ann Lee", "Zoë 2"),
    "cursors": typed(lambda cursor: read_cursor(cursor, "below #"), "YmVsb3cgMTIzNDU2"),
    "site-address": typed(PublicUrl.parse, "https://poker.example:8443/", "http://[::1]:80", "http://bücher.example"),
    "site-settings": typed(read_settings, 'A=1\n# Note\nB = "two \\" words"\nC=\'x\'\\\ny'),
    "phh": Target(command("replay"), samples.phh, text, 150),
    "receipts": Target(command("verify"), samples.receipts, structure, 100),
    "library-snapshots": Target(readers.library_snapshot, samples.library_snapshots, mutation.snapshot, 200),
    "table-snapshots": Target(readers.table_snapshot, samples.table_snapshots, structure, 150),
    "packed-hands": Target(readers.packed_hand, samples.packed_hands, mutation.packed_hand, 100),
    "pokernow-logs": Target(club_file, samples.pokernow_logs, text, 150),
    "pokernow-ledgers": Target(club_file, samples.pokernow_ledgers, text, 150),
    "csv-sheets": Target(club_file, samples.sheets, text, 200),
    "workbooks": Target(club_file, samples.workbooks, archive, 40),
    "zips": Target(club_file, samples.zips, mutation.raw, 300),
    "club-exports": Target(club_file, samples.club_exports, gzipped_lines, 200),
    "backups": Target(lambda data: backups._unpack(io.BytesIO(data), io.BytesIO()), samples.backup_files, archive, 30),
    "messages": Target(readers.message, samples.messages, structure, 200, rows=readers.game_with_a_watcher),
    "hand-filters": Target(readers.hand_filter, lambda _: FILTERS, text, 30, rows=lambda: create_guest("Ann")),
    "saved-imports": Target(readers.saved_import, _csv_files, text, 20, rows=club_of),
    "saved-exports": Target(readers.saved_import, lambda _: samples.club_exports(), gzipped_lines, 20, rows=club_of),
}

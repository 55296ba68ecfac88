import base64
import io
import re
import zlib
from unittest.mock import patch

import pytest
from django.core.management import call_command
from django.utils.html import strip_tags

from engine.errors import Illegal, Malformed
from engine.table import commands
from tables.console.queries.audit import differences
from tables.home_games.host_log import host_log
from tables.home_games.queries import last_used
from tables.models import ActionLog, PackedHand, PackingCursor, Player, Table
from tables.play import log, log_format, log_packing, updates
from tables.play.log_format import Entry
from tables.play.snapshots import load
from tests.shared.games import at_once, everything, home_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def game(time):
    """Four sealed hands that ended long ago. Each has a host's act and a command that is no move, both with ids."""
    game = home_game(500, 500)
    game.sent = {}
    for number in range(1, 5):
        time.run_until(lambda: game.state.live_hand)
        ann, bob = (player.person for player in game.players)
        asked = [game.move("call"), commands.Mute(ann, bob.id, bool(number % 2)), commands.Prefer(bob, number % 2 == 0)]
        for command in [*asked, None]:
            command = command or game.move("fold")
            game.sent[f"id{len(game.sent)}"] = command
            game.do(command, f"id{len(game.sent) - 1}")
    time.skip(log_packing.DELAY.total_seconds())
    return game


def packed():
    return list(PackedHand.objects.order_by("pk").values_list("hand_number", flat=True))


def all_that_is_read(game):
    stored = load(game.id)
    versions = range(stored.version)
    return {
        "entries": [hand.entries() for hand in log.of_table(game.id, 4)],
        "hands": list(log.of_hands([(game.id, number) for number in range(1, 6)])),
        "stretches": [log.since(game.id, version, version + 3) for version in versions],
        "catching up": [updates.catch_up(game.id, version).as_broadcast() for version in versions],
        "greeting": updates.recent_events([stored]),
        "from a hand": log.since(game.id, 0, stored.version, 2),
        "moves": [log.count_acts(game.id, 1, player.pk) for player in game.players],
        "host log": host_log(game.id, 10),
        "last used": Table.objects.values_list(last_used()).get(),
        "audit": list(differences()),
    }


def test_every_reader_finds_packed_hands_as_they_were(game):
    Player.objects.filter(pk=game.players[0].pk).update(username="Anna")
    before = all_that_is_read(game)
    log_packing.pack_hands()
    assert packed() == [1, 2, 3]
    assert set(game.table.log.filter(hand_number__in=packed()).values_list("command", flat=True)) == {"mute", "prefer"}
    assert all_that_is_read(game) == before
    assert (before["audit"], before["moves"], len(before["host log"])) == ([], [1, 1], 4)


def test_a_repeated_command_is_still_refused_as_a_duplicate(game):
    log_packing.pack_hands()
    game.do(commands.Tick())
    before = everything()
    for command_id, command in [*game.sent.items(), ("new", game.sent["id0"])]:
        with pytest.raises(Illegal) as refusal:
            game.do(command, command_id)
        assert refusal.value.code == ("stale" if command_id == "new" else "duplicate")
    assert everything() == before


def test_the_admin_lists_a_packed_hands_entries_and_none_of_its_cards(game, client):
    client.force_login(Player.objects.create_superuser("Operator"))
    log_packing.pack_hands()
    text = strip_tags(client.get(f"/admin/tables/hand/{game.table.hands.get(number=1).pk}/change/").text)
    assert f"act by {game.sent['id0'].by.name}: call" in text
    assert "Ann, from 500 to" in text
    assert not re.findall(r"\b[2-9TJQKA][cdhs]\b", text)


def test_recent_hands_wait_and_cost_one_query(game, time, django_assert_num_queries):
    time.skip(-200)
    with django_assert_num_queries(1):
        log_packing.pack_hands()
    assert packed() == []


def test_an_interrupted_batch_changes_nothing_and_the_command_finishes_the_work(game, monkeypatch):
    before, output = all_that_is_read(game), io.StringIO()
    monkeypatch.setattr(log_packing, "BATCH", 2)
    log_packing.pack_batch()
    with patch.object(PackingCursor, "save", side_effect=KeyboardInterrupt), pytest.raises(KeyboardInterrupt):
        log_packing.pack_batch()
    assert (packed(), all_that_is_read(game)) == ([1], before)
    call_command("pack_hands", stdout=output)
    assert (output.getvalue(), packed(), all_that_is_read(game)) == ("Hands packed: 2.\n", [1, 2, 3], before)


@pytest.mark.django_db(transaction=True)
def test_workers_and_readers_may_run_at_once(game):
    def entries():
        return [hand.entries() for hand in log.of_table(game.id, 4)]

    before = entries()
    *passed, read = at_once(log_packing.pack_batch, log_packing.pack_batch, lambda: [entries() for _ in range(20)])
    assert (sorted(passed), packed(), read) == ([0, 4], [1, 2, 3], [before] * 20)


def test_a_hand_that_cannot_be_packed_keeps_its_rows_and_holds_up_no_other(game, caplog):
    ActionLog.objects.filter(hand_number=2, command="act").update(events=[7])
    rows = ActionLog.objects.filter(hand_number=2).count()
    log_packing.pack_hands()
    assert (packed(), ActionLog.objects.filter(hand_number=2).count()) == ([1, 3], rows)
    assert f"Hand 2 of table {game.id} is left unpacked" in caplog.text


def test_nothing_is_deleted_that_would_not_unpack_the_same(game, monkeypatch):
    pack, before = log_format.pack, everything()
    monkeypatch.setattr(log_format, "pack", lambda entries: pack([entry._replace(at=0) for entry in entries]))
    log_packing.pack_hands()
    assert (packed(), everything()) == ([], before)


def test_the_audit_names_a_damaged_packed_hand(game):
    log_packing.pack_hands()
    row = PackedHand.objects.get(hand_number=2)
    row.entries = row.entries[:-9] + bytes([row.entries[-9] ^ 1]) + row.entries[-8:]
    row.save()
    assert next(differences()) == f"Table {game.id}: Hand 2 does not replay. A packed hand is damaged."


def test_format_1_never_changes():
    stored = base64.b64decode(
        "ePmZ9fIpio6OrkZLerCOIaMOUyw8KDB8EKsTjewgKBnLBZCRgqGCsYK5gpGCoYGBgYKRgYEBF0DRSomGDEqxXICtJgBYBBzxIgCrdjP9"
    )
    events = [{"type": "fold", "seeds": ["ab" * 32, "B" * 42 + "A="]}]
    entries = [Entry(7, 3, "act", "a1", 1000, 2, events), Entry(9, None, "tick", "", 3000, 1, [])]
    assert log_format.unpack(1, stored) == entries
    for format, damaged in ((2, stored), (1, stored[:-1]), (1, b"")):
        with pytest.raises(Malformed):
            log_format.unpack(format, damaged)


@pytest.mark.parametrize(
    "text", ["\0\x01\x02\n #%b 007Ah", 'a",', "B" * 43 + "=", "AB" * 32, f'"{"a" * 64}', f'x"{"a" * 64}"', "a" * 64]
)
def test_text_that_looks_like_a_secret_or_a_mark_comes_back_unchanged(text):
    entries = [Entry(1, None, "tick", text, 0, 2, [{"name": text, text: 1}])] * 2
    assert log_format.unpack(1, log_format.pack(entries)) == entries


@pytest.mark.parametrize("text", [b"\0\n\n[]\n", b"{\n\n[]\n", b'[[5],[""],[2],[1],[1],[1]]\n\n[""]\n'])
def test_a_packed_hand_with_a_good_checksum_may_still_be_damaged(text):
    with pytest.raises(Malformed, match="damaged"):
        log.Stored(None, log_format.FORMAT, zlib.compress(text)).events()

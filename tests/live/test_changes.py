"""Protocol 2: the old view plus a change is a fresh view, for every viewer."""

import zlib

import msgpack
import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.changes import frame_after
from engine.fairness.proofs import with_proofs
from engine.table import commands
from tables.live import frames
from tables.live.changes import Change
from tables.live.outbox import WRITE_DEFLATED, Outbox
from tables.play import updates
from tables.play.snapshots import StoredTable
from tables.shared import broadcast, redis_client
from tests.engine.table.crowd import EVERY_GAME, PEOPLE, evening
from tests.shared.games import home_game
from tests.stack import eventually


def fresh_frame(update, viewer):
    return orjson.loads(b'{"type":"frame","now":0,%b}' % frames.frame(update, None, viewer))


def as_sent(change, viewer):
    sent = []
    Outbox({"extensions": {WRITE_DEFLATED: lambda data: not sent.append(data)}}, None).post_in_two(
        change.head_for(viewer), change.tail
    )
    return orjson.loads(zlib.decompressobj(-15).decompress(sent[0] + b"\0\0\xff\xff"))


@settings(max_examples=30, derandomize=True, database=None, deadline=None)
@given(st.integers(0, 10**6), st.sampled_from(EVERY_GAME))
def test_the_old_view_plus_the_change_is_a_fresh_view_for_every_viewer(seed, game):
    viewers, before, held = [None, *(person.id for person in PEOPLE)], None, {}
    for version, step in enumerate(evening(seed, game, 120), 1):
        stored = StoredTable(1, "home", None, "key", version, "", False, step.after)
        events = with_proofs(step.events, step.before.proof)
        update, afresh = (updates.update_of(stored, events, version - 1) for _ in range(2))
        if version % 5 == 0:  # As when another process made the change.
            update = updates.from_broadcast(msgpack.unpackb(msgpack.packb(update.as_broadcast())))
        change = before and Change(before, update, 0)
        for viewer in viewers:
            fresh = fresh_frame(afresh, viewer)
            held[viewer] = frame_after(held[viewer], as_sent(change, viewer)) if change else fresh
            assert held[viewer] == fresh == fresh_frame(update, viewer)
        before = update


def frames_of(socket):
    return [message | {"now": 0} for message in socket.received if message["type"] == "frame"]


@pytest.mark.parametrize("compression", ["deflate", None])
def test_both_protocols_tell_each_viewer_the_same(connect, compression):
    game = home_game(500, 500, deal=False)
    people = [*game.players, None]
    pairs = [(connect(game, who), connect(game, who, protocol=2, compression=compression)) for who in people]
    host = game.players[0].person
    game.do(commands.Deal())
    for action in ("call", "check", "check"):
        game.act(action)
    for no_spectators in (True, False):
        game.do(commands.Configure(host, {"no_spectators": no_spectators}))
        game.act("check")
    version = pairs[0][1].do("pause")["version"]
    for old, new in pairs:
        for socket in (old, new):
            socket.until(lambda view, socket=socket: socket.version == version)
        assert frames_of(new) == frames_of(old)
        assert (old.hello["protocol"], new.hello["protocol"], old.changes) == (1, 2, 0)
        assert new.changes >= 5
        assert bool(new.connection.protocol.extensions) == bool(compression)


def test_a_process_hears_only_the_tables_that_it_has_sockets_at(connect):
    def listeners():
        channels = [broadcast.channel(game.id) for game in games]
        return [count for _, count in redis_client.client().pubsub_numsub(*channels)]

    games = [home_game(500, 500) for _ in range(3)]
    sockets = [connect(game) for game in (games[0], games[0], games[1])]
    eventually(lambda: listeners() == [1, 1, 0])
    for socket in sockets[1:]:
        socket.close()
    eventually(lambda: listeners() == [1, 0, 0])

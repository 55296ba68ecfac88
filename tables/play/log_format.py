"""A hand's log entries as one compressed value. Stored data depends on every byte here: to pack differently, add a
format.

Format 1 is one zlib stream of four parts, with a newline between them:

1. The entries as JSON, with a mark in place of each number, card and secret. What is left is alike in all hands.
2. Those numbers and cards.
3. The commands' ids as JSON, with a mark between each two.
4. The raw bytes of the secrets: the seeds and the deck's keys.
"""

import re
import zlib
from binascii import a2b_base64, b2a_base64, hexlify, unhexlify
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import orjson

from engine.errors import Malformed

FORMAT = 1


class Entry(NamedTuple):
    version: int
    player: int | None
    command: str
    command_id: str
    at: int  # Microseconds since 1970.
    format: int
    events: list[Any]


_SECRET_BYTES = 32
_SECRET = re.compile(rb'"([0-9a-f]{64}|[0-9A-Za-z+/]{42}[AEIMQUYcgkosw048]=)"')
_VALUE = re.compile(rb'([2-9TJQKA][cdhs](?=")|[0-9]+)')
# JSON holds no control character, so the marks cannot be mistaken for its text.
_VALUE_MARK, _HEX_MARK, _BASE64_MARK = b"\x00", b"\x01", b"\x02"
_COMMA = b'","'
_SECRET_MARK = re.compile(rb"([\x01\x02])")

# Text that most hands have, with keys in the order in which Postgres gives them. The commonest comes last.
_DICTIONARY = b"".join(
    [
        b'{"name":"third street"fourth street"fifth street"sixth street"seventh street"first draw"second draw"',
        b'{"seat":#,"type":"bring_in"draw","count":#,"type":"discarded"omaha","limit":"pot-limit"fixed-limit"low"',
        b'"kind":"straddle"big_blind_ante","kind":"ante"rake"level","ante":#,"number":#,"deal_level"post_odds"',
        b'"run_once"run_twice"timeout",{"name":"","seat":#,"type":"sat_out","player":"#","audience":null}',
        b'["??","??","??","??"],[[{"game":"holdem","hand":#,"type":"hand_start","level":null,"limit":"no-limit",',
        b'"seats":#,"button":#,"players":[{"name":"","seat":#,"stack":#,"player":"#"},{"name":"","seat":#,"stack":#,',
        b'"player":"#"}],"audience":null,"bomb_pot":false,"big_blind":#,"small_blind":#},{"type":"sealed","seeds":[',
        b'\x02,\x02,\x02,\x02,\x02,\x02],"table":#,"secret":\x02,"audience":"","abandoned":[],"unrevealed":{}},',
        b'{"type":"opening","opening":{"deck":{"cards":[' + b'"#",' * 51 + b'"#"],"secret":\x01},"posts":[',
        b'{"kind":"small_blind","amount":#,"player":#},{"kind":"big_blind","amount":#,"player":#}],"rules":{',
        b'"game":"holdem","limit":"no-limit","bet_cap":#,"big_bet":#,"min_bet":#,"small_blind":#},"players":[',
        b'{"id":"#","seat":#,"stack":#},' * 5 + b'{"id":"#","seat":#,"stack":#}]},"audience":""},',
        b'{"kind":"small_blind","seat":#,"type":"post","all_in":false,"amount":#,"audience":null},',
        b'{"kind":"big_blind","seat":#,"type":"post","all_in":false,"amount":#,"audience":null}',
        b',{"seat":#,"type":"deal","cards":["??","??"],"audience":null},'
        b'{"seat":#,"type":"hole","cards":["#","#"],"audience":"#"}' * 6,
        b'],[{"seat":#,"type":"fold","audience":null}' * 4,
        b'],[{"to":#,"seat":#,"type":"raise","all_in":false,"amount":#,"audience":null}',
        b'],[{"seat":#,"type":"fold","audience":null}' * 2,
        b'],[{"seat":#,"type":"call","all_in":false,"amount":#,"audience":null},{"type":"collect","audience":null},',
        b'{"name":"flop","type":"street","audience":null},{"run":#,"type":"board","cards":["#","#","#"],"audience":null}',
        b'],[{"seat":#,"type":"check","audience":null}' * 2,
        b',{"name":"turn","type":"street","audience":null},{"run":#,"type":"board","cards":["#"],"audience":null}',
        b'],[{"to":#,"seat":#,"type":"bet","all_in":false,"amount":#,"audience":null}',
        b'],[{"seat":#,"type":"call","all_in":true,"amount":#,"audience":null},{"type":"collect","audience":null},',
        b'{"name":"river","type":"street","audience":null},{"run":#,"type":"board","cards":["#"],"audience":null},',
        b'{"type":"showdown","audience":null},{"seat":#,"type":"show","cards":["#","#"],"audience":null},',
        b'{"seat":#,"type":"muck","audience":null},{"pot":#,"run":#,"seat":#,"type":"award","cards":["#","#","#","#",',
        b'"#"],"share":"high","amount":#,"audience":null},{"hand":#,"type":"hand_end"',
        b'],[{"seat":#,"type":"fold","audience":null},{"seat":#,"type":"uncalled","amount":#,"audience":null},',
        b'{"type":"collect","audience":null},{"pot":#,"run":#,"seat":#,"type":"award","cards":[],"share":null,',
        b'"amount":#,"audience":null},{"hand":#,"type":"hand_end","stacks":[',
        b'{"seat":#,"stack":#},' * 5 + b'{"seat":#,"stack":#}],"audience":null}],[]],["tick",',
        b'"act",' * 12 + b'"tick"],[' + b"#," * 12 + b"#],[null," + b"#," * 12 + b"null],[" + b"#," * 12 + b"#]]\n",
        b"2 " * 12 + b"1 " * 12,
    ]
).replace(b"#", _VALUE_MARK)


def pack(entries: list[Entry]) -> bytes:
    versions, players, commands, ids, times, formats, events = zip(*entries, strict=True)
    parts = _SECRET.split(orjson.dumps([events, commands, formats, players, _steps(versions), _steps(times)]))
    secrets = b"".join(a2b_base64(text) if text.endswith(b"=") else unhexlify(text) for text in parts[1::2])
    parts[1::2] = [_BASE64_MARK if text.endswith(b"=") else _HEX_MARK for text in parts[1::2]]
    parts = _VALUE.split(b"".join(parts))
    lines = (_VALUE_MARK.join(parts[::2]), b" ".join(parts[1::2]), orjson.dumps(ids).replace(_COMMA, _VALUE_MARK))
    # Each part gets a block of its own, and so a code that suits its characters.
    stream = zlib.compressobj(zlib.Z_BEST_COMPRESSION, strategy=zlib.Z_FILTERED, zdict=_DICTIONARY)
    blocks = [stream.compress(line + b"\n") + stream.flush(zlib.Z_BLOCK) for line in lines]
    return b"".join(blocks) + stream.compress(secrets) + stream.flush()


def unpack(format: int, packed: bytes) -> list[Entry]:
    """Raises `Malformed` if the value is damaged."""
    stream = zlib.decompressobj(zdict=_DICTIONARY)
    with suppress(zlib.error, TypeError, ValueError):
        parts = stream.decompress(packed).split(b"\n", 3)
        if format == FORMAT and stream.eof:
            return _entries(*parts)
    raise Malformed("bad_event", "A packed hand is damaged.")  # English: for the audit.


def _entries(text: bytes, values: bytes, ids: bytes, secrets: bytes) -> list[Entry]:
    parts = _SECRET_MARK.split(text.replace(b"%", b"%%").replace(_VALUE_MARK, b"%b") % tuple(values.split()))
    for place, start in zip(range(1, len(parts), 2), range(0, len(secrets), _SECRET_BYTES), strict=True):
        secret = secrets[start : start + _SECRET_BYTES]
        parts[place] = b'"%b"' % (hexlify(secret) if parts[place] == _HEX_MARK else b2a_base64(secret, newline=False))
    events, commands, formats, players, versions, times = orjson.loads(b"".join(parts))
    ids = orjson.loads(ids.replace(_VALUE_MARK, _COMMA))
    return list(map(Entry, accumulate(versions), players, commands, ids, accumulate(times), formats, events))


def _steps(numbers: tuple[int, ...]) -> list[int]:
    return [after - before for before, after in pairwise((0, *numbers))]

"""Ways to damage a valid input. Each takes a `Random` and bytes, and returns bytes."""

import gzip
import io
import json
import re
import zipfile
import zlib

from engine.library import snapshots
from tables.play import log_format

LONGEST_RUN = 100_000
NUMBERS = [0, 1, 2, 3, -1, 7, 10, 52, 99, 1000, 2**31, 10**13, 10**13 + 1, 2**63 - 1, -(2**63), 2**64 - 1, 10**40]
WORDS = [
    *"\0\r\n\t ,;:|/\\+-_.%#$€\"'()[]{}<>&=?*^@²٣½ǅßİſKﷺ\ufeff\u2028\u0301\u202e\xa0😀",
    *("", "9" * 400, "9" * 5_000, "1e999", "1e-999", "0.001", "1.500", "1,500", "nan", "inf", "true", "null"),
    *("??", "Jo1", "As", "%s", "%(x)s", "25:61", "0001-01-01", "9999-12-31T23:59:59-23:59", "2023-02-30", "1970-01-01"),
]
VALUES = [*NUMBERS, *WORDS, "\ud800", None, True, False, 0.5, 1e308, float("nan"), [], {}, [[]], [None], {"": 0}]


def raw(random, data):
    start = random.randrange(len(data) + 1)
    match random.randrange(5):
        case 0:
            return data[:start]
        case 1:
            return data[:start] + data[start + random.randint(1, 8) :]
        case 2:
            return data[:start] + random.randbytes(random.randint(1, 4)) + data[start:]
    new = random.choice([random.randbytes(1), bytes([random.randrange(16)]), b"\xff" * 4, b"\0" * 4])
    return data[:start] + new + data[start + len(new) :]


def text(random, data):
    """Mostly changes whole tokens, since few changes of a byte get past the first check."""
    if random.random() < 0.1:
        return raw(random, data)
    decoded = data.decode(errors="surrogateescape")
    by_line = "\n" in decoded and random.random() < 0.25
    pieces = decoded.splitlines(keepends=True) if by_line else re.findall(r"\d+|[^\W\d]+|.", decoded, re.DOTALL) or [""]
    start = random.randrange(len(pieces))
    span = slice(start, start + random.choice([1, 1, 1, 2, 3]))
    numbers = [place for place, piece in enumerate(pieces) if piece.isdigit()]
    match random.randrange(8):
        case 0:
            del pieces[span]
        case 1:
            pieces[span] = [random.choice(pieces)]
        case 2:
            pieces.insert(start, random.choice(pieces))
        case 3:
            pieces[span] = [random.choice(WORDS)]
        case 4:
            pieces.insert(start, random.choice(WORDS))
        case 5 | 6 if numbers:
            pieces[random.choice(numbers)] = str(random.choice([*NUMBERS, *range(32)]))
        case _:  # Long runs find deep recursion, and patterns that backtrack.
            run = "".join(pieces[span])
            times = random.choice([2, 2, 3, 30, 150, 1_500, 20_000])
            pieces[span] = [run * min(times, LONGEST_RUN // (len(run) + 1) + 1)]
    return "".join(pieces).encode(errors="surrogateescape")


def structure(random, data):
    """Changes one value of a JSON document, or at times its text."""
    try:
        document = [json.loads(data)]
        places = list(_places(document))
    except (ValueError, RecursionError):
        return text(random, data)
    if random.random() < 0.1:
        return text(random, data)
    # Each field is as likely as any other, so that a long list of cards or hashes does not draw most of the changes.
    field = random.choice(sorted({field for field, _, _ in places}))
    _, holder, key = random.choice([place for place in places if place[0] == field])
    value, alike = holder[key], [h[k] for _, h, k in places if type(h[k]) is type(holder[key])]
    match random.randrange(8), value:
        case 0, _ if holder is not document:
            del holder[key]
        case 1, _:
            holder[key] = random.choice(VALUES)
        case ((2 | 3), _):
            holder[key] = json.loads(json.dumps(random.choice(alike)))
        case _, bool():
            holder[key] = not value
        case _, int():
            holder[key] = random.choice([value + 1, value - 1, -value, random.choice(NUMBERS), random.choice(NUMBERS)])
        case _, str():
            holder[key] = text(random, value.encode(errors="replace")).decode(errors="replace")
        case _, [_, *_] if len(data) < LONGEST_RUN:
            holder[key] = random.choice([[], value[::-1], value[1:], value * 2, value + value[-1:] * 60])
        case _:
            holder[key] = random.choice([random.choice(VALUES), random.choice(NUMBERS)])
    return json.dumps(document[0]).encode()


def _places(holder, field=""):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        inner = f"{field}.{key if isinstance(holder, dict) else ''}"
        yield inner, holder, key
        if isinstance(value, dict | list):
            yield from _places(value, inner)


def inside(unpack, pack, mutate):
    """Damages the contents and packs them again, to get past a checksum. At times it damages the packing instead."""

    def mutate_contents(random, data):
        try:
            contents = unpack(data)
        except Exception:  # An earlier change has broken the packing.
            return raw(random, data)
        return raw(random, data) if random.random() < 0.2 else pack(mutate(random, contents))

    return mutate_contents


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    """Without the time, so that a seed always gives the same bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, contents in files.items():
            archive.writestr(zipfile.ZipInfo(name), contents, compression)
    return data.getvalue()


def files_in(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def gzipped(data):
    return gzip.compress(data, 1, mtime=0)


def sealed(data):
    """Anyone can seal a snapshot that has no key."""
    try:
        fields = {name: value for name, value in json.loads(data).items() if name != "seal"}
        return json.dumps(fields | {"seal": snapshots._seal(fields, "")}).encode()
    except (ValueError, AttributeError, RecursionError):
        return data


def _one_file(random, files):
    files = files or {"empty": b""}
    name = random.choice([name for name in files if "worksheets/" in name] * 8 + [*files])
    return files | {name: (structure if name.endswith(".json") else text)(random, files[name])}


def _one_line(random, data):
    lines = data.split(b"\n")
    place = random.randrange(len(lines))
    lines[place] = structure(random, lines[place])
    return b"\n".join(lines)


def _deflated(data):
    stream = zlib.compressobj(zdict=log_format._DICTIONARY)
    return stream.compress(data) + stream.flush()


archive = inside(files_in, zipped, _one_file)
gzipped_lines = inside(gzip.decompress, gzipped, _one_line)
snapshot = inside(bytes, sealed, structure)
packed_hand = inside(lambda data: zlib.decompressobj(zdict=log_format._DICTIONARY).decompress(data), _deflated, text)

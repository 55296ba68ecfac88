"""A player's reviews, for the download of their data."""

from collections.abc import AsyncIterator
from functools import partial

import orjson

from tables.histories.downloads import one_at_a_time
from tables.models import Player
from tables.study.queries.reviews import reviews_after

BATCH = 1_000


async def stream_reviews(player: Player) -> AsyncIterator[bytes]:
    after = 0
    while rows := await one_at_a_time(partial(reviews_after, player, after, BATCH)):
        yield b"\n".join(orjson.dumps({"hand": hand, **judged}) for hand, judged in rows)
        after = rows[-1][0]

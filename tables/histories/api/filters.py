"""The filters on hands, read as people type them."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from rest_framework import serializers

from engine.catalog import find_game
from tables.accounts.queries.players import find_player
from tables.histories.queries.hand_pages import Filters
from tables.models import Player, Table, Tournament
from tables.shared.api.fields import NOTHING, id_of, text

_EPOCH = datetime.fromtimestamp(0, UTC)
_SECONDS_BELOW = 10**11  # Smaller numbers are taken for seconds, because as milliseconds they would be before 1974.
_TIMES = "a date, an ISO 8601 time (UTC unless it says otherwise), or milliseconds since 1970"


class HandFilters(serializers.Serializer[Any]):
    table = text("A table's id, key or link.")
    tournament = text("A tournament's id, key or link.")
    player = text("Someone who was dealt in: a name in any case, an id, or `me`.")
    game = text("A game's key, such as `holdem` or `omaha8`.")
    since = text(f"Ended at or after {_TIMES}.")
    until = text("Ended before this time, or by the end of this date.")

    def validate_game(self, key: str) -> str:
        return find_game(key).key

    def validate_since(self, typed: str) -> datetime:
        return _moment(typed, timedelta())

    def validate_until(self, typed: str) -> datetime:
        return _moment(typed, timedelta(days=1))


def filters_of(asked: dict[str, Any], caller: Player) -> Filters:
    player = find_player(asked["player"], caller) if "player" in asked else None
    return Filters(
        table=id_of(Table, asked.get("table")),
        tournament=id_of(Tournament, asked.get("tournament")),
        players=(player.pk if player else NOTHING,) if "player" in asked else (),
        game=asked.get("game"),
        since=asked.get("since"),
        until=asked.get("until"),
    )


def _moment(typed: str, into_day: timedelta) -> datetime:
    with suppress(ValueError, OverflowError):
        return datetime.combine(date.fromisoformat(typed), time(), UTC) + into_day
    with suppress(ValueError, OverflowError):
        if re.fullmatch("[0-9]+", typed):
            count = int(typed)
            return _EPOCH + timedelta(milliseconds=count * 1000 if count < _SECONDS_BELOW else count)
        # The plus sign of a UTC offset arrives as a space unless the client escaped it.
        moment = datetime.fromisoformat(re.sub(r"(:[0-9.]+) ([0-9:]+)$", r"\1+\2", typed.upper()))
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    raise serializers.ValidationError(f"Give {_TIMES}.")

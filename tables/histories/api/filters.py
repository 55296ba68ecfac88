"""The filters on hands, read as people type them."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from engine.amounts import MAX_CHIPS
from engine.catalog import find_game
from engine.errors import Malformed
from engine.history.statistics import POSITIONS
from tables.access.clubs import memberships
from tables.accounts.queries.players import find_player
from tables.histories.queries.filters import FIGURES, KINDS, MAX_POT, STREETS, Filters, Play, hands_in_range
from tables.models import Player, Table, Tournament
from tables.models.identifiers import as_key
from tables.shared.api.fields import NOTHING, Choice, id_of, text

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
    club = text("The key of one of your clubs.")
    opponent = text("Someone else who was dealt in: a name or an id.")
    big_blind = serializers.IntegerField(required=False, min_value=1, max_value=MAX_CHIPS, help_text="In chips.")
    kind = Choice(list(KINDS), required=False, help_text="Cash games or tournaments.")
    variant = text("A game and its limit, such as `omaha:pot-limit`.")
    # These are about `player`, or else about you.
    position = Choice([name.lower() for name in POSITIONS], required=False, help_text="Where the player sat.")
    cards = text("Your own two hole cards, as a range such as `QQ+, AKs`.")
    min_pot = serializers.IntegerField(required=False, min_value=0, max_value=MAX_POT, help_text="In big blinds.")
    max_pot = serializers.IntegerField(required=False, min_value=0, max_value=MAX_POT, help_text="In big blinds.")
    street = Choice(list(STREETS), required=False, help_text="The player stayed at least this long.")
    all_in = serializers.BooleanField(
        default=None, allow_null=True, help_text="The player was all-in, or stayed to the end against someone who was."
    )
    figure = Choice(list(FIGURES), required=False, help_text="The hand counts towards this figure of the player's.")

    def validate_cards(self, typed: str) -> tuple[str, ...]:
        return hands_in_range(typed)

    def validate_game(self, key: str) -> str:
        return find_game(key).key

    def validate_since(self, typed: str) -> datetime:
        return _moment(typed, timedelta())

    def validate_until(self, typed: str) -> datetime:
        return _moment(typed, timedelta(days=1))


def filters_of(asked: dict[str, Any], caller: Player) -> Filters:
    """The first of the `players` is the one whose play is filtered."""
    given = {name: asked[name] for name in Play._fields if asked.get(name) is not None}
    play = Play(**given | {"position": asked.get("position", "").upper()})
    named = [asked.get("player", "me")] if "player" in asked or "opponent" in asked or play else []
    found = [find_player(name, caller) for name in (*named, *([asked["opponent"]] if "opponent" in asked else []))]
    if play.cards and found[0] != caller:
        raise Malformed("not_your_cards", _("You can filter only by your own hole cards."), field="cards")
    club = memberships(caller).filter(club__key=as_key(asked["club"])).first() if "club" in asked else None
    return Filters(
        table=id_of(Table, asked.get("table")),
        tournament=id_of(Tournament, asked.get("tournament")),
        players=tuple(player.pk if player else NOTHING for player in found),
        game=asked.get("game"),
        since=asked.get("since"),
        until=asked.get("until"),
        club=(club.club_id if club else NOTHING) if "club" in asked else None,
        play=play,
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

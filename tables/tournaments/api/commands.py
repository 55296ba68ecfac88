"""A tournament's commands, as its pages' buttons send them."""

from dataclasses import field, fields, make_dataclass
from functools import cache
from typing import Annotated, Any, NotRequired

from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.response import Response

from engine import codec
from engine.errors import Malformed
from engine.table.state import BotLevel
from tables.access.tournaments import access_tournament_by_key_or_id
from tables.live.api import Once, Writing
from tables.live.messages import checked_command_id
from tables.models import Tournament
from tables.models.identifiers import as_id
from tables.shared.api.json_schema import one_of
from tables.shared.api.route import documented
from tables.tournaments.actions.write_path import BY_NAME, perform_in_tournament
from tables.tournaments.api.tournaments import TOURNAMENT, TournamentDetail, detail_of


class TournamentCommand(Once):
    """`player` goes with a host's command about somebody, `number` with `set_level`, `method` with `propose`,
    `deal` with `agree` and `decline`, and `level` with `add_bot`.
    """

    type: Annotated[str, one_of(BY_NAME)]
    player: NotRequired[str]
    replace_link: NotRequired[bool]
    number: NotRequired[int]
    method: NotRequired[str]
    deal: NotRequired[int]
    level: NotRequired[BotLevel]


class AnyCommand(Writing):
    throttle_scope = "play"

    @documented("send_tournament_command", TournamentDetail, path=[TOURNAMENT], body=TournamentCommand)
    def post(self, request: Request, tournament: str) -> Response:
        """Register or rebuy, or as a host add a bot, start, pause or cancel."""
        sent, found = self.sent(), access_tournament_by_key_or_id(tournament, self.caller)
        command_id = checked_command_id(sent.pop("id")) if "id" in sent else ""
        name = sent.pop("type", None)
        if not isinstance(name, str) or name not in BY_NAME:
            raise Malformed("unknown_type", _("The type must be one of %(names)s.") % {"names": ", ".join(BY_NAME)})
        if isinstance(player := sent.get("player"), str):  # The API gives a player's id as text.
            sent["player"] = as_id(player) or 0
        arguments = codec.decode(_arguments_of(name), sent)
        perform_in_tournament(found.pk, BY_NAME[name](self.caller, **vars(arguments)), command_id)
        return Response(detail_of(Tournament.objects.get(pk=found.pk), self.token))


@cache
def _arguments_of(name: str) -> type[Any]:
    """A record of the command's fields without its sender."""
    return make_dataclass(
        name, [(each.name, each.type, field(default=each.default)) for each in fields(BY_NAME[name])[1:]]
    )

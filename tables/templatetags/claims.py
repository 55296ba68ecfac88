from typing import Any

from django import template

from tables.claims.queries import Game, game_of
from tables.claims.views import notices_context
from tables.models import NightId, Player

register = template.Library()


@register.inclusion_tag("claims/box.html")
def claim_notices(game: Game | NightId, user: object) -> dict[str, Any]:
    """The box in which a game's page shows the requests for a place that concern the viewer."""
    night, found = (game, game_of(game)) if isinstance(game, NightId) else (NightId.of(game), game)
    player = user if isinstance(user, Player) else None
    return {"night": night} | notices_context(found, player)

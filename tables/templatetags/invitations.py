from django import template
from django.http import HttpRequest
from django.templatetags.static import static

from tables.models import Table, Tournament
from tables.shared import links

register = template.Library()


@register.inclusion_tag("shared/link_preview.html")
def link_preview(request: HttpRequest, game: Table | Tournament) -> dict[str, object]:
    """The Open Graph tags of an invitation. Chat apps keep a preview and show it wherever the link is forwarded, so it
    holds nothing about the game, not even its name, which is often the host's.
    """
    return {
        "is_tournament": isinstance(game, Tournament) or game.tournament_id is not None,
        "url": links.shareable(request, game.get_absolute_url()),
        "picture": links.shareable(request, static("icons/invitation.png")),
    }

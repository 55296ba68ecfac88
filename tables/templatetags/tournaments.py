from django import template
from django.http import HttpRequest

from tables.home_games.queries import MAX_LISTED
from tables.models import Tournament
from tables.shared.places import ordinal
from tables.shared.requests import viewer
from tables.tournaments.queries.standings import listed
from tables.tournaments.table_names import table_name
from tables.tournaments.wording import game_of, price_of

register = template.Library()
register.filter(ordinal)
register.filter(table_name)


@register.simple_tag
def listed_tournaments(request: HttpRequest) -> list[tuple[Tournament, str, str]]:
    return [(each, game_of(each), price_of(each)) for each in listed(viewer(request), MAX_LISTED)]

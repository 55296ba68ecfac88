from datetime import datetime

from django import template

from tables.home_games import host_log as cash_log
from tables.models import NightId
from tables.tournaments import wording

MAX_ACTS = 200

register = template.Library()


@register.inclusion_tag("ledger/host_log.html")
def host_log(night: NightId) -> dict[str, list[tuple[datetime, str]] | int]:
    if night.is_tournament:
        return {"log": wording.host_log(night.tournament, MAX_ACTS), "max_acts": MAX_ACTS}
    return {"log": cash_log.host_log(night.table, MAX_ACTS), "max_acts": MAX_ACTS}

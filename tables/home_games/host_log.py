"""What the hosts have done, in words."""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext_lazy as _

from engine.amounts import format_chips
from engine.events import HostEvent
from engine.wording import game_title
from tables.models import Table
from tables.play import log
from tables.shared.engine_names import local_name
from tables.shared.table_options import OPTIONS

_ACTS = {
    "approve": _("%(host)s approved %(name)s's buy-in of %(amount)s."),
    "decline": _("%(host)s declined %(name)s's buy-in of %(amount)s."),
    "pause": _("%(host)s paused the game."),
    "resume": _("%(host)s resumed the game."),
    "remove": _("%(host)s removed %(name)s."),
    "let_back": _("%(host)s let %(name)s back."),
    "hand_over": _("%(host)s gave %(name)s their place back, on a new device."),
    "mute": _("%(host)s muted %(name)s."),
    "unmute": _("%(host)s unmuted %(name)s."),
    "force_sit_out": _("%(host)s sat %(name)s out."),
    "correct_stack": _("%(host)s corrected %(name)s's stack by %(change)s."),
    "add_bot": _("%(host)s added the bot %(name)s."),
    "call_bomb_pot": _("%(host)s called a bomb pot."),
    "replace_link": _("%(host)s replaced the link."),
    "end_game": _("%(host)s ended the game."),
}


def host_log(table_id: int, most: int) -> list[tuple[datetime, str]]:
    """Returns the hosts' acts, latest first."""
    table = Table.objects.only("summary").get(pk=table_id)
    acts = log.host_acts(table_id, most)
    return [(at, _sentence(act, table.summary["decimals"])) for at, act in acts]


def _sentence(event: HostEvent, decimals: int) -> str:
    # Translators: It takes a host's place as the subject of a sentence, as in "The site operator paused the game."
    facts = {"host": event["by"] or _("The site operator"), "name": event.get("name")}
    if event["act"] == "configure":
        changes = sorted(event["settings"].items(), key=lambda change: change[0] not in ("games", "small_blind"))
        settings = "; ".join(_setting(name, value, decimals) for name, value in changes)
        return _("%(host)s changed the settings: %(settings)s.") % (facts | {"settings": settings})
    if event["act"] == "set_host" and event["host"]:
        return _("%(host)s made %(name)s a co-host.") % facts
    if event["act"] == "set_host":
        return _("%(host)s took co-hosting back from %(name)s.") % facts
    chips = event.get("amount", 0)
    amount = format_chips(abs(chips), decimals)
    return _ACTS[event["act"]] % (facts | {"amount": amount, "change": ("−" if chips < 0 else "+") + amount})


def _setting(name: str, value: Any, decimals: int) -> str:
    if name == "games":
        return ", ".join(local_name(game_title(spec)) for spec in value)
    return OPTIONS[name].describe(value, decimals)

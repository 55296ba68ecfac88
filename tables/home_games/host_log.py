"""What the hosts have done, in words."""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext_lazy as _

from engine.amounts import format_chips
from engine.events import HostEvent
from engine.wording import game_title
from tables.models import Table
from tables.play import log
from tables.shared.table_options import OPTIONS

_ACTS = {
    "approve": "approved {name}'s buy-in of {amount}",
    "decline": "declined {name}'s buy-in of {amount}",
    "pause": "paused the game",
    "resume": "resumed the game",
    "remove": "removed {name}",
    "let_back": _("let {name} back"),
    "hand_over": _("gave {name} their place back, on a new device"),
    "mute": _("muted {name}"),
    "unmute": _("unmuted {name}"),
    "force_sit_out": "sat {name} out",
    "correct_stack": "corrected {name}'s stack by {sign}{amount}",
    "add_bot": "added the bot {name}",
    "call_bomb_pot": "called a bomb pot",
    "replace_link": "replaced the link",
    "end_game": "ended the game",
}


def host_log(table_id: int, most: int) -> list[tuple[datetime, str]]:
    """Returns the hosts' acts, latest first."""
    table = Table.objects.only("summary").get(pk=table_id)
    acts = log.host_acts(table_id, most)
    return [(at, f"{act['by'] or 'The site operator'} {_act(act, table.summary['decimals'])}.") for at, act in acts]


def _act(event: HostEvent, decimals: int) -> str:
    if event["act"] == "configure":
        changes = sorted(event["settings"].items(), key=lambda change: change[0] not in ("games", "small_blind"))
        return "changed the settings: " + "; ".join(_setting(name, value, decimals) for name, value in changes)
    if event["act"] == "set_host":
        return f"made {event['name']} a co-host" if event["host"] else f"took co-hosting back from {event['name']}"
    amount = event.get("amount", 0)
    facts = {"name": event.get("name"), "sign": "−" if amount < 0 else "+"}
    words = str(_ACTS[event["act"]])
    return words.format(amount=format_chips(abs(amount), decimals), **facts)


def _setting(name: str, value: Any, decimals: int) -> str:
    if name == "games":
        return ", ".join(map(game_title, value))
    return OPTIONS[name].describe(value, decimals)

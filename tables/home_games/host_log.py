"""What the hosts have done, in words."""

from datetime import datetime
from typing import Any

from engine.amounts import format_chips
from engine.events import HostEvent
from engine.wording import game_title
from tables.models import Table
from tables.play import log

_ACTS = {
    "approve": "approved {name}'s buy-in of {amount}",
    "decline": "declined {name}'s buy-in of {amount}",
    "pause": "paused the game",
    "resume": "resumed the game",
    "remove": "removed {name}",
    "force_sit_out": "sat {name} out",
    "correct_stack": "corrected {name}'s stack by {sign}{amount}",
    "add_bot": "added the bot {name}",
    "call_bomb_pot": "called a bomb pot",
    "replace_link": "replaced the link",
    "end_game": "ended the game",
}
# Each setting's name, and what its zero means.
_AMOUNTS = {
    "small_blind": ("small blind", "none"),
    "big_blind": ("big blind", "none"),
    "ante": ("ante", "off"),
    "min_buy_in": ("smallest buy-in", "none"),
    "max_buy_in": ("largest buy-in", "none"),
    "rake_cap": ("rake cap", "off"),
    "seven_deuce_bounty": ("seven-deuce bounty", "off"),
}
_COUNTS = {
    "seats": ("{} seats", ""),
    "hands_per_game": ("{} hands of each game", "one orbit of each game"),
    "bet_cap": ("{} bets a round", "no cap on bets"),
    "action_seconds": ("{} seconds to act", ""),
    "time_bank_seconds": ("time bank {} seconds", "no time bank"),
    "sit_out_minutes": ("seats kept for {} minutes", "seats kept for ever"),
    "bomb_pot_every": ("a bomb pot every {} hands", "bomb pots only when called"),
    "bomb_pot_big_blinds": ("bomb pots of {} big blinds", ""),
}
_SWITCHES = {
    "dealers_choice": "dealer's choice",
    "big_blind_ante": "big blind ante",
    "straddle": "straddles",
    "free_entry": "free entry",
    "approve_buy_ins": "approval of buy-ins",
    "no_flop_no_drop": "no flop, no drop",
    "run_it_twice": "run it twice",
    "rabbit_hunting": "rabbit hunting",
    "hole_card_tiebreak": "hole-card tiebreak",
}


def host_log(table_id: int, most: int) -> list[tuple[datetime, str]]:
    """The latest first."""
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
    words = _ACTS.get(event["act"], event["act"].replace("_", " "))
    return words.format(amount=format_chips(abs(amount), decimals), **facts)


def _setting(name: str, value: Any, decimals: int) -> str:
    if name == "games":
        return ", ".join(map(game_title, value))
    if name == "rake_basis_points":
        return f"rake {value / 100:g}%"
    if name in _AMOUNTS:
        label, zero = _AMOUNTS[name]
        return f"{label} {format_chips(value, decimals) if value else zero}"
    if name in _COUNTS:
        return _COUNTS[name][not value].format(value)
    return f"{_SWITCHES.get(name, name.replace('_', ' '))} {'on' if value else 'off'}"

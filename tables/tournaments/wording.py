"""A tournament's terms and its log, in words."""

from datetime import datetime

from django.contrib.humanize.templatetags.humanize import ordinal

from engine.amounts import format_chips
from engine.wording import game_title
from tables.models import Announcement, Tournament
from tables.shared.games import games_title

DEAL_METHODS = {"icm": "ICM", "chips": "chip count"}

_HOST_ACTS = ("host_start", "pause", "resume", "set_level", "remove", "add_bot", "cancel")
_LOG = {
    "start": "The tournament started.",
    "host_start": "{by} called the start.",
    "level": "Level {number} began.",
    "break": "The break after level {number} began.",
    "pause": "{by} paused the tournament.",
    "resume": "{by} resumed the tournament.",
    "set_level": "{by} set the clock to level {number}.",
    "remove": "{by} removed {name}.",
    "add_bot": "{by} added the bot {name}.",
    "cancel": "{by} cancelled the tournament.",
    "too_few_entrants": "Too few had registered, so the tournament was cancelled.",
    "eliminated": "{name} went out {place}.",
    "final_table": "The final table was drawn.",
    "deal_proposed": "{by} proposed a deal by {method}.",
    "deal_made": "Everyone agreed to a deal by {method}.",
    "finish": "{names} won.",
}


def money(tournament: Tournament, amount: int) -> str:
    return format_chips(amount, tournament.format.decimals)


def span(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    parts = ((hours, "h"), (minutes, "min"), (seconds % 60, "s"))
    return " ".join(f"{count} {unit}" for count, unit in parts if count)


def roughly(seconds: int) -> str:
    step = 60 if seconds < 30 * 60 else 5 * 60 if seconds < 2 * 60 * 60 else 15 * 60
    return f"about {span(max(round(seconds / step), 1) * step)}"


def game_of(tournament: Tournament) -> str:
    return games_title(tournament.format.games, dealers_choice=False)


def price_of(tournament: Tournament) -> str:
    rules = tournament.format
    if rules.bounty:
        return f"{money(tournament, rules.buy_in)} + {money(tournament, rules.bounty)} bounty"
    return f"{money(tournament, rules.buy_in)} buy-in" if rules.buy_in else "Free entry"


def terms(tournament: Tournament) -> list[tuple[str, str]]:
    rules = tournament.format
    purse = "settled up afterwards" if tournament.kind == Tournament.Kind.HOME else "from wallets"
    rebuy = f"{rules.starting_stack:,} chips for {money(tournament, rules.buy_in)}"
    add_on = f"{rules.add_on_chips:,} chips for {money(tournament, rules.add_on_price)}"
    bank = span(rules.time_bank_seconds)
    rows = {
        "Games" if rules.games[1:] else "Game": ", ".join(map(game_title, rules.games)),
        "Entry": price_of(tournament) + (f", {purse}" if rules.entry_price else ""),
        "Starting stack": f"{rules.starting_stack:,}",
        "Entrants": f"{rules.min_entrants:,} to {rules.max_entrants:,}",
        "Tables": f"{rules.seats} seats",
        "Late entry": f"Through level {rules.late_levels}" if rules.late_levels else "None",
        "Re-entries": rules.re_entries and f"Up to {rules.re_entries}, while registration is open",
        "Rebuys": rules.rebuys and f"Up to {rules.rebuys}, through level {rules.rebuy_levels}: {rebuy}",
        "Add-on": rules.add_on_chips and f"During level {rules.add_on_level}: {add_on}",
        "Antes": any(level.ante for level in rules.levels)
        and ("The big blind pays for the table" if rules.big_blind_ante else "Everyone pays"),
        "Time to act": span(rules.action_seconds) + (f", and a bank of {bank}" if bank else ""),
    }
    return [(name, str(text)) for name, text in rows.items() if text]


def host_log(tournament_id: int, most: int) -> list[tuple[datetime, str]]:
    """Returns the hosts' acts, latest first."""
    acts = Announcement.objects.filter(tournament=tournament_id, kind__in=_HOST_ACTS).select_related("by")
    return [(act.at, describe(act)) for act in acts.order_by("-pk")[:most]]


def describe(announcement: Announcement) -> str:
    kind, facts = announcement.kind, announcement.facts
    if kind == "hand_for_hand":
        return "Play went hand for hand, on the bubble." if facts["on"] else "Hand-for-hand play ended."
    if kind == "deal_off":
        return f"{announcement.by} called off the deal." if announcement.by else "The deal lapsed."
    written = {
        "by": announcement.by or "The site's operator",
        "place": ordinal(facts.get("place")),
        "method": DEAL_METHODS.get(facts.get("method")),
        "names": " and ".join(facts.get("names", ())),
    }
    return _LOG.get(kind, f"{kind.replace('_', ' ').capitalize()}.").format_map(facts | written)

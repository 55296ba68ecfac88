"""A tournament's terms and its log, in words."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import TYPE_CHECKING

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.text import get_text_list
from django.utils.translation import gettext_lazy as _

from engine.amounts import format_chips
from engine.tournament import Format
from engine.wording import game_title
from tables.models import Announcement, Player, Tournament
from tables.shared.games import games_title

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

DEAL_METHODS = {"icm": "ICM", "chips": "chip count"}

_HOST_ACTS = (
    *("host_start", "pause", "resume", "set_level", "remove", "add_bot", "cancel"),
    *("edit", "price_cut", "price_rise", "add_co_host", "remove_co_host", "new_host"),
    *("let_back", "mute", "unmute", "bar_spectators", "allow_spectators", "replace_link", "hand_over"),
    *("hide_figures", "show_figures"),
)
_LOG = {
    "start": _("The tournament started."),
    "host_start": _("{by} called the start."),
    "level": _("Level {number} began."),
    "break": _("The break after level {number} began."),
    "pause": _("{by} paused the tournament."),
    "resume": _("{by} resumed the tournament."),
    "set_level": _("{by} set the clock to level {number}."),
    "remove": _("{by} removed {name}."),
    "let_back": _("{by} let {name} back."),
    "mute": _("{by} muted {name}."),
    "unmute": _("{by} let {name} chat again."),
    "bar_spectators": _("{by} turned spectators off."),
    "hide_figures": _("{by} hid players' statistics at the tables."),
    "show_figures": _("{by} had players' statistics shown at the tables."),
    "allow_spectators": _("{by} turned spectators on."),
    "replace_link": _("{by} replaced the link."),
    "hand_over": _("{by} gave {name} their place back, on a new device."),
    "add_bot": _("{by} added the bot {name}."),
    "cancel": _("{by} cancelled the tournament."),
    "edit": _("{by} changed {changed}."),
    "price_cut": _("{by} cut the price from {old} to {new}. Whoever had paid got the difference back."),
    "price_rise": _("{by} raised the price from {old} to {new}. Every entry was refunded and withdrawn."),
    "add_co_host": _("{by} made {name} a co-host."),
    "remove_co_host": _("{by} took away {name}'s place as a co-host."),
    "new_host": _("The host left the site, so {name} became the host."),
    "no_host": _("The host left the site and nobody could take over, so the tournament was cancelled."),
    "too_few_entrants": _("Too few had registered, so the tournament was cancelled."),
    "never_started": _("The tournament was never started, so it was cancelled."),
    "abandoned": _("Every player was away, so the tournament paused."),
    "attended": _("The tournament stopped waiting for absent players."),
    "closed_idle": _("The tournament stayed paused, so it was closed. The prizes that were left went by chip count."),
    "eliminated": _("{name} went out {place}."),
    "final_table": _("The final table was drawn."),
    "deal_proposed": _("{by} proposed a deal by {method}."),
    "deal_made": _("Everyone agreed to a deal by {method}."),
    "finish": _("{names} won."),
}
# What an edit changed, and the stored names of the settings that belong to each.
_EDITED = (
    (_("the name"), {"name"}),
    (_("who can find it"), {"is_public"}),
    (_("the start"), {"starts_at", "sit_and_go"}),
    (_("the game"), {"games", "hands_per_game"}),
    (_("the price"), {"kind", "decimals", "buy_in", "bounty"}),
    (_("the structure"), {"levels", "starting_stack", "big_blind_ante"}),
    (_("the number of players"), {"seats", "min_entrants", "max_entrants"}),
    (_("late registration"), {"late_levels", "re_entries"}),
    (_("rebuys or the add-on"), {"rebuys", "rebuy_levels", "add_on_price", "add_on_chips"}),
    (_("the prize split"), {"split"}),
    (_("the time to act"), {"action_seconds", "time_bank_seconds", "manual"}),
)
_PAUSES = {
    "host": _("The host has paused the tournament."),
    "admin": _("The site's operator has paused the tournament."),
    "absence": _("Paused because every player is away. Play goes on when one is back."),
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


def why_paused(tournament: Tournament) -> str | None:
    return str(_PAUSES[tournament.pause_reason]) if tournament.pause_reason else None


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
        "Deals": rules.buy_in and _when_deals_open(rules),
        "Antes": any(level.ante for level in rules.levels)
        and ("The big blind pays for the table" if rules.big_blind_ante else "Everyone pays"),
        "Time to act": span(rules.action_seconds) + (f", and a bank of {bank}" if bank else ""),
    }
    return [(name, str(text)) for name, text in rows.items() if text]


def _when_deals_open(rules: Format) -> str:
    last_sale = max(rules.late_levels, rules.rebuy_levels if rules.rebuys else 0, rules.add_on_level)
    words = _("At the last table, from level {number}") if last_sale else _("At the last table")
    return str(words).format(number=last_sale + 1)


def host_log(tournament_id: int, most: int) -> list[tuple[datetime, str]]:
    """Returns the hosts' acts, latest first."""
    acts = Announcement.objects.filter(tournament=tournament_id, kind__in=_HOST_ACTS).select_related("by")
    return [(act.at, sentence) for act, sentence in log_lines(acts.order_by("-pk")[:most])]


def log_lines(announcements: Iterable[Announcement]) -> list[tuple[Announcement, str]]:
    """Each announcement with its sentence. The log holds players' ids, so it names them as they are called today."""
    rows = list(announcements)
    ids = {pk for row in rows for pk in (row.facts.get("player"), *row.facts.get("players", ())) if pk}
    names = dict(Player.objects.filter(pk__in=ids).values_list("pk", "username"))
    return [(row, _sentence(row, names)) for row in rows]


def _sentence(announcement: Announcement, names: Mapping[int, str]) -> str:
    kind, facts = announcement.kind, announcement.facts
    if kind == "hand_for_hand":
        return str(_("Play went hand for hand, on the bubble.") if facts["on"] else _("Hand-for-hand play ended."))
    if kind == "deal_off":
        return str(_("{by} called off the deal.") if announcement.by else _("The deal lapsed.")).format(
            by=announcement.by
        )
    unknown = str(_("(a former player)"))
    changed: list[StrOrPromise] = [
        words for words, settings in _EDITED if settings.intersection(facts.get("changed", ()))
    ]
    written = {
        "by": announcement.by or _("The site's operator"),
        "place": ordinal(facts.get("place")),
        "method": DEAL_METHODS.get(facts.get("method")),
        "name": names.get(facts.get("player"), unknown),
        "names": " and ".join(names.get(pk, unknown) for pk in facts.get("players", ())),
        "changed": get_text_list(changed, _("and")),
        **{price: format_chips(facts[price], facts["decimals"]) for price in ("old", "new") if price in facts},
    }
    return str(_LOG.get(kind, f"{kind.replace('_', ' ').capitalize()}.")).format_map(facts | written)

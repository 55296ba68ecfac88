"""A tournament's terms and its log, in words."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import TYPE_CHECKING

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext, pgettext_lazy

from engine.amounts import format_chips
from engine.tournament import Format
from engine.wording import game_title
from tables.models import Announcement, Player, Tournament
from tables.shared.engine_names import local_name
from tables.shared.games import games_title
from tables.shared.places import ordinal

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_HOST_ACTS = (
    *("host_start", "pause", "resume", "set_level", "remove", "add_bot", "cancel"),
    *("edit", "price_cut", "price_rise", "add_co_host", "remove_co_host", "new_host"),
    *("let_back", "mute", "unmute", "bar_spectators", "allow_spectators", "replace_link", "hand_over"),
    *("hide_figures", "show_figures"),
)
_LOG = {
    "start": gettext_lazy("The tournament started."),
    "host_start": gettext_lazy("%(by)s called the start."),
    "level": gettext_lazy("Level %(number)s began."),
    "break": gettext_lazy("The break after level %(number)s began."),
    "pause": gettext_lazy("%(by)s paused the tournament."),
    "resume": gettext_lazy("%(by)s resumed the tournament."),
    "set_level": gettext_lazy("%(by)s set the clock to level %(number)s."),
    "remove": gettext_lazy("%(by)s removed %(name)s."),
    "let_back": gettext_lazy("%(by)s let %(name)s back."),
    "mute": gettext_lazy("%(by)s muted %(name)s."),
    "unmute": gettext_lazy("%(by)s let %(name)s chat again."),
    "bar_spectators": gettext_lazy("%(by)s turned spectators off."),
    "hide_figures": gettext_lazy("%(by)s hid players' statistics at the tables."),
    "show_figures": gettext_lazy("%(by)s had players' statistics shown at the tables."),
    "allow_spectators": gettext_lazy("%(by)s turned spectators on."),
    "replace_link": gettext_lazy("%(by)s replaced the link."),
    "hand_over": gettext_lazy("%(by)s gave %(name)s their place back, on a new device."),
    "add_bot": gettext_lazy("%(by)s added the bot %(name)s."),
    "cancel": gettext_lazy("%(by)s cancelled the tournament."),
    # Translators: As in "Ann changed the name and the price."
    "edit": gettext_lazy("%(by)s changed %(changed)s."),
    "price_cut": gettext_lazy(
        "%(by)s cut the price from %(old)s to %(new)s. Whoever had paid got the difference back."
    ),
    "price_rise": gettext_lazy(
        "%(by)s raised the price from %(old)s to %(new)s. Every entry was refunded and withdrawn."
    ),
    "add_co_host": gettext_lazy("%(by)s made %(name)s a co-host."),
    "remove_co_host": gettext_lazy("%(by)s took away %(name)s's place as a co-host."),
    "new_host": gettext_lazy("The host left the site, so %(name)s became the host."),
    "no_host": gettext_lazy("The host left the site and nobody could take over, so the tournament was cancelled."),
    "too_few_entrants": gettext_lazy("Too few had registered, so the tournament was cancelled."),
    "never_started": gettext_lazy("The tournament was never started, so it was cancelled."),
    "abandoned": gettext_lazy("Every player was away, so the tournament paused."),
    "attended": gettext_lazy("The tournament stopped waiting for absent players."),
    "closed_idle": gettext_lazy(
        "The tournament stayed paused, so it was closed. The prizes that were left went by chip count."
    ),
    # Translators: As in "Ann went out 3rd."
    "eliminated": gettext_lazy("%(name)s went out %(place)s."),
    "final_table": gettext_lazy("The final table was drawn."),
    "deal_proposed icm": gettext_lazy("%(by)s proposed a deal by ICM."),
    "deal_proposed chips": gettext_lazy("%(by)s proposed a deal by chip count."),
    "deal_made icm": gettext_lazy("Everyone agreed to a deal by ICM."),
    "deal_made chips": gettext_lazy("Everyone agreed to a deal by chip count."),
}
# What an edit changed, and the stored names of the settings that belong to each.
_EDITED = (
    (pgettext_lazy("what a host changed", "the name"), {"name"}),
    (pgettext_lazy("what a host changed", "who can find it"), {"is_public"}),
    (pgettext_lazy("what a host changed", "the start"), {"starts_at", "sit_and_go"}),
    (pgettext_lazy("what a host changed", "the game"), {"games", "hands_per_game"}),
    (pgettext_lazy("what a host changed", "the price"), {"kind", "decimals", "buy_in", "bounty"}),
    (pgettext_lazy("what a host changed", "the structure"), {"levels", "starting_stack", "big_blind_ante"}),
    (pgettext_lazy("what a host changed", "the number of players"), {"seats", "min_entrants", "max_entrants"}),
    (pgettext_lazy("what a host changed", "late registration"), {"late_levels", "re_entries"}),
    (
        pgettext_lazy("what a host changed", "rebuys or the add-on"),
        {"rebuys", "rebuy_levels", "add_on_price", "add_on_chips"},
    ),
    (pgettext_lazy("what a host changed", "the prize split"), {"split"}),
    (pgettext_lazy("what a host changed", "the time to act"), {"action_seconds", "time_bank_seconds", "manual"}),
)
_PAUSES = {
    "host": gettext_lazy("The host has paused the tournament."),
    "admin": gettext_lazy("The site's operator has paused the tournament."),
    "absence": gettext_lazy("Paused because every player is away. Play goes on when one is back."),
}


def money(tournament: Tournament, amount: int) -> str:
    return format_chips(amount, tournament.format.decimals)


def span(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    parts = ((hours, _("%(count)s h")), (minutes, _("%(count)s min")), (seconds % 60, _("%(count)s s")))
    return " ".join(words % {"count": count} for count, words in parts if count)


def rounded_span(seconds: int) -> str:
    step = 60 if seconds < 30 * 60 else 5 * 60 if seconds < 2 * 60 * 60 else 15 * 60
    return span(max(round(seconds / step), 1) * step)


def roughly(seconds: int) -> str:
    return _("about %(length)s") % {"length": rounded_span(seconds)}


def game_of(tournament: Tournament) -> str:
    return games_title(tournament.format.games, dealers_choice=False)


def price_of(tournament: Tournament) -> str:
    rules = tournament.format
    prices = {"buy_in": money(tournament, rules.buy_in), "bounty": money(tournament, rules.bounty)}
    if rules.bounty:
        return _("%(buy_in)s + %(bounty)s bounty") % prices
    return _("%(buy_in)s buy-in") % prices if rules.buy_in else _("Free entry")


def why_paused(tournament: Tournament) -> str | None:
    return str(_PAUSES[tournament.pause_reason]) if tournament.pause_reason else None


def terms(tournament: Tournament) -> list[tuple[str, str]]:
    rules = tournament.format
    is_home = tournament.kind == Tournament.Kind.HOME
    entry = _("%(price)s, settled up afterwards") if is_home else _("%(price)s, from wallets")
    facts = {
        "stack": format_chips(rules.starting_stack),
        "least": format_chips(rules.min_entrants),
        "most": format_chips(rules.max_entrants),
        "seats": rules.seats,
        "re_entries": rules.re_entries,
        "rebuys": rules.rebuys,
        "buy_in": money(tournament, rules.buy_in),
        "time": span(rules.action_seconds),
        "bank": span(rules.time_bank_seconds),
    }
    rebuys = _("Up to %(rebuys)s, through level %(level)s: %(stack)s chips for %(buy_in)s")
    add_on = {"chips": format_chips(rules.add_on_chips), "price": money(tournament, rules.add_on_price)}
    late = _("Through level %(level)s") % {"level": rules.late_levels}
    rows = {
        _("Games") if rules.games[1:] else _("Game"): ", ".join(local_name(game_title(game)) for game in rules.games),
        pgettext("price", "Entry"): entry % {"price": price_of(tournament)} if rules.entry_price else _("Free entry"),
        _("Starting stack"): facts["stack"],
        _("Entrants"): _("%(least)s to %(most)s") % facts,
        _("Tables"): ngettext("%(seats)s seat", "%(seats)s seats", rules.seats) % facts,
        _("Late entry"): late if rules.late_levels else pgettext("late entry", "None"),
        _("Re-entries"): rules.re_entries and _("Up to %(re_entries)s, while registration is open") % facts,
        _("Rebuys"): rules.rebuys and rebuys % (facts | {"level": rules.rebuy_levels}),
        _("Add-on"): rules.add_on_chips
        and _("During level %(level)s: %(chips)s chips for %(price)s") % (add_on | {"level": rules.add_on_level}),
        pgettext("agreements on prizes", "Deals"): rules.buy_in and _when_deals_open(rules),
        _("Antes"): any(level.ante for level in rules.levels)
        and (_("The big blind pays for the table") if rules.big_blind_ante else _("Everyone pays")),
        _("Time to act"): _("%(time)s, and a bank of %(bank)s") % facts if facts["bank"] else facts["time"],
    }
    return [(name, str(text)) for name, text in rows.items() if text]


def _when_deals_open(rules: Format) -> str:
    last_sale = max(rules.late_levels, rules.rebuy_levels if rules.rebuys else 0, rules.add_on_level)
    words = _("At the last table, from level %(number)s") if last_sale else _("At the last table")
    return words % {"number": last_sale + 1}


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
        return _("Play went hand for hand, on the bubble.") if facts["on"] else _("Hand-for-hand play ended.")
    if kind == "deal_off":
        return _("%(by)s called off the deal.") % {"by": announcement.by} if announcement.by else _("The deal lapsed.")
    unknown = _("(a former player)")
    if kind == "finish":
        winners = [names.get(pk, unknown) for pk in facts.get("players", ())]
        # Translators: The plural is for players who tie.
        won = ngettext("%(names)s won.", "%(names)s won.", len(winners))
        return won % {"names": get_text_list([*winners], _("and"))}
    changed: list[StrOrPromise] = [
        words for words, settings in _EDITED if settings.intersection(facts.get("changed", ()))
    ]
    written = {
        "by": announcement.by or _("The site's operator"),
        "place": ordinal(facts.get("place", 0)),
        "name": names.get(facts.get("player"), unknown),
        "changed": get_text_list(changed, _("and")),
        **{price: format_chips(facts[price], facts["decimals"]) for price in ("old", "new") if price in facts},
    }
    sentence = _LOG.get(f"{kind} {facts['method']}" if "method" in facts else kind)
    return str(sentence) % {**facts, **written} if sentence else f"{kind.replace('_', ' ').capitalize()}."

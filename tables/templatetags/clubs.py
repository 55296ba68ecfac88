from collections.abc import Iterable
from typing import Any

from django import template
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from engine.amounts import format_number
from tables.access.clubs import memberships
from tables.clubs import amounts
from tables.clubs.dates import local_date
from tables.clubs.queries.balance import OwedPayment, debts_of
from tables.clubs.queries.online import keeping_refusal
from tables.clubs.queries.records import tournament_records
from tables.ledger.queries.settlement import settlement_of
from tables.models import Club, ClubNight, Member, NightId, Player
from tables.shared.requests import logged_in, viewer

register = template.Library()
register.filter("money", amounts.money)
register.filter("points", amounts.points)
register.filter("local_date", local_date, expects_localtime=True)


@register.filter
def net(cents: int) -> SafeString:
    """A win or a loss, with its sign and colour."""
    tone = "up" if cents > 0 else "down" if cents else "even"
    return format_html('<span class="net {}">{}</span>', tone, amounts.signed(cents))


@register.simple_tag
def member_options(members: Iterable[tuple[int, str]], selected: int | None = None) -> SafeString:
    """The options of a select, from ids and names. A template's loop is too slow for a club of hundreds."""
    rows = ((pk, " selected" if pk == selected else "", name) for pk, name in members)
    return format_html_join("", '<option value="{}"{}>{}</option>', rows)


@register.filter
def signed_percent(percent: float | None) -> str:
    if percent is None:
        return "–"
    return _("%(percent)s%%") % {"percent": f"{'−' if round(percent) < 0 else '+'}{format_number(abs(percent), 0)}"}


@register.inclusion_tag("clubs/on_profile.html")
def tournament_results(request: HttpRequest, player: Player) -> dict[str, Any]:
    return {"records": tournament_records(player, viewer(request)), "is_mine": player == viewer(request)}


@register.simple_tag
def own_clubs(request: HttpRequest) -> list[Club]:
    return [me.club for me in memberships(viewer(request)).order_by("club__name")]


@register.inclusion_tag("clubs/on_ledger.html")
def club_on_ledger(request: HttpRequest, night_id: NightId, night: ClubNight | None, is_host: bool) -> dict[str, Any]:
    """Says where a club's game is settled, or offers a game's host to keep its group."""
    player = viewer(request)
    if not night:
        may_keep = is_host and not keeping_refusal(settlement_of(night_id), player)
        return {"keep": night_id if may_keep else None}
    # Someone who played without being a member cannot open the club, and is shown their own debts here.
    member = night.club.members.filter(player=player).first() if player else None
    return {
        "night": night,
        "club": night.club if memberships(player).filter(club=night.club).exists() else None,
        "me": member,
        "due": debts_of(member) if member and night.is_final else [],
    }


@register.simple_tag
def club_debts(request: HttpRequest) -> list[tuple[Member, list[OwedPayment]]]:
    """The clubs in which the viewer owes or is owed, including those that they have left."""
    members = Member.objects.filter(player=logged_in(request)).select_related("club").order_by("pk")
    return [(member, due) for member in members if (due := debts_of(member))]

"""The list of a club's nights, and the page of one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from engine.errors import Illegal
from tables.access.clubs import access_club_night, club_game_link
from tables.access.ledgers import nights_of
from tables.clubs.actions.online import record_ended_nights
from tables.clubs.imports.wording import why_not_replayed
from tables.clubs.queries.imports import hands_of
from tables.clubs.queries.members import member_names, merges_in
from tables.clubs.queries.nights import final_nights, hands_of_night, night_rows, ranked_results
from tables.clubs.queries.recap import recap
from tables.clubs.views.pages import ROWS_A_PAGE, club_view, page_of, render_club
from tables.clubs.wording import worded
from tables.histories.queries.hands import filled_in, outlines
from tables.histories.wording import outline, signed_chips
from tables.models import ClubNight, Hand, Member

HANDS_A_PAGE = 25
MOST_NOT_REPLAYED = 500


@club_view("GET")
def nights(request: HttpRequest, me: Member) -> HttpResponse:
    page = page_of(request, final_nights(me.club))
    return render_club(request, me, "clubs/nights.html", {"page": page, "rows": night_rows(page, me)})


@club_view("GET")
def night(request: HttpRequest, me: Member, night_id: int) -> HttpResponse:
    """A night leads to its game while that is open."""
    access_club_night(me, night_id)
    record_ended_nights(me.club)
    if not me.club.nights.filter(pk=night_id).exists():
        raise Illegal("no_results", _("That game ended without results."))
    night = access_club_night(me, night_id)
    if game := club_game_link(night, me):
        return redirect(game)
    if night.kind == ClubNight.Kind.IN_PERSON and not night.is_final:
        return redirect(night.in_person)
    context = {
        "night": night,
        "has_ledger": me.player and night.ledger_id and night.ledger_id in nights_of(me.player),
        "results": list(ranked_results().filter(night=night)),
        "hand_count": hands_of_night(night, me).count() + hands_of(night).filter(hand=None).count(),
        "recap": recap(night) if night.is_final else "",
        "changes": worded(night.changes.order_by("-pk")[:ROWS_A_PAGE], member_names(me.club)),
    }
    return render_club(request, me, "clubs/night.html", context)


@club_view("GET")
def hands(request: HttpRequest, me: Member, night_id: int) -> HttpResponse:
    night = access_club_night(me, night_id)
    page = page_of(request, hands_of_night(night, me).order_by("started_at", "pk").values_list("pk"), HANDS_A_PAGE)
    shown = outlines(Hand.objects.filter(pk__in=[pk for (pk,) in page]).order_by("started_at", "pk"))
    not_replayed = hands_of(night).filter(hand=None).order_by("started_at", "pk")
    names, merges = member_names(me.club), merges_in(me.club)
    context = {
        "night": night,
        "page": page,
        "hands": [outline(hand) for hand in filled_in(shown, me.player)],
        "not_replayed_count": not_replayed.count(),
        "not_replayed": [
            {
                "number": row.number,
                "reason": why_not_replayed(row.problem),
                "text": row.text,
                "nets": [
                    (names.get(merges.get(member, member), _("Bot")), signed_chips(net, row.decimals))
                    for member, net in zip(row.members, row.nets, strict=True)
                ],
            }
            for row in (not_replayed[:MOST_NOT_REPLAYED] if page.number == 1 else ())
        ],
    }
    return render_club(request, me, "clubs/night_hands.html", context)

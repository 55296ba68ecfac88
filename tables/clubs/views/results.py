"""Entering a past night, and correcting or deleting a night."""

from collections.abc import Callable, Sequence
from itertools import count, takewhile
from typing import Any, TypeVar

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from engine.errors import PokerError
from tables.access.clubs import access_club_night, hosts_club
from tables.clubs.actions import typed_results
from tables.clubs.forms import results as forms
from tables.clubs.forms.results import CorrectingForm, EnteringForm, Layout, ResultsForm
from tables.clubs.queries.nights import ranked_results
from tables.clubs.views.pages import club_view, page_of, render_club
from tables.models import ClubNight, Member

Form = TypeVar("Form", bound=ResultsForm)

LAYOUTS = {
    "amounts": Layout(is_tournament=False, by_nets=False),
    "nets": Layout(is_tournament=False, by_nets=True),
    "tournament": Layout(is_tournament=True, by_nets=False),
}
FIRST_ROWS = 6
MORE_ROWS = 4


@club_view("GET", "POST", only=hosts_club)
def enter(request: HttpRequest, me: Member) -> HttpResponse:
    kind = request.GET.get("as", "")
    kind = kind if kind in LAYOUTS else "amounts"
    form = _form(request, EnteringForm, LAYOUTS[kind], forms.details_for(me.club.today()), [{}] * FIRST_ROWS)

    def save() -> ClubNight:
        chosen = form.cleaned_data
        source_key, shares = f"entered {chosen['once']}", chosen.get("shares_difference", False)
        return typed_results.enter(
            me, form.typed, source_key, is_tournament=form.layout.is_tournament, shares_difference=shares
        )

    return _save_or_show(request, me, form, save, {"kind": kind})


@club_view("GET", "POST", only=hosts_club)
def correct(request: HttpRequest, me: Member, night_id: int) -> HttpResponse:
    night = access_club_night(me, night_id)
    if not night.is_final:
        return redirect(night)
    results = list(ranked_results().filter(night=night))
    page, layout = page_of(request, results), forms.layout_for(results, is_tournament=night.is_tournament)
    details = forms.details_for(night.date, night.name, in_balance=night.in_balance)
    details["seen"] = typed_results.fingerprint(night)
    form = _form(request, CorrectingForm, layout, details, [*map(forms.row_for, page), {}])
    if night.kind == ClubNight.Kind.ONLINE:
        del form.fields["in_balance"]

    def save() -> ClubNight:
        typed_results.correct(me, night.pk, form.typed, {row.member_id for row in page}, form.cleaned_data["seen"])
        return night

    return _save_or_show(request, me, form, save, {"night": night, "page": page})


@club_view("GET", "POST", only=hosts_club)
def delete(request: HttpRequest, me: Member, night_id: int) -> HttpResponse:
    night = access_club_night(me, night_id)
    if night.kind == ClubNight.Kind.ONLINE and not night.is_final:
        raise Http404(_("An online game is ended from its own page."))
    if request.method != "POST":
        return render_club(request, me, "clubs/delete_night.html", {"night": night})
    typed_results.delete(me, night)
    messages.success(request, _("The night has been deleted."))
    return redirect("club_nights", me.club.key)


def _form(
    request: HttpRequest, kind: type[Form], layout: Layout, details: dict[str, Any], rows: Sequence[dict[str, Any]]
) -> Form:
    """The button for more rows sends the form, which comes back unchecked, with what was typed in it."""
    if request.method != "POST":
        return kind(None, layout, details, rows)
    sent = request.POST
    numbers = takewhile(lambda number: f"{number}-name" in sent, count())
    typed = [{column: sent.get(f"{number}-{column}") for column in layout.columns} for number in numbers]
    if "more" in sent:
        return kind(None, layout, sent.dict(), typed + [{}] * MORE_ROWS)
    return kind(sent, layout, details, typed)


def _save_or_show(
    request: HttpRequest, me: Member, form: ResultsForm, save: Callable[[], ClubNight], context: dict[str, Any]
) -> HttpResponse:
    if form.is_valid():
        try:
            return redirect(save())
        except PokerError as refusal:
            # The rows of a night that has several pages do not show the whole difference.
            if refusal.code == "unbalanced" and not ("page" in context and context["page"].has_other_pages()):
                form.explain_difference()
            else:
                form.add_error(None, refusal.message)
    names = me.club.members.current().order_by("name_key").values_list("name", flat=True)
    more = {"form": form, "names": names, "has_room": len(form.rows) < forms.MAX_ROWS}
    return render_club(request, me, "clubs/results_form.html", context | more)

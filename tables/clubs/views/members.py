"""The list of members, and what a member or a host can do to one."""

from django.contrib import messages
from django.db.models import Case, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from engine.errors import Malformed, PokerError
from tables.access.clubs import access_member, hosts_club, may_manage_member, may_write_payment_note
from tables.clubs.actions import membership, merging
from tables.clubs.queries.members import open_claims
from tables.clubs.views.pages import club_view, page_of, render_club
from tables.models import Member
from tables.models.clubs import MAX_MEMBER_NAME_LENGTH, MAX_PAYMENT_NOTE_LENGTH
from tables.models.identifiers import as_id

LENGTHS = {"name_length": MAX_MEMBER_NAME_LENGTH, "note_length": MAX_PAYMENT_NOTE_LENGTH}


@club_view("GET")
def members(request: HttpRequest, me: Member) -> HttpResponse:
    """The viewer comes first, and those who are no longer in the club come last."""
    order = Case(When(pk=me.pk, then=0), When(status=Member.Status.CURRENT, then=1), default=2)
    rows = me.club.members.unmerged().order_by(order, "name_key").prefetch_related("merged")
    context = {"page": page_of(request, rows), "claims": open_claims(me), **LENGTHS}
    return render_club(request, me, "clubs/members.html", context)


@club_view("POST", only=hosts_club, back="club_members")
def add(request: HttpRequest, me: Member) -> HttpResponse:
    member = membership.add_member(me, request.POST.get("name", ""))
    messages.success(request, _("%(name)s is now a member.") % {"name": member.name})
    # The fragment puts the focus back in the field, for the next name.
    return redirect(reverse("club_members", args=[me.club.key], fragment="new-member"))


@club_view("POST", back="club_members")
def leave(request: HttpRequest, me: Member) -> HttpResponse:
    membership.leave(me)
    messages.success(request, _("You have left %(club)s.") % {"club": me.club.name})
    return redirect("my_clubs")


@club_view("GET", "POST")
def manage(request: HttpRequest, me: Member, member_id: int) -> HttpResponse:
    """Each form on the page names its act."""
    member = access_member(me, member_id)
    if request.method == "POST":
        try:
            _carry_out(request, me, member)
        except PokerError as refusal:
            messages.error(request, refusal.message)
            return redirect("club_manage_member", me.club.key, member.pk)
        return redirect("club_members", me.club.key)
    may_manage = may_manage_member(me, member)
    context = {
        "member": member,
        "merged": member.merged.order_by("name_key"),
        "may_manage": may_manage,
        "may_write_note": may_write_payment_note(me, member),
        "is_claimable": me.club.members.claimable().filter(pk=member.pk).exists(),
        "others": me.club.members.unmerged().exclude(pk=member.pk).order_by("name_key").values_list("pk", "name"),
        "roles": Member.Role.choices,
        **LENGTHS,
    }
    return render_club(request, me, "clubs/manage_member.html", context)


def _carry_out(request: HttpRequest, me: Member, member: Member) -> None:
    sent = request.POST
    match sent.get("act"):
        case "rename":
            membership.rename(me, member, sent.get("name", ""))
        case "note":
            membership.set_payment_note(me, member, sent.get("note", ""))
        case "role":
            membership.set_role(me, member, sent.get("role", ""))
        case "remove":
            membership.remove(me, member)
            if member.player_id:
                messages.info(request, _("If they have the join link, replace it, or they can join under a new name."))
        case "let_in":
            membership.let_in(me, member)
        case "claim":
            merging.claim(me, member)
        case "confirm_claim":
            merging.confirm_claim(me, member, _other(request, me))
        case "drop_claim":
            merging.drop_claim(me, member)
        case "merge":
            merging.merge(me, member, _other(request, me))
        case "undo_merge":
            merging.undo_merge(me, member)
        case _:
            raise Malformed("bad_act", _("That is not something that can be done to a member."))
    messages.success(request, _("Your change is saved."))


def _other(request: HttpRequest, me: Member) -> Member:
    try:
        return access_member(me, as_id(request.POST.get("other", "")) or 0)
    except Http404:
        raise Malformed("no_such_member", _("Choose two different members of this club.")) from None

"""Who may rebuy, take the add-on or re-enter. The cashier, the director and the pages all ask here.

Each function returns the refusal, or None if the player may.
"""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from engine.errors import Illegal
from tables.models import Entry, Tournament


def rebuy_refusal(tournament: Tournament, entry: Entry, chips: int = 0) -> Illegal | None:
    """`chips` is what the player holds. It must be less than a starting stack, so that a double tap buys only one."""
    if refusal := seat_refusal(entry):
        return refusal
    if not tournament.sells_rebuys or entry.rebuys >= tournament.format.rebuys:
        return Illegal("no_rebuy", _("There is no rebuy to be had."))
    if chips >= tournament.format.starting_stack:
        return Illegal("too_many_chips", _("A rebuy is for those with less than a starting stack."))
    return None


def add_on_refusal(tournament: Tournament, entry: Entry) -> Illegal | None:
    if refusal := seat_refusal(entry):
        return refusal
    if not tournament.sells_add_ons or entry.has_add_on:
        return Illegal("no_add_on", _("There is no add-on to be had."))
    return None


def re_entry_refusal(tournament: Tournament, entry: Entry) -> Illegal | None:
    if not tournament.takes_entries:
        return Illegal("registration_closed", _("Registration has closed."))
    if entry.is_removed:
        return Illegal("removed", _("The host has removed you from this tournament."))
    if entry.place is None:
        return Illegal("already_registered", _("You are in this tournament already."))
    if entry.re_entries >= tournament.format.re_entries:
        return Illegal("no_re_entry", _("You have no re-entry left."), maximum=tournament.format.re_entries)
    return None


def undecided_on_re_entry(tournament: Tournament) -> QuerySet[Entry]:
    """The people who could enter again, were at the table when they went out, and have not said no."""
    if not tournament.takes_entries:
        return Entry.objects.none()
    out = tournament.entries.filter(place__isnull=False, re_entries__lt=tournament.format.re_entries)
    return out.filter(is_removed=False, is_absent=False, has_declined_re_entry=False, player__is_bot=False)


def seat_refusal(entry: Entry) -> Illegal | None:
    if entry.table_id is None or entry.is_removed:
        return Illegal("eliminated", _("You are out of the tournament."))
    return None

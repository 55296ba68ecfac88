"""Letting new players in."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from engine.errors import Illegal
from tables.access.site import CLOSED, Registration, site_rules
from tables.accounts.queries.invitations import find_invitation
from tables.models import Invitation, SiteRules


def set_rules(registration: str, *, allows_guests: bool, hosting: str) -> SiteRules:
    rules = {"registration": registration, "allows_guests": allows_guests, "hosting": hosting}
    return SiteRules.objects.update_or_create(pk=1, defaults=rules)[0]


def check_admission(invitation: str) -> Invitation | None:
    """Raises `Illegal` if no account can be made. Returns the invitation, if the site asks for one."""
    registration = site_rules().registration
    if registration == Registration.CLOSED:
        raise Illegal("site_closed", str(CLOSED))
    return find_invitation(invitation) if registration == Registration.INVITE else None


@contextmanager
def admitting(invitation: str) -> Iterator[None]:
    """Wrap this around the creation of an account. If that fails, the invitation is not used up."""
    with transaction.atomic():
        if needed := check_admission(invitation):
            unspent = Invitation.objects.filter(pk=needed.pk, used__lt=F("places"))
            if not unspent.update(used=F("used") + 1):
                raise Illegal("bad_invitation", _("That invitation is used up. Ask for a new one."))
        yield

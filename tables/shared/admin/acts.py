"""An act is a form with a page of its own. Carrying it out and logging it are one transaction."""

import secrets
from typing import Any, ClassVar

from django import forms
from django.contrib import messages
from django.contrib.admin import AdminSite
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from engine.errors import PokerError
from tables.models import Player
from tables.models.console import MAX_REASON_LENGTH
from tables.shared.admin.act_log import recording
from tables.shared.requests import logged_in


class Act(forms.Form):
    slug: ClassVar[str]
    label: ClassVar[str]
    about: ClassVar[str]
    permission: ClassVar[str]
    needs_reason: ClassVar[bool] = False
    is_drastic: ClassVar[bool] = False

    is_link_secret: ClassVar[bool] = True
    do_not_call_in_templates = True
    link: str | None = None  # A secret to show once, and never to log.

    key = forms.RegexField("^[0-9a-f]{32}$", widget=forms.HiddenInput, initial=lambda: secrets.token_hex(16))

    def __init__(self, request: HttpRequest, subject: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request, self.subject = request, subject
        label = "Reason" if self.needs_reason else "Reason, if you like"
        self.fields["reason"] = forms.CharField(label=label, max_length=MAX_REASON_LENGTH, required=self.needs_reason)
        self.prepare()

    @classmethod
    def is_open_to(cls, by: Player, subject: Any) -> bool:
        return by.has_perm(f"tables.{cls.permission}")

    @classmethod
    def suits(cls, subject: Any) -> bool:
        """Returns whether to offer the act for this subject. This is no guard: the action itself must refuse what is
        not allowed.
        """
        return True

    def prepare(self) -> None:
        """Fit the fields to the subject."""

    def carry_out(self, chosen: dict[str, Any]) -> str:
        """Returns what was done, for the admin and for the log."""
        raise NotImplementedError

    def follow_up(self) -> list[str]:
        """Does whatever must wait until the act has committed, and returns any warnings."""
        return []


def offered(acts: tuple[type[Act], ...], request: HttpRequest, subject: Any) -> list[type[Act]]:
    return [act for act in acts if act.is_open_to(logged_in(request), subject) and act.suits(subject)]


def act_page(site: AdminSite, request: HttpRequest, kind: type[Act], subject: Any, back: str) -> HttpResponse:
    by = logged_in(request)
    if not kind.is_open_to(by, subject):
        raise PermissionDenied
    act = kind(request, subject)
    context = {**site.each_context(request), "act": act, "back": back, "title": kind.label, "subtitle": subject}
    if act.is_valid():
        chosen = act.cleaned_data
        try:
            with recording(by, kind.label, subject, chosen["reason"], chosen["key"]) as entry:
                entry.details = act.carry_out(chosen)
        except PokerError as refusal:
            act.add_error(None, refusal.message)
        else:
            messages.success(request, entry.details)
            for warning in act.follow_up():
                messages.warning(request, warning)
            return render(request, "console/link.html", context) if act.link else redirect(back)
    return render(request, "console/act.html", context)

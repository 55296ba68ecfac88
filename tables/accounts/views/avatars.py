"""The page on which a player chooses their avatar."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tables.accounts.actions import avatars
from tables.models.avatars import COLOURS, FACES
from tables.shared.requests import logged_in


class AvatarForm(forms.Form):
    face = forms.ChoiceField(choices=[(face, name) for face, (_, name) in FACES.items()])
    colour = forms.ChoiceField(choices=list(COLOURS.items()))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def choose(request: HttpRequest) -> HttpResponse:
    form = AvatarForm(request.POST if request.method == "POST" else None)
    back = request.GET.get("next", "")
    if form.is_valid():
        avatars.choose(logged_in(request), **form.cleaned_data)
        return redirect(back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else "account")
    context = {"form": form, "faces": FACES, "colours": COLOURS}
    return render(request, "accounts/avatar.html", context, status=400 if form.errors else 200)

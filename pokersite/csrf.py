"""The page for a form that fails its CSRF check."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tables.shared.requests import blames_origin


def failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "403_csrf.html", {"is_other_origin": blames_origin(reason)}, status=403)

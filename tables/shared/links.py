"""Links that are opened on another device."""

import ipaddress
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _


def shareable(request: HttpRequest, path: str) -> str:
    """Returns a link on the public address if one is set. Otherwise it uses the request's address, replacing loopback
    with the local network's address if there is one.
    """
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    url = request.build_absolute_uri(path)
    return f"{settings.LAN_URL}{path}" if settings.LAN_URL and reach(url) == "machine" else url


def reach(url: str) -> str:
    """Returns who can open the link, judging by its host: this "machine", this "network", or "anyone"."""
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        if host.rpartition(".")[2] == "localhost":
            return "machine"
        return "network" if "." not in host or host.endswith((".local", ".lan", ".home.arpa")) else "anyone"
    if address.is_loopback or address.is_unspecified:
        return "machine"
    return "anyone" if address.is_global else "network"


def qr_svg(url: str) -> SafeString:
    """An inline `<svg class="qr">` that scales to its box. It is dark on white, which every camera reads."""
    code = segno.make_qr(url, error="m")
    svg = code.svg_inline(omitsize=True, border=3, dark="#000", light="#fff", svgclass="qr", lineclass=None)
    opening = format_html('<svg role="img" aria-label="{}" ', _("QR code of the link"))
    return mark_safe(svg.replace("<svg ", opening, 1))

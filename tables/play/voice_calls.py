"""The link to the group's voice call. Sockets are told only that it changed, and each page then asks for it."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.db.models import Q
from django.utils.translation import gettext as _

from engine.errors import Malformed
from tables.access.calls import may_join_call
from tables.models import NightId, Player, Table, Tournament, VoiceCall
from tables.models.voice_calls import MAX_CALL_LINK_LENGTH
from tables.play.snapshots import StoredTable
from tables.shared import broadcast, topics
from tables.shared.protocol import VoiceCallMessage


def call_for(game: Table | Tournament, viewer: Player | None) -> VoiceCall | None:
    call = viewer and VoiceCall.objects.filter(**_night(game).columns).first()
    return call if call and may_join_call(game, viewer) else None


def pinned_at(tables: Sequence[StoredTable]) -> set[int]:
    """The ids of those tables whose game has a call."""
    games = Q(table__in=[each.id for each in tables]) | Q(tournament__in=[each.tournament for each in tables])
    pinned: set[object] = set(VoiceCall.objects.filter(games).values_list("table", "tournament"))
    return {each.id for each in tables if ((None, each.tournament) if each.tournament else (each.id, None)) in pinned}


def pin(game: Table | Tournament, host: Player, text: str) -> None:
    """Empty text takes the link down."""
    night, link = _night(game), text.strip() and checked_link(text)
    if link:
        VoiceCall.objects.update_or_create({"link": link, "pinned_by": host}, None, **night.columns)
    else:
        VoiceCall.objects.filter(**night.columns).delete()
    tables = [game.pk] if isinstance(game, Table) else game.tables.filter(is_closed=False).values_list("pk", flat=True)
    broadcast.to_tables(dict.fromkeys(tables, VoiceCallMessage(type="voice_call", pinned=bool(link))))
    if night.is_tournament:
        topics.changed(topics.content_of(night))


def checked_link(text: str) -> str:
    """Refuses any link whose host a browser might read differently from how it is shown."""
    link = text.strip()
    if ":" not in link.partition("/")[0]:  # People often leave out the scheme.
        link = f"https://{link}"
    if len(link) > MAX_CALL_LINK_LENGTH:
        message = _("A link has at most %(most)s characters.") % {"most": MAX_CALL_LINK_LENGTH}
        raise Malformed("bad_link", message, maximum=MAX_CALL_LINK_LENGTH)
    if not link.lower().startswith("https://"):
        raise Malformed("bad_link", _("Paste only the link, which must start with https://."))
    try:
        URLValidator()(link)
    except ValidationError:
        raise Malformed("bad_link", _("That is not a link. Paste only the call's address, without spaces.")) from None
    address = urlsplit(link).netloc
    if "@" in address or not address.isascii() or not link.isprintable():
        message = _("A link cannot have a user name, hidden characters, or letters outside A to Z in its host name.")
        raise Malformed("bad_link", message)
    return link


def _night(game: Table | Tournament) -> NightId:
    return NightId(table=game.pk) if isinstance(game, Table) else NightId(tournament=game.pk)

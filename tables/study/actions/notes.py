"""Private notes on players, and bookmarks of hands."""

from django.db.models import Q
from django.utils.translation import gettext as _

from engine.errors import Illegal, Malformed
from tables.models import Bookmark, Hand, Note, Player
from tables.models.study import MAX_NOTE_LENGTH

MAX_NOTES = 5_000
MAX_BOOKMARKS = 1_000


def write_note(author: Player, subject: Player, text: str) -> None:
    """An empty note is deleted."""
    text = "\n".join(text.strip().splitlines())
    if len(text) > MAX_NOTE_LENGTH or "\0" in text:
        raise Malformed("bad_note", _("A note has at most %(most)d characters of text.") % {"most": MAX_NOTE_LENGTH})
    if not text:
        author.notes.filter(subject=subject).delete()
    elif author.notes.exclude(subject=subject).count() >= MAX_NOTES:
        raise Illegal("too_many_notes", _("You have notes on %(most)d players. Empty one first.") % {"most": MAX_NOTES})
    else:
        Note.objects.update_or_create(author=author, subject=subject, defaults={"text": text})


def set_bookmark(player: Player, hand: Hand, is_on: bool) -> None:
    if not is_on:
        player.bookmarks.filter(hand=hand).delete()
    elif player.bookmarks.exclude(hand=hand).count() >= MAX_BOOKMARKS:
        message = _("You have %(most)d bookmarks. Remove one first.") % {"most": MAX_BOOKMARKS}
        raise Illegal("too_many_bookmarks", message)
    else:
        Bookmark.objects.get_or_create(player=player, hand=hand)


def forget_notes(player: Player, former_name: str) -> None:
    """What others wrote about a deleted player goes too."""
    Note.objects.filter(Q(author=player) | Q(subject=player)).delete()
    player.bookmarks.all().delete()

"""Undoing an import. What other imports brought, and whatever has come to depend on this one, stays."""

from collections.abc import Collection

from django.db.models import Q
from django.utils.translation import gettext as _

from engine.errors import Illegal
from tables.clubs.actions.changes import note_change
from tables.clubs.actions.imports.results import follow_sources
from tables.clubs.actions.locking import as_host
from tables.clubs.queries.calendar import uses_setup
from tables.clubs.queries.imports import sources_in
from tables.clubs.queries.members import logins_in
from tables.histories.actions.imported import delete_hands, follow_logins
from tables.models import Club, ClubNight, ClubPayment, Import, ImportedCards, Member


def undo(by: Member, import_id: int) -> None:
    """An import that has saved nothing yet is simply discarded."""
    club = by.club
    with as_host(by):
        batch = club.imports.filter(pk=import_id).first()
        if batch is None:
            return
        if batch.stage == Import.Stage.SAVING:
            raise Illegal("busy", _("This import is still being saved. Undo it when it is done."))
        delete_hands(club.imported_hands.filter(source__file__batch=batch))
        _leave_nights(by, batch)
        added = [file.added for file in batch.files.only("added")]
        ids = {
            kind: [pk for each in added for pk in each.get(kind, ())] for kind in {*(k for each in added for k in each)}
        }
        if batch.stage == Import.Stage.DONE:
            note_change(club, "import_undone", by)
        with_cards = list(ImportedCards.objects.filter(file__batch=batch).values_list("hand", flat=True))
        batch.delete()
        # Statistics record the cards that this import added to earlier hands.
        follow_logins(club.imported_hands.filter(hand__in=with_cards), logins_in(club))
        club.payments.filter(pk__in=ids.get("payments", ())).delete()
        club.seasons.filter(pk__in=ids.get("seasons", ())).delete()
        club.schedules.filter(pk__in=ids.get("schedules", ())).delete()
        club.setups.filter(pk__in=[pk for pk in ids.get("setups", ()) if not uses_setup(club, pk)]).delete()
        club.members.filter(pk__in=_unused(club, ids.get("members", ()))).delete()


def _leave_nights(by: Member, batch: Import) -> None:
    nights = by.club.nights.filter(pk__in=sources_in(by.club).filter(file__batch=batch).values("night"))
    shared = nights.filter(pk__in=sources_in(by.club).exclude(file__batch=batch).values("night"))
    for night in shared:
        before = list(night.sources.select_related("file").defer("file__contents").order_by("pk"))
        follow_sources(night, before, [source for source in before if source.file.batch_id != batch.pk], by)
    nights.filter(kind=ClubNight.Kind.IMPORTED).exclude(pk__in=shared).delete()


def _unused(club: Club, members: Collection[int]) -> set[int]:
    """Returns those of these members who have no login, and whom nothing in the club names."""
    bare = club.members.filter(pk__in=members, player=None, results=None, in_person_steps=None, answers=None)
    unused = set(bare.filter(aliases=None, lent_name_key="").values_list("pk", flat=True))
    payments = ClubPayment.objects.filter(Q(payer__in=unused) | Q(payee__in=unused)).values_list("payer", "payee")
    in_hands = club.imported_hands.filter(members__overlap=list(unused)).values_list("members", flat=True).distinct()
    in_sources = ([line["member"] for line in lines] for lines in sources_in(club).values_list("lines", flat=True))
    for named in (*payments, *in_hands, *in_sources, *club.seasons.values_list("winners", flat=True)):
        unused -= set(named)
    # A merged member's results are in the rows of the member who was kept, so the two go or stay together.
    merged = dict(club.members.exclude(merged_into=None).values_list("pk", "merged_into"))
    while stranded := {each for pair in merged.items() if not unused >= set(pair) for each in pair} & unused:
        unused -= stranded
    return unused

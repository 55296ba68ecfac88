"""The worker's part in an import from the club's page. It reads each file for the review, and later saves it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import OperationalError, connection, transaction
from django.db.models import F
from django.utils import timezone

from engine.errors import Malformed, PokerError
from tables.clubs import limits
from tables.clubs.actions.changes import note_change
from tables.clubs.actions.imports.saving import Choices, refuse, save_file
from tables.clubs.actions.imports.uploads import UNSAVED, add_file, require_room_for
from tables.clubs.imports.files import is_zip_of_files, read_file, unzipped
from tables.clubs.imports.findings import Answers
from tables.clubs.problems import storable_gettext as _
from tables.clubs.queries.import_review import preview_of
from tables.models import Import, ImportFile

Stage = Import.Stage

MOST_TRIES = 3  # So that a file which brings the worker down does not do so for ever.
ABANDONED = timedelta(days=1)

log = logging.getLogger(__name__)


def run_imports() -> None:
    """Works through the waiting files, one at a time over the whole site. It is safe to run at any time."""
    busy = Import.objects.filter(stage__in=(Stage.READING, Stage.SAVING)).select_related("club", "by__club")
    if not busy.exists():
        return
    with _only_worker() as is_alone:
        # Each import gets a file's turn in each round, so that a large one does not hold up the others.
        while is_alone and (batches := list(busy.all())):
            for batch in batches:
                _advance(batch)


def discard_abandoned() -> int:
    """Uploaded files may hold hole cards, so they do not wait long for their answers."""
    abandoned = Import.objects.filter(stage__in=UNSAVED, started_at__lt=timezone.now() - ABANDONED)
    return abandoned.delete()[1].get(Import._meta.label, 0)


def finish(batch: Import) -> None:
    with transaction.atomic():
        Import.objects.filter(pk=batch.pk).update(stage=Stage.DONE, answers={})
        if batch.files.exclude(sources=None).exists():
            note_change(batch.club, "imported", batch.by)


@contextmanager
def _only_worker() -> Iterator[bool]:
    """The lock belongs to the connection, so it is freed if the worker is killed."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(hashtext('imports'))")
        (is_alone,) = cursor.fetchone()
    try:
        yield is_alone
    finally:
        if is_alone:
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(hashtext('imports'))")


def _advance(batch: Import) -> None:
    # The earliest game is saved first, so that hands are listed in the order in which they were played.
    waiting = batch.files.filter(is_waiting=True).order_by("preview__first_date", "pk").values_list("pk", flat=True)
    file = ImportFile.objects.filter(pk__in=list(waiting[:1])).first()
    if file is None and batch.stage == Stage.READING:
        Import.objects.filter(pk=batch.pk, stage=Stage.READING).update(stage=Stage.REVIEW)
    elif file is None:
        finish(batch)
    elif file.tries >= MOST_TRIES:
        refuse(file, _("The site stopped each time that it tried to import this file."))
    else:
        ImportFile.objects.filter(pk=file.pk).update(tries=F("tries") + 1)
        try:
            (_read if batch.stage == Stage.READING else _save)(batch, file, bytes(file.contents or b""))
        except PokerError as refusal:
            refuse(file, refusal.message)
        except OperationalError:
            raise
        except Exception as fault:
            # Only the exception's type is logged, because its text might quote a card.
            log.error("The file %s could not be imported: %s.", file.pk, type(fault).__name__)
            refuse(file, _("This file could not be imported, because of a fault in the site."))


def _read(batch: Import, file: ImportFile, data: bytes) -> None:
    if not is_zip_of_files(data):
        findings = read_file(file.name, data, Answers())
        preview = preview_of(batch.club, findings)
        ImportFile.objects.filter(pk=file.pk).update(kind=findings.kind, preview=preview, is_waiting=False)
        return
    with transaction.atomic():
        if not Import.objects.select_for_update(no_key=True).filter(pk=batch.pk).exists():
            return
        for name, contents in unzipped(data):
            add_file(batch, name, contents)
        ImportFile.objects.filter(pk=file.pk).delete()
        require_room_for(0)
        if batch.files.count() > limits.MAX_IMPORT_FILES:
            message = _("An import has at most %(most)d files.") % {"most": limits.MAX_IMPORT_FILES}
            raise Malformed("too_large", message)


def _save(batch: Import, file: ImportFile, data: bytes) -> None:
    said, own = batch.answers, str(file.pk)
    answers = Answers(said["cents"], said["day_first"], said["years"].get(own))
    choices = Choices(said["names"], said["holders"].get(own), keeps_others_cards=True, in_balance=said["in_balance"])
    save_file(batch.by, file, read_file(file.name, data, answers), choices)

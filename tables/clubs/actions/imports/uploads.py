"""A host's part in an import from the club's page: uploading files, and answering what they cannot say."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db.models import Sum
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from engine.errors import Illegal, Malformed
from tables.clubs import limits
from tables.clubs.actions.locking import as_host
from tables.models import Import, ImportFile, Member
from tables.models.imports import MAX_FILE_NAME_LENGTH
from tables.shared import throttles

UNSAVED = (Import.Stage.READING, Import.Stage.REVIEW)


def upload(by: Member, files: Sequence["UploadedFile[bytes]"]) -> Import:
    """The worker reads the files. They take the place of any that this host has uploaded and not saved."""
    size = sum(file.size or 0 for file in files)
    if not files:
        raise Malformed("no_files", _("Choose at least one file."))
    if size > limits.MAX_UPLOAD:
        raise Malformed("too_large", _("Upload at most %(most)d MB at a time.") % {"most": limits.MAX_UPLOAD >> 20})
    throttles.UPLOADS.spend(by.player_id)
    with as_host(by):
        by.club.imports.filter(by=by, stage__in=UNSAVED).delete()
        require_room_for(size)
        batch = by.club.imports.create(by=by)
        for file in files:
            add_file(batch, file.name or "", file.read())
    return batch


def add_file(batch: Import, name: str, contents: bytes | None) -> ImportFile:
    name = "".join(filter(str.isprintable, name))[-MAX_FILE_NAME_LENGTH:]
    return batch.files.create(name=name, contents=contents, is_waiting=contents is not None)


def require_room_for(size: int) -> None:
    waiting = ImportFile.objects.exclude(contents=None).aggregate(size=Sum(Length("contents")))["size"] or 0
    if waiting + size > limits.MAX_WAITING_UPLOADS:
        raise Illegal("busy", _("Too many files are waiting to be imported on this site. Try again tomorrow."))


def confirm(by: Member, batch: Import, answers: Mapping[str, Any]) -> None:
    """Has the worker save the files. A form that is sent twice does so once."""
    with as_host(by):
        waiting = by.club.imports.filter(pk=batch.pk, by=by, stage=Import.Stage.REVIEW)
        if waiting.update(stage=Import.Stage.SAVING, answers=answers):
            batch.files.filter(is_refused=False).update(is_waiting=True, tries=0)

"""Importing a club's past, undoing that, and exporting the club."""

import zlib
from collections.abc import AsyncIterator, Iterator
from datetime import date
from itertools import chain
from typing import Any

import orjson
from django.contrib import messages
from django.db.models import Count, Q, Sum
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from engine import codec
from tables.access.clubs import access_import, hosts_club, may_answer_for_import
from tables.clubs import limits
from tables.clubs.actions.imports import undoing, uploads
from tables.clubs.forms.imports import ReviewForm
from tables.clubs.imports.club_export import SUFFIX
from tables.clubs.problems import in_words
from tables.clubs.queries.export import ClubExport
from tables.clubs.queries.import_review import review_of
from tables.clubs.views.pages import club_view, page_of, render_club
from tables.histories.downloads import one_at_a_time
from tables.models import Import, ImportFile, Member, NightSource
from tables.shared import throttles
from tables.shared.languages import in_english
from tables.shared.large_uploads import permitted_url

_TOTALS = {"nights": Sum("nights", default=0), "hands": Sum("hands", default=0)}


@club_view("GET", "POST", only=hosts_club, back="club_imports")
def imports(request: HttpRequest, me: Member) -> HttpResponse:
    if request.method == "POST":
        return redirect(uploads.upload(me, request.FILES.getlist("files")))
    totals = {"file_count": Count("files"), "nights": Sum("files__nights"), "hands": Sum("files__hands")}
    context = {
        "page": page_of(
            request, me.club.imports.defer("answers").select_related("by").annotate(**totals).order_by("-pk")
        ),
        "action": permitted_url(request.path, limits.MAX_UPLOAD),
        "most_bytes": limits.MAX_UPLOAD,
        "most_megabytes": limits.MAX_UPLOAD >> 20,
        "most_files": limits.MAX_IMPORT_FILES,
    }
    return render_club(request, me, "clubs/imports/list.html", context)


@club_view("GET", "POST", only=hosts_club, back="club_imports")
def one_import(request: HttpRequest, me: Member, import_id: int) -> HttpResponse:
    batch = access_import(me, import_id)
    if batch.stage == Import.Stage.REVIEW and may_answer_for_import(me, batch):
        return _review(request, me, batch)
    if request.method == "POST":
        return redirect(batch)
    files = batch.files.defer("contents", "preview", "added")
    context: dict[str, Any] = {"batch": batch}
    if batch.stage == Import.Stage.DONE:
        joined = set(files.exclude(sources=None).values_list("pk", flat=True))
        in_order = sorted(files.order_by("pk"), key=lambda file: not file.problems)
        rows = [_row(file) | {"has_sources": file.pk in joined} for file in in_order]
        return render_club(
            request, me, "clubs/imports/done.html", context | files.aggregate(**_TOTALS) | {"rows": rows}
        )
    progress = files.aggregate(total=Count("pk"), done=Count("pk", filter=Q(is_waiting=False)))
    return render_club(request, me, "clubs/imports/progress.html", context | progress)


@club_view("POST", only=hosts_club, back="club_imports")
def undo(request: HttpRequest, me: Member, import_id: int) -> HttpResponse:
    undoing.undo(me, import_id)
    messages.success(request, _("Nothing from those files is in the club now."))
    return redirect("club_imports", me.club.key)


@club_view("GET", only=hosts_club, back="club_imports")
def export(request: HttpRequest, me: Member) -> HttpResponseBase:
    throttles.DOWNLOADS.spend(me.player_id)
    return _download(me)


@in_english
def _download(me: Member) -> HttpResponseBase:
    name = f"{slugify(me.club.name) or 'club'}-{me.club.today()}{SUFFIX}"
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return StreamingHttpResponse(_stream(packed(me)), content_type="application/octet-stream", headers=headers)


def packed(me: Member) -> Iterator[bytes]:
    club, packer = ClubExport(me), zlib.compressobj(wbits=16 + zlib.MAX_WBITS)  # That is how zlib is asked for gzip.
    for record in chain([club.heading()], club.hands()):
        yield packer.compress(orjson.dumps(codec.encode(record)) + b"\n")
    yield packer.flush()


async def _stream(parts: Iterator[bytes]) -> AsyncIterator[bytes]:
    while (part := await one_at_a_time(lambda: next(parts, None))) is not None:
        yield part


def _review(request: HttpRequest, me: Member, batch: Import) -> HttpResponse:
    review = review_of(batch)
    form = ReviewForm(request.POST if request.method == "POST" else None, review)
    if form.is_valid():
        uploads.confirm(me, batch, form.answers())
        return redirect(batch)
    names = {*me.club.members.unmerged().values_list("name", flat=True), *review.proposed.values()}
    context = {
        "batch": batch,
        "form": form,
        "rows": [_row(file) | _found(file) for file in review.files],
        "has_any": not all(file.is_refused for file in review.files),
        "names": sorted(names, key=str.casefold),
    }
    return render_club(request, me, "clubs/imports/review.html", context)


def _row(file: ImportFile) -> dict[str, Any]:
    kind = NightSource.Kind(file.kind).label if file.kind else ""
    return {"file": file, "kind": kind, "problems": [in_words(problem) for problem in file.problems]}


def _found(file: ImportFile) -> dict[str, Any]:
    if not (preview := file.preview):
        return {}
    has_dates = preview["nights"] and not preview["questions"]
    dates = {name: date.fromisoformat(preview[name]) if has_dates else None for name in ("first_date", "last_date")}
    holder = preview["names"][preview["holders"][0]] if preview["is_holder_known"] else ""
    problems = [in_words(problem) for problem in preview["problems"]]
    return {"found": preview | dates, "players": len(preview["names"]), "holder": holder, "problems": problems}

"""Serves static files from their source folders, so there is nothing to collect or build.

Every file is at /static/PATH as it is on disk. Pages link to the site's own files at /assets/RELEASE/PATH, where they
are compressed, scripts are joined with their imports, and a browser may keep them for good.
"""

import asyncio
import gzip
import hashlib
import logging
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from servestatic import ServeStaticASGI
from servestatic.media_types import MediaTypes

from pokersite import modules
from pokersite.settings.base import ASSETS

logger = logging.getLogger(__name__)

OWN_FOLDER = ASSETS / "static"
# The prefix is outside STATIC_URL, because a proxy may answer all of that from the folder that `collectstatic` fills.
RELEASE_PREFIX = "/assets/"


class ReleaseStorage(StaticFilesStorage):
    """Gives `{% static %}` the release's addresses. In debug mode it gives the plain ones, so a reload shows edits."""

    def url(self, name: str | None) -> str:
        if name and not settings.DEBUG and (OWN_FOLDER / name).is_file():
            return f"{RELEASE_PREFIX}{settings.RELEASE}/{quote(name)}"
        return super().url(name)


class ReleaseFiles:
    """Answers at the release's addresses, and passes every other request on."""

    def __init__(self, application: Any) -> None:
        self.application = application
        self.sources = dict(own_files())
        self.compressed: dict[str, bytes] = {}
        self.media_types = MediaTypes()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        release, _, path = scope["path"].removeprefix(RELEASE_PREFIX).partition("/")
        is_asset = scope["path"].startswith(RELEASE_PREFIX) and path in self.sources
        if not is_asset or scope["method"] not in ("GET", "HEAD"):
            await self.application(scope, receive, send)
            return
        if path not in self.compressed:
            self.compressed[path] = await asyncio.to_thread(self.compress, path)
        body = self.compressed[path]
        headers = {
            "content-type": self.content_type(path),
            # A page from another release gets this release's file, which must not be kept under that address.
            "cache-control": "public, max-age=31536000, immutable" if release == settings.RELEASE else "no-store",
            "vary": "Accept-Encoding",
            "x-content-type-options": "nosniff",
        }
        if b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b""):
            headers["content-encoding"] = "gzip"
        else:
            body = gzip.decompress(body)
        headers["content-length"] = str(len(body))
        encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
        await send({"type": "http.response.start", "status": 200, "headers": encoded})
        await send({"type": "http.response.body", "body": body if scope["method"] == "GET" else b""})

    def compress(self, path: str) -> bytes:
        content = self.sources[path]
        if path.endswith(".js"):
            try:
                content = modules.join(path, self.sources).encode()
            except modules.CannotJoin as reason:
                logger.warning("%s is sent without its imports, so it loads more slowly. %s", path, reason)
        return gzip.compress(content, mtime=0)

    def content_type(self, path: str) -> str:
        media_type: str = self.media_types.get_type(path)
        return f"{media_type}; charset=utf-8" if media_type.startswith("text/") else media_type


@cache
def own_files() -> dict[str, bytes]:
    """They are read at start-up, so that an upgrade on disk cannot change what this release's addresses give."""
    return read_files(OWN_FOLDER)


def read_files(folder: Path) -> dict[str, bytes]:
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def revalidate(headers: Headers, path: str, url: str) -> None:
    """A plain address names no release, so a browser must ask before it reuses the file."""
    headers["Cache-Control"] = "no-cache"
    headers["X-Content-Type-Options"] = "nosniff"
    headers["ETag"] = f'"{hashlib.sha256(Path(path).read_bytes()).hexdigest()[:20]}"'


def with_static_files(application: Any) -> ReleaseFiles:
    files = ServeStaticASGI(application, autorefresh=True, add_headers_function=revalidate, allow_all_origins=False)
    folders = dict.fromkeys(storage.location for finder in finders.get_finders() for _, storage in finder.list([]))
    for folder in reversed(folders):  # The folder added last wins.
        files.add_files(folder, prefix=settings.STATIC_URL)
    return ReleaseFiles(files)

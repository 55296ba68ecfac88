"""Serves static files from their source folders, so there is nothing to collect or build."""

import hashlib
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles import finders
from servestatic import ServeStaticASGI


def revalidate(headers: Headers, path: str, url: str) -> None:
    """Modules import each other by plain URL, so a browser must ask before it reuses one."""
    headers["Cache-Control"] = "no-cache"
    headers["X-Content-Type-Options"] = "nosniff"
    headers["ETag"] = f'"{hashlib.sha256(Path(path).read_bytes()).hexdigest()[:20]}"'


def with_static_files(application: Any) -> ServeStaticASGI:
    files = ServeStaticASGI(application, autorefresh=True, add_headers_function=revalidate, allow_all_origins=False)
    folders = dict.fromkeys(storage.location for finder in finders.get_finders() for _, storage in finder.list([]))
    for folder in reversed(folders):  # The folder added last wins.
        files.add_files(folder, prefix=settings.STATIC_URL)
    return files

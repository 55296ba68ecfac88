"""The reader's language: choosing it for a request, and giving it to the engine and to scripts."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import formats, translation
from django.utils.cache import patch_cache_control
from django.views.i18n import JavaScriptCatalog

from engine.language import Language
from tables.shared.engine_names import local_names

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

ENGLISH = "en"
# Programs read the API, and the admin belongs with the operator's commands and manual.
_ENGLISH_PATHS = ("/api/", "/admin/", "/healthz", "/metrics")

ACTIVE_LANGUAGE = Language(
    translation.gettext,
    translation.ngettext,
    lambda: (formats.get_format("THOUSAND_SEPARATOR"), formats.get_format("DECIMAL_SEPARATOR")),
)


class LanguageMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if request.path.startswith(_ENGLISH_PATHS):
            translation.activate(ENGLISH)


def in_english(view: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """For a view whose answer programs read. English stays active afterwards, for a response that is streamed."""

    @wraps(view)
    def english_view(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        with translation.override(ENGLISH):
            response = view(*arguments, **keywords)
        translation.activate(ENGLISH)
        return response

    return english_view


def supported(code: str) -> str:
    """The site's language that is nearest to a code such as `pt-BR` or `de-AT`, or else English."""
    try:
        return translation.get_supported_language_variant(code.lower())
    except LookupError:
        return ENGLISH


class ScriptCatalog(JavaScriptCatalog):
    """The scripts' translations. Pages add the release to its address, so a browser may keep it for good."""

    packages = ["tables"]

    def get(self, request: HttpRequest, *arguments: Any, **keywords: Any) -> Any:
        if supported(keywords["language"]) != keywords["language"]:
            raise Http404
        translation.activate(keywords["language"])
        response: HttpResponseBase = super().get(request)
        patch_cache_control(response, public=True, max_age=365 * 24 * 60 * 60, immutable=True)
        return response

    def get_catalog(self) -> dict[str, Any]:
        names = {f"name\x04{english}": local for english, local in local_names().items()}
        return super().get_catalog() | names

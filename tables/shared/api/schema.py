"""The API's OpenAPI schema and documentation, and its response to an unknown URL."""

from functools import cache
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.shortcuts import redirect
from django.urls import resolve
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularSwaggerSplitView
from rest_framework.permissions import AllowAny
from rest_framework.renderers import TemplateHTMLRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from tables.shared.api.errors import refuse
from tables.shared.api.route import Route


@extend_schema(exclude=True)
class Schema(Route):
    permission_classes = (AllowAny,)

    def get(self, request: Request) -> Response:
        return Response(_schema())


class Docs(SpectacularSwaggerSplitView, Route):
    template_name = "shared/api_docs.html"
    renderer_classes = [TemplateHTMLRenderer]
    url_name = "api:schema"


@extend_schema(exclude=True)
class Root(Schema):
    def get(self, request: Request) -> Any:
        return redirect("api:docs")


@cache
def _schema() -> Any:
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


@csrf_exempt
def nowhere(request: HttpRequest) -> HttpResponse:
    """Answers an unknown URL. One that only lacks its final slash is redirected, keeping the method and the body."""
    if not request.path.endswith("/") and resolve(f"{request.path_info}/").func is not nowhere:
        return HttpResponsePermanentRedirect(request.get_full_path(force_append_slash=True), preserve_request=True)
    return refuse(Http404("There is no such route. They are listed at /api/v1/docs/."), request)

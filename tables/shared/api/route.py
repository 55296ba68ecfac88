"""What all the routes share, and how each is described in the schema."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar, cast

from django.http import HttpResponseBase
from django.utils.cache import add_never_cache_headers
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import JSONParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from tables.access.tokens import may_play
from tables.models import Player, Token
from tables.shared.api.authentication import Bearer, Session
from tables.shared.api.errors import Error, refuse
from tables.shared.api.json_schema import schema_of
from tables.shared.api.throttle import Throttle

Handler = TypeVar("Handler", bound=Callable[..., Any])


class NoNegotiation(BaseContentNegotiation):
    """Leaves `format` to the routes, and refuses no Accept header."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> tuple[BaseRenderer, str]:
        return renderers[0], renderers[0].media_type


class Route(APIView):
    authentication_classes = (Bearer, Session)
    permission_classes: Sequence[Any] = (IsAuthenticated,)
    throttle_classes = (Throttle,)
    parser_classes = (JSONParser,)
    renderer_classes: Sequence[Any] = (JSONRenderer,)
    content_negotiation_class = NoNegotiation
    metadata_class = None
    throttle_scope = "read"

    @property
    def caller(self) -> Player:
        return cast(Player, self.request.user)

    @property
    def token(self) -> Token | None:
        return self.request.auth if isinstance(self.request.auth, Token) else None

    @property
    def can_play(self) -> bool:
        return may_play(self.token)

    def asked(self, query: type[Serializer[Any]]) -> dict[str, Any]:
        """Returns the validated query parameters. An empty one, as an HTML form sends it, counts as left out."""
        checked = query(data={name: text for name, text in self.request.query_params.dict().items() if text.strip()})
        checked.is_valid(raise_exception=True)
        return dict(checked.validated_data)

    def handle_exception(self, exc: Exception) -> Any:
        return refuse(exc, self.request._request)

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        final: HttpResponseBase = super().finalize_response(request, response, *args, **kwargs)
        add_never_cache_headers(final)
        return final


class _Shape(Serializer[Any]):
    """Represents a TypedDict in the schema. Responses are TypedDicts because mypy checks them and they cost nothing to
    build.
    """

    hint: type


class _ShapeSchema(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = _Shape
    match_subclasses = True

    def map_serializer(self, auto_schema: object, direction: object) -> Any:
        return schema_of(self.target.hint)


@cache
def shape(hint: type) -> type[Serializer[Any]]:
    return type(hint.__name__, (_Shape,), {"hint": hint})


def documented(
    name: str,
    answer: type | dict[Any, Any],
    *,
    query: type[Serializer[Any]] | None = None,
    path: Sequence[OpenApiParameter] = (),
    body: type | None = None,
) -> Callable[[Handler], Handler]:
    """`answer` and `body` are TypedDicts. The handler's docstring is the description."""
    responses = {
        **(answer if isinstance(answer, dict) else {200: shape(answer)}),
        "4XX": OpenApiResponse(shape(Error), "Refused, and nothing has changed. 429 comes with Retry-After."),
        503: OpenApiResponse(shape(Error), "Try again after Retry-After."),
    }
    parameters: list[Any] = [*path, *([query] if query else [])]
    return extend_schema(operation_id=name, parameters=parameters, request=body and shape(body), responses=responses)


def in_path(name: str, description: str, kind: type = str) -> OpenApiParameter:
    return OpenApiParameter(name, kind, "path", description=description)

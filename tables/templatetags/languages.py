from decimal import Decimal

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.translation import get_language

from engine.amounts import format_number
from tables.shared.engine_names import local_name
from tables.shared.languages import ENGLISH

register = template.Library()
register.filter(local_name)


@register.filter
def number(value: Decimal | float, places: int | None = None) -> str:
    return format_number(value, places)


@register.simple_tag
def script_catalog_url() -> str:
    """English needs no catalog."""
    language = get_language()
    return "" if language == ENGLISH else f"{reverse('script_catalog', args=[language])}?{settings.RELEASE}"

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tables.clubs import amounts

register = template.Library()
register.filter("money", amounts.money)


@register.filter
def net(cents: int) -> SafeString:
    """A win or a loss, with its sign and colour."""
    tone = "up" if cents > 0 else "down" if cents else "even"
    return format_html('<span class="net {}">{}</span>', tone, amounts.signed(cents))

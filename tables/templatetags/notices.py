from django import template

from tables.shared.notices import current_notice

register = template.Library()
register.simple_tag(current_notice)

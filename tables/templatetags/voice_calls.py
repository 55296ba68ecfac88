from django import template
from django.http import HttpRequest

from tables.models import Tournament, VoiceCall
from tables.play.voice_calls import call_for
from tables.shared.requests import viewer

register = template.Library()


@register.simple_tag
def voice_call(request: HttpRequest, tournament: Tournament) -> VoiceCall | None:
    return call_for(tournament, viewer(request))

"""Browsers, as Django's test client."""

from django.contrib.auth import get_user
from django.test import Client

from tables.accounts.actions.players import create_guest
from tables.models import Player

PASSWORD = "river rat 72"


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def guest(name="Sam"):
    return browser_of(create_guest(name))


def member(name="Ann"):
    return browser_of(Player.objects.create_user(name, PASSWORD))


def who(client):
    """The player that a browser is, or None."""
    player = get_user(client)
    return player if player.is_authenticated else None

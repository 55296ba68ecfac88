"""Home games with known results, and browsers to look at them with."""

import csv
import io
import re
from html import unescape

from django.test import Client

from engine.table import Settings, commands
from tables.accounts.actions.players import create_guest
from tables.home_games.actions.opening import open_home_game
from tables.ledger.queries.settlement import settlement_of
from tables.models import NightId, Player, Table
from tests.shared.games import Game


def person(name):
    return Player.objects.filter(username=name).first() or create_guest(name)


def browser_of(player):
    client = Client()
    if player is not None:
        client.force_login(person(str(player)))
    return client


def table_of(*names, stack=10_000, title="Friday", **settings):
    """The first of them hosts. Every pot is won by a fold, so results do not depend on the cards."""
    game = Game(open_home_game(person(names[0]), title, Settings(**{"free_entry": True} | settings)))
    for name in names:
        game.do(commands.Sit(person(name).person, stack))
    return game


def lose(game, loser, winner, chips):
    """One hand in which they put in `chips` each and the loser folds. Whoever else is seated sits it out."""
    pair = (person(loser), person(winner))
    for _, seat in game.state.occupied():
        player = Player.objects.get(pk=seat.player)
        game.do((commands.SitIn if player in pair else commands.SitOut)(player.person))
    game.do(commands.Deal())
    game.act("raise", chips)
    game.act("call")
    while game.to_act != pair[0]:
        game.act("check")
    game.act("fold")


def end(game):
    game.do(commands.EndGame(None))
    return game


def night(*losses, **settings):
    """An ended game, from (loser, winner, chips). Ann hosts."""
    game = table_of(*dict.fromkeys(["Ann", *(name for loss in losses for name in loss[:2])]), **settings)
    for loss in losses:
        lose(game, *loss)
    return end(game)


def id_of(game):
    return NightId(table=game.id) if isinstance(game, Game) else NightId(tournament=game.id)


def settlement(game):
    return settlement_of(id_of(game))


def due(game):
    """As (payer, payee, cents)."""
    now = settlement(game)
    return [(now.names[payer], now.names[payee], cents) for payer, payee, cents in now.due]


def link(game):
    return Table.objects.get(pk=game.id).get_absolute_url()


def pay(game, payer, payee, amount, by="Ann", last_seen=10**9):
    fields = {"payer": person(payer).pk, "payee": person(payee).pk, "amount": amount, "last_seen": last_seen}
    return browser_of(by).post(f"/games/{id_of(game)}/payments/", fields, headers={"Accept": "application/json"})


def combine(*games, by="Ann"):
    return browser_of(by).post("/games/combine/", {"night": [str(id_of(game)) for game in games]}, follow=True)


def download(game, name, by="Ann"):
    response = browser_of(by).get(f"/games/{id_of(game)}/{name}.csv")
    assert response.content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


def words(response):
    return " ".join(unescape(re.sub("<[^>]+>", " ", response.text)).split())

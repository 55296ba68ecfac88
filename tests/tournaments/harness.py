"""Setting up tournaments in a line or two, and playing them to order."""

import pytest

from engine.deck import Deck
from engine.errors import Illegal
from engine.table import commands
from engine.tournament import Format, Level
from tables.accounts.actions.players import create_guest
from tables.models import Account, Entry, Tournament
from tables.tournaments.actions import director, opening
from tables.tournaments.actions.write_path import perform_in_tournament
from tables.tournaments.commands import Register, Start
from tests.shared.games import Game, everything

LEVELS = (Level(5, 10, 0, 60), Level(10, 20, 0, 60, break_seconds=30), Level(20, 40, 0, 60))
PAIRS = [(rank + "s", rank + "h") for rank in "AKQJT9"]
DRY_BOARD = ("2c", "3d", "4c", "7d", "7c")


def stacked(apply, *given):
    """A shuffle that deals the best pair to the player with the lowest id."""

    def shuffle(pack):
        order = [int(player.id) for player in apply(*given)[0].hand.players]
        top = (*(card for player in order for card in PAIRS[sorted(order).index(player)]), *DRY_BOARD)
        return Deck(top + tuple(card for card in pack if card not in top), "")

    return shuffle


def refusal(action, *arguments):
    """The code of the refusal, which must have changed nothing."""
    before = everything()
    with pytest.raises(Illegal) as refused:
        action(*arguments)
    assert everything() == before
    return refused.value.code


class Tourney:
    def __init__(self, entrants, *, start=True, kind="home", starts_at=None, **choices):
        """Entrants are P0, P1 and so on. Unless `manual` is False, nothing happens until a test makes it."""
        self.host = create_guest("Host")
        rules = Format(**{"levels": LEVELS, "starting_stack": 1_000, "seats": 6, "manual": True} | choices)
        self.id = opening.open_tournament(self.host, "Club night", rules, kind=kind, starts_at=starts_at).pk
        self.players = []
        for _ in range(entrants):
            self.enter()
        if start:
            self.do(Start(self.host))
            self.visit()

    def do(self, command, command_id=""):
        perform_in_tournament(self.id, command, command_id)

    def guest(self):
        self.players.append(create_guest(f"P{len(self.players)}"))
        return self.players[-1]

    def enter(self):
        self.do(Register(self.guest()))
        return self.players[-1]

    @property
    def row(self):
        return Tournament.objects.get(pk=self.id)

    @property
    def games(self):
        return [Game(table) for table in self.row.tables.filter(is_closed=False).order_by("pk")]

    def entry(self, player):
        return Entry.objects.get(tournament=self.id, player=player)

    def game_of(self, player):
        return Game(self.entry(player).table)

    def at(self, game):
        """Those seated there, the winner of any showdown first."""
        return [player for player in self.players if game.state.seat_of(player.person.id) is not None]

    def visit(self, *games):
        for game in games or self.games:
            director.visit(self.id, game.id)

    def play(self, game, *all_in):
        """To the end of the hand. These players get all their chips in, and the others fold."""
        while (state := game.state).live_hand:
            player = game.to_act
            legal = game.view(player)["me"]["legal"]
            passive = "call" if legal["call"] else "check"
            move = ("raise", legal["max_to"]) if legal["max_to"] else (passive, None)
            action, amount = move if player in all_in else ("fold", None)
            game.do(commands.Act(player.person, state.hand_number, action, state.turn, amount))

    def bust(self, game=None, count=1):
        """The first player at the table knocks out its last, and the director comes."""
        game = game or self.games[0]
        winner, *others = self.at(game)
        self.play(game, winner, *others[-count:])
        self.visit(game)
        return others[-1]

    def column(self, field):
        return [getattr(entry, field) for entry in self.row.entries.order_by("player")]

    def results(self):
        """Each player's net in the book."""
        return list(
            Account.objects.filter(tournament=self.id, kind="result")
            .order_by("player")
            .values_list("balance", flat=True)
        )

    def log(self):
        return list(self.row.announcements.order_by("pk").values_list("kind", flat=True))

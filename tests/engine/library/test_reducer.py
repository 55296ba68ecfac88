"""The library takes short cuts to the table's reducer. They must end where the site's commands do."""

from random import Random

import pytest

from engine import Table
from engine.deck import seeded_shuffle
from engine.table import Person, apply, commands, view_for
from tests.engine.library.tables import THREE, random_move


class Shadowed(Table):
    """Sends each move as a command to a second state."""

    def act(self, action, amount=None, *, cards=None, player=None):
        state, cards = self.shadow, None if cards is None else tuple(cards)
        command = commands.Act(Person(self.turn, self.turn), state.hand_number, action, state.turn, amount, cards)
        self.shadow, _ = apply(state, command, 0)
        super().act(action, amount, cards=cards)


@pytest.mark.parametrize("game", ["holdem", "crazy-pineapple", "8-game"])
def test_moves_leave_the_state_and_show_the_cards_that_commands_would(game):
    random, table = Random(0), Shadowed(game, dict.fromkeys(THREE, 10**6), hands_per_game=1, run_it_twice=True)
    for seed in range(8):
        for name in THREE:
            table.add_chips(name, 100)
        table.shadow, _ = apply(table._position.table, commands.Deal(), 0, seeded_shuffle(str(seed)))
        table.deal(seed=seed)
        while table.turn:
            random_move(table, random)
            assert table._position.table == table.shadow
            seats = [seat for seat in view_for(table.shadow, None)["seats"] if seat]
            for seat, player in zip(seats, table.view()["players"].values(), strict=True):
                assert all(list(seat["hand"][key]) == player[key] for key in ("cards", "up", "hand_names"))


def test_opening_with_players_is_sitting_them_down():
    one_by_one = Table()
    for name in THREE:
        one_by_one.sit(name)
    assert one_by_one.snapshot() == Table(players=THREE).snapshot()

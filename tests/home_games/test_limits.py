"""What one host can take up, and what the operator can do over a host's head."""

from functools import partial

import pytest

from engine.errors import Illegal
from engine.table import Settings, commands
from tables.console.actions import tables
from tables.home_games import queries
from tables.home_games.actions import opening
from tables.models import Table
from tests.ledger.nights import lose, person, table_of
from tests.shared.games import at_once

pytestmark = pytest.mark.usefixtures("db", "time")


def listed():
    return [listing.name for listing in queries.public_tables(None)]


def test_parallel_requests_cannot_pass_the_limit_on_tables(transactional_db, monkeypatch):
    monkeypatch.setattr(opening, "MAX_OPEN_TABLES_A_HOST", 2)
    outcomes = at_once(*[partial(opening.open_home_game, person("Ann"), "Friday", Settings())] * 6)
    assert (outcomes.count("too_many_tables"), Table.objects.count()) == (4, 2)


def test_idle_tables_crowd_no_game_out_of_the_lobby_and_soon_leave_it(time):
    game = table_of("Ann", "Bob", title="Real", manual=True)
    Table.objects.update(is_public=True)
    for name in ("Mal", "Max") * 6:
        opening.open_home_game(person(name), "Empty", Settings(), is_public=True)
    assert listed() == ["Real"] + ["Empty"] * 6
    time.skip(queries.LISTED_WHILE_IDLE.total_seconds() + 60)
    lose(game, "Ann", "Bob", 50)
    assert listed() == ["Real"]


def test_every_table_that_an_admin_opens_is_listed_while_empty():
    opening.ensure_house_table()
    for name in ("High", "Low"):
        tables.open_house_table(name, opening.HOUSE_SETTINGS, has_bots=False)
    assert listed() == ["High", "Low", "House table 1"]


def test_only_the_operator_lifts_the_operators_pause():
    game, ann = table_of("Ann", "Bob"), person("Ann").person
    game.do(commands.Pause(ann))
    tables.pause(game.id)
    assert game.view(None)["paused_by_operator"]
    with pytest.raises(Illegal, match="only they can resume"):
        game.do(commands.Resume(ann))
    tables.resume(game.id)
    assert (game.state.paused, game.state.paused_by_operator) == (False, False)


def test_a_winner_who_leaves_must_come_back_with_their_stack(time):
    game, bob = table_of("Ann", "Bob", stack=1_000, max_buy_in=1_000, same_stack_minutes=30), person("Bob")
    lose(game, "Ann", "Bob", 510)
    game.do(commands.Leave(bob.person))
    game.do(commands.Reserve(bob.person))
    game.do(commands.Leave(bob.person))
    with pytest.raises(Illegal, match="as much as you cashed out") as refused:
        game.do(commands.Sit(bob.person, 200))
    assert refused.value.context == {"minimum": 1_510}
    opening.join(Table.objects.get(pk=game.id), bob)
    assert game.state.require_seat(bob.person.id)[1].stack == 1_510
    game.do(commands.Leave(bob.person))
    time.skip(30 * 60)
    game.do(commands.Sit(bob.person, 200))

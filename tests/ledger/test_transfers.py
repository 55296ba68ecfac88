import pytest
from django.db import IntegrityError, transaction
from django.db.models import Sum

from engine.errors import Illegal
from engine.table import commands
from tables.accounts.actions.players import create_guest
from tables.console.actions.tables import open_house_table
from tables.console.queries.audit import differences
from tables.home_games.actions import opening
from tables.home_games.actions.opening import ensure_house_table, play_now
from tables.ledger.actions import wallets
from tables.models import Account
from tests.shared.games import Game, everything, home_game

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


def balances(kind):
    return dict(Account.objects.filter(kind=kind).values_list("player__username", "balance"))


def set_wallet(player, chips):
    wallets.balance(player)
    Account.objects.filter(player=player).update(balance=chips)


def test_a_house_buy_in_comes_from_the_wallet_and_goes_back_to_it():
    ann = create_guest("Ann")
    game = Game(play_now(ann))
    assert wallets.balance(ann) == 9_000
    game.do(commands.Leave(ann.person))
    assert wallets.balance(ann) == 10_000
    assert Account.objects.aggregate(total=Sum("balance")) == {"total": 0}


def test_a_wallet_cannot_be_overdrawn():
    ann, game = create_guest("Ann"), Game(ensure_house_table())
    set_wallet(ann, 499)
    before = everything()
    with pytest.raises(Illegal) as refused:
        game.do(commands.Sit(ann.person, 500))
    assert (refused.value.code, refused.value.context) == ("wallet_too_low", {"maximum": 499})
    assert everything() == before
    with pytest.raises(IntegrityError), transaction.atomic():
        set_wallet(ann, -1)


@pytest.mark.parametrize(("held", "after"), [(0, 2_000), (999, 2_000), (1_000, 1_000)])
def test_only_a_nearly_empty_wallet_is_refilled(held, after):
    ann = create_guest("Ann")
    set_wallet(ann, held)
    assert wallets.refill(ann) == after


def test_a_home_game_has_its_own_book_in_which_a_balance_is_a_result():
    game = home_game(500, 300, rake_basis_points=1000, no_flop_no_drop=False)
    game.act("raise", 30)
    game.act("fold")
    game.do(commands.EndGame(None))
    assert balances("result") == {"Ann": 8, "Bob": -10}
    assert (balances("rake"), balances("table"), balances("wallet")) == ({None: 2}, {None: 0}, {})
    assert list(differences()) == []


def test_bets_never_touch_the_ledger_and_a_top_up_is_paid_for_at_once():
    game = home_game(500, 500)
    game.act("raise", 100)
    assert game.table.transfers.count() == 2
    game.do(commands.TopUp(game.players[1].person, 800))
    assert balances("table") == {None: 1_300}
    assert game.view(None)["seats"][1]["stack"] == 490
    assert list(differences()) == []


def test_a_correction_is_booked_to_the_player():
    game = home_game(500, 500, deal=False)
    game.do(commands.CorrectStack(game.players[0].person, game.players[1].person.id, -120))
    assert balances("result") == {"Ann": -500, "Bob": -380}
    assert list(differences()) == []


def test_chips_parked_at_house_tables_earn_no_refill():
    ann = create_guest("Parker")
    for name in "ABCDE":
        opening.join(open_house_table(name, opening.HOUSE_SETTINGS, has_bots=False), ann, 2_000)
    assert wallets.refill(ann) == 0

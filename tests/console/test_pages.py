import re

import pytest
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.urls import reverse
from django.utils.html import strip_tags

from engine.errors import Illegal
from tables import admin
from tables.models import Account, ActionLog, Announcement, Entry, Hand, Player, Table, Tournament, Transfer
from tables.play import timers
from tests.shared.games import home_game
from tests.tournaments.harness import Tourney

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]

MODELS = (Player, Table, Hand, ActionLog, Account, Transfer)
TOURNAMENT_MODELS = (Tournament, Entry, Announcement)


@pytest.fixture
def operator(client):
    client.force_login(Player.objects.create_superuser("Operator", "a long password"))
    return client


def url(model, page, *arguments):
    return reverse(f"admin:tables_{model._meta.model_name}_{page}", args=arguments)


def every_page(operator, models):
    text = ""
    for model in models:
        for page in [url(model, "changelist"), *(url(model, "change", row.pk) for row in model.objects.all())]:
            response = operator.get(page)
            assert response.status_code == 200, page
            text += response.text
    return text


def run(operator, model, action, pk):
    """What the admin then says."""
    page = operator.post(url(model, "changelist"), {"action": action, "_selected_action": pk}, follow=True)
    return " ".join(map(str, page.context["messages"]))


def halt(game, event, monkeypatch):
    """By a fault in the director's visit after this hand."""
    event.play(game)
    with monkeypatch.context() as patch, pytest.raises(Illegal, match="fault"):  # noqa: PT012
        patch.setattr("tables.play.write_path.engine.apply", lambda *_: 1 / 0)
        event.visit(game)
    assert Table.objects.get(pk=game.id).is_halted


def test_every_page_opens_and_shows_no_card_but_the_board_nor_a_secret_link(operator):
    game = home_game(500, 500)
    game.act("call")
    game.act("check")
    text = every_page(operator, MODELS)
    hand = game.state.hand
    assert set(re.findall(r"\b[2-9TJQKA][cdhs]\b", strip_tags(text))) == set(hand.board)
    assert game.table.key not in text
    assert hand.deck.secret not in text


@pytest.mark.parametrize(
    ("model", "lookup"),
    [
        (ActionLog, "events__icontains=As"),
        (Table, "snapshot__hand__deck__cards__0=As"),
        (Table, "key__startswith=a"),
        (Tournament, "key__startswith=a"),
        (Entry, "tournament__key__startswith=a"),
        (Hand, "table__snapshot__icontains=As"),
        (Player, "password__startswith=a"),
    ],
)
def test_a_filter_cannot_be_used_to_guess_at_secrets(operator, model, lookup):
    assert operator.get(f"{url(model, 'changelist')}?{lookup}").status_code == 400


def test_the_filters_and_links_that_pages_offer_work(operator):
    game = home_game(500, 500)
    rows = {Table: game.id, Player: game.players[0].pk, Tournament: Tourney(2).id}
    for page in (page for model, pk in rows.items() for page in (url(model, "change", pk), url(model, "changelist"))):
        links = re.findall(r'href="([^"]*\?\w+=\w+)"', operator.get(page).text)
        assert links
        for link in links:
            assert operator.get(page + link if link.startswith("?") else link).status_code == 200, link


@pytest.mark.parametrize("model", MODELS + TOURNAMENT_MODELS)
def test_nothing_can_be_added_or_deleted(operator, model):
    Tourney(2)
    assert admin.site.is_registered(model)
    assert operator.post(url(model, "add")).status_code == 403
    assert operator.post(url(model, "delete", model.objects.first().pk), {"post": "yes"}).status_code == 403


def test_the_operator_pauses_resumes_and_ends_a_game_through_the_write_path(operator):
    game = home_game(500, 500, deal=False)
    for action in ("pause", "resume", "end_game"):
        run(operator, Table, action, game.id)
    assert [(event["act"], event["by"]) for event in game.events("host")] == [
        ("pause", None),
        ("resume", None),
        ("end_game", None),
    ]
    assert game.state.closed


def test_nothing_leads_to_a_tournaments_link_or_a_tables(operator):
    event = Tourney(2)
    games = (event.row, event.games[0].table)
    text = every_page(operator, (*TOURNAMENT_MODELS, Table))
    for game in games:
        assert game.key not in text
        assert operator.get(f"/admin/r/{ContentType.objects.get_for_model(game).pk}/{game.pk}/").status_code == 404


def test_the_operator_pauses_resumes_and_cancels_a_tournament(operator):
    event = Tourney(2)
    for action in ("pause", "resume", "cancel"):
        run(operator, Tournament, action, event.id)
    assert (event.log()[-3:], event.results()) == (["pause", "resume", "cancel"], [0, 0])
    assert run(operator, Tournament, "pause", event.id) == "Club night: This tournament has ended."


@pytest.mark.parametrize(("action", "instead"), [("pause", "Pause"), ("resume", "Resume"), ("end_game", "Cancel")])
def test_a_tournaments_table_sends_the_operator_to_its_tournament(operator, action, instead):
    assert f"belongs to Club night. {instead} that under" in run(operator, Table, action, Tourney(2).games[0].id)


def test_a_halted_tournament_table_deals_again_once_resumed(operator, monkeypatch):
    event = Tourney(3)
    [game] = event.games
    halt(game, event, monkeypatch)
    assert "Resumed" in run(operator, Table, "resume", game.id)
    timers.wake(game.id)
    assert game.state.hand_number == 2


def test_a_table_that_was_halted_when_its_pause_ended_deals_once_resumed(operator):
    event = Tourney(3)
    [game] = event.games
    run(operator, Tournament, "pause", event.id)
    event.play(game)
    event.visit()
    Table.objects.update(is_halted=True)
    run(operator, Tournament, "resume", event.id)
    run(operator, Table, "resume", game.id)
    timers.wake(game.id)
    assert game.state.hand_number == 2


def test_a_table_that_was_halted_when_its_tournament_ended_closes_once_resumed(operator, monkeypatch):
    event = Tourney(3)
    [game] = event.games
    halt(game, event, monkeypatch)
    run(operator, Tournament, "cancel", event.id)
    run(operator, Table, "resume", game.id)
    assert game.state.closed


def test_staff_who_may_only_look_cannot_run_a_table_or_promote_themselves(client):
    game, clerk = home_game(500, 500), Player.objects.create_user("Clerk", "a long password", is_staff=True)
    clerk.user_permissions.set(Permission.objects.filter(codename__in=["view_table", "change_player"]))
    client.force_login(clerk)
    client.post(url(Table, "changelist"), {"action": "pause", "_selected_action": game.id})
    client.post(url(Player, "change", clerk.pk), {"is_active": "on", "is_staff": "on", "is_superuser": "on"})
    clerk.refresh_from_db()
    assert (game.state.paused, clerk.is_superuser) == (False, False)

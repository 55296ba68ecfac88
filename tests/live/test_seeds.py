"""The verifiable shuffle over real sockets, Redis and Postgres."""

import secrets

import pytest

from engine.fairness import scheme
from engine.fairness.checker import check
from engine.fairness.receipts import receipt_of
from engine.table import commands
from tables.accounts.actions.players import create_guest
from tables.console.queries.audit import differences
from tables.models import ActionLog, Hand
from tables.play import snapshots
from tables.shared import redis_client
from tests.shared.api_callers import Caller, refusal
from tests.shared.games import everything, home_game
from tests.tournaments.harness import Tourney

VERIFIED = ("verified", None, 0, 0)


class Taker:
    """A client that keeps the rules of docs/fair-deal.md."""

    def __init__(self, connect, game, player):
        self.socket, self.game, self.player = connect(game, player), game, player
        self.socket.do("seed", pledge=self._fresh_pledge())

    def _fresh_pledge(self):
        self.seed = secrets.token_hex(32)
        return scheme.pledge_of(self.game.id, self.player.person.id, self.seed)

    def reveal(self):
        seal = self.socket.until(lambda view: view["seal"])["seal"]
        self.witness = {"digest": seal["digest"], "seed": self.seed}
        self.socket.do("seed", seed=self.witness["seed"], pledge=self._fresh_pledge())

    def receipt(self):
        """Built from the frames alone."""
        version = snapshots.load(self.game.id).version
        self.socket.until(lambda _: self.socket.version == version)
        events = self.socket.events()
        start = max(place for place, event in enumerate(events) if event["type"] == "hand_start")
        mine = {"seat": self.socket.view["me"]["seat"], "witness": self.witness}
        return events[start + 1] | mine | {"events": [events[start], *events[start + 2 :]]}


def verdict(receipt):
    return tuple(check(receipt_of(receipt)))


def deal(game, time, takers):
    time.run_until(lambda: game.state.seal)
    for taker in takers:
        taker.reveal()
    time.run_until(lambda: game.state.live_hand)


def call_down(game):
    while game.state.live_hand:
        legal = game.view(game.to_act)["me"]["legal"]["actions"]
        game.act(next(action for action in ("check", "call", "bring_in", "discard") if action in legal))


@pytest.fixture
def game(transactional_db, time):
    return home_game(1_000, 1_000, 1_000, deal=False, games=("holdem", "stud", "draw"), hands_per_game=1)


@pytest.fixture
def takers(game, connect):
    return [Taker(connect, game, player) for player in game.players]


def test_hand_after_hand_is_verified_from_the_frames_and_from_the_api_alike(game, takers, time):
    callers = [Caller(player) for player in game.players]
    for _ in range(3):
        deal(game, time, takers)
        call_down(game)
        hand = Hand.objects.latest("pk")
        for taker, caller in zip(takers, callers, strict=True):
            built, given = taker.receipt(), caller.read(f"hands/{hand.pk}/receipt/")
            assert verdict(built) == verdict(given) == VERIFIED
            assert given.items() <= built.items()
    assert not list(differences())


def test_a_tournament_is_verified_too(transactional_db, time, connect):
    event = Tourney(3, manual=False)
    (game,) = event.games
    takers = [Taker(connect, game, player) for player in event.players]
    for _ in range(2):
        deal(game, time, takers)
        event.play(game)
        assert [verdict(taker.receipt()) for taker in takers] == [VERIFIED] * 3
        shown_until = game.state.rest_until
    deal(game, time, takers)
    assert 0 <= time.now - shown_until <= 250


def test_a_player_who_has_gone_is_missing_once_and_holds_up_nothing(game, takers, time):
    deal_at = game.state.deal_at
    for missing in (1, 0):
        deal(game, time, takers[:2])
        assert time.now - deal_at <= 250
        assert verdict(takers[0].receipt()) == ("verified", None, missing, 0)
        call_down(game)
        deal_at = game.state.deal_at


def test_when_redis_restarts_empty_the_seal_stands_and_seeds_are_taken_again(game, takers, time):
    time.run_until(lambda: game.state.seal)
    for taker in takers:
        taker.reveal()
    redis_client.client().flushdb()
    time.skip(60)
    time.run(0.25)
    for taker in takers:
        taker.socket.do("seed", seed=taker.witness["seed"])
    time.run_until(lambda: game.state.live_hand)
    assert verdict(takers[0].receipt()) == VERIFIED


def test_whoever_arrives_or_catches_up_gets_the_same_proofs(game, takers, time, connect):
    deal(game, time, takers)
    dealt_at = snapshots.load(game.id).version
    call_down(game)
    deal(game, time, takers)
    takers[0].receipt()
    live, viewer = takers[0].socket.events(), game.players[0]
    log = connect(game, viewer).hello["log"]
    missed = Caller(viewer).read(f"tables/{game.table.key}/view/", after=dealt_at)["events"]
    assert log == live
    assert missed == live[-len(missed) :]
    assert {"board", "shuffle"} <= {event["type"] for event in missed}


def test_a_receipt_opens_only_the_cards_that_its_reader_saw(game, takers, time):
    deal(game, time, takers)
    hole = {player.id: set(player.cards) for player in game.state.hand.players}
    path = f"hands/{Hand.objects.get().pk}/receipt/"
    ann, stranger = Caller(game.players[0]), Caller()
    assert refusal(ann.get(path)) == (404, "not_found")
    game.act("fold")
    game.act("fold")
    response = ann.get(path)
    opened = {each["card"] for event in response.json()["events"] for each in event.get("openings", ())}
    assert opened == hole[ann.player.person.id]
    assert game.state.proof.secret not in response.text
    assert refusal(stranger.get(path)) == (404, "not_found")


def test_a_hand_from_before_there_were_seals_has_no_receipt(game):
    game.do(commands.Deal())
    call_down(game)
    for entry in ActionLog.objects.all():
        entry.events = [event for event in entry.events if event["type"] != "sealed"]
        ActionLog.objects.filter(pk=entry.pk).update(events=entry.events)
    response = Caller(game.players[0]).get(f"hands/{Hand.objects.get().pk}/receipt/")
    assert (response.status_code, "no receipt" in response.json()["message"]) == (404, True)


def test_a_program_can_take_part_over_http(game, time):
    ann, seed = Caller(game.players[0]), "AB" * 32
    pledge = scheme.pledge_of(game.id, ann.player.person.id, seed.lower())
    assert ann.post(f"tables/{game.table.key}/commands/", type="seed", pledge=pledge).status_code == 200
    time.run_until(lambda: game.state.seal)
    ann.post(f"tables/{game.table.key}/commands/", type="seed", seed=seed)
    time.run_until(lambda: game.state.live_hand)
    call_down(game)
    assert verdict(ann.read(f"hands/{Hand.objects.get().pk}/receipt/")) == VERIFIED


def test_bad_seeds_and_bystanders_are_refused(game, connect):
    ann, before = connect(game, game.players[0]), everything()
    for fields in ({}, {"seed": "12"}, {"pledge": "g" * 64}, {"pledge": 5}, {"seed": ""}, {"salt": "a" * 64}):
        assert ann.send("seed", **fields)["code"] == "bad_field"
    assert connect(game, create_guest("Gus")).send("seed", pledge="a" * 64)["code"] == "not_seated"
    assert everything() == before

"""Change the cards that a viewer may not see, and nothing that the viewer receives changes."""

import json
import random

import pytest

from engine.catalog import GAMES
from engine.deck import Deck
from engine.events import seen_by
from engine.records import replace
from engine.table import apply, commands, view_for
from tests.engine.table.crowd import PEOPLE, evening


def cards_open_to(viewer, hand):
    seen = {*hand.board, *hand.first_board, *hand.rabbit}
    for player in hand.players:
        seen.update(player.cards + player.discarded if player.id == viewer else player.up + player.shown)
    return seen


def with_other_secrets(table, swap):
    def swapped(cards):
        return tuple(swap.get(card, card) for card in cards)

    hand = table.hand
    players = tuple(replace(p, cards=swapped(p.cards), discarded=swapped(p.discarded)) for p in hand.players)
    deck = Deck(swapped(hand.deck.cards), hand.deck.secret)
    return replace(table, hand=replace(hand, players=players, deck=deck, discards=swapped(hand.discards)))


def depends_on_hidden_cards(step):
    """Whether a hand is beaten, or is seven-deuce, is public. Reshuffles and forced discards go by the cards' names."""
    kinds = {event["type"] for event in step.events}
    may_pay_bounty = "hand_end" in kinds and step.after.hand and step.after.hand.rules.seven_deuce_bounty
    at_showdown = "showdown" in kinds or step.before.hand.phase == "show"
    return at_showdown or may_pay_bounty or "reshuffle" in kinds or {"discard", "show"} <= kinds


def check_privacy(seed, game, length):
    rng = random.Random(seed)
    viewers = [None, "", *(person.id for person in PEOPLE)]
    seen = {}
    for step in evening(seed, game, length):
        before, command, now, after, events = step
        if after.hand is None:
            continue
        new_hand = before.hand_number != after.hand_number
        seen = {who: cards_open_to(who, after.hand) | (set() if new_hand else seen[who]) for who in viewers}
        viewer = rng.choice([None, "", *(player.id for player in after.hand.players if player.id in seen)])
        hidden = [card for card in after.hand.rules.game.pack if card not in seen[viewer]]
        swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

        received = view_for(after, viewer), seen_by(viewer, events)
        text = json.dumps(received)
        assert not [card for card in hidden if f'"{card}"' in text]
        assert not [each.secret for each in (after.hand.deck, after.proof, after.seal) if each and each.secret in text]
        assert view_for(with_other_secrets(after, swap), viewer) == received[0]
        if not new_hand and before.seal == after.seal and not depends_on_hidden_cards(step):
            if isinstance(command, commands.Act) and command.cards:
                command = replace(command, cards=tuple(swap.get(card, card) for card in command.cards))
            twin, twin_events = apply(with_other_secrets(before, swap), command, now)
            assert (view_for(twin, viewer), seen_by(viewer, twin_events)) == received


@pytest.mark.parametrize("game", GAMES)
def test_nobody_receives_anything_that_depends_on_a_card_hidden_from_them(game):
    check_privacy(2, game, 250)


@pytest.mark.parametrize("game", ["holdem", "crazy-pineapple", "stud8:no-limit", "badugi"])
def test_cards_are_turned_up_only_by_their_owner_or_when_no_bet_is_left_to_make(game):
    shows = 0
    for _, command, _, table, events in evening(3, game, 600):
        hand = table.hand
        for event in events:
            if event["type"] == "show" and hand and getattr(command, "action", None) != "show":
                (player,) = (player for player in hand.players if player.seat == event["seat"])
                assert not player.folded
                assert len(hand.live()) + len(hand.mucked) > 1 or hand.rules.seven_deuce_bounty
                assert hand.phase in ("show", "over") or len(hand.can_bet()) < 2
                shows += 1
    assert shows

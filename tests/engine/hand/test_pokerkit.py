"""The same random hands in the engine and in PokerKit, which is an oracle wherever the house rules agree with it."""

import random
import tomllib

import pokerkit
import pytest

from engine.hand import Action, legal
from engine.history.replay import replay
from engine.ranking import showing_high
from tests.engine.hand.dealer import Dealt
from tests.engine.table.crowd import random_action

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::UserWarning:pokerkit")]

VARIANTS = {
    "NT": "holdem",
    "FT": "holdem:fixed-limit",
    "NS": "short-deck",
    "PO": "omaha",
    "FO/8": "omaha8",
    "F7S": "stud",
    "F7S/8": "stud8",
    "FR": "razz",
    "N2L1D": "27-single",
    "F2L3D": "27-triple",
    "FB": "badugi",
}
HANDS = 60
# The two differ on odd chips, so every amount is a multiple of one that always divides.
CHIP = 5040
BY_HAND = (pokerkit.Automation.HOLE_DEALING, pokerkit.Automation.BOARD_DEALING)


class RulesDiffer(Exception):
    pass


class Twins:
    def __init__(self, variant, rng):
        is_stud = "7S" in variant or variant == "FR"
        # Nobody is short of a forced bet, and nobody straddles: PokerKit prices those differently.
        stacks = [rng.choice([rng.randint(4, 20), 60]) * CHIP for _ in range(rng.randint(2, 6))]
        ante = rng.choice([0, CHIP])
        sizes = {"min_bet": 2 * CHIP, "big_bet": 4 * CHIP, "bring_in": CHIP * is_stud}
        small, big = (1, 0) if len(stacks) == 2 else (0, 1)
        blinds = [] if is_stud else [("small_blind", small, CHIP), ("big_blind", big, 2 * CHIP)]
        self.ours = Dealt(
            stacks, game=VARIANTS[variant], seed=rng.random(), ante=ante, blinds=blinds, small_blind=CHIP, **sizes
        )
        self.game = pokerkit.HandHistory(
            variant=variant,
            ante_trimming_status=True,
            antes=[ante] * len(stacks),
            blinds_or_straddles=[CHIP, 2 * CHIP, *[0] * (len(stacks) - 2)],
            small_bet=2 * CHIP,
            starting_stacks=stacks,
            actions=[],
            automations=tuple(step for step in pokerkit.Automation if step not in BY_HAND),
            **sizes,
        ).create_game()
        self.theirs = self.game(stacks, len(stacks))
        self.followed = 0
        self.short_raise = False
        self.follow_the_dealer()

    def follow_the_dealer(self):
        events, theirs = self.ours.events, self.theirs
        for place, event in enumerate(events[self.followed :], self.followed):
            if event["type"] in ("street", "showdown"):
                self.short_raise = False
                if theirs.actor_index is not None:
                    assert theirs.check_or_call().amount == 0, "Only a check with nobody left to bet is skipped."
            elif event["type"] in ("deal", "board"):
                if theirs.can_burn_card("??"):
                    theirs.burn_card("??")
                cards = "".join((events[place + 1] if "??" in event["cards"] else event)["cards"])
                theirs.deal_hole(cards, event["seat"]) if event["type"] == "deal" else theirs.deal_board(cards)
        self.followed = len(events)

    def compare_choices(self):
        """Returns whether both would take a raise."""
        hand, theirs, options = self.ours.hand, self.theirs, legal(self.ours.hand)
        if hand.turn != theirs.actor_index and hand.rules.game.key == "stud":
            boards = sorted(showing_high(hand.players[index].up) for index in hand.live())
            if boards[-1] == boards[-2]:
                raise RulesDiffer("A tie between boards goes by suit.")
        assert hand.turn == theirs.actor_index
        assert self.ours.stacks == theirs.stacks
        assert ("bring_in" in options.actions) == theirs.can_post_bring_in()
        assert options.call == (theirs.checking_or_calling_amount or theirs.effective_bring_in_amount or 0)
        capped = theirs.completion_betting_or_raising_count == theirs.street.max_completion_betting_or_raising_count
        owed = hand.price - hand.players[hand.turn].bet
        # PokerKit lets nobody raise who owes less than the last raise, such as a caller of the bring-in.
        if self.short_raise or capped or owed < theirs.completion_betting_or_raising_amount:
            return False
        least = theirs.min_completion_betting_or_raising_to_amount
        most = theirs.max_completion_betting_or_raising_to_amount
        if least is None:
            assert options.min_to is None
            return False
        # Here a short raise is also legal when it covers every opponent.
        rivals = [index for index in hand.live() if index != hand.turn]
        assert options.min_to == min(least, max(theirs.stacks[index] + theirs.bets[index] for index in rivals))
        # PokerKit's fixed-limit Omaha allows bets up to the pot.
        assert options.max_to == (least if hand.rules.limit == "fixed-limit" else most)
        return True

    def step(self, rng):
        hand, theirs = self.ours.hand, self.theirs
        action = random_action(rng, hand)
        if hand.phase == "discard":
            assert hand.turn == theirs.stand_patter_or_discarder_index
            action = action._replace(cards=action.cards[:2])
            theirs.stand_pat_or_discard("".join(action.cards))
            if theirs.can_burn_card("??"):
                theirs.burn_card("??")
        elif hand.phase == "bet":
            if not self.compare_choices() and action.amount:
                action = Action("call", hand.turn)
            if action.amount:
                least = theirs.min_completion_betting_or_raising_to_amount
                action = action._replace(amount=max(action.amount // CHIP * CHIP, least))
                self.short_raise = action.amount < hand.level + hand.raise_size
                theirs.complete_bet_or_raise_to(action.amount)
            else:
                {"fold": theirs.fold, "bring_in": theirs.post_bring_in}.get(action.kind, theirs.check_or_call)()
        self.ours.apply(action)
        self.follow_the_dealer()

    def compare_results(self):
        awards = self.ours.events_of("award", "pot", "share")
        with_low = {pot for pot, share in awards if share == "low"}
        if with_low and with_low != {pot for pot, _ in awards} and len(self.ours.hand.rules.game.shares) > 1:
            raise RulesDiffer("A pot with no low goes whole to high.")
        assert not self.theirs.status
        assert self.ours.stacks == self.theirs.stacks
        record = pokerkit.HandHistory.from_game_state(self.game, self.theirs).dumps()
        replayed = replay(tomllib.loads(record))
        assert replayed.status == "finished", record
        assert [player.stack for player in replayed.hand.players] == self.theirs.stacks


def hands_compared(variant, seeds):
    compared = 0
    for seed in seeds:
        rng = random.Random(f"{variant} {seed}")
        twins = Twins(variant, rng)
        try:
            while twins.ours.hand.phase != "over":
                twins.step(rng)
            twins.compare_results()
        except RulesDiffer:
            continue
        compared += 1
    return compared


@pytest.mark.parametrize("variant", VARIANTS)
def test_turns_prices_sizes_and_stacks_agree_and_its_record_replays(variant):
    assert hands_compared(variant, range(HANDS)) >= 0.85 * HANDS

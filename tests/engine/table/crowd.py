"""A seeded crowd that does anything at a table: plays, wanders off, clicks twice, and changes the house rules."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from engine import hand as hands
from engine.catalog import GAMES, LIMIT_NAMES, find_game_and_limit
from engine.deck import seeded_shuffle
from engine.errors import PokerError
from engine.fairness.scheme import pledge_of
from engine.table import Person, Settings, TableState, apply, clocks, commands, open_table
from engine.table.state import Offer, Offers

PEOPLE = tuple(Person(f"player-{number}", f"Player {number}") for number in range(12))
BOTS = tuple(Person(f"bot-{number}", f"Bot {number}") for number in range(10))
OWNER = PEOPLE[0]
EVERY_GAME = [f"{game}:{limit}" for game in GAMES for limit in LIMIT_NAMES]

# Some reveal, some lie, and the rest take no part in the shuffle.
_SEED = "5" * 64
_OFFERED = {person.id: Offer(pledge_of(1, person.id, _SEED), _SEED) for person in PEOPLE[::2]}
_OFFERED |= {person.id: Offer(_SEED, _SEED) for person in PEOPLE[1::4]}
_WEIGHTS = {"fold": 2, "check": 6, "call": 6, "bet": 2, "raise": 2, "run_twice": 5}
_KINDS = ("fold", "check", "call", "bet", "raise", "bring_in", "discard", "run_twice", "show", "muck", "rabbit", "deal")


class Step(NamedTuple):
    before: TableState
    command: commands.Command
    now: int
    after: TableState
    events: list


def random_options(rng):
    big_blind = rng.choice([1, 2, 10, 10, 25])
    switches = ("big_blind_ante", "straddle", "free_entry", "no_flop_no_drop", "run_it_twice", "rabbit_hunting")
    return {name: rng.random() < 0.5 for name in switches} | {
        "big_blind": big_blind,
        "small_blind": rng.choice([big_blind // 2, big_blind // 2, big_blind, 0]),
        "ante": rng.choice([0, 0, 1, big_blind]),
        "bet_cap": rng.choice([0, 1, 4]),
        "min_buy_in": rng.choice([1, 1, 20]),
        "max_buy_in": rng.choice([300, 10_000]),
        "approve_buy_ins": rng.random() < 0.2,
        "dealers_choice": rng.random() < 0.3,
        "hole_card_tiebreak": rng.random() < 0.2,
        "hands_per_game": rng.choice([0, 1, 2]),
        "time_bank_seconds": rng.choice([0, 30]),
        "sit_out_minutes": rng.choice([0, 1]),
        "rake_basis_points": rng.choice([0, 0, 500, 2000]),
        "rake_cap": rng.choice([0, 7]),
        "seven_deuce_bounty": rng.choice([0, 15]),
        "bomb_pot_every": rng.choice([0, 0, 0, 1, 3]),
    }


def random_table(rng, game):
    games = tuple(dict.fromkeys([game, *rng.sample(EVERY_GAME, rng.choice([0, 0, 2]))]))
    most = min(find_game_and_limit(spec)[0].max_players for spec in games)
    seats = rng.choice([rng.randint(2, most), most])
    settings = Settings(games=games, seats=seats, manual=rng.random() < 0.1, **random_options(rng))
    return open_table(settings, hosts=(OWNER.id,), house_bots=BOTS if rng.random() < 0.25 else ())


def random_action(rng, hand):
    """Any legal action, leaning to those that keep a hand going."""
    legal = hands.legal(hand)
    (kind,) = rng.choices(legal.actions, [_WEIGHTS.get(kind, 1) for kind in legal.actions])
    cards = hand.players[hand.turn].cards
    if kind in ("bet", "raise"):
        sizes = [legal.min_to, legal.min_to, legal.max_to, rng.randint(legal.min_to, legal.max_to)]
        return hands.Action(kind, hand.turn, rng.choice(sizes))
    if kind == "discard":
        count = rng.choice([legal.max_discards, rng.randint(legal.min_discards, legal.max_discards)])
        return hands.Action(kind, hand.turn, cards=tuple(rng.sample(cards, count)))
    return hands.Action(kind, hand.turn, cards=rng.choice([None, cards[:1]]) if kind == "show" else None)


def next_move(rng, table, now):
    """What moves the game on, and when. It is never refused."""
    hand, clock = table.live_hand, table.clock
    if clocks.wants_odds(table):
        return commands.PostOdds(table.hand_number, clocks.cards_dealt(hand), (0.5,) * len(hand.players)), now
    if clock is None:
        if table.settings.manual:
            return commands.Deal(), now
        return commands.Tick(), max(now, clocks.dealer_due_at(table))
    if rng.random() < 0.04 and not table.settings.manual:
        return commands.Tick(), max(now, clock.ends + rng.choice([0, 0, 0, 10 * clocks.OUTAGE_MS]))
    seat = table.seat(clock.seat)
    person, now = Person(seat.player, seat.name), now + rng.choice([300, 300, 30_000])
    if hand is None:
        return commands.Choose(person, rng.choice(table.settings.games)), now
    kind, _, amount, cards = random_action(rng, hand)
    return commands.Act(person, table.hand_number, kind, table.turn, amount, cards), now


def interruption(rng, table):
    """Anything else that people do. Much of it is refused."""
    seated = [Person(seat.player, seat.name) for _, seat in table.occupied()]
    anyone = rng.choice(PEOPLE)
    person = rng.choice([who for who in seated if who in PEOPLE] or PEOPLE)
    target = rng.choice([*seated, anyone]).id
    host = rng.choice([OWNER, OWNER, None, person])
    chips = rng.choice([-5, 0, 1, 3, 12, 25, 60, 150, 300, 10**14])
    seat = rng.choice([None, None, rng.randint(-1, 10)])
    asked = [(seat.player, seat.requested) for _, seat in table.occupied() if seat.requested]
    cards = rng.choice([None, (), ("As",), ("??",), ("junk", "junk")])
    games = rng.sample(EVERY_GAME, rng.randint(1, 2))
    changes = rng.choice([random_options(rng), {"seats": rng.randint(1, 10)}, {"games": games}, {"ante": "1"}])
    choices = [
        (8, commands.Sit(anyone, chips, seat)),
        (2, commands.Reserve(anyone, seat)),
        (2, commands.Wait(anyone)),
        (6, commands.TopUp(person, chips)),
        (2, commands.SitOut(person)),
        (6, commands.SitIn(person)),
        (2, commands.Leave(anyone)),
        (3, commands.Prefer(person, *(rng.random() < 0.5 for _ in range(3)))),
        (3, commands.Act(person, table.hand_number, rng.choice(_KINDS), table.turn, rng.choice([None, chips]), cards)),
        (3 if table.live_hand else 25, commands.Act(person, table.hand_number, rng.choice(["show", "rabbit"]))),
        (1, commands.Choose(person, games[0])),
        (3, commands.Tick()),
        (0.5, commands.Deal(seat)),
        (0.5, commands.PostOdds(table.hand_number, clocks.cards_dealt(table.hand) if table.hand else 0, (1.0,))),
        (8 * len(asked), commands.Approve(host, *rng.choice(asked or [(target, chips)]))),
        (1, commands.Decline(host, target)),
        (0.3, commands.Pause(host)),
        (20 * table.paused, commands.Resume(host)),
        (1, commands.Remove(host, target)),
        (1, commands.ForceSitOut(host, target)),
        (2, commands.CorrectStack(host, target, rng.choice([chips, -chips]))),
        (1, commands.Configure(host, changes)),
        (1, commands.AddBot(host, BOTS)),
        (0.5, commands.SetHost(host, target, rng.random() < 0.5)),
        (0.5, commands.CallBombPot(host)),
        (0.2, commands.ReplaceLink(host)),
    ]
    return rng.choices([command for _, command in choices], [weight for weight, _ in choices])[0]


def should_be_playing(table):
    people = [number for number in table.ready_seats() if not table.seat(number).bot]
    return table.live_hand is not None or bool(people and len(table.ready_seats()) > 1 and not table.paused)


def evening(seed, game, length) -> Iterator[Step]:
    """Every command that the table accepts, until the host has ended the game."""
    rng, shuffle = random.Random(f"{seed} {game}"), seeded_shuffle(seed)
    table, now = random_table(rng, game), 0
    arrivals = [commands.Sit(person, rng.choice([20, 45, 300])) for person in PEOPLE[: rng.randint(2, 12)]]
    for count in range(length + 1_000):
        must_pass = False
        if arrivals:
            command = arrivals.pop()
        elif count >= length and not table.closing:
            command, must_pass = commands.EndGame(OWNER), True
        elif should_be_playing(table) and rng.random() < (0.8 if table.live_hand else 0.4):
            assert table.settings.manual or clocks.deadline(table) is not None, "The table is stuck."
            (command, now), must_pass = next_move(rng, table, now), True
        else:
            command = interruption(rng, table)
        try:
            after, events = apply(table, command, now, shuffle, offers=Offers(1, lambda: _OFFERED))
        except PokerError:
            if must_pass:
                raise
            continue
        assert not must_pass or after != table, "The table is stuck."
        yield Step(table, command, now, after, events)
        table = after
        if table.closed:
            return
    raise AssertionError("The last hand never ended.")

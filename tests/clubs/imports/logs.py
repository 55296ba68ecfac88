"""PokerNow's files, written for tests: by hand with `log_of`, or from random play with `played_log`."""

import csv
import io
import random
import re
from collections import Counter
from datetime import UTC, datetime, timedelta

from engine import hand as hands
from engine.catalog import GAMES
from engine.deck import Deck
from engine.hand import Action, Opening, Player, Post, Rules

START = datetime(2023, 3, 10, 20, 0, tzinfo=UTC)
SUITS = str.maketrans({"c": "♣", "d": "♦", "h": "♥", "s": "♠", "T": "10"})
TITLES = {
    "holdem": "No Limit Texas Hold'em",
    "omaha": "Pot Limit Omaha Hi",
    "omaha8": "Pot Limit Omaha Hi/Lo 8 or Better",
}


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode()


def rows_of(entries, start=START):
    """Newest first. Each three entries share a moment, as many do in real logs."""
    rows = []
    for number, entry in enumerate(entries):
        at = start + timedelta(seconds=7 * (number // 3), milliseconds=250)
        order = round(at.timestamp() * 1000) * 100 + number % 3
        rows.append([entry, at.isoformat(timespec="milliseconds").replace("+00:00", "Z"), str(order)])
    return [["entry", "at", "order"], *reversed(rows)]


def entries_of(text, **tokens):
    """`<Ann>` stands for "Ann @ id-ann", or for whatever `tokens` gives, and `[As Kd]` for cards."""
    text = re.sub(r"\{([^}]*)\}", lambda found: cards(found[1].split()), text)
    lines = [line.strip() for line in text.strip().splitlines() if line.strip()]
    return [re.sub(r"<(\w+)>", lambda found: f'"{tokens.get(found[1]) or token(found[1])}"', line) for line in lines]


def log_of(text, start=START, **tokens):
    return as_csv(rows_of(entries_of(text, **tokens), start))


def ledger_of(*stays, start=START):
    """A stay is a name, its first and last minute or None, the buy-in, and what was taken out."""
    rows = [["player_nickname", "player_id", "session_start_at", "session_end_at", "buy_in", "buy_out", "stack", "net"]]
    for name, first, last, buy_in, out in stays:
        times = [
            "" if at is None else f"{start + timedelta(minutes=at):%Y-%m-%dT%H:%M:%S}.120Z" for at in (first, last)
        ]
        ends = ["", out] if last is None else [out, 0]
        rows.append([*token(name).split(" @ "), *times, buy_in, *ends, out - buy_in])
    return as_csv(rows)


def token(name):
    return f"{name} @ id-{name.lower()}"


def cards(plain):
    return ", ".join(card.translate(SUITS) for card in plain)


def played_log(count, seed=0, names=("Ann", "Bob", "Cy", "Di", "Ed", "Flo"), start=START):
    """Returns the entries of `count` hands in cents, as Ann downloaded them, and each name's net."""
    rng, entries, nets = random.Random(seed), [], Counter()
    for number in range(1, count + 1):
        game = GAMES[rng.choice(list(TITLES))]
        seated = sorted(rng.sample(range(len(names)), rng.randint(2, len(names))))
        first = rng.randrange(len(seated))
        players = [Player(names[seat], seat, rng.randint(40, 3000)) for seat in seated[first:] + seated[:first]]
        small, big = (1, 0) if len(players) == 2 else (0, 1)
        rules = Rules(game, "no-limit" if game.key == "holdem" else "pot-limit", 20, 20, 10, run_it_twice=True)
        posts = (Post("small_blind", small, 10), Post("big_blind", big, 20))
        hand, events = hands.start(Opening(rules, tuple(players), posts, Deck(tuple(rng.sample(game.pack, 52)), "")))
        while hand.phase != "over":
            hand, happened = hands.apply(hand, _random_action(hand, rng))
            events += happened
        by_seat = sorted(players, key=lambda player: player.seat)
        stacks = " | ".join(f'#{p.seat + 1} "{token(p.id)}" ({p.stack / 100:.2f})' for p in by_seat)
        entries += [
            f'-- starting hand #{number} (id: h{number})  {TITLES[game.key]} (dealer: "{token(players[-1].id)}") --',
            f"Player stacks: {stacks}",
            *_worded(events, names),
            f"-- ending hand #{number} --",
        ]
        nets.update(
            {before.id: after.stack - before.stack for before, after in zip(players, hand.players, strict=True)}
        )
    return entries, nets


def _random_action(hand, rng):
    if hand.phase == "deal":
        return Action("deal")
    legal = hands.legal(hand)
    weights = {"fold": 5 if legal.call else 0, "bet": 3, "raise": 1.5}
    (kind,) = rng.choices(legal.actions, [weights.get(kind, 5) for kind in legal.actions])
    return Action(
        kind, hand.turn, rng.choice([legal.min_to, legal.min_to, legal.max_to]) if kind in ("bet", "raise") else None
    )


def _worded(events, names):
    bets, street = Counter(), ""
    for event in events:
        kind, who = event["type"], f'"{token(names[event.get("seat", 0)])}"'
        if kind in ("post", "call", "bet", "raise"):
            bets[who] += event["amount"]
            verb = {"call": "calls", "bet": "bets", "raise": "raises to"}.get(kind) or f"posts a {event['kind']} of"
            yield f"{who} {verb.replace('_', ' ')} {bets[who] / 100:.2f}{' and go all in' * event['all_in']}"
        elif kind in ("fold", "check"):
            yield f"{who} {kind}s"
        elif kind == "hole" and event["audience"] == names[0]:
            yield f"Your hand is {cards(event['cards'])}"
        elif kind == "street":
            bets, street = Counter(), event["name"].title()
        elif kind == "board":
            yield f"{street}{' (second run)' * event['run']}:  [{cards(event['cards'])}]"
        elif kind == "show":
            yield f"{who} shows a {cards(event['cards'])}."
        elif kind == "uncalled":
            yield f"Uncalled bet of {event['amount'] / 100:.2f} returned to {who}"
        elif kind == "award":
            yield f"{who} collected {event['amount'] / 100:.2f} from pot"


# Ann wins 1.50 at a showdown, and never shows what she folds in the second hand.
TWO_HANDS = """
    -- starting hand #1  (No Limit Texas Hold'em) (dealer: <Ann>) --
    Player stacks: #1 <Ann> (20.00) | #4 <Bob> (20.00) | #7 <Cy> (20.00)
    Your hand is {As Kd}
    <Bob> posts a small blind of 0.25
    <Cy> posts a big blind of 0.50
    <Ann> raises to 1.25
    <Bob> folds
    <Cy> calls 1.25
    Flop:  [{Ah 7c 2d}]
    <Cy> checks
    <Ann> checks
    Turn: {Ah 7c 2d} [{9s}]
    <Cy> checks
    <Ann> checks
    River: {Ah 7c 2d 9s} [{3h}]
    <Cy> checks
    <Ann> checks
    <Ann> shows a {As Kd}.
    <Ann> collected 2.75 from pot with Pair, A's (combination: {As Ah Kd 9s 7c})
    -- ending hand #1 --
    -- starting hand #2  (No Limit Texas Hold'em) (dealer: <Bob>) --
    Player stacks: #1 <Ann> (21.50) | #4 <Bob> (19.75) | #7 <Cy> (18.75)
    Your hand is {Qh 4s}
    <Cy> posts a small blind of 0.25
    <Ann> posts a big blind of 0.50
    <Bob> raises to 2.00
    <Cy> folds
    <Ann> folds
    Uncalled bet of 1.50 returned to <Bob>
    <Bob> collected 1.25 from pot
    -- ending hand #2 --
"""
FIRST_HAND = TWO_HANDS[: TWO_HANDS.index("    -- starting hand #2")]

"""Writing a hand in the Poker Hand History format, with the extension that docs/replay.md describes."""

import json
from collections.abc import Callable, Iterable
from datetime import UTC

from engine.cards import UNKNOWN
from engine.events import CardsEvent
from engine.history.house_rules import decided_by_tiebreak
from engine.history.phh import GAME_CODES, HOUSE_RULES, HOUSE_SWITCHES, LIMIT_CODES
from engine.history.phh_posts import ForcedBets
from engine.history.played import Participant, PlayedHand

Amount = Callable[[int], str]

_VARIANTS = {(key, limit): first + rest for first, limit in LIMIT_CODES.items() for rest, key in GAME_CODES.items()}
_VERBS = {"fold": "f", "check": "cc", "call": "cc", "bring_in": "pb", "muck": "sm"}
_json = json.JSONEncoder(ensure_ascii=False).encode


def write(hand: PlayedHand) -> str:
    rules, players, decimals = hand.rules, hand.players.values(), hand.decimals
    amount: Amount = (lambda chips: f"{chips / 10**decimals:.{decimals}f}") if decimals else str
    forced = ForcedBets.nearest_to(hand.posts, len(players))
    started = hand.started_at.astimezone(UTC)
    actions = "".join([f'  "{action}",\n' for action in _actions(hand, amount)])

    lines = [
        f'variant = "{_variant(hand, forced)}"',
        f"ante_trimming_status = {'true' if forced.trimmed else 'false'}",
        f"antes = {_list(map(amount, forced.antes))}",
    ]
    if rules.game.has_blinds:
        lines.append(f"blinds_or_straddles = {_list(map(amount, forced.blinds))}")
    else:
        lines.append(f"bring_in = {amount(rules.bring_in)}")
    if rules.limit == "fixed-limit":
        lines += [f"small_bet = {amount(rules.min_bet)}", f"big_bet = {amount(rules.big_bet)}"]
    else:
        lines.append(f"min_bet = {amount(rules.min_bet)}")
    lines += [
        f"starting_stacks = {_list([amount(player.starting_stack) for player in players])}",
        f"actions = [\n{actions}]",
        f"hand = {hand.id}",
        f"table = {_text(hand.table_name)}",
        f"seat_count = {hand.seats}",
        f"seats = {[player.seat + 1 for player in players]}",
        f"players = {_list([_text(player.name) for player in players])}",
        f"finishing_stacks = {_list([amount(player.finishing_stack) for player in players])}",
        f"winnings = {_list([amount(player.won) for player in players])}",
        f"year = {started.year}\nmonth = {started.month}\nday = {started.day}",
        f'time = {started.time().isoformat("seconds")}\ntime_zone = "UTC"',
    ]
    if hand.tournament:
        lines += [f"event = {_text(hand.tournament.name)}", f"level = {hand.level or 1}"]
    if hand.is_imported:
        lines.append("_imported = true")
    if house := _house_rules(hand, forced, amount):
        lines.append(f"{HOUSE_RULES} = {{ {', '.join(house)} }}")
    return "\n".join(lines) + "\n"


def entry(hand: PlayedHand) -> str:
    return f"[{hand.id}]\n{write(hand)}\n"


def _list(values: Iterable[str]) -> str:
    return f"[{', '.join(values)}]"


def _text(text: str) -> str:
    """A JSON string is valid TOML unless it has control characters, so those become spaces."""
    return _json(text if text.isprintable() else "".join([c if c.isprintable() else " " for c in text]))


def _variant(hand: PlayedHand, forced: ForcedBets) -> str:
    """If ignoring our extension would pay the wrong player, the hand gets a code that other readers refuse."""
    game, limit = hand.rules.game.key, hand.rules.limit
    short_ante = not forced.trimmed and min([p.starting_stack for p in hand.players.values()]) < hand.post_size("ante")
    needs_extension = hand.bounties or short_ante or len(hand.boards) > 1 or decided_by_tiebreak(hand)
    return f"{game}:{limit}" if needs_extension or (game, limit) not in _VARIANTS else _VARIANTS[game, limit]


def _house_rules(hand: PlayedHand, forced: ForcedBets, amount: Amount) -> list[str]:
    rules = hand.rules
    house = []
    if hand.decimals:
        house.append(f"decimals = {hand.decimals}")
    if set(forced.posts(rules.min_bet)) != set(hand.posts):
        posts = [f'["p{player + 1}", "{kind}", {amount(size)}]' for kind, player, size in hand.posts]
        house.append(f"posts = {_list(posts)}")
    if rules.limit == "pot-limit" and all(post.kind != "small_blind" for post in hand.posts):
        house.append(f"small_blind = {amount(rules.small_blind)}")
    if hand.rake:
        house.append(f"rake = {amount(hand.rake)}")
    if hand.bounties:
        house.append(f"seven_deuce_bounty = {amount(rules.seven_deuce_bounty)}")
    return house + [f"{name} = true" for name in HOUSE_SWITCHES if getattr(rules, name)]


def _actions(hand: PlayedHand, amount: Amount) -> list[str]:
    labels = {seat: f"p{index}" for index, seat in enumerate(hand.players, 1)}
    dealt = dict.fromkeys(hand.players, 0)
    second_run_due = len(hand.boards) > 1
    actions = []
    for street in hand.streets:
        for move in street.moves:
            match move["type"]:
                case "fold" | "check" | "call" | "bring_in" | "muck":
                    actions.append(f"{labels[move['seat']]} {_VERBS[move['type']]}")
                case "bet" | "raise":
                    actions.append(f"{labels[move['seat']]} cbr {amount(move['to'])}")
                case "deal":
                    seat = move["seat"]
                    actions.append(f"d dh {labels[seat]} {_cards_dealt(hand, hand.players[seat], move, dealt[seat])}")
                    dealt[seat] += len(move["cards"])
                case "board":
                    actions.append(f"d db {''.join(move['cards'])}")
                case "draw" | "discard":
                    actions.append(f"{labels[move['seat']]} sd {''.join(move['cards'])}".rstrip())
                case "show" if hand.players[move["seat"]].mucked:
                    actions.append(_show_as_comment(labels, move))
                case "show":
                    actions.append(f"{labels[move['seat']]} sm {''.join(move['cards'])}")
                case "run_twice" if second_run_due:
                    actions.append("d rt")
                    second_run_due = False
    return actions + [_show_as_comment(labels, show) for show in hand.late_shows]


def _cards_dealt(hand: PlayedHand, player: Participant, deal: CardsEvent, before: int) -> str:
    """As in most records, a card shown later is named at its deal. In a draw game that deal is not known."""
    cards = deal["cards"]
    if player.shown and UNKNOWN in cards and not hand.rules.game.has_draws:
        cards = [*player.cards, UNKNOWN][before : before + len(cards)]
    return "".join(cards)


def _show_as_comment(labels: dict[int, str], show: CardsEvent) -> str:
    """Other readers refuse a show that has no part in the showdown, so it is written as a comment."""
    return f"# {labels[show['seat']]} shows {''.join(show['cards'])}"

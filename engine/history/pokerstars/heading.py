"""The lines from the title to the forced bets."""

from zoneinfo import ZoneInfo

from engine.history.house_rules import posts_made
from engine.history.played import PlayedHand, TournamentFacts
from engine.history.pokerstars.wording import Wording, dollars, table_name

GAME_NAMES = {
    "holdem": "Hold'em",
    "short-deck": "6+ Hold'em",
    "omaha": "Omaha",
    "omaha8": "Omaha Hi/Lo",
    "omaha5": "5 Card Omaha",
    "omaha5-8": "5 Card Omaha Hi/Lo",
    "omaha6": "6 Card Omaha",
    "courchevel": "Courchevel",
    "courchevel8": "Courchevel Hi/Lo",
    "stud": "7 Card Stud",
    "stud8": "7 Card Stud Hi/Lo",
    "razz": "Razz",
    "draw": "5 Card Draw",
    "27-single": "Single Draw 2-7 Lowball",
    "27-triple": "Triple Draw 2-7 Lowball",
    "badugi": "Badugi",
}
_LIMITS = {"no-limit": "No Limit", "pot-limit": "Pot Limit", "fixed-limit": "Limit"}
_POSTS = {
    "ante": "the ante",
    "big_blind_ante": "the ante",
    "small_blind": "small blind",
    "big_blind": "big blind",
    "straddle": "straddle",
    "entry_blind": "big blind",
    "dead_blind": "small blind",
}
_NUMERALS = {"C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


def heading(hand: PlayedHand, words: Wording) -> list[str]:
    facts = hand.tournament
    table = f"{facts.id} {hand.table_id}" if facts else table_name(hand.table_name)
    button = "" if hand.button is None else f" Seat #{hand.button + 1} is the button"
    bounty = f", {dollars(facts.decimals)(facts.bounty)} bounty" if facts and facts.bounty else ""
    seats = [
        f"Seat {seat + 1}: {words.names[seat]} ({words.amount(hand.players[seat].starting_stack)} in chips{bounty})"
        for seat in sorted(hand.players)
    ]
    return [_title(hand, words), f"Table '{table}' {hand.seats}-max{button}", *seats, *_posts(hand, words)]


def _title(hand: PlayedHand, words: Wording) -> str:
    rules = hand.rules
    game = f"{GAME_NAMES[rules.game.key]} {_LIMITS[rules.limit]}"
    sizes = (rules.min_bet, rules.big_bet) if rules.limit == "fixed-limit" else (rules.small_blind, rules.min_bet)
    stakes = "/".join(map(words.amount, sizes))
    eastern = hand.started_at.astimezone(ZoneInfo("America/New_York")).isoformat(" ")[:19].replace("-", "/")
    if facts := hand.tournament:
        what = f"Tournament #{facts.id}, {_price(facts)} {game} - Level {_roman(hand.level or 1)} ({stakes})"
    else:
        what = f" {game} ({stakes} USD)"
    return f"PokerStars Hand #{hand.id}: {what} - {eastern} ET"


def _price(facts: TournamentFacts) -> str:
    """PokerStars ends the price with the room's fee, which here is 0."""
    parts = (facts.buy_in, facts.bounty, 0) if facts.bounty else (facts.buy_in, 0)
    return "+".join(map(dollars(facts.decimals), parts)) + " USD" if any(parts) else "Freeroll "


def _roman(number: int) -> str:
    written = ""
    for numeral, worth in _NUMERALS.items():
        times, number = divmod(number, worth)
        written += numeral * times
    return written


def _posts(hand: PlayedHand, words: Wording) -> list[str]:
    """Antes come first. A dead blind is written as an ante, which is dead money too, where trackers would misread it.

    They take the first small blind as live, and they expect a dead blind to have the small blind's full size.
    """
    made = posts_made(hand)
    has_small_blind = any(post["kind"] == "small_blind" for post in made)
    posts: list[tuple[int, str, int]] = []
    for post in made:
        seat, kind, chips = post["seat"], post["kind"], post["amount"]
        entering = (seat, "big blind", hand.rules.min_bet)
        is_short = kind == "dead_blind" and chips < hand.post_size(kind)
        if is_short or (kind == "dead_blind" and not has_small_blind and entering not in posts):
            posts.append((seat, _POSTS["ante"], chips))
        elif kind == "dead_blind" and entering in posts:
            posts[posts.index(entering)] = (seat, "small & big blinds", hand.rules.min_bet + chips)
        else:
            posts.append((seat, _POSTS[kind], chips))
    posts.sort(key=lambda post: post[1] != "the ante")
    lines = [f"{words.names[seat]}: posts {what} {words.amount(chips)}" for seat, what, chips in posts]
    for post in made:
        if post["all_in"]:
            lines[max(place for place, (seat, _, _) in enumerate(posts) if seat == post["seat"])] += " and is all-in"
    return lines

"""Writing a hand as Open Hand History 1.4.7."""

from collections.abc import Callable
from typing import Any

from engine.cards import UNKNOWN
from engine.history.document import compact, in_utc
from engine.history.house_rules import Inexpressible, first_round, posts_made, require_common_payout
from engine.history.played import Move, PlayedHand, PlayedPot, TournamentFacts, seat_of
from engine.language import gettext_noop

Json = dict[str, Any]
Amount = Callable[[int], float]

VERSION = "1.4.7"
SITE = "Pokersite"
PLAY_MONEY = "XPM"

# The specification also lists stud and draw, but has no names for their streets and no action for a discard.
GAME_TYPES = {"holdem": "Holdem", "omaha": "Omaha", "omaha8": "OmahaHiLo"}
_BET_TYPES = {"no-limit": "NL", "pot-limit": "PL", "fixed-limit": "FL"}
_POSTS = {
    "ante": "Post Ante",
    "big_blind_ante": "Post Ante",
    "small_blind": "Post SB",
    "big_blind": "Post BB",
    "straddle": "Straddle",
    "entry_blind": "Post Extra Blind",
    "dead_blind": "Post Dead",
}


def write(hand: PlayedHand) -> str:
    rules = hand.rules
    if rules.game.key not in GAME_TYPES:
        raise Inexpressible(gettext_noop("This format cannot describe %(game)s."), rules.game.name)
    require_common_payout(hand)
    assert hand.button is not None
    amount = _in_units(hand.decimals)
    facts = hand.tournament
    bounty = {"player_bounty": _in_units(facts.decimals)(facts.bounty)} if facts and facts.bounty else {}
    ohh = {
        "spec_version": VERSION,
        "site_name": SITE,
        "network_name": SITE,
        "internal_version": VERSION,
        "tournament": facts is not None,
        **({"tournament_info": _tournament(facts)} if facts else {}),
        "game_number": str(hand.id),
        "start_date_utc": in_utc(hand.started_at),
        "table_name": hand.table_name,
        "game_type": GAME_TYPES[rules.game.key],
        "bet_limit": {"bet_type": _BET_TYPES[rules.limit], "bet_cap": 0},
        "table_size": hand.seats,
        "currency": PLAY_MONEY,
        "dealer_seat": hand.button + 1,
        "small_blind_amount": amount(rules.small_blind),
        "big_blind_amount": amount(rules.min_bet),
        "ante_amount": amount(hand.post_size("ante", "big_blind_ante")),
        **({"hero_player_id": hand.viewer.seat + 1} if hand.viewer else {}),
        "flags": ["Run_It_Twice"] * (len(hand.boards) > 1) + ["Observed"] * (hand.viewer is None),
        "players": [
            {"id": seat + 1, "seat": seat + 1, "name": p.name, "starting_stack": amount(p.starting_stack), **bounty}
            for seat, p in sorted(hand.players.items())
        ],
        "rounds": _rounds(hand, amount),
        "pots": [_pot(number, pot, amount) for number, pot in enumerate(hand.pots)],
    }
    return compact({"ohh": ohh}) + "\n"


def entry(hand: PlayedHand) -> str:
    return write(hand) + "\n"


def _in_units(decimals: int) -> Amount:
    """A table's sums have at most 15 digits, which a float keeps."""
    unit: int = 10**decimals
    return (lambda chips: chips / unit) if decimals else int


def _tournament(facts: TournamentFacts) -> Json:
    amount = _in_units(facts.decimals)
    return {
        "tournament_number": str(facts.id),
        "name": facts.name,
        "start_date_utc": in_utc(facts.started_at),
        "currency": PLAY_MONEY,
        "buyin_amount": amount(facts.buy_in),
        "fee_amount": 0,
        "bounty_fee_amount": amount(facts.bounty),
        "initial_stack": facts.starting_stack,
        "type": "STT" if facts.single_table else "MTT",
        "flags": ["SNG"] * facts.sit_and_go + ["Bounty"] * (facts.bounty > 0),
        "speed": {"type": "Normal", "round_time": facts.level_seconds},
    }


def _rounds(hand: PlayedHand, amount: Amount) -> list[Json]:
    """Every show goes in the last round, and a second run repeats its streets."""
    streets = hand.streets[:-1] if hand.had_showdown else hand.streets
    plays = [(street.name, street.board, street.moves) for street in streets]
    plays[0] = ("preflop", [], [*posts_made(hand), *first_round(hand)])
    shows: list[Move] = [move for street in hand.streets for move in street.moves if move["type"] in ("show", "muck")]
    rounds: list[Json] = []
    count = 0
    for name, board, moves in [*plays, ("showdown", [], [*shows, *hand.late_shows])]:
        actions = []
        for move in moves:
            if (move["type"] != "show" or name == "showdown") and (action := _action(move, amount)):
                count += 1
                actions.append({"action_number": count, "player_id": seat_of(move) + 1, **action})
        if actions or board:
            cards = {"cards": board} if board else {}
            rounds.append({"id": len(rounds), "street": name.capitalize(), **cards, "actions": actions})
    return rounds


def _action(move: Move, amount: Amount) -> Json | None:
    """A raise's amount is what it adds. An uncalled bet stays in it, and readers take it back out."""
    match move["type"]:
        case "fold" | "check":
            return {"action": move["type"].capitalize()}
        case "post" | "call" | "bet" | "raise":
            name = _POSTS[move["kind"]] if move["type"] == "post" else move["type"].capitalize()
            return {"action": name, "amount": amount(move["amount"]), "is_allin": move["all_in"]}
        case "deal" if UNKNOWN not in move["cards"]:
            return {"action": "Dealt Cards", "cards": move["cards"]}
        case "show":
            return {"action": "Shows Cards", "cards": move["cards"]}
        case "muck":
            return {"action": "Mucks Cards"}
    return None


def _pot(number: int, pot: PlayedPot, amount: Amount) -> Json:
    won: dict[int, int] = {}
    for award in pot.awards:
        won[award["seat"]] = won.get(award["seat"], 0) + award["amount"]
    wins = [{"player_id": seat + 1, "win_amount": amount(chips)} for seat, chips in won.items()]
    return {"number": number, "amount": amount(pot.amount), "rake": amount(pot.rake), "player_wins": wins}

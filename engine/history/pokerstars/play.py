"""The streets, from the deal to the last bet."""

from collections.abc import Sequence

from engine.cards import UNKNOWN
from engine.events import BetEvent, CallEvent
from engine.hand.forced_bets import DEAD_POSTS
from engine.history.house_rules import first_round
from engine.history.played import Move, PlayedHand, PlayedStreet, seat_of
from engine.history.pokerstars.wording import Wording, bracketed

RUNS = ("FIRST ", "SECOND ")

# The one draw of a single-draw game has no title.
_TITLES = {
    "preflop": "HOLE CARDS",
    "flop": "FLOP",
    "turn": "TURN",
    "river": "RIVER",
    "third street": "3rd STREET",
    "fourth street": "4th STREET",
    "fifth street": "5th STREET",
    "sixth street": "6th STREET",
    "seventh street": "RIVER",
    "predraw": "DEALING HANDS",
    "first draw": "FIRST DRAW",
    "second draw": "SECOND DRAW",
    "third draw": "THIRD DRAW",
}


def play(hand: PlayedHand, words: Wording) -> list[str]:
    boards = hand.boards
    run_twice = {street.name for street in hand.streets if street.run}
    seen: dict[int, list[str]] = {seat: [] for seat in hand.players}
    lines = []
    for street in hand.streets:
        is_first = street is hand.streets[0]
        if title := _TITLES.get(street.name):
            run = RUNS[street.run] if street.name in run_twice else ""
            board = _board(street, boards[street.run]) if street.board and not is_first else ""
            lines.append(f"*** {run}{title} ***{board}")
        bets = _blinds(street) if is_first else {}
        for move in first_round(hand) if is_first else street.moves:
            if move["type"] == "board" and is_first:
                lines.append(f"*** PRE-FLOP *** {bracketed(move['cards'])}")
            elif line := _line(hand, words, move, bets, seen):
                lines.append(line)
    return lines


def _board(street: PlayedStreet, board: list[str]) -> str:
    """A flop is written whole, even if part of it came early."""
    place = board.index(street.board[0])
    if street.name == "flop" or not place:
        return f" {bracketed(board[: place + len(street.board)])}"
    return f" {bracketed(board[:place])} {bracketed(street.board)}"


def _blinds(street: PlayedStreet) -> dict[int, int]:
    posts = [move for move in street.moves if move["type"] == "post"]
    return {post["seat"]: post["amount"] for post in posts if post["kind"] not in ("ante", *DEAD_POSTS)}


def _line(hand: PlayedHand, words: Wording, move: Move, bets: dict[int, int], seen: dict[int, list[str]]) -> str:
    """Also updates `bets`, each player's total this round, and `seen`, those of their cards that the viewer knows."""
    seat = seat_of(move)
    match move["type"]:
        case "fold":
            # The format has no other place for cards that a folded player showed afterwards.
            shown = hand.players[seat].shown
            return f"{words.names[seat]}: folds {bracketed(shown)}" if shown else f"{words.names[seat]}: folds"
        case "check":
            return f"{words.names[seat]}: checks"
        case "call" | "bet" | "raise" | "bring_in":
            return f"{words.names[seat]}: {_wager(words, move, bets)}{' and is all-in' if move['all_in'] else ''}"
        case "deal" if move["cards"][-1] != UNKNOWN:
            new = [card for card in move["cards"] if card != UNKNOWN]
            old = f"{bracketed(seen[seat])} " if seen[seat] else ""
            seen[seat] += new
            return f"Dealt to {words.names[seat]} {old}{bracketed(new)}"
        case "draw":
            seen[seat] = [card for card in seen[seat] if card not in move["cards"]]
            return f"{words.names[seat]}: {_draw(move['cards'], seen[seat])}"
        case "uncalled":
            return f"Uncalled bet ({words.amount(move['amount'])}) returned to {words.names[seat]}"
        case "timeout":
            return f"{words.names[seat]} has timed out"
    return ""


def _wager(words: Wording, move: CallEvent | BetEvent, bets: dict[int, int]) -> str:
    kind, seat, chips = move["type"], move["seat"], move["amount"]
    highest = max(bets.values(), default=0)
    bets[seat] = bets.get(seat, 0) + chips
    if move["type"] == "raise":
        return f"raises {words.amount(move['to'] - highest)} to {words.amount(move['to'])}"
    return f"{'brings in for' if kind == 'bring_in' else kind + 's'} {words.amount(chips)}"


def _draw(discards: Sequence[str], kept: list[str]) -> str:
    if not discards:
        return f"stands pat on {bracketed(kept)}" if kept else "stands pat"
    count = "1 card" if len(discards) == 1 else f"{len(discards)} cards"
    return f"discards {count}" if UNKNOWN in discards else f"discards {count} {bracketed(discards)}"

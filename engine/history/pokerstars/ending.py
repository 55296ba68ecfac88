"""The showdown and the summary."""

from engine.cards import UNKNOWN
from engine.history.played import Participant, PlayedHand, seat_of
from engine.history.pokerstars.descriptions import describe
from engine.history.pokerstars.play import RUNS
from engine.history.pokerstars.wording import Wording, bracketed

_FOLDED = {
    "preflop": "before Flop",
    "flop": "on the Flop",
    "turn": "on the Turn",
    "river": "on the River",
    "third street": "on the 3rd Street",
    "fourth street": "on the 4th Street",
    "fifth street": "on the 5th Street",
    "sixth street": "on the 6th Street",
    "seventh street": "on the River",
    "predraw": "before the Draw",
    "draw": "after the Draw",
    "first draw": "after the 1st Draw",
    "second draw": "after the 2nd Draw",
    "third draw": "after the 3rd Draw",
}


def ending(hand: PlayedHand, words: Wording) -> list[str]:
    boards = hand.boards
    results: dict[int, list[str]] = {}  # For each player who showed down, how each run went.
    lines = []
    if hand.had_showdown:
        for run, board in enumerate(boards or [[]]):
            lines.append(f"*** {RUNS[run] if len(boards) > 1 else ''}SHOW DOWN ***")
            lines += _showdown(hand, words, run, board, results)
    else:
        lines += _uncontested(hand, words, boards[0] if boards else [])

    lines += ["*** SUMMARY ***", _total(hand, words)]
    if len(boards) > 1:
        lines += ["Hand was run twice", f"FIRST Board {bracketed(boards[0])}", f"SECOND Board {bracketed(boards[1])}"]
    elif boards:
        lines.append(f"Board {bracketed(boards[0])}")
    positions = _positions(hand)
    for seat in sorted(hand.players):
        outcome = _outcome(hand, words, hand.players[seat], results.get(seat))
        lines.append(f"Seat {seat + 1}: {words.names[seat]}{positions.get(seat, '')} {outcome}")
    return lines


def _uncontested(hand: PlayedHand, words: Wording, board: list[str]) -> list[str]:
    winner = next(player for player in hand.players.values() if player.is_live)
    name = words.names[winner.seat]
    show = f"shows {bracketed(winner.shown)}" if winner.shown else "doesn't show hand"
    if len(winner.shown) == len(winner.cards):
        show += f" ({describe(hand, winner, 0, board)})"
    return [f"{name} collected {words.amount(winner.won)} from pot", f"{name}: {show}"]


def _showdown(hand: PlayedHand, words: Wording, run: int, board: list[str], results: dict[int, list[str]]) -> list[str]:
    """Hands that were tabled before a run-out are written only here."""
    order = [seat_of(move) for street in hand.streets for move in street.moves if move["type"] in ("show", "muck")]
    awards = [award for pot in reversed(hand.pots) for award in pot.awards if award["run"] == run and award["amount"]]
    lines = []
    for seat in dict.fromkeys(order):
        player = hand.players[seat]
        if player.mucked:
            lines.append(f"{words.names[seat]}: mucks hand")
            continue
        description = describe(hand, player, run, board)
        won = sum([award["amount"] for award in awards if award["seat"] == seat])
        results.setdefault(seat, []).append(f"{f'won ({words.amount(won)})' if won else 'lost'} with {description}")
        lines.append(f"{words.names[seat]}: shows {bracketed(player.cards)} ({description})")
    for award in awards:
        source = _pot_name(hand, award["pot"])
        lines.append(f"{words.names[award['seat']]} collected {words.amount(award['amount'])} from {source}")
    if len(hand.rules.game.shares) > 1 and not any("LO: " in result[-1] for result in results.values()):
        lines.append("No low hand qualified")
    return lines


def _pot_name(hand: PlayedHand, number: int) -> str:
    if len(hand.pots) == 1:
        return "pot"
    return "main pot" if not number else "side pot" if len(hand.pots) == 2 else f"side pot-{number}"


def _total(hand: PlayedHand, words: Wording) -> str:
    """The total includes the rake. The main pot and side pots do not."""
    parts = [
        f" {_pot_name(hand, number).capitalize()} {words.amount(pot.amount - pot.rake)}."
        for number, pot in enumerate(hand.pots if len(hand.pots) > 1 else ())
    ]
    return f"Total pot {words.amount(hand.total)}{''.join(parts)} | Rake {words.amount(hand.rake)}"


def _positions(hand: PlayedHand) -> dict[int, str]:
    seats = list(hand.players)
    positions = {} if hand.button is None else {hand.button: " (button)"}
    for kind, index, chips in hand.posts:
        if chips and kind in ("small_blind", "big_blind"):
            positions[seats[index]] = f"{positions.get(seats[index], '')} ({kind.replace('_', ' ')})"
    return positions


def _outcome(hand: PlayedHand, words: Wording, player: Participant, results: list[str] | None) -> str:
    if player.folded_on is not None:
        idle = not player.folded_on and player.paid <= hand.post_size("ante")
        return f"folded {_FOLDED[hand.streets[player.folded_on].name]}" + (" (didn't bet)" if idle else "")
    if player.mucked:
        known = player.cards if UNKNOWN not in player.cards else player.shown
        return f"mucked {bracketed(known)}" if known else "mucked"
    if results:
        return f"showed {bracketed(player.cards)} and {', and '.join(results)}"
    return f"collected ({words.amount(player.won)})"

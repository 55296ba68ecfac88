"""One hand of a PokerNow log: its money by the log's own arithmetic, and its record for the engine."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from engine.cards import STANDARD, UNKNOWN, Cards
from engine.catalog import GAMES
from engine.hand import Action, ActionKind, Opening, Player, Post, PostKind, Rules
from engine.history.imported import Bounty, ImportedRecord
from engine.variants import Game, Limit

SEATS = 10
NUMBER = r"\d{1,13}(?:\.\d\d?)?"
# A name may hold anything, so the id is found by the last " @ ".
PLAYER = r'"(.*) @ ([^\s"]+)"'

_MOVE = re.compile(rf"{PLAYER} (.+)", re.DOTALL)
_STACK = re.compile(rf'(?:#(\d\d?) )?"(.{{0,200}}?) @ ([^\s"]+)" \(({NUMBER})\)(?: \| |$)', re.DOTALL)
_WAGER = re.compile(rf"(?P<verb>[a-z ]+?)(?: of| to| with| and all in with)? (?P<amount>{NUMBER})(?P<rest>(?: .*)?)")
_UNCALLED = re.compile(rf"Uncalled bet of ({NUMBER}) returned to {PLAYER}", re.DOTALL)  # English: the log's words.
_BOARD = re.compile(r"(flop|turn|river|undealt cards)(?: \((.+?)\))?:.*\[(.*)\]", re.IGNORECASE)
_BOUNTY = re.compile(rf'"(?:.*?) @ ([^\s"]+)" paid ({NUMBER}) for the [^"]+? bounty to {PLAYER}', re.DOTALL)
_CARD = re.compile(r"(10|[2-9TJQKA])([♣♦♥♠cdhs])(?![a-z])")
_CARDS = {(rank, suit): card for card in STANDARD for rank in {card[0], card[0].replace("T", "10")}
          for suit in (card[1], "♣♦♥♠"["cdhs".index(card[1])])}  # fmt: skip

_POSTS: dict[str, PostKind] = {
    "posts a small blind": "small_blind",
    "posts a big blind": "big_blind",
    "posts a straddle": "straddle",
    "posts a missed big blind": "entry_blind",
    "posts a missing small blind": "dead_blind",
    "posts an ante": "ante",
    "posts a ante": "ante",
}
_BETS = ("calls", "bets", "raises")
_STREETS = ("flop", "turn", "river")


@dataclass
class Stakes:
    """The forced bets at their full size, which a short stack's post does not show."""

    small_blind: int = 0
    big_blind: int = 0
    ante: int = 0


class Seated(NamedTuple):
    seat: int
    id: str
    name: str
    stack: int


def cards_in(text: str) -> Cards:
    return tuple([_CARDS[each] for each in _CARD.findall(text)])


class LoggedHand:
    """Give it each entry from the hand's start until the next hand's. Amounts are in chips."""

    def __init__(self, number: int, title: str, dealer: str | None, stakes: Stakes, decimals: int) -> None:
        self.number, self.title, self.dealer, self.decimals = number, title, dealer, decimals
        self.stakes = stakes
        self.players: dict[str, Seated] = {}
        self.renamed: dict[str, str] = {}  # From an id that a login gave in mid-hand, to the one that was dealt in.
        self.is_finished = False
        self.own_cards: Cards = ()
        self.shown: dict[str, Cards] = {}
        self.text: list[str] = []
        self.problem = ""

        self._paid, self._bets, self._won = Counter[str](), Counter[str](), Counter[str]()
        self._posts: list[tuple[PostKind, str, int]] = []
        self._moves: list[tuple[ActionKind, str | None, int | None, Cards | None]] = []
        self._late_shows: list[tuple[str, Cards]] = []
        self._bounties: list[tuple[str, str, int]] = []
        self._blinds: list[str] = []  # Who posted the small and the big blind.
        self._folded: set[str] = set()
        self._dealt_at: dict[str, int] = {}  # The place of each street among the moves.
        self._second_run: list[tuple[str, Cards]] = []
        self._rabbit: Cards = ()
        self._unreturned = Counter[str]()
        self._is_bomb_pot = self._has_doubtful_raise = False
        self._small_blind = self._big_blind = 0

    def add(self, entry: str) -> None:
        if entry.startswith('"'):
            if "bounty to" in entry and (match := _BOUNTY.fullmatch(entry)):
                self._pay_bounty(self._id(match[1]), self._id(match[4]), self._chips(match[2]))
            elif (match := _MOVE.fullmatch(entry)) and (player := self._id(match[2])) in self.players:
                self._move(player, match[3])
        elif entry.startswith(("Player stacks: ", "Players stacks: ")):  # English: the log's words.
            for place, (seat, name, id, stack) in enumerate(_STACK.findall(entry.partition(": ")[2])):
                self.players[id] = Seated(int(seat) - 1 if seat else place, id, name, self._chips(stack))
                self._note(id, f"has {stack}")
        elif entry.startswith("Your hand is "):  # English: the log's words.
            self.own_cards = cards_in(entry)
        elif entry.startswith("-- ending hand #"):
            self._end()
        elif (match := _UNCALLED.fullmatch(entry)) and (player := self._id(match[3])) in self.players:
            self._bets[player] -= self._chips(match[1])
            self._note(player, f"takes back {match[1]}")
        elif match := _BOARD.match(entry):
            self._deal(match[1].lower(), match[2], cards_in(match[3]))
            self.text.append(entry)

    def nets(self) -> dict[str, int]:
        nets = {id: self._won[id] - self._paid[id] for id in self.players}
        for payer, winner, amount in self._bounties:
            nets[payer] -= amount
            nets[winner] += amount
        return nets

    def in_order(self) -> list[Seated]:
        """The players, from the left of the button."""
        seated = sorted(self.players.values())
        blinds = self._blinds
        if self.dealer in self.players:
            first = self.players[self.dealer].seat + 1
        elif len(seated) == 2:  # Heads-up the small blind is the button, unless the betting shows otherwise.
            after_flop = [id for kind, id, *_ in self._moves[self._dealt_at.get("flop", len(self._moves)) :] if id]
            first = self.players[(after_flop or blinds[-1:] or [seated[0].id])[0]].seat
        else:
            first = self.players[blinds[0]].seat if blinds else 0
        return sorted(seated, key=lambda player: (player.seat - first) % SEATS)

    def record(self) -> ImportedRecord | None:
        """Returns None, and sets `problem`, for a hand of a kind that the engine does not deal."""
        game, limit = _game_of(self.title)
        if game is None or self.problem:
            self.problem = self.problem or "unknown_game"
            return None
        seated, nets = self.in_order(), self.nets()
        index = {player.id: place for place, player in enumerate(seated)}
        bounty = max((amount for *_players, amount in self._bounties), default=0)
        # A bomb pot at the start of a log does not show the big blind.
        sizes = [*(size for *_post, size in self._posts), *(amount for _kind, _id, amount, _ in self._moves if amount)]
        big_blind = self._big_blind or min(sizes, default=0)
        rules = Rules(
            game,
            limit,
            big_blind,
            big_blind * (2 if limit == "fixed-limit" else 1),
            small_blind=self._small_blind or big_blind // 2,
            bomb_pot=self._is_bomb_pot,
            seven_deuce_bounty=bounty,
            raise_by_big_blind=self._has_doubtful_raise and limit != "fixed-limit",
        )
        players = tuple(Player(f"p{place + 1}", each.seat, each.stack) for place, each in enumerate(seated))
        posts = tuple(Post(kind, index[id], size) for kind, id, size in self._posts)
        hidden = (UNKNOWN,) * game.streets[0].down
        actions = [Action("deal", place, cards=hidden) for place in range(len(seated))]
        actions += [Action(kind, index.get(id or ""), amount, cards) for kind, id, amount, cards in self._moves]
        actions += [Action("show", index[id], cards=cards) for id, cards in self._late_shows]
        return ImportedRecord(
            number=self.number,
            seats=SEATS,
            button=self._button(seated),
            opening=Opening(rules, players, posts, None),
            actions=tuple(actions),
            finishing_stacks=tuple(player.stack + nets[player.id] for player in seated),
            bounties=tuple(Bounty(index[payer], index[winner], amount) for payer, winner, amount in self._bounties),
            rabbit=self._rabbit,
        )

    def _button(self, seated: list[Seated]) -> int:
        """A dead button is put on the seat before the first player's."""
        if self.dealer in self.players:
            return self.players[self.dealer].seat
        return seated[-1].seat if len(seated) == 2 else (seated[0].seat - 1) % SEATS

    def _id(self, id: str) -> str:
        return id if id in self.players else self.renamed.get(id, id)

    def _chips(self, amount: str) -> int:
        whole, _point, fraction = amount.partition(".")
        return int(whole + fraction.ljust(2, "0")[: self.decimals])

    def _note(self, player: str, move: str) -> None:
        self.text.append(f"Seat {self.players[player].seat + 1} {move}")  # English: the log's words.

    def _move(self, player: str, move: str) -> None:
        if move in ("folds", "checks"):
            self._decide("fold" if move == "folds" else "check", player)
            self._folded |= {player} if move == "folds" else set()
        elif move.startswith("shows "):
            self._show(player, cards_in(move.removeprefix("shows a ")))
        elif not (match := _WAGER.fullmatch(move)) or not self._wager(player, *match.group("verb", "amount", "rest")):
            return
        self._note(player, move)

    def _wager(self, player: str, verb: str, written: str, rest: str) -> bool:
        """Returns whether it was understood. A bet's amount is the player's total for the street."""
        amount = self._chips(written)
        if "(bomb pot bet)" in rest:
            self._is_bomb_pot = True
            self._post(player, "ante", amount)
        elif verb in _POSTS:
            self._post(player, _POSTS[verb], amount)
        elif verb in _BETS:
            self._bet(player, verb, amount)
        elif verb in ("gained", "wins") or (verb == "collected" and rest.startswith(" from pot")):
            self._won[player] += amount
            if "(hand: " in rest:
                self._show(player, cards_in(rest.partition("(hand: ")[2]))
        else:
            return False
        return True

    def _bet(self, player: str, verb: str, amount: int) -> None:
        """PokerNow sometimes calls it a raise when a player only matches an all-in."""
        is_raise = verb != "calls" and amount > max(self._bets.values(), default=0)
        # It also allows smaller raises than this site does after a straddle, and may after a short all-in.
        all_ins = any(bet and self._is_all_in(id) for id, bet in self._bets.items())
        straddle = not self._dealt_at and any(kind == "straddle" for kind, _id, _size in self._posts)
        self._has_doubtful_raise |= is_raise and (all_ins or straddle)
        self._bets[player] = amount
        self._decide("raise" if is_raise else "call", player, amount if is_raise else None)

    def _decide(self, kind: ActionKind, player: str, amount: int | None = None) -> None:
        """A show that comes before a decision in the first round is a late one, from the hand before."""
        if self.shown and not self._dealt_at:
            self._moves = [move for move in self._moves if move[0] != "show"]
            self.shown, self._late_shows = {}, []
        # A check means nothing once only one player has chips.
        if kind != "check" or sum(id not in self._folded and not self._is_all_in(id) for id in self.players) > 1:
            self._moves.append((kind, player, amount, None))

    def _is_all_in(self, player: str) -> bool:
        return self._paid[player] + self._bets[player] >= self.players[player].stack

    def _post(self, player: str, kind: PostKind, amount: int) -> None:
        self._blinds += [player] if kind in ("small_blind", "big_blind") else []
        if kind in ("ante", "dead_blind"):
            self._paid[player] += amount
        elif kind == "entry_blind" and amount <= self._bets[player]:
            return
        else:  # A straddle or a missed big blind takes the place of the same player's small blind.
            self._posts = [post for post in self._posts if post[1] != player or post[0] in ("ante", "dead_blind")]
            self._bets[player] = max(self._bets[player], amount)
        stakes = self.stakes
        if self._is_all_in(player):
            antes = [size for other, _id, size in self._posts if other == "ante"]
            big_blind = stakes.big_blind or 2 * stakes.small_blind
            full = {"small_blind": stakes.small_blind, "big_blind": big_blind, "ante": max([stakes.ante, *antes])}
            amount = max(amount, full.get(kind, 0))
        elif kind in ("small_blind", "big_blind"):
            setattr(stakes, kind, amount)
        self._posts.append((kind, player, amount))
        self._small_blind = amount if kind == "small_blind" else self._small_blind or stakes.small_blind
        self._big_blind = amount if kind == "big_blind" else self._big_blind or stakes.big_blind

    def _show(self, player: str, cards: Cards) -> None:
        self.shown[player] = (*self.shown.get(player, ()), *cards)
        if self.is_finished or player in self._folded:
            self._late_shows.append((player, cards))
        else:
            self._moves.append(("show", player, None, cards))

    def _deal(self, street: str, which: str | None, cards: Cards) -> None:
        if street not in _STREETS:
            self._rabbit = self._rabbit or cards
        elif which == "second run":
            self._second_run.append((street, cards))
        elif which:
            self.problem = "two_boards"
        else:
            self._collect_bets()
            self._dealt_at[street] = len(self._moves)
            self._moves.append(("deal", None, None, cards))

    def _pay_bounty(self, payer: str, winner: str, amount: int) -> None:
        if amount and payer in self.players and winner in self.players:
            self._bounties.append((payer, winner, amount))
            self._note(payer, f"pays a bounty to seat {self.players[winner].seat + 1}")

    def _collect_bets(self) -> None:
        (bettor, highest), (_caller, called) = [*self._bets.most_common(2), ("", 0), ("", 0)][:2]
        self._unreturned[bettor] += highest - called
        self._paid.update(self._bets)
        self._bets.clear()

    def _end(self) -> None:
        if self.is_finished:
            return
        self._collect_bets()
        # Old logs do not say that an uncalled bet went back. Some count it among the winnings, and some do not.
        if self._paid.total() - self._won.total() == self._unreturned.total():
            self._paid.subtract(self._unreturned)
        if self._second_run:
            first, _cards = self._second_run[0]
            last = self._dealt_at.get("river", len(self._moves)) + 1
            self._moves[last:last] = [("deal", None, None, cards) for _street, cards in self._second_run]
            self._moves.insert(self._dealt_at.get(first, 0), ("run_twice", None, None, None))
        # The log is silent about a muck. Whoever won something without showing mucks last, and so keeps that pot.
        for player in sorted(self.players.keys() - self._folded, key=lambda id: (self._won[id], id)):
            if len(set(self.shown.get(player, ()))) < _hole_cards(self.title):
                self._moves.append(("muck", player, None, None))
        self.is_finished = True


def _game_of(title: str) -> tuple[Game | None, Limit]:
    """The oldest logs name no game, because there was only one."""
    words = title.lower()
    limit: Limit = "pot-limit" if "pot limit" in words else "fixed-limit" if "fixed limit" in words else "no-limit"
    if "omaha" not in words:
        return GAMES["holdem"] if not words or "hold" in words else None, limit
    cards = match[1] if (match := re.search(r"omaha ([56])\b", words)) else ""
    return GAMES.get(f"omaha{cards}{('-8' if cards else '8') if 'hi/lo' in words else ''}"), limit


def _hole_cards(title: str) -> int:
    game, _limit = _game_of(title)
    return game.streets[0].down if game else 0

"""The house rules that other rooms' file formats cannot express, and how exports deal with them."""

from engine.events import PostEvent
from engine.history.played import Move, PlayedHand
from engine.language import gettext_noop


class Inexpressible(Exception):
    """A format has no true way to write this hand. The reason is a sentence for people, and names no card.

    It is in English, because exports hold it. A page translates `template` instead.
    """

    def __init__(self, template: str, game: str = "") -> None:
        self.template, self.game = template, game
        self.reason = template % {"game": game} if game else template
        super().__init__(self.reason)


def decided_by_tiebreak(hand: PlayedHand) -> bool:
    """Whether somebody lost a share of a pot that equal hands would have split."""
    if not hand.rules.hole_card_tiebreak or not hand.had_showdown:
        return False
    players = list(hand.players.values())
    for paid, pot in zip(hand.pots, hand.contested_pots(), strict=True):
        contenders = [players[index] for index in pot.contenders if players[index].is_live]
        for run, board in enumerate(hand.boards or [[]]):
            for share in hand.rules.game.shares:
                winners = sum(award["run"] == run and award["share"] == share.name for award in paid.awards)
                scores = [share.score(player.cards, board, player.up) for player in contenders] if winners else [0]
                if winners and scores.count(max(scores)) > winners:
                    return True
    return False


def require_common_payout(hand: PlayedHand) -> None:
    if hand.bounties:
        raise Inexpressible(gettext_noop("This format cannot show a seven-deuce bounty, which is paid beside the pot."))
    if decided_by_tiebreak(hand):
        raise Inexpressible(gettext_noop("This format cannot show a tie that was broken by the highest hole card."))


def posts_made(hand: PlayedHand) -> list[PostEvent]:
    """The forced bets. Parsers do not expect an ante to be returned, so an ante is cut to what was matched."""
    posts: list[PostEvent] = []
    for move in hand.streets[0].moves:
        if move["type"] == "post":
            posts.append(move)
        elif move["type"] == "uncalled":
            matched = sorted(post["amount"] for post in posts)[-2]
            posts = [
                post | {"all_in": False, "amount": matched} if post["seat"] == move["seat"] else post for post in posts
            ]
        else:
            break
    return posts


def first_round(hand: PlayedHand) -> list[Move]:
    """The first street's moves after `posts_made`."""
    moves = hand.streets[0].moves
    return moves[next(place for place, move in enumerate(moves) if move["type"] == "deal") :]

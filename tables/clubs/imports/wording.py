"""Why an imported hand does not replay. The code is stored, and worded when it is read."""

from django.utils.translation import gettext as _


def why_not_replayed(code: str) -> str:
    reasons = {
        ("two_boards",): _("It has two boards, which this site does not deal."),
        ("unknown_game",): _("This site does not deal its game."),
        ("other_payout",): _("This site's rules pay its pot differently."),
        ("unfinished_hand", "wrong_card_count"): _("Some of its actions or cards are missing."),
        ("out_of_turn", "hand_over", "cannot_show", "cannot_muck"): _("Something in it happens out of turn."),
        ("duplicate_card", "not_your_cards", "card_not_in_pack"): _("Its cards cannot all have come from one deck."),
        ("bad_opening", "player_count"): _("Its seats, stacks or stakes are impossible."),
        ("raise_too_small", "raise_too_large", "not_enough_chips"): _("This site's rules do not allow one bet's size."),
    }
    other = _("This site's rules do not allow one of its actions.")
    return next((reason for codes, reason in reasons.items() if code in codes), other)
